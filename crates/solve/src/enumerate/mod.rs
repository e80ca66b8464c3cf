//! Tries every value of one small integer, such as a `char`.
//!
//! This decides queries about a single small input. In any other query it finds the values that each argument of a
//! chain of table look-ups, as in `Character.getType`, may have, and what the chain gives for them.

mod pieces;

use std::collections::BTreeMap;
use std::rc::Rc;

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, Interval, Model, Node, Sort, Term};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::pieces::Piece;
use self::pieces::{decision_tree, is_computable, merge, tabulate, within};
use crate::domain::{Domain, Restriction};
use crate::graph::{assign, operands};
use crate::query::Query;
use crate::search::plainest;
use crate::solver::Outcome;

const WIDEST: u64 = 0xffff;
/// A cache is emptied when it has this many entries.
const CACHE_CAPACITY: usize = 1 << 12;
/// A domain with more stretches than this is at first told to Z3 only by its bounds.
const FEW_RUNS: usize = 12;
const LATIN1: Interval = Interval::new(0, 0xff);

type Pieces = Option<Rc<[Piece]>>;

/// The one small term that another is a function of.
#[derive(Clone, Copy)]
struct Argument {
    term: Term,
    through_table: bool,
}

/// What a query's constraints leave of a chain of look-ups.
pub struct Lookup {
    pub argument: Term,
    /// There is at least one.
    pub pieces: Vec<Piece>,
}

#[derive(Default)]
pub struct Enumerator {
    /// By function, argument and the argument's range.
    functions: FxHashMap<(Term, Term, Interval), Pieces>,
    /// What some constraints on an argument leave of it.
    domains: FxHashMap<(Term, Vec<Term>), Domain>,
    trees: FxHashMap<(Sort, Term, Vec<Piece>), Term>,
}

impl Enumerator {
    /// Decides a query that has one small input.
    pub fn decide(&mut self, query: &Query) -> Option<Outcome> {
        let &[input] = &query.inputs[..] else { return None };
        let mut domain = query.domain(input);
        domain.restrict(Restriction { subject: input, span: query.range(input).integer, inside: true });
        for &constraint in &query.constraints {
            exclude_failures(&mut domain, input, &self.pieces(query, constraint, input)?);
            if domain.is_empty() {
                return Some(Outcome::Unsat);
            }
        }
        let mut model = Model::default();
        assign(&mut model, input, plainest(input, &domain));
        Some(Outcome::Sat(model))
    }

    /// Cuts the domain of each argument of a look-up down to the values that the constraints on it alone allow, and
    /// records the look-ups that other constraints use. Nothing, if some argument has no value left.
    pub fn narrow(&mut self, query: &mut Query) -> Option<()> {
        let arguments = arguments(query, &query.nodes);
        let of_tables = arguments.values().filter(|argument| argument.through_table);
        let mut alone: BTreeMap<Term, Vec<Term>> = of_tables.map(|argument| (argument.term, Vec::new())).collect();
        let mut others = Vec::new();
        for &constraint in &query.constraints {
            arguments.get(&constraint).and_then(|of| alone.get_mut(&of.term)).unwrap_or(&mut others).push(constraint);
        }
        for (argument, constraints) in alone {
            let domain = self.allowed(query, argument, &constraints);
            query.restrict(argument, domain)?;
            query.arguments.push(argument);
            let holds = Piece::level(query.range(argument).integer, 1);
            let atoms = constraints.into_iter().filter(|constraint| arguments[constraint].through_table);
            query.lookups.extend(atoms.map(|constraint| (constraint, Lookup { argument, pieces: vec![holds] })));
        }
        let chains = Term::subterms(others, |term| chain_argument(&arguments, term).is_none());
        for chain in chains {
            let Some(argument) = chain_argument(&arguments, chain) else { continue };
            let Some(pieces) = self.possible(query, chain, argument) else { continue };
            let values = pieces.iter().map(|piece| piece.values()).reduce(Interval::hull)?;
            if chain.sort().is_integer() {
                let mut domain = query.domain(chain);
                domain.restrict(Restriction { subject: chain, span: values, inside: true });
                query.restrict(chain, domain)?;
            }
            query.lookups.insert(chain, Lookup { argument, pieces });
        }
        Some(())
    }

    /// A domain that holds each value of `argument` that satisfies the constraints.
    fn allowed(&mut self, query: &Query, argument: Term, constraints: &[Term]) -> Domain {
        // A path gains one constraint at a time, so most often all but the newest have been seen.
        let key = |count: usize| (argument, constraints[..count].to_vec());
        let known =
            (0..=constraints.len()).rev().take(4).find_map(|count| Some((count, self.domains.get(&key(count))?)));
        let (count, mut domain) =
            known.map_or_else(|| (0, Domain::whole(argument)), |known| (known.0, known.1.clone()));
        for &constraint in &constraints[count..] {
            exclude_failures(&mut domain, argument, &self.pieces(query, constraint, argument).unwrap_or_default());
        }
        if self.domains.len() > CACHE_CAPACITY {
            self.domains.clear();
        }
        self.domains.insert(key(constraints.len()), domain.clone());
        domain
    }

