//! The standings, by the same rules as `grade`'s, and kept until something changes them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::Round;
use super::change::{Person, SentAttempt};
use super::problems::Problems;
use crate::intake::Register;
use crate::records::{
    self, Counting, Decisions, IcpcTotal, Judgement, Outline, Record, Results, Subtask,
};
use crate::results::ProblemSummary;
use crate::server::lock;
use crate::text::{Result, names};

/// A table with more rows than this may be so much out of date, since it takes a while to make.
const LARGE: (usize, Duration) = (200, Duration::from_secs(1));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Jury,
    /// The freeze hides attempts from it.
    Room,
}

pub struct Standings {
    /// With no tests and no programs.
    pub results: Results,
    /// Best first.
    pub rows: Vec<Row>,
    /// Attempts from then on are left out.
    pub frozen_at: Option<Timestamp>,
    /// That of the state which it was made from.
    pub version: usize,
    pub problems: Arc<Problems>,
    made: Instant,
}

pub struct Row {
    pub person: Arc<Person>,
    /// Its index among the results.
    pub record: usize,
    pub place: Option<usize>,
    pub total: Option<f64>,
    pub icpc: Option<IcpcTotal>,
    /// For each problem, how many attempts are left out: frozen, or not judged yet.
    pub pending: Vec<usize>,
}

pub struct Cache {
    /// The whole table and the frozen one.
    tables: [Mutex<Option<Arc<Standings>>>; 2],
    decisions: Mutex<Arc<Decisions>>,
}

impl Cache {
    pub fn new(out: &Path) -> Result<Self> {
        Ok(Self {
            tables: Default::default(),
            decisions: Mutex::new(Arc::new(Decisions::read(out)?)),
        })
    }
}

impl Round {
    /// Takes in what `olymp amend`, or a hand, has done to decisions.toml.
    pub fn reread_decisions(&self) {
        let known = lock(&self.standings.decisions).clone();
        match Decisions::read(&self.setup.out) {
            Ok(read) if read.in_force() == known.in_force() => {}
            Ok(read) => {
                *lock(&self.standings.decisions) = Arc::new(read);
                self.state_mut().standings_version += 1;
                self.stir();
            }
            Err(error) => self.complain(error),
        }
    }

    pub fn standings(&self, audience: Audience) -> Arc<Standings> {
        let state = self.state();
        let is_frozen = audience == Audience::Room && state.is_frozen(Timestamp::now());
        let (frozen_at, version) = (
            state.clock.freeze.filter(|_| is_frozen),
            state.standings_version,
        );
        drop(state);
        // Those who want the same table wait for one of them to make it.
        let mut kept = lock(&self.standings.tables[usize::from(is_frozen)]);
        let problems = self.problems();
        let serves = |it: &Arc<Standings>| {
            let is_recent =
                it.version >= version || (it.rows.len() > LARGE.0 && it.made.elapsed() < LARGE.1);
            is_recent && it.frozen_at == frozen_at && Arc::ptr_eq(&it.problems, &problems)
        };
        let table = kept.take().filter(serves);
        kept.insert(table.unwrap_or_else(|| Arc::new(self.tabulate(problems, frozen_at, None))))
            .clone()
    }

    /// A table of one pupil's own results, which no freeze hides.
    pub fn own_standing(&self, person: usize) -> Standings {
        self.tabulate(self.problems(), None, Some(person))
    }

