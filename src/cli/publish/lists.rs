//! The standings and the lists below them, as text for the terminal.

use crate::records::{Decision, Entry, Mark, Moved, Record, Results};
use crate::report::terminal::{self, BOLD, paint};
use crate::report::{standings_text, words};
use crate::results::{Score, Verdict};
use crate::text::{Lang, Phrase, phrase, show};

/// The terminal gets this many lines of each list; the report has them all.
const LINES_LISTED: usize = 40;

pub fn overview(results: &Results, lang: Lang) -> String {
    let failures = |wanted: fn(&Entry) -> bool| {
        let entries = results.entries().filter(move |entry| wanted(entry));
        entries.map(move |entry| terminal::first_failure(&entry.result, lang))
    };
    let title = paint(BOLD, &show::line(words::title(results).get(lang)));
    let not_graded = results
        .not_graded
        .iter()
        .map(|it| terminal::not_graded(it, lang));
    let waiting = failures(|entry| entry.result.score.is_none());
    [
        lang.write(phrase!("Contest: {title}\n\n", "Олимпиада: {title}\n\n")),
        standings_text::table(results, lang),
        section(
            phrase!("What went wrong", "Что не так"),
            failures(lost_points),
            lang,
        ),
        section(
            phrase!(
                "No score until you settle these",
                "Балла нет, пока вы не разберётесь"
            ),
            waiting,
            lang,
        ),
        advice_on_rivals(results).map_or(String::new(), |it| format!("  {}\n", it.get(lang))),
        section(phrase!("Not graded", "Не проверено"), not_graded, lang),
    ]
    .concat()
}

fn lost_points(entry: &Entry) -> bool {
    let is_judged = entry.amendment.is_none() && entry.result.score.is_some();
    is_judged && entry.result.verdict != Verdict::Ac && !entry.attempts.is_empty()
}

fn advice_on_rivals(results: &Results) -> Option<Phrase> {
    let has_rivals = |entry: &Entry| entry.attempts.len() > 1 && entry.result.score.is_none();
    (!results.counting.has_rule() && results.entries().any(has_rivals)).then(|| {
        phrase!(
            "Or let a rule choose: --attempts last, or --attempts best",
            "Или задайте правило: --attempts last (последняя попытка) или --attempts best (лучшая)"
        )
    })
}

/// What the teacher is told even when the results go to a script.
pub fn news(results: &Results, lang: Lang) -> String {
    let roll_call = results.roll_call.lines();
    let roll_call = roll_call
        .iter()
        .map(|it| show::line(it.get(lang)).into_owned());
    let moved = results.moved.iter().map(|it| lang.write(moved_line(it)));
    [
        section(
            phrase!(
                "The roster and the work differ",
                "Расхождения со списком участников"
            ),
            roll_call,
            lang,
        ),
        decisions(results, lang),
        section(
            phrase!("Scores that moved", "Изменившиеся баллы"),
            moved,
            lang,
        ),
    ]
    .concat()
}

/// Those that need a look come first.
pub fn decisions(results: &Results, lang: Lang) -> String {
    let mut lines: Vec<(bool, Phrase)> = results.records.iter().flat_map(decision_lines).collect();
    lines.extend(results.idle_decisions.iter().map(|decision| {
        let (subject, what) = (subject(decision), decision.describe());
        let line = phrase!(
            "{subject}  not applied, as there is no such work or it is worth less: {what}",
            "{subject}  не применено, такой работы нет или балл выше наибольшего: {what}"
        );
        (true, line)
    }));
    lines.sort_by_key(|&(needs_a_look, _)| !needs_a_look);
    let lines = lines
        .iter()
        .map(|(_, line)| show::line(line.get(lang)).into_owned());
    section(phrase!("The jury's decisions", "Решения жюри"), lines, lang)
}

fn decision_lines(record: &Record) -> impl Iterator<Item = (bool, Phrase)> {
    // A disqualification is on every entry, and is told once.
    let told = if record.disqualification.is_some() {
        1
    } else {
        usize::MAX
    };
    let amendments = record
        .entries
        .iter()
        .filter_map(|entry| entry.amendment.as_ref());
    amendments.take(told).map(|amendment| {
        let (decision, judged) = (&amendment.decision, shown(amendment.judged_score.as_ref()));
        let line = Phrase::of(format_args!(
            "{}  {}",
            subject(decision),
            decision.describe()
        ));
        let judged = decision
            .problem
            .as_ref()
            .map(|_| phrase!("judged: {judged}", "по тестам: {judged}"));
        let changed = amendment.work_changed.then(|| {
            phrase!(
                "the work has changed since this decision",
                "после этого решения жюри работа изменилась"
            )
        });
        (amendment.work_changed, line.and(judged).and(changed))
    })
}

fn subject(decision: &Decision) -> String {
    match &decision.problem {
        Some(problem) => format!("{}  {problem}", decision.contestant),
        None => decision.contestant.clone(),
    }
}

fn section(title: Phrase, mut lines: impl Iterator<Item = String>, lang: Lang) -> String {
    let listed: String = lines
        .by_ref()
        .take(LINES_LISTED)
        .map(|line| format!("  {line}\n"))
        .collect();
    if listed.is_empty() {
        return listed;
    }
    let more = Some(lines.count()).filter(|&more| more > 0);
    let more = more.map(|more| phrase!("  … and {more} more\n", "  … и ещё {more}\n"));
    format!(
        "\n{}\n{listed}{}",
        paint(BOLD, title.get(lang)),
        more.unwrap_or_default().get(lang)
    )
}

fn shown(score: Option<&Score>) -> Phrase {
    score.map_or_else(|| phrase!("no score", "нет балла"), show::decimal)
}

fn moved_line(Moved { before, now, why }: &Moved) -> Phrase {
    let mark = |it: &Mark| Phrase::of(format_args!("{} {}", shown(it.score.as_ref()), it.verdict));
    let (contestant, problem) = (show::line(&now.contestant), show::line(&now.problem));
    Phrase::of(format_args!(
        "{contestant}  {problem}  {} -> {}  ({why})",
        mark(before),
        mark(now)
    ))
}
