//! `olymp stress`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::globals::say_understood;
use super::progress::Progress;
use super::run::{RunArgs, read_source};
use super::{Exit, Globals, console};
use crate::authoring::can_generate;
use crate::authoring::stress::{self, Draw, Origin, Outcome, Plan, Readings, Shrunk, Suspect};
use crate::classics::random::Random;
use crate::contest::Problem;
use crate::judge::{Judge, Service};
use crate::report::terminal::{self, BOLD, paint};
use crate::results::{Excerpt, Verdict};
use crate::text::{Context, Lang, Phrase, Result, atomic, bail, ensure, nouns, phrase, show};

const MAX_SECONDS: f64 = 7.0 * 24.0 * 3600.0;
const SHOWN_BYTES: usize = 4096;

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
        "The folder to write the failing Input.txt and its Expected.txt in",
        "Папка, в которую записать найденный Input.txt и ответ к нему, Expected.txt"
    ))]
    #[arg(long, value_name = "DIR", default_value = "stress")]
    out: PathBuf,
    #[arg(help = help!(
        "Replace those files if they are there already",
        "Заменить эти файлы, если они уже есть"
    ))]
    #[arg(long)]
    force: bool,
    #[arg(help = help!(
        "The same seed tries the same inputs [default: a new one, which is printed]",
        "Зерно генератора: с тем же зерном перебираются те же данные [по умолчанию: новое, оно выводится]"
    ))]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(help = help!(
        "How long to search; shrinking may then take twice as long",
        "Сколько времени искать; на уменьшение теста может уйти ещё вдвое больше"
    ))]
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    #[arg(help = help!(
        "Stop searching after this many inputs",
        "Закончить поиск после стольких тестов"
    ))]
    #[arg(long, value_name = "N")]
    inputs: Option<std::num::NonZeroUsize>,
    #[arg(help = help!(
        "The language's id, as `olymp doctor` lists it [default: by the file's extension]",
        "Язык программирования, как он назван в `olymp doctor` [по умолчанию: по расширению файла]"
    ))]
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    #[command(flatten)]
    running: RunArgs,
}

fn seconds(text: &str) -> Result<Duration, Phrase> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        phrase!(
            "give a number above 0 and at most {MAX_SECONDS}",
            "укажите число больше 0 и не больше {MAX_SECONDS}"
        )
    })
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    ensure!(
        args.out.is_dir() || !args.out.exists(),
        "--out {} is not a folder",
        "--out {} не является папкой",
        args.out.display()
    );
    let (contest, problem) = globals.problem(&args.problem)?;
    let problem = args.running.built(&contest, globals, problem)?;
    say_understood(&contest, std::slice::from_ref(&problem));
    problem.remarks.warnings.iter().for_each(console::warn);
    let runner = args
        .running
        .runner(&contest, globals, vec![args.out.join("Expected.txt")])?;
    let source = read_source(&args.source, args.language, &runner)?;
    runner.ensure_can_confine()?;
    let (problem, lang) = (Arc::new(problem), console::stdout_lang());
    let judge = Arc::new(Judge::new(problem.clone(), runner)?);
    stress::ensure_possible(&problem)?;

    let build = judge.compile(&source);
    if let Err(failure) = &build.program {
        ensure!(failure.verdict != Verdict::Je, &failure.message);
        let title = phrase!("compiler", "компилятор");
        let message = terminal::excerpt(&title, &build.summary.compiler_message, lang);
        console::finish(&(terminal::finding(&source.label, failure, lang) + &message))?;
        return Ok(Exit::Rejected);
    }
    let seed = args.seed.unwrap_or_else(|| Random::fresh_seed() >> 32);
    let heading = phrase!(
        "{} ({}) on {} of {}, with --seed {seed}\n",
        "{} ({}), задача {}, {}, --seed {seed}\n",
        paint(BOLD, &show::line(&source.label)),
        show::line(&build.summary.language),
        paint(BOLD, &show::line(&problem.id)),
        contest.describe()
    );
    console::print(heading.get(lang))?;
    if !can_generate(&problem) {
        console::note(phrase!(
            "{} has no generator, so its own tests are tried",
            "у задачи {} нет генератора, поэтому берутся её собственные тесты",
            problem.id
        ));
    }

    let plan = Plan {
        seed,
        time: args.time,
        max_inputs: args.inputs.map_or(usize::MAX, Into::into),
    };
    let service = Service::new(None);
    let suspect = Suspect {
        service: &service,
        judge: &judge,
        readings: &Readings::all_of(&build),
    };
    match with_progress(&plan, |listener| stress::stress(suspect, &plan, listener))? {
        Outcome::Passed { inputs } => {
            let inputs = nouns::INPUT.count(inputs);
            let passed = phrase!(
                "no failure on {inputs}",
                "ошибок не найдено; проверено: {inputs}"
            );
            console::finish(&format!(
                "{}  {}\n",
                terminal::verdict(Verdict::Ac),
                passed.get(lang)
            ))?;
            Ok(Exit::Done)
        }
        Outcome::Failed(shrunk) => {
            console::finish(
                &(history(&shrunk, &problem, lang) + &failure(&shrunk, &problem, lang)),
            )?;
            let encoded = |text: &str| stress::encoded(text, shrunk.legacy).into_owned();
            let mut files = vec![("Input.txt", encoded(&shrunk.failure.input))];
            if problem.rules.task.has_answers() {
                files.push(("Expected.txt", encoded(&shrunk.failure.expected)));
            }
            save(&args.out, &files, args.force)?;
            Ok(Exit::Rejected)
        }
    }
}