    fn tabulate(
        &self,
        problems: Arc<Problems>,
        frozen_at: Option<Timestamp>,
        only: Option<usize>,
    ) -> Standings {
        let state = self.state();
        let (version, start) = (state.standings_version, state.clock.start);
        let counted = |person: &Arc<Person>| {
            let attempts = state.attempts_of(person.id).filter(|it| it.counts());
            (person.clone(), Vec::from_iter(attempts.cloned()))
        };
        let mut people: Vec<_> = match only {
            Some(id) => vec![counted(&state.people[id])],
            None => state
                .pupils()
                .filter(|it| it.is_present)
                .map(counted)
                .collect(),
        };
        drop(state);
        // Read after the version, so that newer decisions are never missed.
        let decisions = lock(&self.standings.decisions).clone();
        people.sort_by_cached_key(|it| names::natural_key(&it.0.folder));
        let register = Register {
            start,
            ..Register::default()
        };
        let counting = register.counting(problems.contest.settings.counting);
        let outlines: Vec<_> = problems
            .all
            .iter()
            .map(|it| without_tests(&it.outline))
            .collect();
        let sum_up = |(person, attempts): &(Arc<Person>, Vec<_>)| {
            record(person, attempts, &outlines, counting, frozen_at)
        };
        let (records, mut pending): (Vec<_>, Vec<_>) = people.iter().map(sum_up).unzip();
        let mut results = Results {
            contest: problems.contest.name.clone(),
            title: problems.contest.settings.title.clone(),
            problems: outlines.into_iter().map(|it| it.summary).collect(),
            records,
            counting,
            ..Results::default()
        };
        apply(&decisions, &mut results, &pending, frozen_at.is_some());
        let places: HashMap<&str, usize> = people.iter().map(|it| &*it.0.folder).zip(0..).collect();
        let row = |standing: &records::Standing| {
            let record = places[standing.contestant];
            Row {
                person: people[record].0.clone(),
                record,
                place: standing.place,
                total: standing.total,
                icpc: standing.icpc,
                pending: std::mem::take(&mut pending[record]),
            }
        };
        let rows = results.standings().iter().map(row).collect();
        Standings {
            results,
            rows,
            frozen_at,
            version,
            problems,
            made: Instant::now(),
        }
    }
}

/// A score that the jury gave for frozen work is frozen too.
fn apply(decisions: &Decisions, results: &mut Results, pending: &[Vec<usize>], is_frozen: bool) {
    let as_judged =
        (is_frozen && !decisions.in_force().is_empty()).then(|| results.records.clone());
    decisions.apply(results);
    let records = results
        .records
        .iter_mut()
        .zip(as_judged.into_iter().flatten());
    for ((record, judged), pending) in records.zip(pending) {
        if record.disqualification.is_none() {
            let entries = record.entries.iter_mut().zip(judged.entries).zip(pending);
            entries
                .filter(|it| *it.1 > 0)
                .for_each(|((entry, judged), _)| *entry = judged);
        }
    }
}

fn without_tests(outline: &Outline) -> Outline {
    let summary = &outline.summary;
    let subtask = |it: &Subtask| Subtask {
        tests: Vec::new(),
        ..it.clone()
    };
    Outline {
        summary: ProblemSummary {
            id: summary.id.clone(),
            title: summary.title.clone(),
            max_score: summary.max_score.clone(),
            tests: Vec::new(),
            ..*summary
        },
        aliases: outline.aliases.clone(),
        groups: outline.groups.clone(),
        subtasks: outline.subtasks.iter().map(subtask).collect(),
    }
}

/// With how many attempts at each problem it leaves out.
fn record(
    person: &Person,
    attempts: &[Arc<SentAttempt>],
    outlines: &[Outline],
    counting: Counting,
    frozen_at: Option<Timestamp>,
) -> (Record, Vec<usize>) {
    let entry = |outline: &Outline| {
        let own = attempts
            .iter()
            .filter(|it| it.problem == outline.summary.id);
        let open = own
            .clone()
            .filter(|it| frozen_at.is_none_or(|freeze| it.time < freeze));
        let judged: Vec<_> = open.filter_map(|it| judged(it, outline)).collect();
        let pending = own.count() - judged.len();
        (
            outline.entry(&person.folder, judged, None, counting),
            pending,
        )
    };
    let (entries, pending) = outlines.iter().map(entry).unzip();
    let person = records::Person {
        contestant: person.folder.clone(),
        profile: person.profile.clone(),
    };
    (Record::new(person, entries), pending)
}

/// None also for a result that has other groups than the problem now has: it is being judged again.
fn judged(attempt: &SentAttempt, outline: &Outline) -> Option<records::Attempt> {
    let outcome = attempt.outcome.as_ref()?;
    let groups = &outcome.result.groups;
    (groups.is_empty() || groups.len() == outline.groups.len()).then(|| records::Attempt {
        label: attempt.order.to_string(),
        time: Some(attempt.time),
        order: Some(attempt.order),
        judgement: Judgement {
            result: outcome.result.clone(),
            work: Some(outcome.work.clone()),
        },
        counted: false,
    })
}
