//! Search by running: concrete trials, steered by how close each comparison came to its other side.
//!
//! It reaches what a solver cannot invert: number text, transcendental functions and long loops. It never supports
//! `SAFE`.

mod decompose;
mod mutate;
mod number_text;
mod shrink;

pub use shrink::{Brief, run_briefly, shrink, simplify};

use beanproof_lang::JavaValue;
use beanproof_vm::{Event, Failure, InputFeed, Machine, Observation, Operands, Site, State, Trial};
use fastrand::Rng;
use mutate::Mutator;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

const USUAL_FUEL: u64 = 100_000;
/// In a program that always runs long, a trial usually gets this many times what the shortest one took.
const HEADROOM: u64 = 8;
const MOST_FUEL: u64 = 200_000_000;
/// What a trial costs besides its instructions.
const TRIAL_WORK: u64 = 1_000;
const FIRST_TRIALS: usize = 16;
const MOST_SEEDS: usize = 64;
/// After this many turns without a gain, a target starts again from the next trial that reaches it.
const PATIENCE: u32 = 24;
/// The trials in one turn of a target.
const TRANSFERS: usize = 5;
const TEXT_TRANSFERS: usize = 60;
const RANDOM_CHANGES: usize = 5;
const LONGEST_SLIDE: usize = 120;

type Inputs = Rc<[JavaValue]>;

/// A side of a decision that no trial has taken, and the inputs that came closest.
struct Target {
    inputs: Inputs,
    distance: f64,
    operands: Operands,
    fruitless_turns: u32,
}

pub struct Trials {
    start: State,
    is_warm: bool,
    mutator: Mutator,
    rng: Rng,
    seeds: VecDeque<Vec<JavaValue>>,
    /// Inputs that did something new.
    corpus: Vec<Inputs>,
    /// Inputs that reached new code and have not been run symbolically, the newest last.
    guides: Vec<Inputs>,
    /// Each side taken, with the logarithm of how often one trial took it.
    seen: FxHashSet<(Site, u32)>,
    /// For each site in the JDK, its operands for as long as all trials had the same ones.
    unvaried: FxHashMap<Site, Option<Operands>>,
    targets: FxHashMap<Site, Target>,
    /// The targets in the JDK, and those in the program.
    queues: [VecDeque<Site>; 2],
    turns: usize,
    trials: usize,
    /// Trials that ran out of fuel. The more there are, the more fuel a few of them get.
    cut_off: u32,
    /// The instructions of the shortest trial that came to an end.
    shortest: Option<u64>,
    failures: Vec<(Failure, State)>,
    /// The ends of checked calls that took a new branch, for the search to take.
    pub novel: Vec<State>,
}

/// Feeds `script`, and then what `rest` makes up. A scripted value of another type than is asked for is passed over.
pub fn feed(
    script: Vec<JavaValue>,
    mut rest: impl FnMut(Option<beanproof_lang::Primitive>, &[JavaValue]) -> Option<JavaValue> + 'static,
) -> (InputFeed, Rc<RefCell<Vec<JavaValue>>>) {
    let (mut script, given) = (script.into_iter(), Rc::new(RefCell::new(Vec::new())));
    let record = given.clone();
    let next = move |wanted| {
        let value =
            script.next().filter(|value| value.primitive() == wanted).or_else(|| rest(wanted, &record.borrow()))?;
        record.borrow_mut().push(value.clone());
        Some(value)
    };
    (Box::new(next), given)
}

/// Texts are always worth a try: a constant one may be the closest call, and hide an input that is compared there too.
fn may_be_noise(site: Site, operands: &Operands) -> bool {
    !site.in_program && matches!(operands, Operands::Numbers(..))
}

impl Trials {
    pub fn new(start: State, seed: u64) -> Self {
        Self {
            start,
            is_warm: false,
            mutator: Mutator::default(),
            rng: Rng::with_seed(seed),
            seeds: VecDeque::new(),
            corpus: Vec::new(),
            guides: Vec::new(),
            seen: FxHashSet::default(),
            unvaried: FxHashMap::default(),
            targets: FxHashMap::default(),
            queues: Default::default(),
            turns: 0,
            trials: 0,
            cut_off: 0,
            shortest: None,
            failures: Vec::new(),
            novel: Vec::new(),
        }
    }

