//! Sends a class's attempts to the judging service, and stores each judgement as it arrives.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use super::Job;
use super::served::Served;
use super::work::Pending;
use crate::authoring::stress;
use crate::classics::Watcher;
use crate::judge::{Cache, Event, Finished, Judge, QueuedAttempt, Service, Ticket};
use crate::records::{Judgement, Kept, Slot, Store};
use crate::results::{Counterexample, Fingerprint, Judged, SubmissionResult, Verdict};
use crate::text::Result;

/// Below that of `--explain`'s runs, whose time is short.
const PRIORITY: i8 = -1;
/// Judgements that arrive within this time are stored together. To wake for each costs more than to judge outputs.
const BATCH: Duration = Duration::from_millis(4);

pub struct Done {
    /// In the order of the attempts.
    pub judgements: Vec<Judgement>,
    pub judged: usize,
    pub unchanged: usize,
}

/// One attempt's place in the store.
struct Shelf {
    store: Arc<Store>,
    /// If not, no job waits for the store to find that out.
    may_be_stored: bool,
    judge: Arc<Judge>,
    contestant: String,
    label: String,
    /// A result that was stored without an explanation does not serve a run that wants one.
    explains: bool,
    served: Served,
}

/// How an attempt ended, with its number.
type Ended = (usize, Arc<Shelf>, Result<Box<Finished>>);

struct Collected {
    number: usize,
    shelf: Arc<Shelf>,
    judgement: Judgement,
    /// What it is stored under, if it may be used again.
    key: Option<Fingerprint>,
    is_from_cache: bool,
}

struct Collecting<'a> {
    job: &'a Job<'a>,
    service: &'a Service,
    store: &'a Store,
    watcher: &'a dyn Watcher,
    tickets: Vec<Ticket>,
    ended: Mutex<mpsc::Receiver<Ended>>,
    count: AtomicU64,
}

/// `judges` has one for each problem that is attempted.
pub fn judge_all(
    job: &Job,
    judges: &[Option<Arc<Judge>>],
    pending: Vec<Pending>,
    store: &Arc<Store>,
    watcher: &dyn Watcher,
) -> Result<Done> {
    let service = Service::new(job.jobs);
    let (sender, ended) = mpsc::channel();
    let may_be_stored = store.has_judgements();
    let shelve = |pending: Pending| {
        let judge = judges[pending.problem]
            .clone()
            .expect("the problem is attempted");
        let shelf = Arc::new(Shelf {
            store: store.clone(),
            may_be_stored,
            judge: judge.clone(),
            contestant: pending.contestant.clone(),
            explains: job.explain.is_some() && pending.is_program(),
            served: Served::new(job, &pending.label),
            label: pending.label,
        });
        let attempt = QueuedAttempt {
            contestant: pending.contestant,
            priority: PRIORITY,
            spreads: true,
            cache: Some(shelf.clone()),
            ..QueuedAttempt::new(judge, pending.work)
        };
        (attempt, shelf)
    };
    let (attempts, shelves): (Vec<_>, Vec<_>) = pending.into_iter().map(shelve).unzip();
    let order = service.plan(&attempts);
    let mut attempts: Vec<_> = attempts.into_iter().map(Some).collect();
    let submit = |number: usize| {
        let attempt = attempts[number].take().expect("each is planned once");
        let (sender, shelf) = (sender.clone(), shelves[number].clone());
        service.submit(attempt, move |event| {
            let ending = match event {
                Event::Finished(finished) => Ok(finished),
                Event::Failed(error) => Err(error),
                _ => return,
            };
            // No one listens any more if another attempt has failed.
            sender.send((number, shelf.clone(), ending)).ok();
        })
    };
    let tickets: Vec<Ticket> = order.into_iter().map(submit).collect();
    drop((sender, shelves));
    let collecting = Collecting {
        job,
        service: &service,
        store,
        watcher,
        tickets,
        ended: Mutex::new(ended),
        count: AtomicU64::new(0),
    };
    // Explaining waits for the service, so there is a collector for each job. They are not the
    // pool's threads, which the service may need.
    let collected: Result<Vec<_>> = std::thread::scope(|scope| {
        let collectors: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| scope.spawn(|| collecting.collect()))
            .collect();
        collectors
            .into_iter()
            .map(|collector| collector.join().expect("collecting does not panic"))
            .collect()
    });
    let mut all: Vec<_> = collected?.into_iter().flatten().collect();
    all.sort_unstable_by_key(|it| it.number);
    let unchanged = all.iter().filter(|it| it.is_from_cache).count();
    Ok(Done {
        judged: all.len() - unchanged,
        unchanged,
        judgements: all.into_iter().map(|it| it.judgement).collect(),
    })
}

