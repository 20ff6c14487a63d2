//! A compiled program, and how to start it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use super::habits::Draft;
use super::languages::{Blanks, Entrance, Language, Staged};
use super::{Runner, Side};
use crate::files::{Blob, Source};
use crate::results::{Excerpt, Leniency, ProgramSummary, Usage};
use crate::sandbox::{Bounds, Content, Outcome, Request};
use crate::text::{Encoding, InputError, Result};

/// Which of the files in the compiler's folder the program needs.
pub type Keep<'a> = &'a dyn Fn(&Path) -> bool;

/// How much of stderr and of a transcript a result keeps.
pub const EXCERPT_BYTES: usize = 1024;
const MAX_FILE_WORD_BYTES: usize = 200;
/// They are gone through for each test, and a source may hold a table of thousands.
const MAX_FILE_WORDS: usize = 300;

/// All that a program is made from.
#[derive(Clone)]
pub struct Recipe {
    pub language: Arc<Language>,
    /// As it was handed in.
    pub source: Source,
    pub side: Side,
    pub leniency: Leniency,
    pub staged: Staged,
    /// Its index among the language's.
    pub dialect: usize,
    /// A probe is there to try the compiler, so it is never kept, and takes no shortcut.
    pub is_probe: bool,
}

impl Recipe {
    /// One of olymp's own sources, for the same compiler with the same flags.
    pub fn for_own_text(&self, name: &str, text: &str) -> Self {
        let draft = Draft {
            files: vec![(name.to_owned(), text.into())],
            flags: self.staged.draft.flags.clone(),
            ..Draft::default()
        };
        let entrance = Entrance {
            sources: vec![name.to_owned()],
            main: name.to_owned(),
            ..Entrance::default()
        };
        Self {
            language: self.language.clone(),
            source: Source::single(name, Blob::in_memory(name, text)),
            side: Side::Jury,
            staged: Staged {
                draft,
                others: Vec::new(),
                entrance,
            },
            ..*self
        }
    }

    pub fn dialect_flags(&self) -> &[String] {
        &self.language.entry.dialects()[self.dialect]
    }

    /// What `{dialect}` stands for.
    pub fn flags(&self) -> Vec<String> {
        [self.dialect_flags(), &self.staged.draft.flags].concat()
    }

    /// Whether the program needs a file that is in the compiler's folder.
    pub fn needs(&self, path: &Path) -> bool {
        let cache = self.language.entry.cache.as_ref();
        cache.is_none_or(|cache| !path.starts_with(cache))
    }

    /// Fills in how the source was read.
    pub fn describe(&self, summary: &mut ProgramSummary) {
        summary.language.clone_from(&self.language.entry.name);
        summary.dialect = self.language.entry.dialect_name(self.dialect);
        summary
            .made_up_for
            .clone_from(&self.staged.draft.made_up_for);
    }
}

/// Cheap to clone. Its files are removed with the last clone.
#[derive(Clone)]
pub struct Program(Arc<Built>);

struct Built {
    recipe: Recipe,
    warnings: Excerpt,
    folder: TempDir,
    file_words: OnceLock<Vec<String>>,
    /// For running it on UTF-8.
    shortcuts: Vec<OsString>,
}

impl Program {
    pub fn new(
        recipe: Recipe,
        warnings: Excerpt,
        folder: TempDir,
        shortcuts: Vec<OsString>,
    ) -> Self {
        Self(Arc::new(Built {
            recipe,
            warnings,
            folder,
            file_words: OnceLock::new(),
            shortcuts,
        }))
    }

    pub fn folder(&self) -> &Path {
        self.0.folder.path()
    }

    pub fn recipe(&self) -> &Recipe {
        &self.0.recipe
    }

    pub fn language(&self) -> &Arc<Language> {
        &self.0.recipe.language
    }

    pub fn leniency(&self) -> Leniency {
        self.0.recipe.leniency
    }

    /// What its compiler said.
    pub fn warnings(&self) -> &str {
        &self.0.warnings.text
    }

