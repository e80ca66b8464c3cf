//! Crowds: any number of objects of one class, summed up by what each of their fields may hold. With them a list, a tree
//! or an array of rows that grows in a loop has one shape. Only proofs make them.
//!
//! A field or cell may hold a [`Value::Choice`], and reading it forks once for each target. A crowd as the target gives a
//! *member*: an object of its own, which may be the same reference as any other member. So a write to one member also
//! goes to the crowd, and to the other members as something that may have happened.

use crate::link::Class;
use crate::machine::Machine;
use crate::state::{Array, Contents, Object, Overlay, Ref, Role, Value};
use crate::stop::{Step, Stop};
use crate::text::Text;
use beanproof_lang::Primitive;
use beanproof_term::Term;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The slots of a crowd of arrays. Primitive cells have none, and are arbitrary.
pub const LENGTH: usize = 0;
pub const CELLS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// This object, or null.
    Object(Ref),
    /// A member of the crowd of the class with this id.
    Member(usize),
    /// Any string or box of the class with this id.
    AnyValue(usize),
}

/// A set of targets, by its number in [`Choices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub(crate) u32);

#[derive(Default)]
pub struct Choices(indexmap::IndexSet<BTreeSet<Target>, rustc_hash::FxBuildHasher>);

impl Choices {
    pub fn of(&mut self, targets: impl IntoIterator<Item = Target>) -> Choice {
        Choice(self.0.insert_full(targets.into_iter().collect()).0 as u32)
    }

    pub fn targets(&self, choice: Choice) -> Vec<Target> {
        self.0[choice.0 as usize].iter().copied().collect()
    }

    pub fn union(&mut self, one: Choice, other: Choice) -> Choice {
        self.of([self.targets(one), self.targets(other)].concat())
    }
}

/// What one slot holds across a crowd.
#[derive(Clone, Copy)]
pub enum Spread {
    /// This number, in every member.
    Same(Term),
    /// In each member, a number that this term can be. The term never reaches the program, so no decision narrows it.
    Among(Term),
    Targets(Choice),
}

impl Machine {
    pub(crate) fn is_value_class(&self, class: &Class) -> bool {
        class == self.strings.class || Primitive::ALL.iter().any(|primitive| *primitive.box_class() == *class.name)
    }

    /// The choice that includes a reference, or is the given choice.
    pub(crate) fn choice_of(&mut self, value: Value) -> Step<Choice> {
        let target = match value {
            Value::Choice(choice) => return Ok(choice),
            Value::Ref(null) if null.is_null() => Target::Object(Ref::NULL),
            other => match self.state.heap.get(other.reference()?)? {
                object if matches!(object.role, Role::Member) => Target::Member(object.class.id),
                object if self.is_value_class(object.class) && object.identity_hash.is_none() => {
                    Target::AnyValue(object.class.id)
                }
                _ => Target::Object(other.reference()?),
            },
        };
        Ok(self.choices.of([target]))
    }

    pub(crate) fn widen(&mut self, choice: Choice, value: Value) -> Step<Choice> {
        let more = self.choice_of(value)?;
        Ok(self.choices.union(choice, more))
    }

    /// Forks once for each target. It must be the instruction's last decision.
    pub(crate) fn choose(&mut self, choice: Choice) -> Step<Ref> {
        let (targets, which) = (self.choices.targets(choice), Term::variable(self.state.next_variable, Primitive::Int));
        let (&last, others) = targets.split_last().ok_or(crate::stop::Event::Infeasible)?;
        let target = (0..)
            .zip(others)
            .find(|&(index, _)| self.decide(which.equals(Term::int(index))))
            .map_or(last, |(_, target)| *target);
        self.fresh_id();
        match target {
            Target::Object(object) => Ok(object),
            Target::Member(class) => self.new_member(self.loader.classes()[class]),
            Target::AnyValue(class) => self.any_value(self.loader.classes()[class]),
        }
    }

    /// Reads a field that holds a choice. The field keeps the outcome, so that a second read agrees.
    #[cold]
    pub(crate) fn choose_field(&mut self, object: Ref, slot: usize, choice: Choice) -> Step<Value> {
        let chosen = Value::Ref(self.choose(choice)?);
        self.state.heap.get_even_if_member(object)?.set_field(slot, chosen)?;
        Ok(chosen)
    }

    fn any_value(&mut self, class: &'static Class) -> Step<Ref> {
        let mut object = Object::instance(class);
        if class == self.strings.class {
            object.role = Role::Text(Text::variable(self.fresh_id(), 0..=i32::MAX));
        } else {
            let field = class.field_named("value")?;
            object.set_field(field.slot, self.fresh(field.primitive().unwrap_or(Primitive::Int)).into())?;
        }
        Ok(self.state.heap.allocate(Object { is_vague: true, ..object }))
    }

    pub(super) fn new_member(&mut self, class: &'static Class) -> Step<Ref> {
        let member = self.member_object(class)?;
        let member = self.state.heap.allocate(member);
        self.state.members.push(member);
        Ok(member)
    }

