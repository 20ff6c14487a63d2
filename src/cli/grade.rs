//! `olymp grade`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::globals::ensure_all_sound;
use super::layout::LayoutArg;
use super::progress::Progress;
use super::publish::{self, ForceArg, PublishArgs};
use super::run::RunArgs;
use super::{Exit, Globals, console, copies};
use crate::contest::Contest;
use crate::grade::{self, Graded, Job};
use crate::records::{AttemptRule, Counting, Roster, Shard};
use crate::text::{Context, Result, nouns, phrase, show};

const EXPLAIN_BUDGET: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "A folder or an archive with the contestants' work",
        "Папка или архив с работами участников"
    ))]
    submissions: PathBuf,
    #[arg(help = help!("Where the results and reports go", "Куда записать результаты и отчёты"))]
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    #[arg(help = help!(
        "How many submissions to judge at once [default: one for each processor]",
        "Сколько решений проверять одновременно [по умолчанию: по числу процессоров]"
    ))]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[arg(help = help!(
        "Judge everything again, even what has not changed",
        "Проверить заново всё, даже то, что не менялось"
    ))]
    #[arg(long)]
    fresh: bool,
    #[arg(help = help!(
        "Shrink each wrong program's first failing test to a small input for the report",
        "Для отчёта уменьшить первый непройденный тест каждой неверной программы"
    ))]
    #[arg(long)]
    explain: bool,
    #[arg(help = help!(
        "Grade only part I of N of the class, for `olymp merge` to join",
        "Проверить только часть I из N; части объединяет `olymp merge`"
    ))]
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[arg(help = help!(
        "The list of contestants, as CSV or xlsx: their names, classes, schools and codes",
        "Список участников в CSV или xlsx: ФИО, классы, школы и шифры"
    ))]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[arg(help = help!(
        "Which of several attempts at a problem counts [default: as in contest.toml]",
        "Какая из нескольких попыток засчитывается [по умолчанию: как в contest.toml]"
    ))]
    #[arg(long, value_name = "RULE")]
    attempts: Option<AttemptsArg>,
    #[command(flatten)]
    layout: LayoutArg,
    #[command(flatten)]
    copies: copies::GradeArgs,
    #[command(flatten)]
    publishing: PublishArgs,
    #[command(flatten)]
    replacing: ForceArg,
    #[command(flatten)]
    running: RunArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum AttemptsArg {
    Last,
    Best,
    BestPerGroup,
}

pub fn run(mut args: Args, globals: &Globals) -> Result<Exit> {
    let started = Instant::now();
    let mut contest = globals.chosen_contest()?;
    if let Some(class) = Contest::class_in(&args.submissions) {
        let root = std::mem::replace(&mut args.submissions, class);
        if globals.contest.is_none() && !globals.builtin {
            contest = Some(Contest::open(&root, globals.encoding)?);
        }
    }
    let contest = contest.context(phrase!(
        "no contest here: this folder has neither problems/ nor testdata/\n  \
         name yours with --contest DIR, or grade against the built-in one with --builtin",
        "здесь нет олимпиады: в этой папке нет ни problems/, ни testdata/\n  \
         укажите свою через --contest ПАПКА или возьмите встроенную: --builtin"
    ))?;
    let roster = args
        .roster
        .as_deref()
        .map(|path| Roster::read(path, globals.encoding));
    let roster = roster.transpose()?;
    let threads = args.jobs.map_or(0, NonZeroUsize::get);
    let problems = super::build::load_all(&contest, &args.running, globals, threads)?;
    ensure_all_sound(&contest, &problems)?;
    let class = args
        .layout
        .read(&args.submissions, Some((&contest, &problems)))?;
    let mut hidden = grade::secret_paths(&class, &args.out);
    hidden.extend(
        args.roster
            .iter()
            .filter_map(|path| path.canonicalize().ok()),
    );
    let runner = args.running.runner(&contest, globals, hidden)?;
    let job = Job {
        contest: &contest,
        problems: &problems,
        class: &class,
        roster: roster.as_ref(),
        counting: class.counting(counting(&contest, args.attempts)),
        runner: &runner,
        out: &args.out,
        shard: args.shard,
        jobs: args.jobs,
        fresh: args.fresh,
        force: args.replacing.force,
        explain: args.explain.then_some(EXPLAIN_BUDGET),
    };
    let to_compare = args.copies.gather(&class, &contest, &problems, globals)?;
    let graded = with_progress(&job)?;
    let (judged, unchanged) = (nouns::SUBMISSION.count(graded.judged), graded.unchanged);
    let seconds = show::decimal(format_args!("{:.2}", started.elapsed().as_secs_f64()));
    let work = phrase!(
        "{judged} judged, {unchanged} unchanged: graded in {seconds} s",
        "Проверено: {judged}, без изменений: {unchanged}. Проверка заняла {seconds} с"
    );
    let compared = copies::write_beside(to_compare, &graded.results, &args.out);
    let has_copies = matches!(compared, Ok(Some(_)));
    let exit = args.publishing.publish_run(&graded, &work, has_copies)?;
    compared?.into_iter().for_each(console::note);
    Ok(exit)
}

fn with_progress(job: &Job) -> Result<Graded> {
    let shard = job.shard.map(|it| phrase!(", shard {it}", ", часть {it}"));
    let (class, shard) = (job.class.path.display(), shard.unwrap_or_default());
    let contest = job.contest.describe();
    console::note(phrase!(
        "Grading {class}{shard} against {contest}",
        "Проверка {class}{shard}: {contest}"
    ));
    let threads = job.jobs.map_or(0, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let progress = Progress::new(phrase!("grading", "проверка"));
    let say = |remark| progress.suspend(|| publish::say(remark));
    pool.install(|| grade::grade(job, &progress, &say))
}

/// The flag outranks contest.toml.
fn counting(contest: &Contest, flag: Option<AttemptsArg>) -> Counting {
    let rule = match flag {
        None => return contest.settings.counting,
        Some(AttemptsArg::Last) => AttemptRule::Last,
        Some(AttemptsArg::Best) => AttemptRule::Best,
        Some(AttemptsArg::BestPerGroup) => AttemptRule::BestPerGroup,
    };
    Counting {
        attempts: Some(rule),
        ..contest.settings.counting
    }
}
