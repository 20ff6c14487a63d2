//! Attempts on their way through the judge. What fails for the judge's own reasons is tried again.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::Round;
use super::change::{Change, Outcome, SentAttempt};
use super::outcome::{fault, outcome};
use super::problems::Problems;
use super::shelf::Shelf;
use crate::judge::{self, Event, Finished, Service, Ticket};
use crate::results::{SubmissionResult, Verdict};
use crate::server::lock;
use crate::text::{Error, Phrase, Result};

/// How long to wait before each new try. A JE gets them all once; the last repeats until there is a result.
const RETRIES: [Duration; 3] = [
    Duration::from_secs(2),
    Duration::from_secs(15),
    Duration::from_secs(60),
];

pub struct Judging {
    pub service: Service,
    /// By the attempt's number.
    jobs: Mutex<BTreeMap<usize, Job>>,
    /// Grows with whatever the jury sees and the journal does not record.
    activity: AtomicU64,
    /// Held while a judgement is stored, so that one which was superseded cannot come last.
    storing: Mutex<()>,
}

struct Job {
    /// Tells this run of the judge from an earlier one on the same attempt.
    shelf: Arc<Shelf>,
    ticket: Option<Ticket>,
    progress: Progress,
    failures: usize,
    retry_at: Option<Instant>,
}

#[derive(Clone)]
pub enum Progress {
    Waiting,
    Running {
        since: Timestamp,
        tests_done: usize,
    },
    /// It will be tried again.
    Failed(Phrase),
}

impl Judging {
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        Self {
            service: Service::new(jobs),
            jobs: Mutex::default(),
            activity: AtomicU64::new(0),
            storing: Mutex::default(),
        }
    }
}

impl Round {
    /// By the attempts' numbers.
    pub fn queue(&self) -> Vec<(usize, Progress)> {
        let jobs = lock(&self.judging.jobs);
        jobs.iter()
            .map(|(&number, job)| (number, job.progress.clone()))
            .collect()
    }

    pub fn activity(&self) -> u64 {
        self.judging.activity.load(Ordering::Relaxed)
    }

    /// Tells the jury's pages of something that the journal does not record.
    pub(super) fn stir(&self) {
        self.judging.activity.fetch_add(1, Ordering::Relaxed);
        self.changed.send_replace(());
    }

    /// With its tests and its program.
    pub fn full_result(&self, number: usize) -> Option<SubmissionResult> {
        let attempt = self.state().attempt(number).cloned()?;
        Some(self.results.of(&self.label(&attempt))?.result)
    }

    /// Runs only what has changed since the attempt was last judged.
    pub(super) fn enqueue(self: &Arc<Self>, attempt: &SentAttempt) {
        self.start_job(attempt, false, 0);
    }

    /// Runs every test again, whatever is stored.
    pub fn judge_afresh(self: &Arc<Self>, attempt: &SentAttempt) {
        self.start_job(attempt, true, 0);
    }

    fn start_job(self: &Arc<Self>, attempt: &SentAttempt, is_fresh: bool, failures: usize) {
        let (number, label) = (attempt.number, self.label(attempt));
        let shelf = Arc::new(Shelf::new(self.results.clone(), label, is_fresh));
        let job = Job {
            shelf: shelf.clone(),
            ticket: None,
            progress: Progress::Waiting,
            failures,
            retry_at: None,
        };
        // Under the lock, so that of two jobs the later has the later problems.
        let mut jobs = lock(&self.judging.jobs);
        let problems = self.problems();
        let judge = problems
            .find(&attempt.problem)
            .and_then(|it| it.judge.clone());
        let judge = judge.filter(|_| !attempt.is_withdrawn);
        let earlier = match judge {
            Some(_) => jobs.insert(number, job),
            None => jobs.remove(&number),
        };
        drop(jobs);
        earlier.and_then(|it| it.ticket).inspect(Ticket::cancel);
        let Some(judge) = judge else { return };
        let work = match self.work(attempt, judge.problem()) {
            Ok(work) => work,
            Err(error) => return self.fail(number, &shelf, error),
        };
        let folder = self.state().people[attempt.person].folder.clone();
        let for_judge = judge::QueuedAttempt {
            contestant: folder.clone(),
            owner: folder,
            // Those who wait for a first verdict go before a rejudge, and both before practice.
            priority: -i8::from(attempt.outcome.is_some()) - 2 * i8::from(attempt.is_practice),
            spreads: true,
            cache: Some(shelf.clone()),
            ..judge::QueuedAttempt::new(judge, work)
        };
        let (round, own) = (self.clone(), shelf.clone());
        let listener = move |event| round.hear(number, &own, &problems, event);
        let ticket = self.judging.service.submit(for_judge, listener);
        self.with_job(number, &shelf, |job| job.ticket = Some(ticket));
    }

