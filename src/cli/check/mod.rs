//! `olymp check`.

mod protocol;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::globals::say_understood;
use super::progress::Progress;
use super::run::RunArgs;
use super::{Exit, Globals, console};
use crate::authoring::build;
use crate::contest::{Checker, Comparison, Contest, Problem, Test};
use crate::files::Blob;
use crate::judge::{Judge, Trust};
use crate::report::{json, terminal};
use crate::results::{Finding, TestResult, Verdict};
use crate::text::{Result, bail, ensure, phrase};
pub use protocol::{JURY_FAILURE, is_requested};

#[derive(clap::Args)]
#[command(
    override_usage = help!("olymp check [OPTIONS] <PROBLEM> <INPUT> <OUTPUT> [EXPECTED]
       olymp check --protocol testlib <PROBLEM> <INPUT> <OUTPUT> <ANSWER> [REPORT]
       olymp check --protocol icpc <PROBLEM> <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT",
    "olymp check [ПАРАМЕТРЫ] <ЗАДАЧА> <ВВОД> <ВЫВОД> [ОТВЕТ]
  olymp check --protocol testlib <ЗАДАЧА> <ВВОД> <ВЫВОД> <ОТВЕТ> [ОТЧЁТ]
  olymp check --protocol icpc <ЗАДАЧА> <ВВОД> <ОТВЕТ> <ПАПКА_ОТЧЁТА> < ВЫВОД")
)]
pub struct Args {
    #[arg(help = help!(
        "A problem's id or path, or a general comparison: lines, tokens, exact or float",
        "Имя задачи, путь к ней или общий способ сравнения: lines, tokens, exact или float"
    ))]
    problem: String,
    #[arg(help = help!(
        "The input, the output to judge (- is stdin), and the right answer if the problem needs one",
        "Входные данные, проверяемый вывод (- означает stdin) и ответ жюри, если он нужен задаче"
    ))]
    #[arg(required = true, value_name = "FILES")]
    files: Vec<PathBuf>,
    #[arg(help = help!("Print the verdict as JSON", "Вывести вердикт в формате JSON"))]
    #[arg(long, conflicts_with = "protocol")]
    json: bool,
    #[arg(help = help!(
        "Act as a checker inside another judge, with its arguments and exit codes",
        "Работать чекером в другой проверяющей системе, с её аргументами и кодами возврата"
    ))]
    #[arg(long)]
    protocol: Option<protocol::Protocol>,
    #[arg(short = 'a', short_alias = 'A', value_parser = ["ppes"], ignore_case = true, hide = true, requires = "protocol", value_name = "NAME", help = help!("testlib's -appes: write the report in XML", "Ключ -appes из testlib: записать отчёт в XML"))]
    appes: Option<String>,
    #[arg(long, hide = true, requires = "protocol", value_name = "NAME", help = help!("The test set, for a testlib checker", "Набор тестов, для чекера на testlib"))]
    testset: Option<String>,
    #[arg(long, hide = true, requires = "protocol", value_name = "NAME", help = help!("The test's group, for a testlib checker", "Группа теста, для чекера на testlib"))]
    group: Option<String>,
    #[command(flatten)]
    running: RunArgs,
}

/// The files of one check. Extra words are for a checker that is a program.
struct Request<'a> {
    input: &'a Path,
    output: Blob,
    expected: Option<&'a Path>,
    flags: Vec<String>,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    if let Some(protocol) = args.protocol {
        return Ok(protocol::run(protocol, &args, globals));
    }
    let (input, output, expected) = match args.files.as_slice() {
        [input, output] => (input, output, None),
        [input, output, expected] => (input, output, Some(expected.as_path())),
        _ => bail!(
            "check takes an input, an output, and perhaps the right answer\n  olymp check PROBLEM INPUT OUTPUT [EXPECTED]",
            "команде check нужны входные данные, вывод и, возможно, правильный ответ\n  olymp check ЗАДАЧА ВВОД ВЫВОД [ОТВЕТ]"
        ),
    };
    let request = Request {
        input,
        output: console::named_file(output)?,
        expected,
        flags: Vec::new(),
    };
    let (subject, result) = judge(&args, globals, request)?;
    if args.json {
        let mut line = Vec::new();
        json::write_test(&result, &mut line)?;
        console::finish_with_data(&line)?;
    } else {
        console::finish(&terminal::finding(
            &subject,
            &result.finding,
            console::stdout_lang(),
        ))?;
    }
    Ok(Exit::for_verdict(result.finding.verdict))
}

