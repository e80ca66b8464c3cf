//! Tries every value of one small integer, such as a `char`.
//!
//! This decides queries about a single small input, and turns chains of table look-ups, as in `Character.getType`,
//! into comparisons with the few hundred places where their result changes.

use std::rc::Rc;

use beanproof_term::{Const, Interval, Model, Node, Term, Unary, concrete};
use rustc_hash::FxHashMap;

use crate::graph::{assign, operands};
use crate::query::Query;
use crate::solver::Outcome;

const WIDEST: u64 = 0xffff;
/// The most values of all nodes together that one function may take to tabulate.
const MOST_WORK: u64 = 1 << 24;
/// Values are computed this many at a time, to stay in the processor's cache.
const BATCH: usize = 512;

/// From `start` up to the next piece, a function is `offset`, plus its argument if it `rises`.
#[derive(Clone, Copy)]
struct Piece {
    start: i64,
    offset: i64,
    rises: bool,
}

type Pieces = Rc<[Piece]>;

#[derive(Default)]
pub struct Enumerator {
    /// By function, argument and the argument's range.
    functions: FxHashMap<(Term, Term, Interval), Option<Pieces>>,
}

impl Enumerator {
    /// Decides a query that has one small input.
    pub fn decide(&mut self, query: &Query) -> Option<Outcome> {
        let &[input] = &query.inputs[..] else { return None };
        let span = small_span(query, input)?;
        let mut allowed = vec![true; span.width() as usize + 1];
        for &constraint in &query.constraints {
            let pieces = self.pieces(constraint, input, span)?;
            let ends = pieces.iter().skip(1).map(|next| (next.start - span.low) as usize).chain([allowed.len()]);
            for (piece, end) in pieces.iter().zip(ends).filter(|(piece, _)| piece.offset == 0) {
                allowed[(piece.start - span.low) as usize..end].fill(false);
            }
        }
        let solutions = (span.low..=span.high).zip(allowed).filter(|(_, allowed)| *allowed);
        let Some((value, _)) = solutions.min_by_key(|(value, _)| value.unsigned_abs()) else {
            return Some(Outcome::Unsat);
        };
        let mut model = Model::default();
        assign(&mut model, input, Const::from_bits(input.sort(), value));
        Some(Outcome::Sat(model))
    }

    /// A condition that agrees with `condition` in every solution of `query`, with fewer table look-ups.
    pub fn without_tables(&mut self, query: &Query, condition: Term) -> Term {
        // For each term, the one small term that it is a function of, and whether it uses a table on the way.
        let mut arguments: FxHashMap<Term, (Term, bool)> = FxHashMap::default();
        for term in Term::subterms([condition], |term| term.node().binder().is_none()) {
            let mut below = operands(term).map(|operand| arguments.get(&operand).copied());
            let shared = below.next().flatten().filter(|_| is_computable(term)).and_then(|first| {
                below.try_fold(first, |(argument, table), next| {
                    next.filter(|next| next.0 == argument).map(|next| (argument, table || next.1))
                })
            });
            if let Some((argument, table)) = shared {
                arguments.insert(term, (argument, table || matches!(term.node(), Node::Select(..))));
            } else if small_span(query, term).is_some() {
                arguments.insert(term, (term, false));
            }
        }
        if !arguments.values().any(|(_, table)| *table) {
            return condition;
        }
        condition.substitute(|term| {
            let &(argument, _) = arguments.get(&term).filter(|(_, table)| *table)?;
            Some(decision_tree(term, argument, &self.pieces(term, argument, small_span(query, argument)?)?))
        })
    }

    fn pieces(&mut self, function: Term, argument: Term, span: Interval) -> Option<Pieces> {
        self.functions.entry((function, argument, span)).or_insert_with(|| tabulate(function, argument, span)).clone()
    }
}

/// A short range that holds `term`. Its bounds by shape come first, since what is computed for them serves all paths.
fn small_span(query: &Query, term: Term) -> Option<Interval> {
    let spans = [term.bounds(), query.range(term).integer];
    spans.into_iter().find(|span| term.sort().is_integer() && span.width() <= WIDEST)
}

