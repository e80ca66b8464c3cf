//! True statements about the terms that Z3 sees as mere constants: searches, hashes and inexact float functions.
//!
//! Each lemma holds in every real solution, so `unsat` with lemmas is `unsat`. That a search has no earlier match
//! is a statement about all indices; it is stated for those that the query reads, and those that a model gets wrong.

use beanproof_lang::Arith;
use beanproof_term::{Binder, Linear, Model, Node, Term};
use rustc_hash::FxHashSet;

use super::Values;
use crate::float_range::{FloatRange, float_of};
use crate::query::{Query, is_float_remainder};

/// The most instances that one round of matching adds.
const MOST_INSTANCES: usize = 120;

#[derive(Clone)]
pub struct Lemmas<'a> {
    query: &'a Query,
    /// The query's constraints, then the lemmas.
    pub facts: Vec<Term>,
    /// Every subterm of the facts that lies outside all binders.
    seen: FxHashSet<Term>,
    searches: Vec<Term>,
    hashes: Vec<Term>,
    /// Each sequence variable and index that the facts read.
    reads: Vec<(Term, Term)>,
    /// Each search and index for which "no earlier match" has been stated.
    instances: FxHashSet<(Term, Term)>,
}

impl<'a> Lemmas<'a> {
    pub fn new(query: &'a Query) -> Self {
        let (facts, seen, searches, hashes, reads, instances) = Default::default();
        let mut lemmas = Self { query, facts, seen, searches, hashes, reads, instances };
        lemmas.state(query.constraints.clone());
        lemmas.match_reads();
        lemmas
    }

    /// Adds facts, and the basic lemmas on each opaque term that they bring.
    fn state(&mut self, mut facts: Vec<Term>) {
        while let Some(fact) = facts.pop() {
            if fact.as_bool() == Some(true) {
                continue;
            }
            self.facts.push(fact);
            let mut stack = vec![fact];
            while let Some(term) = stack.pop() {
                if self.seen.insert(term) {
                    let body = term.node().binder().map(|binder| binder.body);
                    stack.extend(term.node().children().filter(|&child| Some(child) != body));
                    facts.extend(self.introduce(term));
                }
            }
        }
    }

    fn introduce(&mut self, term: Term) -> Vec<Term> {
        match term.node() {
            Node::Select(sequence, index) if !sequence.is_table() => {
                self.reads.push((sequence, index));
                Vec::new()
            }
            Node::First(from, to, predicate) => {
                self.searches.push(term);
                let matched = from.less_eq(term).and(predicate.apply(term));
                vec![term.less_eq(to), term.less(to).implies(matched)]
            }
            Node::Hash(length, cell) => {
                let mut lemmas: Vec<_> =
                    self.hashes.iter().take(8).filter_map(|&other| congruence(term, other)).collect();
                lemmas.push(length.less_eq(Term::int(1)).implies(term.equals(Term::hash_prefix(length, cell, 1))));
                self.hashes.push(term);
                lemmas
            }
            Node::Math(_, function, a, b) => {
                let [a_range, b_range] = [a, b].map(|argument| self.query.range(argument).float);
                let mut lemmas = vec![within(term, self.query.range(term).float.meet(a_range.math(function, b_range)))];
                let cases = ARGUMENT_CASES.map(|(low, high)| FloatRange { low, high, nan: false });
                for case in cases.into_iter().chain([FloatRange { nan: true, ..FloatRange::EMPTY }]) {
                    let second = if a == b { case } else { b_range };
                    lemmas.push(within(a, case).implies(within(term, case.math(function, second))));
                }
                lemmas
            }
            Node::Arith(_, a, b) if is_float_remainder(term) => remainder_lemmas(term, a, b),
            _ => Vec::new(),
        }
    }

    /// That `search` does not match at `index` if that lies before its result, unless this has been stated.
    fn instance(&mut self, search: Term, index: Term) -> Option<Term> {
        let Node::First(from, _, predicate) = search.node() else { return None };
        let earlier = from.less_eq(index).and(index.less(search));
        (earlier.as_bool() != Some(false) && self.instances.insert((search, index)))
            .then(|| earlier.implies(predicate.apply(index).negated()))
    }

    /// States each search at its start, and wherever it would read a cell that the facts read.
    fn match_reads(&mut self) {
        let mut candidates = Vec::new();
        for &search in &self.searches {
            let Node::First(from, _, predicate) = search.node() else { continue };
            candidates.push((0, search, from));
            candidates.extend(self.searches.iter().take(4).map(|&other| (0, search, other)));
            for (rank, (sequence, pattern)) in patterns(predicate).into_iter().enumerate() {
                let reads = self.reads.iter().filter(|read| read.0 == sequence).enumerate();
                let matches =
                    reads.filter_map(|(age, read)| Some((age + rank, search, solve_for(predicate, pattern, read.1)?)));
                candidates.extend(matches.take(MOST_INSTANCES));
            }
        }
        candidates.sort_by_key(|candidate| candidate.0);
        let lemmas = candidates.into_iter().filter_map(|(_, search, index)| self.instance(search, index));
        let lemmas = lemmas.take(MOST_INSTANCES).collect();
        self.state(lemmas);
    }

