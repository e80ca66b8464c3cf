//! What the world chooses: the machine, the clock as the JDK reads it, and the natives of `beanproof.World`.
//! A replay cannot inject these.

use super::{FieldGuard, Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Array, Value};
use crate::stop::{Step, Stop};
use crate::text::Text;
use beanproof_contract::ReasonCode;
use beanproof_lang::Primitive;
use beanproof_term::Term;

pub const NATIVES: Table = &[
    ("beanproof/World.chooses", |vm, method, arguments| {
        let what = vm.pinned_string(arguments[0], method)?;
        reply(vm.world_choice(&what))
    }),
    ("beanproof/World.anyLong", |vm, method, arguments| {
        let what = vm.pinned_string(arguments[0], method)?;
        reply(vm.world_value(Primitive::Long, &what))
    }),
    ("beanproof/World.anyInt", |vm, method, arguments| {
        let what = vm.pinned_string(arguments[0], method)?;
        reply(vm.world_value_between(arguments[1].term()?, arguments[2].term()?, Primitive::Int, &what)?)
    }),
    ("beanproof/World.anyString", |vm, method, arguments| {
        let what = vm.pinned_string(arguments[0], method)?;
        vm.meet_world(&what);
        let text = Text::variable(vm.fresh_id(), 0..=i32::MAX);
        reply(vm.string_of_text(text))
    }),
    ("beanproof/World.anyBytes", |vm, method, arguments| {
        let what = vm.pinned_string(arguments[0], method)?;
        vm.meet_world(&what);
        let bytes = Term::sequence_variable(vm.fresh_id(), Primitive::Byte);
        let component = vm.loader.primitive(Some(Primitive::Byte));
        reply(vm.allocate_array(component, Array::of_sequence(Primitive::Byte, arguments[1], bytes))?)
    }),
    ("beanproof/World.leaveOpen", leave_open),
    ("java/lang/System.currentTimeMillis", clock),
    ("java/lang/System.nanoTime", clock),
    ("java/lang/System.setSecurityManager", |_, _, _| Err(Stop::unsupported("security managers"))),
    ("java/lang/Runtime.availableProcessors", available_processors),
];

/// Standard input is set up when it is first used.
pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    (class == "java/lang/System" && field == "in").then_some(|vm, _, _| {
        let input = vm.loader.load("beanproof/StandardInput")?;
        vm.initialize(input).map(|()| None)
    })
}

pub(super) fn leave_open(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let what = vm.pinned_string(arguments[0], method)?;
    vm.leave_open(&what);
    reply(())
}

fn clock(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    reply(vm.world_value(Primitive::Long, "the clock"))
}

fn available_processors(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    let what = "the number of processors";
    match vm.state.stack.top.method.class.name.strip_prefix("java/util/concurrent/") {
        // These keep the number to themselves, and use it only when threads contend.
        Some("ConcurrentHashMap" | "atomic/Striped64") => reply(2),
        // The others size pools and queues by it, which would fork without end.
        Some(_) => {
            vm.leave_open(what);
            reply(2)
        }
        None => reply(vm.world_value_between(Term::int(1), Term::int(i32::MAX), Primitive::Int, what)?),
    }
}

impl Machine {
    /// Any value in `lowest..=highest`, which must not be empty.
    pub(super) fn world_value_between(
        &mut self,
        lowest: Term,
        highest: Term,
        primitive: Primitive,
        what: &str,
    ) -> Step<Term> {
        let value = self.world_value(primitive, what);
        self.require(lowest.less_eq(value).and(value.less_eq(highest)))?;
        Ok(value)
    }

    /// Blocks `SAFE` on a choice that the machine does not enumerate. `what` completes "it depends on ...".
    pub(crate) fn leave_open(&mut self, what: &str) {
        self.meet_world(what);
        self.gap(ReasonCode::OutsideWorld, format!("the execution depends on {what}"));
    }
}
