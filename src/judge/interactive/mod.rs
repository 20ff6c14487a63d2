//! A program that talks with an interactor.
//!
//! The judge passes their words on, which gives it the transcript and lets it choose when the
//! interactor learns that the program has ended. Blame then rests on cause, not on a race: a
//! rejection that the interactor reached without that news outranks whatever became of the program.

mod bulls_guess;
mod transcript;

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;

use super::batch::keep;
use super::checker::{OUTPUT, jury_limits};
use super::prepared::{PreparedTest, TestFiles};
use super::problem::Referee;
use super::program::confinement;
use super::runner::Side;
use super::turns::Try;
use super::{Judge, Program};
use crate::contest::{Limits, Protocol, Test};
use crate::files::Blob;
use crate::results::{Finding, Verdict};
use crate::sandbox::{Ending, Limit, Opened, Outcome, Request, Running, Stdin, Stdout};
use crate::text::phrase;
use bulls_guess::Ruling;
pub(super) use bulls_guess::Secret;
use transcript::{Speaker, Transcript};

/// How long an interactor has, after the program failed, to finish a rejection that it had begun.
const GRACE: Duration = Duration::from_secs(1);
/// Many short exchanges take far more wall time than CPU time, so the second try has this much more.
const CHATTY_WALL_FACTOR: u32 = 4;

pub(super) struct Game {
    pub outcome: Outcome,
    ruling: Ruling,
    /// What a testlib interactor wrote for the checker.
    report: Option<Blob>,
    /// The interactor's own CPU time.
    jury_cpu: Duration,
}

/// The judge's ends of the program's pipes.
struct Line {
    from_program: PipeReader,
    to_program: PipeWriter,
}

enum Event {
    /// With the interactor's stdin, still open.
    ProgramEnded(PipeWriter),
    InteractorEnded,
}

impl Judge<'_> {
    pub(super) fn run_interactive(
        &self,
        test: &PreparedTest,
        program: &Program,
        limits: &Limits,
    ) -> Result<(Finding, Outcome)> {
        let Game { outcome, ruling, report, .. } = play(self, &test.test, &test.files, program, limits)?;
        let Ruling { finding: mut ruled, saw_the_end } = ruling;
        let transcript = ruled.evidence_mut().transcript.take();
        let mut finding = match program.failure(&outcome, limits) {
            _ if ruled.verdict == Verdict::Je || (is_rejection(&ruled) && !saw_the_end) => ruled,
            Some(mut failure) => {
                if outcome.ending == Ending::Exceeded(Limit::Wall) {
                    let hint = phrase!(
                        "is its output flushed after each line?",
                        "сбрасывается ли буфер вывода после каждой строки?"
                    );
                    failure.message = failure.message.and(hint);
                }
                failure
            }
            None => match report {
                // Without a checker of its own, an interactor that reports nothing has had the last word.
                Some(report) if ruled.is_accepted() && (self.checker.is_some() || report.size()? > 0) => {
                    self.check_output(test, &report, true)
                }
                _ => ruled,
            },
        };
        finding.evidence_mut().transcript = transcript;
        Ok((finding, outcome))
    }

    fn talk(
        &self,
        interactor: &Referee,
        test: &Test,
        mut request: Request,
        line: Line,
        program: Running,
        transcript: &Transcript,
    ) -> Result<Game> {
        let ((stdin, to_interactor), (from_interactor, stdout)) = (io::pipe()?, io::pipe()?);
        (request.stdin, request.stdout, request.ignore_sigpipe) = (Stdin::Pipe(stdin), Stdout::Pipe(stdout), true);
        let mut sandbox = self.runner.sandbox(Side::Jury)?;
        let jury = sandbox.start(request)?;
        std::thread::scope(|scope| {
            let (tell, events) = mpsc::channel();
            let tell_too = tell.clone();
            // Once the verdict is in, nobody listens for the other event.
            scope.spawn(move || {
                let still_open = relay(line.from_program, to_interactor, Speaker::Program, transcript);
                let _ = tell.send(Event::ProgramEnded(still_open));
            });
            scope.spawn(move || {
                let _closed_after_telling = relay(from_interactor, line.to_program, Speaker::Interactor, transcript);
                let _ = tell_too.send(Event::InteractorEnded);
            });
            let (outcome, jury_run, finding, saw_the_end);
            match events.recv()? {
                Event::InteractorEnded => {
                    jury_run = jury.wait()?;
                    finding = self.hear(interactor, test, &jury_run)?;
                    let is_over = is_rejection(&finding) || finding.verdict == Verdict::Je;
                    outcome = if is_over { program.stop() } else { program.wait() }?.outcome;
                    saw_the_end = false;
                }
                Event::ProgramEnded(still_open) => {
                    outcome = program.wait()?.outcome;
                    saw_the_end = outcome.ending.is_success() || events.recv_timeout(grace(&outcome)).is_err();
                    drop(still_open);
                    jury_run = jury.wait()?;
                    finding = self.hear(interactor, test, &jury_run)?;
                }
            }
            let report = match jury_run.folder.open(OUTPUT)? {
                _ if interactor.protocol == Protocol::Icpc => None,
                Opened::File(file) => Some(keep("the interactor's output", file)?),
                _ => Some(Blob::embedded("the interactor's output", b"")),
            };
            Ok(Game { outcome, ruling: Ruling { finding, saw_the_end }, report, jury_cpu: jury_run.outcome.cpu })
        })
    }
}

