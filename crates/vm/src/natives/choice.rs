//! The natives of `beanproof.world.Choice`, which make an input of each value that a stand-in gets from the world.
//!
//! Each takes a source, a subject, and then its limits. A trial's value is bent to fit the limits, so no trial is wasted.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{InputTerm, Value};
use crate::stop::{Step, Stop};
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::{Const, Term};
use std::rc::Rc;

const LINE_ENDS: &[u16] = &[b'\n' as u16, b'\r' as u16];

pub const NATIVES: Table = &[
    ("beanproof/world/Choice.flag", any),
    ("beanproof/world/Choice.any", any),
    ("beanproof/world/Choice.between", between),
    ("beanproof/world/Choice.text", |vm, _, arguments| {
        let input = text_without(vm, &[0], arguments[2])?;
        reply(take(vm, input, arguments)?)
    }),
    ("beanproof/world/Choice.line", line),
    ("beanproof/world/Choice.bytes", bytes),
    ("beanproof/world/Choice.leaveOpen", super::world::leave_open),
];

fn source(vm: &Machine, arguments: &[Value]) -> Step<Rc<str>> {
    let text = |string: Value| -> Step<Option<String>> {
        let string = string.reference()?;
        let units = if string.is_null() { None } else { vm.concrete_units(string)? };
        Ok(units.map(|units| String::from_utf16_lossy(&units)))
    };
    let subject = text(arguments[1])?.map_or("that an input names".into(), |name| name.replace(char::is_control, "?"));
    Ok(text(arguments[0])?.unwrap_or_default().replace("%s", &subject).into())
}

fn take(vm: &mut Machine, input: InputTerm, arguments: &[Value]) -> Step<Value> {
    let value = vm.value_of_input(&input);
    vm.record_input(input, Some(source(vm, arguments)?));
    Ok(value)
}

fn any(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let input = vm.next_input(method.primitive_result)?;
    reply(take(vm, input, arguments)?)
}

fn between(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let primitive = method.primitive_result.ok_or_else(|| Stop::bug(format!("{method} returns no number")))?;
    let mut input = vm.next_input(Some(primitive))?;
    if let InputTerm::Concrete(value) = &mut input
        && let (Some(number), Some(lowest), Some(highest)) =
            (Const::of_value(value), arguments[2].constant(), arguments[3].constant())
    {
        *value = fitted(number, lowest, highest).to_value(primitive);
        return reply(take(vm, input, arguments)?);
    }
    let value = take(vm, input, arguments)?.term()?;
    vm.require(arguments[2].term()?.less_eq(value).and(value.less_eq(arguments[3].term()?)))?;
    reply(value)
}

/// `number` itself if it is in the range, which for floating point holds `0..1`.
fn fitted(number: Const, lowest: Const, highest: Const) -> Const {
    if number.sort().is_floating() {
        let real = number.to_f64();
        let fraction = if real.is_finite() { real.abs().fract() } else { highest.to_f64() };
        // Adding zero turns -0.0 into 0.0.
        return Const::Double(if (lowest.to_f64()..=highest.to_f64()).contains(&real) { real + 0.0 } else { fraction });
    }
    let [number, lowest, highest] = [number, lowest, highest].map(|integer| i128::from(integer.bits()));
    Const::Long((lowest + (number - lowest).rem_euclid(highest - lowest + 1)) as i64)
}

fn next_text(vm: &mut Machine, longest: Value) -> Step<InputTerm> {
    let mut input = vm.next_input(None)?;
    if let (InputTerm::Concrete(JavaValue::String(units)), Value::Int(longest)) = (&mut input, longest) {
        units.truncate(longest as usize);
    } else {
        vm.require(input.text().length.less_eq(longest.term()?))?;
    }
    Ok(input)
}

fn text_without(vm: &mut Machine, excluded: &[u16], longest: Value) -> Step<InputTerm> {
    let mut input = next_text(vm, longest)?;
    match &mut input {
        InputTerm::Concrete(JavaValue::String(units)) => {
            // No decoder gives a lone surrogate.
            *units = String::from_utf16_lossy(units).encode_utf16().filter(|unit| !excluded.contains(unit)).collect();
        }
        symbolic => {
            let text = symbolic.text();
            let is_excluded = |unit: Term| {
                Term::all(excluded.iter().map(|&other| unit.equals(Term::int(other.into())).negated())).negated()
            };
            vm.require(text.position(is_excluded).equals(text.length))?;
        }
    }
    Ok(input)
}

/// The reader has to find room for the line, however long it is.
fn line(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let input = text_without(vm, LINE_ENDS, Value::Int(i32::MAX))?;
    if let InputTerm::String(text) = input {
        vm.check_allocation(text.length.into(), 2)?;
    }
    reply(take(vm, input, arguments)?)
}

fn bytes(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (array, shown) = next_text(vm, arguments[2])?.into_array(Primitive::Byte);
    vm.record_input(shown, Some(source(vm, arguments)?));
    let component = vm.loader.primitive(Some(Primitive::Byte));
    reply(vm.allocate_array(component, array)?)
}
