//! Proofs for programs with too many paths to list.
//!
//! An attempt runs the program once, in the order of its code. States that meet are merged, a loop that will not end is
//! replaced by an invariant, and a recursive call by a summary. Each step keeps all executions and may add some, so an
//! attempt that meets no failure and no gap is a proof. Any other outcome shows nothing.

mod closed_forms;
mod cover;
mod facts;
mod findings;
mod horn;
mod invariant;
mod loops;
mod recursion;
mod region;

use crate::checker::{Checker, longest_time};
use beanproof_contract::{Budget, Location, Reason, ReasonCode};
use beanproof_lang::Primitive;
use beanproof_solve::{Answer, Path};
use beanproof_term::{Sort, Term, meter};
use beanproof_vm::{CrowdedClasses, Failure, Machine, MethodId, State};
use findings::Findings;
use horn::Horn;
use recursion::Recursion;
use region::{Outcome, Region};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::time::Duration;

/// The work that a strategy gets in its first round. It triples with each further round.
const FIRST_ALLOWANCE: u64 = 10_000_000;
/// The prover numbers its own variables from here, above those that any state makes.
const FIRST_VARIABLE: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Strategy {
    /// How far a loop is unrolled before it gets an invariant. See [`loops`] for the unit.
    unrolling: u32,
    /// How often a method may be on the stack before it gets a summary.
    recursion_depth: usize,
    /// Whether invariants try the constants of the code as bounds, facts about array segments, and closed forms.
    is_thorough: bool,
    /// Whether states with different constants are kept apart, so that a loop over few states has an invariant for each.
    keeps_constants: bool,
    /// How many shapes the heap may have at the head of a loop before its growing part is folded into crowds.
    plain_shapes: usize,
    /// The k of k-induction: how many earlier turns of a loop a turn may take to have passed.
    assumed_turns: u32,
    /// Whether Z3's Horn solver is asked for the facts that the invariants lack.
    asks_for_hints: bool,
}

const CHEAPEST: Strategy = Strategy {
    unrolling: 8,
    recursion_depth: 2,
    is_thorough: false,
    keeps_constants: false,
    plain_shapes: 3,
    assumed_turns: 0,
    asks_for_hints: false,
};
const THOROUGH: Strategy = Strategy { unrolling: 16, is_thorough: true, ..CHEAPEST };

/// In the order in which they are tried.
const STRATEGIES: [Strategy; 6] = [
    CHEAPEST,
    THOROUGH,
    Strategy { unrolling: 0, keeps_constants: true, plain_shapes: 8, ..CHEAPEST },
    Strategy { unrolling: 1024, recursion_depth: 40, plain_shapes: 8, ..THOROUGH },
    Strategy { unrolling: 1, assumed_turns: 3, ..THOROUGH },
    Strategy { unrolling: 1, asks_for_hints: true, ..THOROUGH },
];

pub struct Induction {
    /// The loops and recursive methods of the program's that have an invariant or a summary.
    pub invariants: Vec<Location>,
    /// Whether the proof also covers executions that recurse until the stack overflows.
    pub covers_recursion: bool,
}

/// Why an attempt stopped.
#[derive(Debug)]
enum Halt {
    /// This strategy cannot prove the program, for this reason.
    Failed(Reason),
    /// It may with more work, or a greater effort of the solver's.
    Exhausted,
    /// A method turned out to need a summary, or a class a crowd, or there are hints.
    Restart,
}

impl Halt {
    /// `obstacle` completes "no proof was found: ...".
    fn because(obstacle: &str, location: Option<Location>) -> Self {
        Self::Failed(Reason::new(ReasonCode::NoProof, format!("no proof was found: {obstacle}")).at(location))
    }
}

type Progress<T = ()> = Result<T, Halt>;

/// The strategies that have not failed yet, each with its round.
pub struct Prover {
    waiting: VecDeque<(Strategy, u32)>,
    /// Why the last attempt that came to an end was no proof.
    pub obstacle: Option<Reason>,
    /// A failure that the last attempt could not rule out, and a state with a witness for it.
    pub counterexample: Option<(Failure, State)>,
    failures: usize,
}

