//! One problem, whatever format it came in.

mod dropping;
mod fingerprint;
mod lookup;
mod recipe;
mod remarks;
mod solution;
mod task;
mod wildcards;
mod withheld;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use recipe::*;
pub use remarks::*;
pub use solution::*;
pub use task::*;
pub use wildcards::matches_wildcards;
pub use withheld::Withheld;

use super::Scoring;
use crate::classics::Builtin;
use crate::files::{Blob, Source};
use crate::results::{Leniency, Limits, ProblemSummary, TestSummary};
use crate::text::{Encoding, Lang, Phrase};

/// How much of each input and answer a report shows.
const EXCERPT_BYTES: usize = 2048;

/// A validator of the CMS protocol also finds its input in a file of this name.
pub const VALIDATED_FILE: &str = "input.txt";

#[derive(Clone)]
pub struct Problem {
    pub id: String,
    pub title: Phrase,
    /// Other names that work is handed in under, such as its letter and its number.
    pub aliases: Vec<String>,
    pub statements: Vec<(Lang, Blob)>,
    /// In the order in which they run.
    pub tests: Vec<Test>,
    pub rules: Rules,
    pub aids: Aids,
    pub remarks: Remarks,
}

/// All that decides a verdict or a score, besides the tests.
#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub io: Io,
    pub checker: Checker,
    pub task: Task,
    pub graders: Graders,
    /// Names that are defined when a solution in C, C++ or Pascal is compiled, such as CMS's `EVAL`.
    pub defines: Vec<String>,
    pub scoring: Scoring,
    /// A package's tests reach programs byte for byte; a teacher's are tidied first.
    pub tests_are_verbatim: bool,
    pub leniency: Leniency,
    /// Replaces the time limit for some languages, by their ids.
    pub time_limit_for: BTreeMap<String, Duration>,
}

/// What the setter works with: the programs that make and vet tests, and the cases that try them.
#[derive(Clone, Default)]
pub struct Aids {
    /// An input must pass them all. Built-in rules validate by themselves.
    pub validators: Vec<JuryProgram>,
    /// Called with a seed and a size from 1 to 100; prints an input.
    pub generator: Option<Source>,
    /// Set until it has made the tests, of which the problem has none before then.
    pub script: Option<Script>,
    pub reference: Option<Source>,
    pub solutions: Vec<ExampleSolution>,
    /// Cases that try the validators and the checker. No submission runs on them.
    pub probes: Vec<Probe>,
    /// The inputs and answers of a Russian jury's `preliminary/`: its statement's examples, which are not judged.
    pub preliminary: Vec<(Blob, Blob)>,
    /// Outside the samples, the jury's answers may be notes for the checker and not right outputs.
    pub answers_may_be_notes: bool,
}

#[derive(Clone, Debug)]
pub struct Probe {
    pub test: Test,
    /// With one, the checker is tried on it; without, the validators are tried on the input.
    pub output: Option<Blob>,
    pub must_pass: bool,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: Arc<str>,
    pub input: Blob,
    pub expected: Option<Blob>,
    pub sample: bool,
    /// Passed to a checker or interactor that is a program.
    pub checker_args: Vec<String>,
    /// Passed after those to a checker, but not to an interactor, which counts its arguments.
    pub checker_only_args: Vec<String>,
    /// Passed to each of the problem's validators, in their order; missing lists are empty.
    pub validator_args: Vec<Vec<String>>,
    /// Replaces the problem's general comparison for this test.
    pub comparison: Option<Comparison>,
    /// Set until its input and answer are made.
    pub recipe: Option<Arc<Recipe>>,
    /// Where it is allowed less than the problem's limits.
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Test {
    pub fn new(name: &str, input: Blob, expected: Option<Blob>) -> Self {
        Self {
            name: name.into(),
            input,
            expected,
            sample: false,
            checker_args: Vec::new(),
            checker_only_args: Vec::new(),
            validator_args: Vec::new(),
            comparison: None,
            recipe: None,
            time_limit: None,
            memory_bytes: None,
        }
    }
}

/// How a program gets its input and gives its answer. At least one way is open in each direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Io {
    pub stdin: bool,
    pub input_file: Option<String>,
    pub stdout: bool,
    /// Wins over stdout if the program wrote it.
    pub output_file: Option<String>,
}

