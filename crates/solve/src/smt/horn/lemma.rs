//! Reads the predicates of a Horn model as terms. Every integer becomes a `long`, in which sums of `int`s are exact.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Linear, Sort, Term};
use lexpr::Value;

/// The names in scope, innermost last.
type Bindings<'a> = Vec<(&'a str, Option<Term>)>;

/// The conjuncts of each predicate, apart from those that cannot be read.
pub fn read_model(model: &str, parameters: &[Vec<Term>]) -> Option<Vec<Vec<Term>>> {
    let mut facts = vec![Vec::new(); parameters.len()];
    for definition in lexpr::from_str(model).ok()?.list_iter()? {
        let [_, name, declared, _, body] = definition.to_ref_vec()?[..] else { return None };
        // Z3 also defines predicates of its own.
        let predicate = name.as_symbol()?.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
        if let Some(predicate) = predicate.filter(|&predicate| predicate < parameters.len()) {
            let bind = |(declaration, parameter): (_, &Term)| {
                Some((Value::get(declaration, 0)?.as_symbol()?, Some(parameter.convert(Primitive::Long))))
            };
            let bindings = declared.list_iter()?.zip(&parameters[predicate]).map(bind).collect::<Option<_>>()?;
            facts[predicate] = conjuncts(body, &bindings);
        }
    }
    Some(facts)
}

fn conjuncts<'a>(formula: &'a Value, bindings: &Bindings<'a>) -> Vec<Term> {
    match operation(formula).as_ref().map(|(operator, operands)| (*operator, &operands[..])) {
        Some(("and", parts)) => parts.iter().flat_map(|part| conjuncts(part, bindings)).collect(),
        Some(("let", [names, body])) => conjuncts(body, &extended(bindings, names)),
        _ => term(formula, bindings).filter(|fact| fact.sort() == Sort::Bool).into_iter().collect(),
    }
}

fn operation(expression: &Value) -> Option<(&str, Vec<&Value>)> {
    let mut parts = expression.list_iter()?;
    Some((parts.next()?.as_symbol()?, parts.collect()))
}

fn extended<'a>(bindings: &Bindings<'a>, names: &'a Value) -> Bindings<'a> {
    let pairs = names.list_iter().into_iter().flatten().filter_map(operation);
    let added = pairs.map(|(name, value)| (name, value.first().and_then(|value| term(value, bindings))));
    bindings.iter().copied().chain(added).collect()
}

fn term<'a>(expression: &'a Value, bindings: &Bindings<'a>) -> Option<Term> {
    match expression.as_symbol() {
        Some(truth @ ("true" | "false")) => return Some(Term::bool(truth == "true")),
        Some(name) => return bindings.iter().rfind(|binding| binding.0 == name)?.1,
        None if expression.is_number() => return expression.as_i64().map(Term::long),
        None => {}
    }
    let (operator, operands) = operation(expression)?;
    if let ("let", [names, body]) = (operator, &operands[..]) {
        return term(body, &extended(bindings, names));
    }
    let operands: Vec<Term> = operands.into_iter().map(|operand| term(operand, bindings)).collect::<Option<_>>()?;
    let are = |sort| operands.iter().all(|operand| operand.sort() == sort);
    let fold = |op| operands.iter().copied().reduce(|left, right| left.arith(op, right));
    let remainder = |a: Term, b: Term| {
        let truncated = a.arith(Arith::Rem, b);
        truncated.less(Term::long(0)).ite(truncated.plus(b), truncated)
    };
    match (operator, &operands[..]) {
        ("ite", &[test, a, b]) if test.sort() == Sort::Bool && a.sort() == b.sort() => Some(test.ite(a, b)),
        ("=", &[a, b]) if a.sort() == b.sort() => Some(a.equals(b)),
        ("and", _) if are(Sort::Bool) => Some(Term::all(operands)),
        ("or", _) if are(Sort::Bool) => Some(Term::any(operands)),
        ("not", &[a]) if are(Sort::Bool) => Some(a.negated()),
        _ if !are(Sort::Long) => None,
        ("<=", &[a, b]) | (">=", &[b, a]) => Some(at_most(a, b)),
        (">", &[a, b]) | ("<", &[b, a]) => Some(at_most(a, b).negated()),
        ("-", &[a]) => Some(a.negate()),
        ("+", _) => fold(Arith::Add),
        ("-", _) => fold(Arith::Sub),
        ("*", _) => fold(Arith::Mul),
        ("mod", &[a, b]) => Some(remainder(a, b)),
        ("div", &[a, b]) => Some(a.minus(remainder(a, b)).arith(Arith::Div, b)),
        _ => None,
    }
}

/// `a <= b` with nothing subtracted on either side, since a difference of two `long`s may wrap around.
fn at_most(a: Term, b: Term) -> Term {
    let difference = Linear::difference(a, b);
    let added = difference.parts.iter().copied().filter(|part| part.1 > 0).collect();
    let left = Linear { parts: added, constant: 0, ..difference.clone() };
    let right = left.clone().plus_multiple(&difference, -1);
    // `x <= y - 1` would hold of any `x` if `y` is the least `long`.
    if right.constant == -1 {
        left.term().less(right.term().plus(Term::long(1)))
    } else {
        left.term().less_eq(right.term())
    }
}
