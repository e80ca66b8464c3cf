//! `java.lang.Class`.

use super::{Table, reply};
use crate::link::{Class, Origin};
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use beanproof_lang::Primitive;

pub const NATIVES: Table = &[
    ("java/lang/Class.desiredAssertionStatus", |vm, _, arguments| {
        reply(vm.mirrored(arguments[0])?.origin == Origin::Program)
    }),
    ("java/lang/Class.getPrimitiveClass", |vm, method, arguments| {
        let keyword = vm.pinned_string(arguments[0], method)?;
        let class = vm.loader.primitive(Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == keyword));
        reply(vm.mirror(class)?)
    }),
    ("java/lang/Class.initClassName", |vm, _, arguments| {
        let name = vm.mirrored(arguments[0])?.to_string();
        let name = vm.pooled_string(&name);
        vm.set_field(arguments[0].reference()?, "name", name)?;
        reply(name)
    }),
    ("java/lang/reflect/Array.newArray", |vm, _, arguments| {
        let component = vm.mirrored(arguments[0])?;
        let class = vm.loader.array_of(component)?;
        reply(vm.create_array(class, &arguments[1..])?)
    }),
];

/// Sets the fields of a new mirror that the JVM would set.
pub fn fill_mirror(vm: &mut Machine, class: &'static Class) -> Step {
    let component = class.component().map(|component| vm.mirror(component)).transpose()?;
    vm.set_field(class.mirror, "componentType", component.map_or(Value::NULL, Value::Ref))
}
