//! Summaries of `URLEncoder` and `URLDecoder` on a symbolic string, for proofs.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::{Text, clamp};
use beanproof_term::Term;

/// Charsets that turn no unit into more than three bytes, and no byte into more than one unit.
const CHARSETS: [&str; 3] = ["sun/nio/cs/UTF_8", "sun/nio/cs/ISO_8859_1", "sun/nio/cs/US_ASCII"];
/// Three bytes of three units each.
const LONGEST_ENCODING: i64 = 9;
/// Past this length, the JDK's `int` arithmetic for the size of a buffer may overflow.
const LONGEST_ENCODED: i32 = i32::MAX / 3;

pub const NATIVES: Table = &[
    ("java/net/URLEncoder.encode(Ljava/lang/String;Ljava/nio/charset/Charset;)Ljava/lang/String;", encode),
    ("java/net/URLDecoder.decode(Ljava/lang/String;Ljava/nio/charset/Charset;)Ljava/lang/String;", decode),
];

fn unit_of(letter: char) -> Term {
    Term::int(letter as i32)
}

fn is(unit: Term, letter: char) -> Term {
    unit.equals(unit_of(letter))
}

fn is_among(unit: Term, spans: &[(char, char)]) -> Term {
    Term::any(spans.iter().map(|&(first, last)| unit_of(first).less_eq(unit).and(unit.less_eq(unit_of(last)))))
}

fn is_unreserved(unit: Term) -> Term {
    is_among(unit, &[('a', 'z'), ('A', 'Z'), ('0', '9'), ('-', '.'), ('_', '_'), ('*', '*')])
}

/// Whether a `%` and two hexadecimal digits start at `at`.
fn has_escape(text: Text, at: Term) -> Term {
    let is_digit = |offset| is_among(text.at(at.plus(Term::int(offset))), &[('0', '9'), ('A', 'F'), ('a', 'f')]);
    Term::all([is(text.at(at), '%'), at.less(text.length.minus(Term::int(2))), is_digit(1), is_digit(2)])
}

fn coded_text(vm: &Machine, arguments: &[Value]) -> Step<Option<Text>> {
    let charset = arguments[1].reference()?;
    let is_known = !charset.is_null() && CHARSETS.contains(&&*vm.class_of(charset)?.name);
    Ok(vm.text_for_proof(arguments[0])?.filter(|_| is_known))
}

/// Says only what the result is made of.
fn encode(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let Some(text) = coded_text(vm, arguments)? else { return Ok(Reply::Decline) };
    vm.check_allocation(text.length.into(), 2 * LONGEST_ENCODING)?;
    if vm.decide(text.position(|unit| is_unreserved(unit).negated()).equals(text.length)) {
        return reply(arguments[0]);
    }
    let overflows = vm.decide(Term::int(LONGEST_ENCODED).less(text.length)) && vm.arbitrary_choice();
    vm.approximate_call(method);
    if overflows {
        return Err(vm.raise_with_jvm_message("java/lang/NegativeArraySizeException"));
    }
    let any = Text::variable(vm.fresh_id(), 1..=i32::MAX);
    let encoded = Text::tabulate(any.length, |at| {
        is_unreserved(any.at(at)).or(has_escape(any, at)).ite(any.at(at), unit_of('+'))
    });
    reply(vm.string_of_text(encoded))
}

/// Exact up to the first escape.
fn decode(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let Some(text) = coded_text(vm, arguments)? else { return Ok(Reply::Decline) };
    vm.check_allocation(text.length.into(), 2)?;
    if vm.decide(text.position(|unit| is(unit, '%').or(is(unit, '+'))).equals(text.length)) {
        return reply(arguments[0]);
    }
    // Some releases also take a sign or a digit of another script, so a malformed escape need not throw.
    let malformed =
        Term::first(Term::int(0), text.length, |at| is(text.at(at), '%').and(has_escape(text, at).negated()));
    let throws = vm.decide(malformed.less(text.length)) && vm.arbitrary_choice();
    vm.approximate_call(method);
    if throws {
        return Err(vm.raise_with_jvm_message("java/lang/IllegalArgumentException"));
    }
    let (exact_end, any) = (text.position(|unit| is(unit, '%')), Text::variable(vm.fresh_id(), 0..=i32::MAX));
    let decoded = Text::tabulate(clamp(any.length, exact_end, text.length), |at| {
        at.less(exact_end).ite(is(text.at(at), '+').ite(unit_of(' '), text.at(at)), any.at(at))
    });
    reply(vm.string_of_text(decoded))
}
