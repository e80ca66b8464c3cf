//! Which constrained terms share a variable, kept so that finding them costs no more than they are large.

use beanproof_term::{Const, Model, Node, Term};
use rpds::{HashTrieMap, List};
use rustc_hash::{FxBuildHasher, FxHashSet};

/// A persistent map from terms.
pub type TermMap<V> = HashTrieMap<Term, V, archery::RcK, FxBuildHasher>;

/// The subterms of a path's constraints, each with the terms that use it.
#[derive(Clone, Default)]
pub struct Graph {
    users: TermMap<List<Term>>,
    /// For each sequence variable, its cells at constant indices. They are independent of one another until the
    /// sequence has a user, which reads it at an index that is not constant.
    cells: TermMap<List<Term>>,
}

/// The sequence variable and constant index that `term` reads.
pub fn as_cell(term: Term) -> Option<(Term, i32)> {
    let Node::Select(sequence, index) = term.node() else { return None };
    Some((sequence, index.as_int()?))
}

/// Whether a model can give `term` a value directly: it is a variable, or a cell of one.
pub fn is_input(term: Term) -> bool {
    term.node().is_variable() || as_cell(term).is_some()
}

/// Gives a scalar variable or a cell a value.
pub fn assign(model: &mut Model, input: Term, value: Const) {
    match as_cell(input) {
        Some((sequence, index)) => model.set_cell(sequence, index, value),
        None => model.set(input, value),
    }
}

/// The children through which `term` depends on inputs.
pub fn operands(term: Term) -> impl Iterator<Item = Term> {
    let is_cell = as_cell(term).is_some();
    let varies = |child: &Term| !matches!(child.node(), Node::Const(_) | Node::List(..) | Node::Bound(_));
    term.node().children().filter(move |child| !is_cell && varies(child))
}

impl Graph {
    pub fn add(&mut self, subject: Term) {
        let mut stack = vec![(subject, None)];
        while let Some((term, user)) = stack.pop() {
            let known = self.users.get(&term).cloned();
            if known.is_none() {
                stack.extend(operands(term).map(|operand| (operand, Some(term))));
                if let Some((sequence, _)) = as_cell(term) {
                    let cells = self.cells.get(&sequence).cloned().unwrap_or_default();
                    self.cells.insert_mut(sequence, cells.push_front(term));
                }
            } else if user.is_none() {
                continue;
            }
            let mut users = known.unwrap_or_default();
            user.into_iter().for_each(|user| users.push_front_mut(user));
            self.users.insert_mut(term, users);
        }
    }

    /// The terms connected to `start`. An input that `is_fixed` connects nothing.
    pub fn component(&self, start: Term, is_fixed: impl Fn(Term) -> bool) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut stack = vec![start];
        while let Some(term) = stack.pop() {
            if !seen.insert(term) {
                continue;
            }
            found.push(term);
            if is_input(term) && is_fixed(term) {
                continue;
            }
            stack.extend(operands(term));
            stack.extend([&self.users, &self.cells].into_iter().filter_map(|map| map.get(&term)).flatten());
            stack.extend(as_cell(term).map(|cell| cell.0).filter(|sequence| self.users.contains_key(sequence)));
        }
        found
    }
}