    /// Adds lemmas against Z3's `values`, which `model` shows to be wrong, and tells whether there were any.
    pub fn refine(&mut self, values: &Values, model: &Model) -> bool {
        let before = self.facts.len();
        let mut lemmas = Vec::new();
        for search in self.searches.clone() {
            if let (Some(claimed), Some(real)) = (values.get(&search), model.try_eval(search))
                && real.bits() < claimed.bits()
            {
                lemmas.extend(self.instance(search, Term::constant(real)));
                lemmas.extend(self.instance(search, search.minus(Term::int(1))));
            }
        }
        self.match_reads();
        self.state(lemmas);
        self.facts.len() > before
    }

    /// The facts, with each search and hash cut to `reach` steps and written out. These are no lemmas: they can only
    /// lead to a model. Nothing, if there is nothing to write out.
    pub fn unrolled(&mut self, reach: i32) -> Option<Vec<Term>> {
        let (mut lemmas, mut cuts) = (Vec::new(), Vec::new());
        for search in self.searches.iter().copied().take(MOST_INSTANCES / 4).collect::<Vec<_>>() {
            let Node::First(from, ..) = search.node() else { continue };
            lemmas.extend((0..reach).filter_map(|step| self.instance(search, from.plus(Term::int(step)))));
            cuts.push(search.less_eq(from.plus(Term::int(reach))));
        }
        for &hash in &self.hashes {
            let Node::Hash(length, cell) = hash.node() else { continue };
            cuts.push(length.less_eq(Term::int(reach)));
            lemmas.push(length.less_eq(Term::int(reach)).implies(hash.equals(Term::hash_prefix(length, cell, reach))));
        }
        self.state(lemmas);
        let mut cut = self.clone();
        (!cuts.is_empty()).then(|| {
            cut.state(cuts);
            cut.facts
        })
    }
}

/// The stretches of an argument over which a function of `Math` is bounded separately.
const ARGUMENT_CASES: [(f64, f64); 6] = [
    (f64::MIN, f64::MAX),
    (-1.0, 1.0),
    (0.0, f64::INFINITY),
    (1.0, f64::INFINITY),
    (f64::NEG_INFINITY, 0.0),
    (f64::NEG_INFINITY, -5e-324),
];

fn within(term: Term, range: FloatRange) -> Term {
    let [low, high] = [range.low, range.high].map(|end| Term::constant(float_of(term.sort(), end)));
    low.less_eq(term).and(term.less_eq(high)).or(Term::bool(range.nan).and(term.equals(term).negated()))
}

/// JLS 15.17.3, short of the exact value.
fn remainder_lemmas(remainder: Term, a: Term, b: Term) -> Vec<Term> {
    let [zero, infinity] = [0.0, f64::INFINITY].map(|value| Term::constant(float_of(a.sort(), value)));
    let defined = a.abs().less(infinity).and(zero.less(b.abs()));
    let bounded = [
        remainder.abs().less(b.abs()),
        remainder.abs().less_eq(a.abs()),
        zero.less_eq(a).implies(zero.less_eq(remainder)),
        a.less_eq(zero).implies(remainder.less_eq(zero)),
        a.abs().less(b.abs()).implies(remainder.equals(a)),
    ];
    vec![defined.ite(Term::all(bounded), remainder.equals(remainder).negated())]
}

/// Equal sequences have equal hashes.
fn congruence(a: Term, b: Term) -> Option<Term> {
    let (Node::Hash(length, a_cell), Node::Hash(b_length, b_cell)) = (a.node(), b.node()) else { return None };
    let mismatch = Term::first(Term::int(0), length, |index| a_cell.apply(index).equals(b_cell.apply(index)).negated());
    Some(length.equals(b_length).and(mismatch.equals(length)).implies(a.equals(b)))
}

/// Each sequence variable that a predicate reads, with the index as a term in its argument.
fn patterns(predicate: Binder) -> Vec<(Term, Term)> {
    let open = Term::subterms([predicate.body], |term| !term.is_closed() && term.node().binder().is_none());
    let reads = open.into_iter().filter_map(|term| match term.node() {
        Node::Select(sequence, index) if !index.is_closed() && !sequence.is_table() => Some((sequence, index)),
        _ => None,
    });
    reads.collect()
}

/// The argument at which `pattern` equals `index`, if the pattern is the argument or its negative, plus a closed term.
fn solve_for(predicate: Binder, pattern: Term, index: Term) -> Option<Term> {
    let argument = predicate.argument();
    let &(_, factor) = Linear::of(pattern).parts.iter().find(|part| part.0 == argument && part.1.abs() == 1)?;
    let factor = Term::int(factor as i32);
    let rest = pattern.minus(argument.arith(Arith::Mul, factor));
    rest.is_closed().then(|| index.minus(rest).arith(Arith::Mul, factor))
}