/// Whether evaluation gives the one value that `term` can have, given its children's.
fn is_computable(term: Term) -> bool {
    match term.node() {
        Node::Select(sequence, _) => sequence.is_table(),
        Node::Unary(op, _) => op != Unary::ToBits,
        Node::Const(_) | Node::List(..) | Node::Arith(..) | Node::Compare(..) | Node::And(..) | Node::Ite(..) => true,
        _ => false,
    }
}

fn tabulate(function: Term, argument: Term, span: Interval) -> Option<Pieces> {
    let nodes = Term::subterms([function], |term| term != argument);
    if nodes.len() as u64 * span.width() > MOST_WORK
        || !nodes.iter().all(|&term| term == argument || is_computable(term))
    {
        return None;
    }
    let mut pieces: Vec<Piece> = Vec::new();
    let mut columns: FxHashMap<Term, Vec<Const>> = FxHashMap::default();
    let mut tables: FxHashMap<Term, Vec<Const>> = FxHashMap::default();
    for &term in &nodes {
        columns.extend(term.as_const().map(|value| (term, vec![value; BATCH])));
        tables.insert(term, term.cells().iter().filter_map(|cell| cell.as_const()).collect());
    }
    for start in (span.low..=span.high).step_by(BATCH) {
        let batch = start..=span.high.min(start.saturating_add(BATCH as i64 - 1));
        for &term in &nodes {
            let column = |term: Term| columns[&term].iter().copied();
            let values = match term.node() {
                _ if term == argument => batch.clone().map(|value| Const::from_bits(argument.sort(), value)).collect(),
                Node::Unary(op, a) => column(a).map(|a| concrete::unary(op, a)).collect(),
                Node::Arith(op, a, b) => column(a).zip(column(b)).map(|(a, b)| concrete::arith(op, a, b)).collect(),
                Node::Compare(op, a, b) => {
                    column(a).zip(column(b)).map(|(a, b)| Const::Bool(concrete::compare(op, a, b))).collect()
                }
                Node::And(a, b) => column(a).zip(column(b)).map(|(a, b)| if a.is_true() { b } else { a }).collect(),
                Node::Ite(test, a, b) => column(test)
                    .zip(column(a).zip(column(b)))
                    .map(|(test, (a, b))| if test.is_true() { a } else { b })
                    .collect(),
                Node::Select(table, index) => {
                    let (cells, zero) = (&tables[&table], Const::zero(table.element()));
                    column(index).map(|index| cells.get(index.bits() as usize).copied().unwrap_or(zero)).collect()
                }
                _ => continue,
            };
            columns.insert(term, values);
        }
        let may_rise = function.sort() == argument.sort();
        batch.zip(&columns[&function]).for_each(|(at, value)| extend(&mut pieces, at, value.bits(), may_rise));
    }
    Some(pieces.into())
}

fn extend(pieces: &mut Vec<Piece>, at: i64, value: i64, may_rise: bool) {
    match pieces.last_mut() {
        Some(last) if last.offset == if last.rises { value.wrapping_sub(at) } else { value } => {}
        Some(last) if may_rise && last.start == at - 1 && last.offset.wrapping_add(1) == value => {
            *last = Piece { offset: value.wrapping_sub(at), rises: true, ..*last };
        }
        _ => pieces.push(Piece { start: at, offset: value, rises: false }),
    }
}

/// The recursion halves `pieces`, so it is shallow.
fn decision_tree(function: Term, argument: Term, pieces: &[Piece]) -> Term {
    if let [piece] = pieces {
        let offset = Term::constant(Const::from_bits(function.sort(), piece.offset));
        return if piece.rises { argument.plus(offset) } else { offset };
    }
    let (below, above) = pieces.split_at(pieces.len() / 2);
    let is_below = argument.less(Term::integer(argument.sort(), above[0].start));
    is_below.ite(decision_tree(function, argument, below), decision_tree(function, argument, above))
}
