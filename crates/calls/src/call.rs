//! One concrete call, and what a real JVM makes of it.

use crate::{Member, Step};
use beanproof_classes::{FieldType, Name};
use beanproof_lang::JavaValue;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub prelude: Vec<Step<Expr>>,
    pub target: Step<Expr>,
    /// As in the plan.
    pub names: Vec<String>,
    /// Whether it reaches a stub that returns nothing, and so leaves no trace among the inputs.
    pub skips_a_method: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr {
    Literal(Literal),
    Null,
    Class(Name),
    /// The very object that is this earlier argument of the call.
    Earlier(usize),
    Array {
        /// A descriptor.
        component: Name,
        elements: Vec<Expr>,
    },
    Invoke(Step<Expr>),
    Prepared {
        class: Name,
        object: Box<Expr>,
        steps: Vec<Step<Expr>>,
    },
    Lambda {
        method: Member,
        result: Option<Box<Expr>>,
    },
    Fake {
        interface: Name,
        /// Each question, such as `HttpServletRequest.getParameter(id)`, with its answer. Any other gets null.
        answers: Vec<(String, Literal)>,
    },
}

/// It is stored as Java source, since JSON has no NaN and no lone surrogate.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "(String, String)", try_from = "(String, String)")]
pub struct Literal(pub JavaValue);

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.0.java_expression() == other.0.java_expression()
    }
}

impl From<Literal> for (String, String) {
    fn from(Literal(value): Literal) -> Self {
        (value.type_name().into(), value.java_expression())
    }
}

impl TryFrom<(String, String)> for Literal {
    type Error = &'static str;

    fn try_from((type_name, java): (String, String)) -> Result<Self, Self::Error> {
        JavaValue::parse(&type_name, &java).map(Self).ok_or("expected a Java literal")
    }
}

impl Expr {
    pub fn literal(value: JavaValue) -> Self {
        Self::Literal(Literal(value))
    }

    /// The erased type that the expression has in source code. `None` for null and for an earlier argument.
    pub fn static_type(&self) -> Option<FieldType> {
        let class = |name: &str| Some(FieldType::Reference(name.into()));
        match self {
            Self::Literal(Literal(value)) => value.primitive().map(FieldType::Primitive).or(class("java/lang/String")),
            Self::Null | Self::Earlier(_) => None,
            Self::Class(_) => class("java/lang/Class"),
            Self::Array { component, .. } => class(&format!("[{component}")),
            Self::Invoke(step) => step.member.result(),
            Self::Lambda { method, .. } => class(&method.class),
            Self::Prepared { class: name, .. } | Self::Fake { interface: name, .. } => class(name),
        }
    }
}

/// How a call ended on a real JVM.
#[derive(Clone, Debug, PartialEq)]
pub enum Observed {
    /// The result, and each argument afterwards.
    Returned(Seen, Vec<Seen>),
    /// The internal name of the exception's class, or of its first public superclass.
    Threw(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Seen {
    /// Null, a string, a box, an enum constant, or an array of such values or of primitives.
    Value(Expr),
    /// What `toString` gives for another object.
    Text(Vec<u16>),
    /// An object that shows nothing of itself.
    Object,
}

impl Observed {
    /// What two runs of one call have in common.
    pub fn agreed(self, other: &Self) -> Option<Self> {
        let common = |own: Seen, other: &Seen| match (own, other) {
            (own, other) if own == *other => Some(own),
            (Seen::Text(_), Seen::Text(_)) => Some(Seen::Object),
            _ => None,
        };
        match (self, other) {
            (Self::Returned(result, arguments), Self::Returned(other_result, others)) => {
                let arguments = arguments.into_iter().zip(others).map(|(own, other)| common(own, other));
                Some(Self::Returned(common(result, other_result)?, arguments.collect::<Option<_>>()?))
            }
            (own, other) => (own == *other).then_some(own),
        }
    }
}
