//! Walks and rebuilds terms, and opens and closes binders without capture.
//!
//! While a binder's body is being built, its argument is a *hole*, named after the depth of construction. No binder
//! ever binds a hole's name, and a term that a caller holds has no other free variable, so substitution cannot
//! capture. Closing renames the hole to a name above those of all binders round it, whatever the depth was.

use std::cell::Cell;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Binder, Node, Term};

/// No binder has such a name, which would take more terms than an arena can hold.
const FIRST_HOLE: u32 = 1 << 31;

thread_local! {
    static NEXT_HOLE: Cell<u32> = const { Cell::new(FIRST_HOLE) };
}

impl Binder {
    pub fn new(body: impl FnOnce(Term) -> Term) -> Self {
        let hole = NEXT_HOLE.get();
        NEXT_HOLE.set(hole + 1);
        let body = body(Term::intern(Node::Bound(hole)));
        NEXT_HOLE.set(hole);
        let name = body.entry().unused_name;
        Self { name, body: Self { name: hole, body }.apply(Term::intern(Node::Bound(name))) }
    }

    /// The body with `argument` in place of the bound variable.
    pub fn apply(self, argument: Term) -> Term {
        self.body.substitute(|term| match term.mentions(self.name) {
            true => matches!(term.node(), Node::Bound(_)).then_some(argument),
            false => Some(term),
        })
    }

    /// The variable that stands for the argument in the body.
    pub fn argument(self) -> Term {
        Term::intern(Node::Bound(self.name))
    }

    pub(crate) fn is_constant(self) -> bool {
        !self.body.mentions(self.name)
    }
}

impl Term {
    /// Replaces each outermost subterm for which `replacement` gives a closed term, and simplifies what is above it.
    pub fn substitute(self, mut replacement: impl FnMut(Self) -> Option<Self>) -> Self {
        let mut done = FxHashMap::default();
        let mut stack = vec![(self, false)];
        while let Some((term, expanded)) = stack.pop() {
            if expanded {
                let rebuilt = term.map_children(|child| done[&child]);
                done.insert(term, rebuilt);
            } else if let Entry::Vacant(slot) = done.entry(term) {
                if let Some(replaced) = replacement(term) {
                    slot.insert(replaced);
                } else {
                    stack.push((term, true));
                    stack.extend(term.node().children().map(|child| (child, false)));
                    if matches!(term.node(), Node::List(..)) && !term.is_table() {
                        stack.extend(term.cells().iter().map(|&cell| (cell, false)));
                    }
                }
            }
        }
        done[&self]
    }

    /// The same operator on other children, simplified.
    pub fn map_children(self, mut map: impl FnMut(Self) -> Self) -> Self {
        let node = self.node();
        if let Node::List(element, _) = node
            && !self.is_table()
        {
            return Self::list(element, &self.cells().iter().copied().map(map).collect::<Vec<_>>());
        }
        let (mut children, mut changed) = ([self; 3], false);
        for (slot, child) in children.iter_mut().zip(node.children()) {
            *slot = map(child);
            changed |= *slot != child;
        }
        let [a, b, c] = children;
        match node {
            _ if !changed => self,
            Node::Unary(op, _) => a.unary(op),
            Node::Arith(op, ..) => a.arith(op, b),
            Node::Compare(comparison, ..) => a.compare(comparison, b),
            Node::And(..) => a.and(b),
            Node::Ite(..) => a.ite(b, c),
            Node::Math(class, function, ..) => Self::math(class, function, &[a, b]),
            Node::Tabulate(element, binder) => Self::intern(Node::Tabulate(element, Binder { body: a, ..binder })),
            Node::Store(..) => a.store(b, c),
            Node::Select(..) => a.select(b),
            Node::First(_, _, binder) => Self::search(a, b, Binder { body: c, ..binder }),
            Node::Hash(_, binder) => Self::hash_cells(a, Binder { body: b, ..binder }),
            _ => self,
        }
    }

    /// Each distinct subterm of `roots`, children before parents. A term that `enter` refuses is listed, but not
    /// looked into.
    pub fn subterms(roots: impl IntoIterator<Item = Self>, mut enter: impl FnMut(Self) -> bool) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let mut stack: Vec<_> = roots.into_iter().collect();
        let mut found = Vec::new();
        while let Some(term) = stack.pop() {
            if seen.insert(term) {
                found.push(term);
                if enter(term) {
                    stack.extend(term.node().children());
                }
            }
        }
        found.sort_unstable();
        found
    }
}
