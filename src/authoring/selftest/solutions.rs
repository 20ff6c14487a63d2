//! Running the example solutions.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use rayon::prelude::*;

use super::expectation::{Expectation, must_pass};
use super::{Exam, Fault, Report, about};
use crate::authoring::outputs_in;
use crate::contest::ExampleSolution;
use crate::files::Source;
use crate::judge::{Event, Judge, QueuedAttempt, Service, Tests, Work};
use crate::results::{Finding, Limits, SubmissionResult, Verdict};
use crate::text::{Phrase, Result, phrase, show};

/// An accepted solution should need no more than one part in this many of the time limit.
const TIME_MARGIN: u32 = 2;

/// What one example solution got. It stands as the contestant of its result.
pub struct Trial {
    pub result: SubmissionResult,
    pub is_as_expected: bool,
}

/// A solution that can be judged on this computer.
pub struct Entrant {
    solution: ExampleSolution,
    work: Work,
}

impl Trial {
    /// The longest CPU time, and the test that took it.
    pub fn slowest(&self) -> Option<(Duration, &str)> {
        let times = self
            .result
            .tests
            .iter()
            .filter_map(|test| Some((test.usage?.cpu_ms, &*test.name)));
        times
            .max_by_key(|&(time, _)| time)
            .map(|(time, test)| (Duration::from_millis(time), test))
    }
}