/// Plays one game to its end. The ruling holds the transcript.
pub(super) fn play(judge: &Judge, test: &Test, files: &TestFiles, program: &Program, limits: &Limits) -> Result<Game> {
    let runner = judge.runner;
    runner.turns.fairly(|turn| {
        let mut confined = confinement(limits, turn.cpu_cutoff(limits.time));
        confined.wall *= if turn.is_last { CHATTY_WALL_FACTOR } else { 1 };
        let mut request = program.request(runner, confined, || files.encoding())?;
        let ((stdin, to_program), (from_program, stdout)) = (io::pipe()?, io::pipe()?);
        (request.stdin, request.stdout) = (Stdin::Pipe(stdin), Stdout::Pipe(stdout));
        let (line, transcript) = (Line { from_program, to_program }, Transcript::default());
        let mut sandbox = runner.sandbox(Side::Contestant)?;
        let running = sandbox.start(request)?;
        let mut game = match &judge.interactor {
            Some(interactor) => {
                let mut generous = jury_limits(files.input.size() + files.expected.size());
                // It must outlast the program, which it may have to wait for, or to keep up with.
                (generous.cpu, generous.wall) = (generous.cpu + confined.wall, generous.wall + confined.wall);
                let request = judge.referee_request(interactor, test, files, generous)?;
                judge.talk(interactor, test, request, line, running, &transcript)?
            }
            None => {
                keep_secret(&Secret::read(&test.input.text(runner.options.encoding)?)?, line, running, &transcript)?
            }
        };
        game.ruling.finding.evidence_mut().transcript = Some(transcript.into_excerpt());
        // Time spent waiting for a busy interactor is not time spent asleep.
        let together = Outcome { cpu: game.outcome.cpu + game.jury_cpu, ..game.outcome.clone() };
        let is_doubtful = turn.doubts(&game.outcome, limits.time) || turn.was_starved(&together);
        let is_decided = is_rejection(&game.ruling.finding) && !game.ruling.saw_the_end;
        Ok(Try::new(game, is_doubtful && !is_decided))
    })
}

fn keep_secret(secret: &Secret, mut line: Line, program: Running, transcript: &Transcript) -> Result<Game> {
    let ruling = secret.play(&line.from_program, line.to_program, transcript);
    let run = if is_rejection(&ruling.finding) && !ruling.saw_the_end {
        program.stop()?
    } else {
        // What it prints after its win is no fault, but must not fill the pipe.
        io::copy(&mut line.from_program, &mut io::sink())?;
        program.wait()?
    };
    Ok(Game { outcome: run.outcome, ruling, report: None, jury_cpu: Duration::ZERO })
}

fn is_rejection(finding: &Finding) -> bool {
    matches!(finding.verdict, Verdict::Wa | Verdict::Pe)
}

/// After a time-out the interactor has had time enough already.
fn grace(outcome: &Outcome) -> Duration {
    if matches!(outcome.ending, Ending::Exceeded(Limit::Cpu | Limit::Wall)) { GRACE / 10 } else { GRACE }
}

/// Passes words on until the speaker ends. Once the listener has gone they are dropped, so nobody gets SIGPIPE.
fn relay(mut from: PipeReader, mut to: PipeWriter, speaker: Speaker, transcript: &Transcript) -> PipeWriter {
    let mut buffer = [0; 16 << 10];
    let mut is_heard = true;
    loop {
        match from.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return to,
            Ok(count) => {
                transcript.add(speaker, &buffer[..count]);
                is_heard = is_heard && to.write_all(&buffer[..count]).is_ok();
            }
        }
    }
}
