//! Samples and shards. Both depend on the names of the runs alone, so that they repeat on any machine.

use super::suite::Run;
use crate::shard::Shard;
use std::collections::HashSet;

/// One run of each family first, then each family in proportion. A sample holds every smaller one of its seed.
/// `runs` is sorted by name, and so is the result.
pub fn sample(runs: Vec<Run>, size: usize, seed: u64) -> Vec<Run> {
    let mut ranked = Vec::new();
    for family in runs.chunk_by(|a, b| a.family() == b.family()) {
        let mut hashes: Vec<u64> = family.iter().map(|run| hash(run, seed)).collect();
        hashes.sort_unstable();
        ranked
            .extend(hashes.iter().enumerate().map(|(rank, &hash)| (((rank as u64) << 32) / family.len() as u64, hash)));
    }
    ranked.sort_unstable();
    let chosen: HashSet<u64> = ranked.into_iter().take(size).map(|(_, hash)| hash).collect();
    runs.into_iter().filter(|run| chosen.contains(&hash(run, seed))).collect()
}

/// Written out because the standard hashers may change from one Rust release to the next.
fn hash(run: &Run, seed: u64) -> u64 {
    let mix = |state: u64, next: u64| (state ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    run.to_string().bytes().map(u64::from).fold(mix(1, seed), mix)
}

/// The runs of one task stay together, since they share a compilation.
pub fn shard(runs: Vec<Run>, shard: Shard) -> Vec<Run> {
    shard.select(runs.chunk_by(|a, b| a.task == b.task)).flatten().cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use beanproof_contract::Property;
    use beanproof_report::VerdictName;

    fn suite() -> Vec<Run> {
        let families = [("large", 90), ("medium", 30), ("tiny", 1)];
        let tasks = families.into_iter().flat_map(|(name, size)| (0..size).map(move |n| format!("{name}/{n:02}")));
        let runs = |task: String| {
            let expected = VerdictName::Safe;
            Property::ALL.map(|property| Run {
                task: task.clone(),
                property,
                expected,
                file: "".into(),
                root: "".into(),
            })
        };
        tasks.flat_map(runs).collect()
    }

    fn names(runs: Vec<Run>) -> Vec<String> {
        runs.iter().map(Run::to_string).collect()
    }

    #[test]
    fn a_sample_covers_each_family_in_proportion() {
        let runs = sample(suite(), 41, 0);
        let count = |family| runs.iter().filter(|run| run.family() == family).count();
        assert_eq!([count("large"), count("medium"), count("tiny")], [30, 10, 1]);
    }

    #[test]
    fn the_seed_picks_the_sample() {
        let larger = names(sample(suite(), 40, 7));
        assert!(names(sample(suite(), 20, 7)).iter().all(|name| larger.contains(name)));
        assert_ne!(larger, names(sample(suite(), 40, 8)));
        assert_eq!(names(sample(suite(), 1000, 7)), names(suite()));
    }

    #[test]
    fn shards_divide_the_runs() {
        let part = |text: &str| names(shard(suite(), text.parse().unwrap()));
        let (mut joined, mut all) = (["1/3", "2/3", "3/3"].map(part).concat(), names(suite()));
        joined.sort();
        all.sort();
        assert_eq!(joined, all);
        assert!(["0/3", "4/3", "1/0", "2"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
