//! The command line: one file a command, which parses, calls down and prints.

#[macro_use]
mod help;

mod amend;
mod build;
mod building;
mod bulls;
mod check;
mod completions;
mod console;
mod copies;
mod doctor;
#[cfg(windows)]
mod double_click;
mod export;
mod generate;
mod globals;
mod grade;
mod handout;
mod layout;
mod life;
mod list;
mod merge;
mod new;
mod progress;
mod protocol;
mod publish;
mod run;
mod serve;
mod show;
mod solve;
mod stress;
mod test;
mod usage;
mod validate;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::results::Verdict;
use crate::text::{Lang, Phrase, Result, phrase};
use globals::Globals;

#[derive(Parser)]
#[command(name = "olymp", version, max_term_width = 100)]
#[command(about = help!(
    "A batch judge for programming olympiads",
    "Проверка решений олимпиад по программированию"
))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

// Only the chosen command's options are built: all of them would take longer than solving a sample.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = help!(
        "Read Input.txt and write Output.txt for a built-in problem",
        "Решить встроенную задачу: прочитать Input.txt и записать Output.txt"
    ))]
    Solve(solve::Args),
    #[command(about = help!(
        "Judge one output, and say what is wrong with it",
        "Проверить один вывод и объяснить, что в нём не так"
    ))]
    Check(check::Args),
    #[command(about = help!(
        "Grade a class's outputs and programs",
        "Проверить выводы и программы всего класса"
    ))]
    Grade(grade::Args),
    #[command(about = help!(
        "Run a round in the browser, on this computer or a classroom's network",
        "Провести тур в браузере: на этом компьютере или в сети класса"
    ))]
    Serve(serve::Args),
    #[command(about = help!(
        "Find the programs in a class that are alike",
        "Найти похожие программы среди работ класса"
    ))]
    Copies(copies::Args),
    #[command(about = help!(
        "Compile one program and judge it, test by test",
        "Скомпилировать одну программу и проверить её на каждом тесте"
    ))]
    Run(run::Args),
    #[command(about = help!(
        "Find a small input that a program fails on",
        "Найти небольшой тест, на котором программа ошибается"
    ))]
    Stress(stress::Args),
    #[command(about = help!(
        "Hold a contest to itself: its inputs, answers and example solutions",
        "Проверить саму олимпиаду: входные данные, ответы и решения жюри"
    ))]
    Test(test::Args),
    #[command(about = help!("List the contest's problems", "Показать список задач олимпиады"))]
    List(list::Args),
    #[command(about = help!(
        "Print a problem's statement and sample",
        "Показать условие задачи и пример"
    ))]
    Show(show::Args),
    #[command(about = help!("Write the contest out as files", "Выгрузить олимпиаду в файлы"))]
    Export(export::Args),
    #[command(about = help!(
        "Write what contestants get: statements to print, and samples",
        "Подготовить материалы для участников: условия для печати и примеры"
    ))]
    Handout(handout::Args),
    #[command(about = help!(
        "Check an input strictly against a problem's limits",
        "Строго сверить входные данные с ограничениями задачи"
    ))]
    Validate(validate::Args),
    #[command(about = help!(
        "Make the tests that an archive only describes",
        "Создать тесты, которые в архиве только описаны"
    ))]
    Build(build::Args),
    #[command(about = help!(
        "Print a random input for a problem",
        "Вывести случайные входные данные для задачи"
    ))]
    Gen(generate::Args),
    #[command(about = help!(
        "Start a problem of your own from a small working one",
        "Создать свою задачу из небольшой работающей заготовки"
    ))]
    New(new::Args),
    #[command(about = help!(
        "Join the results of `grade --shard`",
        "Объединить результаты `grade --shard`"
    ))]
    Merge(merge::Args),
    #[command(about = help!(
        "Record a decision of the jury, and rewrite the reports",
        "Записать решение жюри и обновить отчёты"
    ))]
    Amend(amend::Args),
    #[command(about = help!(
        "Sum rounds, and write the protocol and the diplomas",
        "Сложить результаты туров, составить протокол и дипломы"
    ))]
    Protocol(protocol::Args),
    #[command(about = help!(
        "Show the languages and protections found on this computer",
        "Показать, какие языки и средства защиты есть на этом компьютере"
    ))]
    Doctor(doctor::Args),
    #[command(about = help!(
        "Run and watch Conway's Life",
        "Рассчитать и посмотреть игру «Жизнь» Конвея"
    ))]
    Life(life::Args),
    #[command(about = help!(
        "Play Bulls and Cows, and study its strategies",
        "Сыграть в «Быки и коровы» и изучить стратегии игры"
    ))]
    Bulls(bulls::Args),
    #[command(about = help!(
        "Print a completion script for a shell",
        "Вывести сценарий автодополнения для командной оболочки"
    ))]
    Completions(completions::Args),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done,
    /// What was given to judge has a fault.
    Rejected,
    /// Nothing was done; any `Err` from a command ends this way.
    Failed,
    /// Results were written, but one is a JE.
    JuryFault,
    /// A checker protocol's own code.
    Protocol(u8),
}

