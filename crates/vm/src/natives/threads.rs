//! Threads and the life cycle of the JVM. `beanproof.Scheduler` and `beanproof.Lifecycle` are the Java half.

use super::{Reply, Table, nothing, reply};
use crate::link::{Method, Origin};
use crate::machine::Machine;
use crate::state::{Stack, Suspended, Value};
use crate::stop::{Step, Stop};
use beanproof_contract::ReasonCode;
use beanproof_lang::Primitive;
use beanproof_term::Term;

pub const NATIVES: Table = &[
    ("beanproof/Lifecycle.checkUncaught", |vm, _, arguments| reply(vm.check_uncaught(arguments[0].reference()?)?)),
    ("beanproof/Lifecycle.outlivesErrors", |vm, _, _| reply(vm.state.outlives_errors)),
    ("beanproof/Lifecycle.hasEnteredMain", |vm, _, _| reply(vm.state.entered_main)),
    ("beanproof/Lifecycle.overrides", |vm, method, arguments| {
        let name = vm.pinned_string(arguments[1], method)?;
        let own = vm.class_of(arguments[0].reference()?)?.lineage().filter(|class| class.origin == Origin::Program);
        reply(own.flat_map(|class| class.methods()).any(|method| *method.info.name == *name))
    }),
    ("beanproof/Lifecycle.leaveSchedulesOpen", |vm, _, _| {
        vm.meet_world("the schedule of the threads");
        vm.gap(ReasonCode::Threads, "threads run side by side, and only one of their schedules was followed");
        reply(())
    }),
    ("beanproof/Scheduler.createStack", |vm, _, arguments| {
        let run = vm.loader.method("beanproof/Lifecycle.runThread()V")?;
        let (thread, stack) = (arguments[0].reference()?, Stack::new(run, run.body()?));
        vm.state.suspended.push(Suspended { thread, stack, monitors: Vec::new() });
        reply(())
    }),
    ("beanproof/Scheduler.switchStacks", |vm, method, arguments| {
        // The call returns before the switch, so that the stack can simply go on later.
        vm.state.stack.discard(method.argument_slots);
        vm.state.stack.top.pc += 1;
        vm.state.switch_threads(arguments[0].reference()?, arguments[1].reference()?)?;
        Err(Stop::Detour)
    }),
    ("beanproof/Scheduler.holdsAnyLock", |vm, _, _| reply(!vm.state.monitors.is_empty())),
    ("beanproof/Scheduler.waitsForever", |_, _, _| {
        Err(Stop::stuck(ReasonCode::Threads, "every thread waits, and only a spurious wake-up could end that"))
    }),
    ("java/lang/Runtime.addShutdownHook", outlive_errors),
    ("java/lang/System.setErr", outlive_errors),
    ("java/lang/Thread.setDefaultUncaughtExceptionHandler", outlive_errors),
    ("java/lang/Thread.setUncaughtExceptionHandler", outlive_errors),
    ("java/lang/Thread.holdsLock", holds_lock),
    ("java/lang/Thread.nextThreadID", any_identifier),
    ("java/lang/Thread$ThreadIdentifiers.next", any_identifier),
    ("java/lang/Thread.getId", show_identifier),
    ("java/lang/Thread.threadId", show_identifier),
    ("java/lang/Thread.getState", get_state),
    ("java/lang/Thread.getContextClassLoader", context_class_loader),
    ("java/lang/Thread.clearInterruptEvent", nothing),
    ("java/lang/Thread.ensureMaterializedForStackWalk", nothing),
    ("java/lang/Thread.setNativeName", nothing),
    ("java/lang/Thread.setPriority0", nothing),
    ("java/lang/ThreadGroup.activeCount", unsupported),
    ("java/lang/ThreadGroup.activeGroupCount", unsupported),
    ("java/lang/ThreadGroup.enumerate", unsupported),
    ("java/lang/ThreadBuilders.newVirtualThread", |_, _, _| {
        Err(Stop::stuck(ReasonCode::Threads, "beanproof does not run virtual threads"))
    }),
    ("jdk/internal/vm/ContinuationSupport.isSupported0", |_, _, _| reply(true)),
    // These keep a virtual thread on its carrier, and do nothing for any other.
    ("jdk/internal/vm/ContinuationSupport.pinIfSupported", nothing),
    ("jdk/internal/vm/ContinuationSupport.unpinIfSupported", nothing),
    ("jdk/internal/misc/Unsafe.park", |vm, _, arguments| {
        let is_relative = arguments[1].term()?.equals(Term::int(0));
        let is_timed = is_relative.and(arguments[2].term()?.equals(Term::long(0))).negated();
        vm.forward("beanproof/Scheduler.park(Z)V", &[is_timed.into()])
    }),
    ("jdk/internal/misc/Unsafe.unpark", |vm, _, arguments| {
        vm.forward("beanproof/Scheduler.unpark(Ljava/lang/Object;)V", &arguments[1..])
    }),
];

fn unsupported(_: &mut Machine, method: &'static Method, _: &[Value]) -> Step<Reply> {
    Err(Stop::unsupported(method))
}

fn outlive_errors(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    vm.state.outlives_errors = true;
    Ok(Reply::Decline)
}

fn holds_lock(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let object = vm.non_null_argument(arguments[0])?;
    for held in vm.state.monitors.clone() {
        if vm.is_same(object, held)? {
            return reply(true);
        }
    }
    reply(false)
}

/// The JVM's own threads take identifiers too, and it starts them when it likes.
fn any_identifier(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    let (any, first) = (vm.fresh(Primitive::Long), Term::long(1));
    reply(any.less(first).ite(first, any))
}

fn show_identifier(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    vm.meet_world("the identifier of a thread");
    Ok(Reply::Decline)
}

/// Even a solitary shutdown hook races with the thread that starts it.
fn get_state(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let thread = arguments[0].reference()?;
    if vm.state.suspended.iter().any(|suspended| suspended.thread == thread) {
        vm.meet_world("the schedule of the threads");
        vm.gap(ReasonCode::Threads, "the state of another thread depends on the schedule");
    }
    Ok(Reply::Decline)
}

/// The field holds a stand-in for the application's loader, which new threads inherit as it is.
fn context_class_loader(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let loader = vm.field(arguments[0].reference()?, "contextClassLoader")?.reference()?;
    let caller = vm.state.stack.top.method;
    let is_inherited = &*caller.class.name == "java/lang/Thread" && &*caller.info.name == "<init>";
    if loader.is_null() || is_inherited || vm.class_of(loader)?.extends("java/lang/ClassLoader") {
        return Ok(Reply::Decline);
    }
    vm.forward("beanproof/Scheduler.applicationLoader()Ljava/lang/ClassLoader;", &[])
}
