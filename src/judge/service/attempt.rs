//! What a client asks the service to judge.

use std::sync::Arc;

use crate::contest::Test;
use crate::files::{Blob, Source};
use crate::judge::Judge;
use crate::results::{Finding, Fingerprint, Judged, SubmissionResult};
use crate::text::Result;
use crate::toolchains::Build;

pub struct QueuedAttempt {
    pub judge: Arc<Judge>,
    pub work: Work,
    pub tests: Tests,
    /// The name that the result bears.
    pub contestant: String,
    /// Owners take turns; one owner's attempts start in the order in which they came.
    pub owner: String,
    /// A higher one goes first, and takes the processor from a lower one between two tests.
    pub priority: i8,
    /// Whether later tests may start early on processors that are idle. The result is the same.
    pub spreads: bool,
    pub cache: Option<Arc<dyn Cache>>,
}

impl QueuedAttempt {
    pub fn new(judge: Arc<Judge>, work: Work) -> Self {
        Self {
            judge,
            work,
            tests: Tests::Scored,
            contestant: String::new(),
            owner: String::new(),
            priority: 0,
            spreads: false,
            cache: None,
        }
    }

    /// Of all on the contestant's side of a program's runs, if they are cached.
    pub(super) fn program_fingerprint(&self, source: &Source) -> Option<Fingerprint> {
        self.cache.as_ref()?;
        // Compiling says why a source cannot be read, as a JE.
        let program = self.judge.runner().fingerprint(source).ok()?;
        Some(Fingerprint::of(&(program, self.judge.limits())))
    }

    /// Of the whole result, given that of the contestant's side.
    pub(super) fn result_fingerprint(&self, own: Fingerprint) -> Result<Fingerprint> {
        Ok(Fingerprint::of(&(own, self.judge.fingerprints()?.whole)))
    }
}

pub enum Work {
    Program(Source),
    /// A program that the judge has compiled already. Its results are not cached.
    Built(Build),
    /// One place for each of the problem's tests. All are checked, whatever the attempt's `tests`.
    Outputs(Vec<Option<Blob>>),
}

impl Work {
    /// What [`super::Finished::work`] would be, for work that is not judged.
    pub fn fingerprint(&self) -> Fingerprint {
        match self {
            Self::Program(source) => Fingerprint::of(&source.files),
            Self::Built(_) => Fingerprint::of(""),
            Self::Outputs(outputs) => fingerprints_of_outputs(outputs).0,
        }
    }
}

/// Of the outputs' bytes alone, which a new test leaves as it is, and of which tests they are for too.
pub(super) fn fingerprints_of_outputs(outputs: &[Option<Blob>]) -> (Fingerprint, Fingerprint) {
    let each = outputs.iter().map(|it| it.as_ref().map(Fingerprint::of));
    let each: Vec<_> = each.collect();
    let handed_in: Vec<_> = each.iter().flatten().collect();
    (Fingerprint::of(&handed_in), Fingerprint::of(&each))
}

/// Whether to leave out the next test, given what those before it got.
type SkipRule = dyn Fn(&[&Finding]) -> bool + Send + Sync;

/// What a program is run on.
pub enum Tests {
    /// The problem's tests, but for those that can no longer change the score.
    Scored,
    /// The problem's tests, but for those that the rule leaves out.
    Unless(Box<SkipRule>),
    /// One test that is not the problem's. The result has no score.
    Other(Box<Test>),
    /// One input, on which the output is shown and not checked. The result has no score.
    Unchecked(Blob),
}

/// The stored results of one attempt. A fingerprint covers all that its result depends on.
pub trait Cache: Send + Sync {
    /// A result that was stored under [`super::Finished::fingerprint`].
    fn submission(&self, fingerprint: Fingerprint) -> Option<SubmissionResult>;

    fn test(&self, name: &str, fingerprint: Fingerprint) -> Option<Judged>;

    /// Hears of each run that may be reused. An error stops the attempt.
    fn keep_test(&self, name: &str, fingerprint: Fingerprint, judged: &Judged) -> Result<()>;
}
