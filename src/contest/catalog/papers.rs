//! The files of a problem that are meant for contestants: its statements and attachments.

use std::fs;
use std::path::Path;

use super::Contest;
use crate::contest::Problem;
use crate::contest::place::{Place, tidy};
use crate::files::Blob;
use crate::text::{InputError, Lang, Result, names};

/// Where a statement may lie, from the problem's folder or from one above it.
const FOLDERS: [&str; 11] = [
    "statements/russian",
    "statements/english",
    "statement-sections/russian",
    "statement-sections/english",
    "statements/.pdf/russian",
    "statements/.pdf/english",
    "statements/problems",
    "problem_statement",
    "statement",
    "statements",
    "testo",
];
/// What a statement's name begins with, if not with its problem's id. An editorial's never does.
const STEMS: [&str; 6] = [
    "statement",
    "problem",
    "legend",
    "testo",
    "условие",
    "условия",
];
/// The names of one file that holds all of a contest's statements.
const BOOKLETS: [&str; 4] = ["statements", "problems", "условия", "задания"];
/// Texts, and then what is handed out as it is.
const ENDINGS: [&str; 7] = ["md", "tex", "pdf", "docx", "doc", "odt", "rtf"];
/// All that a statement may take from a folder that also holds tests and solutions.
const LOOSE_ENDINGS: [&str; 10] = [
    "tex", "png", "jpg", "jpeg", "gif", "svg", "webp", "bmp", "pdf", "eps",
];
/// Such as day/problems/problem.
const MAX_CLIMB: usize = 2;
const MAX_PATH_STEPS: usize = 16;

pub struct Papers {
    /// The problem's folder, as messages give it.
    pub label: String,
    pub attachments: Vec<(String, Blob)>,
    /// The samples of an interactive problem, as Kattis's `.interaction` files.
    pub dialogues: Vec<Blob>,
    statements: Vec<Statement>,
}

pub struct Statement {
    pub file: Blob,
    pub lang: Option<Lang>,
    /// It holds other problems' statements too.
    is_shared: bool,
    /// It lies in a folder around the problem's own.
    is_outside: bool,
    /// The `statements/` or the like that it lies in.
    shelf: Option<Place>,
    /// Each with whether it holds only statements' files.
    folders: Vec<(Place, bool)>,
}

impl Papers {
    /// The statement in `lang`, or else in any; a text before a PDF in the same language.
    pub fn statement(&self, lang: Lang) -> Option<&Statement> {
        let rank = |it: &&Statement| {
            (
                it.is_shared,
                it.lang != Some(lang),
                !it.is_text(),
                it.lang.is_none(),
            )
        };
        self.statements.iter().min_by_key(rank)
    }

    /// The statements that lie around the problem's folder, with their pictures, each by a path at which
    /// `problems/<id>` would find it.
    pub(super) fn outer_files(&self) -> Result<Vec<(String, Blob)>, InputError> {
        let mut files = Vec::new();
        for Statement { file, shelf, .. } in self.statements.iter().filter(|it| it.is_outside) {
            match shelf {
                Some(shelf) => {
                    let placed = |(path, blob)| (format!("{}/{path}", shelf.name), blob);
                    files.extend(shelf.read()?.walk().into_iter().map(placed));
                }
                None => {
                    let name = names::last_part(file.label());
                    files.push((name.to_owned(), file.clone()));
                }
            }
        }
        Ok(files)
    }
}

impl Statement {
    /// Whether it is Markdown or TeX.
    pub fn is_text(&self) -> bool {
        ends_in(self.file.label(), &ENDINGS[..2])
    }

    /// A file that it names. No path and no link leads out of its folders; since a booklet names files from
    /// its own folder, the start of a path is dropped until the rest is found.
    pub fn find(&self, path: &str) -> Option<Blob> {
        let starts = path.match_indices(['/', '\\']).map(|(at, _)| at + 1);
        let mut tails = [0]
            .into_iter()
            .chain(starts)
            .take(MAX_PATH_STEPS)
            .map(|start| &path[start..]);
        tails.find_map(|tail| {
            self.folders.iter().find_map(|(folder, is_dedicated)| {
                let file = folder.file(tail).filter(|it| lies_in(it, folder))?;
                (*is_dedicated || ends_in(tail, &LOOSE_ENDINGS)).then(|| file.clone())
            })
        })
    }
}

impl Contest {
    pub fn papers(&self, problem: &Problem) -> Result<Papers> {
        let own = self.site(self.entry(&problem.id)?)?.1.place;
        let mut attachments = published_materials(&own);
        for folder in ["attachments", "att"]
            .iter()
            .filter_map(|name| own.folder(name))
        {
            attachments.extend(folder.read()?.walk());
        }
        let samples = own.folder_or_empty("data/sample");
        let dialogues = samples
            .files()
            .files
            .iter()
            .filter(|(name, _)| ends_in(name, &["interaction"]));
        Ok(Papers {
            label: own.label(),
            attachments,
            dialogues: dialogues.map(|(_, file)| file.clone()).collect(),
            statements: statements(problem, &own, self.root.as_deref()),
        })
    }
}

