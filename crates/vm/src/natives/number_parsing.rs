//! An exact summary of `Integer.parseInt` for strings of any length, on which its loop over leading zeros has no end.

use super::string::summary;
use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use crate::text::Text;
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;

const RADIX: i32 = 10;
const MOST_DIGITS: i32 = 10;
/// The bytecode does better on strings up to this long.
const LONGEST_UNROLLED: i64 = 32;

pub const NATIVES: Table = &[("java/lang/Integer.parseInt(Ljava/lang/String;I)I", parse_int)];

fn parse_int(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    summary(vm, arguments, |vm, text| {
        let is_long = vm.state.path.range(text.length).1 > LONGEST_UNROLLED;
        if !matches!(arguments[1], Value::Int(RADIX)) || !is_long || vm.state.is_optional {
            return Ok(Reply::Decline);
        }
        let (zero, radix) = (Term::int(0), Term::int(RADIX));
        let Some(digit) = vm.total_function("java/lang/Character.digit(CI)I", &[text.at(zero), radix])? else {
            return Ok(Reply::Decline);
        };
        let digit_at = |at: Term| digit(&[text.at(at), radix]);
        let [is_negative, has_plus] = ['-', '+'].map(|sign| text.at(zero).equals(Term::int(sign as i32)));
        let start = is_negative.or(has_plus).ite(Term::int(1), zero);
        // Only zeros may come before the last digits.
        let padding_end = text.length.minus(Term::int(MOST_DIGITS));
        let padding = Term::first(start, padding_end, |at| digit_at(at).equals(zero).negated());
        let mut conditions = vec![start.less(text.length), padding.equals(padding_end)];
        let mut magnitude = Term::long(0);
        for at in (0..MOST_DIGITS).map(|place| padding_end.plus(Term::int(place))) {
            let digit = start.less_eq(at).ite(digit_at(at), zero);
            conditions.push(zero.less_eq(digit));
            magnitude = magnitude.arith(Arith::Mul, Term::long(RADIX.into())).plus(digit.convert(Primitive::Long));
        }
        conditions.push(magnitude.less_eq(is_negative.ite(Term::long(1 << 31), Term::long(i32::MAX.into()))));
        let is_number = vm.decide(Term::all(conditions));
        vm.fork_optional();
        if is_number {
            return reply(is_negative.ite(magnitude.negate(), magnitude).convert(Primitive::Int));
        }
        let opened = vm.join(Text::of("For input string: \""), text)?;
        let message = vm.join(opened, Text::of("\""))?;
        Err(vm.raise_with_text("java/lang/NumberFormatException", message))
    })
}
