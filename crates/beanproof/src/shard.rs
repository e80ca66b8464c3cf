//! One of several disjoint parts of a command's work. It depends on the order of the work alone.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub fn select<T>(self, work: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        work.into_iter().skip(self.number - 1).step_by(self.count)
    }

    /// Undoes [`Self::select`], given what it gave each shard in turn.
    pub fn interleave<T>(parts: Vec<Vec<T>>) -> Vec<T> {
        let mut placed: Vec<_> = parts.into_iter().flat_map(|part| part.into_iter().enumerate()).collect();
        placed.sort_by_key(|(round, _)| *round);
        placed.into_iter().map(|(_, item)| item).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}
