//! Concrete runs: the same interpreter on given inputs, noting what each comparison compared.

use crate::link::Origin;
use crate::machine::{Machine, Site};
use crate::state::{Ref, State, Value};
use crate::stop::{Event, Step, Stop};
use beanproof_classes::Instruction;
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::Const;
use rustc_hash::FxHashMap;

/// The fuel for getting to the first input, and for each class that is initialized ahead of time.
const WARM_UP_FUEL: u32 = 5_000_000;
/// A trial's fuel is given out in turns of this size, between which garbage is collected.
const TURN: u32 = 1_000_000;
/// What noting one comparison costs, in instructions.
const OBSERVATION_WORK: u64 = 4;
const LONGEST_COPY: i32 = 1 << 18;
/// Longer strings are not noted.
const LONGEST_NOTED: usize = 1_000;

/// Gives the next input of a type, which is `None` for a string. No input ends the run.
pub type InputFeed = Box<dyn FnMut(Option<Primitive>) -> Option<JavaValue>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Operands {
    Numbers(Const, Const),
    Texts(Vec<u16>, Vec<u16>),
}

/// How often a trial took one side of a decision, and its closest call.
pub struct Observation {
    pub count: u32,
    /// How far the operands were from each other.
    pub distance: f64,
    pub operands: Operands,
}

pub struct Trial {
    pub event: Event,
    pub state: State,
    pub observations: FxHashMap<Site, Observation>,
    /// Whether it met something that would block `SAFE`.
    pub has_gaps: bool,
}

/// The part of a trial that the running machine holds.
pub(crate) struct Probe {
    feed: InputFeed,
    observations: FxHashMap<Site, Observation>,
    /// The operands of the last `lcmp`, `fcmp` or `dcmp`, whose result the next branch tests.
    compared: (Value, Value),
    /// The numbers that the JDK compared last, unless the program has branched since.
    compared_by_jdk: Option<(Const, Const)>,
    is_starved: bool,
}

impl Operands {
    fn distance(&self) -> f64 {
        match self {
            Self::Numbers(left, right) if left.sort().is_floating() => {
                let gap = (left.to_f64() - right.to_f64()).abs();
                if gap.is_nan() { f64::INFINITY } else { gap }
            }
            Self::Numbers(left, right) => left.bits().abs_diff(right.bits()) as f64,
            Self::Texts(left, right) => {
                // A common end is left out, so that a missing unit does not make all that follows look wrong.
                let shared = left.iter().rev().zip(right.iter().rev()).take_while(|(one, other)| one == other).count();
                let (left, right) = (&left[..left.len() - shared], &right[..right.len() - shared]);
                let gaps = left.iter().zip(right).map(|(one, other)| f64::from(one.abs_diff(*other)));
                gaps.map(|gap| gap / (gap + 8.0)).sum::<f64>() + left.len().abs_diff(right.len()) as f64
            }
        }
    }
}

impl Machine {
    /// Runs on from `start` with concrete inputs. Where the world has a choice, it follows one side.
    pub fn run_trial(&mut self, start: &State, feed: InputFeed, mut fuel: u32) -> Trial {
        let (forks, gaps, overflows) = (self.forks.len(), self.gaps.len(), self.overflows);
        let probe = Probe {
            feed,
            observations: FxHashMap::default(),
            compared: (Value::Void, Value::Void),
            compared_by_jdk: None,
            is_starved: false,
        };
        self.probe = Some(Box::new(probe));
        let (mut state, mut has_gaps) = (start.clone(), false);
        let event = loop {
            let turn = fuel.min(TURN);
            fuel -= turn;
            let event = self.run(&mut state, turn);
            self.forks.truncate(forks);
            has_gaps |= self.gaps.len() > gaps;
            self.gaps.truncate(gaps);
            if fuel == 0 || !matches!(event, Event::Paused) || self.probe.as_ref().is_some_and(|probe| probe.is_starved)
            {
                break event;
            }
        };
        self.overflows = overflows;
        let observations = self.probe.take().map(|probe| probe.observations).unwrap_or_default();
        Trial { event, state, observations, has_gaps }
    }

    /// Runs `state` up to its first input, so that trials need not repeat that part.
    pub fn advance_to_input(&mut self, state: &mut State) {
        let trial = self.run_trial(state, Box::new(|_| None), WARM_UP_FUEL);
        if matches!(trial.event, Event::Paused) {
            *state = trial.state;
        }
    }

    /// Initializes in `start`, which waits for an input, the JDK classes that `later` went on to initialize.
    pub fn initialize_ahead(&mut self, start: &mut State, later: &State) {
        for id in 0..self.loader.classes().len() {
            let class = self.loader.classes()[id];
            if class.origin == Origin::Jdk
                && later.heap.find(class.statics).is_some()
                && start.heap.find(class.statics).is_none()
            {
                let mut warmer = start.clone();
                let started = self.look_at(&mut warmer, |machine| Ok(machine.initialize(class)));
                if matches!(started, Some(Err(Stop::Detour))) {
                    let trial = self.run_trial(&warmer, Box::new(|_| None), WARM_UP_FUEL);
                    if matches!(trial.event, Event::Paused) {
                        *start = trial.state;
                    }
                }
            }
        }
    }