/// Those that the problem's format names, and then those within the contest that their names give away.
fn statements(problem: &Problem, own: &Place, root: Option<&Path>) -> Vec<Statement> {
    let (mut named, mut statements, mut guessed) =
        (problem.statements.clone(), Vec::new(), Vec::new());
    let bases = [own.clone()]
        .into_iter()
        .chain(own.ancestors().take(MAX_CLIMB));
    for (level, base) in bases.enumerate() {
        let is_in_contest = level == 0
            || base
                .path()
                .zip(root)
                .is_some_and(|(path, root)| is_within(path, root));
        for path in FOLDERS.into_iter().chain([""]) {
            let Some(folder) = base.folder(path) else {
                continue;
            };
            let mut folders = vec![(folder.clone(), !path.is_empty())];
            if path == "statements/problems" {
                folders.push((base.folder_or_empty("statements"), true));
            }
            let shelf = path.split('/').next().filter(|it| !it.is_empty());
            let shelf = shelf.and_then(|name| base.folder(name));
            let statement = |file, lang, is_shared| Statement {
                file,
                lang,
                is_shared,
                is_outside: level > 0,
                shelf: shelf.cloned(),
                folders: folders.clone(),
            };
            for (name, file) in &folder.files().files {
                let is_same = |(_, it): &mut (Lang, Blob)| {
                    tidy(Path::new(it.label())) == tidy(Path::new(file.label()))
                };
                for (lang, file) in named.extract_if(.., is_same) {
                    statements.push(statement(file, Some(lang), false));
                }
                let (stem, code) = stem_and_language(name);
                let has_own_name = !path.is_empty() && stem == names::fold(&own.name);
                let is_own = has_own_name || level == 0 && STEMS.contains(&&*stem);
                let is_shared =
                    level > 0 && BOOKLETS.contains(&&*stem) && ends_in(name, &ENDINGS[2..]);
                if is_in_contest && (is_shared || is_own && ends_in(name, &ENDINGS)) {
                    guessed.push(statement(file.clone(), language(&code, path), is_shared));
                }
            }
        }
    }
    let elsewhere = |(lang, file)| Statement {
        file,
        lang: Some(lang),
        is_shared: false,
        is_outside: false,
        shelf: None,
        folders: Vec::new(),
    };
    statements.extend(named.into_iter().map(elsewhere));
    // Polygon's problem.tex has the sections in it, and the samples as the jury wants them shown.
    guessed.sort_by_key(|it| {
        (
            it.file.label().ends_with("legend.tex"),
            !ends_in(it.file.label(), &ENDINGS[..3]),
        )
    });
    statements.extend(guessed);
    statements
}

/// `problem` and `sv` of `problem.sv.tex`. What is longer, as in `problem.solution.tex`, stays in the stem.
fn stem_and_language(name: &str) -> (String, String) {
    let folded = names::fold(name);
    let (stem, _) = folded.rsplit_once('.').unwrap_or_default();
    let is_code = |code: &str| code.len() == 2 && code.bytes().all(|it| it.is_ascii_lowercase());
    let (stem, code) = stem
        .rsplit_once('.')
        .filter(|(_, code)| is_code(code))
        .unwrap_or((stem, ""));
    (stem.to_owned(), code.to_owned())
}

fn language(code: &str, folder: &str) -> Option<Lang> {
    let named = [(Lang::En, "english"), (Lang::Ru, "russian")].into_iter();
    let mut fitting = named.filter(|(lang, name)| lang.code() == code || folder.ends_with(name));
    fitting.next().map(|(lang, _)| lang)
}

/// The files that a Polygon package publishes with its statement.
fn published_materials(own: &Place) -> Vec<(String, Blob)> {
    let text = own
        .file("problem.xml")
        .and_then(|file| file.text(None).ok());
    let Some(xml) = text
        .as_ref()
        .and_then(|it| roxmltree::Document::parse(&it.body).ok())
    else {
        return Vec::new();
    };
    let published = xml
        .descendants()
        .filter(|it| it.attribute("publish") == Some("with-statement"));
    let file = |path: &str| Some((names::last_part(path).to_owned(), own.file(path)?.clone()));
    published
        .filter_map(|it| file(it.attribute("path")?))
        .collect()
}

fn ends_in(name: &str, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|it| names::strip_extension(name, it).is_some())
}

fn lies_in(file: &Blob, folder: &Place) -> bool {
    file.path()
        .is_none_or(|path| is_within(path, Path::new(&folder.label())))
}

/// With links followed.
fn is_within(path: &Path, folder: &Path) -> bool {
    let both = fs::canonicalize(path)
        .ok()
        .zip(fs::canonicalize(folder).ok());
    both.is_some_and(|(path, folder)| path.starts_with(folder))
}
