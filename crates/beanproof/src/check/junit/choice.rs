//! Picks few calls that take all the branches that many calls take.

use beanproof_calls::{Branch, Observed};
use beanproof_explore::Example;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

pub struct Candidate {
    /// The position of the method that it calls.
    pub method: usize,
    pub example: Example,
    pub observed: Observed,
}

#[derive(PartialEq, Eq, Hash)]
enum Goal<'a> {
    Method(usize),
    Branch(&'a Branch),
}

impl Candidate {
    fn goals(&self) -> impl Iterator<Item = Goal<'_>> {
        self.example.branches.iter().map(Goal::Branch).chain([Goal::Method(self.method)])
    }
}

/// In their given order. Calls that return come first, since coverage tools miss what comes just before an exception.
pub fn covering(candidates: &[Candidate]) -> Vec<&Candidate> {
    let (mut met, mut chosen) = (HashSet::new(), Vec::new());
    let mut queue: BinaryHeap<_> = (candidates.iter().enumerate())
        .map(|(index, candidate)| (candidate.example.returns, candidate.goals().count(), Reverse(index)))
        .collect();
    while let Some((returns, promised, Reverse(index))) = queue.pop() {
        match candidates[index].goals().filter(|goal| !met.contains(goal)).count() {
            0 => {}
            gain if gain < promised => queue.push((returns, gain, Reverse(index))),
            _ => {
                met.extend(candidates[index].goals());
                chosen.push(index);
            }
        }
    }
    chosen.sort_unstable();
    chosen.into_iter().map(|index| &candidates[index]).collect()
}
