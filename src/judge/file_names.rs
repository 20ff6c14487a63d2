//! The names under which one program finds its input and may leave its answer.
//!
//! Windows ignores letter case, and many juries name the files after the problem. Only the names that
//! a source may be using are given to it, so that other programs pay nothing.

use std::path::PathBuf;

use crate::contest::{Io, Problem};
use crate::results::Leniency;
use crate::sandbox::Run;
use crate::text::{Phrase, Result, names, phrase, show};
use crate::toolchains::Program;

const OWN_INPUTS: [&str; 2] = ["in", "inp"];
const OWN_OUTPUT: &str = "out";

#[derive(Clone, Default)]
pub struct FileNames {
    /// Spellings of the problem's input file, the stated one first.
    stated: Vec<String>,
    /// Spellings of `<id>.in` and `<id>.inp`.
    own_inputs: Vec<String>,
    /// `<id>.out`, for each of the problem's names.
    own_outputs: Vec<String>,
}

impl FileNames {
    pub fn new(problem: &Problem, program: &Program) -> Self {
        let (io, unset) = (&problem.rules.io, Io::default());
        let is_strict = program.leniency() == Leniency::Strict;
        let words = if is_strict { &[] } else { program.file_words() };
        let mut all = Self::default();
        if let Some(name) = &io.input_file {
            all.stated = spellings(name, words);
        }
        if io.input_file != unset.input_file || io.output_file != unset.output_file {
            return all;
        }
        for stem in [&problem.id]
            .into_iter()
            .chain(&problem.aliases)
            .filter(|stem| names::is_plain_file_name(stem))
        {
            for extension in OWN_INPUTS
                .into_iter()
                .filter(|extension| may_name(words, stem, extension))
            {
                all.own_inputs
                    .extend(spellings(&format!("{stem}.{extension}"), words));
            }
            if may_name(words, stem, OWN_OUTPUT) {
                all.own_outputs.push(format!("{stem}.{OWN_OUTPUT}"));
            }
        }
        all
    }

    /// Whether any file is named after the problem.
    pub fn has_own(&self) -> bool {
        !self.own_inputs.is_empty() || !self.own_outputs.is_empty()
    }

    /// Without the files that are named after the problem.
    pub fn usual(&self) -> Self {
        Self {
            stated: self.stated.clone(),
            ..Self::default()
        }
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.stated
            .iter()
            .chain(&self.own_inputs)
            .map(PathBuf::from)
            .collect()
    }

    /// The file named after the problem, if the program wrote one and left nothing in the stated one.
    pub fn own_output(&self, run: &Run, io: &Io) -> Result<Option<String>> {
        if self.own_outputs.is_empty() {
            return Ok(None);
        }
        let entries = run.folder.entries()?;
        let written = |name: &str| {
            let wanted = names::fold_file(name);
            entries
                .iter()
                .find(|entry| names::fold_file(&entry.path.to_string_lossy()) == wanted)
        };
        if io
            .output_file
            .as_deref()
            .and_then(written)
            .is_some_and(|stated| stated.len > 0)
        {
            return Ok(None);
        }
        Ok(self
            .own_outputs
            .iter()
            .find(|name| written(name).is_some())
            .cloned())
    }

    /// For the list of what was made up for.
    pub fn habit(&self, problem: &Problem) -> Option<Phrase> {
        let id = show::line(&problem.id);
        self.has_own().then(|| {
            phrase!(
                "files named after the problem, such as {id}.in",
                "файлы с именем задачи, например {id}.in"
            )
        })
    }

