//! The options that every command takes.

use std::path::{Path, PathBuf};

use super::console;
use crate::contest::{Contest, Problem};
use crate::text::{Encoding, Lang, Phrase, Result, ensure, names};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = help!("Common options", "Общие параметры"))]
pub struct Globals {
    #[arg(help = help!(
        "The contest's folder [default: this folder, if it has problems/ or testdata/]",
        "Папка олимпиады [по умолчанию: текущая, если в ней есть problems/ или testdata/]"
    ))]
    #[arg(long, global = true, value_name = "DIR", conflicts_with = "builtin")]
    pub contest: Option<PathBuf>,
    #[arg(help = help!("Use the built-in contest", "Взять встроенную олимпиаду"))]
    #[arg(long, global = true)]
    pub builtin: bool,
    #[arg(help = help!(
        "Read files that are not plainly Unicode in this encoding, in place of a guess",
        "Не угадывать кодировку, а читать в указанной все файлы, кроме явного Юникода"
    ))]
    #[arg(long, global = true, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    #[arg(help = help!(
        "The language of all that olymp says and writes: en or ru",
        "Язык всех сообщений и отчётов olymp: en или ru"
    ))]
    #[arg(long, global = true)]
    pub lang: Option<Lang>,
}

impl Globals {
    /// The contest that the user named, or the one in this folder.
    pub fn chosen_contest(&self) -> Result<Option<Contest>> {
        let here = Path::new(".");
        Ok(match &self.contest {
            _ if self.builtin => Some(Contest::builtin()),
            Some(root) => Some(Contest::open(root, self.encoding)?),
            None if Contest::is_at(here) => Some(Contest::open(here, self.encoding)?),
            None => None,
        })
    }

    /// The chosen contest, or else the built-in one.
    pub fn contest(&self) -> Result<Contest> {
        Ok(self.chosen_contest()?.unwrap_or_else(Contest::builtin))
    }

    /// The problem that a PROBLEM argument names: an id or, with a `/` in it, a path. The built-in problems are
    /// known in every contest.
    pub fn problem(&self, argument: &str) -> Result<(Contest, Problem)> {
        let (mut contest, id) = self.locate(argument)?;
        if !contest.has(&id) && Contest::builtin().has(&id) {
            contest = Contest::builtin();
        }
        let problem = contest.load(&id)?;
        Ok((contest, problem))
    }

    pub fn locate(&self, argument: &str) -> Result<(Contest, String)> {
        if is_path(argument) {
            return Ok(Contest::around_problem(Path::new(argument), self.encoding)?);
        }
        Ok((self.contest()?, argument.to_owned()))
    }

    /// Problems that follow each other in one contest share it, and so the programs that they have in common.
    pub fn chosen_problems(&self, arguments: &[String]) -> Result<Vec<(Contest, Vec<String>)>> {
        if arguments.is_empty() {
            let contest = self.contest()?;
            ensure_has_problems(&contest)?;
            let ids = contest.ids().map(str::to_owned).collect();
            return Ok(vec![(contest, ids)]);
        }
        let mut chosen: Vec<(Contest, Vec<String>)> = Vec::new();
        for argument in arguments {
            let (contest, named) = self.locate_all(argument)?;
            if let Some(unknown) = named.iter().find(|id| !contest.has(id)) {
                contest.load(unknown)?;
            }
            match chosen.last_mut() {
                Some((last, ids))
                    if last.root == contest.root && named.iter().all(|id| last.has(id)) =>
                {
                    ids.extend(named)
                }
                _ => chosen.push((contest, named)),
            }
        }
        Ok(chosen)
    }

    /// Like [`Self::locate`], but a path may hold several problems.
    pub fn locate_all(&self, argument: &str) -> Result<(Contest, Vec<String>)> {
        if is_path(argument) {
            return Ok(Contest::around(Path::new(argument), self.encoding)?);
        }
        Ok((self.contest()?, vec![argument.to_owned()]))
    }
}

fn is_path(argument: &str) -> bool {
    let is_zip = names::strip_extension(argument, "zip").is_some();
    argument.contains(std::path::is_separator) || is_zip || argument == "."
}

/// Says on stderr what a contest's problems were taken to be. The built-in ones need no saying.
pub fn say_understood(contest: &Contest, problems: &[Problem]) {
    if contest.root.is_some() {
        contest.understood(problems).iter().for_each(console::note);
    }
}

pub fn ensure_has_problems(contest: &Contest) -> Result<()> {
    ensure!(
        contest.ids().next().is_some(),
        "{} has no problems; `olymp new ID` starts one",
        "{}: задач нет; создайте первую командой `olymp new ИМЯ`",
        contest.describe()
    );
    Ok(())
}

/// For a command that takes a whole contest.
pub fn ensure_all_sound(contest: &Contest, problems: &[Problem]) -> Result<()> {
    ensure!(
        !problems.is_empty(),
        "no tests found: {} has no problems",
        "тесты не найдены: нет ни одной задачи ({})",
        contest.describe()
    );
    contest.warnings.iter().for_each(console::warn);
    problems.iter().try_for_each(ensure_sound)
}

/// What a problem is judged by must be sound before anything is judged.
pub fn ensure_sound(problem: &Problem) -> Result<()> {
    problem.remarks.warnings.iter().for_each(console::warn);
    let faults: Vec<_> = problem.remarks.faults.iter().map(Phrase::from).collect();
    ensure!(faults.is_empty(), Phrase::join(&faults, "\n"));
    Ok(())
}
