//! The round at one moment, as one person may see it. Every answer of the API is made from a [`View`].

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::spelling;
use crate::records::Ranking;
use crate::report::Feedback;
use crate::server::round::{
    Audience, Change, Clock, Logged, Message, Outcome, Person, Plan, Problems, Role, Round,
    SentAttempt, Standings, State,
};
use crate::text::Lang;

pub struct View {
    pub viewer: Arc<Person>,
    pub lang: Lang,
    pub now: Timestamp,
    pub sight: Sight,
    pub problems: Arc<Problems>,
    pub plan: Plan,
    /// Its end is the viewer's own; the jury's is that of the last pupil.
    pub clock: Clock,
    /// When everyone's time was up and the last attempt that counts was judged.
    pub finalized: Option<Timestamp>,
    /// None unless the viewer may see them.
    pub standings: Option<Arc<Standings>>,
    pub log: Vec<Arc<Logged>>,
    pub people: Vec<Arc<Person>>,
    pub attempts: Vec<Arc<SentAttempt>>,
    pub messages: Vec<Arc<Message>>,
    /// For each message, whether the viewer may read it.
    readable: Vec<bool>,
    /// For each attempt, all that the judge has made of it, earliest first.
    outcomes: Vec<Vec<Arc<Outcome>>>,
}

/// All that decides how an attempt or a message is shown, besides the thing itself.
#[derive(Debug, PartialEq)]
pub struct Sight {
    pub start: Option<Timestamp>,
    /// Empty while they are secret.
    pub problem_ids: Vec<String>,
    pub feedback: Feedback,
    /// Whether other pupils, their attempts and the standings are shown.
    pub sees_room: bool,
    /// The results of others' attempts are hidden from then on.
    pub frozen_from: Option<Timestamp>,
}

impl Sight {
    fn of(viewer: &Person, state: &State, problems: &Problems, now: Timestamp) -> Self {
        let is_jury = viewer.is_jury();
        let open = problems
            .all
            .iter()
            .filter(|_| is_jury || state.has_started(now));
        Self {
            start: state.clock.start,
            problem_ids: open.map(|it| it.problem.id.clone()).collect(),
            feedback: match is_jury {
                true => Feedback::Everything,
                false => state.feedback(now),
            },
            sees_room: is_jury || state.shows_standings(now),
            frozen_from: (state.clock.freeze).filter(|_| !is_jury && state.is_frozen(now)),
        }
    }
}

impl View {
    /// It blocks.
    pub fn new(round: &Round, viewer: usize, lang: Lang) -> Self {
        let (problems, queue) = (round.problems(), round.queue());
        let state = round.state();
        let (now, viewer) = (Timestamp::now(), state.people[viewer].clone());
        let (end, audience) = match viewer.is_jury() {
            true => (end_of_all(&state), Audience::Jury),
            false => (state.end_for(&viewer), Audience::Room),
        };
        let counts = |number| state.attempt(number).is_some_and(|it| it.counts());
        let is_judging = queue.iter().any(|it| counts(it.0));
        let is_readable = |it: &Arc<Message>| state.shows_message(it, &viewer, now);
        let mut view = Self {
            sight: Sight::of(&viewer, &state, &problems, now),
            plan: state.plan.unwrap_or_default(),
            clock: Clock { end, ..state.clock },
            finalized: finalized(&state, now).filter(|_| !is_judging),
            standings: None,
            log: state.log.clone(),
            people: state.people.clone(),
            attempts: state.attempts.clone(),
            messages: state.messages.clone(),
            readable: state.messages.iter().map(is_readable).collect(),
            outcomes: vec![Vec::new(); state.attempts.len()],
            viewer,
            lang,
            now,
            problems,
        };
        drop(state);
        for logged in &view.log {
            if let Change::Judged { attempt, outcome } = &logged.change {
                view.outcomes[attempt - 1].push(outcome.clone());
            }
        }
        view.standings = view.sight.sees_room.then(|| round.standings(audience));
        view
    }

    pub fn is_pass_fail(&self) -> bool {
        self.problems.contest.settings.counting.ranking == Ranking::Icpc
    }

    /// The contest's address, from the API's own.
    pub fn address(&self) -> String {
        format!("contests/{}", spelling::contest_id(&self.problems))
    }

    /// Zero while no start is set.
    pub fn since_start(&self, moment: Timestamp) -> SignedDuration {
        moment.duration_since(self.sight.start.unwrap_or(moment))
    }

    pub fn contest_time(&self, moment: Timestamp) -> String {
        spelling::length(self.since_start(moment))
    }

    pub fn shows_problem(&self, id: &str) -> bool {
        self.sight.problem_ids.iter().any(|it| it == id)
    }

    /// Whether the viewer is the jury or this very person.
    pub fn speaks_for(&self, person: usize) -> bool {
        self.viewer.is_jury() || self.viewer.id == person
    }

    /// The pupils whom the viewer may know of.
    pub fn pupils(&self) -> impl Iterator<Item = &Arc<Person>> {
        let pupils = self.people.iter().filter(|it| it.role == Role::Pupil);
        pupils.filter(|it| self.sight.sees_room || it.id == self.viewer.id)
    }

    /// Practice is shown only to its author, so that no resolver can count it.
    pub fn attempt(&self, number: usize) -> Option<&Arc<SentAttempt>> {
        let attempt = self.attempts.get(number.checked_sub(1)?)?;
        let is_shown = match attempt.person == self.viewer.id {
            true => !attempt.is_withdrawn,
            false => attempt.counts() && self.sight.sees_room,
        };
        (is_shown && self.shows_problem(&attempt.problem)).then_some(attempt)
    }

    /// None while the freeze hides them.
    pub fn outcomes(&self, attempt: &SentAttempt) -> &[Arc<Outcome>] {
        let is_frozen = (self.sight.frozen_from).is_some_and(|freeze| freeze <= attempt.time);
        match is_frozen && !self.speaks_for(attempt.person) {
            true => &[],
            false => &self.outcomes[attempt.number - 1],
        }
    }

    pub fn message(&self, number: usize) -> Option<&Arc<Message>> {
        let index = number.checked_sub(1)?;
        self.messages.get(index).filter(|_| self.readable[index])
    }
}

/// Later than every attempt that counts, even one of the very second in which the jury ended the
/// round: resolvers drop whatever is not before the end.
fn end_of_all(state: &State) -> Option<Timestamp> {
    let counted = state.attempts.iter().filter(|it| it.counts());
    let after = counted.filter_map(|it| it.time.checked_add(SignedDuration::from_millis(1)).ok());
    Some(after.fold(state.last_end()?, Timestamp::max))
}

fn finalized(state: &State, now: Timestamp) -> Option<Timestamp> {
    let end = end_of_all(state).filter(|&end| end <= now)?;
    let mut counted = state.attempts.iter().filter(|it| it.counts());
    counted.try_fold(end, |latest, attempt| {
        let outcome = attempt.outcome.as_ref()?;
        (outcome.result.score.is_some()).then(|| latest.max(outcome.ended))
    })
}
