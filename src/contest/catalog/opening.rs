//! From a path to a contest. `--contest`, a PROBLEM argument and a zip all come this one way.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::entry::{Entry, drop_shared_aliases, tell_apart};
use super::lists::{LISTS, has_lists};
use super::{Contest, order, search};
use crate::contest::formats::{describes_contest, has_inputs, own_class, recognise};
use crate::contest::place::Place;
use crate::contest::reading::Result;
use crate::contest::settings::{CONTEST_TOML, ContestFile, ContestSettings};
use crate::text::{Encoding, InputError, names, nouns, phrase};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static TESTDATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/testdata");

/// How far above a problem its contest's own files are looked for: day/problems/problem.
const MAX_CLIMB: usize = 3;

impl Contest {
    pub fn builtin() -> Self {
        let entry = |own: &'static Dir| {
            let tests = TESTDATA.get_dir(own.path());
            let tests = tests.map(|tests| Place::embedded("testdata", tests));
            Entry::listed(Some(Place::embedded("problems", own)), tests)
        };
        let mut entries: Vec<Entry> = PROBLEMS.dirs().map(entry).collect();
        entries.sort_by_cached_key(|entry| names::natural_key(&entry.id));
        Self::of_entries("builtin".to_owned(), entries)
    }

    fn of_entries(name: String, entries: Vec<Entry>) -> Self {
        Self {
            name,
            root: None,
            settings: ContestSettings::default(),
            warnings: Vec::new(),
            top: None,
            entries,
            others: Vec::new(),
            lists: Vec::new(),
            file: None,
            encoding: None,
            supplied: Default::default(),
        }
    }

    /// Whether a folder says by itself that it is a contest, so that a command run in it means that one.
    pub fn is_at(root: &Path) -> bool {
        let place = Place::on_disk(root);
        LISTS.iter().any(|name| place.has_folder(name))
            || speaks_for_all(&place)
            || own_class(&place).is_some()
    }

    /// The folder of contestants that a contest of Lemon or Themis keeps inside its own.
    pub fn class_in(root: &Path) -> Option<PathBuf> {
        own_class(&Place::on_disk(root))?.path().map(Path::to_owned)
    }

    /// The problems at `path`: a contest's folder or zip, a folder of days, one day or one problem.
    pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        let (mut contest, ids) = Self::around(path, encoding)?;
        let entries = std::mem::take(&mut contest.entries).into_iter();
        let (chosen, others): (_, Vec<_>) = entries.partition(|entry| ids.contains(&entry.id));
        contest.entries = chosen;
        contest.others.extend(others);
        Ok(contest)
    }

    /// The contest that the problem at `path` belongs to, and its id there.
    pub fn around_problem(path: &Path, encoding: Option<Encoding>) -> Result<(Self, String)> {
        let (contest, mut ids) = Self::around(path, encoding)?;
        if ids.len() == 1 {
            return Ok((contest, ids.remove(0)));
        }
        let (count, listed) = (nouns::PROBLEM.count(ids.len()), ids.join(", "));
        let cause = phrase!(
            "this is a contest of {count}, not one problem: {listed}",
            "это не одна задача, а олимпиада, в которой {count}: {listed}"
        );
        Err(InputError::in_file(path.display(), cause).hint(phrase!(
            "name it with --contest, and the problem by its id; if these are groups of one problem's tests, put a problem.toml beside them",
            "укажите её в --contest, а задачу — по имени; если это группы тестов одной задачи, положите рядом с ними problem.toml"
        )))
    }

    /// The contest that `path` is or lies in, and the ids of the problems at `path`.
    pub fn around(path: &Path, encoding: Option<Encoding>) -> Result<(Self, Vec<String>)> {
        // Some of Windows' drives cannot tell a path's true name.
        let as_given = |_| fs::metadata(path).and_then(|_| std::path::absolute(path));
        let full = fs::canonicalize(path).or_else(as_given);
        let full = full.map_err(|error| InputError::io(path.display(), &error))?;
        let place = Place::on_disk(path);
        let is_whole = speaks_for_all(&place) || (recognise(&place).is_none() && has_lists(&place));
        if let Some(outer) = outer_contest(&full).filter(|_| !is_whole) {
            let mut contest = Self::of_place(&outer, encoding)?;
            let ids = contest.choose_below(&full);
            if !ids.is_empty() {
                return Ok((contest, ids));
            }
        }
        let contest = Self::of_place(&place.open()?, encoding)?;
        let ids = contest.ids().map(str::to_owned).collect();
        Ok((contest, ids))
    }

    /// The ids of the problems at or below the absolute `path`, even if contest.toml lists none of them.
    fn choose_below(&mut self, path: &Path) -> Vec<String> {
        let is_below = |entry: &Entry| {
            let paths = entry.places().filter_map(Place::path);
            paths
                .flat_map(fs::canonicalize)
                .any(|own| own.starts_with(path))
        };
        if !self.entries.iter().any(is_below) {
            let unlisted = self.others.extract_if(.., |entry| is_below(entry));
            self.entries.extend(unlisted);
        }
        let below = self.entries.iter().filter(|entry| is_below(entry));
        below.map(|entry| entry.id.clone()).collect()
    }

    #[cfg(test)]
    pub fn of_folder(folder: crate::files::Folder) -> Result<Self> {
        Self::of_place(&Place::of_folder(folder), None)
    }

    fn of_place(top: &Place, encoding: Option<Encoding>) -> Result<Self> {
        let mut found = search::find(top, encoding)?;
        let file = top.file(CONTEST_TOML);
        if let Some(inner) = found.inner_contests.first() {
            let is_inside =
                |entry: &Entry| Path::new(&entry.place().label()).starts_with(inner.label());
            if file.is_none() && found.entries.iter().all(is_inside) {
                return Self::of_place(inner, encoding);
            }
            let cause = phrase!(
                "its contest.toml would go unused, since it is only a part of {}",
                "её contest.toml не был бы учтён: эта папка — лишь часть {}",
                top.label()
            );
            let hint = phrase!(
                "name it by itself with --contest",
                "укажите в --contest её саму"
            );
            return Err(InputError::in_file(inner.label(), cause).hint(hint));
        }
        if found.entries.is_empty() && found.lists.is_empty() && found.settings.is_none() {
            found.entries.push(only_problem(top)?);
        }
        tell_apart(&mut found.entries);
        drop_shared_aliases(&mut found.entries);
        let mut contest = Self {
            root: top.path().map(Path::to_owned),
            settings: found.settings.unwrap_or_default(),
            warnings: found.left_out,
            top: Some(top.clone()),
            lists: found.lists,
            encoding,
            ..Self::of_entries(top.name.clone(), found.entries)
        };
        if let Some(file) = file {
            let file = ContestFile::parse(file.text(encoding)?)?;
            contest.others = order::arrange(&mut contest.entries, &file)?;
            file.lay_settings(&mut contest.settings);
            contest.file = Some(file);
        }
        Ok(contest)
    }
}

