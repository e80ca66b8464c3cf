//! The JVM's stack and heap are not part of the program. They matter only where a handler would see them run out.

use crate::link::Errors;
use crate::machine::Machine;
use crate::state::{Overflow, Value};
use crate::stop::{Step, Stop};
use beanproof_contract::ReasonCode;
use beanproof_term::Term;

/// Past a quarter of the default stack, any call may overflow.
pub(crate) const SAFE_STACK_BYTES: u32 = (1 << 20) / 4;
/// The deepest stack that beanproof follows: over 100,000 small frames.
const DEPTH_CAP_BYTES: u32 = 16 << 20;
/// An allocation of more than this may fail.
const HUGE_BYTES: i64 = 16 << 20;
/// With more cells than this in use, any allocation may fail. A cell takes up to eight bytes on a JVM.
const CROWDED_CELLS: usize = 8 << 20;

impl Machine {
    fn handler_sees(&self, error: Errors) -> bool {
        self.state.outlives_errors || self.state.stack.top.watched_here().contains(error)
    }

    pub(crate) fn would_see_overflow(&self) -> bool {
        self.handler_sees(Errors::STACK_OVERFLOW)
    }

    /// Runs before a call that would take the stack to `bytes`, which is past [`SAFE_STACK_BYTES`].
    #[cold]
    pub(super) fn check_depth(&mut self, bytes: u32) -> Step {
        // A summary's body runs without the handlers of its inner calls, so they are looked at here.
        self.check_heap();
        let is_seen = self.would_see_overflow();
        match self.state.overflow {
            Overflow::Far if is_seen => {
                self.gap(ReasonCode::StackOverflow, "the stack may overflow here, and a handler would see that");
                self.state.overflow = Overflow::Avoided;
                self.fork(true).overflow = Overflow::Limited { bytes: bytes - 1, thrown: false };
                Ok(())
            }
            Overflow::Limited { bytes: limit, thrown } if bytes > limit => {
                self.overflows += u64::from(!thrown);
                self.state.overflow = Overflow::Limited { bytes: limit, thrown: true };
                // Like HotSpot, run no constructor: there is no room for one.
                let class = self.loader.load("java/lang/StackOverflowError")?;
                Err(Stop::Throw(self.allocate(class)))
            }
            _ if bytes > DEPTH_CAP_BYTES => {
                self.overflows += 1;
                let message = format!("the calls go deeper than {} times the default stack", DEPTH_CAP_BYTES >> 20);
                Err(Stop::stuck(ReasonCode::StackOverflow, message))
            }
            _ => Ok(()),
        }
    }

    /// Runs before an allocation of any size.
    #[inline]
    pub(crate) fn check_heap(&mut self) {
        // The frames that a summary stands for may each hold memory, and a crowd has any number of members.
        let may_be_full = self.state.heap.live_cells() > CROWDED_CELLS
            || self.may_hide_frames(&self.state.stack.top)
            || !self.state.crowds.is_empty();
        let unlisted = self.state.heap.unlisted_cells;
        if (may_be_full || unlisted.is_some()) && self.handler_sees(Errors::OUT_OF_MEMORY) {
            let room = Term::long(CROWDED_CELLS as i64 - self.state.heap.live_cells() as i64);
            let is_full = unlisted.filter(|_| !may_be_full).map_or(Term::bool(true), |cells| room.less(cells));
            let message = "the heap may be full here, and a handler would see the OutOfMemoryError";
            self.gap_if(is_full, ReasonCode::OutOfMemory, message.into(), None);
        }
    }

    /// Runs before an allocation of `length` elements, which is then followed as if it succeeds.
    #[inline]
    pub(crate) fn check_allocation(&mut self, length: Value, element_bytes: i64) -> Step {
        self.check_heap();
        let longest_small = (HUGE_BYTES / element_bytes.max(1)) as i32;
        if !matches!(length, Value::Int(length) if length <= longest_small) && self.handler_sees(Errors::OUT_OF_MEMORY)
        {
            let message = "an allocation here may be huge, and a handler would see the OutOfMemoryError";
            self.gap_if(Term::int(longest_small).less(length.term()?), ReasonCode::OutOfMemory, message.into(), None);
        }
        Ok(())
    }
}
