//! Asks Z3's Horn solver for the predicates that make a set of clauses true.
//!
//! Only linear integer arithmetic is written out, and what comes back is read with wrap-around. So an answer is a guess,
//! and the caller must prove it.

mod lemma;

use std::time::{Duration, Instant};

use beanproof_term::Term;

use super::script::{Encoding, Script};
use super::{Method, Smt, record};
use crate::effort::Effort;
use crate::query::Query;
use crate::solver::Undecided;
use crate::z3::Process;

const METHOD: Method = Method { encoding: Encoding::Linear, command: "(check-sat)", exact: false };
/// The Horn solver counts less of its work than the others do.
const RESOURCE_TIME: Duration = Duration::from_nanos(700);
const MOST_DEFINITIONS: usize = 2_000;
/// With these transformations Z3 would describe predicates by quantifiers, or by other predicates.
const OPTIONS: &str = "(set-logic HORN)(set-option :fp.xform.inline_linear false)\
    (set-option :fp.xform.inline_eager false)(set-option :fp.xform.slice false)\n";
/// Each finds lemmas that the other misses, so efforts take them in turn.
const TACTICS: [&str; 2] = ["", "(set-option :fp.spacer.global true)(set-option :fp.spacer.use_iuc false)\n"];

/// That the predicate with this number holds of these integers.
#[derive(Clone)]
pub struct Application {
    pub predicate: usize,
    pub arguments: Vec<Term>,
}

/// For all values of its variables, the condition and the premises imply the conclusion, or false if there is none.
pub struct Clause {
    pub condition: Term,
    /// Each holds if its guard does.
    pub premises: Vec<(Term, Application)>,
    pub conclusion: Option<Application>,
}

impl Smt {
    /// For each predicate, facts about its `parameters`. Nothing, if Z3 finds that no predicates will do.
    pub fn solve_clauses(
        &mut self,
        parameters: &[Vec<Term>],
        clauses: &[Clause],
        effort: Effort,
    ) -> Result<Option<Vec<Vec<Term>>>, Undecided> {
        let mut text = [OPTIONS, TACTICS[effort.level as usize % TACTICS.len()]].concat();
        for (predicate, own) in parameters.iter().enumerate() {
            text += &format!("(declare-fun p{predicate} ({}) Bool)\n", "Int ".repeat(own.len()));
        }
        for clause in clauses {
            let Some(assertion) = assertion(clause) else { return Ok(None) };
            text += &assertion;
        }
        // The logic is set for good, so the process serves no other question.
        let start = Instant::now();
        let time = effort.until(1.0).remaining().ok_or(Undecided::GaveUp)?;
        let mut process = Process::start(&self.executable, self.budget.clone())?;
        (self.starts, self.calls) = (self.starts + 1, self.calls + 1);
        let answer = process.solve(&format!("(reset){text}"), METHOD.command, time, RESOURCE_TIME);
        self.time += start.elapsed();
        record::write(&text, METHOD, effort.level, answer.as_deref().unwrap_or("stopped"), start.elapsed());
        match answer?.as_str() {
            "sat" => Ok(lemma::read_model(&process.fetch("(get-model)")?, parameters)),
            "unsat" => Ok(None),
            _ => Err(Undecided::GaveUp),
        }
    }
}

/// Nothing, if the clause is too large.
fn assertion(clause: &Clause) -> Option<String> {
    let Some(query) = Query::new(&[clause.condition]) else { return Some(String::new()) };
    let applications = clause.premises.iter().map(|premise| &premise.1).chain(&clause.conclusion);
    let mut terms: Vec<Term> = applications.flat_map(|application| application.arguments.clone()).collect();
    terms.extend(clause.premises.iter().map(|premise| premise.0).chain([clause.condition]));
    let mut script = Script::defining(&query, &terms, METHOD, MOST_DEFINITIONS)?;
    let apply = |script: &Script, Application { predicate, arguments }: &Application| {
        let names: String = arguments.iter().map(|&argument| format!(" {}", script.name(argument))).collect();
        if names.is_empty() { format!("p{predicate}") } else { format!("(p{predicate}{names})") }
    };
    script.assume(&script.name(clause.condition));
    for (guard, application) in &clause.premises {
        let premise = apply(&script, application);
        let is_certain = query.constraints.contains(guard);
        script.assume(&if is_certain { premise } else { format!("(or (not {}) {premise})", script.name(*guard)) });
    }
    let conclusion = clause.conclusion.as_ref().map_or("false".into(), |application| apply(&script, application));
    Some(script.implication(&conclusion))
}
