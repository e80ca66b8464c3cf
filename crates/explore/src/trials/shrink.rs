//! Makes an execution's inputs plainer: short printable strings, short arrays, and round numbers near zero.

use super::feed;
use beanproof_lang::JavaValue;
use beanproof_term::Const;
use beanproof_vm::{Event, Failure, Machine, State};

/// The work that shrinking may take, which is a few milliseconds.
const ALLOWANCE: u64 = 1_000_000;
const ATTEMPT_WORK: u64 = 1_500;
/// The fuel for the first run of the given inputs.
const FIRST_FUEL: u32 = 50_000_000;
const BRIEF_FUEL: u32 = 3_000_000;

/// Runs a script on some fuel. If that does what the inputs must do, it gives those that were used.
type Test<'a> = &'a mut dyn FnMut(&mut Machine, Vec<JavaValue>, u32) -> Option<Vec<JavaValue>>;

struct Shrinker<'a> {
    machine: &'a mut Machine,
    test: Test<'a>,
    until: u64,
    inputs: Vec<JavaValue>,
}

/// Runs `inputs`. If they fail, the result is that failure, reached by inputs that are as plain or plainer.
pub fn shrink(machine: &mut Machine, start: &State, inputs: Vec<JavaValue>) -> Result<(Failure, State), Event> {
    let mut start = start.clone();
    machine.advance_to_input(&mut start);
    let (inputs, failure, mut state) = run(machine, &start, inputs, FIRST_FUEL)?;
    machine.initialize_ahead(&mut start, &state);
    simplify(machine, inputs, &mut |machine, script, fuel| {
        let (inputs, other, end) = run(machine, &start, script, fuel).ok()?;
        (other == failure && end.overflowed() == state.overflowed()).then(|| state = end).map(|()| inputs)
    });
    Ok((failure, state))
}

/// Tries ever plainer `inputs`. The plainest are the last that pass the `test`.
pub fn simplify<'a>(machine: &'a mut Machine, inputs: Vec<JavaValue>, test: Test<'a>) {
    let mut shrinker = Shrinker { until: machine.work + ALLOWANCE, machine, test, inputs };
    let mut at = 0;
    while at < shrinker.inputs.len() && shrinker.has_time() {
        shrinker.drop_elements(at);
        match shrinker.inputs[at].clone() {
            JavaValue::String(units) => shrinker.shrink_string(at, units),
            JavaValue::Char(unit) => _ = plain_units(unit).any(|plain| shrinker.accepts(at, JavaValue::Char(plain))),
            number => shrinker.shrink_number(at, &number),
        }
        at += 1;
    }
}

pub enum Brief {
    Failed(Failure, Box<State>),
    /// The run ended well, or wanted inputs that it was not given.
    Passed,
    Unfinished,
}

/// Runs `inputs` for a few hundredths of a second.
pub fn run_briefly(machine: &mut Machine, start: &State, inputs: Vec<JavaValue>) -> Brief {
    let (feed, _) = feed(inputs, |_, _| None);
    let before = machine.work;
    let trial = machine.run_trial(start, feed, BRIEF_FUEL);
    match trial.event {
        Event::Failed(failure) if !trial.state.overflowed() => Brief::Failed(failure, Box::new(trial.state)),
        Event::Paused if machine.work - before >= BRIEF_FUEL.into() => Brief::Unfinished,
        _ => Brief::Passed,
    }
}

fn run(
    machine: &mut Machine,
    start: &State,
    script: Vec<JavaValue>,
    fuel: u32,
) -> Result<(Vec<JavaValue>, Failure, State), Event> {
    let (feed, given) = feed(script, |_, _| None);
    let trial = machine.run_trial(start, feed, fuel);
    match trial.event {
        Event::Failed(failure) => Ok((given.take(), failure, trial.state)),
        other => Err(other),
    }
}

/// Units that are easier to read than `unit`, the easiest first.
fn plain_units(unit: u16) -> impl Iterator<Item = u16> {
    let is_plain = u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric());
    b"a0A ".iter().map(|&byte| u16::from(byte)).take_while(move |&plain| plain != unit).take(if is_plain {
        1
    } else {
        4
    })
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        self.machine.work < self.until
    }

    /// Keeps `value` as the input `at` if the test passes.
    fn accepts(&mut self, at: usize, value: JavaValue) -> bool {
        let mut script = self.inputs.clone();
        script.get_mut(at).map(|input| *input = value).is_some() && self.accepts_all(script)
    }

    fn accepts_all(&mut self, script: Vec<JavaValue>) -> bool {
        if !self.has_time() {
            return false;
        }
        let fuel = (self.until - self.machine.work) as u32;
        self.machine.work += ATTEMPT_WORK + script.len() as u64;
        (self.test)(self.machine, script, fuel).map(|inputs| self.inputs = inputs).is_some()
    }

    /// Takes the input `at` as the length of an array whose elements are the next inputs, and drops runs of them.
    fn drop_elements(&mut self, at: usize) {
        let length_in = |inputs: &[JavaValue]| match inputs.get(at) {
            Some(&JavaValue::Int(length)) => usize::try_from(length).unwrap_or(0),
            _ => 0,
        };
        let mut chunk = length_in(&self.inputs).min(self.inputs.len());
        while chunk > 0 {
            let mut start = 0;
            while start + chunk <= length_in(&self.inputs).min(self.inputs.len().saturating_sub(at + 1))
                && self.has_time()
            {
                let mut script = self.inputs.clone();
                script[at] = JavaValue::Int((length_in(&script) - chunk) as i32);
                script.drain(at + 1 + start..at + 1 + start + chunk);
                if !self.accepts_all(script) {
                    start += chunk;
                }
            }
            chunk /= 2;
        }
    }

    fn shrink_number(&mut self, at: usize, value: &JavaValue) {
        let (Some(number), Some(primitive)) = (Const::of_value(value), value.primitive()) else { return };
        let mut accepts = |candidate: Const| {
            let candidate = candidate.to_value(primitive);
            Const::of_value(&candidate) == Some(number) || self.accepts(at, candidate)
        };
        if [0, 1, -1].into_iter().any(|small| accepts(Const::Int(small))) {
            return;
        }
        if number.sort().is_floating() {
            let rounded = (0..8).filter_map(|digits| format!("{:.digits$e}", number.to_f64()).parse().ok());
            _ = [2.0, 10.0, -10.0, 100.0].into_iter().chain(rounded).any(|round| accepts(Const::Double(round)));
            return;
        }
        // Bisects between a magnitude that passes and one that fails, which is right for the many failures that are monotonic.
        let (mut passes, mut fails) = (number.bits().signum(), number.bits());
        while passes.abs_diff(fails) > 1 {
            let middle = passes.midpoint(fails);
            *(if accepts(Const::Long(middle)) { &mut fails } else { &mut passes }) = middle;
        }
    }

    fn shrink_string(&mut self, at: usize, mut units: Vec<u16>) {
        let mut chunk = units.len();
        while chunk > 0 {
            let mut start = 0;
            while start < units.len() && self.has_time() {
                let shorter = [&units[..start], &units[units.len().min(start + chunk)..]].concat();
                if self.accepts(at, JavaValue::String(shorter.clone())) { units = shorter } else { start += chunk }
            }
            chunk /= 2;
        }
        for place in 0..units.len() {
            for plain in plain_units(units[place]).take_while(|_| self.has_time()).collect::<Vec<_>>() {
                let old = std::mem::replace(&mut units[place], plain);
                if self.accepts(at, JavaValue::String(units.clone())) {
                    break;
                }
                units[place] = old;
            }
        }
    }
}
