//! One attempt, from its work to its result.

use super::attempt::{QueuedAttempt, Tests, Work, fingerprints_of_outputs};
use super::event::{Event, Finished};
use super::in_order::InOrder;
use super::queue::Seat;
use super::readings::Reading;
use crate::classics::Unwatched;
use crate::contest::Task;
use crate::files::{Blob, Source};
use crate::judge::pins::Pins;
use crate::judge::submission::{scored_result, unjudged_result, unscored_result};
use crate::judge::tasks::output_only;
use crate::judge::{PreparedTest, Trust};
use crate::results::{Finding, Fingerprint, Judged, SubmissionResult, Verdict};
use crate::text::{Error, Phrase, phrase};
use crate::toolchains::{Build, Program};

/// An output up to this size is read once, for both its fingerprint and its check.
const OUTPUT_READ_ONCE: u64 = 64 << 10;
const SOURCE_READ_ONCE: u64 = 4 << 20;

/// Why an attempt has no result.
pub(super) enum Stop {
    Cancelled,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Judging<'a> {
    pub(super) attempt: &'a QueuedAttempt,
    seat: &'a Seat,
    tell: &'a (dyn Fn(Event) + Sync),
    /// The contestant's files.
    pins: Pins,
}

/// Tells of the attempt's progress, and returns its last event.
pub fn judge(mut attempt: QueuedAttempt, seat: &Seat, tell: &(dyn Fn(Event) + Sync)) -> Event {
    let pins = hold(&mut attempt.work);
    let judging = Judging {
        attempt: &attempt,
        seat,
        tell,
        pins,
    };
    match judging.finish() {
        Ok(finished) => Event::Finished(Box::new(finished)),
        Err(Stop::Failed(error)) => Event::Failed(error),
        Err(Stop::Cancelled) => Event::Cancelled,
    }
}

fn hold(work: &mut Work) -> Pins {
    let mut pins = Pins::default();
    match work {
        Work::Program(source) => {
            for (_, file) in source.files.iter_mut().chain(&mut source.resources) {
                pins.hold_if_readable(file, SOURCE_READ_ONCE);
            }
        }
        Work::Outputs(outputs) => {
            for output in outputs.iter_mut().flatten() {
                pins.hold_if_readable(output, OUTPUT_READ_ONCE);
            }
        }
        Work::Built(_) => {}
    }
    pins
}

