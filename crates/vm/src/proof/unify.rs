//! Lays one state over another. They must have the same frames, and heaps of the same shape from the live slots and the
//! static fields down. Then they differ only in numbers and sequences, and the caller says what to put in each place.

use super::crowd::{Choice, Spread, Target};
use crate::link::Origin;
use crate::machine::Machine;
use crate::state::{Frame, Object, Ref, Role, Slots, State, Value};
use beanproof_term::{Const, Term};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Unified {
    /// The first state, with the combined terms.
    pub state: State,
    /// Whether it differs from the first state in more than terms: by a vaguer object, a wider choice or a new pin.
    pub is_reshaped: bool,
    /// Whether each object was laid over the object with the same reference.
    pub is_aligned: bool,
    /// The numbers that stand in the same place in both.
    pub constants: Vec<Const>,
    /// The lengths among them of arrays, nearest to the innermost frame first.
    pub lengths: Vec<i32>,
}

pub(super) struct Unifier<'a> {
    pub machine: &'a mut Machine,
    pub first: State,
    pub second: State,
    pub result: Unified,
    combine: &'a mut dyn FnMut(Term, Term) -> Term,
    /// Objects with identity pair up one to one.
    partners: FxHashMap<Ref, Ref>,
    taken: FxHashSet<Ref>,
    pending: std::collections::VecDeque<(Ref, Ref)>,
    /// Strings and boxes pair up freely, and each pair has a result.
    pub value_pairs: FxHashMap<(Ref, Ref), Ref>,
    pub reused_values: FxHashSet<Ref>,
    pub strings_are_whole: bool,
}

impl Machine {
    /// `combine` gets each pair of terms that stand in the same place, unless they are the same constant. The places come
    /// in a fixed order, the innermost frame first.
    pub fn unify(
        &mut self,
        first: &State,
        second: &State,
        combine: &mut dyn FnMut(Term, Term) -> Term,
    ) -> Option<Unified> {
        let mut unifier = Unifier {
            machine: self,
            first: first.clone(),
            second: second.clone(),
            result: Unified {
                state: flags_of_both(first, second)?,
                is_reshaped: false,
                is_aligned: true,
                constants: Vec::new(),
                lengths: Vec::new(),
            },
            combine,
            partners: FxHashMap::default(),
            taken: FxHashSet::default(),
            pending: Default::default(),
            value_pairs: FxHashMap::default(),
            reused_values: FxHashSet::default(),
            strings_are_whole: first.strings_are_whole(),
        };
        let done = unifier.unify_all(first, second);
        let visited = unifier.partners.len();
        let result = unifier.result;
        self.work += 100 + 20 * visited as u64;
        done.map(|()| result)
    }
}

/// The first state, if the two agree in everything that is neither stack nor heap.
fn flags_of_both(first: &State, second: &State) -> Option<State> {
    // Naming each field makes a new one a compile error here.
    let State {
        path: _,
        trail: _,
        stack: _,
        heap: _,
        monitors,
        suspended,
        pool,
        hashed_shared,
        inputs: _,
        next_variable,
        entered_main,
        entered_with_witness: _,
        startup_failure: _,
        overflow,
        outlives_errors,
        is_optional: _,
        guide: _,
        call,
        approximated_by: _,
        world_choice: _,
        is_generalised: _,
        crowds: _,
        members: _,
        anchors: _,
        null_in_jdk: _,
    } = second;
    let agree = monitors.len() == first.monitors.len()
        && call.met_own_null == first.call.met_own_null
        && suspended.is_empty()
        && first.suspended.is_empty()
        && std::rc::Rc::ptr_eq(pool, &first.pool)
        && hashed_shared.is_empty()
        && first.hashed_shared.is_empty()
        && (*entered_main, *overflow, *outlives_errors) == (first.entered_main, first.overflow, first.outlives_errors);
    agree.then(|| State {
        next_variable: first.next_variable.max(*next_variable),
        is_generalised: true,
        ..first.clone()
    })
}

pub(super) fn same_place(one: &Frame, other: &Frame) -> bool {
    std::ptr::eq(one.body, other.body) && one.pc == other.pc && one.kind == other.kind
}

