//! The layout of Russian juries: `tests/01` and `01.a`, a checker such as `check.dpr`, and their solutions beside it.
//!
//! Nothing in it states the rules, so they are gathered from wherever they can be found.

mod pcms;
mod solutions;
mod statement;
#[cfg(test)]
mod tests;

pub use pcms::is_pcms;

use std::collections::HashSet;
use std::time::Duration;

use super::{Site, plain};
use crate::contest::place::Place;
use crate::contest::reading::{Result, points, read_text};
use crate::contest::{Problem, Scoring, Test, Topic};
use crate::files::{Blob, Folder};
use crate::text::{InputError, Phrase, names, phrase};

/// What one source says of a problem's rules.
#[derive(Default)]
struct Stated {
    title: Option<String>,
    /// An empty name means the standard stream.
    files: Option<[String; 2]>,
    time: Option<Duration>,
    memory_bytes: Option<u64>,
    scoring: Option<Scoring>,
}

pub fn recognises(place: &Place) -> bool {
    let is_numbered = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let has_numbered_test = |tests: &Place| {
        let names = tests.files().files.iter().map(|(name, _)| name);
        names
            .filter(|name| is_numbered(name))
            .any(|name| tests.has_file(&format!("{name}.a")) || plain::has_checker(place.files()))
    };
    let has_own_checker = || {
        ["check.dpr", "check.pas", "Check.java"]
            .iter()
            .any(|it| place.has_file(it))
    };
    place.file(pcms::FILE).is_some_and(is_pcms)
        || place.folder("tests").is_some_and(has_numbered_test)
        || (plain::has_checker(place.files()) && has_numbered_test(place))
        || (has_own_checker() && !place.has_file("problem.toml") && !plain::holds_tests(place))
}

pub fn load(site: &Site) -> Result<Problem> {
    let mut problem = plain::load_tests(site)?;
    // Generators and scripts lie among the tests by custom.
    problem.remarks.litter.clear();
    let is_scrap =
        |test: &Test| test.expected.is_none() && names::leading_number(&test.name).is_none();
    let scraps: Vec<bool> = problem.tests.iter().map(is_scrap).collect();
    if scraps.contains(&false) {
        problem.drop_tests(&scraps);
    }
    let tests = site.own.folder("tests").unwrap_or(&site.own);
    find_unmade_tests(tests, &mut problem);
    problem.aids.preliminary = site.own.folder("preliminary").map_or(Vec::new(), answered);

    let mut stated = Vec::new();
    let described = site.own.file(pcms::FILE).filter(|file| is_pcms(file));
    if let Some(file) = described {
        match pcms::read(file, problem.tests.len()) {
            Ok(said) => stated.push(said),
            Err(reason) => problem.remarks.doubts.refuse(Topic::Settings, reason),
        }
    }
    let others = plain::settings_in(&site.own).chain(plain::settings_in(tests));
    for file in others.filter(|file| Some(file.label()) != described.map(Blob::label)) {
        match listed_points(file, problem.tests.len()) {
            Some(scoring) => stated.push(Stated {
                scoring: Some(scoring),
                ..Stated::default()
            }),
            None => problem
                .remarks
                .doubts
                .refuse(Topic::Settings, plain::unread(file)),
        }
    }
    stated.extend(statement::read(site, &mut problem));
    solutions::attach(site, &mut problem);
    let files = solutions::file_names(&site.id, &problem);
    stated.push(Stated {
        files,
        ..Stated::default()
    });
    lay(&stated, &mut problem);
    Ok(problem)
}

/// Each `01` with its `01.a`.
fn answered(folder: &Folder) -> Vec<(Blob, Blob)> {
    let pair = |(name, input): &(String, Blob)| {
        Some((input.clone(), folder.file(&format!("{name}.a"))?.clone()))
    };
    folder.files.iter().filter_map(pair).collect()
}

/// The first source that speaks of a thing decides it.
fn lay(stated: &[Stated], problem: &mut Problem) {
    let (rules, doubts) = (&mut problem.rules, &mut problem.remarks.doubts);
    if let Some(title) = stated.iter().find_map(|it| it.title.as_ref()) {
        problem.title = Phrase::verbatim(title);
    }
    if let Some([input, output]) = stated.iter().find_map(|it| it.files.clone()) {
        let named = |name: String| Some(name).filter(|name| names::is_plain_file_name(name));
        (rules.io.input_file, rules.io.output_file) = (named(input), named(output));
    }
    match stated.iter().find_map(|it| it.time) {
        Some(time) => rules.limits.time = time,
        None => doubts.guess_time(rules.limits.time),
    }
    match stated.iter().find_map(|it| it.memory_bytes) {
        Some(bytes) => rules.limits.memory_bytes = bytes,
        None => doubts.guess_memory(rules.limits.memory_bytes),
    }
    match stated.iter().find_map(|it| it.scoring.clone()) {
        Some(scoring) => rules.scoring = scoring,
        None => doubts.guess(
            Topic::Scoring,
            phrase!(
                "the points are not stated, so the tests share them evenly",
                "баллы не указаны, поэтому они поровну делятся между тестами"
            ),
        ),
    }
}

/// A file such as score.txt that holds a number for each test, and nothing else.
fn listed_points(file: &Blob, count: usize) -> Option<Scoring> {
    let name = names::fold(names::last_part(file.label()));
    let text = read_text(file, None).ok()?;
    let listed: Vec<_> = text
        .body
        .split_whitespace()
        .map(points)
        .collect::<Option<_>>()?;
    let is_of_points = name.starts_with("score") || name.starts_with("points");
    (is_of_points && listed.len() == count).then(|| Scoring::by_test(&listed))
}

/// An archive may hold only the tests that were written by hand, and for the others a `do07.dpr` that makes it.
fn find_unmade_tests(folder: &Folder, problem: &mut Problem) {
    let numbers = problem
        .tests
        .iter()
        .filter_map(|test| names::leading_number(&test.name));
    let made: HashSet<u64> = numbers.collect();
    let number_of = |name: &str| {
        let (stem, extension) = name.rsplit_once('.')?;
        // `gen4-7.cpp` makes the tests from 4 to 7.
        if let Some((_, last)) = names::strip_prefix(stem, "gen").and_then(|it| it.split_once('-'))
        {
            return last.parse().ok();
        }
        let is_draft = ["hand", "manual", "t"].contains(&extension);
        names::strip_prefix(stem, "do")
            .or(Some(stem).filter(|_| is_draft))?
            .parse()
            .ok()
    };
    let described = folder.files.iter().filter_map(|(name, _)| number_of(name));
    let (first, last) = (made.iter().min().copied(), made.iter().max().copied());
    let skipped = (first.unwrap_or(0)..last.unwrap_or(0)).find(|it| !made.contains(it));
    let Some(number) = described
        .filter(|it| !made.contains(it))
        .chain(skipped)
        .min()
    else {
        return;
    };
    let cause = phrase!("test {number} is missing", "нет теста {number}");
    let hint = phrase!(
        "make it with the jury's own scripts; to judge without it, give the problem a problem.toml",
        "создайте его скриптами жюри; чтобы проверять без него, создайте для задачи problem.toml"
    );
    let reason = InputError::in_file(&folder.label, cause).hint(hint);
    problem.remarks.doubts.refuse(Topic::Settings, reason);
}