fn with_progress<T>(plan: &Plan, work: impl FnOnce(&dyn Fn(stress::Progress)) -> T) -> T {
    let (bar, started) = (Progress::new(phrase!("stress", "поиск")), Instant::now());
    work(&|progress| {
        let total = plan.time.as_millis() as u64;
        bar.set(total.min(started.elapsed().as_millis() as u64), total);
        bar.describe(|| match progress {
            stress::Progress::Searching { tried } => {
                phrase!("{} tried", "проверено: {}", nouns::INPUT.count(tried))
            }
            stress::Progress::Shrinking { bytes } => {
                phrase!(
                    "shrinking, now {}",
                    "уменьшение, сейчас {}",
                    show::bytes(bytes as u64)
                )
            }
        });
    })
}

/// How the failing input was found and shrunk.
fn history(shrunk: &Shrunk, problem: &Problem, lang: Lang) -> String {
    let origin = match &shrunk.first_origin {
        Origin::Generated(Draw { seed, size }) => {
            Phrase::verbatim(format_args!("gen --seed {seed} --size {size}"))
        }
        Origin::Test(name) => phrase!("test {}", "тест {}", show::line(name)),
    };
    let [before, after] = [shrunk.first_bytes, shrunk.failure.input.len()];
    let now = phrase!("now {}", "после уменьшения {}", show::bytes(after as u64));
    let found = phrase!(
        "Failed on input {} ({origin}), of {}",
        "Ошибка на входных данных № {} ({origin}) размером {}",
        shrunk.inputs,
        show::bytes(before as u64)
    );
    let mut sentences = vec![found.and((before != after).then_some(now))];
    if !stress::can_cut(problem) {
        let id = show::line(&problem.id);
        sentences.push(match can_generate(problem) {
true => phrase!("{id} has no validator, so only smaller generated inputs were tried", "У задачи {id} нет валидатора, поэтому меньшие входные данные брались только из генератора"),
false => phrase!("{id} has no validator, so the input was not shrunk", "У задачи {id} нет валидатора, поэтому входные данные не уменьшались"),
});
    }
    if shrunk.ran_out_of_time {
        sentences.push(phrase!(
            "Shrinking ran out of time; a longer --time may give a smaller input",
            "На уменьшение не хватило времени; с большим --time пример может выйти короче"
        ));
    }
    sentences
        .iter()
        .map(|sentence| format!("{}.\n", sentence.get(lang)))
        .collect()
}

fn failure(Shrunk { failure, .. }: &Shrunk, problem: &Problem, lang: Lang) -> String {
    let block = |title: Phrase, excerpt: &Excerpt| {
        let absence = match (excerpt.text.as_str(), excerpt.text.trim_ascii()) {
            ("", _) if !excerpt.cut => phrase!("nothing", "пусто"),
            (_, "") if !excerpt.cut => phrase!("blank", "только пробелы"),
            _ => return terminal::excerpt(&title, excerpt, lang),
        };
        lang.write(format_args!("  {title}: {absence}\n"))
    };
    let mut text = format!(
        "\n{}\n",
        terminal::finding(&problem.id, &failure.finding, lang)
    );
    text += &block(
        phrase!("input", "входные данные"),
        &Excerpt::new(&failure.input, SHOWN_BYTES),
    );
    if problem.rules.task.has_answers() {
        text += &block(
            phrase!("expected answer", "правильный ответ"),
            &Excerpt::new(&failure.expected, SHOWN_BYTES),
        );
    }
    let evidence = failure.finding.evidence.as_ref();
    if let Some(output) = evidence.and_then(|evidence| evidence.output.as_ref()) {
        text += &block(phrase!("program's answer", "ответ программы"), output);
    }
    text + "\n"
}

fn save(folder: &Path, files: &[(&str, Vec<u8>)], force: bool) -> Result<()> {
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths
        .iter()
        .find(|path| !force && path.symlink_metadata().is_ok())
    {
        bail!(
            "{} is there already, so nothing was written\n  choose another --out, or replace files with --force",
            "{} уже существует, поэтому ничего не записано\n  выберите другой --out или замените файлы с помощью --force",
            taken.display()
        );
    }
    fs::create_dir_all(folder).with_context(|| {
        phrase!(
            "cannot make the folder {}",
            "не удалось создать папку {}",
            folder.display()
        )
    })?;
    paths
        .iter()
        .zip(files)
        .try_for_each(|(path, (_, contents))| atomic::write(path, contents))?;
    let names: Vec<_> = paths
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let lang = console::stdout_lang();
    let names = names.join(phrase!(" and ", " и ").get(lang));
    console::finish(phrase!("Wrote {}\n", "Записано: {}\n", show::line(&names)).get(lang))
}
