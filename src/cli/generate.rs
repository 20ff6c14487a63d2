//! `olymp gen`.

use super::globals::say_understood;
use super::run::RunArgs;
use super::{Exit, Globals, console};
use crate::authoring::generate;
use crate::classics::MAX_SIZE;
use crate::classics::random::Random;
use crate::text::{Result, phrase};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "A problem's id, or the path of its folder or package",
        "Имя задачи или путь к её папке или пакету"
    ))]
    problem: String,
    #[arg(help = help!(
        "The same seed gives the same input everywhere [default: a new one, named on stderr]",
        "Зерно генератора: с тем же зерном везде получаются те же данные [по умолчанию: новое, оно выводится в stderr]"
    ))]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(help = help!(
        "From 1, tiny, to 100, the contest's largest",
        "Размер: от 1 (крошечный) до 100 (наибольший на олимпиаде)"
    ))]
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = super::usage::within(1..=MAX_SIZE as u8))]
    size: u8,
    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let (contest, problem) = globals.problem(&args.problem)?;
    say_understood(&contest, std::slice::from_ref(&problem));
    let runner = args.running.runner(&contest, globals, Vec::new())?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = Random::fresh_seed() >> 32;
        console::note(phrase!("seed {seed}", "зерно {seed}"));
        seed
    });
    let input = generate(&problem, &runner, seed, args.size.into())?;
    console::finish_with_data(&input.bytes()?)?;
    Ok(Exit::Done)
}