    /// The next input of a trial, or `None` outside one.
    pub(crate) fn concrete_input(&mut self, primitive: Option<Primitive>) -> Step<Option<JavaValue>> {
        let Some(probe) = &mut self.probe else { return Ok(None) };
        let value = (probe.feed)(primitive);
        probe.is_starved = value.is_none();
        value.map(Some).ok_or_else(|| Event::Paused.into())
    }

    /// Ends a trial before a copy that would take longer than thousands of other trials.
    pub(crate) fn limit_trial(&mut self, elements: i32) -> Step {
        match &mut self.probe {
            Some(probe) if elements > LONGEST_COPY => {
                probe.is_starved = true;
                Err(Event::Paused.into())
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn note_compared(&mut self, left: Value, right: Value) {
        if let Some(probe) = &mut self.probe {
            probe.compared = (left, right);
        }
    }

    #[inline(always)]
    pub(crate) fn note_branch(&mut self, left: Value, right: Value, taken: bool) {
        if self.probe.is_some() {
            self.observe_branch(left, right, taken);
        }
    }

    #[inline(never)]
    fn observe_branch(&mut self, left: Value, right: Value, taken: bool) {
        let frame = &self.state.stack.top;
        let previous = frame.pc.checked_sub(1).map(|pc| frame.body.code.instructions[pc as usize]);
        let site = self.site(taken);
        let Some(probe) = &mut self.probe else { return };
        let (left, right) =
            if let Some(Instruction::Compare { .. }) = previous { probe.compared } else { (left, right) };
        let own = left.constant().zip(right.constant());
        let by_jdk = std::mem::replace(&mut probe.compared_by_jdk, own.filter(|_| !site.in_program));
        // The result of `equals` or `compare` says nothing of how close the call was, but its last comparison does.
        let tests_verdict = site.in_program
            && matches!((left, right), (Value::Int(-1..=1), Value::Int(0)))
            && matches!(
                previous,
                Some(Instruction::InvokeVirtual(_) | Instruction::InvokeInterface(_) | Instruction::InvokeStatic(_))
            );
        if let Some((left, right)) = by_jdk.filter(|_| tests_verdict).or(own) {
            self.observe(site, Operands::Numbers(left, right));
        }
    }

    /// Notes each case of a switch as a comparison of its own.
    pub(crate) fn note_switch(&mut self, key: Value, cases: impl Iterator<Item = i32>) {
        if let (Some(_), Value::Int(key)) = (&self.probe, key) {
            for case in cases {
                self.observe(
                    self.site(key == case).variant(case),
                    Operands::Numbers(Const::Int(key), Const::Int(case)),
                );
            }
        }
    }

    /// Notes that a call compares two strings, or looks for one in the other.
    pub(crate) fn note_strings(&mut self, left: Ref, right: Ref) -> Step {
        if self.probe.is_some()
            && let (Some(left), Some(right)) = (self.concrete_units(left)?, self.concrete_units(right)?)
            && left.len().max(right.len()) <= LONGEST_NOTED
        {
            self.observe(self.site(left == right), Operands::Texts(left, right));
        }
        Ok(())
    }

    /// Notes two arrays as if they held the code points of strings.
    pub(crate) fn note_arrays(&mut self, left: &[i32], right: &[i32]) {
        if self.probe.is_some() && left.len().max(right.len()) <= LONGEST_NOTED {
            let units_of = |&cell: &i32| match char::from_u32(cell as u32) {
                Some(code_point) => code_point.encode_utf16(&mut [0; 2]).to_vec(),
                None => vec![cell as u16],
            };
            let units = |cells: &[i32]| cells.iter().flat_map(units_of).collect();
            self.observe(self.site(left == right), Operands::Texts(units(left), units(right)));
        }
    }

    /// Notes two arrays of strings as the texts that have them as lines.
    pub(crate) fn note_string_arrays(&mut self, left: Ref, right: Ref) {
        let lines = |array: Ref| {
            let cells = self.array(array).ok()?.listed().filter(|cells| cells.len() <= LONGEST_NOTED)?;
            let line = |cell: Value| {
                let string = cell.reference().ok()?;
                self.class_of(string).ok().filter(|&class| class == self.strings.class)?;
                self.concrete_units(string).ok()?
            };
            cells.iter().map(line).collect::<Option<Vec<_>>>()
        };
        if self.probe.is_some()
            && !(left.is_null() || right.is_null())
            && let (Some(left), Some(right)) = (lines(left), lines(right))
        {
            let line_end = u16::from(b'\n');
            self.observe(self.site(left == right), Operands::Texts(left.join(&line_end), right.join(&line_end)));
        }
    }

    fn observe(&mut self, site: Site, operands: Operands) {
        let Some(probe) = &mut self.probe else { return };
        self.work += OBSERVATION_WORK;
        if let Operands::Texts(..) = operands {
            probe.compared_by_jdk = None;
        }
        let distance = operands.distance();
        match probe.observations.get_mut(&site) {
            Some(known) if distance < known.distance => {
                *known = Observation { count: known.count + 1, distance, operands }
            }
            Some(known) => known.count += 1,
            None => _ = probe.observations.insert(site, Observation { count: 1, distance, operands }),
        }
    }
}