/// What was checked, such as `lcs/01-sample`, and how it came out. The score is out of the problem's points.
fn judge(args: &Args, globals: &Globals, request: Request) -> Result<(String, TestResult)> {
    ensure!(
        args.files
            .iter()
            .filter(|file| console::is_stream(file))
            .count()
            <= 1,
        "only one file can be stdin",
        "из stdin можно читать только один файл"
    );
    let (contest, problem) = problem_or_comparison(&args.problem, &args.running, globals)?;
    ensure!(
        problem.rules.task.has_answers(),
        "'{}' is interactive: it has no outputs to check\n  judge a program with `olymp run`",
        "задача «{}» интерактивная: в ней нет файлов с ответами\n  проверьте программу командой `olymp run`",
        problem.id
    );
    let mut test = problem.test_like(&console::named_file(request.input)?);
    if let Some(expected) = request.expected {
        test.expected = Some(console::named_file(expected)?);
    }
    match problem.rules.checker {
        Checker::Program(_) => {
            test.checker_args.extend(request.flags);
            test.checker_only_args.extend(protocol::test_options(args));
        }
        Checker::General(_) => {
            ensure!(
                request.flags.is_empty(),
                "a comparison takes no flags here; set it in problem.toml",
                "сравнение не принимает здесь флагов; настройте его в problem.toml"
            )
        }
        Checker::Builtin(_) => {}
    }
    ensure_answerable(&problem, &test)?;
    let runner = args.running.runner(&contest, globals, Vec::new())?;
    let problem = Arc::new(problem);
    let judge = Judge::new(problem.clone(), runner)?;
    let finding: Finding = judge.check(
        &judge.prepare(
            &test,
            Trust::Expected,
            &Progress::new(phrase!("solving", "решение")),
        )?,
        &request.output,
    );
    let score = if finding.verdict == Verdict::Je {
        0.0
    } else {
        finding
            .credit
            .of(&problem.rules.scoring.max_score())
            .rounded()
    };
    let is_known_test = problem.tests.iter().any(|known| known.name == test.name);
    let subject = if is_known_test {
        format!("{}/{}", problem.id, test.name)
    } else {
        problem.id.clone()
    };
    Ok((
        subject,
        TestResult {
            name: test.name,
            finding,
            score,
            usage: None,
        },
    ))
}

fn problem_or_comparison(
    argument: &str,
    running: &RunArgs,
    globals: &Globals,
) -> Result<(Contest, Problem)> {
    if let Some(comparison) = Comparison::named(argument) {
        let contest = globals.contest()?;
        if !contest.has(argument) {
            let mut problem = Problem::new(argument, Vec::new());
            problem.rules.checker = Checker::General(comparison);
            return Ok((contest, problem));
        }
    }
    let (contest, problem) = globals.problem(argument)?;
    // Another judge takes the first line of stderr for the verdict.
    if protocol::is_requested(std::env::args_os()) {
        let runner = running.runner(&contest, globals, Vec::new())?;
        let problem = build::complete(&contest, problem, &runner, &|_| {})?;
        return Ok((contest, problem));
    }
    let problem = running.built(&contest, globals, problem)?;
    say_understood(&contest, std::slice::from_ref(&problem));
    Ok((contest, problem))
}

fn ensure_answerable(problem: &Problem, test: &Test) -> Result<()> {
    let can_answer =
        test.expected.is_some() || problem.builtin().is_some() || problem.aids.reference.is_some();
    ensure!(
        can_answer,
        "'{}' cannot be checked without the right answer\n  give its file as EXPECTED, after OUTPUT",
        "задачу «{}» нельзя проверить без правильного ответа\n  укажите его файл последним, после вывода",
        problem.id
    );
    Ok(())
}
