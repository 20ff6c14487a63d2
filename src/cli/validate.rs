//! `olymp validate`.

use std::path::PathBuf;

use super::globals::say_understood;
use super::run::RunArgs;
use super::{Exit, Globals, console};
use crate::authoring::{Validity, validate};
use crate::text::{Result, bail, phrase, show};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "A problem's id, or the path of its folder or package",
        "Имя задачи или путь к её папке или пакету"
    ))]
    problem: String,
    #[arg(help = help!(
        "The input to check; - is stdin",
        "Входные данные для проверки; - означает stdin"
    ))]
    input: PathBuf,
    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let (contest, problem) = globals.problem(&args.problem)?;
    let problem = args.running.built(&contest, globals, problem)?;
    say_understood(&contest, std::slice::from_ref(&problem));
    let input = console::named_file(&args.input)?;
    if problem.builtin().is_some() {
        // A file that is no text at all is unreadable, not invalid.
        input.text(globals.encoding)?;
    }
    let runner = args.running.runner(&contest, globals, Vec::new())?;
    let test = problem.test_like(&input);
    let (verdict, exit) = match validate(&problem, &runner, &test)? {
        Validity::Valid => (
            phrase!(
                "{}: a valid input for {}",
                "{}: входные данные подходят для задачи {}",
                input.label(),
                problem.id
            ),
            Exit::Done,
        ),
        Validity::Invalid(fault) => (fault.into(), Exit::Rejected),
        Validity::Unchecked => bail!(
            "'{}' has no validator; name one in its problem.toml",
            "у задачи «{}» нет валидатора; укажите его в problem.toml",
            problem.id
        ),
    };
    console::finish(&format!(
        "{}\n",
        show::block(verdict.get(console::stdout_lang()))
    ))?;
    Ok(exit)
}
