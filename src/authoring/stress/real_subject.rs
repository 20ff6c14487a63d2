//! A real program on a real problem, as the search sees them.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;

use super::hunt::{Draw, Subject, Tried};
use super::plain_text;
use super::readings::Readings;
use crate::authoring::{Validity, can_generate, generate, validate};
use crate::contest::{Problem, Test};
use crate::files::Blob;
use crate::judge::{Judge, QueuedAttempt, Service, Tests, Work, reference_answer};
use crate::results::Verdict;
use crate::text::{Encoding, Result, Text, bail, ensure};

const LABEL: &str = "Input.txt";
/// A larger input of unknown format is not cut up, which would take a hundred times its size in memory.
const MAX_PLAIN_TEXT_BYTES: usize = 4 << 20;

/// A compiled program, and where to have it judged.
#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    pub service: &'a Service,
    pub judge: &'a Arc<Judge>,
    pub readings: &'a Readings,
}

pub struct RealSubject<'a> {
    suspect: Suspect<'a>,
    /// New inputs are validated and checked with this test's settings.
    model: Option<&'a Test>,
    /// The jury's, if it is not UTF-8. Inputs are cut as text, but a program that counts bytes must get the jury's.
    legacy: Cell<Option<Encoding>>,
}

/// Whether there is a way to tell that a cut input is still one that programs must handle.
pub fn can_cut(problem: &Problem) -> bool {
    let has_builtin_rules =
        problem.builtin().is_some() || problem.rules.task.builtin_interactor().is_some();
    has_builtin_rules || !problem.aids.validators.is_empty()
}

/// `text` in the jury's `legacy` encoding, if there is one and it has all the letters.
pub fn encoded(text: &str, legacy: Option<Encoding>) -> Cow<'_, [u8]> {
    match legacy.map(|encoding| encoding.codec().encode(text)) {
        Some((bytes, _, false)) => bytes,
        _ => text.as_bytes().into(),
    }
}

impl<'a> RealSubject<'a> {
    pub fn new(suspect: Suspect<'a>, model: Option<&'a Test>) -> Self {
        Self {
            suspect,
            model,
            legacy: Cell::new(None),
        }
    }

    pub fn legacy(&self) -> Option<Encoding> {
        self.legacy.get()
    }

    /// Reads an input of the jury's, and notes its encoding.
    pub fn read(&self, input: &Blob) -> Result<String> {
        let text = self.decode(input)?;
        if Encoding::LEGACY.contains(&text.encoding) {
            self.legacy.set(Some(text.encoding));
        }
        Ok(text.body)
    }

    fn decode(&self, file: &Blob) -> Result<Text> {
        Ok(file.text(
            self.legacy()
                .or(self.suspect.judge.runner().options.encoding),
        )?)
    }

    fn test(&self, input: &str) -> Test {
        let input = Blob::in_memory(LABEL, encoded(input, self.legacy()));
        match self.model {
            Some(model) => Test {
                input,
                expected: None,
                ..model.clone()
            },
            None => Test::new("stress", input, None),
        }
    }
}

impl Subject for RealSubject<'_> {
    fn generate(&self, Draw { seed, size }: Draw) -> Result<Option<String>> {
        let judge = self.suspect.judge;
        if !can_generate(judge.problem()) {
            return Ok(None);
        }
        self.read(&generate(judge.problem(), judge.runner(), seed, size)?)
            .map(Some)
    }

    fn simpler(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        let problem = self.suspect.judge.problem();
        match problem.builtin() {
            Some(rules) => rules.simpler(&Text::new(LABEL, input)),
            None if can_cut(problem) && input.len() <= MAX_PLAIN_TEXT_BYTES => {
                Box::new(plain_text::simpler(input))
            }
            None => Box::new(std::iter::empty()),
        }
    }

    fn validate(&self, input: &str) -> Result<()> {
        let judge = self.suspect.judge;
        match validate(judge.problem(), judge.runner(), &self.test(input))? {
            Validity::Invalid(fault) => bail!(fault),
            Validity::Valid | Validity::Unchecked => Ok(()),
        }
    }

    fn run(&self, input: &str) -> Result<Tried> {
        let Suspect {
            service,
            judge,
            readings,
        } = self.suspect;
        let mut test = self.test(input);
        if judge.problem().rules.task.has_answers() {
            test.expected = Some(reference_answer(judge.problem(), judge.runner(), &test)?);
        }
        let finding = readings.best(judge, |build| {
            let attempt = QueuedAttempt {
                tests: Tests::Other(Box::new(test.clone())),
                ..QueuedAttempt::new(judge.clone(), Work::Built(build.clone()))
            };
            let mut result = service.judge(attempt, |_| Ok(()))?.result;
            let finding = result.tests.swap_remove(0).finding;
            ensure!(finding.verdict != Verdict::Je, finding.message);
            Ok(finding)
        })?;
        let expected = test
            .expected
            .map(|answer| self.decode(&answer))
            .transpose()?;
        Ok(Tried {
            expected: expected.map(|answer| answer.body).unwrap_or_default(),
            finding,
        })
    }
}
