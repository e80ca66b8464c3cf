//! Where control can go from an instruction, exceptions aside.

use crate::{Code, Instruction, Pc};

impl Instruction {
    /// Whether the next instruction can follow this one. It does follow a `jsr`, once the subroutine returns.
    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Goto(_) | Self::Ret(_) | Self::Switch(_) | Self::Return(_) | Self::Throw)
    }

    /// The target of a branch, `goto` or `jsr`.
    pub fn jump_target(self) -> Option<Pc> {
        match self {
            Self::If(_, target)
            | Self::IfCompare(_, target)
            | Self::IfSame(target)
            | Self::IfNotSame(target)
            | Self::IfNull(target)
            | Self::IfNonNull(target)
            | Self::Goto(target)
            | Self::Jsr(target) => Some(target),
            _ => None,
        }
    }
}

impl Code {
    /// The instructions that can follow the one at `pc` if it does not throw. May repeat a target.
    pub fn successors(&self, pc: Pc) -> impl Iterator<Item = Pc> + '_ {
        let instruction = self.instructions[pc as usize];
        let switch = match instruction {
            Instruction::Switch(switch) => Some(&self.switches[usize::from(switch)]),
            _ => None,
        };
        let cases =
            switch.into_iter().flat_map(|switch| switch.cases.iter().map(|case| case.1).chain([switch.default]));
        instruction.falls_through().then_some(pc + 1).into_iter().chain(instruction.jump_target()).chain(cases)
    }
}
