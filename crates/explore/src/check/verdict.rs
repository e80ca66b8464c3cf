//! The one function from what the searches of a method have shown to its verdict, where no call was seen to fail.

use crate::evidence::Evidence;
use beanproof_calls::Plan;
use beanproof_contract::{Reason, ReasonCode, Verdict};

/// `general` is about every call in every state, and `real` about the calls of `plan`.
pub fn conclude(mut general: Evidence, real: Evidence, plan: &Plan) -> Verdict {
    if !plan.unbuilt.is_empty() {
        return Verdict::Unknown(vec![unbuildable(&plan.unbuilt.join(" and "))]);
    }
    // These two show that the machine is not to be trusted with this method.
    let is_fault = |reason: &&Reason| matches!(reason.code, ReasonCode::Divergence | ReasonCode::InternalError);
    real.blockers().iter().filter(is_fault).for_each(|reason| general.block(reason.clone()));
    if general.is_complete() {
        return general.verdict();
    }
    let bounds = Vec::from_iter(plan.bounds.iter().map(String::as_str)).join("; ");
    let is_listed = real.is_complete();
    let mut reasons = match (is_listed, real.entered_main || real.is_blocked()) {
        (true, _) if bounds.is_empty() => Vec::new(),
        (true, _) => vec![Reason::new(ReasonCode::Bounded, format!("no call fails, with {bounds}"))],
        (false, true) => real.reasons(),
        (false, false) => vec![unbuildable("the receiver and the arguments, since each way ends in an exception")],
    };
    let general = if general.is_blocked() || reasons.is_empty() { general.reasons() } else { Vec::new() };
    for mut reason in general {
        if reason.code == ReasonCode::Bounded && !is_listed && !bounds.is_empty() {
            reason.message += &format!(", and the calls that were tried had {bounds}");
        }
        let is_known =
            |known: &Reason| known.code == reason.code && (known.location == reason.location || is_vague(known));
        if !reasons.iter().any(is_known) {
            reasons.push(reason);
        }
    }
    // More time helps only if nothing else is in the way. What has no place happened on the way to the call.
    reasons.sort_by_key(|reason| (is_vague(reason), reason.location.is_none() && reason.code != ReasonCode::Bounded));
    Verdict::Unknown(reasons)
}

fn is_vague(reason: &Reason) -> bool {
    matches!(reason.code, ReasonCode::Timeout | ReasonCode::MemoryLimit)
}

pub fn unbuildable(what: &str) -> Reason {
    Reason::new(ReasonCode::Unbuildable, format!("no public constructor, factory or constant makes {what}"))
}
