//! `==` on references.
//!
//! A pooled string or cached box with a symbolic value cannot be *the* shared object, since which one that is depends on
//! the inputs. It is an object of its own that stands for it (see `Object::shared_if`), so boxing and interning need
//! no fork for each value, and only a comparison asks the question.

use crate::machine::Machine;
use crate::state::{Ref, Role};
use crate::stop::Step;
use beanproof_term::Term;

impl Machine {
    #[inline]
    pub(crate) fn is_same(&mut self, left: Ref, right: Ref) -> Step<bool> {
        if left == right && left != Ref::OPAQUE || left.is_null() || right.is_null() {
            return Ok(left == right);
        }
        if left == Ref::OPAQUE || right == Ref::OPAQUE {
            return Ok(self.world_choice("which objects the arguments and fields are"));
        }
        let (one, other) = (self.state.heap.get(left)?, self.state.heap.get(right)?);
        match (one.shared_if, other.shared_if) {
            _ if one.class != other.class => Ok(false),
            _ if matches!(one.role, Role::Member) || matches!(other.role, Role::Member) => {
                Ok(one.is_vague && other.is_vague && self.world_choice("which members of a crowd these are"))
            }
            _ if one.is_vague || other.is_vague => {
                let are_equal = self.have_equal_values(left, right)?;
                Ok(self.decide(are_equal) && self.world_choice("which of several equal objects this is"))
            }
            (Some(one_is_shared), Some(other_is_shared)) => {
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
        let (one, other) = (self.field(left, "value")?.term()?, self.field(right, "value")?.term()?);
        // A box of NaN is the same as itself.
        Ok(one.equals(other).or(one.equals(one).or(other.equals(other)).negated()))
    }
}
