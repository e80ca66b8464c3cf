//! Compares results with earlier ones, on the runs that both hold and by the present labels.

use super::results::Results;
use super::score::{Scored, median};
use super::summary::wrong_verdict;
use super::table::list;

pub fn compare(results: &[Scored], baseline: &Results) -> String {
    let pairs: Vec<(Scored, Scored)> =
        results.iter().filter_map(|&now| Some((Scored { record: baseline.get(now.run)?, ..now }, now))).collect();
    let flips: Vec<_> = pairs.iter().filter(|(before, now)| before.record.verdict != now.record.verdict).collect();
    let changes = || flips.iter().map(|(before, now)| now.points() - before.points());
    let gained: i64 = changes().filter(|&change| change > 0).sum();
    let lost = gained - changes().sum::<i64>();

    let flipped = flips.iter().zip(changes()).map(|((before, now), change)| {
        let why = now.record.reason.as_ref().map(|reason| format!(", {}", reason.code.name())).unwrap_or_default();
        format!("{}: {} -> {} ({change:+}{why})", now.run, before.record.verdict.name(), now.record.verdict.name())
    });
    let newly_wrong: Vec<_> =
        flips.iter().filter(|(_, now)| now.is_wrong()).map(|(_, now)| wrong_verdict(now)).collect();
    let solved_twice = pairs.iter().filter(|(before, now)| before.is_correct() && now.is_correct());
    let ratio = median(solved_twice.map(|(before, now)| now.record.wall_seconds / before.record.wall_seconds));

    let counts = format!(
        "Baseline: {} runs in common, {} flipped, {gained} points gained, {lost} lost, {} newly wrong\n",
        pairs.len(),
        flips.len(),
        newly_wrong.len()
    );
    let time = ratio.map(|ratio| format!("Median time ratio, on the runs that both got right: {ratio:.2}\n"));
    [list("Flipped", flipped), list("New wrong verdicts", newly_wrong.into_iter()), counts, time.unwrap_or_default()]
        .concat()
}
