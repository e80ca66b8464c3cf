//! The content of a string as terms, and the operations on it.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, Model, Sort, Term};
use std::ops::RangeInclusive;

/// A text of known length up to this lists its units, so that equal content gives equal terms.
const LONGEST_LISTED: i32 = 256;
const LAST_LATIN1: i32 = 0xFF;

/// A length and the UTF-16 units below it. The units past the length mean nothing.
#[derive(Clone, Copy)]
pub struct Text {
    pub units: Term,
    pub length: Term,
}

pub fn min(one: Term, other: Term) -> Term {
    one.less(other).ite(one, other)
}

pub fn max(one: Term, other: Term) -> Term {
    one.less(other).ite(other, one)
}

pub fn clamp(value: Term, lowest: Term, highest: Term) -> Term {
    min(max(value, lowest), highest)
}

/// Whether `count` elements from `start` lie within `0..length`.
pub fn in_range(start: Term, count: Term, length: Term) -> Term {
    let zero = Term::int(0);
    Term::all([zero.less_eq(start), zero.less_eq(count), start.less_eq(length), count.less_eq(length.minus(start))])
}

/// Whether `start..end` lies within `0..length`.
pub fn is_range(start: Term, end: Term, length: Term) -> Term {
    Term::all([Term::int(0).less_eq(start), start.less_eq(end), end.less_eq(length)])
}

/// The bytes in which a UTF-16 string keeps `units`: the low byte first, as on every machine that beanproof runs on.
pub fn bytes_of_units(units: Term) -> Term {
    Term::tabulate(Primitive::Byte, |at| {
        let unit = units.select(at.arith(Arith::Shr, Term::int(1)));
        let is_low = at.arith(Arith::And, Term::int(1)).equals(Term::int(0));
        is_low.ite(unit, unit.arith(Arith::Shr, Term::int(8))).convert(Primitive::Byte)
    })
}

