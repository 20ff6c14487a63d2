//! A pupil's attempts, and one attempt with as much of its result as the visitor may see.

use std::sync::Arc;

use axum::extract::Path;
use maud::{Markup, html};

use super::parts;
use crate::report::page::{self, Line};
use crate::report::{ContestantPages, Feedback};
use crate::results::SubmissionResult;
use crate::server::limits;
use crate::server::round::{Posed, SentAttempt};
use crate::server::web::{Refusal, Reply, Visit, download_file, time_of_day};
use crate::text::{Result, phrase};

pub async fn list(visit: Visit) -> Reply {
    let (id, title) = (visit.person()?.id, phrase!("My attempts", "Мои попытки"));
    let shows_any = parts::sees_problems(&visit);
    let own = Vec::from_iter(
        visit
            .round
            .state()
            .attempts_of(id)
            .rev()
            .filter(|_| shows_any)
            .cloned(),
    );
    let (shown, pager) = parts::paged(&visit, &own);
    let body = html! {
        section.card #attempts data-live {
            h1 { (title.get(visit.lang)) } (parts::attempts(&visit, shown)) (pager)
        }
    };
    Ok(visit.live_page(&title, body))
}

/// A classmate's attempt is as good as none.
fn find(visit: &Visit, number: &str) -> Result<Arc<SentAttempt>, Refusal> {
    let (who, number) = (visit.person()?, parts::number(number)?);
    let attempt = visit.round.state().attempt(number).cloned();
    let is_open =
        |it: &Arc<SentAttempt>| !it.is_withdrawn && (who.is_jury() || it.person == who.id);
    attempt.filter(is_open).ok_or_else(Refusal::not_found)
}

pub async fn page(visit: Visit, Path(number): Path<String>) -> Reply {
    let (attempt, own) = (find(&visit, &number)?, visit.clone());
    let title = phrase!("Attempt {}", "Попытка {}", attempt.number);
    let heading = visit.lang.write(&title);
    let body = visit
        .blocking(move |_| render(&own, &attempt, &heading))
        .await?;
    Ok(visit.live_page(&title, body))
}

fn render(visit: &Visit, attempt: &SentAttempt, heading: &str) -> Result<Markup> {
    let (lang, round, feedback) = (visit.lang, &visit.round, parts::feedback(visit));
    let (problems, files) = (round.problems(), round.files(attempt)?);
    let author = round.state().people[attempt.person].clone();
    let judged = problems
        .find(&attempt.problem)
        .and_then(|it| judged(visit, attempt, it, feedback));
    let source = files
        .first()
        .filter(|_| attempt.extension.is_some() && judged.is_none());
    let source = source.map(|(_, file)| file.excerpt(limits::SOURCE_BYTES, round.setup.encoding));
    let late = phrase!(
        "This attempt came after the time was up, so it is outside the standings.",
        "Попытка отправлена, когда время уже вышло, поэтому она вне зачёта."
    );
    let to_come = phrase!("The result comes later.", "Результат будет объявлен позже.");
    Ok(html! {
        header {
            h1 { (heading) }
            p.muted {
                @if visit.is_jury() { (parts::person_link(&author)) " · " }
                a.link href=(parts::problem_address(&attempt.problem)) {
                    (Line(&parts::problem_called(&attempt.problem, &problems, visit)))
                }
                " · " (Line(&parts::language(attempt, &problems, visit))) " · " (time_of_day(attempt.time, visit.now, lang))
            }
        }
        @if attempt.is_practice { p.notice { (late.get(lang)) } }
        div.stack #result data-live aria-live="polite" {
            @if let Some(judged) = judged { (judged) } @else {
                section.card {
                    p {
                        b { (parts::status(visit, attempt, feedback)) }
                        @if round.setup.collects_only
                            || attempt.outcome.as_ref().is_some_and(|it| it.told(feedback).is_none()) {
                            ". " (to_come.get(lang))
                        }
                    }
                    @if let Some(source) = &source { div { (page::listing(&source.text)) } }
                }
            }
        }
        div.row {
            @for (index, (name, _)) in files.iter().enumerate() {
                a.button href={ "/attempts/" (attempt.number) "/files/" (index) } { "↓ " (Line(name)) }
            }
            @if visit.is_jury() && !round.setup.collects_only {
                form method="post" action={ "/jury/attempts/" (attempt.number) "/rejudge" } {
                    button { (phrase!("Judge it again", "Перепроверить").get(lang)) }
                }
            }
        }
    })
}

/// None while there is nothing to tell.
fn judged(
    visit: &Visit,
    attempt: &SentAttempt,
    posed: &Posed,
    feedback: Feedback,
) -> Option<Markup> {
    attempt.outcome.as_ref()?.told(feedback)?;
    let summary = &posed.outline.summary;
    // After the tests were mended, an old result would put a secret test in a sample's place.
    let fits = |it: &SubmissionResult| {
        it.tests
            .iter()
            .map(|it| &*it.name)
            .eq(summary.tests.iter().map(|it| &*it.name))
    };
    let result = visit.round.full_result(attempt.number).filter(fits)?;
    let pages = ContestantPages::new("", std::slice::from_ref(summary), feedback, visit.lang);
    Some(pages.attempt(0, &result))
}

pub async fn file(visit: Visit, Path((number, index)): Path<(String, String)>) -> Reply {
    let (attempt, index) = (find(&visit, &number)?, parts::number(&index)?);
    let stem = format!("{}-{}", attempt.problem, attempt.number);
    let files = visit.blocking(move |round| round.files(&attempt)).await?;
    let (name, file) = files
        .into_iter()
        .nth(index)
        .ok_or_else(Refusal::not_found)?;
    download_file(&visit, &format!("{stem}-{}", name.replace('/', "-")), file).await
}
