//! One problem as contestants see it.

use super::document::{Document, Example};
use super::statement;
use crate::contest::{Papers, Problem, Statement, Test};
use crate::files::Blob;
use crate::text::{Encoding, InputError, Lang, Result, names, nouns, phrase};

/// How much of a sample is printed.
const SAMPLE_BYTES: usize = 4096;
const MAX_STATEMENT_BYTES: u64 = 2 << 20;

pub struct Sheet {
    pub(super) problem: Problem,
    pub(super) lang: Lang,
    pub(super) document: Document,
    /// A statement that is handed out as it is, such as a PDF, and its path in the hand-out.
    pub(super) original: Option<(String, Blob)>,
    /// Inputs and answers, to be tried at home.
    pub(super) samples: Vec<(Blob, Blob)>,
    /// The samples as they are printed.
    pub(super) examples: Vec<Example>,
    pub(super) attachments: Vec<(String, Blob)>,
}

impl Sheet {
    /// With no `lang`, the sheet is in its statement's. `solve` answers a sample that has no answer.
    pub fn new(
        problem: Problem,
        papers: Papers,
        lang: Option<Lang>,
        encoding: Option<Encoding>,
        solve: impl Fn(&Problem, &Test) -> Result<Blob>,
    ) -> Result<Self> {
        let mut sheet = Self {
            problem,
            lang: lang.unwrap_or_default(),
            document: Document::default(),
            original: None,
            samples: Vec::new(),
            examples: Vec::new(),
            attachments: papers.attachments.clone(),
        };
        match papers.statement(sheet.lang) {
            Some(found) if found.is_text() => sheet.read(found, lang, encoding)?,
            Some(found) => sheet.pass_through(found),
            None => sheet.document.warn(InputError::in_file(
                &papers.label,
                phrase!(
                    "no statement was found; add statement.md, statement.tex or statement.pdf",
                    "условие не найдено; добавьте statement.md, statement.tex или statement.pdf"
                ),
            )),
        }
        sheet.gather_samples(&papers, encoding, solve)?;
        Ok(sheet)
    }

    pub fn warnings(&self) -> &[InputError] {
        &self.document.warnings
    }

    fn read(
        &mut self,
        found: &Statement,
        lang: Option<Lang>,
        encoding: Option<Encoding>,
    ) -> Result<()> {
        if found.file.size()? > MAX_STATEMENT_BYTES {
            let cause = phrase!(
                "this is too large for a statement",
                "файл слишком велик для условия"
            );
            return Err(InputError::in_file(found.file.label(), cause).into());
        }
        let text = found.file.text(encoding)?;
        let written_in = || {
            found
                .lang
                .filter(|&it| it == Lang::Ru)
                .unwrap_or(statement::language_of(&text.body))
        };
        self.lang = lang.unwrap_or_else(written_in);
        self.document = statement::read(&text, &|name| found.find(name), self.lang, encoding);
        Ok(())
    }

    fn pass_through(&mut self, found: &Statement) {
        let extension = names::fold(found.file.label().rsplit('.').next().unwrap_or_default());
        let path = format!("statements/{}.{extension}", self.problem.id);
        self.original = Some((path, found.file.clone()));
    }

    /// Only a test that is marked as a sample is handed out; with none, the statement's own examples are.
    fn gather_samples(
        &mut self,
        papers: &Papers,
        encoding: Option<Encoding>,
        solve: impl Fn(&Problem, &Test) -> Result<Blob>,
    ) -> Result<()> {
        let problem = &self.problem;
        let print = |file: &Blob| {
            let excerpt = file.excerpt(SAMPLE_BYTES, encoding);
            excerpt.text.to_string() + if excerpt.cut { "\n…" } else { "" }
        };
        self.examples = std::mem::take(&mut self.document.examples);
        // An interactive problem's input is the jury's secret, even in a sample.
        if !problem.rules.task.has_answers() {
            self.examples
                .extend(papers.dialogues.iter().map(|file| dialogue(&print(file))));
            return Ok(());
        }
        for test in problem.tests.iter().filter(|test| test.sample) {
            let answer = test
                .expected
                .clone()
                .map_or_else(|| solve(problem, test), Ok)?;
            self.samples.push((test.input.clone(), answer));
        }
        let preliminary = &problem.aids.preliminary;
        if self.samples.is_empty() && self.examples.is_empty() && !preliminary.is_empty() {
            self.samples.clone_from(preliminary);
            let tests = nouns::TEST.count(preliminary.len());
            let cause = phrase!(
                "the examples are taken from preliminary/ ({tests}); if those are secret, put samples = [] in problem.toml",
                "примеры взяты из preliminary/ ({tests}); если эти тесты секретные, напишите в problem.toml samples = []"
            );
            (self.document.warnings).push(InputError::in_file(&papers.label, cause));
        }
        if self.samples.is_empty() {
            let file = |text: &str| Blob::in_memory(&*problem.id, format!("{}\n", text.trim_end()));
            let as_files = |it: &Example| (file(&it.input), file(&it.output));
            self.samples = self.examples.iter().map(as_files).collect();
        } else if self.examples.is_empty() {
            let printed = |(input, output): &(Blob, Blob)| Example {
                input: print(input),
                output: print(output),
            };
            self.examples = self.samples.iter().map(printed).collect();
        }
        if self.samples.is_empty() {
            let cause = phrase!(
                "no test is marked as a sample, so none is handed out; name them in problem.toml, as in samples = [1, 2]",
                "ни один тест не отмечен как пример, поэтому примеров не будет; укажите их в problem.toml: samples = [1, 2]"
            );
            self.document
                .warnings
                .push(InputError::in_file(&papers.label, cause));
        }
        Ok(())
    }
}

/// A Kattis `.interaction`, where `<` begins the jury's lines and `>` the program's, as two columns in step.
fn dialogue(text: &str) -> Example {
    let column = |other: char, own: char| {
        let lines = text.lines().map(|line| match line.starts_with(other) {
            true => "",
            false => line.strip_prefix(own).unwrap_or(line),
        });
        Vec::from_iter(lines).join("\n")
    };
    Example {
        input: column('>', '<'),
        output: column('<', '>'),
    }
}