impl Io {
    pub const STREAMS: Self = Self {
        stdin: true,
        input_file: None,
        stdout: true,
        output_file: None,
    };
}

impl Default for Io {
    fn default() -> Self {
        Self {
            input_file: Some("Input.txt".into()),
            output_file: Some("Output.txt".into()),
            ..Self::STREAMS
        }
    }
}

#[derive(Clone)]
pub enum Checker {
    General(Comparison),
    Builtin(&'static dyn Builtin),
    Program(JuryProgram),
}

/// A comparison of an output with the jury's answer that knows nothing of the problem.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    /// ASCII letters only.
    pub ignore_case: bool,
    /// With either set, numbers match if they are within one of them.
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub numbers: Numbers,
}

/// What else makes two numbers match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    #[default]
    AsWritten,
    /// A whole number may have a plus sign or leading zeros.
    Whole,
    /// As in ejudge, the relative error is of the next power of two above the smaller number.
    ByMantissa,
}

/// Which blank space counts. The kind of line end never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// None but that it parts the words.
    Tokens,
    /// Line breaks, but for those at the end.
    #[default]
    Lines,
    /// Line breaks, but empty lines count for nothing.
    FilledLines,
    /// All but what ends a line or the text.
    Indented,
    /// All but the last line end.
    Exact,
    /// All of it.
    Strict,
}

#[derive(Clone, Debug)]
pub struct JuryProgram {
    pub source: Source,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    Cms,
    /// As testlib's, with other exit codes.
    Ejudge,
    /// The same, and the test's points on stdout.
    #[serde(rename = "ejudge-scoring")]
    EjudgeScoring,
    /// A test's first checker argument is what it is worth; by default 100.
    Lemon,
    /// A test's checker arguments are the names of its input and its output.
    Themis,
}

impl Problem {
    /// A problem with the default limits and comparison, and 100 points shared evenly among its tests.
    pub fn new(id: &str, tests: Vec<Test>) -> Self {
        Self {
            id: id.to_owned(),
            title: Phrase::verbatim(id),
            aliases: Vec::new(),
            statements: Vec::new(),
            rules: Rules {
                limits: Limits::default(),
                io: Io::default(),
                checker: Checker::General(Comparison::default()),
                task: Task::Batch,
                graders: Graders::default(),
                defines: Vec::new(),
                scoring: Scoring::even(tests.len()),
                tests_are_verbatim: false,
                leniency: Leniency::default(),
                time_limit_for: BTreeMap::new(),
            },
            tests,
            aids: Aids::default(),
            remarks: Remarks::default(),
        }
    }

    /// Makes the greatest of the tests' own limits the problem's, and leaves on a test only what is less.
    pub fn gather_limits(&mut self) {
        let (tests, limits) = (&mut self.tests, &mut self.rules.limits);
        let time = tests.iter().filter_map(|test| test.time_limit).max();
        let memory = tests.iter().filter_map(|test| test.memory_bytes).max();
        limits.time = time.unwrap_or(limits.time);
        limits.memory_bytes = memory.unwrap_or(limits.memory_bytes);
        for test in tests {
            test.time_limit.take_if(|own| *own == limits.time);
            test.memory_bytes.take_if(|own| *own == limits.memory_bytes);
        }
    }

    pub fn builtin(&self) -> Option<&'static dyn Builtin> {
        match self.rules.checker {
            Checker::Builtin(builtin) => Some(builtin),
            _ => None,
        }
    }

    pub fn summary(&self, encoding: Option<Encoding>) -> ProblemSummary {
        let summarise = |test: &Test| TestSummary {
            name: test.name.to_string(),
            sample: test.sample,
            input: test.input.excerpt(EXCERPT_BYTES, encoding),
            expected: test
                .expected
                .as_ref()
                .map(|expected| expected.excerpt(EXCERPT_BYTES, encoding)),
        };
        ProblemSummary {
            id: self.id.clone(),
            title: self.title.clone(),
            max_score: self.rules.scoring.max_score(),
            time_limit_ms: self.rules.limits.time.as_millis() as u64,
            memory_limit_kib: self.rules.limits.memory_bytes >> 10,
            tests: self.tests.iter().map(summarise).collect(),
        }
    }
}
