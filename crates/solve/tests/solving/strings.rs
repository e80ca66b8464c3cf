//! Searches over strings of unbounded length.

use beanproof_lang::Primitive;
use beanproof_term::Term;

use crate::{refuted, solved};

#[derive(Clone, Copy)]
struct Text {
    units: Term,
    length: Term,
}

fn int(value: i32) -> Term {
    Term::int(value)
}

impl Text {
    fn input(id: u32) -> Self {
        Self { units: Term::sequence_variable(id, Primitive::Char), length: Term::length_variable(id) }
    }

    fn literal(text: &str) -> Self {
        let units: Vec<_> = text.encode_utf16().map(|unit| int(unit.into())).collect();
        Self { units: Term::list(Primitive::Char, &units), length: int(units.len() as i32) }
    }

    fn of(length: Term, unit: impl FnOnce(Term) -> Term) -> Self {
        Self { units: Term::tabulate(Primitive::Char, unit), length }
    }

    fn at(self, index: Term) -> Term {
        self.units.select(index)
    }

    fn concat(self, tail: Self) -> Self {
        Self::of(self.length.plus(tail.length), |i| i.less(self.length).ite(self.at(i), tail.at(i.minus(self.length))))
    }

    fn skip(self, count: Term) -> Self {
        Self::of(self.length.minus(count), |i| self.at(i.plus(count)))
    }

    fn all(self, test: impl FnOnce(Term) -> Term) -> Term {
        Term::first(int(0), self.length, |i| test(i).negated()).equals(self.length)
    }

    fn equals(self, other: Self) -> Term {
        self.length.equals(other.length).and(self.all(|i| self.at(i).equals(other.at(i))))
    }

    fn contains(self, needle: Self) -> Term {
        let end = self.length.minus(needle.length).plus(int(1));
        Term::first(int(0), end, |i| needle.all(|j| self.at(i.plus(j)).equals(needle.at(j)))).less(end)
    }

    fn index_of(self, unit: Term) -> Term {
        let found = Term::first(int(0), self.length, |i| self.at(i).equals(unit));
        found.less(self.length).ite(found, int(-1))
    }

    fn last_index_of(self, unit: Term) -> Term {
        let last = self.length.minus(int(1));
        last.minus(Term::first(int(0), self.length, |i| self.at(last.minus(i)).equals(unit)))
    }

    fn hash(self) -> Term {
        self.units.polynomial_hash(self.length)
    }

    fn longer_than(self, length: i32) -> Term {
        int(length).less(self.length)
    }
}

#[test]
fn finds_short_strings_with_given_parts() {
    let (s, t, tag) = (Text::input(0), Text::input(1), Text::literal("<img/>"));
    let lowered =
        Text::of(s.length, |i| int(64).less(s.at(i)).and(s.at(i).less(int(91))).ite(s.at(i).plus(int(32)), s.at(i)));
    let wrapped = Text::literal("<a>").concat(lowered).concat(t).skip(int(2));
    let model = solved(&[wrapped.longer_than(0), wrapped.contains(tag)]);
    assert!(model.eval(s.length.plus(t.length)).bits() < 40);
    solved(&[s.contains(tag), s.contains(Text::literal("ok")), s.index_of(int(60)).equals(int(3))]);
    solved(&[s.contains(tag).negated(), t.contains(tag).negated(), s.concat(t).contains(tag)]);
    solved(&[s.contains(t), t.longer_than(2), s.equals(t).negated(), t.at(int(1)).equals(int(33))]);
    solved(&[s.concat(t).equals(Text::literal("hello world")), s.length.equals(int(4))]);
    solved(&[s.hash().equals(int(0x1234_5678))]);
}

#[test]
fn finds_long_strings() {
    let (s, t) = (Text::input(0), Text::input(1));
    let model = solved(&[s.longer_than(320), s.at(int(320)).equals(int(33))]);
    assert_eq!(model.eval(s.length).bits(), 321);
    solved(&[s.longer_than(5000), s.all(|i| s.at(i).less(int(58)).and(int(47).less(s.at(i))))]);
    solved(&[s.index_of(int(33)).equals(int(700)), s.equals(t)]);
    solved(&[s.concat(t).length.less(int(0)), s.all(|i| s.at(i).less(int(256))), t.index_of(int(33)).equals(int(2))]);
}

#[test]
fn proves_facts_for_every_length() {
    let (s, t, u, unit) = (Text::input(0), Text::input(1), Text::input(2), Term::variable(3, Primitive::Char));
    let fits = s.concat(t).longer_than(-1);
    let backwards = Text::of(t.length.plus(s.length), |i| {
        let beyond = i.minus(s.length);
        int(-1).less(beyond).ite(t.at(beyond), s.at(i))
    });
    refuted(&[fits, s.concat(t).equals(backwards).negated()]);
    refuted(&[
        fits,
        s.concat(t).concat(u).longer_than(-1),
        s.concat(t).concat(u).equals(s.concat(t.concat(u))).negated(),
    ]);
    refuted(&[int(-1).less(s.index_of(unit)), s.last_index_of(unit).less(s.index_of(unit))]);
    refuted(&[s.equals(t), t.equals(u), u.equals(s).negated()]);
    refuted(&[s.equals(t), s.hash().equals(t.hash()).negated()]);
    refuted(&[fits, t.contains(Text::literal("<img/>")), s.concat(t).contains(Text::literal("img")).negated()]);
    let cleaned = Text::of(s.length, |i| s.at(i).equals(int(60)).ite(int(95), s.at(i)));
    refuted(&[cleaned.contains(Text::literal("<img/>"))]);
    refuted(&[s.equals(Text::literal("hello world")), s.hash().equals(Text::literal("hello world").hash()).negated()]);
    refuted(&[s.equals(Text::literal("hello world")), s.contains(Text::literal("low"))]);
}
