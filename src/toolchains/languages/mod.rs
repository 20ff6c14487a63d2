//! The table of languages: the built-in entries, with a contest's own laid over them.

mod command;
mod entry;
mod foreign;
mod installers;
mod projects;
mod staging;
mod stamp;
mod toolchain;
mod tools;
mod windows;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::habits::{self, Habits};
use crate::files::{Blob, Source};
use crate::text::{InputError, Lang, Phrase, Text, names, phrase, show, toml_file};

pub use command::{Blanks, SHORTCUTS};
pub use entry::Entry;
pub use projects::is_project_litter;
pub use staging::{Entrance, Staged};
pub use toolchain::Toolchain;

const BUILT_IN: &str = include_str!("table.toml");

pub struct Language {
    pub id: String,
    pub entry: Entry,
    toolchain: OnceLock<Result<Toolchain, Phrase>>,
}

impl Language {
    /// Looked for once. The error says what to install.
    pub fn toolchain(&self) -> Result<&Toolchain, Phrase> {
        self.toolchain
            .get_or_init(|| Toolchain::find(&self.entry))
            .as_ref()
            .map_err(Phrase::clone)
    }

    pub fn is_installed(&self) -> bool {
        Toolchain::is_there(&self.entry)
    }

    pub fn habits(&self) -> &'static dyn Habits {
        habits::of(self.entry.adapt)
    }

    /// A tiny program that is known to be right.
    pub fn probe(&self) -> Option<Source> {
        let name = format!(
            "probe.{}",
            self.entry.extensions.first().unwrap_or(&self.id)
        );
        let text = Blob::in_memory(name.as_str(), self.entry.probe.as_ref()?);
        Some(Source {
            language: Some(self.id.clone()),
            ..Source::single(&name, text)
        })
    }

    /// Whether a file is a source in this language, by its extension.
    pub fn claims(&self, file_name: &str) -> bool {
        self.has_extension(extension(file_name))
    }

    fn has_extension(&self, extension: &str) -> bool {
        let mut own = self.entry.extensions.iter();
        own.any(|own| own.eq_ignore_ascii_case(extension))
    }
}

/// The contest's own come first, and so win an extension that two claim.
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub fn new(contest_table: Option<&Text>) -> Result<Self, InputError> {
        let mut merged: BTreeMap<String, toml::Table> =
            toml::from_str(BUILT_IN).expect("the table is valid");
        if cfg!(windows) {
            windows::lay_over(&mut merged);
        }
        let mut lines = BTreeMap::new();
        if let Some(text) = contest_table {
            // Only the typed reading knows the line of a wrong key; only the plain one knows which keys were given.
            let typed: BTreeMap<Spanned<String>, Entry> = read_table(text)?;
            lines.extend(
                typed
                    .into_keys()
                    .map(|id| (id.get_ref().clone(), text.line_at(id.span().start))),
            );
            for (id, keys) in read_table::<BTreeMap<String, toml::Table>>(text)? {
                let entry = merged.entry(id).or_default();
                if keys.contains_key("install") {
                    // It translates the advice that is being replaced.
                    entry.remove("install_ru");
                }
                entry.extend(keys);
            }
        }
        let ids: Vec<String> = merged.keys().cloned().collect();
        let mut languages = Vec::new();
        for (id, keys) in merged {
            let mut entry: Entry = keys.try_into().expect("each half was read as an entry");
            if let (Some(text), Some(&line)) = (contest_table, lines.get(&id)) {
                command::verify(&entry)
                    .and_then(|()| verify_also(&entry, &ids))
                    .map_err(|cause| {
                        text.error(
                            line,
                            Phrase::of(format_args!("[{}] {cause}", show::line(&id))),
                        )
                    })?;
            }
            if entry.name.is_empty() {
                entry.name.clone_from(&id);
            }
            for extension in &mut entry.extensions {
                *extension = extension.trim_start_matches('.').to_lowercase();
            }
            languages.push(Arc::new(Language {
                id,
                entry,
                toolchain: OnceLock::new(),
            }));
        }
        languages.sort_by_key(|language| !lines.contains_key(&language.id));
        Ok(Self(languages))
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Language>> {
        self.0
            .iter()
            .find(|language| language.id.eq_ignore_ascii_case(id))
    }

    /// The other compilers that take a language's sources.
    pub fn also<'a>(&'a self, language: &'a Language) -> impl Iterator<Item = &'a Arc<Language>> {
        language.entry.also.iter().filter_map(|id| self.by_id(id))
    }

    /// Why a source waits for the teacher, if it is in a language that is known by name but is not in the table.
    pub fn lacks(&self, file_name: &str) -> Option<Phrase> {
        let name = foreign::language_of(extension(file_name))
            .filter(|_| self.of_file(file_name).is_none())?;
        Some(phrase!(
            "it is written in {name}, which olymp cannot run: judge it yourself, or add the language in languages.toml",
            "программа написана на языке {name}, которого olymp не знает: проверьте её сами или добавьте язык в languages.toml"
        ))
    }

    pub fn of_file(&self, file_name: &str) -> Option<&Arc<Language>> {
        let extension = extension(file_name);
        self.0.iter().find(|it| it.has_extension(extension))
    }

    pub fn of_source(&self, source: &Source) -> Result<&Arc<Language>, Phrase> {
        if let Some(id) = &source.language {
            let ids = self.0.iter().map(|language| language.id.as_str());
            let unknown = || {
                let hint = names::suggestion(id, ids);
                phrase!(
                    "no language {} is in the table{}",
                    "в таблице нет языка {}{}",
                    show::quote(id),
                    hint
                )
            };
            return self.by_id(id).ok_or_else(unknown);
        }
        let claimed = source.files.iter().find_map(|(name, _)| self.of_file(name));
        let lacking = || source.files.iter().find_map(|(name, _)| self.lacks(name));
        claimed.ok_or_else(|| lacking().unwrap_or_else(|| self.unknown_extension()))
    }

    fn unknown_extension(&self) -> Phrase {
        let usual = self
            .0
            .iter()
            .filter_map(|language| language.entry.extensions.first());
        let known: Vec<_> = usual.map(|extension| format!(".{extension}")).collect();
        phrase!(
            "its extension is not that of a known language ({}); languages.toml can add one",
            "расширение файла не относится ни к одному известному языку ({}); язык можно добавить в languages.toml",
            known.join(" ")
        )
    }
}

