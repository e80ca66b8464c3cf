//! A conjunction to decide, with what ranges show about it.

use beanproof_lang::Arith;
use beanproof_term::{Model, Node, Sort, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::{Domain, Restriction, value_at};
use crate::enumerate::Lookup;
use crate::graph::{as_cell, is_input};
use crate::range::Range;

pub struct Query {
    /// Sorted, and none a conjunction.
    pub constraints: Vec<Term>,
    /// Every subterm, children first.
    pub nodes: Vec<Term>,
    /// The scalar variables, and the cells at constant indices.
    pub inputs: Vec<Term>,
    /// Once the enumerator has been at work, the arguments of the chains of table look-ups, and the chains that link them.
    pub arguments: Vec<Term>,
    pub lookups: FxHashMap<Term, Lookup>,
    domains: FxHashMap<Term, Domain>,
    ranges: FxHashMap<Term, Range>,
}

impl Query {
    /// Nothing, if simplification and ranges show that the conditions contradict one another.
    pub fn new(conditions: &[Term]) -> Option<Self> {
        let mut constraints = conjuncts(conditions.to_vec());
        let mut domains = domains_of(&constraints)?;
        let pinned = |term: Term| {
            let value = value_at(term.sort(), domains.get(&term)?.bounds.single()?);
            (term.sort() != Sort::Bool && !value.to_f64().is_nan()).then(|| Term::constant(value))
        };
        if domains.keys().any(|&subject| pinned(subject).is_some()) {
            constraints = conjuncts(with_constants(&constraints, pinned));
            domains = domains_of(&constraints)?;
        }
        let nodes = Term::subterms(constraints.iter().copied(), |term| as_cell(term).is_none());
        let mut ranges: FxHashMap<Term, Range> = FxHashMap::default();
        for &term in &nodes {
            let child = |child| ranges.get(&child).copied().unwrap_or_else(|| Range::of_shape(child));
            ranges.insert(term, Range::of(term, |subject| domains.get(&subject), child)?);
        }
        let inputs = nodes.iter().copied().filter(|&term| is_input(term) && !is_sequence(term)).collect();
        Some(Self { constraints, nodes, inputs, arguments: Vec::new(), lookups: FxHashMap::default(), domains, ranges })
    }

    /// Gives an integer a smaller domain that holds in every solution. Nothing, if that leaves it no value.
    pub fn restrict(&mut self, integer: Term, mut domain: Domain) -> Option<()> {
        domain.restrict(Restriction { subject: integer, span: self.range(integer).integer, inside: true });
        let bounds = Some(domain.bounds).filter(|bounds| !bounds.is_empty())?;
        self.ranges.insert(integer, bounds.into());
        self.domains.insert(integer, domain);
        Some(())
    }

    /// Bounds that hold in every solution.
    pub fn range(&self, term: Term) -> Range {
        self.ranges.get(&term).copied().unwrap_or_else(|| Range::of_shape(term))
    }

    pub fn domain(&self, term: Term) -> Domain {
        self.domains.get(&term).cloned().unwrap_or_else(|| Domain::whole(term))
    }

    pub fn is_satisfied_by(&self, model: &Model) -> bool {
        self.constraints.iter().all(|&constraint| model.satisfies(constraint))
    }

    pub fn has_floats(&self) -> bool {
        self.nodes.iter().any(|term| term.sort().is_floating())
    }

    /// Whether some float operator is out of Z3's reach at a low effort.
    pub fn has_opaque_floats(&self) -> bool {
        self.nodes.iter().any(|term| matches!(term.node(), Node::Math(..)) || is_float_remainder(*term))
    }
}

/// The conjunction of `conditions`, without the bounds that others imply.
pub fn tightest(conditions: impl IntoIterator<Item = Term>) -> Term {
    let Some(domains) = domains_of(&conjuncts(conditions.into_iter().collect())) else { return Term::bool(false) };
    let mut kept: Vec<Term> = domains.iter().flat_map(|(&subject, domain)| domain.conditions(subject)).collect();
    kept.sort_unstable();
    Term::all(kept)
}

pub fn is_sequence(term: Term) -> bool {
    matches!(term.node(), Node::Sequence(..))
}

pub fn is_float_remainder(term: Term) -> bool {
    term.sort().is_floating() && matches!(term.node(), Node::Arith(Arith::Rem, ..))
}

/// The constraints with each pinned term replaced by its value, and the equations that pin them.
fn with_constants(constraints: &[Term], pinned: impl Fn(Term) -> Option<Term>) -> Vec<Term> {
    let mut rewritten = FxHashMap::default();
    let mut conditions = Vec::new();
    for term in Term::subterms(constraints.iter().copied(), |_| true) {
        let mut simplified = term.map_children(|child| rewritten[&child]);
        if let Some(value) = pinned(term) {
            conditions.push(simplified.equals(value));
            simplified = value;
        }
        rewritten.insert(term, simplified);
    }
    conditions.extend(constraints.iter().map(|constraint| rewritten[constraint]));
    conditions
}

fn conjuncts(mut conditions: Vec<Term>) -> Vec<Term> {
    let mut seen = FxHashSet::default();
    let mut conjuncts = Vec::new();
    while let Some(condition) = conditions.pop() {
        match condition.node() {
            _ if !seen.insert(condition) || condition.as_bool() == Some(true) => {}
            Node::And(a, b) => conditions.extend([a, b]),
            _ => conjuncts.push(condition),
        }
    }
    conjuncts.sort_unstable();
    conjuncts
}

fn domains_of(constraints: &[Term]) -> Option<FxHashMap<Term, Domain>> {
    let mut domains = FxHashMap::default();
    for restriction in constraints.iter().copied().map(Restriction::of) {
        let domain = domains.entry(restriction.subject).or_insert_with(|| Domain::whole(restriction.subject));
        domain.restrict(restriction);
        if domain.is_empty() {
            return None;
        }
    }
    Some(domains)
}
