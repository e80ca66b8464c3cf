//! How much one attempt at a query may cost. It is measured on the [`meter`], so that an answer repeats.

use std::time::{Duration, Instant};

use beanproof_term::meter;

/// The time for one slice at effort 0.
const BASE_TIME: Duration = Duration::from_millis(30);

/// Each level allows four times as much as the one before.
#[derive(Clone, Copy)]
pub struct Effort {
    pub level: u32,
    /// The end of the whole run.
    pub deadline: Instant,
}

/// Where one method has to stop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Limit {
    reading: Duration,
    deadline: Instant,
}

impl Effort {
    pub fn scale(self) -> u32 {
        1 << (2 * self.level.min(10))
    }

    /// The limit at which a method that starts now has had `share` of this effort.
    pub fn until(self, share: f64) -> Limit {
        Limit { reading: meter::now() + (BASE_TIME * self.scale()).mul_f64(share), deadline: self.deadline }
    }
}

impl Limit {
    /// What is left on the meter, unless the limit is reached.
    pub fn remaining(self) -> Option<Duration> {
        self.reading.checked_sub(meter::now()).filter(|_| Instant::now() < self.deadline)
    }

    pub fn is_reached(self) -> bool {
        self.remaining().is_none()
    }
}
