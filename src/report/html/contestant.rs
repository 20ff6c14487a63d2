//! All that is known of one contestant: the body of a feedback page, and the details in report.html.

use super::markup::{Html, html};
use super::stage::Stage;
use super::submission;
use super::widgets::{self, Badge};
use crate::report::points;
use crate::report::wording::Wording;
use crate::results::{NotGraded, SubmissionResult};
use crate::text::show;

pub struct Person<'a> {
    pub name: &'a str,
    pub total: Option<f64>,
    pub results: &'a [SubmissionResult],
    pub not_graded: &'a [NotGraded],
}

pub fn render(out: &mut Html, stage: &Stage, person: &Person) {
    let lang = stage.lang;
    html!(out, "<header class='masthead'><div><p class='kicker'>" (show::line(stage.contest)) "</p>");
    html!(out, "<h1 id='contestant'>" (show::line(person.name)) "</h1></div><p class='total'><b>");
    html!(out, (widgets::score(person.total, lang)) "</b> / " (stage.max_total) "</p></header>");
    if person.total.is_none() {
        let note = lang.pick(
            "There is no total yet: some of the work waits for the jury. That is not a zero.",
            "Итога пока нет: часть работы ждёт решения жюри. Это не ноль.",
        );
        html!(out, "<p class='notice'>" (note) "</p>");
    }

    if stage.problems.len() > 1 {
        html!(out, "<nav class='cards'>");
        for (index, (problem, result)) in stage.problems.iter().zip(person.results).enumerate() {
            html!(out, "<a href='#p" (index) "'><span>" (show::line(&problem.summary.id)) "</span>");
            html!(out, (Badge(result.verdict)) "<b>" (widgets::score(points(result), lang)) "</b></a>");
        }
        html!(out, "</nav>");
    }
    if !person.not_graded.is_empty() {
        let heading = lang.pick("Files that were not graded", "Непроверенные файлы");
        html!(out, "<div class='notice'><b>" (heading) "</b><ul>");
        for file in person.not_graded {
            html!(out, "<li><code>" (show::line(&file.path)) "</code> " (file.reason.get(lang)) "</li>");
        }
        html!(out, "</ul></div>");
    }
    for (index, result) in person.results.iter().enumerate() {
        submission::render(out, stage, index, result);
    }
    if stage.hides_tests {
        let note = lang.pick(
            "Secret tests are shown by number, without their data.",
            "Скрытые тесты показаны по номерам, без данных.",
        );
        html!(out, "<p class='muted'>" (note) "</p>");
    }
    widgets::legend(out, widgets::verdicts_in(person.results.iter()), lang);
}
