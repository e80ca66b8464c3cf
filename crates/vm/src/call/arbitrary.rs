//! Any value of a type, for proofs. A field that holds [`Value::Void`] gets one when it is first read.
//!
//! Where the values of a type cannot be listed, there is [`Ref::OPAQUE`]: it can be passed on and compared, and whatever
//! looks at it is stuck.

use crate::link::{Class, Field, Method};
use crate::machine::Machine;
use crate::natives::{Native, Reply};
use crate::state::{Array, Contents, Object, Ref, Role, Value};
use crate::stop::{Event, Step, Stop};
use crate::text::Text;
use beanproof_classes::Access;
use beanproof_term::Term;

const CHOICE: &str = "which objects the arguments and fields are";
const LONGEST_ON_HOTSPOT: i32 = i32::MAX - 2;

#[derive(Clone, Copy)]
enum Case {
    Existing(Ref),
    New(&'static Class),
}

impl Machine {
    #[cold]
    pub(crate) fn fill_field(&mut self, object: Ref, field: &Field) -> Step<Value> {
        // A class that is missing has no instances, but another deployment may have it.
        let value = match self.loader.of_type(&field.field_type) {
            Ok(class) => self.arbitrary(class, true, true)?,
            Err(_) => [Ref::OPAQUE, Ref::NULL][usize::from(self.world_choice(CHOICE))],
        };
        self.write_field(object, field, value.into())?;
        Ok(value.into())
    }

    /// Natives know nothing of opaque objects. One that gets or finds one may take it for what it is not.
    #[cold]
    pub(crate) fn call_native_on_any(
        &mut self,
        native: Native,
        method: &'static Method,
        arguments: &[Value],
    ) -> Step<Reply> {
        if &*method.class.name == "beanproof/Call" {
            return native(self, method, arguments);
        }
        if arguments.iter().any(|argument| matches!(argument, Value::Ref(object) if *object == Ref::OPAQUE)) {
            return Err(Stop::opaque());
        }
        self.state.heap.has_missed_opaque.set(false);
        let reply = native(self, method, arguments);
        if self.state.heap.has_missed_opaque.get() { Err(Stop::opaque()) } else { reply }
    }

    /// Leaves out the executions in which a given string or array is longer than `most`.
    pub(super) fn limit_length(&mut self, length: Value, most: i32) -> Step {
        match length {
            Value::Symbolic(length) => self.require(length.less_eq(Term::int(most))),
            _ => Ok(()),
        }
    }

    /// It must be the instruction's last decision.
    pub(super) fn arbitrary(&mut self, class: &'static Class, may_be_new: bool, may_be_null: bool) -> Step<Ref> {
        let mut cases = self.cases_of(class)?;
        cases.retain(|case| may_be_new || matches!(case, Case::Existing(_)));
        cases.extend(may_be_null.then_some(Case::Existing(Ref::NULL)));
        let chosen = match cases.len() {
            0 => return Err(Event::Finished.into()),
            1 => 0,
            count @ ..=127 => self.world_index(count as i32, CHOICE)?,
            _ => return Err(Stop::unsupported(format!("a value that may be any of over 127 objects of {class}"))),
        };
        match cases[chosen as usize] {
            Case::Existing(object) => Ok(object),
            Case::New(class) => self.any_object(class).map(|object| self.state.heap.allocate(object)),
        }
    }

    fn cases_of(&mut self, class: &'static Class) -> Step<Vec<Case>> {
        if self.is_value_class(class) {
            self.initialize(class)?;
            return Ok(vec![Case::New(class)]);
        }
        if let Some(base) =
            class.lineage().find(|base| base.superclass.is_some_and(|parent| &*parent.name == "java/lang/Enum"))
        {
            self.initialize(base)?;
            let constants = base.fields().iter().filter(|field| field.info.access.has(Access::ENUM));
            let constants = constants.map(|field| self.state.heap.get(base.statics)?.field(field.slot)?.reference());
            let constants = constants.collect::<Step<Vec<_>>>()?;
            let fits = |constant: &Ref| self.class_of(*constant).map_or(true, |own| own.is_subtype_of(class));
            return Ok(constants.into_iter().filter(fits).map(Case::Existing).collect());
        }
        let mut cases = Vec::new();
        if class.component().is_some_and(|component| component.primitive().is_some()) {
            cases.push(Case::New(class));
        } else if let Some(listed) = self.checking()?.catalog.clone().cases_of(&class.name) {
            if !class.file.access.has(Access::FINAL) {
                self.rely_on("no class outside the inputs extends a class of the inputs");
            }
            for case in listed {
                let case = self.loader.load(case.name())?;
                self.initialize(case)?;
                cases.extend((!case.extends("java/lang/Enum")).then_some(Case::New(case)));
            }
        } else {
            return Ok(vec![Case::Existing(Ref::OPAQUE)]);
        }
        let is_candidate = |object: &Object| matches!(object.role, Role::Exposed) && object.class.is_subtype_of(class);
        let existing = self.state.heap.allocated_objects().filter(|(_, object)| is_candidate(object));
        cases.extend(existing.map(|(reference, _)| Case::Existing(reference)));
        Ok(cases)
    }

    fn any_object(&mut self, class: &'static Class) -> Step<Object> {
        if class == self.strings.class {
            let text = Text::variable(self.fresh_id(), 0..=i32::MAX);
            self.limit_length(text.length.into(), LONGEST_ON_HOTSPOT)?;
            return Ok(Object { is_vague: true, ..self.string_object(text) });
        }
        if let Some(element) = class.component().and_then(Class::primitive) {
            let id = self.fresh_id();
            let array =
                Array::of_sequence(element, Term::length_variable(id).into(), Term::sequence_variable(id, element));
            self.limit_length(array.length, LONGEST_ON_HOTSPOT)?;
            return Ok(Object { role: Role::Exposed, ..Object::new(class, Contents::Array(array)) });
        }
        let is_value = self.is_value_class(class);
        let mut object = Object {
            role: if is_value { Role::Plain } else { Role::Exposed },
            is_vague: is_value,
            ..Object::instance(class)
        };
        for field in class.lineage().flat_map(Class::fields).filter(|field| !field.is_static()) {
            object.set_field(field.slot, self.any_content(field))?;
        }
        Ok(object)
    }

    pub(super) fn any_content(&mut self, field: &Field) -> Value {
        field.primitive().map_or(Value::Void, |primitive| self.fresh(primitive).into())
    }
}