    /// Takes inputs that the symbolic search found interesting.
    pub fn suggest(&mut self, inputs: Vec<JavaValue>) {
        self.seeds.push_front(inputs);
        self.seeds.truncate(MOST_SEEDS);
    }

    /// An optional state whose witness follows a trial that reached new code, so that its forks start from there.
    pub fn next_guided(&mut self) -> Option<State> {
        self.guides.pop().map(|inputs| self.start.guided_by(inputs))
    }

    /// Runs a few trials, and returns those that failed.
    pub fn take_turn(&mut self, machine: &mut Machine) -> Vec<(Failure, State)> {
        if !std::mem::replace(&mut self.is_warm, true) {
            machine.advance_to_input(&mut self.start);
        }
        self.turns += 1;
        if let Some(seed) = self.seeds.pop_front() {
            self.run(machine, seed, None);
        }
        match self.next_target() {
            Some(site) if !self.turns.is_multiple_of(4) => self.approach(machine, site),
            _ => {
                for _ in 0..8 {
                    let parent = self.rng.choice(&self.corpus).filter(|_| self.rng.u8(..4) > 0);
                    let inputs = parent.map_or(Vec::new(), |parent| self.mutator.havoc(parent, &mut self.rng));
                    self.run(machine, inputs, None);
                }
            }
        }
        std::mem::take(&mut self.failures)
    }

    fn next_target(&mut self) -> Option<Site> {
        let preferred = usize::from(self.rng.u8(..3) > 0);
        for queue in [preferred, 1 - preferred] {
            while let Some(site) = self.queues[queue].pop_front() {
                if self.targets.contains_key(&site) {
                    self.queues[queue].push_back(site);
                    return Some(site);
                }
            }
        }
        None
    }

    fn approach(&mut self, machine: &mut Machine, site: Site) {
        let Some(target) = self.targets.get_mut(&site) else { return };
        if target.fruitless_turns > 0 && self.unvaried.get(&site.opposite()).is_some_and(Option::is_some) {
            self.targets.remove(&site);
            return;
        }
        target.fruitless_turns += 1;
        if target.fruitless_turns > PATIENCE {
            (target.distance, target.fruitless_turns) = (f64::INFINITY, 0);
        }
        // A text has many explanations to try, and no line to search along.
        let is_text = matches!(target.operands, Operands::Texts(..));
        let transfers = if is_text && site.in_program { TEXT_TRANSFERS } else { TRANSFERS };
        for attempt in 0..=transfers + RANDOM_CHANGES {
            let Some(target) = self.targets.get(&site).filter(|target| !target.inputs.is_empty()) else { return };
            let inputs = if attempt < transfers {
                self.mutator.transfer(&target.inputs, &target.operands, &mut self.rng)
            } else if attempt < transfers + RANDOM_CHANGES || is_text {
                self.mutator.havoc(&target.inputs, &mut self.rng)
            } else {
                return self.slide(machine, site, target.inputs.to_vec());
            };
            self.run(machine, inputs, None);
            if !self.failures.is_empty() {
                return;
            }
        }
    }

    /// A line search on one number or character: the step grows after a gain, and shrinks after a loss both ways.
    fn slide(&mut self, machine: &mut Machine, site: Site, mut inputs: Vec<JavaValue>) {
        let Some(mut axis) = mutate::Axis::pick(&inputs, &mut self.rng) else { return };
        let Some(mut best) = self.targets.get(&site).map(|target| target.distance) else { return };
        let mut losses = 0;
        for _ in 0..LONGEST_SLIDE {
            let Some(moved) = axis.moved(&inputs) else { return };
            let distance = self.run(machine, moved.clone(), Some(site));
            if !self.targets.contains_key(&site) || !self.failures.is_empty() || losses > 12 {
                return;
            }
            if distance < best {
                (inputs, best, losses) = (moved, distance, 0);
                axis.step *= 2.0;
            } else {
                losses += 1;
                axis.step /= if losses % 2 == 0 { -4.0 } else { -1.0 };
            }
        }
    }