    /// Forgets what is known of each member beyond what its crowd says.
    pub(super) fn refresh_members(&mut self) -> Step {
        for member in self.state.members.clone() {
            let object = self.member_object(self.class_of(member)?)?;
            self.state.heap.install(member, Rc::new(object));
        }
        Ok(())
    }

    fn member_object(&mut self, class: &'static Class) -> Step<Object> {
        let spreads = self.state.crowds.get(&class.id).cloned().ok_or_else(|| Stop::bug("a member has no crowd"))?;
        let values = spreads.into_iter().map(|spread| self.sample(spread)).collect::<Step<Vec<_>>>()?;
        let contents = match class.component().map(Class::primitive) {
            None => Contents::Fields(values.into()),
            Some(element) => {
                let overlay = match element {
                    Some(primitive) => Overlay::Sequence(Term::sequence_variable(self.fresh_id(), primitive)),
                    None => Overlay::everywhere(self.choice_of(values[CELLS])?),
                };
                Contents::Array(Array { element, length: values[LENGTH], cells: Default::default(), overlay })
            }
        };
        Ok(Object { role: Role::Member, is_vague: true, ..Object::new(class, contents) })
    }

    fn sample(&mut self, spread: Spread) -> Step<Value> {
        Ok(match spread {
            Spread::Same(term) => term.into(),
            Spread::Targets(choice) => Value::Choice(choice),
            Spread::Among(term) => {
                let (sort, value) = (term.sort(), self.fresh_like(term));
                if sort.is_integer() {
                    let (low, high) = self.state.path.range(term);
                    self.require(
                        Term::integer(sort, low).less_eq(value).and(value.less_eq(Term::integer(sort, high))),
                    )?;
                }
                value.into()
            }
        })
    }

    pub(super) fn fresh_like(&mut self, number: Term) -> Term {
        self.fresh(number.sort().widest_type())
    }

    fn either(&mut self, one: Term, other: Term) -> Term {
        self.fresh(Primitive::Boolean).equals(Term::int(0)).ite(one, other)
    }

    /// Adds a value to what a slot may hold across the crowd of `class`. A new crowd gets its slots in order.
    pub(crate) fn add_to_crowd(&mut self, class: &Class, slot: usize, value: Value) -> Step {
        let old = self.state.crowds.get(&class.id).and_then(|spreads| spreads.get(slot)).copied();
        let new = match (old, value) {
            (None, Value::Ref(_) | Value::Choice(_)) => Spread::Targets(self.choice_of(value)?),
            (None, _) => Spread::Same(value.term()?),
            (Some(Spread::Targets(choice)), _) => Spread::Targets(self.widen(choice, value)?),
            (Some(Spread::Same(term)), _) if term == value.term()? => return Ok(()),
            (Some(Spread::Same(term) | Spread::Among(term)), _) => Spread::Among(self.either(term, value.term()?)),
        };
        let spreads = Rc::make_mut(&mut self.state.crowds).entry(class.id).or_default();
        match spreads.get_mut(slot) {
            Some(spread) => *spread = new,
            None => spreads.push(new),
        }
        Ok(())
    }

    fn members_of(&self, class: &Class) -> Vec<Ref> {
        let is_of_class = |member: &Ref| self.class_of(*member).is_ok_and(|own| own == class);
        self.state.members.iter().copied().filter(is_of_class).collect()
    }

    #[inline]
    pub(crate) fn is_member(&self, object: Ref) -> bool {
        !self.state.members.is_empty()
            && self.state.heap.find(object).is_some_and(|object| matches!(object.role, Role::Member))
    }

    #[cold]
    pub(crate) fn write_member_field(&mut self, written: Ref, slot: usize, value: Value) -> Step {
        let class = self.class_of(written)?;
        self.add_to_crowd(class, slot, value)?;
        for member in self.members_of(class) {
            let now = match self.state.heap.get(member)?.field(slot)? {
                _ if member == written => value,
                old @ (Value::Ref(_) | Value::Choice(_)) => {
                    let old = self.choice_of(old)?;
                    Value::Choice(self.widen(old, value)?)
                }
                old => self.either(old.term()?, value.term()?).into(),
            };
            self.state.heap.get_even_if_member(member)?.set_field(slot, now)?;
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn write_member_cell(&mut self, written: Ref, index: Value, value: Value) -> Step {
        let class = self.class_of(written)?;
        if matches!(value, Value::Ref(_)) {
            self.add_to_crowd(class, CELLS, value)?;
        }
        for member in self.members_of(class) {
            let overlay = match self.array(member)?.overlay {
                Overlay::Sequence(cells) => {
                    let stored = cells.store(index.term()?, value.term()?);
                    Overlay::Sequence(if member == written { stored } else { self.either(cells, stored) })
                }
                Overlay::Loose(loose) => Overlay::everywhere(self.widen(loose.rest, value)?),
                _ => return Err(Stop::bug("a member of a crowd of arrays has cells")),
            };
            self.state.heap.get_even_if_member(member)?.array_mut()?.overlay = overlay;
        }
        Ok(())
    }
}