impl Prover {
    pub fn new() -> Self {
        Self {
            waiting: STRATEGIES.map(|strategy| (strategy, 0)).into(),
            obstacle: None,
            counterexample: None,
            failures: 0,
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether the cheaper strategies have failed, so that a counterexample is worth a long replay.
    pub fn has_failed_often(&self) -> bool {
        self.failures >= 2
    }

    /// The work that the other activities should have had before the next attempt, which cannot be interrupted.
    pub fn patience(&self) -> u64 {
        self.waiting
            .front()
            .map_or(0, |&(_, round)| if round == 0 { 0 } else { allowance(round).saturating_mul(round.into()) })
    }

    /// Makes one attempt.
    pub fn take_turn(
        &mut self,
        machine: &mut Machine,
        checker: &mut Checker,
        budget: &Budget,
        start: &State,
    ) -> Option<Induction> {
        let (strategy, round) = self.waiting.pop_front()?;
        let (overflows, mut start) = (machine.overflows, start.clone());
        start.keep_trail();
        let mut attempt = Attempt {
            work_limit: (machine.work + checker.work).saturating_add(allowance(round)),
            meter_limit: meter::now() + longest_time(allowance(round)),
            memory_pressure: budget.memory_pressure(),
            machine,
            checker,
            budget,
            strategy,
            effort: round.div_ceil(2) + u32::from(round > 2),
            next_variable: FIRST_VARIABLE,
            nesting: 0,
            forks: 0,
            recursive: FxHashSet::default(),
            recursions: Vec::new(),
            crowded: None,
            invariants: Vec::new(),
            findings: Findings::default(),
            is_tentative: false,
            horn: Horn::default(),
            doubted: false,
            counterexample: None,
        };
        let outcome = loop {
            match attempt.run(start.clone()) {
                Err(Halt::Restart) => {}
                outcome => break outcome,
            }
        };
        let Attempt { invariants, recursive, doubted, counterexample, .. } = attempt;
        machine.overflows = overflows;
        machine.forks.clear();
        machine.gaps.clear();
        match outcome {
            // No execution leaves the launcher's frame.
            Ok(left) if left.exits.is_empty() => {
                return Some(Induction { invariants, covers_recursion: !recursive.is_empty() });
            }
            // The others do all of its work and more, so the cheapest strategy stays a round ahead of them.
            Err(Halt::Exhausted) if strategy == CHEAPEST && round == 0 => self.waiting.push_front((strategy, 1)),
            Err(Halt::Exhausted) => self.waiting.push_back((strategy, round + 1)),
            Err(Halt::Failed(obstacle)) => {
                (self.obstacle, self.counterexample) = (Some(obstacle), counterexample);
                self.failures += 1;
                self.waiting.extend(doubted.then_some((strategy, round + 1)));
            }
            _ => {}
        }
        None
    }
}

fn allowance(round: u32) -> u64 {
    FIRST_ALLOWANCE.saturating_mul(3_u64.saturating_pow(round))
}

struct Attempt<'a> {
    machine: &'a mut Machine,
    checker: &'a mut Checker,
    budget: &'a Budget,
    strategy: Strategy,
    /// How hard the solver tries.
    effort: u32,
    work_limit: u64,
    /// Ends work that takes far longer than its count says.
    meter_limit: Duration,
    /// An attempt ends when memory gets scarcer than this, so that the search can shed load.
    memory_pressure: u32,
    next_variable: u32,
    /// Regions are explored by native recursion, so their nesting is counted and capped.
    nesting: usize,
    forks: u64,
    recursive: FxHashSet<MethodId>,
    /// The summaries that are being built, outermost first.
    recursions: Vec<Recursion>,
    /// Present once heaps are folded at the heads of loops.
    crowded: Option<CrowdedClasses>,
    invariants: Vec<Location>,
    findings: Findings,
    /// Whether the work at hand may be done over.
    is_tentative: bool,
    horn: Horn,
    /// Whether a fact was dropped only because the solver could not decide it.
    doubted: bool,
    counterexample: Option<(Failure, State)>,
}

impl Attempt<'_> {
    /// One pass over the program.
    fn run(&mut self, start: State) -> Progress<Outcome> {
        (self.nesting, self.recursions, self.findings, self.machine.arrivals_of_proof) = Default::default();
        let outcome = self.explore(&Region::of_method(start.position()), start)?;
        if self.is_describing() {
            self.ask_for_hints()?;
        }
        self.rule_out_failures()?;
        Ok(outcome)
    }

    fn check_allowance(&self) -> Progress {
        let is_spent = self.machine.work + self.checker.work > self.work_limit || meter::now() > self.meter_limit;
        if is_spent || self.budget.memory_pressure() > self.memory_pressure || self.budget.check().is_err() {
            return Err(Halt::Exhausted);
        }
        Ok(())
    }

    /// The proof needs `path` to be infeasible.
    fn refute(&mut self, path: &mut Path, obstacle: &str, location: Option<Location>) -> Progress {
        match self.decide(path) {
            Answer::Unsat => Ok(()),
            Answer::Sat => Err(Halt::because(obstacle, location)),
            Answer::Unknown(_) => Err(Halt::Exhausted),
        }
    }

    fn decide(&mut self, path: &mut Path) -> Answer {
        let mut answer = self.checker.check(path, 0);
        for effort in 1..=self.effort {
            if matches!(answer, Answer::Unknown(_)) {
                answer = self.checker.check(path, effort);
            }
        }
        answer
    }

    fn is_infeasible(&mut self, state: &mut State) -> bool {
        matches!(self.checker.check(&mut state.path, 0), Answer::Unsat)
    }

    fn note_invariant(&mut self, state: &State) {
        let location = state.own_location().filter(|location| !self.invariants.contains(location));
        self.invariants.extend(location);
    }
}

/// A term that can be any value of `sort`, and that no other term mentions.
fn fresh(next_variable: &mut u32, sort: Sort) -> Term {
    *next_variable += 1;
    let id = *next_variable - 1;
    match sort {
        Sort::Bool => Term::variable(id, Primitive::Boolean).equals(Term::int(1)),
        Sort::Seq(element) => Term::sequence_variable(id, element),
        number => Term::variable(id, number.widest_type()),
    }
}