impl Collecting<'_> {
    /// Takes attempts as they end, until none is left. A failure cancels all the others.
    fn collect(&self) -> Result<Vec<Collected>> {
        let mut collected = Vec::new();
        while let Some(batch) = self.next_batch() {
            let kept = self.keep(batch);
            let kept = kept.inspect_err(|_| self.tickets.iter().for_each(Ticket::cancel))?;
            let added = kept.len() as u64;
            let count = self.count.fetch_add(added, Ordering::Relaxed) + added;
            self.watcher.progress(count, self.tickets.len() as u64);
            collected.extend(kept);
        }
        Ok(collected)
    }

    /// Attempts that may need explaining come one at a time, so that all collectors share that work.
    fn next_batch(&self) -> Option<Vec<Ended>> {
        let ended = self.ended.lock().unwrap_or_else(PoisonError::into_inner);
        let mut batch = vec![ended.recv().ok()?];
        if self.job.explain.is_none() {
            std::thread::sleep(BATCH);
            batch.extend(ended.try_iter());
        }
        Some(batch)
    }

    /// What was judged is stored even if another attempt of the batch has failed.
    fn keep(&self, batch: Vec<Ended>) -> Result<Vec<Collected>> {
        let concluded = batch.into_iter().map(|(number, shelf, ending)| {
            ending.and_then(|finished| self.conclude(number, shelf, *finished))
        });
        let concluded: Vec<_> = concluded.collect();
        let new = concluded.iter().flatten().filter(|it| !it.is_from_cache);
        self.store
            .put_judgements(new.map(|it| (it.shelf.slot(), &it.judgement, it.key)))?;
        concluded.into_iter().collect()
    }

    fn conclude(
        &self,
        number: usize,
        shelf: Arc<Shelf>,
        mut finished: Finished,
    ) -> Result<Collected> {
        if self.job.fresh {
            shelf.served.replace(&finished)?;
        }
        if let Some(small) = self.explain(&shelf.judge, &finished) {
            finished.result.counterexample = Some(Box::new(small));
        }
        Ok(Collected {
            number,
            judgement: Judgement {
                result: Arc::new(finished.result),
                work: Some(finished.work.to_string()),
            },
            key: finished.fingerprint.map(|it| shelf.key(it)),
            is_from_cache: finished.is_from_cache,
            shelf,
        })
    }

    fn explain(&self, judge: &Arc<Judge>, finished: &Finished) -> Option<Counterexample> {
        let (budget, build) = (self.job.explain?, finished.build.as_ref()?);
        let result = Some(&finished.result).filter(|it| it.verdict != Verdict::Je)?;
        let failed = &judge.problem().tests[result.deciding_test()?.0];
        stress::explain(self.service, judge, build, failed, budget)
    }
}

impl Shelf {
    fn slot(&self) -> Slot<'_> {
        Slot {
            contestant: &self.contestant,
            problem: &self.judge.problem().id,
            attempt: &self.label,
        }
    }

    /// A verdict that a contestant was given during the round stays, however near a limit it was.
    fn adopt(&self, kept: &Kept, fingerprint: Fingerprint) -> Option<SubmissionResult> {
        let judgement = Judgement {
            result: Arc::new(SubmissionResult {
                contestant: self.contestant.clone(),
                ..kept.result.clone()
            }),
            work: Some(kept.work.clone()),
        };
        let key = Some(self.key(fingerprint));
        self.store
            .put_judgement(self.slot(), &judgement, key)
            .ok()?;
        Some(Arc::unwrap_or_clone(judgement.result))
    }

    fn key(&self, fingerprint: Fingerprint) -> Fingerprint {
        Fingerprint::of(&(fingerprint, self.explains))
    }
}

impl Cache for Shelf {
    fn submission(&self, fingerprint: Fingerprint) -> Option<SubmissionResult> {
        let look_up = || (self.store).unchanged_result(self.slot(), self.key(fingerprint));
        let stored = self.may_be_stored.then(look_up).flatten();
        let Some(kept) = self.served.kept().filter(|it| it.holds(fingerprint)) else {
            return stored;
        };
        // The jury may have had the attempt run again since it was stored here.
        let agrees = |it: &SubmissionResult| {
            let served = &kept.result;
            (it.verdict, &it.score, &it.groups) == (served.verdict, &served.score, &served.groups)
        };
        match stored.filter(agrees) {
            None if !self.explains => self.adopt(kept, fingerprint),
            stored => stored,
        }
    }

    fn test(&self, name: &str, fingerprint: Fingerprint) -> Option<Judged> {
        if let Some(run) = self.served.kept().and_then(|it| it.run(name, fingerprint)) {
            return Some(run.judged.clone());
        }
        let (finding, usage) = self.store.unchanged_run(self.slot(), name, fingerprint)?;
        Some(Judged { finding, usage })
    }

    fn keep_test(&self, name: &str, fingerprint: Fingerprint, judged: &Judged) -> Result<()> {
        let run = (&judged.finding, judged.usage);
        self.store.put_run(self.slot(), name, fingerprint, run)
    }
}
