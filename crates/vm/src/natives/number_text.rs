//! The text of a symbolic number: exact for an integer, and only of a fitting length for a `float` or `double`.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Object, Value};
use crate::stop::Step;
use crate::text::Text;
use beanproof_lang::Primitive;
use beanproof_term::Term;

/// From "0.0" and "NaN" to "-2.2250738585072014E-308", with room for the extra digits of JDK 17.
const FLOAT_TEXT_LENGTHS: std::ops::RangeInclusive<i32> = 3..=26;

pub const NATIVES: Table = &[
    ("java/lang/Integer.toString(I)Ljava/lang/String;", integer_to_string),
    ("java/lang/Long.toString(J)Ljava/lang/String;", integer_to_string),
    ("java/lang/Float.toString(F)Ljava/lang/String;", float_to_string),
    ("java/lang/Double.toString(D)Ljava/lang/String;", float_to_string),
];

fn integer_to_string(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    match arguments[0] {
        Value::Symbolic(number) => reply(vm.string_of_text(Text::decimal(number))),
        _ => Ok(Reply::Decline),
    }
}

fn float_to_string(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if !arguments[0].is_symbolic() {
        return Ok(Reply::Decline);
    }
    let text = vm.float_text(method);
    // The JDK returns literals for some special values.
    let shared_if = Some(vm.fresh(Primitive::Boolean).equals(Term::int(1)));
    let string = Object { shared_if, ..vm.string_object(text) };
    reply(vm.state.heap.allocate(string))
}

impl Machine {
    /// Stands for the text of a symbolic `float` or `double`.
    pub(super) fn float_text(&mut self, method: &Method) -> Text {
        self.approximate(&method.to_string());
        Text::variable(self.fresh_id(), FLOAT_TEXT_LENGTHS)
    }
}
