//! Summaries of `StringBuilder` and `StringBuffer`, for the calls that string concatenation makes and a few more.

use super::string::{summary, unit_at};
use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::{Builder, Text, max};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;

/// The room that a builder leaves after the string that it starts from.
const SPARE_CAPACITY: i32 = 16;

pub const NATIVES: Table = &[
    ("java/lang/AbstractStringBuilder.<init>(Ljava/lang/String;)V", from_string),
    ("java/lang/AbstractStringBuilder.append(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;", append_string),
    ("java/lang/AbstractStringBuilder.append(C)Ljava/lang/AbstractStringBuilder;", append_char),
    ("java/lang/AbstractStringBuilder.append(I)Ljava/lang/AbstractStringBuilder;", append_integer),
    ("java/lang/AbstractStringBuilder.append(J)Ljava/lang/AbstractStringBuilder;", append_integer),
    ("java/lang/AbstractStringBuilder.append(F)Ljava/lang/AbstractStringBuilder;", append_float),
    ("java/lang/AbstractStringBuilder.append(D)Ljava/lang/AbstractStringBuilder;", append_float),
    ("java/lang/AbstractStringBuilder.charAt", |vm, _, arguments| {
        if_summarised(vm, arguments, |vm, content| unit_at(vm, content.text, arguments[1].term()?))
    }),
    ("java/lang/AbstractStringBuilder.capacity", |vm, _, arguments| {
        if_summarised(vm, arguments, |_, content| reply(content.capacity))
    }),
    ("java/lang/StringBuilder.toString", to_string),
    ("java/lang/StringBuffer.toString", to_string),
];

fn if_summarised(
    vm: &mut Machine,
    arguments: &[Value],
    compute: impl FnOnce(&mut Machine, Builder) -> Step<Reply>,
) -> Step<Reply> {
    match vm.summarised_builder(arguments[0].reference()?)? {
        Some(content) => compute(vm, content),
        None => Ok(Reply::Decline),
    }
}

fn from_string(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, &arguments[1..], |vm, text| {
        let capacity = vm.join(text, Text::of_units(&[0; SPARE_CAPACITY as usize]))?.length;
        reply(vm.set_builder(arguments[0].reference()?, Builder { text, is_wide: text.is_wide(), capacity })?)
    })
}

/// Appends, unless both the builder and the argument are concrete. `suffix` gives a text and whether it is wide.
fn append(
    vm: &mut Machine,
    receiver: Value,
    is_symbolic: bool,
    suffix: impl FnOnce(&mut Machine) -> Step<(Text, Term)>,
) -> Step<Reply> {
    let builder = receiver.reference()?;
    if !is_symbolic && vm.summarised_builder(builder)?.is_none() {
        return Ok(Reply::Decline);
    }
    let (suffix, is_wide) = suffix(vm)?;
    let content = vm.extended(vm.builder_of(builder)?, suffix, is_wide)?;
    vm.set_builder(builder, content)?;
    reply(builder)
}

fn any_text(text: Text) -> Step<(Text, Term)> {
    Ok((text, text.is_wide()))
}

fn append_string(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let string = arguments[1].reference()?;
    let is_symbolic = !string.is_null() && !vm.is_concrete_string(string)?;
    append(vm, arguments[0], is_symbolic, |vm| {
        any_text(if string.is_null() { Text::of("null") } else { vm.text_of(string)? })
    })
}

fn append_char(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    append(vm, arguments[0], arguments[1].is_symbolic(), |_| any_text(Text::of_terms(&[arguments[1].term()?])))
}

fn append_integer(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    append(vm, arguments[0], arguments[1].is_symbolic(), |_| {
        Ok((Text::decimal(arguments[1].term()?), Term::bool(false)))
    })
}

fn append_float(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if !arguments[1].is_symbolic() {
        return Ok(Reply::Decline);
    }
    let (builder, digits) = (arguments[0].reference()?, vm.float_text(method));
    // The digits are ASCII, so that a builder of single bytes can hold them.
    let digits = Text::tabulate(digits.length, |at| digits.at(at).arith(Arith::And, Term::int(0x7F)));
    let content = vm.extended(vm.builder_of(builder)?, digits, Term::bool(false))?;
    // Releases differ in how much room they make for the digits.
    let capacity = max(content.text.length, vm.fresh(Primitive::Int));
    vm.set_builder(builder, Builder { capacity, ..content })?;
    reply(builder)
}

fn to_string(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if_summarised(vm, arguments, |vm, content| {
        // Some releases return the literal for an empty builder.
        if vm.decide(content.text.is_empty()) {
            return Ok(Reply::Decline);
        }
        reply(vm.string_of_text(content.text))
    })
}
