//! Puts a query to Z3, in the encodings that suit it, and refines what Z3 sees only in outline.

mod bit_vectors;
mod floats;
pub mod horn;
mod integers;
mod lemmas;
mod record;
mod script;
#[cfg(test)]
mod tests;

use beanproof_contract::Budget;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beanproof_lang::Arith;
use beanproof_term::{Const, Interval, Model, Node, Term, Unary};
use rustc_hash::FxHashMap;

use self::lemmas::Lemmas;
use self::script::{Encoding, Script};
use crate::effort::{Effort, Limit};
use crate::enumerate::Enumerator;
use crate::graph::{as_cell, assign, is_input};
use crate::query::{Query, is_float_remainder};
use crate::search::Search;
use crate::solver::{Outcome, Undecided};
use crate::z3::Process;

/// About what one unit of Z3's count of its work takes.
const RESOURCE_TIME: Duration = Duration::from_nanos(400);
/// The definitions that Z3 can read in the time of effort 0. It does not look at the clock while it reads.
const BASE_NODES: usize = 4_000;
/// An encoding that has never been of use gets half the time at effort 0 for each setback past the first few.
const FREE_SETBACKS: i32 = 2;
const MOST_HALVINGS: i32 = 2;
/// The steps for which searches are first written out.
const FIRST_REACH: i32 = 2;
/// The limit on integers that is tried when a model has larger ones.
const NUMBER_CAP: i64 = 256;
/// Limits on the lengths of strings, tried in turn when a model has longer ones.
const LENGTH_CAPS: [i64; 3] = [1 << 20, 1 << 10, 16];

const BIT_TACTIC: &str = "(check-sat-using qfbv)";
const FUNCTION_TACTIC: &str = "(check-sat-using qfufbv)";
const FLOAT_TACTIC: &str = "(check-sat-using (then simplify fpa2bv simplify bit-blast sat))";

/// One way to put a query to Z3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    encoding: Encoding,
    command: &'static str,
    /// Whether `%` on floats and repeated wrap-around of integers are spelled out, which is dear, or only outlined.
    exact: bool,
}

/// What Z3 chose for the terms that are constants to it.
type Values = FxHashMap<Term, Const>;

pub struct Smt {
    executable: PathBuf,
    budget: Arc<Budget>,
    process: Option<Process>,
    /// How often each encoding has got nowhere. `None` once it has decided a query.
    setbacks: FxHashMap<Encoding, Option<i32>>,
    pub starts: u64,
    pub calls: u64,
    pub time: Duration,
}

/// One method at work on one query.
struct Attempt<'a> {
    query: &'a Query,
    enumerator: &'a mut Enumerator,
    /// The arguments of look-ups that a model has put outside their domains.
    exact_arguments: Vec<Term>,
    method: Method,
    effort: Effort,
    until: Limit,
}

impl Smt {
    pub fn new(executable: PathBuf, budget: Arc<Budget>) -> Self {
        Self {
            executable,
            budget,
            process: None,
            setbacks: FxHashMap::default(),
            starts: 0,
            calls: 0,
            time: Duration::ZERO,
        }
    }

    pub fn decide(
        &mut self,
        query: &Query,
        enumerator: &mut Enumerator,
        search: &mut Search,
        effort: Effort,
    ) -> Outcome {
        let methods = methods(query, effort.level);
        let share = if query.has_opaque_floats() {
            0.25
        } else if query.has_floats() {
            0.6
        } else {
            0.8
        } / methods.len().max(1) as f64;
        let mut why = Undecided::GaveUp;
        for method in methods {
            let setbacks = *self.setbacks.entry(method.encoding).or_insert(Some(0));
            let counted = setbacks.filter(|_| effort.level == 0).unwrap_or(0);
            let halvings = (counted - FREE_SETBACKS).clamp(0, MOST_HALVINGS);
            let until = effort.until(share * 0.5_f64.powi(halvings));
            let mut attempt = Attempt { query, enumerator, exact_arguments: Vec::new(), method, effort, until };
            let outcome = self.refine(&mut attempt, search);
            self.setbacks.insert(method.encoding, setbacks.filter(|_| outcome.is_err()).map(|count| count + 1));
            match outcome {
                Ok(Some(model)) => return Outcome::Sat(model),
                Ok(None) => return Outcome::Unsat,
                Err(Undecided::GaveUp) => {}
                Err(fault) => why = fault,
            }
        }
        Outcome::Unknown(why)
    }

