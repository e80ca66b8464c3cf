//! Sets of bound variables' names, each stored once so that a term holds its set in four bytes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Names(u32);

impl Names {
    pub const NONE: Self = Self(0);
}

#[derive(Default)]
pub struct NameSets {
    /// Each is sorted, and none is empty. `Names(n)` is at `n - 1`.
    sets: Vec<Rc<[u32]>>,
    known: FxHashMap<Rc<[u32]>, Names>,
}

impl NameSets {
    fn members(&self, names: Names) -> &[u32] {
        names.0.checked_sub(1).map_or(&[], |at| &self.sets[at as usize])
    }

    /// The set of `members`, which are sorted.
    pub fn of(&mut self, members: &[u32]) -> Names {
        if members.is_empty() {
            return Names::NONE;
        }
        self.known.get(members).copied().unwrap_or_else(|| {
            let set: Rc<[u32]> = members.into();
            self.sets.push(set.clone());
            *self.known.entry(set).or_insert(Names(self.sets.len() as u32))
        })
    }

    pub fn contains(&self, names: Names, name: u32) -> bool {
        self.members(names).contains(&name)
    }

    pub fn union(&mut self, a: Names, b: Names) -> Names {
        match (a, b) {
            (Names::NONE, only) | (only, Names::NONE) => only,
            _ if a == b => a,
            _ => {
                let mut members = [self.members(a), self.members(b)].concat();
                members.sort_unstable();
                members.dedup();
                self.of(&members)
            }
        }
    }

    pub fn without(&mut self, names: Names, name: u32) -> Names {
        self.of(&self.members(names).iter().copied().filter(|&member| member != name).collect::<Vec<_>>())
    }
}
