//! A function of one small integer, found by trying every value, as the stretches on which it is level or rises by one.

use beanproof_term::{Const, Interval, Node, Sort, Term, Unary, concrete};

use crate::domain::Domain;

/// The most values of all nodes together that one function may take to tabulate.
const MOST_WORK: u64 = 1 << 25;
/// Values are computed this many at a time, to stay in the processor's cache.
const BATCH: usize = 256;

/// On `span`, the function's bits are `offset`, plus its argument if it `rises`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub span: Interval,
    offset: i64,
    rises: bool,
}

impl Piece {
    pub fn level(span: Interval, value: i64) -> Self {
        Self { span, offset: value, rises: false }
    }

    fn at(self, argument: i64) -> i64 {
        if self.rises { self.offset.wrapping_add(argument) } else { self.offset }
    }

    pub fn values(self) -> Interval {
        Interval::new(self.at(self.span.low), self.at(self.span.high))
    }

    /// The arguments at which the function has `value`, which may be none.
    pub fn arguments_for(self, value: i64) -> Interval {
        match self.values().contains(value) {
            true if self.rises => Interval::point(value.wrapping_sub(self.offset)),
            true => self.span,
            false => Interval::new(1, 0),
        }
    }
}

/// Whether evaluation gives the one value that `term` can have, given its children's.
pub fn is_computable(term: Term) -> bool {
    match term.node() {
        Node::Select(sequence, _) => sequence.is_table(),
        Node::Unary(op, _) => op != Unary::ToBits,
        Node::Const(_) | Node::List(..) | Node::Arith(..) | Node::Compare(..) | Node::And(..) | Node::Ite(..) => true,
        _ => false,
    }
}

pub fn tabulate(function: Term, argument: Term, span: Interval) -> Option<Vec<Piece>> {
    let nodes = Term::subterms([function], |term| term != argument);
    if nodes.len() as u64 * span.width() > MOST_WORK
        || !nodes.iter().all(|&term| term == argument || is_computable(term))
    {
        return None;
    }
    // A table's column is its cells. Any other holds the bits of the term's values in one batch.
    let column = |term: &Term| match term.node() {
        Node::List(..) => term.cells().iter().filter_map(|cell| cell.as_const()).map(Const::bits).collect(),
        _ => vec![term.as_const().map_or(0, Const::bits); BATCH],
    };
    let mut columns: Vec<Vec<i64>> = nodes.iter().map(column).collect();
    let mut pieces = Vec::new();
    for start in (span.low..=span.high).step_by(BATCH) {
        for (at, &term) in nodes.iter().enumerate() {
            let (earlier, later) = columns.split_at_mut(at);
            if term == argument {
                fill(&mut later[0], |row| start.wrapping_add(row as i64));
            } else {
                compute(term, &mut later[0], |child| &earlier[nodes.partition_point(|&node| node < child)]);
            }
        }
        let may_rise = function.sort() == argument.sort();
        (start..=span.high).zip(columns.last()?).for_each(|(at, &value)| extend(&mut pieces, at, value, may_rise));
    }
    Some(pieces)
}

fn fill(column: &mut [i64], value: impl Fn(usize) -> i64) {
    column.iter_mut().enumerate().for_each(|(row, cell)| *cell = value(row));
}

fn compute<'a>(term: Term, out: &mut [i64], column: impl Fn(Term) -> &'a [i64]) {
    let node = term.node();
    let mut columns = node.children().map(column);
    let [a, b, c] = [(); 3].map(|()| columns.next().unwrap_or_default());
    let sort = node.children().next().map_or(Sort::Int, Term::sort);
    let value = |bits| Const::from_bits(sort, bits);
    match node {
        Node::Unary(op, _) => fill(out, |row| concrete::unary(op, value(a[row])).bits()),
        Node::Arith(op, ..) if sort == Sort::Int => {
            fill(out, |row| concrete::int(op, a[row] as i32, b[row] as i32).into());
        }
        Node::Arith(op, ..) => fill(out, |row| concrete::arith(op, value(a[row]), value(b[row])).bits()),
        Node::Compare(op, ..) if sort.is_integer() => {
            fill(out, |row| concrete::compare(op, Const::Long(a[row]), Const::Long(b[row])).into());
        }
        Node::Compare(op, ..) => fill(out, |row| concrete::compare(op, value(a[row]), value(b[row])).into()),
        Node::And(..) => fill(out, |row| a[row] & b[row]),
        Node::Ite(..) => fill(out, |row| if a[row] == 0 { c[row] } else { b[row] }),
        Node::Select(..) => fill(out, |row| a.get(b[row] as usize).copied().unwrap_or(0)),
        _ => {}
    }
}

fn extend(pieces: &mut Vec<Piece>, at: i64, value: i64, may_rise: bool) {
    match pieces.last_mut() {
        Some(last) if last.at(at) == value && last.values().high <= value => last.span.high = at,
        Some(last) if may_rise && last.span.width() == 0 && last.offset.checked_add(1) == Some(value) => {
            *last = Piece { span: Interval::new(last.span.low, at), offset: value.wrapping_sub(at), rises: true };
        }
        _ => pieces.push(Piece::level(Interval::point(at), value)),
    }
}

/// Leaves out each piece that the one before it can be stretched over.
pub fn merge(pieces: &mut Vec<Piece>) {
    pieces.dedup_by_key(|piece| (piece.offset, piece.rises));
}

/// The pieces, each cut down to the bounds of its arguments that lie in `domain` and `reach`.
pub fn within(pieces: &[Piece], domain: &Domain, reach: Interval) -> Vec<Piece> {
    let cut = pieces.iter().map(|&piece| Piece { span: domain.clip(piece.span.meet(reach)), ..piece });
    cut.filter(|piece| !piece.span.is_empty()).collect()
}

/// A term that agrees with the pieces, of which there is at least one. Between them it has any value.
pub fn decision_tree(sort: Sort, argument: Term, pieces: &[Piece]) -> Term {
    if let [piece] = pieces {
        let offset = Term::constant(Const::from_bits(sort, piece.offset));
        return if piece.rises { argument.plus(offset) } else { offset };
    }
    let (below, above) = pieces.split_at(pieces.len() / 2);
    let is_below = argument.less(Term::integer(argument.sort(), above[0].span.low));
    is_below.ite(decision_tree(sort, argument, below), decision_tree(sort, argument, above))
}
