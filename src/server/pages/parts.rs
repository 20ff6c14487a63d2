//! What several pages are made of.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use maud::{Markup, html};

use crate::handout::address;
use crate::report::page::{Badge, Block, Line};
use crate::report::{Feedback, numbers, words};
use crate::results::{Score, Verdict};
use crate::server::limits;
use crate::server::round::{Message, Person, Posed, Problems, SentAttempt};
use crate::server::web::{Refusal, Visit, time_of_day};
use crate::text::{Phrase, phrase};

const PAGE_ROWS: usize = 100;

/// The number in a path or a field.
pub fn number(written: &str) -> Result<usize, Refusal> {
    written.parse().map_err(|_| Refusal::not_found())
}

/// How much of a result this visitor is told.
pub fn feedback(visit: &Visit) -> Feedback {
    match visit.is_jury() {
        true => Feedback::Everything,
        false => visit.round.state().feedback(visit.now),
    }
}

/// Whether the visitor may know what the problems are.
pub fn sees_problems(visit: &Visit) -> bool {
    visit.is_jury() || visit.round.state().has_started(visit.now)
}

pub fn problem_address(id: &str) -> String {
    format!("/problems/{}", address(id).replace('/', "%2F"))
}

/// `A. Sum`.
pub fn problem_name(posed: &Posed, visit: &Visit) -> String {
    [&posed.label, posed.title(visit.lang)].join(". ")
}

/// By its bare id, if it is no longer in the contest.
pub fn problem_called(id: &str, problems: &Problems, visit: &Visit) -> String {
    problems
        .find(id)
        .map_or_else(|| id.to_owned(), |it| problem_name(it, visit))
}

/// A list to choose a problem from, where `none` is the choice of none.
pub fn problem_choice(visit: &Visit, none: &Phrase, chosen: Option<&str>) -> Markup {
    let problems = visit.round.problems();
    let shown = if sees_problems(visit) {
        &problems.all[..]
    } else {
        &[]
    };
    html! {
        label {
            (words::problem().get(visit.lang))
            select name="problem" {
                option value="" { (none.get(visit.lang)) }
                @for posed in shown {
                    @let id = &posed.problem.id;
                    option value=(id) selected[chosen == Some(id)] {
                        (Line(&problem_name(posed, visit)))
                    }
                }
            }
        }
    }
}

/// The rows of the page that the address asks for, and links to the pages beside it.
pub fn paged<'a, T>(visit: &Visit, rows: &'a [T]) -> (&'a [T], Markup) {
    let (lang, pages) = (visit.lang, rows.len().div_ceil(PAGE_ROWS).max(1));
    let asked = visit.query("page").and_then(|it| it.parse().ok());
    let page = asked.unwrap_or(1_usize).clamp(1, pages);
    let link = |page: usize| visit.link_with("page", &page.to_string());
    let links = html! {
        @if pages > 1 {
            nav.pager {
                @if page > 1 {
                    a href=(link(page - 1)) rel="prev" { (phrase!("← Previous", "← Назад").get(lang)) }
                }
                span.muted {
                    (phrase!("Page {page} of {pages}", "Страница {page} из {pages}").get(lang))
                }
                @if page < pages {
                    a href=(link(page + 1)) rel="next" { (phrase!("Next →", "Дальше →").get(lang)) }
                }
            }
        }
    };
    (
        rows.chunks(PAGE_ROWS).nth(page - 1).unwrap_or_default(),
        links,
    )
}

/// What has become of an attempt, as far as `feedback` tells.
pub fn status(visit: &Visit, attempt: &SentAttempt, feedback: Feedback) -> Markup {
    let lang = visit.lang;
    html! {
        @match attempt.outcome.as_ref().map(|it| it.told(feedback)) {
            Some(Some(verdict)) => {
                (Badge(verdict)) " "
                @if feedback == Feedback::Samples && verdict != Verdict::Ce {
                    small { (phrase!("on the samples", "на примерах").get(lang)) }
                } @else {
                    small.roomy { (verdict.meaning().get(lang)) }
                }
            }
            None if !visit.round.setup.collects_only => span.waits {
                (phrase!("being judged", "проверяется").get(lang))
            },
            _ => (phrase!("received", "получено").get(lang)),
        }
    }
}

pub fn practice() -> Phrase {
    phrase!("outside the standings", "вне зачёта")
}

