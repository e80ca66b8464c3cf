//! The copy-on-write heap.

use super::{Contents, Object, Role, Value};
use crate::stop::{Step, Stop};
use beanproof_lang::Primitive;
use beanproof_term::Term;
use std::cell::Cell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// A reference. A *fixed* one has the same number in every state, so that linked code can hold it: a class's statics
/// and mirror, a literal, a cached box. Its object exists in a state only once that execution has needed it.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Ref(u32);

impl Ref {
    pub const NULL: Self = Self(0);
    /// The null that the caller of a checked method passes. It equals [`Self::NULL`].
    pub const TRIED_NULL: Self = Self(1);
    /// Any object at all, and not the same one each time. It is on no heap.
    pub const OPAQUE: Self = Self(3);
    /// The fixed references count on from here.
    pub const RESERVED: u32 = 1;

    pub fn fixed(index: u32) -> Self {
        Self(index << 1 | 1)
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.0 <= Self::TRIED_NULL.0
    }

    pub fn is_tried_null(self) -> bool {
        self.0 == Self::TRIED_NULL.0
    }

    #[inline]
    fn identity(self) -> u32 {
        self.0.max(Self::TRIED_NULL.0)
    }

    pub fn is_fixed(self) -> bool {
        self.0 & 1 == 1
    }

    /// A number that no other live object has.
    pub fn number(self) -> u32 {
        self.0
    }

    pub(super) fn numbered(number: u32) -> Self {
        Self(number)
    }

    #[inline]
    fn place(self) -> (usize, usize, usize) {
        let index = self.0 as usize >> 1;
        (self.0 as usize & 1, index / PAGE, index % PAGE)
    }
}

impl PartialEq for Ref {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Ord for Ref {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Ref {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Ref {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

const PAGE: usize = 32;
type Page = [Option<Rc<Object>>; PAGE];

/// Cells that may be allocated before the first collection.
const FIRST_COLLECTION: usize = 2_000_000;
/// What an object costs besides its cells, in cells.
const OBJECT_OVERHEAD: usize = 8;

#[derive(Clone, Default)]
pub struct Heap {
    /// The pages of allocated objects, and those of fixed ones.
    spaces: [Rc<Vec<Rc<Page>>>; 2],
    last_allocated: Ref,
    cells_since_collection: usize,
    cells_that_survived: usize,
    /// The elements of the arrays that have no cells of their own, such as those whose length is an input, as a `long`.
    pub unlisted_cells: Option<Term>,
    /// Set by each look for [`Ref::OPAQUE`], so that none can pass for "no such object".
    pub has_missed_opaque: Cell<bool>,
}

impl Default for Ref {
    fn default() -> Self {
        Self::NULL
    }
}

impl Heap {
    #[inline(always)]
    pub fn find(&self, reference: Ref) -> Option<&Object> {
        let (space, page, slot) = reference.place();
        let found = self.spaces[space].get(page).and_then(|page| page[slot].as_deref());
        if found.is_none() && reference == Ref::OPAQUE {
            self.has_missed_opaque.set(true);
        }
        found
    }

    #[inline]
    pub fn get(&self, reference: Ref) -> Step<&Object> {
        self.find(reference).ok_or_else(|| dangling(reference))
    }

    /// The object, if it can be written as it is: no other state shares it, and it stands for no other.
    #[inline(always)]
    pub fn find_unshared(&mut self, reference: Ref) -> Option<&mut Object> {
        let (space, page, slot) = reference.place();
        let page = Rc::get_mut(Rc::get_mut(&mut self.spaces[space])?.get_mut(page)?)?;
        Rc::get_mut(page[slot].as_mut()?).filter(|object| !matches!(object.role, Role::Member))
    }

    #[inline]
    pub fn get_mut(&mut self, reference: Ref) -> Step<&mut Object> {
        let object = self.get_even_if_member(reference)?;
        if matches!(object.role, Role::Member) {
            return Err(Stop::unsupported("this write to an object that stands for several"));
        }
        Ok(object)
    }

    /// The caller sees to it that a write to a member of a crowd reaches the others.
    #[inline]
    pub fn get_even_if_member(&mut self, reference: Ref) -> Step<&mut Object> {
        self.entry(reference).as_mut().map(Rc::make_mut).ok_or_else(|| dangling(reference))
    }

