//! Arithmetic, comparisons and switches. The operators themselves are defined in `beanproof_term`.

use super::slots_of;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use beanproof_classes::{Condition, Pc, Switch};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Sort, Term, concrete};

pub fn arith(operator: Arith, left: Value, right: Value) -> Step<Value> {
    Ok(match (left.constant(), right.constant()) {
        (Some(left), Some(right)) => concrete::arith(operator, left, right).into(),
        _ => left.term()?.arith(operator, right.term()?).into(),
    })
}

pub fn negate(operand: Value) -> Step<Value> {
    Ok(match operand.constant() {
        Some(constant) => concrete::negate(constant).into(),
        None => operand.term()?.negate().into(),
    })
}

pub fn compare(left: Value, right: Value, unordered: i8) -> Step<Value> {
    let ordering = match (left, right) {
        (Value::Long(left), Value::Long(right)) => left.partial_cmp(&right),
        (Value::Float(left), Value::Float(right)) => left.partial_cmp(&right),
        (Value::Double(left), Value::Double(right)) => left.partial_cmp(&right),
        _ => {
            let (left, right) = (left.term()?, right.term()?);
            let (ordered, result) = if unordered < 0 { (right.less(left), 1) } else { (left.less(right), -1) };
            return Ok(ordered.ite(Term::int(result), left.equals(right).ite(Term::int(0), Term::int(-result))).into());
        }
    };
    Ok(Value::Int(ordering.map_or(unordered.into(), |ordering| ordering as i32)))
}

impl Machine {
    pub(super) fn arith(&mut self, operands: Primitive, operator: Arith) -> Step {
        let slots = slots_of(operands);
        let right_slots = slots_of(operator.right_type(operands));
        let (left, right) = (self.state.stack.peek(slots + right_slots - 1), self.state.stack.peek(right_slots - 1));
        if matches!(operator, Arith::Div | Arith::Rem) && self.is_integer_zero(right) {
            return Err(self.raise("java/lang/ArithmeticException", "/ by zero"));
        }
        self.state.stack.replace(slots + right_slots, arith(operator, left, right)?, slots);
        Ok(())
    }

    #[inline]
    fn is_integer_zero(&mut self, divisor: Value) -> bool {
        match divisor {
            Value::Int(0) | Value::Long(0) => true,
            Value::Symbolic(term) if term.sort() == Sort::Int => self.decide(term.equals(Term::int(0))),
            Value::Symbolic(term) if term.sort() == Sort::Long => self.decide(term.equals(Term::long(0))),
            _ => false,
        }
    }

    /// Decides a comparison of two `int`s.
    #[inline(always)]
    pub(crate) fn holds(&mut self, condition: Condition, left: Value, right: Value) -> Step<bool> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(condition.holds(left, right)),
            _ => self.holds_symbolically(condition, left, right),
        }
    }

    #[inline(never)]
    fn holds_symbolically(&mut self, condition: Condition, left: Value, right: Value) -> Step<bool> {
        let (left, right) = (left.term()?, right.term()?);
        Ok(self.decide(match condition {
            Condition::Eq => left.equals(right),
            Condition::Ne => left.equals(right).negated(),
            Condition::Lt => left.less(right),
            Condition::Ge => right.less_eq(left),
            Condition::Gt => right.less(left),
            Condition::Le => left.less_eq(right),
        }))
    }

    /// A symbolic key forks once for each target, not for each key.
    pub(super) fn switch_target(&mut self, table: &Switch, key: Value) -> Step<Pc> {
        if let Value::Int(key) = key {
            return Ok(table
                .cases
                .binary_search_by_key(&key, |case| case.0)
                .map_or(table.default, |at| table.cases[at].1));
        }
        let key = key.term()?;
        let mut by_target = table.cases.clone();
        by_target.sort_by_key(|&(_, target)| target);
        for cases in by_target.chunk_by(|one, next| one.1 == next.1) {
            if self.decide(is_one_of(key, cases.iter().map(|case| case.0))) {
                return Ok(cases[0].1);
            }
        }
        Ok(table.default)
    }
}

/// `values` ascend. Runs of them become ranges.
pub(super) fn is_one_of(term: Term, values: impl IntoIterator<Item = i32>) -> Term {
    let values: Vec<i32> = values.into_iter().collect();
    Term::any(values.chunk_by(|one, next| one + 1 == *next).map(|run| match *run {
        [first, .., last] => Term::int(first).less_eq(term).and(term.less_eq(Term::int(last))),
        _ => term.equals(Term::int(run[0])),
    }))
}