/// The English of a mistake is the TOML library's own, which scripts may know.
fn read_table<T: DeserializeOwned>(text: &Text) -> Result<T, InputError> {
    toml_file::read(text).map_err(|mut error| {
        if let Err(in_english) = toml::from_str::<T>(&text.body) {
            let english = show::line(in_english.message()).into_owned();
            error.cause = Phrase::translated(english, error.cause.get(Lang::Ru).to_owned());
        }
        error
    })
}

fn verify_also(entry: &Entry, ids: &[String]) -> Result<(), Phrase> {
    match entry.also.iter().find(|id| !ids.contains(id)) {
        Some(id) => Err(phrase!(
            "names {} under `also`, which is not in the table",
            "в `also` указан язык {}, которого нет в таблице",
            show::quote(id)
        )),
        None => Ok(()),
    }
}

/// Without the `.txt` that Notepad adds where Windows hides extensions.
fn extension(file_name: &str) -> &str {
    match file_name.trim_end().rsplit_once('.') {
        Some((stem, last)) if last.eq_ignore_ascii_case("txt") && stem.contains('.') => {
            extension(stem)
        }
        Some((_, last)) => last,
        None => "",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn with(table: &str) -> Result<Languages, InputError> {
        Languages::new(Some(&Text::new("languages.toml", table)))
    }

    #[test]
    fn the_built_in_entries_are_sound() {
        for language in Languages::new(None).unwrap().all() {
            assert_eq!(command::verify(&language.entry), Ok(()), "{}", language.id);
        }
    }

    #[test]
    fn extensions_match_as_people_save_them() {
        let languages = Languages::new(None).unwrap();
        let id = |name| languages.of_file(name).map(|language| language.id.as_str());
        assert_eq!(
            [id("LCS.CPP"), id("задача 1.Pas"), id("a.py.txt")],
            [Some("cpp"), Some("pascal"), Some("python")]
        );
        assert_eq!([id("Output.txt"), id("cpp"), id("c.txt")], [None; 3]);
    }

    #[test]
    fn a_contest_changes_one_key_and_keeps_the_rest() {
        let languages = with("[pypy]\nextensions = ['.PY']\n").unwrap();
        let language = languages.of_file("a.py").unwrap();
        assert_eq!(
            (language.entry.name.as_str(), language.entry.run[0].as_str()),
            ("PyPy", "pypy3")
        );
    }

    #[test]
    fn mistakes_name_their_line() {
        let error = |table| with(table).err().unwrap().to_string();
        assert!(
            error("[cpp]\n\nflags = []").starts_with("languages.toml:3: unknown field `flags`")
        );
        assert!(
            error("\n[ruby]\nextensions = ['rb']")
                .starts_with("languages.toml:2: [ruby] needs `run`")
        );
        assert!(
            error("[c]\nrun = ['{exe}']")
                .starts_with("languages.toml:1: [c] has the unknown blank {exe}")
        );
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_damaged_table_never_panics(at in 0..BUILT_IN.len(), cut in 0..40usize, junk in "[\\[\\]{}=\"'a0\n]{0,3}") {
            let [from, to] = [at, at + cut].map(|at| BUILT_IN.floor_char_boundary(at));
            let damaged = [&BUILT_IN[..from], &junk, &BUILT_IN[to..]].concat();
            if let Err(error) = with(&damaged) {
                prop_assert!(error.line.is_some());
            }
        }
    }
}
