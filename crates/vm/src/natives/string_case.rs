//! Summaries of the `String` methods that change or ignore case. They are exact for ASCII, and approximate elsewhere.

use super::string::summary;
use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::{Text, in_range};
use beanproof_lang::Primitive;
use beanproof_term::Term;

/// The languages with case rules of their own.
const SPECIAL_LANGUAGES: [&str; 3] = ["tr", "az", "lt"];
/// The units outside ASCII that equal an ASCII letter when case is ignored.
const ASCII_ALIASES: [(char, char); 4] = [('\u{130}', 'i'), ('\u{131}', 'i'), ('\u{17F}', 's'), ('\u{212A}', 'k')];
/// No unit becomes more units than this, and none becomes fewer than one.
const LONGEST_MAPPING: i32 = 3;

pub const NATIVES: Table = &[
    ("java/lang/String.toLowerCase(Ljava/util/Locale;)Ljava/lang/String;", |vm, method, arguments| {
        change_case(vm, method, arguments, lower)
    }),
    ("java/lang/String.toUpperCase(Ljava/util/Locale;)Ljava/lang/String;", |vm, method, arguments| {
        change_case(vm, method, arguments, |unit| shift_letters(unit, 'a', 'A'))
    }),
    ("java/lang/String.regionMatches(ZILjava/lang/String;II)Z", region_matches),
];

fn unit_of(letter: char) -> Term {
    Term::int(letter as i32)
}

fn is_ascii(unit: Term) -> Term {
    unit.less(Term::int(0x80))
}

/// Moves the alphabet that starts at `from` to `to`.
fn shift_letters(unit: Term, from: char, to: char) -> Term {
    let is_letter = unit_of(from).less_eq(unit).and(unit.less(Term::int(from as i32 + 26)));
    is_letter.ite(unit.plus(Term::int(to as i32 - from as i32)), unit)
}

fn lower(unit: Term) -> Term {
    shift_letters(unit, 'A', 'a')
}

fn fold(unit: Term) -> Term {
    ASCII_ALIASES
        .iter()
        .fold(lower(unit), |rest, &(alias, letter)| unit.equals(unit_of(alias)).ite(unit_of(letter), rest))
}

fn change_case(vm: &mut Machine, method: &'static Method, arguments: &[Value], map: fn(Term) -> Term) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let base = vm.field(arguments[1].reference()?, "baseLocale")?.reference()?;
        let language = vm.concrete_units(vm.field(base, "language")?.reference()?)?;
        if language.is_none_or(|units| SPECIAL_LANGUAGES.contains(&&*String::from_utf16_lossy(&units))) {
            return Ok(Reply::Decline);
        }
        let ascii_end = text.position(|unit| is_ascii(unit).negated());
        if vm.decide(ascii_end.equals(text.length)) {
            if vm.decide(text.position(|unit| map(unit).equals(unit).negated()).equals(text.length)) {
                return reply(arguments[0]);
            }
            vm.check_allocation(text.length.into(), 2)?;
            return reply(vm.string_of_text(Text::tabulate(text.length, |at| map(text.at(at)))));
        }
        if !vm.should_approximate(text.length) {
            return Ok(Reply::Decline);
        }
        let is_unchanged = vm.arbitrary_choice();
        vm.approximate_call(method);
        vm.check_allocation(text.length.into(), 2 * i64::from(LONGEST_MAPPING))?;
        if is_unchanged {
            return reply(arguments[0]);
        }
        let any = Text::variable(vm.fresh_id(), 0..=i32::MAX);
        let length = text.length.less(any.length).ite(any.length, text.length);
        let mapped = Text::tabulate(length, |at| at.less(ascii_end).ite(map(text.at(at)), any.at(at)));
        reply(vm.string_of_text(mapped))
    })
}

fn region_matches(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let (start, other) = (arguments[2].term()?, vm.text_of(arguments[3].reference()?)?);
        let (other_start, length) = (arguments[4].term()?, arguments[5].term()?);
        if vm.decide(arguments[1].term()?.equals(Term::int(0)))
            || !vm.decide(in_range(start, length, text.length).and(in_range(other_start, length, other.length)))
        {
            return Ok(Reply::Decline);
        }
        let (one, other) = (|at| fold(text.at(start.plus(at))), |at| fold(other.at(other_start.plus(at))));
        let differs = Term::first(Term::int(0), length, |at| one(at).equals(other(at)).negated());
        let agree = differs.equals(length);
        if vm.decide(Term::any([agree, is_ascii(one(differs)), is_ascii(other(differs))])) {
            return reply(agree);
        }
        if !vm.should_approximate(length) {
            return Ok(Reply::Decline);
        }
        vm.approximate_call(method);
        reply(vm.fresh(Primitive::Boolean))
    })
}
