//! The list of problems, with how the pupil stands on each.

use std::sync::Arc;

use maud::{Markup, html};

use super::parts;
use crate::records::Entry;
use crate::report::page::Line;
use crate::report::{numbers, tries_and_minute, words};
use crate::results::Score;
use crate::server::round::{Person, Posed, Role, SentAttempt};
use crate::server::web::{Reply, Visit};
use crate::text::{Error, Phrase, phrase};

pub async fn page(visit: Visit) -> Reply {
    note_presence(&visit).await;
    let (lang, who, title) = (visit.lang, visit.person()?, phrase!("Problems", "Задачи"));
    let later = phrase!(
        "The problems appear here when the round starts.",
        "Задачи появятся здесь, когда начнётся тур."
    );
    let body = html! {
        div.stack #problems data-live {
            (lateness(&visit, who))
            section.card {
                h1 { (title.get(lang)) }
                @if parts::sees_problems(&visit) { (table(&visit, who)) } @else {
                    p.waits { (later.get(lang)) }
                }
                p.muted { @for rule in visit.round.rules() { (rule.get(lang)) ". " } }
            }
        }
        @if who.role == Role::Pupil && visit.round.setup.roster.is_none() {
            details {
                summary.muted { (phrase!("My login and password", "Мой логин и пароль").get(lang)) }
                (parts::credentials(who, &visit))
            }
        }
    };
    Ok(visit.live_page(&title, body))
}

/// A pupil who opens the problems during the round has taken part in it.
pub async fn note_presence(visit: &Visit) {
    let is_new = |who: &&Arc<Person>| {
        let state = visit.round.state();
        let is_in_time =
            state.has_started(visit.now) && state.end_for(who).is_none_or(|end| visit.now < end);
        who.role == Role::Pupil && !who.is_present && is_in_time
    };
    if let Some(id) = visit.who.as_ref().filter(is_new).map(|it| it.id) {
        let noted = visit.blocking(move |round| {
            round
                .note_presence(id)
                .unwrap_or_else(|error| round.complain(error));
            Ok::<_, Error>(())
        });
        noted.await.ok();
    }
}

/// Says that attempts no longer count, if they do not.
pub fn lateness(visit: &Visit, who: &Person) -> Markup {
    let is_late = visit
        .round
        .state()
        .end_for(who)
        .is_some_and(|end| end <= visit.now);
    let notice = phrase!(
        "Your time is up. You can go on solving, outside the standings.",
        "Ваше время вышло. Задачи можно дорешивать вне зачёта."
    );
    html! { @if is_late && !who.is_jury() { p.notice { (notice.get(visit.lang)) } } }
}

fn table(visit: &Visit, who: &Person) -> Markup {
    let (lang, problems, is_pupil) = (visit.lang, visit.round.problems(), !who.is_jury());
    let own = Vec::from_iter(visit.round.state().attempts_of(who.id).cloned());
    let shows_scores =
        is_pupil && parts::feedback(visit).gives_scores() && !visit.round.setup.collects_only;
    let standing = shows_scores.then(|| visit.round.own_standing(who.id));
    let record = standing.as_ref().and_then(|it| it.results.records.first());
    let entry = |posed: &Posed| {
        record?
            .entries
            .iter()
            .find(|it| it.result.problem == posed.problem.id)
    };
    html! {
        @if record.is_some_and(|it| it.disqualification.is_some()) {
            p.notice {
                (phrase!("The jury has disqualified you.", "Жюри дисквалифицировало вас.").get(lang))
            }
        }
        div.scroll { table.list {
            thead { tr {
                th colspan="2" { (words::problem().get(lang)) }
                th.roomy[is_pupil] { (phrase!("Limits", "Ограничения").get(lang)) }
                @if is_pupil { th { (phrase!("Last attempt", "Последняя попытка").get(lang)) } }
                th.number { (words::score().get(lang)) }
            } }
            tbody { @for posed in &problems.all {
                @let summary = &posed.outline.summary;
                tr {
                    td.tight { span.letter { (Line(&posed.label)) } }
                    th scope="row" {
                        a href=(parts::problem_address(&summary.id)) { (Line(posed.title(lang))) }
                    }
                    td.muted.roomy[is_pupil] { (limits(visit, posed).get(lang)) }
                    @if is_pupil {
                        td { (last_attempt(visit, own.iter().rfind(|it| it.problem == summary.id))) }
                    }
                    td.number { (mark(visit, entry(posed), &summary.max_score, is_pupil)) }
                }
            } }
        } }
    }
}

fn limits(visit: &Visit, posed: &Posed) -> Phrase {
    let (summary, lang) = (&posed.outline.summary, visit.lang);
    let memory = numbers::memory(summary.memory_limit_kib, lang);
    let is_timed = posed.problem.rules.limits.time_from_solutions.is_none();
    match (posed.takes_outputs(), is_timed) {
        (true, _) => phrase!("outputs only", "только ответы"),
        (_, true) => {
            Phrase::verbatim([numbers::time(summary.time_limit_ms, lang), memory].join(", "))
        }
        _ => Phrase::verbatim(memory),
    }
}

fn last_attempt(visit: &Visit, attempt: Option<&Arc<SentAttempt>>) -> Markup {
    html! {
        @if let Some(attempt) = attempt {
            a href={ "/attempts/" (attempt.number) } {
                (parts::status(visit, attempt, parts::feedback(visit)))
            }
            @if attempt.is_practice { " " small { "· " (parts::practice().get(visit.lang)) } }
        }
    }
}

/// What counts so far, out of what the problem is worth.
fn mark(visit: &Visit, entry: Option<&Entry>, most: &Score, is_pupil: bool) -> Markup {
    let lang = visit.lang;
    let entry = entry.filter(|it| !it.attempts.is_empty() || it.amendment.is_some());
    html! {
        @if let Some(tries) = entry.and_then(|it| tries_and_minute(it, lang)) {
            b { (tries) }
        } @else {
            @if let Some(entry) = entry {
                b {
                    (numbers::score(entry.result.score.as_ref().map(Score::rounded), lang))
                } span.muted { " / " }
            } @else if is_pupil {
                span.muted { "— / " }
            }
            span.muted { (numbers::number(most.rounded(), lang)) }
        }
    }
}
