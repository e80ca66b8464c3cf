//! Exact summaries of the two loops of `StringTokenizer`, for a symbolic string and known delimiters.

use super::{Reply, Table, reply};
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::max;
use beanproof_term::Term;

pub const NATIVES: Table = &[
    ("java/util/StringTokenizer.skipDelimiters(I)I", |vm, _, arguments| scan(vm, arguments, false)),
    ("java/util/StringTokenizer.scanToken(I)I", |vm, _, arguments| scan(vm, arguments, true)),
];

/// The first position from the argument on that holds a delimiter, or that holds none.
fn scan(vm: &mut Machine, arguments: &[Value], stops_at_delimiter: bool) -> Step<Reply> {
    let tokenizer = arguments[0].reference()?;
    let (string, delimiters) =
        (vm.field(tokenizer, "str")?.reference()?, vm.field(tokenizer, "delimiters")?.reference()?);
    for flag in ["retDelims", "hasSurrogates"] {
        if !matches!(vm.field(tokenizer, flag)?, Value::Int(0)) {
            return Ok(Reply::Decline);
        }
    }
    if delimiters.is_null() || vm.is_concrete_string(string)? {
        return Ok(Reply::Decline);
    }
    let Some(delimiters) = vm.concrete_units(delimiters)? else { return Ok(Reply::Decline) };
    // Only the constructor sets the end, to the length, and no position is negative.
    let (text, start) = (vm.text_of(string)?, arguments[1].term()?);
    let found = Term::first(start, text.length, |at| {
        let is_delimiter = Term::any(delimiters.iter().map(|&unit| text.at(at).equals(Term::int(unit.into()))));
        if stops_at_delimiter { is_delimiter } else { is_delimiter.negated() }
    });
    reply(max(start, found))
}
