//! Summaries of the `String` methods that read, copy and make strings.
//!
//! A summary declines whatever would throw, and wherever JDK releases differ in which object they return. The JDK's own
//! code then runs.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Array, Overlay, Ref, Value};
use crate::stop::Step;
use crate::text::{Text, in_range};
use beanproof_lang::Primitive;
use beanproof_term::Term;

pub const NATIVES: Table = &[
    ("java/lang/String.<init>(Ljava/lang/String;)V", copy),
    ("java/lang/String.<init>([C)V", from_chars),
    ("java/lang/String.<init>([CII)V", from_chars),
    ("java/lang/String.valueOf(C)Ljava/lang/String;", |vm, _, arguments| match arguments[0] {
        Value::Symbolic(unit) => reply(vm.string_of_text(Text::of_terms(&[unit]))),
        _ => Ok(Reply::Decline),
    }),
    ("java/lang/String.length", length),
    ("java/lang/String.isEmpty", |vm, _, arguments| summary(vm, arguments, |_, text| reply(text.is_empty()))),
    ("java/lang/String.charAt", char_at),
    ("java/lang/String.hashCode", hash_code),
    ("java/lang/String.intern", |vm, _, arguments| reply(vm.intern(arguments[0].reference()?)?)),
    ("java/lang/String.concat", concat),
    ("java/lang/String.substring(II)Ljava/lang/String;", substring),
    ("java/lang/String.trim", trim),
    ("java/lang/String.replace(CC)Ljava/lang/String;", replace),
    ("java/lang/String.toCharArray", to_char_array),
    ("java/lang/String.getChars(II[CI)V", get_chars),
    ("java/lang/StringUTF16.isBigEndian", |_, _, _| reply(false)),
    ("java/lang/StringUTF16.getChar", |vm, _, arguments| match vm.array(arguments[0].reference()?)?.overlay {
        Overlay::Units(units) => reply(units.select(arguments[1].term()?)),
        _ => Ok(Reply::Decline),
    }),
    ("java/lang/StringUTF16.putChar", |vm, _, arguments| match &mut vm.array_mut(arguments[0].reference()?)?.overlay {
        Overlay::Units(units) => {
            *units = units.store(arguments[1].term()?, arguments[2].term()?);
            reply(())
        }
        _ => Ok(Reply::Decline),
    }),
];

/// Applies `compute` to the receiver's content, unless the receiver and all the other arguments are concrete, or one of
/// them is null.
pub(super) fn summary(
    vm: &mut Machine,
    arguments: &[Value],
    compute: impl FnOnce(&mut Machine, Text) -> Step<Reply>,
) -> Step<Reply> {
    let mut is_symbolic = false;
    for argument in arguments {
        is_symbolic |= match *argument {
            Value::Ref(Ref::NULL) => return Ok(Reply::Decline),
            Value::Ref(object) if vm.class_of(object)? == vm.strings.class => !vm.is_concrete_string(object)?,
            other => other.is_symbolic(),
        };
    }
    if !is_symbolic {
        if let [Value::Ref(text), Value::Ref(other), ..] = *arguments
            && vm.class_of(other)? == vm.strings.class
        {
            vm.note_strings(text, other)?;
        }
        return Ok(Reply::Decline);
    }
    let text = vm.text_of(arguments[0].reference()?)?;
    compute(vm, text)
}

fn length(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let string = arguments[0].reference()?;
    match (vm.summarised_text(string)?, vm.listed_units(string)?) {
        (Some(text), _) => reply(text.length),
        (None, Some((length, _))) => reply(length as i32),
        (None, None) => Ok(Reply::Decline),
    }
}

fn char_at(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let string = arguments[0].reference()?;
    if let (Some((length, unit)), Value::Int(index)) = (vm.listed_units(string)?, arguments[1])
        && let Some(unit) = usize::try_from(index).ok().filter(|&index| index < length).and_then(unit)
    {
        return reply(i32::from(unit));
    }
    summary(vm, arguments, |vm, text| unit_at(vm, text, arguments[1].term()?))
}

pub(super) fn unit_at(vm: &mut Machine, text: Text, index: Term) -> Step<Reply> {
    if vm.decide(Term::int(0).less_eq(index).and(index.less(text.length))) {
        reply(text.at(index))
    } else {
        Ok(Reply::Decline)
    }
}

