//! Folds the growing part of a heap into crowds. Which objects are folded decides only how precise the result is.

use super::crowd::{CELLS, Choice, LENGTH, Spread, Target};
use super::loose::Loose;
use crate::machine::Machine;
use crate::state::{Contents, Object, Overlay, Ref, Role, Slots, State, Value};
use crate::stop::{Step, Stop};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::rc::Rc;

/// The classes whose instances are all folded.
#[derive(Clone, Default, PartialEq)]
pub struct CrowdedClasses(BTreeSet<usize>);

impl Machine {
    /// Adds the classes of the objects that were made since `entry` and that another object holds, and those of the
    /// objects that link to their own kind.
    pub fn add_growing_classes(&mut self, classes: &mut CrowdedClasses, state: &State, entry: &State) {
        self.look_at(&mut state.clone(), |machine| {
            for holder in machine.reachable() {
                let holder_class = machine.class_of(holder)?;
                for held in machine.references_in(holder)? {
                    let class = machine.class_of(held)?;
                    let is_growing = entry.heap.find(held).is_none()
                        || class == holder_class && !class.extends("java/lang/Throwable");
                    if is_growing && !holder.is_fixed() && class.is_instance_class() && !machine.is_value_class(class) {
                        classes.0.insert(class.id);
                    }
                }
            }
            Ok(())
        });
    }

    /// `state`, with the instances of `classes` in crowds, and the arrays of references that changed since `entry` loose.
    pub fn fold(&mut self, state: &State, classes: &CrowdedClasses, entry: &State) -> Option<State> {
        let mut folded = self.unify(state, state, &mut |term, _| term)?.state;
        self.look_at(&mut folded, |machine| machine.fold_heap(classes, entry))?;
        Some(folded)
    }

    fn fold_heap(&mut self, classes: &CrowdedClasses, entry: &State) -> Step {
        let reachable = self.reachable();
        self.work += 50 * reachable.len() as u64;
        let (folded, loosened) = self.select(&reachable, classes, entry)?;
        if self.state.monitors.iter().chain(&*self.state.anchors).any(|held| folded.contains(held)) {
            return Err(Stop::unsupported("a crowd with an object that a monitor or a hidden caller holds"));
        }
        for &object in reachable.iter().filter(|object| loosened.contains(object)) {
            let loose = self.loosen(object)?;
            self.set_loose(object, loose)?;
        }
        for &object in reachable.iter().filter(|object| folded.contains(object)) {
            self.join_crowd(object)?;
        }

        let mut crowds = (*self.state.crowds).clone();
        for spread in crowds.values_mut().flatten() {
            match spread {
                Spread::Targets(choice) => *choice = self.redirect(*choice, &folded)?,
                // An invariant finds bounds for a new variable, which a term of many cases would not show.
                Spread::Among(term) if term.sort().is_integer() && !term.node().is_variable() => {
                    let named = self.fresh_like(*term);
                    self.require(named.equals(std::mem::replace(term, named)))?;
                }
                Spread::Same(_) | Spread::Among(_) => {}
            }
        }
        self.state.crowds = Rc::new(crowds);
        for &object in reachable.iter().filter(|object| !folded.contains(object)) {
            if self.references_in(object)?.iter().any(|held| folded.contains(held)) {
                self.redirect_contents(object, &folded)?;
            }
        }

        self.state.members.clear();
        let mut members = FxHashMap::default();
        let mut frames: Vec<_> = self
            .state
            .stack
            .frames_with_slots()
            .map(|(frame, slots)| (*frame, slots.values().collect::<Vec<_>>()))
            .collect();
        for slot in frames.iter_mut().flat_map(|(_, slots)| slots) {
            if let Value::Ref(object) = *slot
                && folded.contains(&object)
            {
                let member =
                    members.get(&object).copied().map_or_else(|| self.new_member(self.class_of(object)?), Ok)?;
                members.insert(object, member);
                *slot = member.into();
            }
        }
        self.state.stack.rebuild(frames);
        Ok(())
    }

    /// The objects to fold, and the other arrays to make loose.
    fn select(
        &self,
        reachable: &[Ref],
        classes: &CrowdedClasses,
        entry: &State,
    ) -> Step<(FxHashSet<Ref>, FxHashSet<Ref>)> {
        let (mut folded, mut loosened) = (FxHashSet::default(), FxHashSet::default());
        let is_new = |object: Ref| entry.heap.find(object).is_none();
        let goes_along = |object: &Ref| {
            let class = self.class_of(*object).ok().filter(|class| !object.is_fixed() && !self.is_value_class(class));
            class.is_some_and(|class| is_new(*object) || class.component().is_some())
        };
        folded.extend(self.crowd_references().into_iter().filter(goes_along));
        loop {
            let before = folded.len() + loosened.len();
            for &reference in reachable.iter().filter(|reference| !reference.is_fixed()) {
                let (object, held) = (self.state.heap.get(reference)?, self.references_in(reference)?);
                let has_changed = || {
                    entry.heap.find(reference).is_none_or(|old| !std::ptr::eq(old, object) && !same_cells(old, object))
                };
                if folded.contains(&reference) || self.is_member(reference) || classes.0.contains(&object.class.id) {
                    folded.insert(reference);
                    loosened.remove(&reference);
                } else if object.array().is_ok_and(|array| array.element.is_none())
                    && (has_changed() || held.iter().any(|held| folded.contains(held)))
                {
                    loosened.insert(reference);
                } else {
                    continue;
                }
                folded.extend(held.into_iter().filter(goes_along));
            }
            if folded.len() + loosened.len() == before && folded.is_disjoint(&loosened) {
                return Ok((folded, loosened));
            }
        }
    }