    /// Conditions with fewer look-ups, which every solution of `query` and `conditions` satisfies. They leave out
    /// an argument's domain if that is intricate, unless it is among the `exact` ones.
    pub fn without_tables(&mut self, query: &Query, conditions: &[Term], exact: &[Term]) -> Vec<Term> {
        let is_outside = |term: Term| term.node().binder().is_none();
        let arguments = arguments(query, &Term::subterms(conditions.iter().copied(), is_outside));
        if !arguments.values().any(|argument| argument.through_table) {
            return conditions.to_vec();
        }
        let mut rewritten = FxHashMap::default();
        let mut used = FxHashSet::default();
        let is_entered = |term| is_outside(term) && chain_argument(&arguments, term).is_none();
        let mut roots = conditions.to_vec();
        roots.extend(&query.arguments);
        for term in Term::subterms(roots, is_entered) {
            let tree = chain_argument(&arguments, term).and_then(|argument| {
                let pieces = self.possible(query, term, argument).filter(|pieces| !pieces.is_empty())?;
                used.insert(argument);
                Some(self.tree(term.sort(), argument, pieces))
            });
            let rebuilt = || if is_entered(term) { term.map_children(|child| rewritten[&child]) } else { term };
            rewritten.insert(term, tree.unwrap_or_else(rebuilt));
        }
        let members = query.arguments.iter().filter(|argument| used.contains(argument));
        let members = members
            .map(|&argument| self.tree(Sort::Bool, argument, membership(query, argument, exact.contains(&argument))));
        conditions.iter().map(|condition| rewritten[condition]).chain(members).collect()
    }

    fn tree(&mut self, sort: Sort, argument: Term, mut pieces: Vec<Piece>) -> Term {
        merge(&mut pieces);
        if self.trees.len() > CACHE_CAPACITY {
            self.trees.clear();
        }
        *self.trees.entry((sort, argument, pieces)).or_insert_with_key(|key| decision_tree(sort, argument, &key.2))
    }

    /// The pieces of a function on the arguments that the query allows.
    fn possible(&mut self, query: &Query, function: Term, argument: Term) -> Option<Vec<Piece>> {
        Some(within(&self.pieces(query, function, argument)?, &query.domain(argument), query.range(argument).integer))
    }

    fn pieces(&mut self, query: &Query, function: Term, argument: Term) -> Pieces {
        let span = small_span(query, argument)?;
        if let Some(known) = self.functions.get(&(function, argument, span)) {
            return known.clone();
        }
        // The same function of another argument, such as the next character, has the same pieces.
        let any =
            Term::variable(u32::MAX, if argument.sort() == Sort::Long { Primitive::Long } else { Primitive::Int });
        let shape = function.substitute(|term| (term == argument).then_some(any));
        let entry = self.functions.entry((shape, any, span));
        let pieces = entry.or_insert_with(|| tabulate(shape, any, span).map(Rc::from)).clone();
        self.functions.insert((function, argument, span), pieces.clone());
        pieces
    }
}

fn exclude_failures(domain: &mut Domain, subject: Term, condition: &[Piece]) {
    for piece in condition.iter().filter(|piece| piece.values().high == 0) {
        domain.restrict(Restriction { subject, span: piece.span, inside: false });
    }
}

/// The pieces of the condition that an argument lies in its domain, or at least within its bounds.
fn membership(query: &Query, argument: Term, is_exact: bool) -> Vec<Piece> {
    let domain = query.domain(argument);
    let runs = Some(domain.runs()).filter(|runs| is_exact || runs.len() <= FEW_RUNS);
    let mut pieces = vec![Piece::level(Interval::new(i64::MIN, domain.bounds.low), 0)];
    for run in runs.unwrap_or_else(|| vec![domain.bounds]) {
        pieces.push(Piece::level(run, 1));
        if run.high < argument.bounds().high {
            pieces.push(Piece::level(Interval::point(run.high + 1), 0));
        }
    }
    pieces
}

/// The argument of each of `nodes` that has one. They come children first.
fn arguments(query: &Query, nodes: &[Term]) -> FxHashMap<Term, Argument> {
    let mut arguments: FxHashMap<Term, Argument> = FxHashMap::default();
    let is_look_up = |term: &Term| matches!(term.node(), Node::Select(table, _) if table.is_table());
    if !nodes.iter().any(is_look_up) {
        return arguments;
    }
    for &term in nodes.iter().filter(|term| term.is_closed()) {
        let mut below = operands(term).map(|operand| arguments.get(&operand).copied());
        let shared = below.next().flatten().filter(|_| is_computable(term)).and_then(|first| {
            below.try_fold(first, |all, next| {
                let next = next.filter(|next| next.term == all.term)?;
                Some(Argument { through_table: all.through_table || next.through_table, ..all })
            })
        });
        if let Some(shared) = shared {
            arguments.insert(term, Argument { through_table: shared.through_table || is_look_up(&term), ..shared });
        } else if term.as_const().is_none() && small_span(query, term).is_some() {
            arguments.insert(term, Argument { term, through_table: false });
        }
    }
    arguments
}

/// The argument of a chain of look-ups. A sum or multiple of a chain is none, since a solver does better with its parts.
fn chain_argument(arguments: &FxHashMap<Term, Argument>, term: Term) -> Option<Term> {
    let is_linear = matches!(term.node(), Node::Arith(Arith::Add | Arith::Sub | Arith::Mul, ..));
    arguments.get(&term).filter(|argument| argument.through_table && !is_linear).map(|argument| argument.term)
}

/// A short range that holds `term`. The first two are preferred, since what is computed for them serves many paths.
fn small_span(query: &Query, term: Term) -> Option<Interval> {
    let range = query.range(term).integer;
    let spans = [LATIN1, term.bounds(), range];
    spans.into_iter().find(|&span| term.sort().is_integer() && span.width() <= WIDEST && range.within(span))
}

impl Lookup {
    /// An argument that gives `value`, from the first piece after the `skipped` ones that has any.
    pub fn argument_for(&self, value: Const, skipped: usize) -> Option<Interval> {
        let pieces = self.pieces[skipped..].iter().chain(&self.pieces[..skipped]);
        pieces.map(|piece| piece.arguments_for(value.bits())).find(|span| !span.is_empty())
    }
}