impl Text {
    pub fn of(text: &str) -> Self {
        Self::of_units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn of_units(units: &[u16]) -> Self {
        Self::of_terms(&units.iter().map(|&unit| Term::int(unit.into())).collect::<Vec<_>>())
    }

    pub fn of_terms(units: &[Term]) -> Self {
        Self { units: Term::list(Primitive::Char, units), length: Term::int(units.len() as i32) }
    }

    pub fn tabulate(length: Term, unit: impl Fn(Term) -> Term) -> Self {
        match length.as_int() {
            Some(count @ 0..=LONGEST_LISTED) => {
                Self::of_terms(&(0..count).map(|at| unit(Term::int(at))).collect::<Vec<_>>())
            }
            _ => Self { units: Term::tabulate(Primitive::Char, unit), length },
        }
    }

    /// Any text with one of these lengths.
    pub fn variable(id: u32, lengths: RangeInclusive<i32>) -> Self {
        let length = match lengths.into_inner() {
            (0, i32::MAX) => Term::length_variable(id),
            (shortest, longest) => clamp(Term::length_variable(id), Term::int(shortest), Term::int(longest)),
        };
        Self { units: Term::sequence_variable(id, Primitive::Char), length }
    }

    /// An `int` or `long` as `toString` writes it.
    pub fn decimal(number: Term) -> Self {
        if let Some(value) = number.as_integer() {
            return Self::of(&value.to_string());
        }
        let constant = |value| Term::integer(number.sort(), value);
        let powers: Vec<i64> =
            (0..if number.sort() == Sort::Long { 19 } else { 10 }).map(|power| 10_i64.pow(power)).collect();
        let is_negative = number.less(constant(0));
        let digit = |&power| {
            let signed =
                number.arith(Arith::Div, constant(power)).arith(Arith::Rem, constant(10)).convert(Primitive::Int);
            is_negative.ite(signed.negate(), signed).plus(Term::int('0' as i32)).convert(Primitive::Char)
        };
        let lowest_first = Term::list(Primitive::Char, &powers.iter().map(digit).collect::<Vec<_>>());
        let digits = (1..powers.len()).rev().fold(Term::int(powers.len() as i32), |longer, count| {
            let fits = constant(-powers[count]).less(number).and(number.less(constant(powers[count])));
            fits.ite(Term::int(count as i32), longer)
        });
        let length = digits.plus(is_negative.ite(Term::int(1), Term::int(0)));
        Self::tabulate(length, |at| {
            let is_sign = is_negative.and(at.equals(Term::int(0)));
            is_sign.ite(Term::int('-' as i32), lowest_first.select(length.minus(at).minus(Term::int(1))))
        })
    }

    pub fn at(self, index: Term) -> Term {
        self.units.select(index)
    }

    pub fn is_empty(self) -> Term {
        self.length.equals(Term::int(0))
    }

    pub fn concrete(self) -> Option<Vec<u16>> {
        (0..self.length.as_int()?).map(|at| self.at(Term::int(at)).as_int().map(|unit| unit as u16)).collect()
    }

    /// The units that `model` gives it, unless there are more than `longest`.
    pub fn under(self, model: &Model, longest: usize) -> Option<Vec<u16>> {
        let Const::Int(length) = model.eval(self.length) else { return None };
        let length = usize::try_from(length).ok().filter(|&length| length <= longest)?;
        Some(model.eval_sequence(self.units, length).into_iter().map(|unit| unit.bits() as u16).collect())
    }

    /// The sum of the lengths must not overflow.
    pub fn concat(self, next: Self) -> Self {
        match (self.length.as_int(), next.length.as_int()) {
            (Some(0), _) => next,
            (_, Some(0)) => self,
            _ => Self::tabulate(self.length.plus(next.length), |at| {
                at.less(self.length).ite(self.at(at), next.at(at.minus(self.length)))
            }),
        }
    }

    pub fn slice(self, start: Term, length: Term) -> Self {
        Self::tabulate(length, |at| self.at(start.plus(at)))
    }

    /// As `StringBuilder.reverse`, which keeps the order within a surrogate pair.
    pub fn reversed(self) -> Self {
        let (one, last) = (Term::int(1), self.length.minus(Term::int(1)));
        let is_among = |at: Term, first: i32| {
            Term::int(first).less_eq(self.at(at)).and(self.at(at).less(Term::int(first + 0x400)))
        };
        let starts_pair = |at: Term| {
            Term::all([Term::int(0).less_eq(at), at.less(last), is_among(at, 0xD800), is_among(at.plus(one), 0xDC00)])
        };
        Self::tabulate(self.length, |at| {
            let mirror = last.minus(at);
            let (before, after) = (mirror.minus(one), mirror.plus(one));
            starts_pair(mirror).ite(self.at(after), starts_pair(before).ite(self.at(before), self.at(mirror)))
        })
    }

    /// The first index whose unit satisfies `wanted`, or the length.
    pub fn position(self, wanted: impl FnOnce(Term) -> Term) -> Term {
        Term::first(Term::int(0), self.length, |at| wanted(self.at(at)))
    }

    /// Whether the JDK needs two bytes for each unit.
    pub fn is_wide(self) -> Term {
        self.position(|unit| Term::int(LAST_LATIN1).less(unit)).less(self.length)
    }

    /// Whether the units from `start` on are those of `part`. It does not check that they are within the length.
    pub fn continues_with(self, start: Term, part: Self) -> Term {
        let agrees = |at: Term| self.at(start.plus(at)).equals(part.at(at));
        match part.length.as_int() {
            Some(count @ 0..=LONGEST_LISTED) => Term::all((0..count).map(Term::int).map(agrees)),
            _ => Term::first(Term::int(0), part.length, |at| agrees(at).negated()).equals(part.length),
        }
    }

    pub fn equals(self, other: Self) -> Term {
        let same_length = self.length.equals(other.length);
        if same_length.as_bool() == Some(false) || self.units == other.units {
            return same_length;
        }
        let (any, known) = if self.length.as_int().is_some() { (other, self) } else { (self, other) };
        same_length.and(any.continues_with(Term::int(0), known))
    }

    /// As `String.compareTo`.
    pub fn compare(self, other: Self) -> Term {
        let common = min(self.length, other.length);
        let differs = Term::first(Term::int(0), common, |at| self.at(at).equals(other.at(at)).negated());
        differs.less(common).ite(self.at(differs).minus(other.at(differs)), self.length.minus(other.length))
    }

    /// As `String.indexOf(String, int)`.
    pub fn index_of(self, part: Self, from: Term) -> Term {
        let (zero, missing) = (Term::int(0), Term::int(-1));
        let from = clamp(from, zero, self.length);
        // One past the last start that leaves room for `part`. It cannot overflow, since `part` is not empty here.
        let end = self.length.minus(part.length).plus(Term::int(1));
        let found = Term::first(from, end, |start| self.continues_with(start, part));
        part.is_empty().ite(from, found.less(end).ite(found, missing))
    }

    /// As `String.lastIndexOf(String, int)`.
    pub fn last_index_of(self, part: Self, from: Term) -> Term {
        let (zero, missing) = (Term::int(0), Term::int(-1));
        let last = min(from, self.length.minus(part.length));
        let starts = last.plus(Term::int(1));
        let skipped = Term::first(zero, starts, |back| self.continues_with(last.minus(back), part));
        last.less(zero).ite(missing, part.is_empty().ite(last, last.minus(skipped)))
    }
}
