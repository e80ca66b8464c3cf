//! The store of this thread's terms, with what is known about each from its shape alone.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use beanproof_lang::Primitive;
use rustc_hash::FxHashMap;

use crate::names::{NameSets, Names};
use crate::{Const, Interval, Node, Sort, meter};

/// What the [`meter`] charges for reading a term, for looking one up by its node, and for making one.
const READ_NANOSECONDS: u64 = 10;
const LOOK_UP_NANOSECONDS: u64 = 50;
const NEW_NANOSECONDS: u64 = 300;

/// An expression. Terms are ordered by age, so a term is greater than its subterms.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32, PhantomData<*const ()>);

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub node: Node,
    pub sort: Sort,
    pub bounds: Interval,
    /// The bound variables that are free here.
    pub free: Names,
    /// The least name above those of the binders here that enclose a free variable, and so could capture it.
    pub unused_name: u32,
    /// For a tree of `ite`s over constants, the number of constants, up to 255; otherwise 0.
    pub choices: u8,
}

#[derive(Default)]
pub(crate) struct Arena {
    entries: Vec<Entry>,
    terms: FxHashMap<Node, Term>,
    lists: Vec<List>,
    names: NameSets,
    list_terms: FxHashMap<Rc<[Term]>, [Option<Term>; Primitive::ALL.len()]>,
}

struct List {
    cells: Rc<[Term]>,
    constant: bool,
}

thread_local! {
    pub(crate) static ARENA: RefCell<Arena> = RefCell::default();
}

impl Arena {
    #[inline]
    pub fn entry(&self, term: Term) -> &Entry {
        meter::advance(READ_NANOSECONDS);
        &self.entries[term.index()]
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The `free` and `unused_name` of a new node.
    fn scoping(&mut self, node: Node) -> (Names, u32) {
        let mut free = if let Node::Bound(name) = node { self.names.of(&[name]) } else { Names::NONE };
        let mut unused_name = 0;
        // The body comes first, so that the binder hides its name from the body alone.
        for (position, child) in node.children().rev().enumerate() {
            let child = *self.entry(child);
            free = self.names.union(free, child.free);
            unused_name = unused_name.max(child.unused_name);
            if let (0, Some(binder)) = (position, node.binder()) {
                free = self.names.without(free, binder.name);
                unused_name = unused_name.max(binder.name + 1);
            }
        }
        (free, if free == Names::NONE { 0 } else { unused_name })
    }

    fn push(&mut self, entry: Entry) -> Term {
        meter::advance(NEW_NANOSECONDS);
        let term = Term(self.entries.len() as u32, PhantomData);
        self.entries.push(entry);
        term
    }
}

impl Term {
    /// The term with exactly this node, or the constant that its bounds pin it to.
    pub(crate) fn intern(node: Node) -> Self {
        meter::advance(LOOK_UP_NANOSECONDS);
        if let Some(term) = ARENA.with_borrow(|arena| arena.terms.get(&node).copied()) {
            return term;
        }
        let sort = node.sort();
        let bounds = Interval::of_node(node, Self::bounds);
        let term = match (bounds.single(), node) {
            (Some(value), _) if !matches!(node, Node::Const(_)) && !matches!(sort, Sort::Seq(_)) => {
                Self::constant(Const::from_bits(sort, value))
            }
            _ => {
                let (free, unused_name) = ARENA.with_borrow_mut(|arena| arena.scoping(node));
                let entry = Entry { node, sort, bounds, free, unused_name, choices: choices(node) };
                ARENA.with_borrow_mut(|arena| arena.push(entry))
            }
        };
        ARENA.with_borrow_mut(|arena| arena.terms.insert(node, term));
        term
    }

    /// The sequence with `cells` from index 0, and zero elsewhere.
    pub fn list(element: Primitive, cells: &[Self]) -> Self {
        let known = ARENA.with_borrow(|arena| arena.list_terms.get(cells).and_then(|terms| terms[element as usize]));
        known.unwrap_or_else(|| {
            let narrowed: Rc<[Self]> = cells.iter().map(|cell| cell.convert(element)).collect();
            let key = if *narrowed == *cells { narrowed.clone() } else { cells.into() };
            let constant = narrowed.iter().all(|cell| cell.as_const().is_some());
            let zero = Self::constant(Const::zero(element));
            let bounds = narrowed.iter().fold(zero.bounds(), |bounds, cell| bounds.hull(cell.bounds()));
            ARENA.with_borrow_mut(|arena| {
                let node = Node::List(element, arena.lists.len() as u32);
                arena.lists.push(List { cells: narrowed, constant });
                let sort = Sort::Seq(element);
                let term = arena.push(Entry { node, sort, bounds, free: Names::NONE, unused_name: 0, choices: 0 });
                arena.list_terms.entry(key).or_default()[element as usize] = Some(term);
                term
            })
        })
    }

