//! The shapes of terms, for code that takes them apart.

use beanproof_lang::{Arith, MathClass, MathFn, Primitive};

use crate::{Const, Sort, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Floor,
    Ceil,
    Even,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// Of a float or a truth value. An integer is multiplied by -1 instead.
    Negate,
    Convert(Primitive),
    ToBits,
    FromBits,
    Sqrt,
    Abs,
    Round(Rounding),
}

impl Unary {
    pub(crate) fn sort(self, operand: Sort) -> Sort {
        match (self, operand) {
            (Self::Convert(to), _) => Sort::of(to),
            (Self::ToBits, Sort::Float) => Sort::Int,
            (Self::ToBits, _) => Sort::Long,
            (Self::FromBits, Sort::Int) => Sort::Float,
            (Self::FromBits, _) => Sort::Double,
            _ => operand,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Less,
    /// Of floats only: on integers, `a <= b` is `!(b < a)`.
    LessEq,
}

/// A function of one `Int`: `body`, in which [`Node::Bound`] with this `name` is the argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binder {
    pub(crate) name: u32,
    pub body: Term,
}

/// The top of a term.
///
/// The only sequences inside a term of another sort are the variable or constant table under a [`Node::Select`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(Const),
    Variable(u32, Primitive),
    Length(u32),
    Sequence(u32, Primitive),
    Bound(u32),
    Unary(Unary, Term),
    Arith(Arith, Term, Term),
    Compare(Comparison, Term, Term),
    And(Term, Term),
    Ite(Term, Term, Term),
    /// A function of one argument holds it twice.
    Math(MathClass, MathFn, Term, Term),
    /// Its cells are [`Term::cells`].
    List(Primitive, u32),
    Tabulate(Primitive, Binder),
    /// Sequence, index, value.
    Store(Term, Term, Term),
    /// Sequence, index.
    Select(Term, Term),
    /// From, to, predicate.
    First(Term, Term, Binder),
    /// Length, cell.
    Hash(Term, Binder),
}

impl Node {
    /// The direct subterms, a binder's body last. A list counts as a leaf.
    #[inline]
    pub fn children(self) -> impl DoubleEndedIterator<Item = Term> {
        let children = match self {
            Self::Const(_) | Self::Variable(..) | Self::Length(_) | Self::Sequence(..) => [None; 3],
            Self::Bound(_) | Self::List(..) => [None; 3],
            Self::Unary(_, a) | Self::Tabulate(_, Binder { body: a, .. }) => [Some(a), None, None],
            Self::Arith(_, a, b) | Self::Compare(_, a, b) | Self::And(a, b) | Self::Math(_, _, a, b) => {
                [Some(a), Some(b), None]
            }
            Self::Select(a, b) | Self::Hash(a, Binder { body: b, .. }) => [Some(a), Some(b), None],
            Self::Ite(a, b, c) | Self::Store(a, b, c) | Self::First(a, b, Binder { body: c, .. }) => {
                [Some(a), Some(b), Some(c)]
            }
        };
        children.into_iter().flatten()
    }

    pub fn binder(self) -> Option<Binder> {
        match self {
            Self::Tabulate(_, binder) | Self::First(_, _, binder) | Self::Hash(_, binder) => Some(binder),
            _ => None,
        }
    }

    /// Whether a model gives this node its value directly.
    pub fn is_variable(self) -> bool {
        matches!(self, Self::Variable(..) | Self::Length(_) | Self::Sequence(..))
    }

    pub(crate) fn sort(self) -> Sort {
        match self {
            Self::Const(value) => value.sort(),
            Self::Variable(_, ty) => Sort::of(ty),
            Self::Length(_) | Self::Bound(_) | Self::First(..) | Self::Hash(..) => Sort::Int,
            Self::Sequence(_, element) | Self::List(element, _) | Self::Tabulate(element, _) => Sort::Seq(element),
            Self::Unary(op, a) => op.sort(a.sort()),
            Self::Arith(_, a, _) | Self::Ite(_, a, _) | Self::Store(a, _, _) => a.sort(),
            Self::Compare(..) | Self::And(..) => Sort::Bool,
            Self::Math(..) => Sort::Double,
            Self::Select(sequence, _) => Sort::of(sequence.element()),
        }
    }
}
