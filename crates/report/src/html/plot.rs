//! Score against time: for each time limit, the points that a tool would have had with it.

use maud::{Html, html};

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 380.0;
/// Room for the labels, at the left, top, right and bottom.
const MARGINS: [f64; 4] = [64.0, 14.0, 28.0, 46.0];
const SECONDS: std::ops::RangeInclusive<f64> = 1e-3..=1e6;

pub struct Plot {
    pub caption: String,
    /// A curve keeps the colour of its position, also if an earlier one is absent.
    pub curves: [Option<Curve>; 3],
}

pub struct Curve {
    pub name: String,
    /// The seconds and the points of each run.
    pub runs: Vec<(f64, i64)>,
}

impl Curve {
    /// As in SV-COMP's plots, penalties count from the start.
    fn penalty(&self) -> i64 {
        self.runs.iter().map(|&(_, points)| points.min(0)).sum()
    }

    /// The logarithm of a time, and the score from then on.
    fn steps(&self) -> Vec<(f64, i64)> {
        let won = self.runs.iter().filter(|(_, points)| *points > 0);
        let mut steps: Vec<_> =
            won.map(|&(seconds, points)| (seconds.clamp(*SECONDS.start(), *SECONDS.end()).log10(), points)).collect();
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut score = self.penalty();
        for (_, points) in &mut steps {
            score += *points;
            *points = score;
        }
        steps
    }

    fn score(&self) -> i64 {
        self.runs.iter().map(|(_, points)| points).sum()
    }
}

impl Plot {
    pub(super) fn figure(&self) -> Html {
        let curves = || self.curves.iter().zip(1..).filter_map(|(curve, number)| Some((curve.as_ref()?, number)));
        let times = || curves().flat_map(|(curve, _)| curve.steps()).map(|(time, _)| time);
        let first = times().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        let last = (times().reduce(f64::max).unwrap_or(0.0).ceil() as i32).max(first + 1);
        let lowest = curves().map(|(curve, _)| curve.penalty()).fold(0, i64::min);
        let highest = curves().map(|(curve, _)| curve.score()).fold(1, i64::max);
        let tick = round_step(highest - lowest);
        let (bottom, top) = (lowest.div_euclid(tick) * tick, (highest + tick - 1) / tick * tick);

        let [left, above, right, below] = MARGINS;
        let x =
            |time: f64| (left + (time - f64::from(first)) / f64::from(last - first) * (WIDTH - left - right)).round();
        let y = |score: i64| (above + (top - score) as f64 / (top - bottom) as f64 * (HEIGHT - above - below)).round();
        let path = |curve: &Curve| {
            let mut corners: Vec<_> = curve.steps().into_iter().map(|(time, score)| (x(time), y(score))).collect();
            corners.dedup();
            let steps: String = corners.iter().map(|(x, y)| format!("H{x}V{y}")).collect();
            format!("M{left} {}{steps}H{}", y(curve.penalty()), WIDTH - right)
        };
        html! {
            figure.card.plot {
                figcaption { (self.caption) }
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label="Score against time" {
                    @for score in (bottom..=top).step_by(tick as usize) {
                        line x1=(left) x2=(WIDTH - right) y1=(y(score)) y2=(y(score)) {}
                        text x=(left - 8.0) y=(y(score) + 4.0) text-anchor="end" { (score) }
                    }
                    @for power in first..=last {
                        line x1=(x(power.into())) x2=(x(power.into())) y1=(above) y2=(HEIGHT - below) {}
                        text x=(x(power.into())) y=(HEIGHT - below + 18.0) text-anchor="middle" { (10f64.powi(power)) }
                    }
                    text x=(WIDTH / 2.0) y=(HEIGHT - 6.0) text-anchor="middle" { "wall seconds for one run" }
                    text transform={ "translate(14 " (HEIGHT / 2.0) ") rotate(-90)" } text-anchor="middle" { "score" }
                    @for (curve, number) in curves().collect::<Vec<_>>().into_iter().rev() {
                        path class={ "curve" (number) } d=(path(curve)) {}
                    }
                }
                ul.legend {
                    @for (curve, number) in curves() {
                        li class={ "curve" (number) } { i {} (curve.name) ": " (curve.score()) " points" }
                    }
                }
            }
        }
    }
}

/// 1, 2 or 5 times a power of ten, of which at most eight span `range`.
fn round_step(range: i64) -> i64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    steps.find(|step| step * 8 >= range).unwrap_or(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_starts_at_its_penalty_and_climbs_in_order_of_time() {
        let curve = Curve { name: String::new(), runs: vec![(100.0, 1), (5.0, 0), (1.0, 2), (900.0, -16), (0.0, 2)] };
        assert_eq!(curve.steps(), [(-3.0, -14), (0.0, -12), (2.0, -11)]);
    }
}