fn hash_code(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let string = arguments[0].reference()?;
    if let cached @ Value::Int(..=-1 | 1..) = vm.field(string, "hash")? {
        return reply(cached);
    }
    summary(vm, arguments, |_, text| reply(text.units.polynomial_hash(text.length)))
}

/// Makes the receiver of a constructor hold `text`.
fn construct(vm: &mut Machine, receiver: Value, text: Text) -> Step<Reply> {
    *vm.state.heap.get_mut(receiver.reference()?)? = vm.string_object(text);
    reply(())
}

fn copy(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, &arguments[1..], |vm, text| construct(vm, arguments[0], text))
}

fn from_chars(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let chars = arguments[1].reference()?;
    if chars.is_null() {
        return Ok(Reply::Decline);
    }
    let (start, count) =
        if let [_, _, start, count] = *arguments { (start, count) } else { (Value::Int(0), vm.array(chars)?.length) };
    let is_concrete = match (vm.array(chars)?.listed(), start, count) {
        (Some(cells), Value::Int(start), Value::Int(count)) => {
            (start as usize..).take(count as usize).map_while(|at| cells.get(at)).all(|cell| !cell.is_symbolic())
        }
        _ => false,
    };
    if is_concrete || !vm.fits(chars, start, count)? {
        return Ok(Reply::Decline);
    }
    vm.check_allocation(count, 2)?;
    let all = Text { units: vm.array(chars)?.sequence()?, length: vm.array(chars)?.length.term()? };
    construct(vm, arguments[0], all.slice(start.term()?, count.term()?))
}

fn concat(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let suffix = vm.text_of(arguments[1].reference()?)?;
        if vm.decide(suffix.is_empty()) {
            return reply(arguments[0]);
        }
        let joined = vm.join(text, suffix)?;
        reply(vm.string_of_text(joined))
    })
}

/// The receiver if the part is all of it, and otherwise a new string, unless the part is empty.
fn part(vm: &mut Machine, receiver: Value, text: Text, start: Term, length: Term) -> Step<Reply> {
    if vm.decide(length.equals(text.length)) {
        return reply(receiver);
    }
    if vm.decide(length.equals(Term::int(0))) {
        return Ok(Reply::Decline);
    }
    vm.check_allocation(length.into(), 2)?;
    reply(vm.string_of_text(text.slice(start, length)))
}

fn substring(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (start, end) = (arguments[1].term()?, arguments[2].term()?);
        if !vm.decide(Term::all([Term::int(0).less_eq(start), start.less_eq(end), end.less_eq(text.length)])) {
            return Ok(Reply::Decline);
        }
        part(vm, arguments[0], text, start, end.minus(start))
    })
}

fn trim(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let is_kept = |unit: Term| Term::int(' ' as i32).less(unit);
        let start = text.position(is_kept);
        let (rest, last) = (text.length.minus(start), text.length.minus(Term::int(1)));
        let trailing = Term::first(Term::int(0), rest, |back| is_kept(text.at(last.minus(back))));
        part(vm, arguments[0], text, start, rest.minus(trailing))
    })
}

fn replace(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (old, new) = (arguments[1].term()?, arguments[2].term()?);
        if !vm.decide(old.equals(new).negated().and(text.position(|unit| unit.equals(old)).less(text.length))) {
            return reply(arguments[0]);
        }
        vm.check_allocation(text.length.into(), 2)?;
        reply(vm.string_of_text(Text::tabulate(text.length, |at| text.at(at).equals(old).ite(new, text.at(at)))))
    })
}

fn to_char_array(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        vm.check_allocation(text.length.into(), 2)?;
        let chars = Array::of_sequence(Primitive::Char, text.length.into(), text.units);
        reply(vm.allocate_array(vm.loader.primitive(Some(Primitive::Char)), chars)?)
    })
}

fn get_chars(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (start, end, target) = (arguments[1].term()?, arguments[2].term()?, arguments[3].reference()?);
        let count = end.minus(start);
        if !vm.decide(start.less_eq(end).and(in_range(start, count, text.length)))
            || !vm.fits(target, arguments[4], count.into())?
        {
            return Ok(Reply::Decline);
        }
        reply(vm.copy_sequence((text.units, start), (target, arguments[4].term()?), count)?)
    })
}
