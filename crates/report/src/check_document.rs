//! The JSON object of `check`, from which all its reports are made. Scripts and baselines depend on its names.

use crate::{Document, ViolationEntry};
use beanproof_contract::Location;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckDocument {
    /// Sorted by class, and then as in the class file.
    pub methods: Vec<MethodEntry>,
    /// Each distinct failure once, however many methods lead to it. Sorted by location.
    pub findings: Vec<FindingEntry>,
    pub coverage: Coverage,
    /// The classes that some method needs and that the class path lacks, by binary name. Sorted.
    pub missing_classes: Vec<String>,
    /// The test files that were written.
    pub test_files: Vec<String>,
    pub seconds: f64,
    /// Of beanproof and its children together.
    pub peak_memory_bytes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MethodEntry {
    /// `pkg.Class#name(int,java.lang.String)`
    pub method: String,
    /// Its first line of code.
    pub location: Location,
    /// Its `violation` is the first of `findings`.
    #[serde(flatten)]
    pub result: Document,
    /// Each distinct failure that a call of it was seen to have, the most telling first.
    pub findings: Vec<ViolationEntry>,
    /// Of its own code.
    pub branches: Count,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindingEntry {
    /// The exception and the method that it comes from. Edits leave it as it is, and several findings may share it.
    pub fingerprint: String,
    /// The methods that lead to it. The violation is that of the first.
    pub methods: Vec<String>,
    #[serde(flatten)]
    pub violation: ViolationEntry,
    /// `None` without `--baseline`.
    pub is_new: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub covered: u64,
    pub total: u64,
}

impl Count {
    /// Of one branch or line.
    pub fn of(is_covered: bool) -> Self {
        Self { covered: is_covered.into(), total: 1 }
    }
}

impl std::ops::AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.covered += other.covered;
        self.total += other.total;
    }
}

impl std::iter::Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        let mut sum = Self::default();
        counts.for_each(|count| sum += count);
        sum
    }
}

/// What concrete calls reached of the code that was checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Coverage {
    pub branches: Count,
    pub lines: Count,
    /// Sorted by name.
    pub files: Vec<FileCoverage>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileCoverage {
    /// As in a [`Location`].
    pub file: String,
    /// Its lines that have checked code, in order.
    pub lines: Vec<LineCoverage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineCoverage {
    pub line: u32,
    pub status: LineStatus,
    pub branches: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineStatus {
    Covered,
    /// A proof shows that no call of its method gets there.
    Unreachable,
    NotReached,
}
