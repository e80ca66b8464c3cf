//! Exact summaries of the `StringBuilder` and `StringBuffer` methods that edit, copy and search. They decline whatever
//! would throw.

use super::string::copy_out;
use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::{Builder, Text, is_range, min};
use beanproof_term::Term;

pub const NATIVES: Table = &[
    ("java/lang/AbstractStringBuilder.append([C)Ljava/lang/AbstractStringBuilder;", append),
    ("java/lang/AbstractStringBuilder.append([CII)Ljava/lang/AbstractStringBuilder;", append),
    (
        "java/lang/AbstractStringBuilder.append(Ljava/lang/AbstractStringBuilder;)Ljava/lang/AbstractStringBuilder;",
        append,
    ),
    ("java/lang/AbstractStringBuilder.append(Ljava/lang/CharSequence;II)Ljava/lang/AbstractStringBuilder;", append),
    ("java/lang/AbstractStringBuilder.append(Z)Ljava/lang/AbstractStringBuilder;", |vm, _, arguments| {
        summary(vm, arguments, |vm, content| {
            let word = Text::of(if vm.decide(arguments[1].term()?.equals(Term::int(0))) { "false" } else { "true" });
            splice(vm, arguments[0], content, (content.text.length, content.text.length), word)
        })
    }),
    ("java/lang/AbstractStringBuilder.insert(ILjava/lang/String;)Ljava/lang/AbstractStringBuilder;", insert),
    ("java/lang/AbstractStringBuilder.insert(I[C)Ljava/lang/AbstractStringBuilder;", insert),
    ("java/lang/AbstractStringBuilder.insert(I[CII)Ljava/lang/AbstractStringBuilder;", insert),
    ("java/lang/AbstractStringBuilder.insert(IC)Ljava/lang/AbstractStringBuilder;", insert),
    ("java/lang/AbstractStringBuilder.insert(ILjava/lang/CharSequence;II)Ljava/lang/AbstractStringBuilder;", insert),
    ("java/lang/AbstractStringBuilder.replace", replace),
    ("java/lang/AbstractStringBuilder.delete", replace),
    ("java/lang/AbstractStringBuilder.setCharAt", replace_unit),
    ("java/lang/AbstractStringBuilder.deleteCharAt", replace_unit),
    ("java/lang/AbstractStringBuilder.setLength", set_length),
    ("java/lang/AbstractStringBuilder.reverse", |vm, _, arguments| {
        summary(vm, arguments, |vm, content| {
            vm.set_builder(arguments[0].reference()?, Builder { text: content.text.reversed(), ..content })?;
            reply(arguments[0])
        })
    }),
    ("java/lang/AbstractStringBuilder.substring(II)Ljava/lang/String;", substring),
    ("java/lang/AbstractStringBuilder.getChars(II[CI)V", |vm, _, arguments| {
        summary(vm, arguments, |vm, content| copy_out(vm, content.text, arguments))
    }),
    ("java/lang/AbstractStringBuilder.indexOf(Ljava/lang/String;I)I", |vm, _, arguments| {
        search(vm, arguments, Text::index_of)
    }),
    ("java/lang/AbstractStringBuilder.lastIndexOf(Ljava/lang/String;I)I", |vm, _, arguments| {
        search(vm, arguments, Text::last_index_of)
    }),
];

/// Applies `compute` to the receiver's content, unless all the arguments are concrete, or one of them is null.
fn summary(
    vm: &mut Machine,
    arguments: &[Value],
    compute: impl FnOnce(&mut Machine, Builder) -> Step<Reply>,
) -> Step<Reply> {
    let mut is_symbolic = false;
    for argument in arguments {
        is_symbolic |= match *argument {
            Value::Ref(null) if null.is_null() => return Ok(Reply::Decline),
            Value::Ref(object) if let Ok(array) = vm.array(object) => array.listed().is_none(),
            Value::Ref(object) => vm.summarised_text(object)?.is_some() || vm.summarised_builder(object)?.is_some(),
            other => other.is_symbolic(),
        };
    }
    if !is_symbolic {
        return Ok(Reply::Decline);
    }
    let content = vm.builder_of(arguments[0].reference()?)?;
    compute(vm, content)
}

