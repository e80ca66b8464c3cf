//! A grammar of values. Each rule says which inputs it draws, and the machine and the decoder draw them in that order.

use crate::{Member, Step};
use beanproof_classes::Name;
use beanproof_lang::Primitive;
use std::collections::BTreeSet;
use std::rc::Rc;

/// What a `NullPointerException` on a null that the caller passed counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Null {
    /// The caller's fault.
    Tried,
    /// A finding, since the declaration allows null.
    Allowed,
}

#[derive(Debug)]
pub enum Recipe {
    /// Draws the value.
    Primitive(Primitive),
    /// Draws a string, which is pooled as a literal is.
    Text,
    /// Draws a string of the elements for `byte` and `char`, else a length and each element.
    Primitives(Primitive),
    Null(Null),
    Class(Name),
    /// The very object that is this earlier argument. It stands only in an argument's own [`Self::OneOf`].
    Earlier(usize),
    /// Draws a `byte` for the alternative, if there are several.
    OneOf(Vec<Rc<Recipe>>),
    Array {
        component: Name,
        elements: Vec<Rc<Recipe>>,
    },
    Invoke(Step<Rc<Recipe>>),
    /// An object of `class`, and then calls on it.
    Prepared {
        class: Name,
        object: Rc<Recipe>,
        sequence: Sequence,
    },
    /// Implements `method` of a functional interface by returning one value.
    Lambda {
        method: Member,
        result: Option<Rc<Recipe>>,
    },
    /// An interface of the servlet API, which draws an answer when it is first asked.
    Fake(Name),
    /// For proofs: any value of the class, in any state.
    Arbitrary {
        class: Name,
        null: Option<Null>,
        /// Otherwise it is one of the objects that exist already.
        may_be_new: bool,
    },
    /// For proofs: the object, after others have had their way with it and with all statics.
    Exposed(Rc<Recipe>),
}

/// `always`, and then up to `most` of `steps`. Each turn draws a `byte`: 0 to stop, else the number of a step.
#[derive(Debug, Default)]
pub struct Sequence {
    pub always: Vec<Step<Rc<Recipe>>>,
    pub steps: Vec<Step<Rc<Recipe>>>,
    pub most: u8,
}

#[derive(Debug)]
pub struct Plan {
    /// Changes to static fields that come first.
    pub prelude: Sequence,
    pub target: Step<Rc<Recipe>>,
    /// For each argument, `this` for a receiver.
    pub names: Vec<String>,
    /// Whether it stands for every call in every state. Its inputs then make no [`Call`](crate::Call).
    pub is_general: bool,
    /// Each says how the plan falls short of all values, as in "lists of up to 3 elements".
    pub bounds: BTreeSet<String>,
    /// Each names an argument that the plan can give no value but null.
    pub unbuilt: Vec<String>,
}

impl Recipe {
    pub(crate) fn one_of(alternatives: impl IntoIterator<Item = Rc<Self>>) -> Option<Rc<Self>> {
        let mut alternatives: Vec<_> = alternatives.into_iter().take(i8::MAX as usize).collect();
        if alternatives.len() > 1 { Some(Self::OneOf(alternatives).into()) } else { alternatives.pop() }
    }
}
