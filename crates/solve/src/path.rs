//! A path condition: the domain of each constrained term, and a model of them.
//!
//! Invariant: the model satisfies every assumed condition whose subject is neither `pending` nor `hard`.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Comparison, Interval, Model, Node, Sort, Term, Unary};
use rpds::List;
use rustc_hash::FxHashSet;

use crate::domain::{Domain, Restriction, key};
use crate::float_range::{FloatRange, float_of};
use crate::graph::{Graph, TermMap, operands};
use crate::range::Range;
use crate::solver::Undecided;

/// How many nodes the test of a branch condition may visit.
const RANGE_FUEL: u32 = 48;
/// How many a question about a term's range may.
const DEEP_RANGE_NODES: usize = 2_000;
/// How far below a condition its consequences are recorded.
const NARROWING_DEPTH: u32 = 4;

/// The conditions that hold on one path. Cloning takes constant time.
#[derive(Clone, Default)]
pub struct Path {
    pub(crate) domains: TermMap<Domain>,
    pub(crate) graph: Graph,
    pub(crate) model: Model,
    /// Subjects whose domain the model may miss, newest first.
    pub(crate) pending: List<Term>,
    /// Such subjects on which the solver has failed.
    pub(crate) hard: TermMap<()>,
    /// The greatest effort at which it did, and how.
    pub(crate) failure: Option<(u32, Undecided)>,
    /// The latest condition, once the path is known to be infeasible.
    pub(crate) refuted: Option<Term>,
}

impl Path {
    /// The value that `condition` must have, if recorded facts and ranges show it.
    pub fn implied(&self, condition: Term) -> Option<bool> {
        if let Some(truth) = condition.as_bool() {
            return Some(truth);
        }
        if let Some(latest) = self.refuted.filter(|latest| latest.literal().0 == condition.literal().0) {
            return Some(latest == condition);
        }
        let restriction = Restriction::of(condition);
        let known = self.domain(restriction.subject).decides(restriction);
        let known = known.or_else(|| self.bounds(condition).integer.single().map(|truth| truth != 0));
        known.or_else(|| self.refuted.map(|_| self.guess(condition)))
    }

    pub fn assume(&mut self, condition: Term) {
        let mut conjuncts = vec![condition];
        let mut seen = FxHashSet::default();
        while let Some(conjunct) = conjuncts.pop() {
            let restriction = Restriction::of(conjunct);
            self.narrow(restriction, NARROWING_DEPTH);
            match conjunct.node() {
                Node::And(a, b) => conjuncts.extend([a, b].into_iter().filter(|&half| seen.insert(half))),
                Node::Const(_) => {}

                _ => {
                    self.graph.add(restriction.subject);
                    if !self.model.satisfies(conjunct) && self.pending.first() != Some(&restriction.subject) {
                        self.pending.push_front_mut(restriction.subject);
                    }
                }
            }
        }
        self.refuted = self.refuted.map(|_| condition);
    }

    /// A model of every condition, if one is known.
    pub fn witness(&self) -> Option<&Model> {
        (self.pending.is_empty() && self.hard.is_empty() && self.refuted.is_none()).then_some(&self.model)
    }

    /// The value of `condition` under the witness, or under the last one that the path had.
    pub fn guess(&self, condition: Term) -> bool {
        self.model.satisfies(condition)
    }

    /// The witness, or the last one that the path had.
    pub fn latest_model(&self) -> &Model {
        &self.model
    }

    /// The model, for giving values to variables on which there is no condition.
    pub fn model_of_unconstrained(&mut self) -> &mut Model {
        &mut self.model
    }

    /// Bounds, both included, on an integer.
    pub fn range(&self, integer: Term) -> (i64, i64) {
        let Interval { low, high } = self.deep_bounds(integer).integer;
        (low, high)
    }

    /// Bounds, both included, on a `float` or `double`, and whether it may be NaN. A bound of zero allows both zeros.
    /// If it can only be NaN, the first bound is the greater.
    pub fn float_range(&self, float: Term) -> (f64, f64, bool) {
        let FloatRange { low, high, nan } = self.deep_bounds(float).float;
        (low, high, nan)
    }

