//! The real JVM, as the search uses it: it answers the machine's questions, and has the last word on each failure.

use beanproof_calls::Call;
use beanproof_classes::{ClassPath, Name};
use beanproof_contract::{Budget, Input, Property, Reason, ReasonCode, Violation};
use beanproof_lang::{JavaValue, MathClass, MathFn};
use beanproof_replay::{LinkFailure, RealJvm, Replay};
use beanproof_vm::{Failure, Oracle, State};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// Remembered results past this many are forgotten.
const MOST_REMEMBERED: usize = 1 << 20;
/// A reason shows no more unconfirmed inputs than this, and no more characters of each.
const SHOWN: usize = 40;

type MathCall = (MathClass, MathFn, [u64; 2]);

#[derive(Clone)]
pub struct Judge {
    jvm: Rc<RefCell<RealJvm>>,
    math_results: Rc<RefCell<FxHashMap<MathCall, f64>>>,
}

impl Judge {
    pub fn start(class_path: Arc<ClassPath>, main_class: &str, budget: Arc<Budget>) -> Self {
        let jvm = RealJvm::start(class_path, main_class, budget);
        Self { jvm: Rc::new(jvm.into()), math_results: Rc::default() }
    }

    /// Whether the JVM would start the program, and accept `classes`.
    pub fn link(&self, classes: &[Name]) -> Result<(), Reason> {
        self.jvm.borrow_mut().link(classes).map_err(|failure| match failure {
            LinkFailure::Start(message) => Reason::new(ReasonCode::NoTrace, message),
            LinkFailure::Later { message, .. } => Reason::new(ReasonCode::Linkage, message),
            LinkFailure::Unavailable(cause) => Reason::new(
                ReasonCode::Unconfirmed,
                format!("a real JVM could not confirm that the program starts: {cause}"),
            ),
        })
    }

    fn replay(&self, call: Option<&Call>, inputs: &[Input], property: Property) -> Replay {
        self.jvm.borrow_mut().replay_inputs(call, inputs, property)
    }

    /// Replays inputs on which the machine saw no failure.
    pub fn confirm_passing(&self, inputs: &[Input], property: Property) -> Result<(), Reason> {
        let Replay::Failed(seen) = self.replay(None, inputs, property) else { return Ok(()) };
        let message = format!("a real JVM throws {}{}, and beanproof does not", seen.exception, describe(inputs));
        Err(Reason::new(ReasonCode::Divergence, message).at(seen.location().cloned()))
    }

    /// Replays the inputs with which `state` reaches `predicted`.
    pub fn confirm(
        &self,
        predicted: &Failure,
        state: &State,
        call: Option<&Call>,
        mut inputs: Vec<Input>,
    ) -> Result<Violation, Reason> {
        let replay = self.replay(call, &inputs, predicted.property);
        // A line is taken to be any text, though a charset cannot deliver all of them.
        let is_beyond_ascii =
            |input: &&Input| matches!(&input.value, JavaValue::String(units) if units.iter().any(|&unit| unit > 0x7F));
        let decoded = inputs.iter().filter(is_beyond_ascii).find_map(|input| input.source.clone());
        let (code, outcome) = match (replay, state.first_world_choice().or(decoded.as_deref()), state.approximated_by())
        {
            (Replay::Failed(seen), _, _) if is_same_failure(predicted, &seen) => {
                inputs.truncate(seen.inputs_used);
                return Ok(Violation {
                    property: predicted.property,
                    exception: seen.exception,
                    message: seen.message,
                    location: predicted.location.clone(),
                    frames: seen.frames,
                    inputs,
                });
            }
            (Replay::CutOff(cause) | Replay::Unavailable(cause), _, _) => {
                (ReasonCode::Unconfirmed, format!("the replay did not finish: {cause}"))
            }
            (Replay::Passed { stack_overflow: true }, _, _) => {
                (ReasonCode::StackOverflowViolation, "a real JVM runs out of stack first".into())
            }
            (_, Some(choice), _) => (ReasonCode::OutsideWorld, format!("that depends on {choice}")),
            (_, _, Some(method)) => (ReasonCode::ContextLoss, format!("that rests on an approximation of {method}")),
            (Replay::Failed(seen), _, _) => {
                (ReasonCode::Divergence, format!("a real JVM throws {} elsewhere", seen.exception))
            }
            (Replay::Passed { .. }, _, _) => (ReasonCode::Divergence, "a real JVM does not".into()),
        };
        let shown =
            call.map_or_else(|| describe(&inputs), |call| format!(" by `{}`", abridged(call.short_java(), 5 * SHOWN)));
        let message = format!("{} may be thrown here{shown}, but {outcome}", predicted.exception);
        Err(Reason::new(code, message).at(predicted.location.clone()))
    }
}

fn is_same_failure(predicted: &Failure, seen: &beanproof_replay::Failure) -> bool {
    seen.exception == predicted.exception && seen.is_at(predicted.location.as_ref())
}

fn abridged(text: String, longest: usize) -> String {
    text.char_indices().nth(longest).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

fn describe(inputs: &[Input]) -> String {
    let shown = inputs.iter().take(SHOWN).map(|input| abridged(input.value.java_expression(), SHOWN));
    let shown = shown.chain((inputs.len() > SHOWN).then(|| "...".into()));
    if inputs.is_empty() { String::new() } else { format!(" on the inputs {}", shown.collect::<Vec<_>>().join(", ")) }
}

impl Oracle for Judge {
    fn math(&self, class: MathClass, function: MathFn, arguments: &[f64]) -> Result<f64, String> {
        let call = (class, function, [0, 1].map(|at| arguments.get(at).map_or(0, |argument| argument.to_bits())));
        let mut results = self.math_results.borrow_mut();
        if let Some(known) = results.get(&call) {
            return Ok(*known);
        }
        if results.len() >= MOST_REMEMBERED {
            results.clear();
        }
        let result = self.jvm.borrow_mut().math(class, function, arguments).map_err(|cause| cause.0)?;
        results.insert(call, result);
        Ok(result)
    }

    fn is_pooled(&self, units: &[u16]) -> Result<bool, String> {
        self.jvm.borrow_mut().is_pooled(units).map_err(|cause| cause.0)
    }

    fn system_property(&self, key: &str) -> Result<Option<String>, String> {
        self.jvm.borrow_mut().system_property(key).map_err(|cause| cause.0)
    }
}
