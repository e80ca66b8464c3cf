//! Class initialization (JVMS 5.5). It is part of a state, so each execution initializes in its own order.

use crate::link::{Class, Origin};
use crate::machine::Machine;
use crate::state::{Contents, FrameKind, Object, Ref, State, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::Access;
use std::rc::Rc;

/// The slot of a class's statics that holds one of the values below.
const PROGRESS: usize = 0;
const AWAITS_SUPERTYPES: i32 = 0;
const RUNS_INITIALIZER: i32 = 1;
const INITIALIZED: i32 = 2;
const ERRONEOUS: i32 = 3;

impl State {
    /// How far `class` is initialized. It is always a constant, so states that differ in it cannot be merged.
    #[inline(always)]
    pub(crate) fn progress(&self, class: &Class) -> Option<i32> {
        match self.heap.find(class.statics)?.fields()?.get(PROGRESS)? {
            Value::Int(progress) => Some(*progress),
            _ => None,
        }
    }

    pub(crate) fn has_initialized(&self, class: &Class) -> bool {
        self.progress(class) == Some(INITIALIZED)
    }
}

impl Machine {
    pub(crate) fn is_initialized(&self, class: &Class) -> bool {
        self.state.has_initialized(class)
    }

    fn set_progress(&mut self, class: &Class, progress: i32) -> Step {
        self.state.heap.get_mut(class.statics)?.set_field(PROGRESS, Value::Int(progress))
    }

    /// Returns if `class` can be used. Otherwise it starts the initialization, after which the current instruction runs
    /// again.
    #[inline]
    pub(crate) fn initialize(&mut self, class: &'static Class) -> Step {
        match self.state.progress(class) {
            Some(AWAITS_SUPERTYPES..=INITIALIZED) => Ok(()),
            _ => self.start_initialization(class),
        }
    }

    #[cold]
    fn start_initialization(&mut self, class: &'static Class) -> Step {
        self.open_initialization(class)?;
        self.continue_initialization()?;
        Err(Stop::Detour)
    }

    fn open_initialization(&mut self, class: &'static Class) -> Step {
        if self.state.progress(class) == Some(ERRONEOUS) {
            let message = self.new_string(&format!("Could not initialize class {class}"));
            let fail = self.loader.method("beanproof/ErroneousClass.fail(Ljava/lang/String;)V")?;
            self.enter_with(fail, &[message.into()])?;
            return Err(Stop::Detour);
        }
        self.allow_initialization(class)?;
        let mut statics = vec![Value::Int(AWAITS_SUPERTYPES)];
        for field in class.fields().iter().filter(|field| field.is_static()) {
            statics.push(match &field.info.constant_value {
                Some(constant) => self.constant_value(constant)?.narrow(field.primitive())?,
                None => Value::zero_of(&field.field_type),
            });
        }
        self.state.heap.install(class.statics, Rc::new(Object::new(class, Contents::Fields(statics.into()))));
        let marker = self.loader.method("beanproof/Vm.initializing(I)V")?;
        self.state.stack.push(Value::Int(class.id as i32));
        self.state.stack.enter(marker, marker.body()?, FrameKind::Initialization);
        Ok(())
    }

    fn class_in_initialization(&self) -> Step<&'static Class> {
        match self.state.stack.local(0) {
            Value::Int(id) => Ok(self.loader.classes()[id as usize]),
            other => Err(other.mismatch("a class number")),
        }
    }

    /// Takes the initializations at the top of the stack as far as they go without running code.
    pub(super) fn continue_initialization(&mut self) -> Step {
        while self.state.stack.top.kind == FrameKind::Initialization {
            let class = self.class_in_initialization()?;
            if self.state.progress(class) == Some(AWAITS_SUPERTYPES) {
                let is_pending = |supertype: &&Class| matches!(self.state.progress(supertype), None | Some(ERRONEOUS));
                if let Some(supertype) = initialized_before(class).into_iter().find(is_pending) {
                    self.open_initialization(supertype)?;
                    continue;
                }
                self.set_progress(class, RUNS_INITIALIZER)?;
                if let Some(initializer) = self.initializer_of(class)? {
                    self.state.stack.enter(initializer, initializer.body()?, FrameKind::Call);
                    return Ok(());
                }
            }
            self.set_progress(class, INITIALIZED)?;
            self.state.stack.leave()?;
        }
        Ok(())
    }

    /// `exception` leaves the initialization at the top of the stack. Anything but an `Error` is wrapped.
    pub(super) fn fail_initialization(&mut self, exception: Ref) -> Step {
        let class = self.class_in_initialization()?;
        let thrown = self.class_of(exception)?;
        if class.origin != Origin::Program && !self.state.overflowed() {
            // On a real JVM the JDK's classes initialize, so something that they need is missing here.
            return Err(Stop::unsupported(format!("the initialization of {class}, which threw {thrown}")));
        }
        self.set_progress(class, ERRONEOUS)?;
        self.state.stack.leave()?;
        if thrown.extends("java/lang/Error") {
            return Ok(());
        }
        Err(self.raise_with("java/lang/ExceptionInInitializerError", "java/lang/Throwable", exception))
    }
}

/// The superclass, and then the superinterfaces that declare a default method.
fn initialized_before(class: &'static Class) -> Vec<&'static Class> {
    fn add_interfaces(class: &'static Class, seen: &mut Vec<usize>, order: &mut Vec<&'static Class>) {
        for interface in &class.interfaces {
            if seen.contains(&interface.id) {
                continue;
            }
            seen.push(interface.id);
            add_interfaces(interface, seen, order);
            if interface.methods().iter().any(|method| !method.has(Access::ABSTRACT | Access::STATIC)) {
                order.push(interface);
            }
        }
    }
    let mut order = Vec::new();
    if !class.is_interface() {
        order.extend(class.superclass);
        add_interfaces(class, &mut Vec::new(), &mut order);
    }
    order
}
