//! `java.lang.Object`.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Contents, Object, Role, Value};
use crate::stop::Step;

pub const NATIVES: Table = &[
    // Nothing but the call of an empty method is saved, on the commonest call of all.
    ("java/lang/Object.<init>", super::nothing),
    ("java/lang/Object.getClass", get_class),
    ("java/lang/Object.clone", clone),
];

fn get_class(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let class = vm.class_of(arguments[0].reference()?)?;
    let shown = class
        .superclass
        .filter(|_| {
            matches!(&*class.name, "beanproof/Console" | "beanproof/SystemProperties")
                || beanproof_world::is_stand_in(&class.name)
        })
        .unwrap_or(class);
    reply(vm.mirror(shown)?)
}

fn clone(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let original = vm.state.heap.get(arguments[0].reference()?)?;
    if !original.class.extends("java/lang/Cloneable") {
        let class = original.class.to_string();
        return Err(vm.raise("java/lang/CloneNotSupportedException", &class));
    }
    let role = if matches!(original.role, Role::Member | Role::Exposed) { Role::Plain } else { original.role.clone() };
    let copy = Object { role, ..Object::new(original.class, original.contents.clone()) };
    if let Contents::Array(array) = &copy.contents {
        vm.check_allocation(array.length, array.element.map_or(4, |primitive| primitive.bytes().into()))?;
    }
    vm.state.heap.count_unlisted(&copy);
    reply(vm.state.heap.allocate(copy))
}
