//! Lays one object over another.
//!
//! Strings and boxes are laid over each other by value, or `s += x` and `count++` would change the heap's shape. The
//! result of two different ones is *vague*: it may or may not be the same reference as any other of equal value.

use super::Loose;
use super::unify::{Unifier, same_place};
use crate::machine::Machine;
use crate::state::{Array, Contents, Object, Overlay, Ref, Role, Value};
use crate::stop::Step;
use crate::text::{Builder, Text};
use beanproof_term::Term;
use std::rc::Rc;

impl Unifier<'_> {
    pub(super) fn both<A, T>(&mut self, one: A, other: A, look: impl Fn(&mut Machine, A) -> Step<T>) -> Option<(T, T)> {
        let first = self.machine.look_at(&mut self.first, |machine| look(machine, one))?;
        Some((first, self.machine.look_at(&mut self.second, |machine| look(machine, other))?))
    }

    /// Whether both are finished strings or boxes whose identity hash code was never asked for.
    pub(super) fn is_value(&mut self, one: Ref, other: Ref) -> Option<bool> {
        let (first, second) = (self.first.heap.find(one)?, self.second.heap.find(other)?);
        let is_hashed = |object: &Object| object.identity_hash.is_some() || object.is_pinned;
        if is_hashed(first) || is_hashed(second) || first.class.statics == one {
            return Some(false);
        }
        if first.class != self.machine.strings.class {
            return Some(self.machine.is_value_class(first.class));
        }
        let is_constructed = |machine: &mut Machine, string| {
            Ok(machine.summarised_text(string)?.is_some() || !machine.field(string, "value")?.reference()?.is_null())
        };
        Some(self.strings_are_whole && self.both(one, other, is_constructed)? == (true, true))
    }

    pub(super) fn value_object(&mut self, one: Ref, other: Ref) -> Option<Ref> {
        if let Some(&known) = self.value_pairs.get(&(one, other)) {
            return Some(known);
        }
        let (first, second) = (self.first.heap.find(one)?, self.second.heap.find(other)?);
        let is_vague = one != other || first.is_vague || second.is_vague;
        if !is_vague && one.is_fixed() {
            return Some(one);
        }
        let (class, was_vague, shared) = (first.class, first.is_vague, (first.shared_if, second.shared_if));
        // A string is made anew, since the form in which its bytes were stored rests on its path.
        let mut object = if class == self.machine.strings.class {
            let (text, other_text) = self.both(one, other, |machine, string| machine.text_of(string))?;
            let text = self.text(text, other_text)?;
            self.machine.look_at(&mut self.result.state, |machine| Ok(machine.string_object(text)))?
        } else {
            let (value, other_value) = self.both(one, other, |machine, boxed| machine.field(boxed, "value"))?;
            let mut boxed = Object::instance(class);
            boxed.set_field(class.field_named("value").ok()?.slot, self.value(value, other_value)?).ok()?;
            boxed
        };
        object.is_vague = is_vague;
        object.shared_if = if is_vague { None } else { self.shared_if(shared)? };
        let heap = &mut self.result.state.heap;
        let result = if is_vague == was_vague && self.reused_values.insert(one) {
            heap.install(one, Rc::new(object));
            one
        } else {
            (self.result.is_reshaped, self.result.is_aligned) = (true, false);
            heap.allocate(object)
        };
        self.value_pairs.insert((one, other), result);
        Some(result)
    }

    fn shared_if(&mut self, conditions: (Option<Term>, Option<Term>)) -> Option<Option<Term>> {
        if conditions == (None, None) {
            return Some(None);
        }
        let never = Term::bool(false);
        self.term(conditions.0.unwrap_or(never), conditions.1.unwrap_or(never)).map(Some)
    }

    fn text(&mut self, one: Text, other: Text) -> Option<Text> {
        Some(Text { length: self.term(one.length, other.length)?, units: self.term(one.units, other.units)? })
    }

    fn builder(&mut self, one: Builder, other: Builder) -> Option<Role> {
        let text = self.text(one.text, other.text)?;
        let (is_wide, capacity) = (self.term(one.is_wide, other.is_wide)?, self.term(one.capacity, other.capacity)?);
        Some(Role::Builder(Rc::new(Builder { text, is_wide, capacity })))
    }

    pub(super) fn object(&mut self, one: Ref, other: Ref) -> Option<()> {
        let (first, second) = (self.first.heap.shared(one)?, self.second.heap.shared(other)?);
        if let (Ok(Value::Int(length)), Ok(Value::Int(_))) =
            (first.array().map(|array| array.length), second.array().map(|array| array.length))
        {
            self.result.lengths.push(length);
        }
        if Rc::ptr_eq(&first, &second) && is_constant_table(&first) {
            return Some(());
        }
        // Naming each field makes a new one a compile error here.
        let Object { class, contents, role, shared_if, identity_hash, is_vague, is_pinned } = &*first;
        (*is_vague == second.is_vague).then_some(())?;
        self.result.is_reshaped |= second.is_pinned && !is_pinned;
        let is_pinned = *is_pinned || second.is_pinned;
        (!is_pinned || one == other && shared_if.is_none() && second.shared_if.is_none()).then_some(())?;
        let identity_hash = match (identity_hash, second.identity_hash) {
            (None, None) => None,
            (hash, other_hash) => Some(self.term((*hash)?, other_hash?)?),
        };
        let is_builder = class.statics != one
            && class.superclass.is_some_and(|parent| &*parent.name == "java/lang/AbstractStringBuilder");
        let has_content = |machine: &mut Machine, builder| {
            Ok(machine.summarised_builder(builder)?.is_some()
                || !machine.field(builder, "value")?.reference()?.is_null())
        };
        let (role, contents) =
            if is_builder && self.strings_are_whole && self.both(one, other, has_content)? == (true, true) {
                let (content, other_content) = self.both(one, other, |machine, builder| machine.builder_of(builder))?;
                (self.builder(content, other_content)?, Contents::Fields(class.blank_instance.clone()))
            } else if [&first, &second]
                .iter()
                .any(|object| object.array().is_ok_and(|array| matches!(array.overlay, Overlay::Loose(_))))
            {
                (
                    self.role(role, &second.role)?,
                    Contents::Array(self.loose_array((one, first.array().ok()?), (other, second.array().ok()?))?),
                )
            } else {
                (self.role(role, &second.role)?, self.contents(contents, &second.contents)?)
            };
        let shared_if = self.shared_if((*shared_if, second.shared_if))?;
        let mut object = Object { class, contents, role, shared_if, identity_hash, is_vague: *is_vague, is_pinned };
        if let Role::Builder(content) = &object.role {
            object.set_field(class.field_named("count").ok()?.slot, content.text.length.into()).ok()?;
        }
        self.result.state.heap.count_unlisted(&object);
        self.result.state.heap.install(one, Rc::new(object));
        Some(())
    }

    fn role(&mut self, one: &Role, other: &Role) -> Option<Role> {
        let is_same = match (one, other) {
            (Role::Text(text), Role::Text(other)) => return self.text(*text, *other).map(Role::Text),
            (Role::Builder(content), Role::Builder(other)) => return self.builder(**content, **other),
            (Role::Mirror(class), Role::Mirror(other)) => class == other,
            (Role::Trace(frames), Role::Trace(others)) => {
                frames.len() == others.len()
                    && frames.iter().zip(others.iter()).all(|(frame, other)| same_place(frame, other))
            }
            (
                Role::Plain
                | Role::Member
                | Role::Exposed
                | Role::Unordered
                | Role::Clearable
                | Role::Unseeded
                | Role::Traversed
                | Role::ReadAhead,
                _,
            ) => std::mem::discriminant(one) == std::mem::discriminant(other),
            (Role::Text(_) | Role::Builder(_) | Role::Mirror(_) | Role::Trace(_), _) => false,
        };
        is_same.then(|| one.clone())
    }

    fn contents(&mut self, one: &Contents, other: &Contents) -> Option<Contents> {
        match (one, other) {
            (Contents::Fields(fields), Contents::Fields(others)) if fields.len() == others.len() => self
                .values(fields.iter().copied(), others.iter().copied())
                .map(|fields| Contents::Fields(fields.into())),
            (Contents::Array(array), Contents::Array(other)) => self.array(array, other).map(Contents::Array),
            _ => None,
        }
    }

    fn values(
        &mut self,
        values: impl Iterator<Item = Value>,
        others: impl Iterator<Item = Value>,
    ) -> Option<Vec<Value>> {
        values.zip(others).map(|(value, other)| self.value(value, other)).collect()
    }

    fn loose_array(&mut self, (one, array): (Ref, &Array), (other, other_array): (Ref, &Array)) -> Option<Array> {
        self.result.is_reshaped |= !matches!(array.overlay, Overlay::Loose(_));
        let (own, others) = self.both(one, other, |machine, array| machine.loosen(array))?;
        let (length, filled) = (self.value(array.length, other_array.length)?, self.term(own.filled, others.filled)?);
        let loose =
            Loose { filled, front: self.choice(own.front, others.front)?, rest: self.choice(own.rest, others.rest)? };
        Some(Array { element: None, length, cells: Default::default(), overlay: Overlay::Loose(loose) })
    }

    fn array(&mut self, one: &Array, other: &Array) -> Option<Array> {
        let same_cell_count = one.cells.len() == other.cells.len();
        self.machine.work += one.cells.len() as u64;
        let length = self.value(one.length, other.length)?;
        let overlay = match (&one.overlay, &other.overlay) {
            (Overlay::None, Overlay::None) if same_cell_count => {
                return Some(Array::of_values(one.element, self.values(one.cells.iter(), other.cells.iter())?));
            }
            (Overlay::Writes(writes), Overlay::Writes(others)) if same_cell_count && writes.len() == others.len() => {
                let cells = Array::of_values(None, self.values(one.cells.iter(), other.cells.iter())?);
                let writes = writes
                    .iter()
                    .zip(others)
                    .map(|(write, other)| Some((self.term(write.0, other.0)?, self.reference(write.1, other.1)?)));
                return Some(Array { length, overlay: Overlay::Writes(writes.collect::<Option<_>>()?), ..cells });
            }
            (Overlay::Units(units), Overlay::Units(others)) => Overlay::Units(self.term(*units, *others)?),
            _ => Overlay::Sequence(self.term(one.sequence().ok()?, other.sequence().ok()?)?),
        };
        Some(Array { element: one.element, length, cells: Default::default(), overlay })
    }
}

fn is_constant_table(object: &Object) -> bool {
    let is_constant = |array: &Array| {
        array.element.is_some() && array.listed().is_some_and(|cells| !cells.iter().any(Value::is_symbolic))
    };
    object.identity_hash.is_none() && matches!(&object.contents, Contents::Array(array) if is_constant(array))
}