    /// Asks, and adds the lemmas that Z3's model breaks, until the model is real or there is none.
    fn refine(&mut self, attempt: &mut Attempt, search: &mut Search) -> Result<Option<Model>, Undecided> {
        let query = attempt.query;
        let mut lemmas = Lemmas::new(query);
        let mut reach = FIRST_REACH;
        loop {
            let Some(values) = self.call(attempt, &lemmas.facts)? else { return Ok(None) };
            let claimed = model_of(query, &values);
            let model = within_domains(query, claimed.clone());
            if query.is_satisfied_by(&model) {
                return Ok(Some(self.shrink(attempt, &lemmas, model)));
            }
            let has_strayed = |argument: &Term| {
                !attempt.exact_arguments.contains(argument)
                    && !query.domain(*argument).contains(claimed.eval(*argument).bits())
            };
            let strays: Vec<_> = query.arguments.iter().copied().filter(has_strayed).collect();
            let progressed = lemmas.refine(&values, &claimed) || !strays.is_empty();
            attempt.exact_arguments.extend(strays);
            if attempt.method.encoding == Encoding::Integers && reach > FIRST_REACH {
                attempt.method.exact = true;
            }
            if let Some(unrolled) = lemmas.unrolled(reach) {
                reach = (reach * 3).min(1 << 10);
                if let Some(model) = self.model_within(attempt, &unrolled)? {
                    return Ok(Some(self.shrink(attempt, &lemmas, model)));
                }
            } else if !progressed {
                // What was only outlined is wrong in this model. Small numbers do not wrap around.
                let smaller = self.shrink(attempt, &lemmas, model);
                return search.repair_from(smaller).map(Some).ok_or(Undecided::GaveUp);
            }
        }
    }

    /// A model with small numbers or at least short strings, if one is near; otherwise `model`.
    fn shrink(&mut self, attempt: &mut Attempt, lemmas: &Lemmas, model: Model) -> Model {
        let query = attempt.query;
        let is_length = |input: Term| matches!(input.node(), Node::Length(_));
        let is_wide = |input: Term| input.sort().is_integer() && input.bounds().width() > u16::MAX.into();
        attempt.until = attempt.until.max(attempt.effort.until(0.2));
        let mut within = |caps: Term, model: &Model| match model.satisfies(caps) {
            true => Some(model.clone()),
            false => self.model_within(attempt, &[&lemmas.facts[..], &[caps]].concat()).ok().flatten(),
        };
        if let Some(smallest) = within(small(query, is_wide, NUMBER_CAP), &model) {
            return smallest;
        }
        let mut best = model;
        for cap in LENGTH_CAPS {
            let Some(shorter) = within(small(query, is_length, cap), &best) else { break };
            best = shorter;
        }
        best
    }

    /// A real model under conditions that are stronger than the query, so that their having none shows nothing.
    fn model_within(&mut self, attempt: &mut Attempt, conditions: &[Term]) -> Result<Option<Model>, Undecided> {
        let model = self
            .call(attempt, conditions)?
            .map(|values| within_domains(attempt.query, model_of(attempt.query, &values)));
        Ok(model.filter(|model| attempt.query.is_satisfied_by(model)))
    }

    fn process(&mut self) -> Result<&mut Process, Undecided> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                self.starts += 1;
                Process::start(&self.executable, self.budget.clone())?
            }
        };
        Ok(self.process.insert(process))
    }

    /// One question to Z3. It gives no values if the conditions contradict one another.
    fn call(&mut self, attempt: &mut Attempt, conditions: &[Term]) -> Result<Option<Values>, Undecided> {
        let Attempt { query, method, effort, until, .. } = *attempt;
        let conditions = attempt.enumerator.without_tables(query, conditions, &attempt.exact_arguments);
        let script = Script::new(query, &conditions, method, BASE_NODES * effort.scale() as usize);
        let script = script.ok_or(Undecided::GaveUp)?;
        let (start, time) = (Instant::now(), until.remaining().ok_or(Undecided::GaveUp)?);
        self.calls += 1;
        let text = format!("(pop)(push)\n{}", script.text);
        let reply = self.process().and_then(|process| {
            match process.solve(&text, method.command, time, RESOURCE_TIME)?.as_str() {
                "unsat" => Ok(Ok(None)),
                "sat" => {
                    let values = script.read_values(&process.fetch(&script.value_request())?);
                    values
                        .map(|values| Ok(Some(values)))
                        .ok_or_else(|| Undecided::Died("its model is unreadable".into()))
                }
                _ => Ok(Err(Undecided::GaveUp)),
            }
        });
        self.time += start.elapsed();
        let outcome = match &reply {
            Ok(Ok(Some(_))) => "sat",
            Ok(Ok(None)) => "unsat",
            Ok(Err(_)) => "unknown",
            Err(_) => "stopped",
        };
        record::write(&script.text, method, effort.level, outcome, start.elapsed());
        reply.inspect_err(|_| self.process = None)?
    }
}

/// That each chosen input is within `cap` of the smallest value that its range allows.
fn small(query: &Query, chosen: impl Fn(Term) -> bool, cap: i64) -> Term {
    Term::all(query.inputs.iter().filter(|&&input| chosen(input)).map(|&input| {
        let range = query.range(input).integer;
        let least = 0.clamp(range.low, range.high);
        let near = range.meet(Interval::new(least.saturating_sub(cap), least.saturating_add(cap)));
        let [low, high] = [near.low, near.high].map(|end| Term::integer(input.sort(), end));
        low.less_eq(input).and(input.less_eq(high))
    }))
}

