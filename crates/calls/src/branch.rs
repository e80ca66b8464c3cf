//! The branches and lines of a method, as coverage counts them.

use crate::Entry;
use beanproof_classes::{Code, Instruction, Name, Pc};
use beanproof_contract::Location;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A way from one instruction to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Branch {
    pub class: Name,
    /// The position among the class's methods.
    pub method: usize,
    pub from: Pc,
    pub to: Pc,
}

fn is_decision(instruction: Instruction) -> bool {
    match instruction {
        Instruction::Goto(_) | Instruction::Jsr(_) => false,
        Instruction::Switch(_) => true,
        other => other.jump_target().is_some(),
    }
}

fn places(code: &Code) -> std::ops::Range<Pc> {
    0..code.instructions.len() as Pc
}

impl Entry {
    fn branch(&self, from: Pc, to: Pc) -> Branch {
        Branch { class: self.class.name().clone(), method: self.index, from, to }
    }

    pub fn location_of(&self, pc: Pc) -> Location {
        Location { file: self.class.file.source_path(), line: self.code().map_or(0, |code| code.line(pc)) }
    }

    /// Each side of each decision, but for the test of whether assertions are on.
    pub fn branches(&self) -> BTreeSet<Branch> {
        let Some(code) = self.code() else { return BTreeSet::new() };
        let is_assertion_guard = |pc: Pc| pc > 0 && code.condition_of_assertion(pc - 1).is_some();
        let decisions =
            places(code).filter(|&pc| is_decision(code.instructions[pc as usize]) && !is_assertion_guard(pc));
        decisions.flat_map(|from| code.successors(from).map(move |to| self.branch(from, to))).collect()
    }

    pub fn lines(&self) -> BTreeSet<u32> {
        self.code().into_iter().flat_map(|code| code.lines.iter().map(|&line| line.into())).collect()
    }

    /// The lines that no way through the `possible` branches and jumps to handlers leads to.
    pub fn unreachable_lines(&self, possible: &BTreeSet<Branch>) -> BTreeSet<u32> {
        let Some(code) = self.code() else { return BTreeSet::new() };
        let (mut lines, mut reached, mut pending) = (self.lines(), BTreeSet::new(), vec![0]);
        while let Some(pc) = pending.pop() {
            if reached.insert(pc) {
                lines.remove(&code.line(pc));
                let is_free = !is_decision(code.instructions[pc as usize]);
                pending.extend(code.successors(pc).filter(|_| is_free));
                pending.extend(possible.range(self.branch(pc, 0)..=self.branch(pc, Pc::MAX)).map(|branch| branch.to));
            }
        }
        lines
    }
}
