//! The inputs of a program.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{InputTerm, TakenInput, Value};
use crate::stop::{Event, Step};
use crate::text::Text;
use beanproof_classes::Condition;
use beanproof_lang::JavaValue;
use beanproof_term::Const;

pub const NATIVES: Table = &[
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

fn input(vm: &mut Machine, method: &'static Method, _: &[Value]) -> Step<Reply> {
    let (value, result) = match (vm.concrete_input(method.primitive_result)?, method.primitive_result) {
        (Some(value), _) => {
            let result = match &value {
                JavaValue::String(units) => Value::Ref(vm.string_of_units(units)),
                number => Const::of_value(number).map_or(Value::Void, Value::from),
            };
            (InputTerm::Concrete(value), result)
        }
        (None, Some(primitive)) => {
            let term = vm.fresh(primitive);
            (InputTerm::Primitive(primitive, term), term.into())
        }
        (None, None) => {
            let text = Text::variable(vm.fresh_id(), 0..=i32::MAX);
            (InputTerm::String(text), Value::Ref(vm.string_of_text(text)))
        }
    };
    vm.state.follow_guide(&value);
    let call = vm.state.stack.program_frame().copied();
    vm.state.inputs.push(TakenInput { value, call });
    reply(result)
}