/// A folder in which nothing was recognised is one problem, if it has any input in it.
fn only_problem(top: &Place) -> Result<Entry> {
    if has_inputs(&top.read()?) {
        return Ok(Entry::at(top));
    }
    let cause = phrase!(
        "not a contest: it has neither problems/ nor testdata/, and no tests found in it",
        "это не олимпиада: здесь нет ни problems/, ни testdata/, и тесты не найдены"
    );
    Err(InputError::in_file(top.label(), cause).hint(phrase!(
        "tests go in testdata/<problem>/<test>/Input.txt and Expected.txt",
        "тесты кладут в testdata/<задача>/<тест>/Input.txt и Expected.txt"
    )))
}

/// Whether a folder has settings that hold for the problems below it.
fn speaks_for_all(place: &Place) -> bool {
    place.has_file(CONTEST_TOML) || describes_contest(place)
}

/// The folder above the absolute `path` that has a say in the problems there.
fn outer_contest(path: &Path) -> Option<Place> {
    let above = || path.ancestors().skip(1).take(MAX_CLIMB).map(near_here);
    let ruling = above().find(speaks_for_all);
    let is_list = |folder: Place| LISTS.contains(&names::fold(&folder.name).as_str());
    ruling.or_else(|| {
        above()
            .nth(1)
            .filter(|_| above().next().is_some_and(is_list))
    })
}

/// The place at an absolute path, labelled from the current folder if it lies below that.
fn near_here(path: &Path) -> Place {
    let here = std::env::current_dir().unwrap_or_default();
    let near: PathBuf = match path.strip_prefix(&here) {
        Ok(below) => Path::new(".").join(below),
        Err(_) => path.to_owned(),
    };
    Place::on_disk(&near)
}
