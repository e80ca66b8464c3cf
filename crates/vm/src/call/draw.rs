//! The natives of `beanproof.Call`, through which a plan draws its inputs.

use super::driver::is_driver;
use super::{Ending, Machine};
use crate::link::{Method, Origin};
use crate::natives::{Reply, Table, input, reply};
use crate::state::{Array, InputTerm, Object, Ref, Value};
use crate::stop::{Event, Step, Stop};
use beanproof_calls::{LONGEST_ARRAY, LONGEST_TEXT};
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::{Const, Term};

/// What a trial takes for a length that it cannot use is less than this.
const SHORT: i32 = 9;

pub const NATIVES: Table = &[
    ("beanproof/Call.drawBoolean", input),
    ("beanproof/Call.drawByte", input),
    ("beanproof/Call.drawChar", input),
    ("beanproof/Call.drawShort", input),
    ("beanproof/Call.drawInt", input),
    ("beanproof/Call.drawLong", input),
    ("beanproof/Call.drawFloat", input),
    ("beanproof/Call.drawDouble", input),
    ("beanproof/Call.drawText", text),
    ("beanproof/Call.drawArray", array),
    ("beanproof/Call.choose", choose),
    ("beanproof/Call.triedNull", |_, _, _| reply(Ref::TRIED_NULL)),
    ("beanproof/Call.arbitrary", |vm, _, arguments| {
        let class = vm.mirrored(arguments[0])?;
        reply(vm.arbitrary(class, !matches!(arguments[1], Value::Int(0)), false)?)
    }),
    ("beanproof/Call.expose", |vm, _, arguments| reply(vm.expose(arguments[0].reference()?)?)),
    ("beanproof/Call.requireTarget", |vm, _, arguments| {
        let (receiver, target) = (arguments[0].reference()?, vm.checking()?.target);
        match target.filter(|_| !receiver.is_null()) {
            Some(target) if std::ptr::eq(vm.class_of(receiver)?.select(target)?, target) => reply(()),
            _ => Err(Event::Finished.into()),
        }
    }),
    ("beanproof/Call.enter", |vm, _, _| {
        vm.state.enter_main();
        vm.note_entry();
        reply(())
    }),
    ("beanproof/Call.returned", |vm, _, _| {
        vm.state.call.ending = Some(Ending::Returned);
        reply(())
    }),
    ("beanproof/world/Marked.isChecked", |vm, _, _| {
        let mut callers = vm
            .state
            .stack
            .frames()
            .map(|frame| frame.method)
            .skip_while(|method| method.class.origin != Origin::Program);
        reply(vm.state.entered_main && callers.nth(1).is_some_and(is_driver))
    }),
    ("beanproof/world/Marked.skip", |vm, _, _| {
        vm.meet_world("a stub");
        vm.state.call.skipped_a_method = true;
        reply(())
    }),
];

fn text(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    let input = vm.next_input(None)?;
    let string = vm.value_of_input(&input).reference()?;
    let Object { shared_if, .. } = vm.state.heap.get_mut(string)?;
    *shared_if = Some(Term::bool(true));
    let length = input.text().length;
    vm.record_input(input, None);
    vm.limit_length(length.into(), LONGEST_TEXT)?;
    reply(string)
}

fn choose(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let count = vm.split(arguments[0])?;
    let fitted = |value| match value {
        JavaValue::Byte(number) => JavaValue::Byte(i32::from(number).rem_euclid(count) as i8),
        other => other,
    };
    let input = vm.next_fitted_input(Some(Primitive::Byte), fitted)?;
    let chosen = vm.value_of_input(&input);
    vm.record_input(input, None);
    if let Value::Symbolic(chosen) = chosen {
        vm.require(Term::int(0).less_eq(chosen).and(chosen.less(Term::int(count))))?;
    }
    reply(chosen)
}

fn usable_length(value: &JavaValue) -> i32 {
    match *value {
        JavaValue::Int(length) if (0..=LONGEST_ARRAY as i32).contains(&length) => length,
        JavaValue::Int(length) => length.rem_euclid(SHORT),
        _ => 0,
    }
}

fn array(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let component = vm.mirrored(arguments[0])?.component();
    let (component, element) = component
        .zip(component.and_then(|component| component.primitive()))
        .ok_or_else(|| Stop::bug("no array of numbers"))?;
    let (array, inputs) = match element {
        // As a text, the elements get all that trials know of texts.
        Primitive::Byte | Primitive::Char => {
            let (array, input) = vm.next_input(None)?.into_array(element);
            (array, vec![input])
        }
        _ => match vm.concrete_input(Some(Primitive::Int))? {
            Some(length) => {
                let length = usable_length(&length);
                let cells = (0..length).filter_map(|_| vm.concrete_input(Some(element)).transpose());
                let cells = cells.collect::<Step<Vec<_>>>()?;
                let values = cells.iter().filter_map(Const::of_value).map(Value::from).collect();
                let inputs = [JavaValue::Int(length)].into_iter().chain(cells).map(InputTerm::Concrete);
                (Array::of_values(Some(element), values), inputs.collect())
            }
            None => {
                let id = vm.fresh_id();
                let (length, cells) = (Term::length_variable(id), Term::sequence_variable(id, element));
                follow_guide(vm, element, length, cells);
                (Array::of_sequence(element, length.into(), cells), vec![InputTerm::Array { element, length, cells }])
            }
        },
    };
    inputs.into_iter().for_each(|input| vm.record_input(input, None));
    vm.limit_length(array.length, LONGEST_ARRAY as i32)?;
    reply(vm.allocate_array(component, array)?)
}

fn follow_guide(vm: &mut Machine, element: Primitive, length: Term, cells: Term) {
    let Some(count) = vm.state.next_of_guide().as_ref().map(usable_length) else { return };
    vm.state.path.model_of_unconstrained().set(length, Const::Int(count));
    for at in 0..count {
        let cell = vm.state.next_of_guide().filter(|cell| cell.primitive() == Some(element));
        if let Some(cell) = cell.as_ref().and_then(Const::of_value) {
            vm.state.path.model_of_unconstrained().set_cell(cells, at, cell);
        }
    }
}
