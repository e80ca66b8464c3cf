//! Which `assert` statements the states have come to, so that a `SAFE` can name the others.

use crate::machine::Machine;
use crate::proof::MethodId;
use beanproof_classes::{Instruction, Pc};
use beanproof_contract::{Location, Property};
use beanproof_solve::Path;
use rustc_hash::FxHashMap;

/// An assertion with more unchecked paths than this counts as reached.
const MOST_UNCHECKED: usize = 64;

/// The states that came to one copy of an `assert` statement.
pub struct Arrival {
    pub location: Location,
    /// Their paths, of which none is known to be feasible. `None` once the statement counts as reached.
    pub unchecked: Option<Vec<Path>>,
}

#[derive(Default)]
pub struct Arrivals(FxHashMap<(MethodId, Pc), Arrival>);

impl Arrivals {
    /// In the order of the source.
    pub fn into_sorted(self) -> Vec<Arrival> {
        let mut arrivals: Vec<_> = self.0.into_values().collect();
        arrivals.sort_by(|one, other| one.location.cmp(&other.location));
        arrivals
    }
}

impl Machine {
    /// Runs when code of the program's or a library's touches the flag that guards its assertions.
    pub(crate) fn note_arrival(&mut self) {
        let (top, path) = (&self.state.stack.top, &self.state.path);
        let Some(condition) = top.body.code.condition_of_assertion(top.pc) else { return };
        // To reach an `assert false` is a violation, so a `SAFE` has shown that this path cannot be taken.
        let is_failure = self.properties.contains(Property::ValidAssert)
            && matches!(top.body.code.instructions[condition as usize], Instruction::NewAssertionError(_));
        // Trials and optional states only repeat executions that other states cover.
        if is_failure || self.probe.is_some() || self.state.is_optional {
            return;
        }
        let arrivals = if self.is_proving() { &mut self.arrivals_of_proof } else { &mut self.arrivals_of_paths };
        let arrival = (arrivals.0.entry((self.state.position().method, top.pc)))
            .or_insert_with(|| Arrival { location: top.location(), unchecked: Some(Vec::new()) });
        match &mut arrival.unchecked {
            Some(paths) if path.witness().is_none() && paths.len() < MOST_UNCHECKED => paths.push(path.clone()),
            unchecked => *unchecked = None,
        }
    }
}
