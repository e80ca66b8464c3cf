//! Java's integer operators on mathematical integers, with wrap-around written out where ranges do not exclude it.

use beanproof_lang::Arith;
use beanproof_term::{Interval, Linear, Node, Sort, Term, Unary};

use super::bit_vectors;
use super::script::Script;

pub fn literal(value: i128) -> String {
    if value < 0 { format!("(- {})", -value) } else { value.to_string() }
}

pub fn operation(script: &Script, term: Term) -> String {
    match term.node() {
        _ if let Some((value, reach)) = unwrapped(script, term) => wrap(&value, reach, Interval::of_sort(term.sort())),
        Node::Arith(op, a, b) => arith(script, op, a, b),
        Node::Unary(Unary::Convert(to), a) => {
            let Interval { low, high } = script.bounds(a);
            wrap(&script.name(a), (low.into(), high.into()), Interval::of_type(to))
        }
        node => unreachable!("{node:?} is no integer operator"),
    }
}

/// `term` as a sum of multiples of its subterms.
pub fn as_sum(term: Term) -> Option<Linear> {
    Some(Linear::of(term)).filter(|sum| sum.parts.iter().all(|part| part.0 != term))
}

/// A sum or product without wrap-around, and its extremes. A sum is taken whole, so that it wraps only once.
fn unwrapped(script: &Script, term: Term) -> Option<(String, (i128, i128))> {
    let Node::Arith(op @ (Arith::Add | Arith::Sub | Arith::Mul), a, b) = term.node() else { return None };
    let Some(sum) = as_sum(term) else {
        let operator = ["+", "-", "*"][op as usize];
        let value = format!("({operator} {} {})", script.name(a), script.name(b));
        return Some((value, script.bounds(a).unwrapped(op, script.bounds(b))));
    };
    let parts =
        sum.parts.iter().map(|&(part, factor)| format!(" (* {} {})", literal(factor.into()), script.name(part)));
    let value = format!("(+ {}{})", literal(sum.constant.into()), parts.collect::<String>());
    Some((value, sum.unwrapped(|part| script.bounds(part))))
}

/// For a term that may wrap around many times, the weaker statement that it is exact if it does not wrap at all.
/// That is linear arithmetic with small factors, which Z3 decides far sooner than a `mod`.
pub fn outline(script: &Script, term: Term) -> Option<String> {
    let range = Interval::of_sort(term.sort());
    let (value, _) = unwrapped(script, term).filter(|&(_, reach)| !wraps_at_most_once(reach, range))?;
    let [least, most] = [range.low, range.high].map(|end| literal(end.into()));
    Some(format!("(let ((v {value})) (=> (<= {least} v {most}) (= {} v)))", script.name(term)))
}

fn wraps_at_most_once(reach: (i128, i128), range: Interval) -> bool {
    let modulus = i128::from(range.width()) + 1;
    i128::from(range.low) - modulus <= reach.0 && reach.1 <= i128::from(range.high) + modulus
}

/// Wraps `value`, which lies in `reach`, around into `range`.
fn wrap(value: &str, reach: (i128, i128), range: Interval) -> String {
    let (low, high) = (i128::from(range.low), i128::from(range.high));
    let modulus = high - low + 1;
    let [least, most] = [low, high].map(literal);
    if range.holds(reach) {
        value.into()
    } else if wraps_at_most_once(reach, range) {
        let lowered = if reach.1 > high { format!("(ite (> v {most}) (- v {modulus}) v)") } else { "v".into() };
        let raised = if reach.0 < low { format!("(ite (< v {least}) (+ v {modulus}) {lowered})") } else { lowered };
        format!("(let ((v {value})) {raised})")
    } else {
        format!("(+ (mod (- {value} {least}) {modulus}) {least})")
    }
}

fn arith(script: &Script, op: Arith, left: Term, right: Term) -> String {
    let sort = left.sort();
    let whole = Interval::of_sort(sort);
    let (a, b) = (script.name(left), script.name(right));
    let (a_bounds, b_bounds) = (script.bounds(left), script.bounds(right));
    // SMT-LIB's `div` and `mod` agree with Java's when the dividend is not negative.
    let truncated = |operator| match a_bounds.low {
        0.. => format!("({operator} {a} {b})"),
        _ => format!("(ite (< {a} 0) (- ({operator} (- {a}) {b})) ({operator} {a} {b}))"),
    };
    let unless_zero =
        |then: &str, value| if b_bounds.contains(0) { format!("(ite (= {b} 0) {then} {value})") } else { value };
    match (op, right.as_integer()) {
        (Arith::Div, _) => {
            let overflows = a_bounds.low == whole.low && b_bounds.contains(-1);
            unless_zero("0", wrap(&truncated("div"), (0, i128::from(whole.high) + i128::from(overflows)), whole))
        }
        (Arith::Rem, _) => unless_zero(&a, truncated("mod")),
        (Arith::Shr, Some(distance)) => format!("(div {a} {})", 1_i128 << distance),
        (Arith::Ushr, Some(distance)) => {
            format!("(div (ite (< {a} 0) (+ {a} {}) {a}) {})", 1_i128 << sort.bits(), 1_i128 << distance)
        }
        (Arith::And, Some(mask)) => masked(&a, mask),
        (Arith::Or, Some(mask)) => format!("(- (+ {a} {b}) {})", masked(&a, mask)),
        (Arith::Xor, Some(mask)) => format!("(- (+ {a} {b}) (* 2 {}))", masked(&a, mask)),
        _ => {
            let as_bits = |name: &str, sort: Sort| format!("((_ int2bv {}) {name})", sort.bits());
            let result = bit_vectors::arith(op, &as_bits(&a, sort), &as_bits(&b, right.sort()), sort);
            wrap(&format!("(bv2nat {result})"), (0, whole.width().into()), whole)
        }
    }
}

/// `value & mask`, as a sum over the runs of ones in the mask.
fn masked(value: &str, mask: i64) -> String {
    if mask < 0 {
        return format!("(- {value} {})", masked(value, !mask));
    }
    let (mut sum, mut rest) = (String::from("(+ 0"), mask);
    while rest != 0 {
        let start = rest.trailing_zeros();
        let length = (rest >> start).trailing_ones();
        let unit = 1_u64 << start;
        sum += &format!(" (* {unit} (mod (div {value} {unit}) {}))", 1_u64 << length);
        rest &= -1 << (start + length);
    }
    sum + ")"
}
