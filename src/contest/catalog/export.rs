//! A contest as a list of files, whole or as the contestants' hand-out.

use std::collections::BTreeMap;

use toml::Value;

use super::entry::Entry;
use super::{Contest, LANGUAGES};
use crate::contest::place::Place;
use crate::contest::settings::CONTEST_TOML;
use crate::contest::{Checker, Comparison, Io, Problem};
use crate::files::Blob;
use crate::results::{Leniency, Limits};
use crate::text::{InputError, Lang};

/// The files that serve all problems.
const SHARED: [&str; 4] = [
    CONTEST_TOML,
    LANGUAGES,
    "problems/testlib.h",
    "problems/testlib.pas",
];

/// Files by their path from the contest's root.
type Files = Vec<(String, Blob)>;

impl Contest {
    pub fn all_files(&self) -> Result<Files, InputError> {
        let statements = match &self.top {
            Some(top) if self.is_bound_to(top) => None,
            _ => self.outer_statements()?,
        };
        if let (Some(top), None) = (&self.top, &statements) {
            return Ok(top.read()?.walk());
        }
        let is_fitting = |path: &&str| *path != CONTEST_TOML || self.others.is_empty();
        let shared = SHARED.into_iter().filter(is_fitting).filter_map(|path| {
            let file = self.top.as_ref()?.file(path)?;
            Some((path.to_owned(), file.clone()))
        });
        let mut files: Files = shared.chain(statements.into_iter().flatten()).collect();
        for entry in &self.entries {
            let (id, (_, site)) = (&entry.id, self.site(entry)?);
            for (list, folder) in [("problems", site.own), ("testdata", site.tests)] {
                let placed = |(path, blob)| (format!("{list}/{id}/{path}"), blob);
                files.extend(folder.walk().into_iter().map(placed));
            }
        }
        Ok(files)
    }

