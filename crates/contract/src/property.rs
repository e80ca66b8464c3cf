//! What a program can be checked for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Property {
    /// No `assert` fails, and no `AssertionError` leaves a thread.
    ValidAssert,
    /// No `RuntimeException` leaves a thread.
    NoRuntimeException,
}

impl Property {
    pub const ALL: [Self; 2] = [Self::ValidAssert, Self::NoRuntimeException];

    pub fn name(self) -> &'static str {
        match self {
            Self::ValidAssert => "valid-assert",
            Self::NoRuntimeException => "no-runtime-exception",
        }
    }

    /// As SV-COMP's property files and witnesses state it.
    pub fn formula(self) -> &'static str {
        match self {
            Self::ValidAssert => "CHECK( init(Main.main()), LTL(G assert) )",
            Self::NoRuntimeException => "CHECK(init(Main.main()), LTL(G ! uncaught(java.lang.RuntimeException)))",
        }
    }

    pub fn of_formula(formula: &str) -> Option<Self> {
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        Self::ALL.into_iter().find(|property| unspaced(property.formula()) == unspaced(formula))
    }
}

/// The properties that one run checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Properties {
    Only(Property),
    Both,
}

impl Properties {
    pub fn contains(self, property: Property) -> bool {
        self == Self::Both || self == Self::Only(property)
    }
}

/// Which of the `RuntimeException`s that leave a checked method are findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Policy {
    Accidents,
    EveryException,
}
