//! Optional executions: they repeat what other states cover, so they can find a violation but `SAFE` does not wait for
//! them. They run the bytecode that a summary approximates, or follow the inputs of a trial.

use crate::link::Method;
use crate::machine::Machine;
use crate::state::{InputTerm, State, Value};
use crate::stop::Step;
use crate::text::Text;
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::{Const, Term};
use std::rc::Rc;

/// On no more units than this, the bytecode of a string method may come to an end, and no precision is given up.
const LONGEST_FOLLOWED: i64 = 256;

impl State {
    pub fn is_optional(&self) -> bool {
        self.is_optional
    }

    /// An optional copy whose witness takes `inputs` for the inputs to come.
    pub fn guided_by(&self, inputs: Rc<[JavaValue]>) -> Self {
        Self { is_optional: true, guide: Some((inputs, self.inputs.len())), ..self.clone() }
    }

    pub(crate) fn next_of_guide(&mut self) -> Option<JavaValue> {
        let (guide, used) = self.guide.as_mut()?;
        *used += 1;
        guide.get(*used - 1).cloned()
    }

    /// Gives the next input, on which there is no condition yet, its `value` from the guide.
    pub(crate) fn follow_guide(&mut self, input: &InputTerm, value: &JavaValue) {
        match (input, value) {
            (InputTerm::String(text), JavaValue::String(units)) => {
                let model = self.path.model_of_unconstrained();
                model.set(text.length, Const::Int(units.len() as i32));
                (0..).zip(units).for_each(|(at, &unit)| model.set_cell(text.units, at, Const::Int(unit.into())));
            }
            (InputTerm::Primitive(primitive, variable), _)
                if let Some(number) = Const::of_value(value).filter(|_| value.primitive() == Some(*primitive)) =>
            {
                self.path.model_of_unconstrained().set(*variable, number);
            }
            _ => {}
        }
    }
}

impl Machine {
    /// Whether a summary should approximate a call that works through `length` units, or leave it to the bytecode.
    pub(crate) fn should_approximate(&self, length: Term) -> bool {
        self.is_proving() || !self.state.is_optional && self.state.path.range(length).1 > LONGEST_FOLLOWED
    }

    /// A prover looks for no violation, and if an approximation is too coarse for it, the paths are still listed.
    pub(crate) fn is_proving(&self) -> bool {
        self.state.trail.is_some()
    }

    /// The content of a symbolic string, for a summary that is too coarse for anything but a proof.
    pub(crate) fn text_for_proof(&self, string: Value) -> Step<Option<Text>> {
        let string = string.reference()?;
        let applies = self.is_proving()
            && !string.is_null()
            && self.class_of(string)? == self.strings.class
            && !self.is_concrete_string(string)?;
        applies.then(|| self.text_of(string)).transpose()
    }

    /// Notes that a summary approximates this call. An optional fork runs the bytecode, so no violation is lost.
    pub(crate) fn approximate_call(&mut self, method: &Method) {
        self.fork_optional();
        self.approximate(&method.to_string());
    }

    pub(crate) fn fork_optional(&mut self) {
        if !self.is_proving() {
            self.fork(true).is_optional = true;
        }
    }

    /// Takes both sides of a choice that no input decides, `false` first. It must be the instruction's last decision.
    pub(crate) fn arbitrary_choice(&mut self) -> bool {
        let chosen = self.decide(Term::variable(self.state.next_variable, Primitive::Boolean).equals(Term::int(1)));
        self.fresh_id();
        chosen
    }
}
