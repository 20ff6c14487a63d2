//! Attempts as submissions, judgements and runs, and messages as clarifications.
//!
//! The id of a judgement or a run starts with that of its submission: `7`, `7-2` after a rejudge, `7-2.15`.

use std::sync::Arc;

use serde_json::{Value, json};

use super::kind::{Kind, Object};
use super::spelling;
use super::view::View;
use crate::report::Feedback;
use crate::results::Verdict;
use crate::server::round::{Outcome, SentAttempt};

/// One judgement of an attempt.
struct Judged<'a> {
    id: String,
    outcome: &'a Outcome,
    /// The one whose times are told.
    timed: &'a Outcome,
    is_current: bool,
}

impl View {
    /// The attempt's objects of one kind, if the viewer may see any.
    pub fn of_attempt(&self, number: usize, kind: Kind) -> Vec<Value> {
        let Some(attempt) = self.attempt(number) else {
            return Vec::new();
        };
        let judged = || self.judged(attempt).into_iter();
        match kind {
            Kind::Submissions => vec![self.submission(attempt)],
            Kind::Judgements => judged().map(|it| self.judgement(attempt, &it)).collect(),
            Kind::Runs if self.speaks_for(attempt.person) => {
                judged().flat_map(|it| self.runs(attempt, &it)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn all_of_attempt(&self, number: usize) -> Vec<Object> {
        let of_kind = |kind: Kind| {
            let found = self.of_attempt(number, kind).into_iter();
            found.map(move |it| kind.with(it))
        };
        let kinds = [Kind::Submissions, Kind::Judgements, Kind::Runs];
        kinds.into_iter().flat_map(of_kind).collect()
    }

    pub fn submission(&self, attempt: &SentAttempt) -> Value {
        let files = self.speaks_for(attempt.person).then(|| {
            json!({
                "href": format!("{}/submissions/{}/files", self.address(), attempt.number),
                "filename": "files.zip",
                "mime": "application/zip",
            })
        });
        json!({
            "id": attempt.number.to_string(),
            "language_id": self.language_id(attempt.extension.as_deref()),
            "problem_id": spelling::id(&attempt.problem),
            "team_id": attempt.person.to_string(),
            "time": spelling::time(attempt.time),
            "contest_time": self.contest_time(attempt.time),
            "entry_point": null,
            "files": Vec::from_iter(files),
        })
    }

    fn judged(&self, attempt: &SentAttempt) -> Vec<Judged<'_>> {
        let (all, number) = (self.outcomes(attempt), attempt.number);
        // A second judgement would tell that a rejudge has changed a result that is held back.
        let shown = match self.sight.feedback.gives_scores() {
            true => all,
            false => &all[all.len().saturating_sub(1)..],
        };
        let judged = shown.iter().enumerate().map(|(index, outcome)| Judged {
            id: match index {
                0 => number.to_string(),
                _ => format!("{number}-{}", index + 1),
            },
            outcome: Arc::as_ref(outcome),
            timed: &all[index],
            is_current: index + 1 == shown.len(),
        });
        judged.collect()
    }

    /// One whose verdict is held back looks as if it has not ended.
    fn judgement(&self, attempt: &SentAttempt, judged: &Judged) -> Value {
        let (outcome, feedback) = (judged.outcome, self.sight.feedback);
        // A client would take an AC on the samples alone for a solved problem.
        let is_final = |&it: &Verdict| it != Verdict::Ac || feedback.gives_scores();
        let verdict = outcome.told(feedback).filter(is_final);
        let verdict = verdict.map(|it| match self.speaks_for(attempt.person) {
            true => spelling::verdict(it),
            false => self.for_the_room(it),
        });
        let ended = verdict.map(|_| judged.timed.ended);
        let tells_times = feedback >= Feedback::Verdicts && self.speaks_for(attempt.person);
        let slowest = outcome
            .tests
            .iter()
            .map(|it| it.1)
            .max()
            .filter(|_| tells_times);
        let mut judgement = json!({
            "id": judged.id,
            "submission_id": attempt.number.to_string(),
            "judgement_type_id": verdict,
            "current": judged.is_current,
            "start_time": spelling::time(judged.timed.started),
            "start_contest_time": self.contest_time(judged.timed.started),
            "end_time": ended.map(spelling::time),
            "end_contest_time": ended.map(|it| self.contest_time(it)),
            "max_run_time": slowest.map(|it| spelling::seconds(it.into())),
        });
        let tells_score = feedback.gives_scores() && !self.is_pass_fail();
        if let Some(score) = outcome.result.score.as_ref().filter(|_| tells_score) {
            judgement["score"] = score.rounded().into();
        }
        judgement
    }

    /// Classmates learn no more than the standings need: not why an attempt failed.
    fn for_the_room(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Ac | Verdict::Skip | Verdict::Je => spelling::verdict(verdict),
            Verdict::Ce if self.is_pass_fail() => spelling::verdict(verdict),
            _ => spelling::REJECTED,
        }
    }

    fn runs(&self, attempt: &SentAttempt, judged: &Judged) -> Vec<Value> {
        let (outcome, feedback) = (judged.outcome, self.sight.feedback);
        let posed = self.problems.find(&attempt.problem);
        let tests = posed.map_or(&[][..], |it| &it.outline.summary.tests);
        // Once tests are added or dropped, nothing tells which of the old results were of samples.
        let is_in_step = tests.len() == outcome.tests.len() || feedback >= Feedback::Verdicts;
        if !is_in_step || outcome.result.verdict == Verdict::Ce {
            return Vec::new();
        }
        let (time, contest_time) = (
            spelling::time(judged.timed.ended),
            self.contest_time(judged.timed.ended),
        );
        let numbered = tests.iter().zip(&outcome.tests).zip(1_usize..);
        let told =
            numbered.filter(|((test, run), _)| feedback.lists(test) && run.0 != Verdict::Skip);
        let describe = |((_, &(verdict, cpu_ms)), ordinal): ((_, &(Verdict, u32)), usize)| {
            json!({
                "id": format!("{}.{ordinal}", judged.id),
                "judgement_id": judged.id,
                "ordinal": ordinal,
                "judgement_type_id": spelling::verdict(verdict),
                "time": time,
                "contest_time": contest_time,
                "run_time": spelling::seconds(cpu_ms.into()),
            })
        };
        told.map(describe).collect()
    }

    pub fn clarification(&self, number: usize) -> Option<Value> {
        let message = self.message(number)?;
        let question = message.reply_to.filter(|&it| self.message(it).is_some());
        let problem = message
            .problem
            .as_deref()
            .filter(|it| self.shows_problem(it));
        // An answer for everyone makes no sense without its question, whose sender stays unknown.
        let unseen = message.reply_to.filter(|_| question.is_none());
        let quoted = unseen
            .iter()
            .flat_map(|it| self.messages[it - 1].text.lines());
        let quote: String = quoted.map(|line| format!("> {line}\n")).collect();
        let mut clarification = json!({
            "id": number.to_string(),
            "from_team_id": message.from.map(|it| it.to_string()),
            "reply_to_id": question.map(|it| it.to_string()),
            "problem_id": problem.map(spelling::id),
            "text": quote + &message.text,
            "time": spelling::time(message.time),
            "contest_time": self.contest_time(message.time),
        });
        if let Some(pupil) = message.to {
            clarification["to_team_ids"] = json!([pupil.to_string()]);
        }
        Some(clarification)
    }
}

/// The number of the attempt that a submission's, a judgement's or a run's id starts with.
pub fn attempt_in(id: &str) -> Option<usize> {
    id.split(['-', '.']).next()?.parse().ok()
}
