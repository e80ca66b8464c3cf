//! Between `StringBuilder` and `StringBuffer` objects and their content.

use super::{Text, max};
use crate::machine::Machine;
use crate::state::{Ref, Role};
use crate::stop::Step;
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;
use std::rc::Rc;

/// Up to this capacity, every JDK grows a builder by the documented rule.
const PLAIN_GROWTH_LIMIT: i32 = 1 << 28;
const WIDEN_AND_GROW: &str = "java/lang/AbstractStringBuilder.ensureCapacityNewCoder([BBIIB)[B";

#[derive(Clone, Copy)]
pub struct Builder {
    pub text: Text,
    /// Whether the coder is UTF-16. Unlike a string's, it stays so when the wide units go.
    pub is_wide: Term,
    pub capacity: Term,
}

impl Machine {
    /// The content of a builder that summaries have been working on.
    pub(crate) fn summarised_builder(&self, builder: Ref) -> Step<Option<Builder>> {
        Ok(match &self.state.heap.get(builder)?.role {
            Role::Builder(content) => Some(**content),
            _ => None,
        })
    }

    /// The content of any builder.
    pub(crate) fn builder_of(&self, builder: Ref) -> Step<Builder> {
        if let Some(content) = self.summarised_builder(builder)? {
            return Ok(content);
        }
        let (bytes, coder) = (self.field(builder, "value")?.reference()?, self.field(builder, "coder")?.term()?);
        Ok(Builder {
            text: self.decode(bytes, coder, self.field(builder, "count")?.term()?)?,
            is_wide: coder.equals(Term::int(0)).negated(),
            capacity: self.array(bytes)?.length.term()?.arith(Arith::Shr, coder),
        })
    }

    pub(crate) fn set_builder(&mut self, builder: Ref, content: Builder) -> Step {
        self.set_field(builder, "count", content.text.length)?;
        self.state.heap.get_mut(builder)?.role = Role::Builder(Rc::new(content));
        Ok(())
    }

    /// `content` with `suffix` appended.
    pub(crate) fn extended(&mut self, content: Builder, suffix: Text, suffix_is_wide: Term) -> Step<Builder> {
        let text = self.join(content.text, suffix)?;
        Ok(self.refilled(content, text, suffix_is_wide))
    }

    /// `content` after an edit that leaves `text`, with the room that the JDK would have made.
    pub(crate) fn refilled(&mut self, content: Builder, text: Text, adds_wide: Term) -> Builder {
        let old = content.capacity;
        // A release that widens and grows in one step doubles the bytes, which then hold half as many units.
        let in_one_step = self.loader.method(WIDEN_AND_GROW).is_ok();
        let is_halved = Term::all([Term::bool(in_one_step), content.is_wide.negated(), adds_wide]);
        let doubled = is_halved.ite(old, old.plus(old)).plus(Term::int(2));
        let is_plain = old.less(Term::int(PLAIN_GROWTH_LIMIT));
        let grown = max(text.length, is_plain.ite(doubled, self.fresh(Primitive::Int)));
        Builder { text, is_wide: content.is_wide.or(adds_wide), capacity: text.length.less_eq(old).ite(old, grown) }
    }

    /// Runs before JDK code touches the `value` or `coder` of a builder.
    #[inline]
    pub(crate) fn materialize_builder(&mut self, builder: Ref) -> Step {
        let Some(Builder { text, is_wide, capacity }) = self.summarised_builder(builder)? else { return Ok(()) };
        // `setLength` and `ensureCapacity` never show what lies past the count, so it need not be zero.
        self.store_units(builder, text.units, capacity, is_wide)?;
        if self.class_of(builder)?.field_named("maybeLatin1").is_ok() {
            self.set_field(builder, "maybeLatin1", true)?;
        }
        self.state.heap.get_mut(builder)?.role = Role::Plain;
        Ok(())
    }
}