    fn join_crowd(&mut self, reference: Ref) -> Step {
        let object = self.state.heap.get(reference)?.clone();
        match (&object.role, &object.contents) {
            // Each write to a member has gone to its crowd already.
            (Role::Member, _) => {}
            _ if !matches!(object.role, Role::Plain)
                || object.identity_hash.is_some()
                || object.class.statics == reference =>
            {
                return Err(Stop::unsupported(format!("a crowd of {}", object.class)));
            }
            (_, Contents::Fields(fields)) => {
                Rc::make_mut(&mut self.state.crowds).entry(object.class.id).or_default();
                for (slot, &value) in fields.iter().enumerate() {
                    self.add_to_crowd(object.class, slot, value)?;
                }
            }
            (_, Contents::Array(array)) => {
                self.add_to_crowd(object.class, LENGTH, array.length)?;
                if array.element.is_none() {
                    let Loose { front, rest, .. } = self.loosen(reference)?;
                    let cells = self.choices.union(front, rest);
                    self.add_to_crowd(object.class, CELLS, Value::Choice(cells))?;
                }
            }
        }
        Ok(())
    }

    fn redirect(&mut self, choice: Choice, folded: &FxHashSet<Ref>) -> Step<Choice> {
        let redirected = |target| match target {
            Target::Object(object) if folded.contains(&object) => Ok(Target::Member(self.class_of(object)?.id)),
            other => Ok(other),
        };
        let targets = self.choices.targets(choice).into_iter().map(redirected).collect::<Step<Vec<_>>>()?;
        Ok(self.choices.of(targets))
    }

    fn redirect_contents(&mut self, object: Ref, folded: &FxHashSet<Ref>) -> Step {
        let Contents::Fields(fields) = self.state.heap.get(object)?.contents.clone() else {
            let Loose { filled, front, rest } = self.loosen(object)?;
            let (front, rest) = (self.redirect(front, folded)?, self.redirect(rest, folded)?);
            return self.set_loose(object, Loose { filled, front, rest });
        };
        for (slot, &value) in fields.iter().enumerate() {
            if matches!(value, Value::Choice(_)) || matches!(value, Value::Ref(held) if folded.contains(&held)) {
                let choice = self.choice_of(value)?;
                let redirected = Value::Choice(self.redirect(choice, folded)?);
                self.state.heap.get_mut(object)?.set_field(slot, redirected)?;
            }
        }
        Ok(())
    }

    fn objects_in(&self, choice: Choice) -> impl Iterator<Item = Ref> {
        self.choices.targets(choice).into_iter().filter_map(|target| match target {
            Target::Object(object) if !object.is_null() => Some(object),
            _ => None,
        })
    }

    fn crowd_references(&self) -> Vec<Ref> {
        let choices = self.state.crowds.values().flatten().filter_map(|spread| match spread {
            Spread::Targets(choice) => Some(*choice),
            _ => None,
        });
        choices.flat_map(|choice| self.objects_in(choice)).collect()
    }

    /// The objects that an object holds or may hold. What a string or builder holds is its own business.
    fn references_in(&self, reference: Ref) -> Step<Vec<Ref>> {
        let (object, mut held) = (self.state.heap.get(reference)?, Vec::new());
        if object.class == self.strings.class && object.class.statics != reference {
            return Ok(held);
        }
        object.visit_references(|other| held.extend((!other.is_null()).then_some(other)));
        let choices: Vec<Choice> = match &object.contents {
            Contents::Fields(fields) => fields
                .iter()
                .filter_map(|field| if let Value::Choice(choice) = field { Some(*choice) } else { None })
                .collect(),
            Contents::Array(array) => {
                if let Overlay::Loose(loose) = array.overlay {
                    vec![loose.front, loose.rest]
                } else {
                    Vec::new()
                }
            }
        };
        held.extend(choices.into_iter().flat_map(|choice| self.objects_in(choice)));
        Ok(held)
    }

    pub(crate) fn reachable(&self) -> Vec<Ref> {
        let state = &self.state;
        let roots = state
            .stack
            .references()
            .chain(state.monitors.iter().chain(&*state.anchors).copied())
            .chain(state.heap.fixed_objects().map(|(fixed, _)| fixed));
        let mut pending: Vec<Ref> = roots.chain(self.crowd_references()).filter(|root| !root.is_null()).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(object) = pending.pop() {
            if seen.insert(object) {
                found.push(object);
                pending.extend(self.references_in(object).unwrap_or_default());
            }
        }
        found
    }
}

/// Whether two arrays of references hold the same objects.
fn same_cells(one: &Object, other: &Object) -> bool {
    let cells = |object: &Object| {
        object.array().ok()?.listed()?.iter().map(|cell| cell.reference().ok()).collect::<Option<Vec<_>>>()
    };
    cells(one).is_some_and(|own| Some(own) == cells(other))
}
