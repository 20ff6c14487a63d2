//! What `grade`, `merge` and `amend` do with a class's results: write the reports, and print the standings.

mod lists;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

pub use self::lists::decisions;
use super::{Exit, console};
use crate::grade::{Graded, Remark, Style, TestsShown};
use crate::records::Results;
use crate::report::json;
use crate::results::{SubmissionResult, Verdict};
use crate::text::{Context, Lang, Phrase, Result, phrase, show};

#[derive(clap::Args)]
pub struct PublishArgs {
    #[arg(help = help!(
        "Print the results as JSON in place of the standings",
        "Вывести JSON вместо таблицы результатов"
    ))]
    #[arg(long)]
    json: bool,
    #[arg(help = help!(
        "Also write a page for each contestant; `samples` hides the secret tests",
        "Записать и страницу для каждого участника; с `samples` скрытые тесты не показываются"
    ))]
    #[arg(long, value_name = "TESTS", num_args = 0..=1, default_missing_value = "all")]
    feedback: Option<FeedbackArg>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FeedbackArg {
    All,
    Samples,
}

#[derive(clap::Args)]
pub struct ForceArg {
    #[arg(help = help!(
        "Replace the results of another class or contest in --out",
        "Заменить в --out результаты другого класса или другой олимпиады"
    ))]
    #[arg(long)]
    pub force: bool,
}

impl PublishArgs {
    pub fn feedback(&self) -> Option<TestsShown> {
        self.feedback.map(|tests| match tests {
            FeedbackArg::All => TestsShown::All,
            FeedbackArg::Samples => TestsShown::Samples,
        })
    }

    /// Publishes a run that has just ended. `work` says what was done to get the results.
    pub fn publish_run(&self, graded: &Graded, work: &Phrase, has_copies: bool) -> Result<Exit> {
        let style = Style {
            is_russian: console::file_lang() == Lang::Ru,
            feedback: self.feedback(),
            has_copies,
        };
        style.keep_in(&graded.folder)?;
        let (results, out) = (&graded.results, &graded.folder.path);
        let whole = |lang| lists::overview(results, lang) + &lists::news(results, lang);
        std::thread::scope(|scope| {
            scope.spawn(|| graded.folder.store.flush());
            self.publish(results, out, style, work, whole)
        })?;
        let is_unmended = |it: &SubmissionResult| it.verdict == Verdict::Je && it.score.is_none();
        Ok(match results.all().any(is_unmended) {
            true => Exit::JuryFault,
            false => Exit::Done,
        })
    }

    /// Writes the reports, and prints `text` or the JSON.
    pub fn publish(
        &self,
        results: &Results,
        out: &Path,
        style: Style,
        work: &Phrase,
        text: impl FnOnce(Lang) -> String + Send,
    ) -> Result<()> {
        let started = Instant::now();
        let lang = (!self.json).then(console::stdout_lang);
        let (written, text) = rayon::join(|| style.write_reports(results, out), || lang.map(text));
        let seconds = show::decimal(format_args!("{:.2}", started.elapsed().as_secs_f64()));
        // The results are stored even if a report failed, so they are shown either way.
        match text {
            Some(text) => console::finish(&text)?,
            None => print_json(results)?,
        }
        written?;
        let report = out.join("report.html");
        let report = report.display();
        console::note(phrase!(
            "\n{work}, reports in {seconds} s. Open {report}",
            "\n{work}, отчёты записаны за {seconds} с. Откройте {report}"
        ));
        Ok(())
    }
}

/// What a person must not miss goes to stderr beside it.
fn print_json(results: &Results) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let printed = json::write(results, &mut stdout).and_then(|()| stdout.flush());
    let doing = phrase!("cannot write to stdout", "не удалось записать в stdout");
    console::forgive_closed_pipe(printed.context(doing))?;
    let news = lists::news(results, console::stderr_lang());
    if !news.is_empty() {
        console::note(Phrase::verbatim(anstream::adapter::strip_str(news.trim())));
    }
    Ok(())
}

pub fn say(remark: Remark) {
    match remark {
        Remark::Note(note) => console::note(note),
        Remark::Warning(warning) => console::warn(warning),
    }
}
