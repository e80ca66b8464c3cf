//! Weak, soft and phantom references. The collector may clear one of the program's at any time. Those that the JDK
//! makes for itself are caches and tables whose results do not depend on that, so they are never
//! cleared.

use super::{FieldGuard, Reply, Table, nothing};
use crate::link::{Field, Method, Origin};
use crate::machine::Machine;
use crate::state::{Frame, Ref, Role, Value};
use crate::stop::Step;

const COLLECTOR: &str = "what the garbage collector clears";

pub const NATIVES: Table = &[
    ("java/lang/ref/Reference.<init>(Ljava/lang/Object;Ljava/lang/ref/ReferenceQueue;)V", construct),
    ("java/util/WeakHashMap.<init>(IF)V", |vm, method, _| {
        if is_for_the_program(vm, &method.class.name) {
            vm.leave_open(COLLECTOR);
        }
        Ok(Reply::Decline)
    }),
    ("java/lang/Runtime.gc", nothing),
    ("java/lang/Runtime.runFinalization", nothing),
];

pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    (class == "java/lang/ref/Reference" && field == "referent").then_some(maybe_clear)
}

/// Whether the instance of `class` that is being constructed was asked for by anything but the JDK's own code.
fn is_for_the_program(vm: &Machine, class: &str) -> bool {
    let only_constructs = |frame: &&Frame| {
        let owner = frame.method.class;
        owner.origin == Origin::Jdk && &*frame.method.info.name == "<init>" && owner.extends(class)
    };
    let maker = vm.state.stack.frames().find(|frame| !only_constructs(frame)).map(|frame| frame.method.class);
    maker.is_none_or(|maker| maker.origin != Origin::Jdk || maker.package().ends_with("/reflect"))
}

fn construct(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if is_for_the_program(vm, &method.class.name) {
        vm.state.heap.get_mut(arguments[0].reference()?)?.role = Role::Clearable;
        if !arguments[2].reference()?.is_null() {
            vm.leave_open(COLLECTOR);
        }
    }
    Ok(Reply::Decline)
}

fn maybe_clear(vm: &mut Machine, reference: Ref, field: &Field) -> Step<Option<Value>> {
    let object = vm.state.heap.get(reference)?;
    let is_clearable = matches!(object.role, Role::Clearable) && !object.field(field.slot)?.reference()?.is_null();
    if is_clearable && vm.world_choice(COLLECTOR) {
        vm.write_field(reference, field, Value::NULL)?;
    }
    Ok(None)
}
