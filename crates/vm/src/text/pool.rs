//! The string pool: literals, and what `intern` adds.

use super::{Strings, Text};
use crate::link::{Loader, Origin};
use crate::machine::Machine;
use crate::state::{Object, Ref};
use crate::stop::{Step, Stop};
use beanproof_lang::Primitive;
use beanproof_term::Term;
use rustc_hash::FxHashMap;
use std::rc::Rc;

const POOL_CHOICE: &str = "which strings the JVM has pooled for itself";

/// A string constant. It enters a state's heap, and so its pool, when that execution first uses it.
pub struct Literal {
    string: (Ref, Rc<Object>),
    bytes: (Ref, Rc<Object>),
}

/// The strings that one execution has pooled with `intern`.
#[derive(Clone, Default)]
pub struct Pool {
    concrete: FxHashMap<Box<[u16]>, Ref>,
    symbolic: Vec<Ref>,
}

impl Pool {
    pub fn references(&self) -> impl Iterator<Item = Ref> {
        self.concrete.values().chain(&self.symbolic).copied()
    }
}

impl Strings {
    pub fn literal(&mut self, loader: &mut Loader, units: &[u16]) -> &'static Literal {
        if let Some(known) = self.literals.get(units) {
            return known;
        }
        let literal = self.stand_in(loader, units);
        self.literals.insert(units.into(), literal);
        literal
    }

    /// A constant of beanproof's own code. It is the same reference as the literal, but its use pools nothing.
    pub fn stand_in(&self, loader: &mut Loader, units: &[u16]) -> &'static Literal {
        let (array, coder) = self.encode(units);
        let bytes = (loader.fixed_reference(), Rc::new(array));
        let string = Object { shared_if: Some(Term::bool(true)), ..self.string_over(bytes.0, coder) };
        Box::leak(Box::new(Literal { string: (loader.fixed_reference(), Rc::new(string)), bytes }))
    }
}

impl Machine {
    /// An equal string that was interned earlier needs no search: both are shared, so they compare as the same.
    #[inline]
    pub(crate) fn resolve_literal(&mut self, literal: &Literal) -> Ref {
        if self.state.heap.find(literal.string.0).is_none() {
            for (reference, object) in [&literal.string, &literal.bytes] {
                self.state.heap.install(*reference, object.clone());
            }
        }
        literal.string.0
    }

    /// The pooled string with this content.
    pub(crate) fn literal(&mut self, units: &[u16]) -> Ref {
        let literal = self.strings.literal(&mut self.loader, units);
        self.resolve_literal(literal)
    }

    pub(crate) fn pooled_string(&mut self, text: &str) -> Ref {
        self.literal(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub(crate) fn intern(&mut self, string: Ref) -> Step<Ref> {
        if self.state.is_generalised && self.state.stack.top.method.class.origin != Origin::Jdk {
            return Err(Stop::unsupported("String.intern in a state that stands for several"));
        }
        if let Some(is_pooled) = self.state.heap.get(string)?.shared_if
            && self.decide(is_pooled)
        {
            return Ok(string);
        }
        match self.concrete_units(string)? {
            Some(units) => self.intern_concrete(string, &units),
            None => self.intern_symbolic(string),
        }
    }

    fn intern_concrete(&mut self, string: Ref, units: &[u16]) -> Step<Ref> {
        if let Some(&pooled) = self.state.pool.concrete.get(units) {
            self.rely_on("a string that the program has interned stays in the pool");
            return Ok(pooled);
        }
        let is_used =
            self.strings.literals.get(units).is_some_and(|literal| self.state.heap.find(literal.string.0).is_some());
        // The JDK interns the names of locales and members. That is not worth a question to the JVM, so it stays open
        // whether the receiver went in.
        if !is_used && self.state.stack.top.method.class.origin == Origin::Jdk {
            self.state.heap.get_mut(string)?.shared_if = Some(self.fresh(Primitive::Boolean).equals(Term::int(1)));
            return Ok(self.literal(units));
        }
        if is_used
            || self.equals_any(Text::of_units(units), self.state.pool.symbolic.clone())?
            || self.ask(|jvm| jvm.is_pooled(units))? && !self.world_choice(POOL_CHOICE)
        {
            return Ok(self.literal(units));
        }
        Rc::make_mut(&mut self.state.pool).concrete.insert(units.into(), string);
        self.mark_pooled(string)
    }

    /// Splits in two: the content is in the pool, whoever put it there, or the receiver goes in.
    fn intern_symbolic(&mut self, string: Ref) -> Step<Ref> {
        let text = self.text_of(string)?;
        let literals = self.strings.literals.values().map(|literal| literal.string.0);
        let mut pooled: Vec<Ref> = literals.filter(|&literal| self.state.heap.find(literal).is_some()).collect();
        pooled.extend(self.state.pool.references());
        pooled.sort_by_key(|string| string.number());
        if self.equals_any(text, pooled)? || self.world_choice(POOL_CHOICE) {
            let stand_in = self.string_of_text(text);
            Rc::make_mut(&mut self.state.pool).symbolic.push(stand_in);
            return self.mark_pooled(stand_in);
        }
        Rc::make_mut(&mut self.state.pool).symbolic.push(string);
        self.mark_pooled(string)
    }

    fn equals_any(&mut self, text: Text, strings: Vec<Ref>) -> Step<bool> {
        let equalities =
            strings.into_iter().map(|other| Ok(text.equals(self.text_of(other)?))).collect::<Step<Vec<_>>>()?;
        Ok(self.decide(Term::any(equalities)))
    }

    fn mark_pooled(&mut self, string: Ref) -> Step<Ref> {
        self.state.heap.get_mut(string)?.shared_if = Some(Term::bool(true));
        Ok(string)
    }
}
