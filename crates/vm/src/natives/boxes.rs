//! Boxing, with the JDK's default caches.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Object, Value};
use crate::stop::Step;
use beanproof_term::Term;
use std::rc::Rc;

const CACHED: std::ops::RangeInclusive<i64> = -128..=127;

pub const NATIVES: Table = &[
    ("java/lang/Byte.valueOf(B)Ljava/lang/Byte;", value_of),
    ("java/lang/Character.valueOf(C)Ljava/lang/Character;", value_of),
    ("java/lang/Short.valueOf(S)Ljava/lang/Short;", value_of),
    ("java/lang/Integer.valueOf(I)Ljava/lang/Integer;", value_of),
    ("java/lang/Long.valueOf(J)Ljava/lang/Long;", value_of),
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
