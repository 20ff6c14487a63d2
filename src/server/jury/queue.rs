//! The queue, the attempts that got no score, and rejudging.

use std::sync::Arc;

use maud::{Markup, html};

use crate::report::page::{Badge, Block, Line};
use crate::server::pages::parts;
use crate::server::round::{Progress, SentAttempt};
use crate::server::web::{Refusal, Reply, Visit, redirect, time_of_day};
use crate::text::{Phrase, nouns, phrase};

/// Of each list. The page of attempts has them all.
const SHOWN: usize = 15;

pub fn render(visit: &Visit) -> Markup {
    let (lang, judges) = (visit.lang, !visit.round.setup.collects_only);
    let (button, advice) = match judges {
        true => (
            phrase!("Rejudge", "Перепроверить"),
            phrase!(
                "Reads the contest again and judges what has changed: press it after mending a test, a checker, a statement or contest.toml.",
                "Заново читает олимпиаду и проверяет то, что изменилось: нажмите после исправления теста, чекера, условия или contest.toml."
            ),
        ),
        false => (
            phrase!("Read the contest again", "Перечитать олимпиаду"),
            phrase!(
                "Press it after mending a statement or contest.toml.",
                "Нажмите после исправления условия или contest.toml."
            ),
        ),
    };
    html! {
        @if judges {
            div #unscored data-live { (unscored(visit)) }
            section.card #queue data-live { (queue(visit)) }
        }
        form.card.fields method="post" action="/jury/rejudge" data-stay
            data-done=(phrase!(
                "The contest has been read again.",
                "Олимпиада прочитана заново."
            ).get(lang)) {
            p { button { (button.get(lang)) } }
            p.muted { (advice.get(lang)) }
        }
    }
}

fn queue(visit: &Visit) -> Markup {
    let (lang, mut jobs) = (visit.lang, visit.round.queue());
    jobs.sort_by_key(|it| matches!(it.1, Progress::Waiting));
    let state = visit.round.state();
    let shown = jobs.iter().take(SHOWN);
    let shown: Vec<_> = shown
        .filter_map(|(number, progress)| Some((state.attempt(*number)?.clone(), progress)))
        .collect();
    drop(state);
    let describe = |progress: &Progress| match progress {
        Progress::Waiting => phrase!("waits", "ждёт"),
        Progress::Running { tests_done, .. } => phrase!(
            "running: {} done",
            "выполняется, готово: {}",
            nouns::TEST.count(*tests_done)
        ),
        Progress::Failed(cause) => {
            phrase!("will be tried again: {cause}", "будет повторена: {cause}")
        }
    };
    html! {
        h2 {
            (phrase!("Queue", "Очередь").get(lang)) @if !jobs.is_empty() {
                " " span.count { (jobs.len()) }
            }
        }
        @if jobs.is_empty() {
            p.muted { (phrase!("Everything is judged.", "Всё проверено.").get(lang)) }
        } @else {
            div.scroll { table.list { tbody {
                @for (attempt, progress) in &shown {
                    (row(visit, attempt, &html! { (Block(describe(progress).get(lang))) }))
                }
            } } }
        }
    }
}

/// A JE, or a SKIP for want of a compiler: neither is the pupil's zero.
fn unscored(visit: &Visit) -> Markup {
    let (lang, state) = (visit.lang, visit.round.state());
    let unscored = state
        .attempts
        .iter()
        .rev()
        .filter(|it| !it.is_withdrawn)
        .filter_map(|attempt| {
            let outcome = attempt
                .outcome
                .clone()
                .filter(|it| it.result.score.is_none())?;
            Some((attempt.clone(), outcome))
        });
    let unscored = Vec::from_iter(unscored);
    drop(state);
    html! {
        @if !unscored.is_empty() {
            section.card {
                h2 {
                    (phrase!(
                        "Attempts that could not be scored",
                        "Попытки, которые не удалось оценить"
                    ).get(lang)) " " span.count { (unscored.len()) }
                }
                div.scroll { table.list { tbody {
                    @for (attempt, outcome) in unscored.iter().take(SHOWN) {
                        (row(visit, attempt, &html! { (Badge(outcome.result.verdict)) " "
                            (Block(outcome.result.message.get(lang))) }))
                    }
                } } }
            }
        }
    }
}

fn row(visit: &Visit, attempt: &Arc<SentAttempt>, remark: &Markup) -> Markup {
    let (author, problems) = (
        visit.round.state().people[attempt.person].clone(),
        visit.round.problems(),
    );
    html! {
        tr {
            td.number { a href={ "/attempts/" (attempt.number) } { (attempt.number) } }
            td.tight.roomy { (time_of_day(attempt.time, visit.now, visit.lang)) }
            td { (parts::person_link(&author)) }
            td.tight {
                (Line(problems.find(&attempt.problem).map_or(&attempt.problem, |it| &it.label)))
            }
            td.reason { (remark) }
        }
    }
}

pub async fn rejudge(visit: Visit) -> Reply {
    let refuse = |error| Refusal::bad(Phrase::from(error));
    visit
        .blocking(move |round| round.rejudge().map_err(refuse))
        .await?;
    Ok(redirect("/jury"))
}
