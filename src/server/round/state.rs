//! The round as its changes have left it, and who may see what of it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::change::{Change, Logged, Message, Person, Role, SentAttempt};
use super::clock::{Clock, Plan, later};
use crate::contest::RoundFeedback;
use crate::report::Feedback;

#[derive(Default)]
pub struct State {
    /// A change keeps its index for good.
    pub log: Vec<Arc<Logged>>,
    pub secret: [u8; 32],
    pub plan: Option<Plan>,
    pub clock: Clock,
    pub people: Vec<Arc<Person>>,
    pub attempts: Vec<Arc<SentAttempt>>,
    pub messages: Vec<Arc<Message>>,
    pub signed_out: HashSet<String>,
    /// From contest.toml, and not in the log.
    pub(super) level: RoundFeedback,
    pub(super) last_order: u64,
    /// Grows whenever the standings may have changed.
    pub standings_version: usize,
    /// The length of the log when something last changed for everyone.
    common_version: usize,
    by_login: HashMap<String, usize>,
    /// One for each person.
    own: Vec<Own>,
    longest_extra_time: Duration,
}

#[derive(Default)]
struct Own {
    attempts: Vec<usize>,
    version: usize,
}

/// Puts `item` in place of the one at `index`, or after the last.
fn put<T>(items: &mut Vec<T>, index: usize, item: T) {
    match items.get_mut(index) {
        Some(place) => *place = item,
        None => items.push(item),
    }
}

impl State {
    /// Whether all that the change refers to is here. That fails only in a journal that was tampered with.
    pub(super) fn can_take(&self, change: &Change) -> bool {
        let is_person = |id: usize| id < self.people.len();
        match change {
            Change::Person(person) => person.id <= self.people.len(),
            Change::Attempt(it) => {
                is_person(it.person) && (1..=self.attempts.len() + 1).contains(&it.number)
            }
            Change::Judged { attempt, .. } => self.attempt(*attempt).is_some(),
            Change::Message(it) => {
                it.number == self.messages.len() + 1
                    && it.from.into_iter().chain(it.to).all(is_person)
            }
            _ => true,
        }
    }

    pub(super) fn apply(&mut self, logged: Logged) {
        let version = self.log.len() + 1;
        let whose = match &logged.change {
            Change::Person(person) => Some(self.put_person(person.clone())),
            Change::Attempt(attempt) => Some(self.put_attempt(attempt.clone())),
            Change::Judged { attempt, outcome } => Some(self.put_attempt(Arc::new(SentAttempt {
                outcome: Some(outcome.clone()),
                ..SentAttempt::clone(&self.attempts[attempt - 1])
            }))),
            Change::Message(message) => {
                self.messages.push(message.clone());
                message.from.or(message.to)
            }
            Change::SignedOut(session) => {
                self.signed_out.insert(session.clone());
                Some(0)
            }
            Change::Secret(secret) => {
                self.secret = *secret;
                None
            }
            Change::Planned(plan) => {
                self.plan = Some(*plan);
                None
            }
            Change::Clock(clock) => {
                self.clock = *clock;
                self.standings_version += 1;
                None
            }
            Change::Reloaded => {
                self.standings_version += 1;
                None
            }
        };
        match whose.and_then(|id| self.own.get_mut(id)) {
            Some(own) => own.version = version,
            None => self.common_version = version,
        }
        self.log.push(Arc::new(logged));
    }

    fn put_person(&mut self, person: Arc<Person>) -> usize {
        let id = person.id;
        let had_extra_time = self
            .people
            .get(id)
            .is_some_and(|it| !it.extra_time.is_zero());
        let changes_extra_time = had_extra_time || !person.extra_time.is_zero();
        self.by_login.insert(person.login.clone(), id);
        put(&mut self.people, id, person);
        self.own.resize_with(self.people.len(), Own::default);
        self.standings_version += 1;
        if changes_extra_time {
            self.longest_extra_time = self
                .pupils()
                .map(|it| it.extra_time)
                .max()
                .unwrap_or_default();
        }
        id
    }

    fn put_attempt(&mut self, attempt: Arc<SentAttempt>) -> usize {
        let (index, person) = (attempt.number - 1, attempt.person);
        if index == self.attempts.len() {
            self.own[person].attempts.push(index);
        }
        self.last_order = self.last_order.max(attempt.order);
        self.standings_version += usize::from(!attempt.is_practice);
        put(&mut self.attempts, index, attempt);
        person
    }

