//! Summaries of the `String` methods that read, copy and make strings.
//!
//! A summary declines whatever would throw, and wherever JDK releases differ in which object they return. The JDK's own
//! code then runs.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Array, Overlay, Value};
use crate::stop::Step;
use crate::text::{Text, is_range, min};
use beanproof_lang::{Arith, Primitive};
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
    ("java/lang/String.repeat", repeat),
    ("java/lang/String.trim", trim),
    ("java/lang/String.strip", strip),
    ("java/lang/String.isBlank", is_blank),
    ("java/lang/String.replace(CC)Ljava/lang/String;", replace),
    ("java/lang/String.replace(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Ljava/lang/String;", replace_text),
    ("java/lang/String.toCharArray", to_char_array),
    ("java/lang/String.getChars(II[CI)V", |vm, _, arguments| {
        summary(vm, arguments, |vm, text| copy_out(vm, text, arguments))
    }),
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
            Value::Ref(null) if null.is_null() => return Ok(Reply::Decline),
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
            (start as u32 as usize..).take(count as usize).map_while(|at| cells.get(at)).all(|cell| !cell.is_symbolic())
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
        if !vm.decide(is_range(start, end, text.length)) {
            return Ok(Reply::Decline);
        }
        part(vm, arguments[0], text, start, end.minus(start))
    })
}

fn repeat(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let count = arguments[1].term()?;
        let length = text.length.convert(Primitive::Long).arith(Arith::Mul, count.convert(Primitive::Long));
        let is_copied = Term::int(1).less(count).and(text.is_empty().negated());
        if !vm.decide(is_copied) {
            return Ok(Reply::Decline);
        }
        vm.check_allocation(min(length, Term::long(i32::MAX.into())).convert(Primitive::Int).into(), 2)?;
        vm.require(length.less_eq(Term::long(i32::MAX.into())))?;
        let repeated = Text::tabulate(length.convert(Primitive::Int), |at| text.at(at.arith(Arith::Rem, text.length)));
        reply(vm.string_of_text(repeated))
    })
}

/// Where the units from the first kept one to the last kept one start, and how many they are.
fn kept_span(text: Text, is_kept: impl Fn(Term) -> Term) -> (Term, Term) {
    let start = text.position(&is_kept);
    let (rest, last) = (text.length.minus(start), text.length.minus(Term::int(1)));
    (start, rest.minus(Term::first(Term::int(0), rest, |back| is_kept(text.at(last.minus(back))))))
}

fn trim(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (start, length) = kept_span(text, |unit| Term::int(' ' as i32).less(unit));
        match part(vm, arguments[0], text, start, length)? {
            // The bytecode would loop over the blanks, only to end in this call.
            Reply::Decline => {
                let none = vm.array_of_values(vm.loader.primitive(Some(Primitive::Byte)), Vec::new())?;
                vm.forward(
                    "java/lang/StringLatin1.newString([BII)Ljava/lang/String;",
                    &[none.into(), 0.into(), 0.into()],
                )
            }
            trimmed => Ok(trimmed),
        }
    })
}

/// Gives `compute` the [`kept_span`] of what is not white space. No supplementary code point is white space.
fn without_white_space(
    vm: &mut Machine,
    arguments: &[Value],
    compute: impl FnOnce(&mut Machine, Text, (Term, Term)) -> Step<Reply>,
) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        match vm.total_function("java/lang/Character.isWhitespace(C)Z", &[text.at(Term::int(0))])? {
            Some(is_space) => compute(vm, text, kept_span(text, |unit| is_space(&[unit]).equals(Term::int(0)))),
            None => Ok(Reply::Decline),
        }
    })
}

fn strip(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    without_white_space(vm, arguments, |vm, text, (start, length)| {
        if vm.decide(start.equals(text.length)) {
            return reply(vm.pooled_string(""));
        }
        part(vm, arguments[0], text, start, length)
    })
}

fn is_blank(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    without_white_space(vm, arguments, |_, text, (start, _)| reply(start.equals(text.length)))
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

/// Exact up to the second match. What follows that is approximated.
fn replace_text(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (old, new) = (arguments[1].reference()?, arguments[2].reference()?);
        if vm.class_of(old)? != vm.strings.class || vm.class_of(new)? != vm.strings.class {
            return Ok(Reply::Decline);
        }
        let (old, new, zero, one) = (vm.text_of(old)?, vm.text_of(new)?, Term::int(0), Term::int(1));
        if vm.decide(old.is_empty().or(old.length.equals(one).and(new.length.equals(one)))) {
            return Ok(Reply::Decline);
        }
        let first = text.index_of(old, zero);
        if vm.decide(first.less(zero)) {
            return reply(arguments[0]);
        }
        let (resume, second) = (first.plus(old.length), text.index_of(old, first.plus(old.length)));
        let is_exact = vm.decide(second.less(zero));
        if !is_exact && !vm.should_approximate(text.length) {
            return Ok(Reply::Decline);
        }
        let between = text.slice(resume, if is_exact { text.length } else { second }.minus(resume));
        let mut parts = vec![text.slice(zero, first), new, between];
        let is_empty =
            vm.decide(Term::all(parts.iter().map(|part| part.is_empty()))) && (is_exact || vm.arbitrary_choice());
        if !is_exact {
            vm.approximate_call(method);
            let rest = Text::variable(vm.fresh_id(), 0..=i32::MAX);
            let longest = new.length.less_eq(old.length).ite(text.length.minus(second).minus(old.length), rest.length);
            parts.extend([new, Text { length: min(rest.length, longest), ..rest }]);
        }
        if is_empty {
            return reply(vm.pooled_string(""));
        }
        let replaced = parts.into_iter().try_fold(Text::of(""), |front, part| vm.join(front, part))?;
        reply(vm.string_of_text(replaced))
    })
}

fn to_char_array(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        vm.check_allocation(text.length.into(), 2)?;
        let chars = Array::of_sequence(Primitive::Char, text.length.into(), text.units);
        reply(vm.allocate_array(vm.loader.primitive(Some(Primitive::Char)), chars)?)
    })
}

/// Does what `getChars` with these arguments does to `text`.
pub(super) fn copy_out(vm: &mut Machine, text: Text, arguments: &[Value]) -> Step<Reply> {
    let (start, end, target) = (arguments[1].term()?, arguments[2].term()?, arguments[3].reference()?);
    let count = end.minus(start);
    if !vm.decide(is_range(start, end, text.length)) || !vm.fits(target, arguments[4], count.into())? {
        return Ok(Reply::Decline);
    }
    reply(vm.copy_sequence((text.units, start), (target, arguments[4].term()?), count)?)
}
