//! Instances, fields, casts, monitors and class mirrors.

use crate::call::NULL_POINTER;
use crate::link::{Class, Field, FieldLink, Origin};
use crate::machine::Machine;
use crate::natives::FieldGuard;
use crate::state::{Object, Ref, Role, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::Access;
use beanproof_contract::ReasonCode;
use std::rc::Rc;

impl Machine {
    #[inline]
    pub(crate) fn non_null(&mut self, value: Value) -> Step<Ref> {
        let reference = value.reference()?;
        if reference.is_null() {
            return Err(self.raise_null_pointer(reference));
        }
        Ok(reference)
    }

    /// The JVM describes the instruction that met null, unless it is in the hidden class of a lambda.
    #[cold]
    fn raise_null_pointer(&mut self, null: Ref) -> Stop {
        if self.state.stack.top.method.class.origin == Origin::Jdk && !null.is_tried_null() {
            self.state.null_in_jdk = Some(self.site(true));
        }
        self.raise_for(null, |machine| match machine.state.stack.top.method.class.host {
            Some(_) => machine.raise_without_message(NULL_POINTER),
            None => machine.raise_with_jvm_message(NULL_POINTER),
        })
    }

    /// Takes back the blame that raising a `NullPointerException` lays on the code, if `null` came from the caller.
    fn raise_for(&mut self, null: Ref, raise: impl FnOnce(&mut Self) -> Stop) -> Stop {
        let was_blamed = self.state.call.met_own_null;
        let stop = raise(self);
        self.state.call.met_own_null &= was_blamed || !null.is_tried_null();
        stop
    }

    /// For native code, whose exception has no message.
    pub(crate) fn non_null_argument(&mut self, value: Value) -> Step<Ref> {
        match value.reference()? {
            null if null.is_null() => Err(self.raise_for(null, |machine| machine.raise_without_message(NULL_POINTER))),
            reference => Ok(reference),
        }
    }

    #[inline]
    pub(crate) fn class_of(&self, object: Ref) -> Step<&'static Class> {
        Ok(self.state.heap.get(object)?.class)
    }

    pub(super) fn new_object(&mut self, index: u16) -> Step {
        let class = self.linked_class(index)?;
        let object = self.instantiate(class)?;
        self.state.stack.push(object.into());
        Ok(())
    }

    /// Does what `new` does.
    #[inline]
    pub(crate) fn instantiate(&mut self, class: &'static Class) -> Step<Ref> {
        if class.file.access.has(Access::INTERFACE | Access::ABSTRACT) {
            return Err(Stop::linkage("InstantiationError", class));
        }
        self.initialize(class)?;
        Ok(self.allocate(class))
    }

    /// An instance on which no constructor has run.
    pub(crate) fn allocate(&mut self, class: &'static Class) -> Ref {
        self.check_heap();
        if class.has_finalizer {
            self.gap(ReasonCode::OutsideWorld, format!("the JVM may call {class}.finalize at any time"));
        }
        self.state.heap.allocate(Object::instance(class))
    }

    #[inline(always)]
    pub(super) fn get_field(&mut self, index: u16) -> Step {
        let link = self.linked_field(index, false)?;
        let object = self.non_null(self.state.stack.peek(0))?;
        let value = self.read_field(object, link.field, link.guard)?;
        self.state.stack.replace(1, value, link.slots);
        Ok(())
    }

    #[inline]
    pub(super) fn put_field(&mut self, index: u16) -> Step {
        let link = self.linked_field(index, false)?;
        let object = self.non_null(self.state.stack.peek(link.slots))?;
        self.write_linked(link, object)?;
        self.state.stack.discard(link.slots + 1);
        Ok(())
    }

    #[inline]
    pub(super) fn get_static(&mut self, index: u16) -> Step {
        let link = self.linked_field(index, true)?;
        self.initialize(link.field.class)?;
        let value = self.read_field(link.field.class.statics, link.field, link.guard)?;
        self.state.stack.push_slots(value, link.slots);
        Ok(())
    }

    pub(super) fn put_static(&mut self, index: u16) -> Step {
        let link = self.linked_field(index, true)?;
        self.initialize(link.field.class)?;
        self.write_linked(link, link.field.class.statics)?;
        self.state.stack.discard(link.slots);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn read_field(&mut self, object: Ref, field: &Field, guard: Option<FieldGuard>) -> Step<Value> {
        if let Some(guard) = guard
            && let Some(replacement) = guard(self, object, field)?
        {
            return Ok(replacement);
        }
        match self.state.heap.get(object)?.field(field.slot)? {
            Value::Choice(choice) => self.choose_field(object, field.slot, choice),
            Value::Void => self.fill_field(object, field),
            value => Ok(value),
        }
    }

    #[inline]
    fn write_linked(&mut self, link: &FieldLink, object: Ref) -> Step {
        let field = link.field;
        if field.info.access.has(Access::FINAL) && field.class != self.state.stack.top.method.class {
            return Err(Stop::linkage(
                "IllegalAccessError",
                format!("update of the final field {}.{}", field.class, field.info.name),
            ));
        }
        if let Some(guard) = link.guard {
            guard(self, object, field)?;
        }
        self.write_field(object, field, self.state.stack.peek(link.slots - 1))
    }

    #[inline]
    pub(crate) fn write_field(&mut self, object: Ref, field: &Field, value: Value) -> Step {
        let value = value.narrow(field.primitive())?;
        if self.is_member(object) {
            return self.write_member_field(object, field.slot, value);
        }
        self.state.heap.get_mut(object)?.set_field(field.slot, value)
    }

    /// Reads a field by name, for natives. For a static field, `object` is the class's `statics`.
    pub(crate) fn field(&self, object: Ref, name: &str) -> Step<Value> {
        let object = self.state.heap.get(object)?;
        object.field(object.class.field_named(name)?.slot)
    }

    /// Writes a field by name, for natives. For a static field, `object` is the class's `statics`.
    pub(crate) fn set_field(&mut self, object: Ref, name: &str, value: impl Into<Value>) -> Step {
        self.write_field(object, self.class_of(object)?.field_named(name)?, value.into())
    }

    /// `None` for null. As on a JVM, null needs no class to be resolved.
    #[inline]
    fn top_is_instance(&mut self, index: u16) -> Step<Option<bool>> {
        let object = self.state.stack.peek(0).reference()?;
        if object.is_null() {
            return Ok(None);
        }
        Ok(Some(self.class_of(object)?.is_subtype_of(self.linked_class(index)?)))
    }

    #[inline]
    pub(super) fn check_cast(&mut self, index: u16) -> Step {
        if self.top_is_instance(index)? == Some(false) {
            return Err(self.raise_with_jvm_message("java/lang/ClassCastException"));
        }
        Ok(())
    }

    pub(super) fn instance_of(&mut self, index: u16) -> Step {
        let is_instance = self.top_is_instance(index)? == Some(true);
        self.state.stack.replace(1, is_instance.into(), 1);
        Ok(())
    }

    pub(super) fn enter_monitor(&mut self) -> Step {
        let object = self.non_null(self.state.stack.peek(0))?;
        self.state.monitors.push(object);
        self.state.stack.discard(1);
        Ok(())
    }

    pub(super) fn exit_monitor(&mut self) -> Step {
        let object = self.non_null(self.state.stack.peek(0))?;
        if self.state.monitors.pop_if(|held| *held == object).is_none() {
            return Err(Stop::unsupported("monitors that are not released in the reverse order of their entry"));
        }
        self.state.stack.discard(1);
        Ok(())
    }

    /// The `java.lang.Class` object of `class`.
    pub(crate) fn mirror(&mut self, class: &'static Class) -> Step<Ref> {
        if self.state.heap.find(class.mirror).is_none() {
            let mirror = Object { role: Role::Mirror(class), ..Object::instance(self.loader.load("java/lang/Class")?) };
            self.state.heap.install(class.mirror, Rc::new(mirror));
            crate::natives::fill_mirror(self, class)?;
        }
        Ok(class.mirror)
    }

    /// The class that a `java.lang.Class` object stands for.
    pub(crate) fn mirrored(&mut self, mirror: Value) -> Step<&'static Class> {
        let mirror = self.non_null_argument(mirror)?;
        match self.state.heap.get(mirror)?.role {
            Role::Mirror(class) => Ok(class),
            _ => Err(Stop::bug("an object is used as a Class")),
        }
    }
}