/// The methods to try at an effort, the likeliest first.
fn methods(query: &Query, level: u32) -> Vec<Method> {
    // Z3 never sees the operators inside a chain of look-ups.
    let is_seen = |term: Term| !query.lookups.contains_key(&term);
    let nodes = Term::subterms(query.constraints.iter().chain(&query.arguments).copied(), is_seen);
    let has = |test: &dyn Fn(Term) -> bool| nodes.iter().any(|&term| is_seen(term) && test(term));
    let reads_sequences = has(&|term| match term.node() {
        Node::Select(sequence, _) => !sequence.is_table() && as_cell(term).is_none(),
        node => node.binder().is_some(),
    });
    let integers = Method { encoding: Encoding::Integers, command: "(check-sat)", exact: false };
    let bits = Method { encoding: Encoding::BitVectors, ..integers };
    // The tactics that end in a SAT solver know no functions.
    let float_tactic = if reads_sequences { bits } else { Method { command: FLOAT_TACTIC, ..bits } };
    let bit_tactic = Method { command: if reads_sequences { FUNCTION_TACTIC } else { BIT_TACTIC }, ..bits };
    let exact = |method| Method { exact: true, ..method };
    let twiddles_bits = has(&|term| match term.node() {
        Node::Arith(Arith::And | Arith::Or | Arith::Xor | Arith::Shl | Arith::Shr | Arith::Ushr, _, b) => {
            b.as_const().is_none()
        }
        _ => false,
    });
    let is_dear = |term: &&Term| {
        let is_product = matches!(term.node(), Node::Arith(Arith::Mul | Arith::Div, ..) | Node::Unary(Unary::Sqrt, _));
        is_product && term.sort().is_floating()
    };
    let mut methods = match (query.has_floats(), twiddles_bits, level) {
        // Bit-blasting these takes longer than the effort has.
        _ if nodes.iter().filter(is_dear).count() > 1 << (2 * level.min(10)) => Vec::new(),
        (true, _, 3..) if has(&is_float_remainder) => vec![float_tactic, exact(float_tactic)],
        (true, _, 2 | 4) => vec![float_tactic, bits],
        (true, ..) => vec![float_tactic],
        (_, true, 0) => vec![bits],
        (_, true, 1) => vec![bit_tactic],
        (_, true, _) => vec![bit_tactic, exact(integers)],
        (_, false, 0) => vec![integers],
        (_, false, 1) => vec![exact(integers), bit_tactic],
        (_, false, _) => vec![integers, bit_tactic, exact(integers)],
    };
    methods.dedup();
    methods
}

/// Moves each input that is the argument of a look-up to the nearest value that it may have.
fn within_domains(query: &Query, mut model: Model) -> Model {
    for &argument in &query.arguments {
        let input = match argument.node() {
            Node::Select(sequence, index) => sequence.select(Term::constant(model.eval(index))),
            _ => argument,
        };
        if is_input(input) {
            let nearest = query.domain(argument).nearest(model.eval(input).bits());
            assign(&mut model, input, Const::from_bits(input.sort(), nearest));
        }
    }
    model
}

/// The model that Z3's values describe. Cells that Z3 did not look at get the default that suits the query best.
fn model_of(query: &Query, values: &Values) -> Model {
    let mut model = Model::default();
    let mut cells: FxHashMap<Term, Vec<(i32, Const)>> = FxHashMap::default();
    for (&term, &value) in values.iter().filter(|(term, value)| term.bounds().contains(value.bits())) {
        match term.node() {
            Node::Variable(..) | Node::Length(_) => model.set(term, value),
            Node::Select(sequence, index)
                if let Some(at) = index.as_const().or(values.get(&index).copied())
                    && !sequence.is_table() =>
            {
                cells.entry(sequence).or_default().push((at.bits() as i32, value));
            }
            _ => {}
        }
    }
    let filled = |default: Option<Const>| {
        let mut model = model.clone();
        for (&sequence, known) in &cells {
            let mut cells = model.cells(sequence);
            let suits =
                |value: &Const| value.sort() == cells.default.sort() && sequence.bounds().contains(value.bits());
            cells.default = default.filter(suits).unwrap_or(cells.default);
            known.iter().for_each(|&(at, value)| cells.set(at, value));
            model.set_cells(sequence, cells);
        }
        model
    };
    let mut defaults: Vec<_> = cells.values().flatten().map(|cell| cell.1).collect();
    defaults.sort_unstable_by_key(|value| value.bits());
    defaults.dedup();
    let defaults = [None].into_iter().chain(defaults.into_iter().take(8).map(Some));
    defaults.map(filled).find(|model| query.is_satisfied_by(model)).unwrap_or_else(|| filled(None))
}