    /// Names an input file that a failed program seems to have looked for in vain.
    pub fn not_found(&self, problem: &Problem, program: &Program) -> Option<Phrase> {
        let is_given = |word: &String| {
            self.stated
                .iter()
                .chain(&self.own_inputs)
                .any(|name| name == word.trim_start_matches("./"))
        };
        let is_own = |word: &String| {
            program
                .recipe()
                .source
                .files
                .iter()
                .any(|(name, _)| name == word)
        };
        let inputs = || {
            program
                .file_words()
                .iter()
                .filter(|word| looks_like_an_input(word))
        };
        if inputs().any(|word| is_given(word) || is_own(word)) || program.has_conditional_parts() {
            return None;
        }
        let (name, io) = (show::quote(inputs().next()?), &problem.rules.io);
        let place = match (&io.input_file, io.stdin) {
            (Some(file), true) => phrase!(
                "the input is on stdin and in {file}",
                "входные данные подаются на стандартный ввод и лежат в {file}"
            ),
            (Some(file), false) => {
                phrase!("the input is in {file}", "входные данные лежат в {file}")
            }
            (None, _) => phrase!(
                "the input is on stdin",
                "входные данные подаются на стандартный ввод"
            ),
        };
        Some(phrase!(
            "it names the file {name}, which is not found here: {place}",
            "в программе указан файл {name}, а его здесь нет: {place}"
        ))
    }
}

/// Whether a source has the name whole, or its extension alone or after a blank, to be joined to a stem.
fn may_name(words: &[String], stem: &str, extension: &str) -> bool {
    words
        .iter()
        .any(|word| match names::strip_extension(word, extension) {
            Some(start) => {
                start.is_empty()
                    || start.contains(['{', '%', '$'])
                    || names::fold(start.trim_start_matches("./")) == names::fold(stem)
            }
            None => {
                word.eq_ignore_ascii_case(extension)
                    && words
                        .iter()
                        .any(|start| start.ends_with('.') && !start.contains(' '))
            }
        })
}

fn looks_like_an_input(word: &str) -> bool {
    let folded = word.to_lowercase();
    let Some((stem, extension)) = folded.rsplit_once('.') else {
        return false;
    };
    let name = names::last_part(stem);
    let is_an_output = [
        "out",
        "ans",
        "res",
        "log",
        "err",
        "otvet",
        "вых",
        "вывод",
        "ответ",
    ]
    .iter()
    .any(|sign| name.contains(sign));
    !name.is_empty()
        && !name.contains(['{', '%'])
        && (OWN_INPUTS.contains(&extension)
            || (["txt", "dat"].contains(&extension) && !is_an_output))
}

/// The name in the usual letter cases, and in those that the source's own `words` have for it or its parts.
fn spellings(name: &str, words: &[String]) -> Vec<String> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let lower = stem.to_lowercase();
    let mut letters = lower.chars();
    let capital = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect();
    let as_written = |part: &str| {
        let (part, words) = (
            part.to_lowercase(),
            words.iter().map(|word| word.trim_start_matches("./")),
        );
        words
            .filter(move |word| word.len() == part.len() && word.to_lowercase() == part)
            .map(str::to_owned)
    };
    let stems = [lower.clone(), capital, stem.to_uppercase()]
        .into_iter()
        .chain(as_written(stem));
    let extensions: Vec<_> = [extension.to_lowercase(), extension.to_uppercase()]
        .into_iter()
        .chain(as_written(extension))
        .collect();
    let joined = stems.flat_map(|stem| {
        extensions
            .iter()
            .map(move |extension| format!("{stem}{extension}"))
    });
    let mut all = vec![name.to_owned()];
    for spelling in joined.chain(as_written(name)) {
        if !all.contains(&spelling) {
            all.push(spelling);
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::spellings;

    #[test]
    fn the_input_has_its_usual_spellings() {
        let wanted = [
            "Input.txt",
            "input.txt",
            "input.TXT",
            "Input.TXT",
            "INPUT.txt",
            "INPUT.TXT",
        ];
        assert_eq!(spellings("Input.txt", &[]), wanted);
    }

    #[test]
    fn a_source_adds_its_own_spellings_whole_or_in_parts() {
        let spelt = spellings(
            "SUM.INP",
            &["./sUm.iNp", "SuM", ".Inp", "sum.in"].map(String::from),
        );
        for wanted in ["sUm.iNp", "SuM.Inp", "Sum.Inp"] {
            assert!(spelt.iter().any(|name| name == wanted), "{wanted}");
        }
        assert!(
            spelt
                .iter()
                .all(|name| name.eq_ignore_ascii_case("sum.inp"))
        );
    }
}
