//! `==` on references.
//!
//! A pooled string or cached box with a symbolic value cannot be *the* shared object, since which one that is depends on
//! the inputs. It is an object of its own that stands for it (see `Object::shared_if`), so boxing and interning need
//! no fork for each value, and only a comparison asks the question.

use crate::machine::Machine;
use crate::state::Ref;
use crate::stop::Step;
use beanproof_term::Term;

impl Machine {
    #[inline]
    pub(crate) fn is_same(&mut self, left: Ref, right: Ref) -> Step<bool> {
        if left == right || left.is_null() || right.is_null() {
            return Ok(left == right);
        }
        let one = self.state.heap.get(left)?;
        let Some(one_is_shared) = one.shared_if else { return Ok(false) };
        let other = self.state.heap.get(right)?;
        match other.shared_if {
            Some(other_is_shared) if one.class == other.class => {
                let same = one_is_shared.and(other_is_shared).and(self.have_equal_values(left, right)?);
                Ok(self.decide(same))
            }
            _ => Ok(false),
        }
    }

    /// Takes two strings, or two boxes of one class.
    fn have_equal_values(&self, left: Ref, right: Ref) -> Step<Term> {
        if self.class_of(left)? == self.strings.class {
            return self.have_equal_text(left, right);
        }
        Ok(self.field(left, "value")?.term()?.equals(self.field(right, "value")?.term()?))
    }
}
