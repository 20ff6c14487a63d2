//! A pupil's program on the pupil's own input. It is no attempt, and is kept only in memory.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use jiff::Timestamp;

use super::Round;
use super::change::Person;
use super::denied::Denied;
use super::handed::{Handed, Parcel};
use crate::files::{Blob, Source};
use crate::judge::{self, Event, Tests, Work};
use crate::results::SubmissionResult;
use crate::server::pace::Pace;
use crate::server::{limits, lock};
use crate::text::{phrase, show};

/// Each holds a source, an input and an output.
const MOST_KEPT: usize = 200;

pub struct Trials {
    /// Oldest first, and one for a pupil at most.
    kept: Mutex<VecDeque<Arc<Trial>>>,
    count: AtomicU64,
    pace: Pace<usize>,
}

pub struct Trial {
    /// No other has it while the server runs.
    pub serial: u64,
    person: usize,
    pub problem: String,
    pub extension: String,
    pub source: Blob,
    pub input: String,
    /// Set when it has ended; to none, if the judge failed.
    pub result: OnceLock<Option<SubmissionResult>>,
}

impl Trials {
    pub fn new() -> Self {
        Self {
            kept: Mutex::default(),
            count: AtomicU64::new(0),
            pace: Pace::new(limits::TRIAL_RATE),
        }
    }

    fn keep(&self, trial: Arc<Trial>) -> Result<(), Denied> {
        let mut kept = lock(&self.kept);
        let has_ended = |it: &Arc<Trial>| it.result.get().is_some();
        let own = kept.iter().position(|it| it.person == trial.person);
        if own.is_some() || kept.len() >= MOST_KEPT {
            let replaced = own.or_else(|| kept.iter().position(has_ended));
            let replaced = replaced.filter(|&at| has_ended(&kept[at]));
            kept.remove(replaced.ok_or_else(|| {
                Denied::Invalid(phrase!(
                    "An earlier run is still waiting or going on. Try again in a moment.",
                    "Предыдущий запуск ещё не закончился. Повторите чуть позже."
                ))
            })?);
        }
        kept.push_back(trial);
        Ok(())
    }
}

impl Round {
    /// The pupil's last one.
    pub fn trial(&self, person: usize) -> Option<Arc<Trial>> {
        lock(&self.trials.kept)
            .iter()
            .find(|it| it.person == person)
            .cloned()
    }

    /// Returns at once. It takes its turn among the pupil's attempts.
    pub fn start_trial(
        self: &Arc<Self>,
        person: &Person,
        problem: &str,
        program: Handed,
        input: &str,
    ) -> Result<(), Denied> {
        let is_practice = self.is_practice(person, Timestamp::now())?;
        let problems = self.problems();
        let posed = problems.find(problem).filter(|it| it.takes_own_input());
        let posed = posed.ok_or(Denied::Missing)?;
        let (Parcel::Program { extension, bytes }, Some(judge)) =
            (program.check(&problems, posed)?, &posed.judge)
        else {
            return Err(Denied::Missing);
        };
        let mut input = input.replace("\r\n", "\n");
        if input.len() > limits::INPUT_BYTES {
            let most = show::bytes(limits::INPUT_BYTES as u64);
            return Err(Denied::TooLarge(phrase!(
                "The input may be up to {most} long.",
                "Размер входных данных не может быть больше {most}."
            )));
        }
        if !input.is_empty() && !input.ends_with('\n') {
            input.push('\n');
        }
        self.trials.pace.take(person.id).map_err(Denied::TooOften)?;
        let name = format!("main.{extension}");
        let trial = Arc::new(Trial {
            serial: self.trials.count.fetch_add(1, Ordering::Relaxed),
            person: person.id,
            problem: problem.to_owned(),
            source: Blob::in_memory(&*name, bytes),
            extension,
            input,
            result: OnceLock::new(),
        });
        self.trials.keep(trial.clone())?;
        let attempt = judge::QueuedAttempt {
            tests: Tests::Unchecked(Blob::in_memory("input.txt", &trial.input)),
            owner: person.folder.clone(),
            priority: -2 * i8::from(is_practice),
            ..judge::QueuedAttempt::new(
                judge.clone(),
                Work::Program(Source::single(&name, trial.source.clone())),
            )
        };
        let round = self.clone();
        self.judging.service.submit(attempt, move |event| {
            let result = match event {
                Event::Finished(finished) => Some(finished.result),
                Event::Failed(_) | Event::Cancelled => None,
                _ => return,
            };
            trial.result.get_or_init(|| result);
            round.changed.send_replace(());
        });
        Ok(())
    }
}
