//! The heaps from which the calls of one class's methods start.

use beanproof_classes::Name;
use beanproof_contract::{Budget, Reason, ReasonCode};
use beanproof_vm::{Machine, State};

/// Running an initializer once saves running it on each path of each method.
pub struct Starts {
    cold: State,
    /// The last class, and the state after its initialization.
    warm: Option<(Name, Result<State, Reason>)>,
}

impl Starts {
    pub fn new(cold: State) -> Self {
        Self { cold, warm: None }
    }

    fn warm(&mut self, machine: &mut Machine, class: &Name, budget: &Budget) -> Result<State, Reason> {
        let is_lasting =
            |outcome: &Result<_, Reason>| !outcome.as_ref().is_err_and(|why| why.code == ReasonCode::Timeout);
        let known = self.warm.take().filter(|(known, outcome)| known == class && is_lasting(outcome));
        let warm = known.unwrap_or_else(|| (class.clone(), machine.initialized(&self.cold, class, budget)));
        self.warm.insert(warm).1.clone()
    }

    /// As a fresh JVM has it.
    pub fn real(&mut self, machine: &mut Machine, class: &Name, budget: &Budget) -> State {
        let warm = self.warm(machine, class, budget).ok();
        warm.filter(|warm| warm.input_count() == 0).unwrap_or_else(|| self.cold.clone())
    }

    /// As any earlier calls may have left it.
    pub fn general(&mut self, machine: &mut Machine, class: &Name, budget: &Budget) -> Result<State, Reason> {
        let warm = self.warm(machine, class, budget)?;
        machine.exposed(&warm)
    }
}
