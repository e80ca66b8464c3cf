//! Shares a worker's time among its activities.

use super::Search;
use crate::checker::least_work;
use beanproof_term::meter;
use std::sync::atomic::Ordering::Relaxed;

/// The weight of an activity that should get next to nothing, as against 1 for an equal share.
const BACKGROUND: f64 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub enum Activity {
    Leads,
    Paths,
    Proofs,
    Trials,
}

impl Activity {
    /// About how much work it does in the time that a proof takes for one unit.
    fn pace(self) -> f64 {
        match self {
            Self::Paths => 3.0,
            Self::Trials => 1.5,
            Self::Leads | Self::Proofs => 1.0,
        }
    }
}

impl Search<'_> {
    /// The activity that has had the least work, among those that can still change the answer.
    pub(super) fn neediest(&self, is_listed: bool) -> Option<Activity> {
        let evidence = &self.evidence;
        let shows_start = !evidence.entered_main || evidence.proof.is_some();
        let is_settled = evidence.covered && !evidence.is_blocked();
        let may_find_more = !is_listed || !self.plan.lists_paths || evidence.may_hide_failure();
        let useful = [
            (Activity::Leads, !self.leads.is_empty() && self.plan.lists_paths),
            (Activity::Paths, self.frontier.len() > 0 && (self.plan.lists_paths || shows_start)),
            (Activity::Proofs, !is_settled && self.wants_proof()),
            (Activity::Trials, self.plan.signals.runs_trials.load(Relaxed) && may_find_more && !self.is_lone_path()),
        ];
        let activities = useful.into_iter().filter(|(_, is_useful)| *is_useful).map(|(activity, _)| activity);
        activities.min_by_key(|&activity| self.shares[activity as usize])
    }

    pub(super) fn work_on(&mut self, activity: Activity) {
        // An activity that had nothing to do saves up no claim.
        let (share, before, started) = (self.shares[activity as usize], self.total_work(), meter::now());
        self.shares = self.shares.map(|other| other.max(share));
        match activity {
            Activity::Leads => self.follow_lead(),
            Activity::Paths => self.take_turn(),
            Activity::Proofs => self.attempt_proof(),
            Activity::Trials => self.hunt(),
        }
        let time = ((self.total_work() - before) as f64 / activity.pace()).max(least_work(started) as f64);
        self.shares[activity as usize] += (time / self.weight(activity)) as u64;
    }

    /// On two cores, paths and proofs have one each. Trials fill in on both, so that all three about double their pace.
    fn weight(&self, activity: Activity) -> f64 {
        let is_proving = self.plan.signals.is_proving.load(Relaxed);
        match activity {
            Activity::Paths if self.is_lone_path() => 1.0 / BACKGROUND,
            Activity::Trials if self.is_assisted && !is_proving => BACKGROUND,
            Activity::Trials if self.is_assisted => 1.0 / 3.0,
            Activity::Trials if !self.plan.lists_paths => 1.0 / 2.0,
            _ => 1.0,
        }
    }

    /// Whether there is one execution so far, with no input. A trial would only repeat it, and few such need a proof.
    fn is_lone_path(&self) -> bool {
        self.plan.lists_paths && self.frontier.len() == 1 && self.stats.paths == 0 && self.stats.symbolic_vars == 0
    }
}
