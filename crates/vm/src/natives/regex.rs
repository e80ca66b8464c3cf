//! Summaries of matching and splitting a symbolic string, for proofs. They say where a match can lie, and nothing of
//! whether there is one.
//!
//! They cover *plain* patterns only. With flags, back references, look-around, graphemes or intersections of classes,
//! some JDK releases throw while they match.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Array, Overlay, Ref, Value};
use crate::stop::Step;
use crate::text::{Text, is_range};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;

/// The letters that may follow a backslash in a plain pattern.
const PLAIN_ESCAPES: &[u8] = b"dDsSwWAzZtnrf";
const METACHARACTERS: &[u8] = b".$|()[{^?*+\\";
/// The `acceptMode` of a match that may end anywhere.
const NO_ANCHOR: i32 = 0;
/// What each unit of the text may cost in memory: a string of its own, or the record of a loop's visit.
const BYTES_PER_UNIT: i64 = 64;

pub const NATIVES: Table = &[
    ("java/util/regex/Matcher.search(I)Z", run_matcher),
    ("java/util/regex/Matcher.match(II)Z", run_matcher),
    ("java/util/regex/Pattern.split(Ljava/lang/CharSequence;)[Ljava/lang/String;", split_by_pattern),
    ("java/util/regex/Pattern.split(Ljava/lang/CharSequence;I)[Ljava/lang/String;", split_by_pattern),
    ("java/lang/String.split(Ljava/lang/String;)[Ljava/lang/String;", split_at_unit),
    ("java/lang/String.split(Ljava/lang/String;I)[Ljava/lang/String;", split_at_unit),
];

fn ascii(units: &[u16]) -> Option<Vec<u8>> {
    units.iter().map(|&unit| u8::try_from(unit).ok().filter(u8::is_ascii)).collect()
}

/// Whether the shortest match could be so long that the JDK's `int` for it overflows, and the search leaves the text.
fn has_huge_counts(source: &[u8]) -> bool {
    let count = |after_brace: &[u8]| {
        let digits = after_brace.iter().take_while(|unit| unit.is_ascii_digit());
        digits.fold(0.0, |count, digit| count * 10.0 + f64::from(digit - b'0')).max(1.0)
    };
    let repetitions: f64 = source.split(|&unit| unit == b'{').skip(1).map(count).product();
    repetitions * source.len() as f64 > f64::from(i32::MAX / 2)
}

fn is_plain(mut source: &[u8]) -> bool {
    if has_huge_counts(source) {
        return false;
    }
    loop {
        source = match source {
            [] => return true,
            [b'\\', escaped, rest @ ..] if PLAIN_ESCAPES.contains(escaped) || !escaped.is_ascii_alphanumeric() => rest,
            [b'(', b'?', b':', rest @ ..] => rest,
            [b'\\', ..] | [b'(', b'?', ..] | [b'&', b'&', ..] => return false,
            [_, rest @ ..] => rest,
        };
    }
}

impl Machine {
    fn ascii_of(&self, string: Ref) -> Step<Option<Vec<u8>>> {
        Ok(if string.is_null() { None } else { self.concrete_units(string)?.as_deref().and_then(ascii) })
    }

    /// The text, if a summary applies to matching `pattern` against it. A match may take any depth of stack.
    fn matched_text(&self, pattern: Ref, subject: Value) -> Step<Option<Text>> {
        let Some(text) = self.text_for_proof(subject)? else { return Ok(None) };
        let applies = !self.would_see_overflow()
            && matches!(self.field(pattern, "flags")?, Value::Int(0))
            && self.ascii_of(self.field(pattern, "pattern")?.reference()?)?.is_some_and(|source| is_plain(&source));
        Ok(applies.then_some(text))
    }
}