    pub fn by_login(&self, login: &str) -> Option<&Arc<Person>> {
        self.by_login.get(login).map(|&id| &self.people[id])
    }

    /// Those who are admitted.
    pub fn pupils(&self) -> impl Iterator<Item = &Arc<Person>> {
        self.people.iter().filter(|it| it.role == Role::Pupil)
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Arc<Person>> {
        self.people.iter().filter(|it| it.role == Role::Waiting)
    }

    /// Questions that have no answer, earliest first.
    pub fn unanswered(&self) -> Vec<&Arc<Message>> {
        let answered: HashSet<_> = self.messages.iter().filter_map(|it| it.reply_to).collect();
        let questions = self.messages.iter().filter(|it| it.from.is_some());
        questions
            .filter(|it| !answered.contains(&it.number))
            .collect()
    }

    /// What the jury says of a problem waits for the start, as its statement does.
    pub fn shows_message(&self, message: &Message, person: &Person, now: Timestamp) -> bool {
        message.is_for(person)
            && (message.problem.is_none() || person.is_jury() || self.has_started(now))
    }

    pub fn attempt(&self, number: usize) -> Option<&Arc<SentAttempt>> {
        self.attempts.get(number.checked_sub(1)?)
    }

    pub fn message(&self, number: usize) -> Option<&Arc<Message>> {
        self.messages.get(number.checked_sub(1)?)
    }

    /// Earliest first, without those that were withdrawn.
    pub fn attempts_of(&self, person: usize) -> impl DoubleEndedIterator<Item = &Arc<SentAttempt>> {
        let own = self.own[person]
            .attempts
            .iter()
            .map(|&index| &self.attempts[index]);
        own.filter(|it| !it.is_withdrawn)
    }

    pub fn has_started(&self, now: Timestamp) -> bool {
        self.clock.has_started(now)
    }

    pub fn end_for(&self, person: &Person) -> Option<Timestamp> {
        Some(later(self.clock.end?, person.extra_time))
    }

    /// When the last pupil's time is up.
    pub fn last_end(&self) -> Option<Timestamp> {
        Some(later(self.clock.end?, self.longest_extra_time))
    }

    pub fn is_over(&self, now: Timestamp) -> bool {
        self.last_end().is_some_and(|end| end <= now)
    }

    pub fn is_frozen(&self, now: Timestamp) -> bool {
        self.clock.is_frozen(now)
    }

    /// How much of their own results pupils are told.
    pub fn feedback(&self, now: Timestamp) -> Feedback {
        match self.level {
            _ if self.is_over(now) && self.clock.tests_are_open => Feedback::Everything,
            _ if self.is_over(now) => Feedback::Verdicts,
            RoundFeedback::None => Feedback::Nothing,
            RoundFeedback::Samples => Feedback::Samples,
            RoundFeedback::Groups => Feedback::Groups,
            RoundFeedback::All => Feedback::Verdicts,
        }
    }

    /// Pupils' standings would give away any scores that the feedback holds back.
    pub fn shows_standings(&self, now: Timestamp) -> bool {
        self.has_started(now) && self.feedback(now).gives_scores()
    }

    fn boundaries(&self, extra_time: Duration) -> impl Iterator<Item = Timestamp> {
        let Clock {
            start, freeze, end, ..
        } = self.clock;
        let own_end = end.map(|end| later(end, extra_time));
        [start, freeze, end, own_end, self.last_end()]
            .into_iter()
            .flatten()
    }

    /// When the clock alone next changes what someone with this much extra time sees.
    pub fn next_boundary(&self, extra_time: Duration, now: Timestamp) -> Option<Timestamp> {
        self.boundaries(extra_time).filter(|&it| it > now).min()
    }

    /// Changes whenever the person's pages may have, but for the standings.
    pub fn version_for(&self, person: usize, now: Timestamp) -> String {
        let passed = self
            .boundaries(self.people[person].extra_time)
            .filter(|&it| it <= now);
        let version = match self.people[person].is_jury() {
            true => self.log.len(),
            false => self.own[person].version.max(self.common_version),
        };
        format!("{version}.{}", passed.count())
    }
}
