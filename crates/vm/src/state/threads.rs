//! The threads that are not running.

use super::{Ref, Stack, State};
use crate::stop::{Step, Stop};

#[derive(Clone)]
pub struct Suspended {
    pub thread: Ref,
    pub stack: Stack,
    pub monitors: Vec<Ref>,
}

impl Suspended {
    pub fn references(&self) -> impl Iterator<Item = Ref> {
        self.stack.references().chain(self.monitors.iter().copied()).chain([self.thread])
    }
}

impl State {
    /// Runs `next` in place of `running`, which is null if it has ended.
    pub(crate) fn switch_threads(&mut self, running: Ref, next: Ref) -> Step {
        let at = self.suspended.iter().position(|suspended| suspended.thread == next);
        let mut other = self.suspended.swap_remove(at.ok_or_else(|| Stop::bug("a thread has no stack"))?);
        std::mem::swap(&mut self.stack, &mut other.stack);
        std::mem::swap(&mut self.monitors, &mut other.monitors);
        if !running.is_null() {
            other.stack.share_callers();
            self.suspended.push(Suspended { thread: running, ..other });
        }
        Ok(())
    }
}
