//! Boxing, with the JDK's default caches, and numbers as text.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Object, Value};
use crate::stop::Step;
use crate::text::Text;
use beanproof_lang::Primitive;
use beanproof_term::Term;
use std::rc::Rc;

const CACHED: std::ops::RangeInclusive<i64> = -128..=127;
/// From "0.0" and "NaN" to "-2.2250738585072014E-308", with room for the extra digits of JDK 17.
const FLOAT_TEXT_LENGTHS: std::ops::RangeInclusive<i32> = 3..=26;

pub const NATIVES: Table = &[
    ("java/lang/Byte.valueOf(B)Ljava/lang/Byte;", value_of),
    ("java/lang/Character.valueOf(C)Ljava/lang/Character;", value_of),
    ("java/lang/Short.valueOf(S)Ljava/lang/Short;", value_of),
    ("java/lang/Integer.valueOf(I)Ljava/lang/Integer;", value_of),
    ("java/lang/Long.valueOf(J)Ljava/lang/Long;", value_of),
    ("java/lang/Integer.toString(I)Ljava/lang/String;", integer_to_string),
    ("java/lang/Long.toString(J)Ljava/lang/String;", integer_to_string),
    ("java/lang/Float.toString(F)Ljava/lang/String;", float_to_string),
    ("java/lang/Double.toString(D)Ljava/lang/String;", float_to_string),
];

fn value_of(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let mut boxed = Object::instance(method.class);
    boxed.set_field(method.class.field_named("value")?.slot, arguments[0])?;
    match arguments[0].constant().map(|constant| constant.bits()) {
        Some(value) if CACHED.contains(&value) => {
            let cached = vm.loader.fixed_reference_for(method.class, value);
            if vm.state.heap.find(cached).is_none() {
                vm.state.heap.install(cached, Rc::new(Object { shared_if: Some(Term::bool(true)), ..boxed }));
            }
            return reply(cached);
        }
        Some(_) => {}
        None => boxed.shared_if = Some(is_cached(arguments[0].term()?)),
    }
    reply(vm.state.heap.allocate(boxed))
}

pub(super) fn is_cached(value: Term) -> Term {
    let bound = |bound: &i64| Term::integer(value.sort(), *bound);
    bound(CACHED.start()).less_eq(value).and(value.less_eq(bound(CACHED.end())))
}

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
