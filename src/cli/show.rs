//! `olymp show`.

use super::globals::say_understood;
use super::{Exit, Globals, console};
use crate::authoring::build;
use crate::classics::Unwatched;
use crate::contest::{Problem, Test};
use crate::files::Blob;
use crate::text::{Encoding, Lang, Result, phrase, show};

const SAMPLE_BYTES: usize = 8 * 1024;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "A problem's id, or the path of its folder or package",
        "Имя задачи или путь к её папке или пакету"
    ))]
    problem: String,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let (contest, problem) = globals.problem(&args.problem)?;
    let problem = build::from_cache(&contest, problem)?;
    say_understood(&contest, std::slice::from_ref(&problem));
    console::note(phrase!("From {}", "Источник: {}", contest.describe()));
    let mut page = statement(&problem, console::stdout_lang(), globals.encoding);
    let (seconds, memory) = (
        show::decimal(problem.rules.limits.time.as_secs_f64()),
        show::bytes(problem.rules.limits.memory_bytes),
    );
    let limits = match problem.rules.limits.time_from_solutions {
        None => phrase!(
            "Time limit: {seconds} s. Memory limit: {memory}.",
            "Ограничение времени: {seconds} с. Ограничение памяти: {memory}."
        ),
        Some(_) => phrase!("Memory limit: {memory}.", "Ограничение памяти: {memory}."),
    };
    page += &format!("\n\n{}\n", limits.get(console::stdout_lang()));
    // An interactive problem's input is the jury's secret, even in a sample.
    if let Some(test) = problem
        .tests
        .iter()
        .find(|test| test.sample && problem.rules.task.has_answers())
    {
        page += &sample(&problem, test, console::stdout_lang(), globals.encoding)?;
    }
    console::finish(&show::block(&page))?;
    Ok(Exit::Done)
}

fn statement(problem: &Problem, lang: Lang, encoding: Option<Encoding>) -> String {
    let title = problem.title.get(lang);
    let found = problem
        .statements
        .iter()
        .find(|(written_in, _)| *written_in == lang)
        .or(problem.statements.first());
    match found.map(|(_, file)| (file.label(), file.text(encoding))) {
        Some((_, Ok(text))) => text.body.trim_end().to_owned(),
        Some((label, Err(_))) => {
            format!(
                "# {title}\n\n{}",
                phrase!("The statement is in {label}.", "Условие в файле {label}.").get(lang)
            )
        }
        None => format!(
            "# {title}\n\n{}",
            phrase!(
                "This problem has no statement.",
                "У этой задачи нет условия."
            )
            .get(lang)
        ),
    }
}

fn sample(
    problem: &Problem,
    test: &Test,
    lang: Lang,
    encoding: Option<Encoding>,
) -> Result<String> {
    let solved = match (&test.expected, problem.builtin()) {
        (None, Some(rules)) => Some(Blob::in_memory(
            "",
            rules.solve(&test.input.text(encoding)?, &Unwatched)?,
        )),
        _ => None,
    };
    let parts = [
        (
            problem.rules.io.input_file.as_deref().unwrap_or("stdin"),
            Some(&test.input),
        ),
        (
            problem.rules.io.output_file.as_deref().unwrap_or("stdout"),
            test.expected.as_ref().or(solved.as_ref()),
        ),
    ];
    let mut text = format!("\n## {}\n", phrase!("Sample", "Пример").get(lang));
    for (name, excerpt) in parts.into_iter().filter_map(|(name, file)| {
        Some((
            name,
            file.filter(|it| it.refusal().is_none())?
                .excerpt(SAMPLE_BYTES, encoding),
        ))
    }) {
        text += &format!(
            "\n{name}\n\n```\n{}\n{}```\n",
            excerpt.text.trim_end_matches('\n'),
            if excerpt.cut { "…\n" } else { "" }
        );
    }
    Ok(text)
}
