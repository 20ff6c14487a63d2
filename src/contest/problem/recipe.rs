//! Tests that an archive only describes. Loaders say how they are made, and run nothing.

use std::sync::Arc;

use super::Problem;
use crate::files::{Blob, Refusal, Source};
use crate::text::{Phrase, names, phrase};

/// How the missing files of one test are made. Until then, each is a [`not_built`].
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// None if the input is in the archive.
    pub input: Option<Generation>,
    /// The solution whose output is the answer. None if there is one already.
    pub answer: Option<Arc<Source>>,
}

/// One run of a generator, which several tests may share.
#[derive(Clone, Debug)]
pub struct Generation {
    pub generator: Arc<Source>,
    pub args: Vec<String>,
    /// The input is the first of these files that the generator writes.
    pub files: Vec<String>,
    /// Failing those, it is what the generator prints.
    pub may_print: bool,
    /// If the generator writes this file, it is the answer, and no solution is run.
    pub answer_file: Option<String>,
}

/// A shell script that makes a package's tests and their settings, so that neither is known before it has run.
#[derive(Clone, Debug)]
pub struct Script {
    /// Its file, as messages give it.
    pub label: String,
    /// All that it may read, by paths from a folder above the package.
    pub files: Vec<(String, Blob)>,
    /// Where the package lies among those.
    pub package: String,
    /// Its own path in the package. It is run in its folder.
    pub path: String,
    /// The files and folders of the package that it makes.
    pub results: Vec<String>,
    /// Its programs show that by `python` it means the old one.
    pub has_python_2: bool,
}

impl Recipe {
    /// None if nothing is to be made.
    pub fn unless_empty(self) -> Option<Arc<Self>> {
        (self.input.is_some() || self.answer.is_some()).then(|| Arc::new(self))
    }
}

impl Generation {
    /// A generator that prints the input.
    pub fn printing(generator: Arc<Source>, args: Vec<String>) -> Self {
        Self {
            generator,
            args,
            files: Vec::new(),
            may_print: true,
            answer_file: None,
        }
    }

    /// As the jury wrote it, such as `gen.cpp 10 100`.
    pub fn command(&self) -> String {
        let program = names::last_part(&self.generator.label);
        let args = self.args.iter().map(String::as_str);
        Vec::from_iter([program].into_iter().chain(args)).join(" ")
    }
}

/// Stands for a file that is yet to be made. Reading it is an error.
pub fn not_built(label: String) -> Blob {
    Blob::refused(label, Refusal::Unreadable, build_first())
}

pub fn build_first() -> Phrase {
    phrase!(
        "the tests are not built yet; `olymp build` makes them",
        "тесты ещё не созданы; их создаёт команда `olymp build`"
    )
}

impl Problem {
    /// Whether all its tests are there, with their answers.
    pub fn is_built(&self) -> bool {
        self.aids.script.is_none() && self.tests.iter().all(|test| test.recipe.is_none())
    }
}
