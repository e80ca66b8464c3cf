//! Summaries of the `String` methods that compare and search. Each is one term, whatever the lengths.

use super::string::summary;
use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::{Text, in_range};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;

const FIRST_SUPPLEMENTARY: i32 = 0x1_0000;
const LAST_CODE_POINT: i32 = 0x10_FFFF;

pub const NATIVES: Table = &[
    ("java/lang/String.equals", equals),
    ("java/lang/String.compareTo(Ljava/lang/String;)I", |vm, _, arguments| {
        summary(vm, arguments, |vm, text| reply(text.compare(vm.text_of(arguments[1].reference()?)?)))
    }),
    ("java/lang/String.startsWith(Ljava/lang/String;I)Z", |vm, _, arguments| {
        summary(vm, arguments, |vm, text| {
            let (prefix, start) = (vm.text_of(arguments[1].reference()?)?, arguments[2].term()?);
            reply(in_range(start, prefix.length, text.length).and(text.continues_with(start, prefix)))
        })
    }),
    ("java/lang/String.regionMatches(ILjava/lang/String;II)Z", region_matches),
    ("java/lang/String.indexOf(I)I", index_of),
    ("java/lang/String.indexOf(II)I", index_of),
    ("java/lang/String.indexOf(Ljava/lang/String;)I", index_of),
    ("java/lang/String.indexOf(Ljava/lang/String;I)I", index_of),
    ("java/lang/String.lastIndexOf(II)I", last_index_of),
    ("java/lang/String.lastIndexOf(Ljava/lang/String;I)I", last_index_of),
];

fn equals(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (string, other) = (arguments[0].reference()?, arguments[1].reference()?);
    if string == other || other.is_null() || vm.class_of(other)? != vm.strings.class {
        return reply(string == other);
    }
    vm.note_strings(string, other)?;
    reply(vm.have_equal_text(string, other)?)
}

fn region_matches(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (start, other) = (arguments[1].term()?, vm.text_of(arguments[2].reference()?)?);
        let (other_start, length) = (arguments[3].term()?, arguments[4].term()?);
        if vm.decide(length.less(Term::int(0))) {
            return Ok(Reply::Decline);
        }
        let agree = text.continues_with(start, other.slice(other_start, length));
        reply(Term::all([in_range(start, length, text.length), in_range(other_start, length, other.length), agree]))
    })
}

/// A string, or the units of a code point. `None` for a number that is no code point, which no string holds.
fn sought(vm: &mut Machine, argument: Value) -> Step<Option<Text>> {
    if let Value::Ref(string) = argument {
        return vm.text_of(string).map(Some);
    }
    let code_point = argument.term()?;
    if !vm.decide(Term::int(0).less_eq(code_point).and(code_point.less_eq(Term::int(LAST_CODE_POINT)))) {
        return Ok(None);
    }
    if vm.decide(code_point.less(Term::int(FIRST_SUPPLEMENTARY))) {
        return Ok(Some(Text::of_terms(&[code_point.convert(Primitive::Char)])));
    }
    let offset = code_point.minus(Term::int(FIRST_SUPPLEMENTARY));
    let high = offset.arith(Arith::Shr, Term::int(10)).plus(Term::int(0xD800));
    let low = offset.arith(Arith::And, Term::int(0x3FF)).plus(Term::int(0xDC00));
    Ok(Some(Text::of_terms(&[high, low].map(|unit| unit.convert(Primitive::Char)))))
}

fn search(vm: &mut Machine, arguments: &[Value], find: fn(Text, Text, Term) -> Term) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let from = arguments.get(2).unwrap_or(&Value::Int(0)).term()?;
        reply(sought(vm, arguments[1])?.map_or(Term::int(-1), |part| find(text, part, from)))
    })
}

fn index_of(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    search(vm, arguments, Text::index_of)
}

fn last_index_of(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    search(vm, arguments, Text::last_index_of)
}
