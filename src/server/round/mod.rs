//! A round: its people, clock, attempts and questions. It knows nothing of HTTP, and its methods block.
//!
//! The attempts are files in the class. All else is a [`Change`] in the journal, and the [`State`] is
//! what those add up to. Writers take turns on the journal; readers never wait for the disk.

mod change;
mod clock;
mod denied;
mod describe;
mod filing;
mod handed;
mod journal;
mod judging;
mod lists;
mod messages;
mod newcomers;
mod opening;
mod outcome;
mod people;
mod problems;
mod setup;
mod shelf;
mod standings;
mod state;
mod submitting;
mod survey;
mod trials;

use std::fs::File;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use jiff::Timestamp;
use tokio::sync::watch;

pub use self::change::{Change, Logged, Message, Outcome, Person, Role, SentAttempt};
pub use self::clock::{Clock, Command, Plan};
pub use self::denied::Denied;
pub use self::handed::Handed;
use self::journal::Journal;
pub use self::judging::Progress;
pub use self::newcomers::random_bytes;
pub use self::outcome::fault;
pub use self::problems::{FILES, Posed, Problems};
pub use self::setup::{Loaded, Setup};
pub use self::standings::{Audience, Row, Standings};
pub use self::state::State;
pub use self::trials::Trial;
use super::pace::Pace;
use super::{limits, lock};
use crate::grade::Remark;
use crate::records::RoundResults;
use crate::text::{Error, Phrase, Result};

pub struct Round {
    pub setup: Setup,
    state: RwLock<State>,
    journal: Mutex<Journal>,
    journal_file: File,
    changed: watch::Sender<()>,
    problems: Mutex<Arc<Problems>>,
    /// Held while the contest is read again.
    reloading: Mutex<()>,
    results: RoundResults,
    judging: judging::Judging,
    standings: standings::Cache,
    trials: trials::Trials,
    lists: lists::Lists,
    attempt_pace: Pace<usize>,
    question_pace: Pace<usize>,
    /// The last thing that went wrong on the server's side, for the jury to see.
    trouble: Mutex<Option<(Timestamp, Phrase)>>,
}

/// The sole right to change the state. What is read of it meanwhile stays true.
struct Writer<'a> {
    round: &'a Round,
    journal: MutexGuard<'a, Journal>,
}

impl Round {
    fn new(setup: Setup, journal: Journal, mut state: State, problems: Problems) -> Result<Self> {
        state.level = problems.contest.settings.round.feedback;
        Ok(Self {
            state: RwLock::new(state),
            journal_file: journal.handle()?,
            journal: Mutex::new(journal),
            changed: watch::Sender::new(()),
            problems: Mutex::new(Arc::new(problems)),
            reloading: Mutex::default(),
            results: RoundResults::in_out(&setup.out),
            judging: judging::Judging::new(setup.jobs),
            standings: standings::Cache::new(&setup.out)?,
            trials: trials::Trials::new(),
            lists: lists::Lists::default(),
            attempt_pace: Pace::new(limits::ATTEMPT_RATE),
            question_pace: Pace::new(limits::QUESTION_RATE),
            trouble: Mutex::default(),
            setup,
        })
    }

    /// To be held briefly, and never twice at once.
    pub fn state(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn state_mut(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn problems(&self) -> Arc<Problems> {
        lock(&self.problems).clone()
    }

    /// Fires after every change. The clock passing a boundary is none.
    pub fn watch(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    fn writer(&self) -> Writer<'_> {
        Writer {
            round: self,
            journal: lock(&self.journal),
        }
    }

    pub fn command(&self, command: Command) -> Result<(), Denied> {
        let (writer, now) = (self.writer(), Timestamp::now());
        let state = self.state();
        let plan = state.plan.unwrap_or_default();
        let clock = state.clock.after(command, plan, now, state.is_over(now));
        drop(state);
        writer.commit(vec![Change::Clock(clock.map_err(Denied::Invalid)?)])?;
        self.write_lists_or_complain();
        Ok(())
    }

    pub fn sign_out(&self, session: String) -> Result<()> {
        self.writer().commit(vec![Change::SignedOut(session)])
    }

    pub fn trouble(&self) -> Option<(Timestamp, Phrase)> {
        lock(&self.trouble).clone()
    }

    /// Tells the jury, and the terminal unless it has just been told the same.
    pub fn complain(&self, error: Error) {
        let cause = Phrase::from(error);
        let before = lock(&self.trouble).replace((Timestamp::now(), cause.clone()));
        if before.is_none_or(|(_, before)| before != cause) {
            (self.setup.say)(Remark::Warning(cause));
            self.stir();
        }
    }

    /// Does what is due by the passing of time. It is called each second.
    pub fn tend(self: &Arc<Self>) {
        self.retry_failed();
        self.reread_decisions();
        self.write_lists_or_complain();
    }
}

impl Writer<'_> {
    /// The changes outlast the process, but not yet a power cut.
    fn record(&mut self, changes: Vec<Change>) -> Result<()> {
        let time = Timestamp::now();
        let changes: Vec<_> = changes
            .into_iter()
            .map(|change| Logged { time, change })
            .collect();
        self.journal.append(&changes)?;
        let mut state = self.round.state_mut();
        changes.into_iter().for_each(|it| state.apply(it));
        drop(state);
        self.round.changed.send_replace(());
        Ok(())
    }

    /// Returns when the changes are on the disk. Other writers go on meanwhile.
    fn commit(mut self, changes: Vec<Change>) -> Result<()> {
        self.record(changes)?;
        drop(self.journal);
        Ok(self.round.journal_file.sync_data()?)
    }
}
