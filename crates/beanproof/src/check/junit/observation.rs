//! Has real JVMs make the calls that could become tests, and keeps those that end alike under unlike conditions.

use super::choice::Candidate;
use crate::check::findings::Finding;
use crate::check::messages::{Outcome, Setup};
use beanproof_calls::{Call, Catalog, Entry, Observed};
use beanproof_contract::{Reason, ReasonCode};
use beanproof_replay::Observer;
use beanproof_report::VerdictName;
use std::sync::Arc;
use std::thread;

/// Takes the examples out of the outcomes.
pub fn candidates(
    setup: &Setup,
    catalog: &Catalog,
    methods: &[Entry],
    outcomes: &mut [Outcome],
    findings: &[Finding],
) -> anyhow::Result<Vec<Candidate>> {
    // The test of a setter would assert little, and change what other tests see.
    let is_testable = |method: &Entry| method.is_callable() && !method.is_setter_of_statics(catalog);
    let callable = outcomes.iter_mut().enumerate().filter(|(method, _)| is_testable(&methods[*method]));
    let examples: Vec<_> = callable
        .flat_map(|(method, outcome)| outcome.examples.drain(..).map(move |example| (method, example)))
        .collect();
    let class_path = Arc::new(setup.open_class_path()?);
    let observe = |is_abroad, calls: Vec<&Call>| {
        let mut observer = Observer::new(class_path.clone(), setup.memory_limit, is_abroad);
        calls.into_iter().map(|call| observer.observe(call)).collect::<Vec<_>>()
    };
    // The second JVM has another order, locale and time zone, and what the tests of findings leave behind.
    let calls = examples.iter().map(|(_, example)| &example.call);
    let disturbed = findings.iter().map(|finding| &finding.call).chain(calls.clone().rev());
    let (plain, disturbed) = thread::scope(|scope| {
        let disturbed = scope.spawn(|| observe(true, disturbed.collect()));
        (observe(false, calls.collect()), disturbed.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });

    let mut candidates = Vec::new();
    for (((method, example), plain), disturbed) in examples.into_iter().zip(plain).zip(disturbed.into_iter().rev()) {
        match plain.zip(disturbed).and_then(|(plain, disturbed)| plain.agreed(&disturbed)) {
            Some(Observed::Threw(exception)) if example.returns => {
                // Earlier calls may be to blame.
                if observe(false, vec![&example.call]) != [Some(Observed::Threw(exception.clone()))] {
                    continue;
                }
                let (exception, call) = (exception.replace('/', "."), example.call.short_java());
                let message = format!("a real JVM throws {exception} on `{call}`, and beanproof does not");
                let (outcome, reason) = (&mut outcomes[method], Reason::new(ReasonCode::Divergence, message));
                match outcome.result.verdict {
                    VerdictName::Safe => outcome.overrule(reason),
                    _ => outcome.result.stats.execution_errors.push(reason),
                }
            }
            Some(observed) => candidates.push(Candidate { method, example, observed }),
            None => {}
        }
    }
    Ok(candidates)
}
