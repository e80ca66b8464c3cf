//! Turns for optional states, which can find a violation but which `SAFE` does not wait for.

use super::{FORK_WORK, Search, TURN};
use crate::checker::least_work;
use beanproof_solve::Answer;
use beanproof_term::meter;
use beanproof_vm::{Event, Fork};

/// One turn in this many starts a symbolic run on the inputs of a trial, if one has reached new code.
const GUIDED_EVERY: u64 = 8;

impl Search<'_> {
    /// Shares the work equally between trials and optional states.
    pub(super) fn hunt(&mut self) {
        let (before, start) = (self.total_work(), meter::now());
        let was_optional = self.optional_lead <= 0 && self.take_optional_turn();
        if !was_optional {
            self.run_trials();
        }
        let work = (self.total_work() - before).max(least_work(start)) as i64;
        self.optional_lead = (self.optional_lead + if was_optional { work } else { -work }).max(0);
    }

    pub(super) fn add_optional(&mut self, fork: Fork) {
        if self.optional.len() < self.room.optional {
            self.optional.add_fork(fork);
        }
    }

    /// Tells whether there was anything to do.
    fn take_optional_turn(&mut self) -> bool {
        self.optional_turns += 1;
        if self.room.optional > 0
            && (self.optional.len() == 0 || self.optional_turns.is_multiple_of(GUIDED_EVERY))
            && let Some(guided) = self.trials.next_guided()
        {
            self.optional.add_unfinished(guided);
        }
        let Some((mut state, source)) = self.optional.next() else { return false };
        let before = self.total_work();
        self.work += FORK_WORK;
        if self.checker.check(&mut state.path, 0) == Answer::Sat {
            let event = self.machine.run(&mut state, TURN);
            self.machine.gaps.clear();
            self.take_forks_and_gaps();
            match event {
                Event::Paused => self.optional.add_unfinished(state),
                Event::Failed(failure) if self.checker.check(&mut state.path, 1) == Answer::Sat => {
                    self.settle_found(failure, state)
                }
                Event::Infeasible => {}
                _ => {
                    self.gather(&mut state);
                    self.suggest_trial(&state);
                }
            }
        }
        self.optional.charge(source, self.total_work() - before);
        true
    }
}
