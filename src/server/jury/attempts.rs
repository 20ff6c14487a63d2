//! Everyone's attempts.

use std::sync::Arc;

use axum::extract::Path;
use maud::html;

use crate::report::words;
use crate::results::Verdict;
use crate::server::pages::parts;
use crate::server::round::SentAttempt;
use crate::server::web::{Refusal, Reply, Visit, redirect};
use crate::text::{Error, phrase};

pub async fn page(visit: Visit) -> Reply {
    let (lang, title, any) = (visit.lang, words::attempts(), phrase!("All", "Все"));
    let person = visit
        .query("person")
        .map(|it| parts::number(&it))
        .transpose()?;
    let problem = visit.query("problem");
    let verdict = visit
        .query("verdict")
        .and_then(|it| Verdict::from_code(&it));
    let is_wanted = |it: &&Arc<SentAttempt>| {
        !it.is_withdrawn
            && person.is_none_or(|id| id == it.person)
            && problem.as_ref().is_none_or(|id| *id == it.problem)
            && (verdict.is_none() || verdict == it.outcome.as_ref().map(|it| it.result.verdict))
    };
    let found = Vec::from_iter(
        visit
            .round
            .state()
            .attempts
            .iter()
            .rev()
            .filter(is_wanted)
            .cloned(),
    );
    let (shown, pager) = parts::paged(&visit, &found);
    let body = html! {
        section.card {
            h1 { (title.get(lang)) }
            form.row {
                @if let Some(id) = person { input type="hidden" name="person" value=(id); }
                (parts::problem_choice(&visit, &any, problem.as_deref()))
                label {
                    (words::verdict().get(lang))
                    select name="verdict" {
                        option value="" { (any.get(lang)) }
                        @for each in Verdict::ALL {
                            option selected[verdict == Some(each)] { (each.code()) }
                        }
                    }
                }
                button { (phrase!("Show", "Показать").get(lang)) }
                @if person.is_some() {
                    a.button href="/jury/attempts" {
                        (phrase!("Everyone’s", "Все участники").get(lang))
                    }
                }
            }
            div.stack #attempts data-live { (parts::attempts(&visit, shown)) (pager) }
        }
    };
    Ok(visit.live_page(&title, body))
}

pub async fn rejudge(visit: Visit, Path(number): Path<String>) -> Reply {
    let number = parts::number(&number)?;
    let attempt = visit
        .round
        .state()
        .attempt(number)
        .cloned()
        .ok_or_else(Refusal::not_found)?;
    let judged = visit.blocking(move |round| {
        round.judge_afresh(&attempt);
        Ok::<_, Error>(())
    });
    judged.await?;
    Ok(redirect(&format!("/attempts/{number}")))
}
