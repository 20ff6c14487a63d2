//! The order in which a batch of attempts keeps every job busy to the end.
//!
//! What needs no compiler is done at once. Then come the compiles that make something for later ones, and those
//! later ones last. Otherwise the longest go first.

use std::cmp::Reverse;

use super::attempt::{QueuedAttempt, Work};
use crate::files::Source;
use crate::judge::tasks::linked::with_defines;
use crate::toolchains::{Side, Stage};

/// A guess at how long an attempt takes. Nothing depends on it but the order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Length {
    /// The table gives more time to a slow compiler, and more memory to a runtime that is slow to start.
    compile_seconds: Option<u16>,
    has_heavy_runtime: bool,
    tests: usize,
}

/// The indices of `attempts`, which share one runner.
pub fn order(attempts: &[QueuedAttempt], jobs: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..attempts.len()).collect();
    let mut programs: Vec<(usize, &Source)> = (order.iter())
        .filter_map(|&index| match &attempts[index].work {
            Work::Program(source) => Some((index, source)),
            _ => None,
        })
        .collect();
    let Some(runner) = programs.first().map(|it| attempts[it.0].judge.runner()) else {
        return order;
    };
    runner.find_tools(programs.iter().map(|&(_, source)| source));
    programs.retain(|&(index, source)| !is_stored(&attempts[index], source));

    let mut ranks = vec![(None, Reverse(Length::default())); attempts.len()];
    for &(index, source) in &programs {
        ranks[index] = (Some(Stage::Any), Reverse(length(&attempts[index], source)));
    }
    let problem = |index: usize| attempts[index].judge.problem();
    programs.retain(|&(index, _)| problem(index).rules.graders.by_language.is_empty());
    let as_compiled = programs.iter().map(|&(index, source)| {
        let problem = problem(index);
        (with_defines(problem, source), problem.rules.leniency)
    });
    for (&(index, _), stage) in programs.iter().zip(runner.foresee(as_compiled, jobs)) {
        ranks[index].0 = Some(stage);
    }
    order.sort_by_key(|&index| ranks[index]);
    order
}

fn is_stored(attempt: &QueuedAttempt, source: &Source) -> bool {
    let stored = || {
        let own = attempt.program_fingerprint(source)?;
        let fingerprint = attempt.result_fingerprint(own).ok()?;
        attempt.cache.as_ref()?.submission(fingerprint)
    };
    stored().is_some()
}

fn length(attempt: &QueuedAttempt, source: &Source) -> Length {
    let language = attempt.judge.runner().language(source, Side::Contestant);
    let entry = language.ok().map(|language| &language.entry);
    Length {
        compile_seconds: entry.and_then(|it| Some(it.compile_time_limit?.get())),
        has_heavy_runtime: entry.is_some_and(|it| it.extra_memory > 0),
        tests: attempt.judge.problem().tests.len(),
    }
}