    /// Runs one trial, and tells how close it came to `goal`.
    fn run(&mut self, machine: &mut Machine, script: Vec<JavaValue>, goal: Option<Site>) -> f64 {
        // Each doubling of the fuel is half as frequent, so every length of run gets an equal share of the work.
        let usual = USUAL_FUEL.max(self.shortest.unwrap_or(0) * HEADROOM);
        let fuel = (usual << (self.cut_off + 1).trailing_zeros().min(16)).min(MOST_FUEL) as u32;
        let before = machine.instructions;
        let (feed, given) = feed(script, self.mutator.inventor(&mut self.rng));
        let Trial { event, state, observations, .. } = machine.run_trial(&self.start, feed, fuel);
        machine.work += TRIAL_WORK;
        if matches!(event, Event::Finished) {
            self.shortest = self.shortest.into_iter().chain([machine.instructions - before]).min();
        }
        let distance =
            goal.and_then(|goal| observations.get(&goal.opposite())).map_or(f64::INFINITY, |near| near.distance);
        let inputs: Inputs = given.take().into();
        if inputs.is_empty() && matches!(event, Event::Paused) {
            // All trials begin with this part, so the next one goes on from here.
            self.start = state;
            return distance;
        }
        let is_new = self.learn(inputs, observations);
        if is_new && !matches!(event, Event::Stuck(_) | Event::Bug(_)) {
            machine.initialize_ahead(&mut self.start, &state);
        }
        match event {
            Event::Paused => self.cut_off += 1,
            Event::Failed(failure) if self.failures.is_empty() => self.failures.push((failure, state)),
            Event::Finished if state.is_novel() => self.novel.push(state),
            _ => {}
        }
        distance
    }

    /// Whether two trials have compared different operands here. Most of what the JDK compares owes nothing to the inputs.
    fn varies(&mut self, site: Site, operands: &Operands) -> bool {
        let first = self.unvaried.entry(site).or_insert_with(|| Some(operands.clone()));
        if first.take_if(|first| first != operands).is_some() {
            self.mutator.remember(operands, false);
        }
        first.is_none()
    }

    /// Tells whether the trial did something new.
    fn learn(&mut self, inputs: Inputs, observations: FxHashMap<Site, Observation>) -> bool {
        self.trials += 1;
        let (mut is_new, mut reached_new_code) = (false, false);
        for (&site, observation) in &observations {
            if self.seen.insert((site, observation.count.ilog2() + 1)) {
                is_new = true;
                reached_new_code |= self.seen.insert((site, 0));
                self.targets.remove(&site);
                if !may_be_noise(site, &observation.operands) {
                    self.mutator.remember(&observation.operands, site.in_program);
                }
            }
        }
        for (site, Observation { distance, operands, .. }) in observations {
            let other_side = site.opposite();
            // A site that the first trials all missed is worth one turn, in which its operands get to vary.
            let is_discovery = self.trials > FIRST_TRIALS && !self.unvaried.contains_key(&site);
            if may_be_noise(site, &operands) && !self.varies(site, &operands) && !is_discovery {
                continue;
            }
            let target = || Target { inputs: inputs.clone(), distance, operands, fruitless_turns: 0 };
            match self.targets.get_mut(&other_side) {
                Some(known) if distance < known.distance => *known = target(),
                // Drifting along a plateau may find its edge.
                Some(known) if distance == known.distance && self.rng.u8(..8) == 0 => {
                    *known = Target { fruitless_turns: known.fruitless_turns, ..target() };
                }
                None if !self.seen.contains(&(other_side, 0)) => {
                    self.targets.insert(other_side, target());
                    self.queues[usize::from(site.in_program)].push_front(other_side);
                }
                _ => {}
            }
        }
        if reached_new_code {
            self.guides.push(inputs.clone());
        }
        if is_new {
            self.corpus.push(inputs);
        }
        is_new
    }
}
