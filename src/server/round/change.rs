//! What a round is made of, and the changes that its journal records.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::clock::{Clock, Plan};
use crate::intake::RunName;
use crate::records::Profile;
use crate::report::Feedback;
use crate::results::{SubmissionResult, Verdict};

#[derive(Debug, Serialize, Deserialize)]
pub struct Logged {
    pub time: Timestamp,
    pub change: Change,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// What sessions are signed with.
    Secret([u8; 32]),
    Planned(Plan),
    Clock(Clock),
    /// One who is new, or has changed.
    Person(Arc<Person>),
    /// One that is new, or whose file has gone or come back.
    Attempt(Arc<SentAttempt>),
    /// Again after a rejudge that changed anything.
    Judged {
        attempt: usize,
        outcome: Arc<Outcome>,
    },
    Message(Arc<Message>),
    /// A session's id.
    SignedOut(String),
    /// The contest was read again.
    Reloaded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// Its index. The jury's is 0.
    pub id: usize,
    pub login: String,
    pub password: String,
    pub role: Role,
    /// Within the class, and so the name that the work comes under.
    pub folder: String,
    pub profile: Profile,
    pub extra_time: Duration,
    /// The folder exists, and so the pupil has a row in the standings.
    pub is_present: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Jury,
    Pupil,
    /// Has given a name, and waits to be admitted.
    Waiting,
    Refused,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SentAttempt {
    /// Its index plus one.
    pub number: usize,
    pub person: usize,
    pub problem: String,
    /// In whole seconds, as in the name of its file.
    pub time: Timestamp,
    /// The number in that name.
    pub order: u64,
    /// None for outputs.
    pub extension: Option<String>,
    pub bytes: u64,
    /// Of the bytes that were sent, to know them if they are sent again.
    pub digest: String,
    /// Sent after the pupil's time was up. It lies outside the class and the standings.
    pub is_practice: bool,
    /// Its file has been taken away.
    pub is_withdrawn: bool,
    #[serde(skip)]
    pub outcome: Option<Arc<Outcome>>,
}

/// As much of a judgement as lists and standings need. The whole of it stays on the disk.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub started: Timestamp,
    pub ended: Timestamp,
    /// With no tests or program. Its message is for the jury, and says why there is no score.
    pub result: Arc<SubmissionResult>,
    /// Each test's verdict, and its CPU time in milliseconds.
    pub tests: Vec<(Verdict, u32)>,
    /// The fingerprint of the pupil's bytes.
    pub work: String,
    /// The verdicts under [`Feedback::Nothing`] and [`Feedback::Samples`].
    pub early_verdicts: [Verdict; 2],
}

/// A question, an answer or an announcement.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    /// Its index plus one.
    pub number: usize,
    pub time: Timestamp,
    /// None for the jury.
    pub from: Option<usize>,
    /// None for a question, and for what the jury says to everyone.
    pub to: Option<usize>,
    pub reply_to: Option<usize>,
    pub problem: Option<String>,
    pub text: String,
}

impl Person {
    pub fn name(&self) -> &str {
        self.profile.name.as_deref().unwrap_or(&self.folder)
    }

    pub fn is_jury(&self) -> bool {
        self.role == Role::Jury
    }
}

impl SentAttempt {
    pub fn name(&self) -> RunName {
        RunName {
            problem: self.problem.clone(),
            time: self.time,
            order: self.order,
            extension: self.extension.clone(),
        }
    }

    /// Whether it is in the class, and so in the standings.
    pub fn counts(&self) -> bool {
        !self.is_practice && !self.is_withdrawn
    }
}

impl Outcome {
    /// The verdict that a pupil is told, if any is.
    pub fn told(&self, feedback: Feedback) -> Option<Verdict> {
        let [of_nothing, of_samples] = self.early_verdicts;
        let early = match feedback {
            Feedback::Nothing => of_nothing,
            Feedback::Samples => of_samples,
            _ => return Some(self.result.verdict),
        };
        Some(early).filter(|&it| it != Verdict::Skip)
    }
}

impl Message {
    pub fn is_for(&self, person: &Person) -> bool {
        person.is_jury() || self.from.or(self.to).is_none_or(|it| it == person.id)
    }
}