/// A table of attempts. The jury's also says whose they are.
pub fn attempts(visit: &Visit, attempts: &[Arc<SentAttempt>]) -> Markup {
    let (lang, problems, feedback) = (visit.lang, visit.round.problems(), feedback(visit));
    let author = |it: &SentAttempt| visit.round.state().people[it.person].clone();
    let score = |it: &SentAttempt| {
        Some(
            it.outcome
                .as_ref()?
                .result
                .score
                .as_ref()
                .map(Score::rounded),
        )
    };
    html! {
        @if attempts.is_empty() {
            p.muted { (phrase!("There are no attempts yet.", "Попыток пока нет.").get(lang)) }
        } @else {
            div.scroll { table.list {
                thead { tr {
                    th.number { "№" }
                    th.roomy[visit.is_jury()] { (words::time().get(lang)) }
                    @if visit.is_jury() { th { (words::contestant().get(lang)) } }
                    th { (words::problem().get(lang)) }
                    th.roomy { (phrase!("Language", "Язык").get(lang)) }
                    th { (words::verdict().get(lang)) }
                    @if feedback.gives_scores() { th.number { (words::score().get(lang)) } }
                } }
                tbody { @for attempt in attempts {
                    @let (address, posed) = (format!("/attempts/{}", attempt.number), problems.find(&attempt.problem));
                    tr {
                        td.number { a href=(address) { (attempt.number) } }
                        td.tight.roomy[visit.is_jury()] { (time_of_day(attempt.time, visit.now, lang)) }
                        @if visit.is_jury() { td { (person_link(&author(attempt))) } }
                        td { a href=(address) {
                            (Line(posed.map_or(&attempt.problem, |it| &it.label)))
                            @if let Some(posed) = posed {
                                span.roomy { ". " (Line(posed.title(lang))) }
                            }
                        } }
                        td.roomy { (Line(&language(attempt, &problems, visit))) }
                        td {
                            (status(visit, attempt, feedback))
                            @if attempt.is_practice { " " small { "· " (practice().get(lang)) } }
                        }
                        @if feedback.gives_scores() {
                            td.number {
                                @if let Some(score) = score(attempt) { (numbers::score(score, lang)) }
                            }
                        }
                    }
                } }
            } }
        }
    }
}

pub fn language(attempt: &SentAttempt, problems: &Problems, visit: &Visit) -> String {
    match &attempt.extension {
        Some(extension) => problems
            .language_of(extension)
            .map_or(extension, |it| &it.entry.name)
            .clone(),
        None => visit.lang.write(phrase!("outputs", "ответы")),
    }
}

/// For the jury.
pub fn person_link(person: &Person) -> Markup {
    html! { a.link href={ "/jury/people/" (person.id) } { (Line(person.name())) } }
}

/// A question, an answer or an announcement, under the line `by`.
pub fn said(visit: &Visit, message: &Message, by: &Markup) -> Markup {
    let problem = message
        .problem
        .as_ref()
        .filter(|_| message.reply_to.is_none());
    html! {
        div.said.by-jury[message.from.is_none()] {
            p.muted {
                (by) " · " (time_of_day(message.time, visit.now, visit.lang))
                @if let Some(id) = problem {
                    " · " (Line(&problem_called(id, &visit.round.problems(), visit)))
                }
            }
            p { (Block(&message.text)) }
        }
    }
}

/// Each question with the answers to it, and each announcement alone. The one that changed last comes first.
pub fn threads(messages: impl Iterator<Item = Arc<Message>>) -> Vec<(usize, Vec<Arc<Message>>)> {
    let mut threads = BTreeMap::<_, Vec<_>>::new();
    for message in messages {
        threads
            .entry(message.reply_to.unwrap_or(message.number))
            .or_default()
            .push(message);
    }
    let mut threads = Vec::from_iter(threads);
    threads.sort_by_key(|(_, all)| Reverse(all.last().map(|it| it.number)));
    threads
}

/// Who a message of the jury's is from, and to whom.
pub fn from_jury(message: &Message) -> Phrase {
    match (message.reply_to, message.to) {
        (None, _) => phrase!("Announcement", "Объявление"),
        (_, None) => phrase!("The jury’s answer, to everyone", "Ответ жюри для всех"),
        _ => phrase!("The jury’s answer", "Ответ жюри"),
    }
}

/// A login and a password to copy down.
pub fn credentials(person: &Person, visit: &Visit) -> Markup {
    html! {
        dl.facts-list {
            dt { (phrase!("Login", "Логин").get(visit.lang)) } dd.secret { (person.login) }
            dt { (phrase!("Password", "Пароль").get(visit.lang)) } dd.secret { (person.password) }
        }
    }
}

/// A name and a class to fill in.
pub fn name_fields(visit: &Visit) -> Markup {
    let most = limits::NAME_CHARACTERS;
    html! {
        label.wide {
            (phrase!("Surname and first name", "Фамилия и имя").get(visit.lang))
            input name="name" required maxlength=(most) autocomplete="off";
        }
        label {
            (phrase!("Class", "Класс").get(visit.lang))
            input name="class" size="6" maxlength=(most) autocomplete="off";
        }
    }
}