impl Exit {
    fn for_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ac => Self::Done,
            Verdict::Je => Self::JuryFault,
            _ => Self::Rejected,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Done => 0,
            Exit::Rejected => 1,
            Exit::Failed => 2,
            Exit::JuryFault => 3,
            Exit::Protocol(code) => code,
        })
    }
}

pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        #[cfg(windows)]
        Err(_) if double_click::has_happened() => {
            double_click::welcome();
            return Exit::Done.into();
        }
        Err(refusal) => return explain(refusal).into(),
    };
    match dispatch(cli) {
        Ok(exit) => exit.into(),
        Err(error) if console::is_closed_pipe(&error) => ExitCode::from(console::CLOSED_PIPE_CODE),
        Err(error) => {
            console::error(error);
            hint_at_swallowed_quote();
            Exit::Failed.into()
        }
    }
}

/// Windows reads the end of `"my class\"`, which PowerShell's Tab key types, as a quote inside the path.
fn hint_at_swallowed_quote() {
    let has_quote = |argument: OsString| argument.as_encoded_bytes().contains(&b'"');
    if cfg!(windows) && std::env::args_os().any(has_quote) {
        console::note(phrase!(
            "  if a path in quotes ends with \\, leave that \\ out",
            "  если путь в кавычках кончается на \\, уберите этот знак"
        ));
    }
}

/// Prints the help, or says what is wrong with the arguments.
fn explain(refusal: clap::Error) -> Exit {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(lang) = usage::lang_among(&arguments) {
        console::choose_lang(lang);
    }
    let is_mistake = refusal.use_stderr();
    let (lang, exit) = match is_mistake {
        true => (console::stderr_lang(), Exit::Failed),
        false => (console::stdout_lang(), Exit::Done),
    };
    let text = match lang {
        Lang::En => refusal.render(),
        Lang::Ru => usage::in_russian(Cli::command, &arguments).unwrap_or_else(|| refusal.render()),
    };
    if is_mistake && check::is_requested(arguments.into_iter()) {
        console::note(Phrase::verbatim(format_args!("FAIL {text}")));
        return check::JURY_FAILURE;
    }
    // There is nowhere to complain of a stream that is gone.
    let _ = match is_mistake {
        true => write!(anstream::stderr(), "{}", text.ansi()),
        false => write!(anstream::stdout(), "{}", text.ansi()),
    };
    exit
}

fn dispatch(Cli { command, globals }: Cli) -> Result<Exit> {
    if let Some(lang) = globals.lang {
        console::choose_lang(lang);
    }
    match command {
        Command::Solve(args) => solve::run(args, &globals),
        Command::Check(args) => check::run(args, &globals),
        Command::Grade(args) => grade::run(args, &globals),
        Command::Serve(args) => serve::run(args, globals),
        Command::Copies(args) => copies::run(args, &globals),
        Command::Run(args) => run::run(args, &globals),
        Command::Stress(args) => stress::run(args, &globals),
        Command::Test(args) => test::run(args, &globals),
        Command::List(args) => list::run(args, &globals),
        Command::Show(args) => show::run(args, &globals),
        Command::Export(args) => export::run(args, &globals),
        Command::Build(args) => build::run(args, &globals),
        Command::Handout(args) => handout::run(args, &globals),
        Command::Validate(args) => validate::run(args, &globals),
        Command::Gen(args) => generate::run(args, &globals),
        Command::New(args) => new::run(args, &globals),
        Command::Merge(args) => merge::run(args),
        Command::Amend(args) => amend::run(args, &globals),
        Command::Protocol(args) => protocol::run(args, &globals),
        Command::Doctor(args) => doctor::run(args, &globals),
        Command::Life(args) => life::run(args, &globals),
        Command::Bulls(args) => bulls::run(args, &globals),
        Command::Completions(args) => completions::run(args),
    }
}