    /// Fills in all but the sources.
    pub fn describe(&self, summary: &mut ProgramSummary) {
        self.0.recipe.describe(summary);
        summary.compiler_message = self.0.warnings.clone();
    }

    /// The literals of its source that may be a file's name, or a part of one.
    pub fn file_words(&self) -> &[String] {
        self.0.file_words.get_or_init(|| {
            let files = self
                .0
                .recipe
                .staged
                .draft
                .tokens(self.language().habits().syntax());
            let literals: BTreeSet<&[u8]> = files
                .flat_map(|file| file.literals().collect::<Vec<_>>())
                .collect();
            let words = literals
                .into_iter()
                .filter_map(|literal| std::str::from_utf8(literal).ok());
            let is_short = |word: &&str| (1..=MAX_FILE_WORD_BYTES).contains(&word.len());
            let (dotted, bare): (Vec<_>, Vec<_>) =
                words.filter(is_short).partition(|word| word.contains('.'));
            let some = |words: Vec<&str>| {
                words
                    .into_iter()
                    .take(MAX_FILE_WORDS)
                    .map(str::to_owned)
                    .collect::<Vec<_>>()
            };
            [some(dotted), some(bare)].concat()
        })
    }

    /// `encoding` is that of the text that it will read. It is asked for only if the language needs to know.
    pub fn request<'r>(
        &self,
        runner: &Runner,
        limits: Bounds,
        encoding: impl FnOnce() -> Encoding,
    ) -> Result<Request<'r>> {
        let (language, entrance) = (self.language(), &self.0.recipe.staged.entrance);
        let (entry, folder) = (&language.entry, self.folder());
        let decodes = entry
            .run
            .iter()
            .chain(entry.env.values())
            .any(|word| word.contains("{encoding}"));
        let encoding = if decodes { encoding() } else { Encoding::Utf8 };
        let toolchain = language.toolchain()?;
        let blanks = Blanks {
            entrance,
            folder,
            base: folder,
            dialect: &[],
            shortcuts: match encoding {
                Encoding::Utf8 => &self.0.shortcuts,
                _ => &[],
            },
            encoding,
            limits,
        };
        let mut request = blanks.request(&entry.run, entry, toolchain);
        request.readable.push(folder.to_owned());
        request.hidden = runner.hidden()?;
        Ok(request)
    }

    /// With its files named as their author knows them.
    pub fn whole_stderr(&self, outcome: &Outcome, forced: Option<Encoding>) -> String {
        self.0
            .recipe
            .staged
            .entrance
            .restore_names(&readable_text(&outcome.stderr, forced), self.folder())
    }

    pub fn stderr(&self, outcome: &Outcome, forced: Option<Encoding>) -> Excerpt {
        let text = self.whole_stderr(outcome, forced);
        // The reason for a crash comes last, after any debugging output.
        let half = EXCERPT_BYTES / 2;
        if text.len() <= EXCERPT_BYTES {
            return Excerpt { text, cut: false };
        }
        let (head, tail) = (
            text.floor_char_boundary(half),
            text.ceil_char_boundary(text.len() - half),
        );
        Excerpt {
            text: format!("{}\n[...]\n{}", &text[..head], &text[tail..]),
            cut: false,
        }
    }
}

pub fn usage(outcome: &Outcome) -> Usage {
    Usage {
        cpu_ms: outcome.cpu.as_millis() as u64,
        wall_ms: outcome.wall.as_millis() as u64,
        memory_kib: outcome.memory >> 10,
    }
}

/// A program's words, in whatever encoding it wrote them.
pub fn readable_text(bytes: &[u8], forced: Option<Encoding>) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.replace("\r\n", "\n"),
        Err(_) => {
            Blob::in_memory("", bytes)
                .excerpt(3 * bytes.len(), forced)
                .text
        }
    }
}

/// A file byte for byte, in the form that the sandbox copies fastest.
pub fn content(blob: &Blob) -> Result<Content<'_>, InputError> {
    Ok(match (blob.as_bytes(), blob.path()) {
        (Some(bytes), _) => Content::Bytes(bytes),
        (_, Some(path)) => Content::Path(path),
        _ => Content::Reader(blob.open()?),
    })
}