impl Judging<'_> {
    fn finish(&self) -> Result<Finished, Stop> {
        match &self.attempt.work {
            Work::Outputs(outputs) => self.finish_outputs(outputs),
            Work::Program(source) => self.finish_program(source),
            Work::Built(build) => Ok(Finished {
                build: Some(build.clone()),
                ..fresh(
                    self.result_of(&mut build.clone(), None)?,
                    Fingerprint::of(""),
                )
            }),
        }
    }

    fn finish_outputs(&self, outputs: &[Option<Blob>]) -> Result<Finished, Stop> {
        let (judge, (work, placed)) = (&self.attempt.judge, fingerprints_of_outputs(outputs));
        let tests = self.tests()?;
        self.unless_stored(work, self.attempt.cache.as_ref().map(|_| placed), || {
            let mut all = Vec::with_capacity(tests.len());
            for (index, test) in tests.iter().enumerate() {
                self.ensure_wanted()?;
                let judged = Judged::from(match outputs.get(index) {
                    Some(Some(output)) => judge.check(test, output),
                    _ => Finding::new(
                        Verdict::No,
                        phrase!("no output was handed in", "ответ не сдан"),
                    ),
                });
                self.tell_of(index, &judged);
                all.push(judged);
            }
            let result = scored_result(
                judge.problem(),
                judge.runner(),
                &self.attempt.contestant,
                all,
                None,
            );
            Ok(fresh(result, work))
        })
    }

    fn finish_program(&self, source: &Source) -> Result<Finished, Stop> {
        let QueuedAttempt {
            judge,
            contestant,
            tests,
            ..
        } = self.attempt;
        let work = self.attempt.work.fingerprint();
        if let Task::OutputOnly = judge.problem().rules.task {
            let refusal = output_only::refusal_of_program();
            return Ok(fresh(
                unjudged_result(judge.problem(), contestant, refusal),
                work,
            ));
        }
        if let Tests::Scored | Tests::Unless(_) = tests {
            self.tests()?;
        }
        judge.time_limit()?;
        let program = self.attempt.program_fingerprint(source);
        self.unless_stored(
            work,
            program.filter(|_| matches!(tests, Tests::Scored)),
            || {
                (self.tell)(Event::Compiling);
                let mut build = judge.compile(source);
                if let Ok(program) = build.program.clone() {
                    judge.adopt(&mut build, program);
                }
                (self.tell)(Event::Compiled(build.summary.clone()));
                let program = program.filter(|_| self.pins.ensure_unchanged().is_ok());
                let finished = fresh(self.result_of(&mut build, program)?, work);
                Ok(Finished {
                    build: Some(build),
                    ..finished
                })
            },
        )
    }

    /// `own` is of all on the contestant's side; with none, nothing is looked up or offered for storing.
    fn unless_stored(
        &self,
        work: Fingerprint,
        own: Option<Fingerprint>,
        judge_anew: impl FnOnce() -> Result<Finished, Stop>,
    ) -> Result<Finished, Stop> {
        let QueuedAttempt {
            judge,
            contestant,
            cache,
            ..
        } = self.attempt;
        let fingerprint = match own {
            Some(own) => Some(self.attempt.result_fingerprint(own)?),
            None => None,
        };
        if let Some(stored) = cache
            .as_ref()
            .and_then(|cache| cache.submission(fingerprint?))
        {
            return Ok(Finished {
                fingerprint,
                is_from_cache: true,
                ..fresh(stored, work)
            });
        }
        let mut finished = judge_anew()?;
        if let Err(changed) = self.pins.ensure_unchanged() {
            finished.result =
                unjudged_result(judge.problem(), contestant, Finding::jury_fault(changed));
        }
        // The cause of a JE may be mended without any change to the files.
        finished.fingerprint = fingerprint.filter(|_| finished.result.verdict != Verdict::Je);
        Ok(finished)
    }

    /// `fingerprint` is the program's, if its runs are cached. `build` becomes the reading that was judged.
    fn result_of(
        &self,
        build: &mut Build,
        fingerprint: Option<Fingerprint>,
    ) -> Result<SubmissionResult, Stop> {
        let QueuedAttempt {
            judge,
            contestant,
            tests,
            ..
        } = self.attempt;
        let problem = judge.problem();
        let (name, judged) = match (tests, &build.program) {
            (Tests::Scored | Tests::Unless(_), _) => {
                let all = self.judge_best(build, fingerprint)?;
                return Ok(scored_result(
                    problem,
                    judge.runner(),
                    contestant,
                    all,
                    Some(build.summary.clone()),
                ));
            }
            (_, Err(failure)) => ("", failure.clone().into()),
            (Tests::Other(test), Ok(program)) => {
                let prepared = judge.prepare(test, Trust::Expected, &Unwatched)?;
                (&*test.name, judge.run(&prepared, program))
            }
            (Tests::Unchecked(input), Ok(_)) => (input.label(), self.try_out_best(build, input)?),
        };
        let summary = Some(build.summary.clone());
        Ok(unscored_result(problem, contestant, name, judged, summary))
    }

    /// There is a result for each of the problem's tests.
    pub(super) fn judge_reading(
        &self,
        reading: &Reading<Program>,
        fingerprint: Option<Fingerprint>,
    ) -> Result<Vec<Judged>, Stop> {
        let tests = self.tests()?;
        let judge_test = |index: usize| match &reading.runs[index] {
            Some(judged) => Ok(judged.clone()),
            None => self.judge_test(index, &tests[index], reading, fingerprint),
        };
        let results = InOrder::new(tests.len(), &judge_test);
        let skipped = Judged::from(Finding::new(Verdict::Skip, self.why_skipped()));
        let spare_seats = Some(self.seat).filter(|_| self.attempt.spreads);
        std::thread::scope(|scope| {
            let mut earlier: Vec<&Finding> = Vec::with_capacity(tests.len());
            let next = |index| {
                self.ensure_wanted()?;
                // A reading that met a JE was chosen for that alone, so its score must not stand.
                let judged = match self.skips(&earlier) && !reading.has_jury_fault_on(index) {
                    true => &skipped,
                    false => results
                        .get(index, spare_seats, scope)
                        .as_ref()
                        .map_err(Error::clone)?,
                };
                earlier.push(&judged.finding);
                self.tell_of(index, judged);
                Ok(judged.clone())
            };
            let all = (0..tests.len()).map(next).collect();
            results.stop();
            all
        })
    }

    pub(super) fn judge_test(
        &self,
        index: usize,
        test: &PreparedTest,
        reading: &Reading<Program>,
        fingerprint: Option<Fingerprint>,
    ) -> Result<Judged, Error> {
        let (judge, name) = (&self.attempt.judge, &test.test().name);
        let program = &reading.program;
        let Some((own, cache)) = fingerprint.zip(self.attempt.cache.as_deref()) else {
            return Ok(judge.run(test, program));
        };
        let fingerprint =
            Fingerprint::of(&(own, reading.number, judge.fingerprints()?.tests[index]));
        // A cache keeps one run under each name.
        let name = &match reading.number {
            0 => name.clone(),
            number => format!("{name}\n{number}").into(),
        };
        if let Some(stored) = cache.test(name, fingerprint) {
            return Ok(stored);
        }
        let judged = judge.run(test, program);
        if judged.finding.verdict != Verdict::Je {
            cache.keep_test(name, fingerprint, &judged)?;
        }
        Ok(judged)
    }

    pub(super) fn skips(&self, earlier: &[&Finding]) -> bool {
        match &self.attempt.tests {
            Tests::Unless(is_left_out) => is_left_out(earlier),
            _ => self.attempt.judge.problem().rules.scoring.may_skip(earlier),
        }
    }

    fn why_skipped(&self) -> Phrase {
        match self.attempt.tests {
            Tests::Scored => phrase!(
                "it could no longer change the score",
                "тест уже не может изменить балл"
            ),
            _ => Phrase::default(),
        }
    }

    pub(super) fn tests(&self) -> Result<&[PreparedTest], Error> {
        self.attempt
            .judge
            .prepare_tests(&|warning| (self.tell)(Event::Warning(warning)))
    }

    fn tell_of(&self, index: usize, judged: &Judged) {
        (self.tell)(Event::TestJudged {
            index,
            judged: judged.clone(),
        });
    }

    /// The place between two tests where an attempt may be paused or cancelled.
    pub(super) fn ensure_wanted(&self) -> Result<(), Stop> {
        if !self.seat.is_cancelled() {
            self.seat.give_way();
        }
        match self.seat.is_cancelled() {
            true => Err(Stop::Cancelled),
            false => Ok(()),
        }
    }
}

fn fresh(result: SubmissionResult, work: Fingerprint) -> Finished {
    Finished {
        result,
        work,
        fingerprint: None,
        is_from_cache: false,
        build: None,
    }
}