    /// None if another job has taken this one's place.
    fn with_job<T>(
        &self,
        number: usize,
        shelf: &Arc<Shelf>,
        act: impl FnOnce(&mut Job) -> T,
    ) -> Option<T> {
        let mut jobs = lock(&self.judging.jobs);
        jobs.get_mut(&number)
            .filter(|job| Arc::ptr_eq(&job.shelf, shelf))
            .map(act)
    }

    fn hear(&self, number: usize, shelf: &Arc<Shelf>, problems: &Problems, event: Event) {
        let run = |tests_done| {
            self.with_job(number, shelf, |job| {
                let since = job.started().unwrap_or_else(Timestamp::now);
                job.progress = Progress::Running { since, tests_done };
            });
            // Waking every page's stream for each test would cost more than the test.
            self.judging.activity.fetch_add(1, Ordering::Relaxed);
        };
        match event {
            Event::Compiling => run(0),
            Event::TestJudged { index, .. } => run(index + 1),
            Event::Finished(finished) => {
                let stored = self.store(number, shelf, problems, &finished);
                stored.unwrap_or_else(|error| self.fail(number, shelf, error));
            }
            Event::Failed(error) => self.fail(number, shelf, error),
            _ => {}
        }
    }

    fn store(
        &self,
        number: usize,
        shelf: &Arc<Shelf>,
        problems: &Problems,
        finished: &Finished,
    ) -> Result<()> {
        let _alone = lock(&self.judging.storing);
        let job = self.with_job(number, shelf, |job| (job.started(), job.failures));
        let (Some((started, failures)), Some(posed)) =
            (job, problems.find(&finished.result.problem))
        else {
            return Ok(());
        };
        if !finished.is_from_cache {
            shelf.keep(finished)?;
        }
        let new = outcome(finished, posed, started);
        let old = self.state().attempts[number - 1].outcome.clone();
        let gist = |it: &Outcome| {
            (
                it.result.clone(),
                it.tests.clone(),
                it.early_verdicts,
                it.work.clone(),
            )
        };
        if old.is_none_or(|old| gist(&old) != gist(&new)) {
            let outcome = Arc::new(new);
            self.writer().record(vec![Change::Judged {
                attempt: number,
                outcome,
            }])?;
        }
        if finished.result.verdict == Verdict::Je && failures < RETRIES.len() {
            self.put_off(number, shelf, fault(&finished.result));
        } else {
            let mut jobs = lock(&self.judging.jobs);
            if jobs
                .get(&number)
                .is_some_and(|job| Arc::ptr_eq(&job.shelf, shelf))
            {
                jobs.remove(&number);
            }
            self.judging.activity.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }

    fn fail(&self, number: usize, shelf: &Arc<Shelf>, error: Error) {
        self.put_off(number, shelf, error.clone().into());
        self.complain(error);
    }

    fn put_off(&self, number: usize, shelf: &Arc<Shelf>, cause: Phrase) {
        self.with_job(number, shelf, |job| {
            job.retry_at = Some(Instant::now() + RETRIES[job.failures.min(RETRIES.len() - 1)]);
            job.progress = Progress::Failed(cause);
        });
        self.stir();
    }

    pub(super) fn retry_failed(self: &Arc<Self>) {
        let (jobs, now) = (lock(&self.judging.jobs), Instant::now());
        let due = jobs
            .iter()
            .filter(|(_, job)| job.retry_at.is_some_and(|at| at <= now));
        let due: Vec<_> = due.map(|(&number, job)| (number, job.failures)).collect();
        drop(jobs);
        for (number, failures) in due {
            let (attempt, problems) = (self.state().attempts[number - 1].clone(), self.problems());
            // A language that failed its probe while the disk was full may work now.
            if let Some(language) = attempt
                .extension
                .as_ref()
                .and_then(|it| problems.language_of(it))
            {
                problems.runner.health.forget(&language.id);
            }
            self.start_job(&attempt, false, failures + 1);
        }
    }
}

impl Job {
    fn started(&self) -> Option<Timestamp> {
        match self.progress {
            Progress::Running { since, .. } => Some(since),
            _ => None,
        }
    }
}
