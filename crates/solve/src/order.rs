//! Refutes comparisons by transitivity alone, which settles most dead branches of sorting and searching code.

use beanproof_term::{Comparison, Node, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::query::Query;

/// The most steps along comparisons that one query is worth.
const FUEL: u32 = 20_000;

/// Whether the query orders some terms in a cycle, though two of them must differ.
pub fn is_cyclic(query: &Query) -> bool {
    let comparisons = query.constraints.iter().filter_map(|constraint| {
        let (atom, holds) = constraint.literal();
        let Node::Compare(comparison, a, b) = atom.node() else { return None };
        Some((comparison, a, b, holds))
    });
    // A comparison that holds has no NaN in it. One that fails says something only if neither side is NaN.
    let numbers: FxHashSet<_> = comparisons.clone().filter(|test| test.3).flat_map(|(_, a, b, _)| [a, b]).collect();
    let is_number = |term: Term| !term.sort().is_floating() || numbers.contains(&term) || !query.range(term).float.nan;
    let mut at_least: FxHashMap<Term, Vec<Term>> = FxHashMap::default();
    let mut different = Vec::new();
    for (comparison, a, b, holds) in comparisons.filter(|&(_, a, b, _)| is_number(a) && is_number(b)) {
        let (low, high) = if holds { (a, b) } else { (b, a) };
        if comparison != Comparison::Equal || holds {
            at_least.entry(low).or_default().push(high);
        }
        if comparison == Comparison::Equal && holds {
            at_least.entry(high).or_default().push(low);
        }
        if (comparison == Comparison::Less) == holds {
            different.push((low, high));
        }
    }
    let mut fuel = FUEL;
    let mut reaches = |from: Term, to: Term| {
        let (mut seen, mut stack) = (FxHashSet::default(), vec![from]);
        while let Some(term) = stack.pop().filter(|_| fuel > 0) {
            fuel -= 1;
            if term == to {
                return true;
            }
            stack.extend(at_least.get(&term).into_iter().flatten().filter(|&&next| seen.insert(next)));
        }
        false
    };
    different.into_iter().rev().any(|(low, high)| reaches(high, low) && reaches(low, high))
}