    /// The cells of a [`Node::List`], and nothing for any other term.
    pub fn cells(self) -> Rc<[Self]> {
        match self.node() {
            Node::List(_, list) => ARENA.with_borrow(|arena| arena.lists[list as usize].cells.clone()),
            _ => Rc::default(),
        }
    }

    /// Whether this is a list of constants.
    pub fn is_table(self) -> bool {
        matches!(self.node(), Node::List(_, list) if ARENA.with_borrow(|arena| arena.lists[list as usize].constant))
    }

    #[inline]
    pub(crate) fn entry(self) -> Entry {
        ARENA.with_borrow(|arena| *arena.entry(self))
    }

    /// A small number that identifies the term within its thread.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The term of this thread's that has this [`Self::index`].
    #[inline]
    pub fn at_index(index: u32) -> Self {
        Self(index, PhantomData)
    }

    #[inline]
    pub fn node(self) -> Node {
        self.entry().node
    }

    #[inline]
    pub fn sort(self) -> Sort {
        self.entry().sort
    }

    /// Bounds that hold in every model: on an integer, on a truth value as 0 or 1, or on a sequence's cells.
    #[inline]
    pub fn bounds(self) -> Interval {
        self.entry().bounds
    }

    /// Whether the term has a value outside every binder.
    pub fn is_closed(self) -> bool {
        self.entry().free == Names::NONE
    }

    /// Whether the bound variable with this name is free here.
    pub(crate) fn mentions(self, name: u32) -> bool {
        ARENA.with_borrow(|arena| arena.names.contains(arena.entry(self).free, name))
    }

    pub fn constant(value: Const) -> Self {
        Self::intern(Node::Const(value))
    }

    pub fn bool(value: bool) -> Self {
        Self::constant(Const::Bool(value))
    }

    pub fn int(value: i32) -> Self {
        Self::constant(Const::Int(value))
    }

    pub fn long(value: i64) -> Self {
        Self::constant(Const::Long(value))
    }

    pub fn float(value: f32) -> Self {
        Self::constant(Const::Float(value))
    }

    pub fn double(value: f64) -> Self {
        Self::constant(Const::Double(value))
    }

    /// `value`, wrapped around to an integer sort.
    pub fn integer(sort: Sort, value: i64) -> Self {
        Self::constant(Const::from_bits(sort, value))
    }

    /// Any value of `ty`. A `boolean` is an `Int` that is 0 or 1.
    pub fn variable(id: u32, ty: Primitive) -> Self {
        Self::intern(Node::Variable(id, ty))
    }

    /// Any `Int` that is not negative. Solvers try to keep it small.
    pub fn length_variable(id: u32) -> Self {
        Self::intern(Node::Length(id))
    }

    /// Any total map from `Int` to `element`.
    pub fn sequence_variable(id: u32, element: Primitive) -> Self {
        Self::intern(Node::Sequence(id, element))
    }

    #[inline]
    pub fn as_const(self) -> Option<Const> {
        if let Node::Const(value) = self.node() { Some(value) } else { None }
    }

    #[inline]
    pub fn as_int(self) -> Option<i32> {
        if let Some(Const::Int(value)) = self.as_const() { Some(value) } else { None }
    }

    /// The value of an `Int` or `Long` constant.
    pub fn as_integer(self) -> Option<i64> {
        self.as_const().filter(|value| value.sort().is_integer()).map(Const::bits)
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        if let Some(Const::Bool(value)) = self.as_const() { Some(value) } else { None }
    }
}

fn choices(node: Node) -> u8 {
    match node {
        Node::Const(_) => 1,
        Node::Ite(_, a, b) => match (a.entry().choices, b.entry().choices) {
            (0, _) | (_, 0) => 0,
            (a, b) => a.saturating_add(b),
        },
        _ => 0,
    }
}
