//! Where a method's paths meet and loop, and which locals are live there.

use crate::{Code, Instruction, Pc};

pub struct Outline {
    /// Whether a jump or a handler leads to each instruction, or one of the two sides of a branch starts there.
    junctions: Vec<bool>,
    /// For the head of a loop, the last instruction that jumps back to it.
    loop_ends: Vec<Option<Pc>>,
    /// For each instruction, `words` words with a bit for each local that may be read before it is written.
    live: Vec<u64>,
    words: usize,
}

impl Outline {
    pub fn of(code: &Code) -> Self {
        let count = code.instructions.len();
        let words = usize::from(code.max_locals).div_ceil(64);
        let mut outline =
            Self { junctions: vec![false; count], loop_ends: vec![None; count], live: vec![0; count * words], words };
        for pc in 0..count as Pc {
            let branches = code.successors(pc).ne([pc + 1]);
            for target in code.successors(pc).filter(|_| branches) {
                outline.junctions[target as usize] = true;
                if target <= pc {
                    outline.loop_ends[target as usize] = Some(pc);
                }
            }
        }
        code.handlers.iter().for_each(|handler| outline.junctions[handler.target as usize] = true);
        if code.instructions.iter().any(|instruction| matches!(instruction, Instruction::Ret(_))) {
            outline.live.fill(u64::MAX);
        } else {
            while outline.propagate_liveness(code) {}
        }
        outline
    }

    /// One backward pass. Tells whether it changed anything.
    fn propagate_liveness(&mut self, code: &Code) -> bool {
        let (mut changed, mut live) = (false, vec![0; self.words]);
        for pc in (0..code.instructions.len() as Pc).rev() {
            live.fill(0);
            code.successors(pc).for_each(|next| self.add_live(next, &mut live));
            match code.instructions[pc as usize] {
                Instruction::Store(local) | Instruction::StoreWide(local) => {
                    live[usize::from(local / 64)] &= !(1 << (local % 64))
                }
                Instruction::Load(local) | Instruction::LoadWide(local) | Instruction::Increment(local, _) => {
                    live[usize::from(local / 64)] |= 1 << (local % 64);
                }
                _ => {}
            }
            for handler in code.handlers.iter().filter(|handler| handler.covers.contains(&pc)) {
                self.add_live(handler.target, &mut live);
            }
            let known = &mut self.live[pc as usize * self.words..][..self.words];
            changed |= *known != *live;
            known.copy_from_slice(&live);
        }
        changed
    }

    fn add_live(&self, pc: Pc, live: &mut [u64]) {
        live.iter_mut().zip(&self.live[pc as usize * self.words..]).for_each(|(word, more)| *word |= more);
    }

    pub fn is_junction(&self, pc: Pc) -> bool {
        self.junctions[pc as usize]
    }

    /// The last instruction of the loop whose head is `pc`, if it is one.
    pub fn loop_end(&self, pc: Pc) -> Option<Pc> {
        self.loop_ends[pc as usize]
    }

    pub fn is_live(&self, pc: Pc, local: usize) -> bool {
        self.live[pc as usize * self.words + local / 64] >> (local % 64) & 1 == 1
    }
}
