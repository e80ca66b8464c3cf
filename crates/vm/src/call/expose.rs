//! Gives up what is known of everything that earlier calls could have changed. A mistake here is a wrong `SAFE`.
//!
//! Each field of the program's that is not final, and each cell of an array, gets an arbitrary value. An object that
//! the JDK keeps state in becomes opaque. What stays is final fields, constant tables and immutable objects.

use crate::link::{Class, Field, Origin};
use crate::machine::Machine;
use crate::state::{Contents, Object, Ref, Role, State, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::Access;
use beanproof_contract::{Budget, Reason, ReasonCode};
use beanproof_term::Term;
use rustc_hash::FxHashSet;

/// The JDK's classes whose documentation says that they are immutable, and which hold no object of the program's.
const IMMUTABLE: [&str; 14] = [
    "java/lang/Class",
    "java/lang/Enum",
    "java/math/BigDecimal",
    "java/math/BigInteger",
    "java/math/MathContext",
    "java/nio/charset/Charset",
    "java/time/Duration",
    "java/time/Instant",
    "java/time/LocalDate",
    "java/time/LocalDateTime",
    "java/time/LocalTime",
    "java/util/Locale",
    "java/util/UUID",
    "java/util/regex/Pattern",
];

#[derive(Default)]
struct Walk {
    seen: FxHashSet<Ref>,
    pending: Vec<Ref>,
}

fn program_statics(state: &State) -> impl Iterator<Item = (Ref, &Object)> {
    state
        .heap
        .fixed_objects()
        .filter(|(reference, object)| object.class.statics == *reference && object.class.origin == Origin::Program)
}

fn exposed_objects(state: &State) -> impl Iterator<Item = (Ref, &Object)> {
    state
        .heap
        .allocated_objects()
        .filter(|(_, object)| matches!(object.role, Role::Exposed))
        .chain(program_statics(state))
}

impl Machine {
    /// `state`, with nothing known of what can change in it.
    pub fn exposed(&mut self, state: &State) -> Result<State, Reason> {
        let mut state = state.clone();
        let outcome = self.look_at(&mut state, |machine| Ok(machine.expose(Ref::NULL)));
        outcome.unwrap_or(Ok(())).map(|()| state).map_err(crate::launch::launch_failure)
    }

    /// The exposed `base` with one more class. A call may be what initializes it, so that must change nothing else.
    pub fn exposed_with(&mut self, base: &State, class: &str, budget: &Budget) -> Result<State, Reason> {
        let after = self.initialized(base, class, budget)?;
        let is_kept = |(reference, old): (Ref, &Object)| {
            after.heap.find(reference).is_some_and(|new| match (&old.contents, &new.contents) {
                (Contents::Fields(old), Contents::Fields(new)) => {
                    old.iter().zip(new).all(|(old, new)| old.is_identical(*new))
                }
                _ => std::ptr::eq(old, new),
            })
        };
        if !exposed_objects(base).all(is_kept) {
            let message =
                format!("the initialization of {} changes the state of other classes", class.replace('/', "."));
            return Err(Reason::new(ReasonCode::MutableState, message));
        }
        self.exposed(&after)
    }

    /// Starts from `root`, the program's statics, and all that was exposed before.
    pub(super) fn expose(&mut self, root: Ref) -> Step {
        let mut walk = Walk::default();
        walk.pending.extend(exposed_objects(&self.state).map(|(reference, _)| reference));
        walk.seen.extend(&walk.pending);
        if self.kept(root, &mut walk)? != root {
            return Err(Stop::bug("an object that a proof made is opaque"));
        }
        while let Some(reference) = walk.pending.pop() {
            let class = self.class_of(reference)?;
            let is_statics = class.statics == reference;
            if let Some(element) = class.component().and_then(Class::primitive) {
                let cells = Term::sequence_variable(self.fresh_id(), element);
                self.array_mut(reference)?.set_sequence(cells)?;
            }
            let owners = class
                .lineage()
                .take(if is_statics { 1 } else { usize::MAX })
                .filter(|owner| owner.origin != Origin::Jdk);
            for field in owners.flat_map(Class::fields).filter(|field| field.is_static() == is_statics) {
                self.expose_field(reference, field, &mut walk)?;
            }
            if !is_statics {
                self.state.heap.get_mut(reference)?.role = Role::Exposed;
            }
        }
        Ok(())
    }

    fn expose_field(&mut self, object: Ref, field: &Field, walk: &mut Walk) -> Step {
        let value = self.state.heap.get(object)?.field(field.slot)?;
        // Only the compiler's own code sees `$VALUES` and `$SwitchMap$…`.
        let is_of_compiler =
            field.is_static() && field.info.access.has(Access::SYNTHETIC) && field.info.name.starts_with('$');
        let is_constant = is_of_compiler || self.checking()?.catalog.is_constant_table(&field.class.name, field.info);
        let kept = match value {
            Value::Ref(table) if is_constant && self.array(table).is_ok() => {
                self.expose_cells(table, walk).map(|()| value)?
            }
            // What a mutable field held is walked too, since an argument may be that object.
            Value::Ref(held) => self.kept(held, walk)?.into(),
            Value::Choice(_) => {
                return Err(Stop::unsupported("an object whose constructor builds a list or tree of any size"));
            }
            _ => value,
        };
        let is_fixed = is_of_compiler || field.info.access.has(Access::FINAL) || field.class.origin == Origin::Support;
        let content = if is_fixed { kept } else { self.any_content(field) };
        self.state.heap.get_mut(object)?.set_field(field.slot, content)
    }

    /// The table itself does not change, but the objects in it may.
    fn expose_cells(&mut self, table: Ref, walk: &mut Walk) -> Step {
        if self.array(table)?.element.is_none() {
            for (index, cell) in (0..).zip(self.elements(table)?) {
                let kept = self.kept(cell.reference()?, walk)?;
                if kept != cell.reference()? {
                    self.array_mut(table)?.write(Value::Int(index), kept.into())?;
                }
            }
        }
        Ok(())
    }

    /// What stands for `reference` from now on.
    fn kept(&self, reference: Ref, walk: &mut Walk) -> Step<Ref> {
        if reference.is_null() || reference == Ref::OPAQUE || self.is_immutable(reference)? {
            return Ok(reference);
        }
        let object = self.state.heap.get(reference)?;
        let has_state_of_jdk = |class: &Class| {
            class.origin == Origin::Jdk
                && &*class.name != "java/lang/Enum"
                && class.fields().iter().any(|field| !field.is_static())
        };
        let is_opaque = match object.array() {
            Ok(array) => array.element.is_none(),
            Err(_) => object.class.lineage().any(has_state_of_jdk),
        };
        if is_opaque {
            // The caller may have taken an argument out of it, which a new arbitrary object stands for as well.
            return Ok(Ref::OPAQUE);
        }
        if !matches!(object.role, Role::Plain | Role::Exposed) {
            return Err(Stop::unsupported("an object whose constructor builds a list or tree of any size"));
        }
        walk.pending.extend(walk.seen.insert(reference).then_some(reference));
        Ok(reference)
    }

    fn is_immutable(&self, reference: Ref) -> Step<bool> {
        let (object, mut parts) = (self.state.heap.get(reference)?, Vec::new());
        let class = object.class;
        if let Ok(array) = object.array() {
            return Ok(array.element.is_none() && matches!(array.length, Value::Int(0)));
        }
        if !class.name.starts_with("java/util/ImmutableCollections$") {
            return Ok(self.is_value_class(class)
                || class.origin == Origin::Jdk && IMMUTABLE.iter().any(|listed| class.extends(listed)));
        }
        object.visit_references(|part| match self.array(part) {
            Ok(cells) if cells.listed().is_some() => cells.visit_references(|cell| parts.push(cell)),
            _ => parts.push(part),
        });
        let is_plain = |part: &Ref| {
            part.is_null()
                || self
                    .class_of(*part)
                    .is_ok_and(|class| self.is_value_class(class) || &*class.name == "java/lang/Object")
        };
        Ok(parts.iter().all(is_plain))
    }
}
