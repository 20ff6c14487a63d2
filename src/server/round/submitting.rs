//! Taking an attempt.

use std::sync::Arc;

use jiff::Timestamp;

use super::Round;
use super::change::{Change, Person, Role, SentAttempt};
use super::clock::whole_second;
use super::denied::Denied;
use super::filing::Draft;
use super::handed::Handed;
use super::journal::{cannot_write, sync_folder};
use super::state::State;
use crate::server::limits;
use crate::text::{Context, phrase};

impl Round {
    /// The attempt is on the disk when this returns. `now` is when the last of its bytes came.
    /// The same bytes as the pupil's last attempt at the problem give that attempt again.
    pub fn submit(
        self: &Arc<Self>,
        person: &Person,
        problem: &str,
        handed: Handed,
        now: Timestamp,
    ) -> Result<Arc<SentAttempt>, Denied> {
        let is_practice = self.is_practice(person, now)?;
        let problems = self.problems();
        let posed = problems.find(problem).ok_or(Denied::Missing)?;
        self.attempt_pace
            .take(person.id)
            .map_err(Denied::TooOften)?;
        let parcel = handed.check(&problems, posed)?;
        let mut attempt = SentAttempt {
            number: 0,
            person: person.id,
            problem: problem.to_owned(),
            time: whole_second(now),
            order: 0,
            extension: parcel.extension().map(str::to_owned),
            bytes: parcel.bytes(),
            digest: parcel.digest(),
            is_practice,
            is_withdrawn: false,
            outcome: None,
        };
        let shelf = self.setup.shelf(is_practice);
        let draft = Draft::write(&shelf, &parcel).with_context(|| cannot_write(&shelf))?;
        if !is_practice {
            self.note_presence(person.id)?;
        }
        let is_new = self.file(&mut attempt, &draft)?;
        let attempt = Arc::new(attempt);
        if is_new {
            self.enqueue(&attempt);
        }
        // The journal need not be waited for: a restart finds the file by itself.
        let folder = self.setup.shelf(attempt.is_practice).join(&person.folder);
        let synced = sync_folder(&folder).and_then(|()| sync_folder(&shelf));
        synced.with_context(|| cannot_write(&folder))?;
        Ok(attempt)
    }

    /// Whether the pupil's time is up. One who may not send work at all is denied.
    pub(super) fn is_practice(&self, person: &Person, now: Timestamp) -> Result<bool, Denied> {
        let state = self.state();
        let person = &state.people[person.id];
        if person.role != Role::Pupil {
            return Err(Denied::Forbidden(phrase!(
                "Only a contestant can send a solution.",
                "Отправлять решения могут только участники."
            )));
        }
        if !state.has_started(now) {
            return Err(Denied::not_started());
        }
        Ok(state.end_for(person).is_some_and(|end| end <= now))
    }

    /// Numbers the attempt and puts it in its place, or makes it the earlier one that it repeats.
    fn file(&self, attempt: &mut SentAttempt, draft: &Draft) -> Result<bool, Denied> {
        let (mut writer, state) = (self.writer(), self.state());
        if let Some(same) = repeated(&state, attempt) {
            *attempt = same.clone();
            return Ok(false);
        }
        ensure_room(&state, attempt)?;
        (attempt.number, attempt.order) =
            (state.attempts.len() + 1, state.last_order.saturating_add(1));
        drop(state);
        let place = self.place(attempt);
        draft.put(&place).with_context(|| cannot_write(&place))?;
        let recorded = writer.record(vec![Change::Attempt(Arc::new(attempt.clone()))]);
        recorded.inspect_err(|_| _ = draft.take_back(&place))?;
        Ok(true)
    }
}

/// Work that came too late and is sent again in time that was added is a new attempt.
fn repeated<'a>(state: &'a State, new: &SentAttempt) -> Option<&'a SentAttempt> {
    let mut own = state.attempts_of(new.person).rev();
    let last = own.find(|it| it.problem == new.problem && (new.is_practice || !it.is_practice))?;
    (last.digest == new.digest).then_some(last)
}

fn ensure_room(state: &State, new: &SentAttempt) -> Result<(), Denied> {
    let sizes: Vec<u64> = state.attempts_of(new.person).map(|it| it.bytes).collect();
    if sizes.len() < limits::ATTEMPTS
        && sizes.iter().sum::<u64>() + new.bytes <= limits::ATTEMPTS_BYTES
    {
        return Ok(());
    }
    Err(Denied::Forbidden(phrase!(
        "You have sent as much work as one contestant may. Ask the jury.",
        "Вы исчерпали ограничение на число или общий размер попыток. Обратитесь к жюри."
    )))
}
