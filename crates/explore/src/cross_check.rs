//! A second opinion on the executions in which the JDK's own code met null.
//!
//! The machine boots only part of the JDK. Where it has missed something, the usual sign is a `NullPointerException`
//! that a real JVM does not throw, and the code after it would pass for unreachable.

use crate::judge::Judge;
use beanproof_contract::{Input, Properties, Property, Reason, Stats};
use beanproof_vm::{Site, State};

/// Each replay costs a JVM start.
const MOST_SAMPLES: usize = 4;

/// The inputs of one finished execution for each place at which the JDK met null.
#[derive(Default)]
pub struct Samples(Vec<(Site, Vec<Input>)>);

impl Samples {
    pub fn offer(&mut self, finished: &State) {
        if let Some(site) = finished.null_in_jdk()
            && self.0.len() < MOST_SAMPLES
            && self.0.iter().all(|(known, _)| *known != site)
            && let Some(inputs) = finished.path.witness().and_then(|witness| finished.inputs(witness))
        {
            self.0.push((site, inputs));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A failure that a real JVM shows on one of the samples.
    pub fn contradiction(&self, judge: &Judge, properties: Properties, stats: &mut Stats) -> Option<Reason> {
        let checked = Property::ALL.into_iter().filter(|property| properties.contains(*property));
        checked.flat_map(|property| self.0.iter().map(move |(_, inputs)| (property, inputs))).find_map(
            |(property, inputs)| {
                stats.replays += 1;
                judge.confirm_passing(inputs, property).err()
            },
        )
    }
}
