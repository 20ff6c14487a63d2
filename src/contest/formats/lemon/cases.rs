//! A task's tests and their points. Lemon lists them by groups, which it calls test cases.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use super::cdf::Case;
use crate::contest::place::Place;
use crate::contest::scoring::{Given, Node, Partial};
use crate::contest::{Checker, JuryProgram, Policy, Problem, Protocol, Scoring, Test};
use crate::results::Score;
use crate::text::{Phrase, names, phrase};

/// Ends a name among a case's inputs that is the number of a case that it depends on.
const DEPENDENCE: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";
const MAX_MILLISECONDS: u32 = 86_400_000;

struct Group {
    points: Score,
    tests: Vec<usize>,
    depends_on: Vec<usize>,
}

/// Fills in the tests, limits and scoring of a problem that has its checker. An error is about one of `cases`.
pub fn read(cases: &[Case], data: &Place, problem: &mut Problem) -> Result<(), Phrase> {
    let protocol = match &problem.rules.checker {
        Checker::Program(JuryProgram { protocol, .. }) => Some(*protocol),
        _ => None,
    };
    let (mut known, mut names, mut groups) = (HashMap::new(), HashSet::new(), Vec::new());
    for (case, number) in cases.iter().zip(1..) {
        let (depends_on, inputs) = split_inputs(case, number)?;
        let mut tests = Vec::new();
        for (input, answer) in inputs.into_iter().zip(&case.output_files) {
            // Lemon's own checkers are told what the test is worth.
            let worth = (protocol == Some(Protocol::Lemon)).then_some(case.full_score.max(1));
            let key = (input, answer, case.time_limit, case.memory_limit, worth);
            tests.push(*known.entry(key).or_insert_with(|| {
                let answer = Some(data.file_or_missing(answer));
                problem.tests.push(Test {
                    checker_args: Vec::from_iter(worth.map(|worth| worth.to_string())),
                    time_limit: Some(Duration::from_millis(case.time_limit.into())),
                    memory_bytes: Some(u64::from(case.memory_limit) << 20),
                    ..Test::new(
                        &free_name(input, number, &mut names),
                        data.file_or_missing(input),
                        answer,
                    )
                });
                problem.tests.len() - 1
            }));
        }
        let points = Score::whole(case.full_score as usize);
        groups.push(Group {
            points,
            tests,
            depends_on,
        });
    }
    if problem.tests.is_empty() {
        return Err(phrase!("it has no tests", "в ней нет тестов"));
    }
    problem.gather_limits();
    problem.rules.scoring = scoring(groups, protocol.is_some());
    Ok(())
}

/// The earlier cases that a case depends on, from 0, and its real inputs.
fn split_inputs(case: &Case, number: usize) -> Result<(Vec<usize>, Vec<&String>), Phrase> {
    let (marks, inputs): (Vec<_>, Vec<_>) = case
        .input_files
        .iter()
        .partition(|it| it.ends_with(DEPENDENCE));
    let earlier = |mark: &&String| {
        let other: usize = mark.strip_suffix(DEPENDENCE)?.parse().ok()?;
        (1..number).contains(&other).then(|| other - 1)
    };
    let has_limits = (1..=MAX_MILLISECONDS).contains(&case.time_limit) && case.memory_limit > 0;
    match marks.iter().map(earlier).collect() {
        None => Err(phrase!(
            "case {number} depends on one that is not before it",
            "группа {number} зависит от группы, которой перед ней нет"
        )),
        Some(_) if !has_limits => Err(phrase!(
            "case {number} lacks a time or a memory limit",
            "у группы {number} нет ограничения по времени или памяти"
        )),
        Some(_) if inputs.len() != case.output_files.len() || case.input_files.is_empty() => {
            Err(phrase!(
                "case {number} needs tests, each with an input and an answer",
                "в группе {number} должны быть тесты, каждый с входными данными и ответом"
            ))
        }
        Some(depends_on) => Ok((depends_on, inputs)),
    }
}

/// The input's name without its extension, as outputs are handed in; if that is taken, with its case before it.
fn free_name(input: &str, case: usize, taken: &mut HashSet<String>) -> String {
    let name = names::last_part(input);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let count = taken.len() + 1;
    let choices = [
        stem.to_owned(),
        format!("{case}/{stem}"),
        format!("{case}/{stem}-{count}"),
    ];
    choices
        .into_iter()
        .find(|name| taken.insert(name.clone()))
        .unwrap_or_default()
}

/// A case gets the least share of its own tests and of the cases that it depends on.
fn scoring(mut groups: Vec<Group>, has_shares: bool) -> Scoring {
    let is_grouped = groups
        .iter()
        .any(|it| it.tests.len() != 1 || !it.depends_on.is_empty());
    let mut nodes = Vec::new();
    for index in 0..groups.len() {
        if has_shares || groups[index].tests.is_empty() {
            let needed = std::mem::take(&mut groups[index].depends_on);
            let all = needed
                .iter()
                .chain([&index])
                .flat_map(|&it| &groups[it].tests);
            groups[index].tests = BTreeSet::from_iter(all.copied()).into_iter().collect();
            let inherited = needed.iter().flat_map(|&it| groups[it].depends_on.clone());
            groups[index].depends_on = inherited.collect();
        }
        let Group {
            points,
            tests,
            depends_on,
        } = &groups[index];
        nodes.push(Node {
            name: if is_grouped {
                (index + 1).to_string()
            } else {
                String::new()
            },
            depends_on: depends_on.clone(),
            given: Given::OutOf(1.0),
            skips: is_grouped,
            ..Node::of_tests(Policy::All, points.clone(), tests.iter().copied())
        });
    }
    nodes.push(Node::sum_of(&nodes, 0..nodes.len()));
    Scoring::tree(nodes, Partial::Fails)
}
