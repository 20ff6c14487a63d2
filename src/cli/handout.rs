//! `olymp handout`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::export::Destination;
use super::globals::{ensure_has_problems, say_understood};
use super::run::RunArgs;
use super::{Exit, Globals, console};
use crate::contest::{Problem, Task, Test};
use crate::handout::{self, Sheet};
use crate::judge::{Judge, reference_answer};
use crate::text::{Lang, Result, phrase, show};
use crate::toolchains::Runner;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "The folder to write statements.html and the samples in",
        "Папка, в которую записать statements.html и примеры"
    ))]
    dir: PathBuf,
    #[arg(help = help!("Replace the files of an earlier hand-out", "Заменить файлы, записанные раньше"))]
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let contest = globals.contest()?;
    ensure_has_problems(&contest)?;
    let destination = Destination::new(&contest, &args.dir, args.force)?;
    let problems = contest.load_all()?;
    say_understood(&contest, &problems);
    let runner = || args.running.runner(&contest, globals, Vec::new());
    let solve = |problem: &Problem, test: &Test| reference_answer(problem, &*runner()?, test);
    let lang = globals
        .lang
        .or(Some(console::file_lang()).filter(|&it| it == Lang::Ru));
    let mut sheets = Vec::new();
    for problem in problems {
        let build = |problem| args.running.built(&contest, globals, problem);
        let mut problem = built_for_showing(problem, build)?;
        if problem.rules.limits.time_from_solutions.is_some() {
            settle_time_limit(&mut problem, runner()?);
        }
        if matches!(problem.rules.task, Task::OutputOnly) {
            console::note(phrase!(
                "{}: only outputs are handed in, so all its inputs are handed out",
                "{}: участники сдают только ответы, поэтому им выдаются все входные данные",
                show::line(&problem.id)
            ));
        }
        let papers = contest.papers(&problem)?;
        let sheet = Sheet::new(problem, papers, lang, globals.encoding, solve)?;
        sheet.warnings().iter().for_each(console::warn);
        sheets.push(sheet);
    }
    destination.write(&handout::files(&contest, &sheets), true)
}

/// Secret tests that are only described are made only if something here depends on them.
pub fn built_for_showing(
    mut problem: Problem,
    build: impl Fn(Problem) -> Result<Problem>,
) -> Result<Problem> {
    let needs_all = problem.aids.script.is_some()
        || problem.rules.limits.time_from_solutions.is_some()
        || matches!(problem.rules.task, Task::OutputOnly);
    if needs_all {
        return build(problem);
    }
    let mut samples = problem.clone();
    samples.tests.retain(|test| test.sample);
    let described = problem.tests.iter_mut().filter(|test| test.sample);
    for (described, built) in described.zip(build(samples)?.tests) {
        *described = built;
    }
    Ok(problem)
}

/// A package may leave its time limit to be measured, and a statement must give one.
fn settle_time_limit(problem: &mut Problem, runner: Arc<Runner>) {
    let id = show::line(&problem.id).into_owned();
    let judge = Judge::new(Arc::new(problem.clone()), runner);
    let measured: Result<Duration> = judge.and_then(|judge| judge.time_limit());
    match measured {
        Ok(time) => {
            problem.rules.limits.time = time;
            problem.rules.limits.time_from_solutions = None;
            let seconds = show::decimal(time.as_secs_f64());
            console::warn(phrase!(
                "{id}: the time limit of {seconds} s was measured on the jury's solutions; set time_limit in problem.toml so that grading uses the same",
                "{id}: ограничение по времени {seconds} с измерено на решениях жюри; задайте time_limit в problem.toml, чтобы при проверке оно было тем же"
            ));
        }
        Err(error) => {
            console::warn(phrase!(
                "{id}: the statement will give no time limit, since none is stated or can be measured; set time_limit in problem.toml\n  {error}",
                "{id}: в условии не будет ограничения по времени: оно не задано, и измерить его не удалось; задайте time_limit в problem.toml\n  {error}"
            ));
        }
    }
}
