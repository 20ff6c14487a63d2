//! `olymp run`, and the options of every command that runs programs.

mod page;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::globals::{ensure_sound, say_understood};
use super::progress::Progress;
use super::{Exit, Globals, console};
use crate::authoring::build::cache_folder;
use crate::authoring::outputs_in;
use crate::contest::{Contest, Problem, Task, Withheld};
use crate::files::{Blob, Folder, Links, Source, file_name};
use crate::judge::{Event, Judge, QueuedAttempt, Service, Tests, Work};
use crate::records::Results;
use crate::report::json;
use crate::results::{SubmissionResult, Verdict};
use crate::text::{InputError, Result, ensure, phrase, show};
use crate::toolchains::{Runner, RunnerOptions, is_project_litter};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "A problem's id, or the path of its folder or package",
        "Имя задачи или путь к её папке или пакету"
    ))]
    problem: String,
    #[arg(help = help!(
        "A source file, or a folder with the files of one program",
        "Файл с исходным кодом или папка с файлами одной программы"
    ))]
    source: PathBuf,
    #[arg(help = help!(
        "The language's id, as `olymp doctor` lists it [default: by the file's extension]",
        "Язык программирования, как он назван в `olymp doctor` [по умолчанию: по расширению файла]"
    ))]
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    #[arg(help = help!("Print the result as JSON", "Вывести результат в формате JSON"))]
    #[arg(long)]
    json: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "json", help = help!("Only run the program on this input, and show its output unchecked; - is stdin", "Только запустить программу на этих входных данных и показать вывод без проверки; - означает stdin"))]
    input: Option<PathBuf>,
    #[command(flatten)]
    at_once: JobsArg,
    #[command(flatten)]
    running: RunArgs,
}

#[derive(clap::Args)]
pub struct JobsArg {
    #[arg(help = help!(
        "How many tests to run at once [default: one for each processor]",
        "Сколько тестов запускать одновременно [по умолчанию: по числу процессоров]"
    ))]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(clap::Args, Default)]
pub struct RunArgs {
    #[arg(help = help!(
        "Run programs unconfined: they can then do all that you can",
        "Запускать программы без песочницы: им будет доступно всё, что доступно вам"
    ))]
    #[arg(long)]
    pub no_sandbox: bool,
    #[arg(help = help!(
        "Run contestants' Python programs with PyPy",
        "Запускать программы участников на Python через PyPy"
    ))]
    #[arg(long)]
    pub pypy: bool,
    #[arg(help = help!(
        "For homework: a prompt, or a closing wait for a key, costs nothing",
        "Для домашних работ: не снижать балл за приглашения к вводу и ожидание клавиши в конце"
    ))]
    #[arg(long)]
    pub lenient: bool,
}

impl RunArgs {
    /// `hidden` is what programs must not read besides the contest.
    pub fn runner(
        &self,
        contest: &Contest,
        globals: &Globals,
        hidden: Vec<PathBuf>,
    ) -> Result<Arc<Runner>> {
        let options = RunnerOptions {
            no_sandbox: self.no_sandbox,
            pypy: self.pypy,
            lenient: self.lenient,
            encoding: globals.encoding,
            hidden: [
                hidden,
                contest.secret_paths(),
                Vec::from_iter(cache_folder()),
            ]
            .concat(),
        };
        Runner::new(contest.languages()?.as_ref(), options).map(Arc::new)
    }

    /// The problem with all its tests, which are built if its archive only describes them.
    pub fn built(&self, contest: &Contest, globals: &Globals, problem: Problem) -> Result<Problem> {
        if problem.is_built() {
            return Ok(problem);
        }
        super::building::completed(
            contest,
            problem,
            &self.runner(contest, globals, Vec::new())?,
        )
    }
}

/// A SOURCE argument: one file, or a folder of them.
pub fn read_source(path: &Path, language: Option<String>, runner: &Runner) -> Result<Source> {
    let mut source = read_files(path)?;
    if language.is_some()
        && source
            .files
            .iter()
            .any(|(name, _)| !is_project_litter(name))
    {
        source.files.retain(|(name, _)| !is_project_litter(name));
    } else if path.is_dir() {
        let mut programs = runner
            .programs_in(&source.label, source.files.clone())
            .into_iter();
        source = programs.next().unwrap_or(source);
        if let Some(other) = programs.next() {
            let [first, other] = [&source, &other].map(|program| show::line(&program.files[0].0));
            console::warn(phrase!(
                "the folder has more than one program: {first} is judged, and not {other}",
                "в папке больше одной программы: проверяется {first}, а не {other}"
            ));
        }
    }
    let source = Source { language, ..source };
    runner.ensure_known_language(&source)?;
    Ok(source)
}

