//! Shows a term to a developer.

use std::fmt;

use crate::{Node, Term};

/// Shared subterms are printed each time, so a term's text can be exponentially long.
const MOST_NODES: usize = 300;

impl fmt::Debug for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `None` closes a bracket.
        let mut stack = vec![Some(*self)];
        let mut printed = 0;
        while let Some(next) = stack.pop() {
            let Some(term) = next else {
                out.write_str(")")?;
                continue;
            };
            out.write_str(if printed == 0 { "" } else { " " })?;
            printed += 1;
            let node = term.node();
            if printed > MOST_NODES {
                out.write_str("…")?;
            } else if node.children().next().is_none() {
                out.write_str(&label(node))?;
            } else {
                write!(out, "({}", label(node))?;
                stack.push(None);
                stack.extend(node.children().rev().map(Some));
            }
        }
        Ok(())
    }
}

fn label(node: Node) -> String {
    match node {
        Node::Const(value) => format!("{value:?}"),
        Node::Variable(id, ty) => format!("{}{id}", ty.keyword()),
        Node::Length(id) => format!("length{id}"),
        Node::Sequence(id, element) => format!("{}s{id}", element.keyword()),
        Node::Bound(name) => format!("i{name}"),
        Node::Unary(op, _) => format!("{op:?}"),
        Node::Arith(op, ..) => format!("{op:?}"),
        Node::Compare(comparison, ..) => format!("{comparison:?}"),
        Node::And(..) => "Both".into(),
        Node::Ite(..) => "Ite".into(),
        Node::Math(class, function, ..) => format!("{class:?}.{}", function.java_name()),
        Node::List(_, id) => format!("list{id}"),
        Node::Tabulate(_, binder) => format!("Tabulate i{}", binder.name),
        Node::Store(..) => "Store".into(),
        Node::Select(..) => "Select".into(),
        Node::First(_, _, binder) => format!("First i{}", binder.name),
        Node::Hash(_, binder) => format!("Hash i{}", binder.name),
    }
}
