//! `Math`, `StrictMath`, and the bits of floats.

use super::{Native, Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::{Step, Stop};
use crate::text::{max, min};
use beanproof_lang::{MathClass, MathFn};
use beanproof_term::{Const, Rounding, Term, Unary, concrete};

pub const NATIVES: Table = &[
    ("java/lang/Float.floatToRawIntBits", |_, _, arguments| unary(arguments[0], Unary::ToBits, Term::to_bits)),
    ("java/lang/Double.doubleToRawLongBits", |_, _, arguments| unary(arguments[0], Unary::ToBits, Term::to_bits)),
    ("java/lang/Float.intBitsToFloat", |_, _, arguments| unary(arguments[0], Unary::FromBits, Term::from_bits)),
    ("java/lang/Double.longBitsToDouble", |_, _, arguments| unary(arguments[0], Unary::FromBits, Term::from_bits)),
    ("java/lang/Math.sqrt", |_, _, arguments| unary(arguments[0], Unary::Sqrt, Term::sqrt)),
    ("java/lang/StrictMath.sqrt", |_, _, arguments| unary(arguments[0], Unary::Sqrt, Term::sqrt)),
    ("java/lang/StrictMath.floor", |_, _, arguments| round(arguments[0], Rounding::Floor)),
    ("java/lang/StrictMath.ceil", |_, _, arguments| round(arguments[0], Rounding::Ceil)),
    ("java/lang/StrictMath.rint", |_, _, arguments| round(arguments[0], Rounding::Even)),
    // The bytecode of these would do, at the price of a fork.
    ("java/lang/Math.abs", |_, _, arguments| if_symbolic(arguments, |terms| terms[0].abs())),
    ("java/lang/Math.min(II)I", |_, _, arguments| if_symbolic(arguments, |terms| min(terms[0], terms[1]))),
    ("java/lang/Math.min(JJ)J", |_, _, arguments| if_symbolic(arguments, |terms| min(terms[0], terms[1]))),
    ("java/lang/Math.max(II)I", |_, _, arguments| if_symbolic(arguments, |terms| max(terms[0], terms[1]))),
    ("java/lang/Math.max(JJ)J", |_, _, arguments| if_symbolic(arguments, |terms| max(terms[0], terms[1]))),
];

/// Whether `method` has one of the natives above, which only compute.
pub fn is_exact_arithmetic(method: &Method) -> bool {
    let key = format!("{}.{}", method.class.name, method.info.name);
    NATIVES
        .iter()
        .filter_map(|(name, _)| name.strip_prefix(&key))
        .any(|rest| rest.is_empty() || *rest == *method.info.descriptor)
}

fn terms_of(arguments: &[Value]) -> Step<Vec<Term>> {
    arguments.iter().map(|argument| argument.term()).collect()
}

fn if_symbolic(arguments: &[Value], summary: impl FnOnce(&[Term]) -> Term) -> Step<Reply> {
    if arguments.iter().any(|argument| argument.is_symbolic()) {
        reply(summary(&terms_of(arguments)?))
    } else {
        Ok(Reply::Decline)
    }
}

/// A constant does not become a term, since terms are never freed.
fn unary(operand: Value, operator: Unary, build: impl FnOnce(Term) -> Term) -> Step<Reply> {
    match operand.constant() {
        Some(constant) => reply(concrete::unary(operator, constant)),
        None => reply(build(operand.term()?)),
    }
}

fn round(operand: Value, rounding: Rounding) -> Step<Reply> {
    unary(operand, Unary::Round(rounding), |term| term.round(rounding))
}

fn function_of(method: &Method) -> Option<(MathClass, MathFn)> {
    let class = match &*method.class.name {
        "java/lang/Math" => MathClass::Math,
        "java/lang/StrictMath" => MathClass::StrictMath,
        _ => return None,
    };
    MathFn::NAMED.iter().find(|(_, name)| **name == *method.info.name).map(|&(function, _)| (class, function))
}

/// The native for a function whose exact result only the real JVM knows, if `method` is one.
pub fn estimated(method: &Method) -> Option<Native> {
    function_of(method).map(|_| call_estimated as Native)
}

fn call_estimated(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (class, function) = function_of(method).ok_or_else(|| Stop::bug("a function lost its name"))?;
    match arguments.iter().map(|argument| argument.constant().map(Const::to_f64)).collect::<Option<Vec<f64>>>() {
        Some(values) => reply(Value::Double(vm.ask(|jvm| jvm.math(class, function, &values))?)),
        None => {
            vm.approximate(&method.to_string());
            reply(Term::math(class, function, &terms_of(arguments)?))
        }
    }
}