impl Unifier<'_> {
    fn unify_all(&mut self, first: &State, second: &State) -> Option<()> {
        (first.stack.top.depth == second.stack.top.depth).then_some(())?;
        self.result.state.heap.unlisted_cells = None;
        // They go first, so that no other pair of strings takes their references.
        for &anchor in &*first.anchors {
            (self.reference(anchor, anchor)? == anchor).then_some(())?;
        }
        let mut frames = Vec::new();
        for ((frame, slots), (other, other_slots)) in
            first.stack.frames_with_slots().zip(second.stack.frames_with_slots())
        {
            (same_place(frame, other) && slots.len() == other_slots.len()).then_some(())?;
            // Natives look at the receivers of the JDK's frames.
            let is_live = |at: usize| {
                at >= frame.body.code.max_locals.into()
                    || at == 0 && frame.method.class.origin != Origin::Program && frame.method.argument_slots > 0
                    || frame.body.outline().is_live(frame.pc, at)
            };
            let slots = (0..slots.len()).map(|at| {
                if is_live(at) { self.value(slots.value(at), other_slots.value(at)) } else { Some(Value::Void) }
            });
            frames.push((*frame, slots.collect::<Option<Vec<_>>>()?));
        }
        self.result.state.stack.rebuild(frames);
        self.unify_pending()?;
        for (&held, &other) in first.monitors.iter().zip(&second.monitors) {
            (self.reference(held, other)? == held).then_some(())?;
        }
        for pooled in first.pool.references() {
            (self.reference(pooled, pooled)? == pooled).then_some(())?;
        }
        for (own, others) in [(first, second), (second, first)] {
            for (reference, object) in own.heap.fixed_objects() {
                let is_statics = object.class.statics == reference;
                match others.heap.find(reference) {
                    Some(_) if is_statics && own.progress(object.class) != others.progress(object.class) => {
                        return None;
                    }
                    Some(_) if is_statics || matches!(object.role, Role::Mirror(_)) => {
                        _ = self.reference(reference, reference)?
                    }
                    None if is_statics || has_class_values(object) => return None,
                    // A literal, a cached box or a mirror is made again when it is next needed.
                    _ => {}
                }
            }
        }
        self.crowds()?;
        self.unify_pending()
    }

    fn crowds(&mut self) -> Option<()> {
        let (first, second) = (self.first.crowds.clone(), self.second.crowds.clone());
        self.result.is_reshaped |= second.keys().any(|class| !first.contains_key(class));
        for class in first.keys().chain(second.keys().filter(|class| !first.contains_key(class))) {
            // A crowd that only one state has is empty in the other.
            let (own, others) = (first.get(class).or(second.get(class))?, second.get(class).or(first.get(class))?);
            let spreads =
                own.iter().zip(others).map(|(&one, &other)| self.spread(one, other)).collect::<Option<_>>()?;
            std::rc::Rc::make_mut(&mut self.result.state.crowds).insert(*class, spreads);
        }
        Some(())
    }

    fn spread(&mut self, one: Spread, other: Spread) -> Option<Spread> {
        match (one, other) {
            (Spread::Targets(one), Spread::Targets(other)) => self.choice(one, other).map(Spread::Targets),
            (Spread::Same(one), Spread::Same(other)) => self.term(one, other).map(Spread::Same),
            (Spread::Same(term) | Spread::Among(term), Spread::Same(other) | Spread::Among(other)) => {
                self.result.is_reshaped |= matches!(one, Spread::Same(_));
                self.term(term, other).map(Spread::Among)
            }
            _ => None,
        }
    }

    /// An object that a choice names must be that same object in both states.
    pub fn choice(&mut self, one: Choice, other: Choice) -> Option<Choice> {
        let both = self.machine.choices.union(one, other);
        self.result.is_reshaped |= both != one;
        for target in self.machine.choices.targets(both) {
            if let Target::Object(object) = target {
                (self.reference(object, object)? == object).then_some(())?;
            }
        }
        Some(both)
    }

    fn unify_pending(&mut self) -> Option<()> {
        while let Some((one, other)) = self.pending.pop_front() {
            self.object(one, other)?;
        }
        Some(())
    }

    pub fn term(&mut self, one: Term, other: Term) -> Option<Term> {
        let is_one_constant = one == other && (one.as_const().is_some() || one.is_table());
        (one.sort() == other.sort()).then(|| if is_one_constant { one } else { (self.combine)(one, other) })
    }

    pub fn value(&mut self, one: Value, other: Value) -> Option<Value> {
        match (one, other) {
            (Value::Void, Value::Void) => Some(one),
            (Value::Choice(_), _) | (_, Value::Choice(_)) => {
                self.result.is_reshaped |= !matches!(one, Value::Choice(_));
                let (one, other) = self.both(one, other, |machine, value| machine.choice_of(value))?;
                self.choice(one, other).map(Value::Choice)
            }
            (Value::Ref(one), Value::Ref(other)) => self.reference(one, other).map(Value::Ref),
            _ if let Some(constant) = one.constant()
                && Some(constant) == other.constant() =>
            {
                self.result.constants.push(constant);
                Some(one)
            }
            _ => self.term(one.term().ok()?, other.term().ok()?).map(Value::from),
        }
    }

    pub fn reference(&mut self, one: Ref, other: Ref) -> Option<Ref> {
        if one.is_null() || other.is_null() || one == Ref::OPAQUE {
            return (one.number() == other.number()).then_some(one);
        }
        if let Some(&partner) = self.partners.get(&one) {
            return (partner == other).then_some(one);
        }
        let class = self.first.heap.find(one)?.class;
        (class == self.second.heap.find(other)?.class).then_some(())?;
        self.result.is_aligned &= one == other;
        if self.is_value(one, other)? {
            return self.value_object(one, other);
        }
        // Code holds the fixed references, so they cannot trade places.
        ((one == other || !one.is_fixed() && !other.is_fixed()) && self.taken.insert(other)).then_some(())?;
        self.partners.insert(one, other);
        self.pending.push_back((one, other));
        Some(one)
    }
}

/// Whether a mirror holds state of the program's, and not only caches.
fn has_class_values(object: &Object) -> bool {
    let values = || object.class.field_named("classValueMap").and_then(|field| object.field(field.slot));
    matches!(object.role, Role::Mirror(_)) && !matches!(values(), Ok(Value::Ref(null)) if null.is_null())
}