    /// Visits each of the subterms nearest to `term` once.
    fn deep_bounds(&self, term: Term) -> Range {
        let (mut nodes, mut seen, mut next) = (vec![term], FxHashSet::default(), 0);
        while next < nodes.len() && nodes.len() < DEEP_RANGE_NODES {
            nodes.extend(operands(nodes[next]).filter(|&operand| seen.insert(operand)));
            next += 1;
        }
        nodes.sort_unstable();
        let mut ranges = Vec::with_capacity(nodes.len());
        for &node in &nodes {
            let child = |child| nodes.binary_search(&child).map_or_else(|_| Range::of_shape(child), |at| ranges[at]);
            let range = Range::of(node, |subject| self.domains.get(&subject), child);
            ranges.push(range.unwrap_or_else(|| Range::of_shape(node)));
        }
        ranges[nodes.len() - 1]
    }

    fn domain(&self, subject: Term) -> Domain {
        self.domains.get(&subject).cloned().unwrap_or_else(|| Domain::whole(subject))
    }

    fn bounds(&self, term: Term) -> Range {
        self.bounds_within(term, RANGE_FUEL)
    }

    /// The children share the fuel, so the recursion is shallow.
    fn bounds_within(&self, term: Term, fuel: u32) -> Range {
        if term.as_const().is_some() {
            return Range::of_shape(term);
        }
        let varying = term.node().children().filter(|child| child.as_const().is_none()).count().max(1) as u32;
        let child =
            |child| if fuel == 0 { Range::of_shape(child) } else { self.bounds_within(child, (fuel - 1) / varying) };
        let domain = |subject| self.domains.get(&subject);
        // On an infeasible path any bounds will do.
        Range::of(term, domain, child).unwrap_or_else(|| Range::of_shape(term))
    }

    /// Records a restriction and some of its consequences.
    fn narrow(&mut self, restriction: Restriction, depth: u32) {
        let subject = restriction.subject;
        let mut domain = self.domain(subject);
        if domain.decides(restriction) == Some(true) {
            return;
        }
        domain.restrict(restriction);
        if domain.is_empty() {
            self.refuted = Some(subject);
            return;
        }
        let bounds = domain.bounds;
        self.domains.insert_mut(subject, domain);
        if depth > 0 {
            for consequence in self.consequences(subject, bounds) {
                self.narrow(consequence, depth - 1);
            }
        }
    }

    /// What follows for the operands of `subject` when it lies within `bounds`.
    fn consequences(&self, subject: Term, bounds: Interval) -> Vec<Restriction> {
        let within = |subject: Term, low: i128, high: i128| {
            let all = Interval::of_sort(subject.sort());
            let [low, high] = [low, high].map(|end| end.clamp(all.low.into(), all.high.into()) as i64);
            Restriction { subject, span: Interval::new(low, high), inside: true }.without_offset()
        };
        let (low, high) = (i128::from(bounds.low), i128::from(bounds.high));
        match subject.node() {
            Node::Compare(comparison, a, b) => self.compared(comparison, a, b, bounds.low == 1),
            Node::Unary(Unary::Convert(Primitive::Long), a) if a.sort() == Sort::Int => vec![within(a, low, high)],
            Node::Arith(op @ (Arith::Shr | Arith::Ushr), a, distance) if let Some(distance) = distance.as_int() => {
                let (low, high) = (low << distance, ((high + 1) << distance) - 1);
                let keeps_sign = op == Arith::Shr || Interval::of_sort(a.sort()).holds((low, high));
                keeps_sign.then(|| within(a, low, high)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The bounds that each side of a comparison takes from the other.
    fn compared(&self, comparison: Comparison, a: Term, b: Term, holds: bool) -> Vec<Restriction> {
        let sort = a.sort();
        let ends = |term| {
            let Range { integer, float } = self.bounds(term);
            if sort.is_floating() {
                [float.low, float.high].map(|end| Term::constant(float_of(sort, end)))
            } else {
                [integer.low, integer.high].map(|end| Term::integer(sort, end))
            }
        };
        let ([a_low, a_high], [b_low, b_high]) = (ends(a), ends(b));
        let conditions = match (comparison, holds) {
            (Comparison::Equal, true) => vec![b_low.less_eq(a), a.less_eq(b_high), a_low.less_eq(b), b.less_eq(a_high)],
            (_, true) => vec![a.compare(comparison, b_high), a_low.compare(comparison, b)],
            (Comparison::Less, false) if sort.is_integer() => vec![b_low.less_eq(a), b.less_eq(a_high)],
            _ => Vec::new(),
        };
        conditions.into_iter().map(Restriction::of).collect()
    }

    /// Whether the model gives `subject` a value in its domain.
    pub(crate) fn is_met(&self, subject: Term) -> bool {
        let domain = self.domains.get(&subject);
        domain.is_none_or(|domain| self.model.try_eval(subject).is_some_and(|value| domain.contains(key(value))))
    }
}
