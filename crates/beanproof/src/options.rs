//! The options of one run, which `verify` and `replay` obey and `bench` passes on.

use beanproof_contract::Budget;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Leaves 300 MB below 2 GB for what a run can take between the last sample and its end.
const DEFAULT_MEMORY: u64 = 1600 << 20;

/// What any run may use.
#[derive(clap::Args, Clone)]
pub struct Resources {
    /// Wall time for a whole run, compiling included
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub timeout: Duration,
    /// Cap on the memory of a run and its child processes together, such as 500M or 8G [default: 1600M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
    /// The JDK whose classes are analysed and which replays [default: JAVA_HOME, else the java on PATH]
    #[arg(long, value_name = "DIR")]
    pub java_home: Option<PathBuf>,
}

impl Resources {
    pub fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    pub fn budget(&self, started: Instant) -> Arc<Budget> {
        Arc::new(Budget::until(started + self.timeout).with_memory_limit(self.memory_limit()))
    }
}

#[derive(clap::Args, Clone)]
pub struct RunOptions {
    #[command(flatten)]
    pub resources: Resources,
    /// Threads of a run [default: the available cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Turn off path listing and concrete trials, so that only a proof can give SAFE (for testing the prover)
    #[arg(long)]
    pub proofs_only: bool,
}

impl RunOptions {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(cores, NonZeroUsize::get)
    }

    pub fn to_arguments(&self) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = vec![
            format!("--timeout={}", self.resources.timeout.as_secs_f64()).into(),
            format!("--memory={}", self.resources.memory_limit()).into(),
            format!("--jobs={}", self.jobs()).into(),
        ];
        if let Some(home) = &self.resources.java_home {
            arguments.extend(["--java-home".into(), home.into()]);
        }
        arguments.extend(self.proofs_only.then(|| "--proofs-only".into()));
        arguments
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Far beyond any real run, and small enough that no sum of times overflows.
pub const LONGEST_TIME: Duration = Duration::from_secs(1_000_000_000);

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(LONGEST_TIME.as_secs_f64()))),
        _ => Err("expected a number of seconds above 0, such as 10 or 0.5"),
    }
}

/// Units are powers of 1024, as for `java -Xmx`.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        "t" | "tb" | "tib" => Some(40),
        _ => None,
    };
    match (number.trim().parse::<f64>(), shift) {
        (Ok(number), Some(shift)) if number * 2f64.powi(shift) >= 1.0 => Ok((number * 2f64.powi(shift)) as u64),
        _ => Err("expected a size above 0, such as 500M or 8G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        for (text, bytes) in [("512", 512), ("2k", 2048), ("500 MB", 500 << 20), ("1.5GiB", 3 << 29)] {
            assert_eq!(parse_size(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "-1G", "G", "3 apples", "nan"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn seconds() {
        assert_eq!(parse_seconds("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_seconds("10s"), Ok(Duration::from_secs(10)));
        assert_eq!(parse_seconds("1e300"), Ok(LONGEST_TIME));
        for text in ["", "0", "-1", "nan", "5m"] {
            assert!(parse_seconds(text).is_err(), "{text}");
        }
    }
}
