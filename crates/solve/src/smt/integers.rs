//! Java's integer operators on mathematical integers, with wrap-around written out where ranges do not exclude it.

use beanproof_lang::Arith;
use beanproof_term::{Interval, Node, Sort, Term, Unary};

use super::bit_vectors;
use super::script::Script;

pub fn literal(value: i128) -> String {
    if value < 0 { format!("(- {})", -value) } else { value.to_string() }
}

pub fn operation(script: &Script, term: Term) -> String {
    match term.node() {
        Node::Arith(op, a, b) => arith(script, op, a, b),
        Node::Unary(Unary::Convert(to), a) => {
            let Interval { low, high } = script.bounds(a);
            wrap(&script.name(a), (low.into(), high.into()), Interval::of_type(to))
        }
        node => unreachable!("{node:?} is no integer operator"),
    }
}

/// Wraps `value`, which lies in `reach`, around into `range`.
fn wrap(value: &str, reach: (i128, i128), range: Interval) -> String {
    let (low, high) = (i128::from(range.low), i128::from(range.high));
    let modulus = high - low + 1;
    let [least, most] = [low, high].map(literal);
    if range.holds(reach) {
        value.into()
    } else if low - modulus <= reach.0 && reach.1 <= high + modulus {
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
    let wrapped = |operator| wrap(&format!("({operator} {a} {b})"), a_bounds.unwrapped(op, b_bounds), whole);
    // SMT-LIB's `div` and `mod` agree with Java's when the dividend is not negative.
    let truncated = |operator| match a_bounds.low {
        0.. => format!("({operator} {a} {b})"),
        _ => format!("(ite (< {a} 0) (- ({operator} (- {a}) {b})) ({operator} {a} {b}))"),
    };
    let unless_zero =
        |then: &str, value| if b_bounds.contains(0) { format!("(ite (= {b} 0) {then} {value})") } else { value };
    match (op, right.as_integer()) {
        (Arith::Add, _) => wrapped("+"),
        (Arith::Sub, _) => wrapped("-"),
        (Arith::Mul, _) => wrapped("*"),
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