/// The text that the last arguments of a call stand for: nothing, a `char`, or all or a part of a string, builder or
/// array. `None` for a part that is out of bounds, and for other kinds of `CharSequence`.
fn operand(vm: &mut Machine, arguments: &[Value]) -> Step<Option<Text>> {
    let source = match arguments {
        [] => return Ok(Some(Text::of(""))),
        [Value::Ref(source), ..] => *source,
        [unit, ..] => return Ok(Some(Text::of_terms(&[unit.term()?]))),
    };
    let (whole, is_counted) = match vm.class_of(source)? {
        class if class == vm.strings.class => (vm.text_of(source)?, false),
        class if &*class.name == "java/lang/StringBuilder" => {
            let source = vm.builder_of(source)?;
            // It would pass on its coder, which its text does not show.
            if vm.decide(source.is_wide.and(source.text.is_wide().negated())) {
                return Ok(None);
            }
            (source.text, false)
        }
        _ if let Ok(array) = vm.array(source) => {
            (Text { units: array.sequence()?, length: array.length.term()? }, true)
        }
        _ => return Ok(None),
    };
    let [_, start, limit] = arguments else { return Ok(Some(whole)) };
    let (start, limit) = (start.term()?, limit.term()?);
    let end = if is_counted { start.plus(limit) } else { limit };
    Ok(vm.decide(is_range(start, end, whole.length)).then(|| whole.slice(start, end.minus(start))))
}

/// Puts `new` in place of the units from `start` to `end`, and returns the receiver.
fn splice(vm: &mut Machine, receiver: Value, content: Builder, (start, end): (Term, Term), new: Text) -> Step<Reply> {
    let old = content.text;
    if !vm.decide(is_range(start, end, old.length)) {
        return Ok(Reply::Decline);
    }
    let (before, after) = (old.slice(Term::int(0), start), old.slice(end, old.length.minus(end)));
    let text = if new.length == end.minus(start) || new.length == Term::int(0) {
        before.concat(new).concat(after)
    } else {
        let front = vm.join(before, new)?;
        vm.join(front, after)?
    };
    let content = vm.refilled(content, text, new.is_wide());
    vm.set_builder(receiver.reference()?, content)?;
    reply(receiver)
}

/// Splices in the [`operand`] that starts at the argument `first`, at the range that `place` gives for the old length.
fn edit(
    vm: &mut Machine,
    arguments: &[Value],
    first: usize,
    place: impl FnOnce(Term) -> Step<(Term, Term)>,
) -> Step<Reply> {
    summary(vm, arguments, |vm, content| match operand(vm, &arguments[first..])? {
        Some(new) => {
            // For an array or a range, no release grows a builder less because it also widens.
            let is_by_unit = match arguments[first..] {
                [Value::Ref(source)] => vm.array(source).is_ok(),
                ref several => several.len() > 1,
            };
            let is_wide = content.is_wide.or(Term::bool(is_by_unit).and(new.is_wide()));
            splice(vm, arguments[0], Builder { is_wide, ..content }, place(content.text.length)?, new)
        }
        None => Ok(Reply::Decline),
    })
}

fn append(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    edit(vm, arguments, 1, |length| Ok((length, length)))
}

fn insert(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    // A builder that is inserted into itself is read while its units move.
    if matches!((arguments[0], arguments[2]), (Value::Ref(receiver), Value::Ref(source)) if receiver == source) {
        return Ok(Reply::Decline);
    }
    edit(vm, arguments, 2, |_| Ok((arguments[1].term()?, arguments[1].term()?)))
}

fn replace(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    edit(vm, arguments, 3, |length| Ok((arguments[1].term()?, min(arguments[2].term()?, length))))
}

fn replace_unit(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    edit(vm, arguments, 2, |_| Ok((arguments[1].term()?, arguments[1].term()?.plus(Term::int(1)))))
}

fn set_length(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, content| {
        let (old, length) = (content.text, arguments[1].term()?);
        if vm.decide(length.less(Term::int(0))) {
            return Ok(Reply::Decline);
        }
        vm.check_allocation(arguments[1], 2)?;
        let text = Text::tabulate(length, |at| at.less(old.length).ite(old.at(at), Term::int(0)));
        let content = vm.refilled(content, text, Term::bool(false));
        reply(vm.set_builder(arguments[0].reference()?, content)?)
    })
}

fn substring(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, _| match operand(vm, arguments)? {
        // Releases differ in which object an empty part is.
        Some(part) if !vm.decide(part.is_empty()) => {
            vm.check_allocation(part.length.into(), 2)?;
            reply(vm.string_of_text(part))
        }
        _ => Ok(Reply::Decline),
    })
}

fn search(vm: &mut Machine, arguments: &[Value], find: fn(Text, Text, Term) -> Term) -> Step<Reply> {
    summary(vm, arguments, |vm, content| {
        reply(find(content.text, vm.text_of(arguments[1].reference()?)?, arguments[2].term()?))
    })
}