fn read_files(path: &Path) -> Result<Source> {
    let metadata = path
        .metadata()
        .map_err(|error| InputError::io(path.display(), &error))?;
    let source = if metadata.is_dir() {
        let folder = Folder::read(path, Links::Refuse)?;
        Source::of_files(path.display().to_string(), folder.walk())
    } else {
        let name = file_name(path.file_name().unwrap_or_default());
        Source::single(
            &name,
            Blob::in_memory(path.to_string_lossy(), crate::text::Text::read_bytes(path)?),
        )
    };
    ensure!(
        !source.files.is_empty(),
        InputError::in_file(
            path.display(),
            phrase!("this folder is empty", "эта папка пуста")
        )
    );

    Ok(source)
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let (contest, problem) = globals.problem(&args.problem)?;
    let problem = args.running.built(&contest, globals, problem)?;
    say_understood(&contest, std::slice::from_ref(&problem));
    ensure_sound(&problem)?;
    let withheld = problem.remarks.withheld.clone();
    if problem.tests.is_empty() && args.input.is_none() {
        say_caveats(&withheld, None);
    }
    ensure!(
        !problem.tests.is_empty() || args.input.is_some(),
        "{} has no tests",
        "у задачи {} нет тестов",
        show::line(&problem.id)
    );
    let runner = args.running.runner(&contest, globals, Vec::new())?;
    let outputs = match problem.rules.task {
        Task::OutputOnly => outputs_in(&read_files(&args.source)?, &problem, &runner)?,
        _ => None,
    };
    let work = match outputs {
        Some(outputs) => Work::Outputs(outputs),
        None => {
            let source = read_source(&args.source, args.language.clone(), &runner)?;
            runner.ensure_can_confine()?;
            Work::Program(source)
        }
    };
    let judge = Arc::new(Judge::new(Arc::new(problem), runner)?);
    let mut attempt = QueuedAttempt {
        contestant: file_name(args.source.file_stem().unwrap_or(args.source.as_os_str())),
        spreads: true,
        ..QueuedAttempt::new(judge.clone(), work)
    };
    if let Some(input) = &args.input {
        attempt.tests = Tests::Unchecked(console::named_file(input)?);
    }
    let result = judge_aloud(attempt, &args, &contest)?;
    let verdict = result.verdict;
    if args.json {
        print_json(result, &judge, contest, globals)?;
    } else if args.input.is_some() {
        console::finish(&page::tryout(&result, console::stdout_lang()))?;
    } else {
        console::finish(&page::conclusion(&result, console::stdout_lang()))?;
    }
    if args.input.is_none() {
        say_caveats(&withheld, Some(verdict));
    }
    Ok(Exit::for_verdict(verdict))
}

/// Says why a verdict on a hand-out may not be the jury's, or why there is none.
fn say_caveats(withheld: &[Withheld], verdict: Option<Verdict>) {
    let is_output_refused = matches!(verdict, Some(Verdict::Wa | Verdict::Pe));
    let caveat = |part: &Withheld| part.caveat(verdict == Some(Verdict::Ac), is_output_refused);
    withheld.iter().filter_map(caveat).for_each(console::note);
}

/// Prints each test's verdict as it comes.
fn judge_aloud(attempt: QueuedAttempt, args: &Args, contest: &Contest) -> Result<SubmissionResult> {
    let (judge, progress) = (
        attempt.judge.clone(),
        Progress::new(phrase!("judging", "проверка")),
    );
    let mut page = page::Page::new(&judge, &args.source, contest, console::stdout_lang());
    let say = |text: String| match args.json || args.input.is_some() {
        true => Ok(()),
        false => progress.suspend(|| console::print(&text)),
    };
    if let Work::Outputs(_) = attempt.work {
        say(page.heading_of_outputs())?;
    }
    let hear = |event| match event {
        Event::Warning(warning) => {
            progress.suspend(|| console::warn(warning));
            Ok(())
        }
        Event::Compiled(program) => say(page.heading(&program)),
        Event::TestJudged { index, judged } => {
            progress.set(index as u64 + 1, judge.problem().tests.len() as u64);
            say(page.test(index, &judged))
        }
        _ => Ok(()),
    };
    Ok(Service::new(args.at_once.jobs).judge(attempt, hear)?.result)
}

fn print_json(
    result: SubmissionResult,
    judge: &Judge,
    contest: Contest,
    globals: &Globals,
) -> Result<()> {
    let mut summary = judge.problem().summary(globals.encoding);
    summary.time_limit_ms = judge.limits().time.as_millis() as u64;
    let results = Results::of_judged(contest.name, vec![summary], vec![result]);
    let mut text = Vec::new();
    json::write(&results, &mut text)?;
    console::finish_with_data(&text)
}