/// `search(from)` finds a match that starts there or later, and `match(from, anchor)` one that starts there.
fn run_matcher(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (matcher, from, anchor) = (arguments[0].reference()?, arguments[1].term()?, arguments.get(2).copied());
    let (pattern, groups) =
        (vm.field(matcher, "parentPattern")?.reference()?, vm.field(matcher, "groups")?.reference()?);
    let Some(text) = vm.matched_text(pattern, vm.field(matcher, "text")?)? else { return Ok(Reply::Decline) };
    let (Value::Int(slots), Value::Int(group_count)) =
        (vm.array(groups)?.length, vm.field(pattern, "capturingGroupCount")?)
    else {
        return Ok(Reply::Decline);
    };
    // A match can run past the end of a region that cuts a surrogate pair.
    let end = vm.field(matcher, "to")?.term()?;
    if !vm.decide(end.equals(text.length).and(is_range(from, end, text.length))) {
        return Ok(Reply::Decline);
    }
    let is_found = vm.arbitrary_choice();
    vm.approximate_call(method);
    vm.check_allocation(text.length.into(), BYTES_PER_UNIT)?;
    // A group can keep what an abandoned attempt put there, so nothing is said of any but the whole match.
    let bound = |slot| if slot / 2 < group_count { vm.fresh(Primitive::Int) } else { Term::int(-1) };
    let mut bounds: Vec<Term> = (0..slots).map(bound).collect();
    let (mut first, last) = (Term::int(-1), if is_found { bounds[1] } else { vm.fresh(Primitive::Int) });
    if is_found {
        first = if anchor.is_some() { from } else { bounds[0] };
        bounds[0] = first;
        let may_end_early = anchor.map_or(Ok(Term::int(NO_ANCHOR)), Value::term)?.equals(Term::int(NO_ANCHOR));
        vm.require(Term::all([from.less_eq(first), is_range(first, last, end), may_end_early.or(last.equals(end))]))?;
    }
    *vm.array_mut(groups)? = Array::of_values(Some(Primitive::Int), bounds.into_iter().map(Value::from).collect());
    let changes = vm.field(matcher, "modCount")?.term()?.plus(Term::int(1));
    let [hit_end, require_end] = [(); 2].map(|()| vm.fresh(Primitive::Boolean));
    for (name, value) in [
        ("first", first),
        ("last", last),
        ("oldLast", last),
        ("hitEnd", hit_end),
        ("requireEnd", require_end),
        ("modCount", changes),
    ] {
        vm.set_field(matcher, name, value)?;
    }
    reply(is_found)
}

fn split_by_pattern(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    match vm.matched_text(arguments[0].reference()?, arguments[1])? {
        Some(text) => any_pieces(vm, method, text, arguments.get(2).copied()),
        None => Ok(Reply::Decline),
    }
}

/// The JDK splits at a single unit without a `Pattern`, and needs no loop if the unit is not there.
fn split_at_unit(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let Some(text) = vm.text_for_proof(arguments[0])? else { return Ok(Reply::Decline) };
    let separator = match vm.ascii_of(arguments[1].reference()?)?.as_deref() {
        Some(&[unit]) if !METACHARACTERS.contains(&unit) => unit,
        Some(&[b'\\', unit]) if !unit.is_ascii_alphanumeric() => unit,
        _ => return Ok(Reply::Decline),
    };
    if vm.decide(text.position(|unit| unit.equals(Term::int(separator.into()))).equals(text.length)) {
        return Ok(Reply::Decline);
    }
    any_pieces(vm, method, text, arguments.get(2).copied())
}

/// An array of strings. Only a limit of 0 drops empty pieces, and so may leave none.
fn any_pieces(vm: &mut Machine, method: &'static Method, text: Text, limit: Option<Value>) -> Step<Reply> {
    let (zero, limit) = (Term::int(0), limit.unwrap_or(Value::Int(0)).term()?);
    vm.approximate_call(method);
    vm.check_allocation(text.length.into(), BYTES_PER_UNIT)?;
    let count = Term::length_variable(vm.fresh_id());
    vm.require(Term::all([
        limit.equals(zero).or(zero.less(count)),
        limit.less_eq(zero).or(count.less_eq(limit)),
        // An empty match may come right after one that is not empty, so each unit may end two pieces.
        count.arith(Arith::Shr, Term::int(1)).less_eq(text.length),
    ]))?;
    let piece = vm.string_of_text(text);
    let overlay = Overlay::everywhere(vm.choice_of(piece.into())?);
    let pieces = Array { element: None, length: count.into(), cells: Default::default(), overlay };
    reply(vm.allocate_array(vm.strings.class, pieces)?)
}

#[cfg(test)]
mod tests {
    use super::is_plain;

    #[test]
    fn tells_plain_patterns() {
        for plain in ["", r"[a-z]+(?:\.\d{2,3})*?$", r"\\1", r"\(?a", "a&b"] {
            assert!(is_plain(plain.as_bytes()), "{plain}");
        }
        for other in
            [r"(a)\1", "(?i)a", "(?<=a)", r"\b{g}", r"\X", r"\Qa", "[a&&b]", "(a{99999}){99999}", r"\\\1", "\\"]
        {
            assert!(!is_plain(other.as_bytes()), "{other}");
        }
    }
}