    /// They may hold the problems' limits. None if two days have different ones under one name.
    fn outer_statements(&self) -> Result<Option<BTreeMap<String, Blob>>, InputError> {
        let mut all = BTreeMap::new();
        let problems = self.load_each().into_iter().flatten();
        for papers in problems.flat_map(|it| self.papers(&it)) {
            for (path, file) in papers.outer_files()? {
                let first = all.entry(path).or_insert(file.clone());
                if first.label() != file.label() && first.hash()? != file.hash()? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(all))
    }

    /// Whether the problems need files around them, or their days, so that they cannot be moved into `problems/`.
    fn is_bound_to(&self, top: &Place) -> bool {
        let is_bound = |entry: &Entry| {
            entry.described.is_some()
                || (entry.id != entry.place().name)
                || (top.has_folder("lib") && entry.place().label() != top.label())
        };
        self.entries.iter().any(is_bound)
    }

    /// Statements, limits and inputs. It is built from what may be shown, so nothing else can slip in.
    pub fn hand_out(problems: Vec<Problem>) -> Files {
        let mut files = Files::new();
        for problem in problems {
            let id = &problem.id;
            files.push((
                format!("problems/{id}/problem.toml"),
                Blob::in_memory("problem.toml", public_settings(&problem)),
            ));
            for (lang, statement) in &problem.statements {
                let extension = statement.label().rsplit('.').next().unwrap_or_default();
                files.push((
                    format!("problems/{id}/statement.{}.{extension}", lang.code()),
                    statement.clone(),
                ));
            }
            // An interactive problem's inputs are its answers.
            let inputs = problem
                .tests
                .iter()
                .filter(|_| problem.rules.task.has_answers());
            files.extend(inputs.map(|test| {
                (
                    format!("testdata/{id}/{}/Input.txt", test.name),
                    test.input.clone(),
                )
            }));
        }
        files
    }
}

/// The keys that tell a contestant how a program is run.
fn public_settings(problem: &Problem) -> String {
    const MEBIBYTE: f64 = (1 << 20) as f64;
    let (rules, limits) = (&problem.rules, &problem.rules.limits);
    let mut keys: Vec<(&str, Value)> = vec![
        ("title", problem.title.get(Lang::En).into()),
        ("title_ru", problem.title.get(Lang::Ru).into()),
    ];
    if !problem.aliases.is_empty() {
        keys.push(("aliases", problem.aliases.clone().into()));
    }
    if limits.time_from_solutions.is_none() {
        keys.push(("time_limit", limits.time.as_secs_f64().into()));
    }
    if !rules.time_limit_for.is_empty() {
        let seconds = rules
            .time_limit_for
            .iter()
            .map(|(id, time)| (id.clone(), time.as_secs_f64().into()));
        keys.push(("time_limit_for", Value::Table(seconds.collect())));
    }
    keys.push((
        "memory_limit",
        (limits.memory_bytes.div_ceil(1 << 20) as i64).into(),
    ));
    if limits.output_bytes != Limits::default().output_bytes {
        keys.push((
            "output_limit",
            (limits.output_bytes as f64 / MEBIBYTE).into(),
        ));
    }
    keys.extend(io_keys(&rules.io));
    let flags = [
        ("keep_bytes", rules.tests_are_verbatim),
        ("strict", rules.leniency == Leniency::Strict),
        ("lenient", rules.leniency == Leniency::Lenient),
    ];
    keys.extend(
        flags
            .into_iter()
            .filter(|&(_, is_set)| is_set)
            .map(|(key, _)| (key, true.into())),
    );
    let lines = keys.iter().map(|(key, value)| format!("{key} = {value}\n"));
    lines.collect::<String>() + &format!("points = {}\n", rules.scoring.max_score())
}

/// The problem.toml of a copy that has only the samples. It names what the copy lacks.
pub fn home_settings(problem: &Problem) -> String {
    let rules = &problem.rules;
    let (checker, is_same_checker) = match &rules.checker {
        Checker::Builtin(builtin) => (format!("builtin = {}", Value::from(builtin.id())), true),
        Checker::Program(_) => ("builtin = false\nchecker = \"tokens\"".to_owned(), false),
        Checker::General(comparison) => {
            let (value, nearest) = nearest_comparison(comparison);
            let mut own = problem.tests.iter().filter_map(|test| test.comparison);
            let is_same = nearest == *comparison && own.all(|it| it == nearest);
            (format!("builtin = false\nchecker = {value}"), is_same)
        }
    };
    let lacks = [
        ("tests", true),
        ("checker", !is_same_checker),
        ("interactor", !rules.task.has_answers()),
        ("grader", rules.graders.files().next().is_some()),
    ];
    let withheld = lacks
        .into_iter()
        .filter_map(|(part, is_kept)| is_kept.then_some(part));
    let withheld = Value::from(Vec::from_iter(withheld));
    format!(
        "{}{checker}\nwithheld = {withheld}\n",
        public_settings(problem)
    )
}

/// The value of `checker` that comes nearest to `comparison`, and what it means.
fn nearest_comparison(comparison: &Comparison) -> (String, Comparison) {
    let errors = [comparison.absolute_error, comparison.relative_error];
    if let Some(error) = errors.into_iter().flatten().reduce(f64::max) {
        return (
            format!("{{ float = {error:e} }}"),
            Comparison::within(error),
        );
    }
    let is_same = |name: &&str| Comparison::named(name) == Some(*comparison);
    let name = ["lines", "exact"]
        .into_iter()
        .find(is_same)
        .unwrap_or("tokens");
    (
        format!("\"{name}\""),
        Comparison::named(name).unwrap_or_default(),
    )
}

fn io_keys(io: &Io) -> Vec<(&'static str, Value)> {
    let usual = Io::default();
    let files = [
        ("input_file", &io.input_file, usual.input_file),
        ("output_file", &io.output_file, usual.output_file),
    ];
    let named = files.into_iter().filter(|(_, name, usual)| *name != usual);
    let mut keys: Vec<_> = named
        .filter_map(|(key, name, _)| Some((key, name.clone()?.into())))
        .collect();
    if *io == Io::STREAMS {
        keys.push(("io", "stdio".into()));
    } else if !io.stdin && !io.stdout {
        keys.push(("io", "files".into()));
    }
    keys
}
