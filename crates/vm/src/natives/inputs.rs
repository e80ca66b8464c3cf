//! The inputs of a program.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{InputTerm, TakenInput, Value};
use crate::stop::{Event, Step};
use crate::text::Text;
use beanproof_classes::Condition;
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::Const;
use std::rc::Rc;

pub const NATIVES: Table = &[
    ("beanproof/world/Choice.require", assume),
    ("org/sosy_lab/sv_benchmarks/Verifier.assume", assume),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetBoolean", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetByte", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetChar", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetShort", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetInt", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetLong", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetFloat", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetDouble", input),
    ("org/sosy_lab/sv_benchmarks/Verifier.nondetString", input),
];

fn assume(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if vm.holds(Condition::Eq, arguments[0], Value::Int(0))? {
        return Err(Event::Finished.into());
    }
    reply(())
}

pub(crate) fn input(vm: &mut Machine, method: &'static Method, _: &[Value]) -> Step<Reply> {
    let input = vm.next_input(method.primitive_result)?;
    let value = vm.value_of_input(&input);
    vm.record_input(input, None);
    reply(value)
}

impl Machine {
    /// The next input of a type, which is `None` for a string. The caller must record it.
    pub(crate) fn next_input(&mut self, primitive: Option<Primitive>) -> Step<InputTerm> {
        self.next_fitted_input(primitive, |value| value)
    }

    /// `fit` bends the value of a trial or a guide into one that is of use.
    pub(crate) fn next_fitted_input(
        &mut self,
        primitive: Option<Primitive>,
        fit: impl Fn(JavaValue) -> JavaValue,
    ) -> Step<InputTerm> {
        let input = match (self.concrete_input(primitive)?, primitive) {
            (Some(value), _) => InputTerm::Concrete(fit(value)),
            (None, Some(primitive)) => InputTerm::Primitive(primitive, self.fresh(primitive)),
            (None, None) => InputTerm::String(Text::variable(self.fresh_id(), 0..=i32::MAX)),
        };
        if let Some(value) = self.state.next_of_guide() {
            self.state.follow_guide(&input, &fit(value));
        }
        Ok(input)
    }

    pub(crate) fn value_of_input(&mut self, input: &InputTerm) -> Value {
        match input {
            InputTerm::Concrete(JavaValue::String(units)) => self.string_of_units(units).into(),
            InputTerm::Concrete(number) => Const::of_value(number).map_or(Value::Void, Value::from),
            InputTerm::Primitive(_, term) => (*term).into(),
            InputTerm::String(text) | InputTerm::Bytes(text) => self.string_of_text(*text).into(),
            InputTerm::Array { .. } => Value::Void,
        }
    }

    pub(crate) fn record_input(&mut self, value: InputTerm, source: Option<Rc<str>>) {
        let call = self.state.stack.program_frame().copied();
        self.state.inputs.push(TakenInput { value, call, source });
    }
}
