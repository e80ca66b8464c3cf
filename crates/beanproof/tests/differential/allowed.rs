//! Asks whether an approximate summary allows what the real JVM returned.
//!
//! No verdict can tell: a result that a summary allows is only a lead. So this runs the machine as a proof does, and
//! looks at the paths on which a call gives the recorded result.

use beanproof_classes::ClassPath;
use beanproof_contract::{Budget, Properties};
use beanproof_lang::{JavaValue, MathClass, MathFn};
use beanproof_replay::RealJvm;
use beanproof_solve::{Answer, Solver, find_z3};
use beanproof_vm::{Event, Machine, Oracle, State};
use libtest_mimic::Failed;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

const TURN: u32 = 1_000_000;

/// Answers only what the JDK asks as it sets itself up.
struct SetUpOnly(RefCell<RealJvm>);

impl Oracle for SetUpOnly {
    fn math(&self, _: MathClass, _: MathFn, _: &[f64]) -> Result<f64, String> {
        Err("the arguments should be symbolic".into())
    }

    fn is_pooled(&self, _: &[u16]) -> Result<bool, String> {
        Ok(false)
    }

    fn system_property(&self, key: &str) -> Result<Option<String>, String> {
        self.0.borrow_mut().system_property(key).map_err(|cause| cause.0)
    }
}

/// The rounds whose result the solver cannot rule out, counted across all calls, and whether an approximation gave it.
pub fn rounds(class_path: ClassPath) -> Result<BTreeMap<usize, bool>, Failed> {
    let (class_path, budget) =
        (Arc::new(class_path), Arc::new(Budget::until(Instant::now() + Duration::from_secs(3600))));
    let oracle = SetUpOnly(RealJvm::start(class_path.clone(), "Main", budget.clone()).into());
    let (mut machine, mut start) =
        Machine::launch(class_path, "Main", Properties::Both, Box::new(oracle)).map_err(|reason| reason.message)?;
    start.keep_trail();
    let mut solver = Solver::new(find_z3()?, budget);
    let (mut waiting, mut allowed) = (vec![start], BTreeMap::new());
    while let Some(mut state) = waiting.pop() {
        if solver.check(&mut state.path, 0) == Answer::Unsat {
            continue;
        }
        let event = machine.run(&mut state, TURN);
        waiting.extend(machine.forks.drain(..).map(|fork| fork.state));
        match event {
            Event::Paused => waiting.push(state),
            Event::Failed(_) if solver.check(&mut state.path, 0) != Answer::Unsat => {
                *allowed.entry(round_of(&state)?).or_default() |= state.approximated_by().is_some();
            }
            Event::Failed(_) | Event::Finished | Event::Infeasible => {}
            Event::Stuck(reason) | Event::Bug(reason) => return Err(format!("{reason:?}").into()),
        }
    }
    Ok(allowed)
}

/// `Topic` draws a `boolean` for each round, until one is chosen.
fn round_of(state: &State) -> Result<usize, Failed> {
    let inputs = state.inputs(state.path.latest_model()).ok_or("an input is too long")?;
    Ok(inputs.iter().take_while(|input| matches!(input.value, JavaValue::Boolean(_))).count() - 1)
}