impl Exam<'_> {
    /// The reference solution, unless it is also an example that must pass, and so is run as one.
    pub(super) fn unlisted_reference(&self) -> Option<&Source> {
        let examples = || {
            self.problem
                .aids
                .solutions
                .iter()
                .filter(|solution| must_pass(solution))
        };
        self.problem
            .aids
            .reference
            .as_ref()
            .filter(|source| examples().all(|solution| solution.source.label != source.label))
    }

    /// Compiles all the solutions at once, as finding the time limit would compile them one by one.
    pub(super) fn entrants(&self, judge: &Judge, report: &mut Report) -> Vec<Entrant> {
        let player = self
            .unlisted_reference()
            .filter(|_| !self.problem.rules.task.has_answers());
        let player = player.map(|source| {
            ExampleSolution::of_verdict("reference".into(), source.clone(), Verdict::Ac)
        });
        let solutions: Vec<_> = player.iter().chain(&self.problem.aids.solutions).collect();
        let work_of = |solution: &&ExampleSolution| -> Result<Work> {
            Ok(
                match outputs_in(&solution.source, self.problem, self.runner)? {
                    Some(outputs) => Work::Outputs(outputs),
                    None => Work::Built(judge.compile_example(&solution.source)),
                },
            )
        };
        let works: Vec<_> = solutions.par_iter().with_max_len(1).map(work_of).collect();
        let mut entrants = Vec::new();
        for (solution, work) in solutions.into_iter().cloned().zip(works) {
            match work {
                Ok(Work::Built(build))
                    if let Some(obstacle) = self.obstacle(&solution.source, &build) =>
                {
                    report.skipped.push(obstacle);
                    self.advance(self.problem.tests.len());
                }
                Ok(work) => entrants.push(Entrant { solution, work }),
                Err(error) => report.faults.push(Fault::new(error)),
            }
        }
        entrants
    }

    pub(super) fn solutions(
        &self,
        judge: &Arc<Judge>,
        service: &Service,
        entrants: Vec<Entrant>,
        report: &mut Report,
    ) {
        let mut limits = judge.limits();
        let sets_limit = |entrant: &Entrant| entrant.solution.sets_time_limit;
        if !entrants.iter().any(sets_limit) && limits.time_from_solutions.take().is_some() {
            let (id, time) = (&self.problem.id, show::decimal(limits.time.as_secs_f64()));
            report.warnings.push(phrase!(
"{id}: no accepted solution runs here to find the time limit by: taking {time} s",
"{id}: здесь не запускается ни одно верное решение, по которому находят ограничение времени; взято {time} с"
));
        }
        report.limits = Some(limits);
        let (solutions, attempts): (Vec<_>, Vec<_>) = entrants
            .into_iter()
            .map(|entrant| (entrant.solution.clone(), self.attempt(judge, entrant)))
            .unzip();
        for (solution, result) in solutions.iter().zip(self.judge_all(service, attempts)) {
            let result = match result {
                Ok(result) => result,
                Err(error) => {
                    report.faults.push(Fault::new(error));
                    continue;
                }
            };
            let fault = self.fault(solution, &result);
            let trial = Trial {
                result,
                is_as_expected: fault.is_none(),
            };
            report.warnings.extend(too_close(solution, &trial, limits));
            report.faults.extend(fault);
            report.trials.push(trial);
        }
    }

    /// Once a program has run out of time, it is spared the tests that would prove nothing more.
    fn attempt(&self, judge: &Arc<Judge>, Entrant { solution, work }: Entrant) -> QueuedAttempt {
        let (problem, contestant, must_pass) = (
            self.problem.clone(),
            solution.name.clone(),
            must_pass(&solution),
        );
        let is_spared = move |earlier: &[&Finding]| {
            let expectation = Expectation {
                problem: &problem,
                solution: &solution,
            };
            earlier.iter().any(|found| found.verdict == Verdict::Tle)
                && (must_pass || !expectation.needs_next(earlier))
        };
        QueuedAttempt {
            contestant,
            tests: Tests::Unless(Box::new(is_spared)),
            spreads: must_pass,
            ..QueuedAttempt::new(judge.clone(), work)
        }
    }

    /// The results in the order of the attempts.
    fn judge_all(
        &self,
        service: &Service,
        attempts: Vec<QueuedAttempt>,
    ) -> Vec<Result<SubmissionResult>> {
        let (sender, events) = mpsc::channel();
        for (place, attempt) in attempts.into_iter().enumerate() {
            let sender = sender.clone();
            service.submit(attempt, move |event| _ = sender.send((place, event)));
        }
        drop(sender);
        let mut results = std::collections::BTreeMap::new();
        for (place, event) in events {
            match event {
                Event::TestJudged { .. } => self.advance(1),
                Event::Finished(finished) => _ = results.insert(place, Ok(finished.result)),
                Event::Failed(error) => _ = results.insert(place, Err(error)),
                _ => {}
            }
        }
        results.into_values().collect()
    }

    fn fault(&self, solution: &ExampleSolution, result: &SubmissionResult) -> Option<Fault> {
        let (cause, test) = Expectation {
            problem: self.problem,
            solution,
        }
        .breach(result)?;
        let text = about(&solution.source.label, &cause);
        if let Some(program) = result
            .program
            .as_ref()
            .filter(|_| result.verdict == Verdict::Ce)
        {
            let lines = program.compiler_message.text.lines().take(12);
            let said: String = lines.map(|line| format!("\n  {line}")).collect();
            return Some(Fault::new(Phrase::of(format_args!("{text}{said}"))));
        }
        Some(match test.map(|test| &result.tests[test]) {
            Some(test) => Fault::shown_by(text, &test.name, test.finding.clone()),
            None => Fault::new(text),
        })
    }
}

fn too_close(solution: &ExampleSolution, trial: &Trial, limits: Limits) -> Option<Phrase> {
    let (time, test) = trial.slowest()?;
    let is_held_to_it =
        must_pass(solution) && trial.is_as_expected && limits.time_from_solutions.is_none();
    if !is_held_to_it || time * TIME_MARGIN <= limits.time {
        return None;
    }
    let (name, limit) = (&solution.name, show::decimal(limits.time.as_secs_f64()));
    let time = show::decimal(format_args!("{:.2}", time.as_secs_f64()));
    Some(phrase!(
        "the time limit of {limit} s is too close to the {time} s that {name} takes on test {test}\n  \
         allow at least {TIME_MARGIN} times an accepted solution's time, or a slower computer will reject it",
        "ограничение {limit} с слишком близко к {time} с, которые {name} тратит на тесте {test}\n  \
         дайте хотя бы в {TIME_MARGIN} раза больше времени верного решения, иначе на медленном компьютере оно не пройдёт"
    ))
}
