//! Judging as a service: attempts go into a queue, and events come out.

mod attempt;
mod best;
mod event;
mod in_order;
mod judging;
mod plan;
mod queue;
mod readings;

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

pub use attempt::{Cache, QueuedAttempt, Tests, Work};
pub use event::{Event, Finished};
pub use queue::Ticket;

use self::queue::{Queue, Seat};
use crate::text::{Result, bail, phrase};

/// It has threads only while it has work. Dropping it cancels what is left, and waits for what is running.
pub struct Service(Queue);

impl Service {
    /// Judges up to `jobs` tests at once; with none, one for each processor.
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        let jobs = jobs.or_else(|| std::thread::available_parallelism().ok());
        Self(Queue::new(jobs.map_or(1, NonZeroUsize::get)))
    }

    /// Looks over attempts that are about to be submitted together, and gives their indices in the order that
    /// ends soonest. Their compilers learn what is coming.
    pub fn plan(&self, attempts: &[QueuedAttempt]) -> Vec<usize> {
        plan::order(attempts, self.0.seats())
    }

    /// Returns at once. `listener` is called on the service's threads, so it must not wait for another attempt.
    pub fn submit(
        &self,
        attempt: QueuedAttempt,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Ticket {
        listener(Event::Queued);
        let (priority, owner) = (attempt.priority, attempt.owner.clone());
        let job = move |seat: Option<&Seat>| {
            let Some(seat) = seat.filter(|seat| !seat.is_cancelled()) else {
                return listener(Event::Cancelled);
            };
            let judge = AssertUnwindSafe(|| judging::judge(attempt, seat, &listener));
            listener(catch_unwind(judge).unwrap_or_else(|_| {
                let bug = phrase!(
                    "olymp itself failed while judging",
                    "сбой в самом olymp во время проверки"
                );
                Event::Failed(bug.into())
            }));
        };
        self.0.push(priority, owner, Box::new(job))
    }

    /// Submits an attempt and waits for it. `hear` gets all its events but the last, and an error from it cancels.
    pub fn judge(
        &self,
        attempt: QueuedAttempt,
        mut hear: impl FnMut(Event) -> Result<()>,
    ) -> Result<Finished> {
        let (sender, events) = mpsc::channel();
        // Nobody listens to an attempt that has been given up.
        let ticket = self.submit(attempt, move |event| _ = sender.send(event));
        loop {
            match events.recv()? {
                Event::Finished(finished) => return Ok(*finished),
                Event::Failed(error) => return Err(error),
                Event::Cancelled => bail!("the judging was cancelled", "проверка отменена"),
                event => hear(event).inspect_err(|_| ticket.cancel())?,
            }
        }
    }
}