    pub fn shared(&self, reference: Ref) -> Option<Rc<Object>> {
        let (space, page, slot) = reference.place();
        self.spaces[space].get(page)?[slot].clone()
    }

    fn objects_in(&self, space: u32) -> impl Iterator<Item = (Ref, &Object)> {
        let slots = self.spaces[space as usize].iter().flat_map(|page| page.iter());
        (0..).zip(slots).filter_map(move |(index, object)| Some((Ref(index << 1 | space), object.as_deref()?)))
    }

    pub fn fixed_objects(&self) -> impl Iterator<Item = (Ref, &Object)> {
        self.objects_in(1)
    }

    /// Garbage included.
    pub fn allocated_objects(&self) -> impl Iterator<Item = (Ref, &Object)> {
        self.objects_in(0)
    }

    pub fn allocate(&mut self, object: Object) -> Ref {
        self.cells_since_collection += weight(&object);
        loop {
            self.last_allocated.0 += 2;
            if self.find(self.last_allocated).is_none() {
                self.install(self.last_allocated, Rc::new(object));
                return self.last_allocated;
            }
        }
    }

    pub fn install(&mut self, reference: Ref, object: Rc<Object>) {
        *self.entry(reference) = Some(object);
    }

    #[inline]
    fn entry(&mut self, reference: Ref) -> &mut Option<Rc<Object>> {
        let (space, page, slot) = reference.place();
        let pages = Rc::make_mut(&mut self.spaces[space]);
        if page >= pages.len() {
            pages.resize(page + 1, Rc::default());
        }
        &mut Rc::make_mut(&mut pages[page])[slot]
    }

    /// The cells that were still in use at the last collection.
    #[inline]
    pub fn live_cells(&self) -> usize {
        self.cells_that_survived
    }

    /// Garbage since the last collection included.
    pub fn allocated_cells(&self) -> usize {
        self.cells_that_survived + self.cells_since_collection
    }

    pub fn count_unlisted(&mut self, object: &Object) {
        add_unlisted(&mut self.unlisted_cells, object);
    }

    pub fn wants_collection(&self) -> bool {
        self.cells_since_collection > FIRST_COLLECTION.max(self.cells_that_survived)
    }

    /// Frees what neither `roots` nor a fixed object leads to. Weak references count as strong.
    pub fn collect(&mut self, mut pending: Vec<Ref>) {
        for (_, object) in self.fixed_objects() {
            object.visit_references(|reference| pending.push(reference));
        }
        let mut live = vec![false; self.spaces[0].len() * PAGE];
        (self.cells_that_survived, self.unlisted_cells) = (0, None);
        while let Some(reference) = pending.pop() {
            let (space, page, slot) = reference.place();
            if space == 0
                && let Some(object) = self.spaces[0].get(page).and_then(|page| page[slot].as_ref())
                && !std::mem::replace(&mut live[page * PAGE + slot], true)
            {
                self.cells_that_survived += weight(object);
                add_unlisted(&mut self.unlisted_cells, object);
                object.visit_references(|reference| pending.push(reference));
            }
        }
        for (page, live) in Rc::make_mut(&mut self.spaces[0]).iter_mut().zip(live.chunks(PAGE)) {
            for slot in (0..PAGE).filter(|&slot| !live[slot]) {
                if page[slot].is_some() {
                    Rc::make_mut(page)[slot] = None;
                }
            }
        }
        self.last_allocated = Ref::NULL;
        self.cells_since_collection = 0;
    }
}

fn add_unlisted(total: &mut Option<Term>, object: &Object) {
    if let Contents::Array(array) = &object.contents
        && array.cells.len() == 0
        && !matches!(array.length, Value::Int(0))
        && let Ok(length) = array.length.term()
    {
        let length = length.convert(Primitive::Long);
        *total = Some(total.map_or(length, |total| total.plus(length)));
    }
}

fn weight(object: &Object) -> usize {
    OBJECT_OVERHEAD
        + match &object.contents {
            Contents::Fields(fields) => fields.len(),
            Contents::Array(array) => array.cells.len(),
        }
}

#[cold]
fn dangling(reference: Ref) -> Stop {
    if reference == Ref::OPAQUE {
        return Stop::opaque();
    }
    Stop::bug(format!("{reference:?} leads to no object"))
}
