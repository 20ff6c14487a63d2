//! The list of classes, and the taking of a new one.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use axum::Extension;
use axum::extract::Multipart;
use axum::extract::multipart::{Field, MultipartError, MultipartRejection};
use axum::http::StatusCode;
use maud::html;

use super::desk::{Desk, Status};
use super::opened::section_title;
use super::shelf::Batch;
use super::{forms, grading};
use crate::records;
use crate::report::page::Line;
use crate::server::limits;
use crate::server::round::Round;
use crate::server::web::{Refusal, Reply, Visit, redirect};
use crate::text::{Error, Phrase, names, phrase, show};

pub async fn page(visit: Visit, Extension(desk): Extension<Arc<Desk>>) -> Reply {
    let listed = visit.blocking(move |round| {
        let with_state = |batch: Batch| (state(round, &desk, &batch), batch);
        Ok::<Vec<_>, Refusal>(
            Batch::all(&round.setup)
                .into_iter()
                .map(with_state)
                .collect(),
        )
    });
    let (listed, lang, title) = (listed.await?, visit.lang, section_title());
    let most = show::bytes(limits::CLASS_BYTES as u64);
    let advice = phrase!(
        "An archive with everyone's work as it was collected, up to {most}. It is graded on this contest's problems, apart from the round.",
        "Архив с работами всех участников в том виде, в каком их собрали, до {most}. Работы проверяются по задачам этой олимпиады отдельно от тура."
    );
    let fields = html! {
        div.row {
            label.wide {
                (phrase!("Archive", "Архив").get(lang))
                input type="file" name="class" required;
            }
            button.main { (phrase!("Grade", "Проверить").get(lang)) }
        }
    };
    let body = html! {
        h1 { (title.get(lang)) }
        section.card {
            table.list #classes {
                thead { tr { th { (phrase!("Work", "Работы").get(lang)) } th { (phrase!("State", "Состояние").get(lang)) } } }
                tbody {
                    @for (state, batch) in &listed {
                        tr {
                            th { a href=(batch.address()) { (Line(batch.title().get(lang))) } }
                            td { (state.get(lang)) }
                        }
                    }
                }
            }
        }
        section.card {
            h2 { (phrase!("Grade collected work", "Проверить собранные работы").get(lang)) }
            p.muted { (advice.get(lang)) }
            (forms::post("/jury/batch", lang, &fields))
        }
    };
    Ok(visit.page(&title, body))
}

fn state(round: &Round, desk: &Desk, batch: &Batch) -> Phrase {
    match desk.status(batch) {
        Some(Status::Working(_)) => phrase!("being graded", "идёт проверка"),
        _ if grading::is_up_to_date(round, batch) => phrase!("graded", "проверено"),
        _ if records::has_been_in(&batch.results) => {
            phrase!("to be graded again", "нужно проверить заново")
        }
        _ => phrase!("no report yet", "отчёта ещё нет"),
    }
}

pub async fn receive(
    visit: Visit,
    Extension(desk): Extension<Arc<Desk>>,
    parts: Result<Multipart, MultipartRejection>,
) -> Reply {
    let no_file = || Refusal::bad(phrase!("Choose an archive.", "Выберите архив."));
    let mut parts = parts.map_err(|_| no_file())?;
    let field = parts.next_field().await.map_err(cut_short)?;
    let field = field.ok_or_else(no_file)?;
    let name = field.file_name().map(names::last_part);
    let name = name
        .filter(|it| !it.is_empty())
        .ok_or_else(no_file)?
        .to_owned();
    let draft = visit
        .blocking(|round| Batch::draft_folder(&round.setup))
        .await?;
    let archive = draft.path().join("archive");
    save(field, &archive).await?;
    let lang = visit.lang;
    let received = visit.blocking(move |round| {
        let received = Batch::receive(&round.setup, &name, &archive);
        drop(draft);
        let (batch, left_out) = received.map_err(|it| Refusal::bad(it.into()))?;
        desk.change_and_grade(round, &batch, lang, || Ok(left_out))?;
        Ok::<_, Refusal>(batch)
    });
    Ok(redirect(&received.await?.address()))
}

/// The archive goes to the disk as it comes, so that its size costs no memory.
async fn save(mut field: Field<'_>, to: &Path) -> Result<(), Refusal> {
    let mut file = File::create_new(to).map_err(Error::from)?;
    while let Some(chunk) = field.chunk().await.map_err(cut_short)? {
        tokio::task::block_in_place(|| file.write_all(&chunk)).map_err(Error::from)?;
    }
    Ok(())
}

fn cut_short(error: MultipartError) -> Refusal {
    let most = show::bytes(limits::CLASS_BYTES as u64);
    match error.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(
            status,
            phrase!(
                "An archive may be up to {most}.",
                "Размер архива не может быть больше {most}."
            ),
        ),
        _ => Refusal::bad(phrase!(
            "The archive did not arrive whole. Send it again.",
            "Архив дошёл не целиком. Отправьте его ещё раз."
        )),
    }
}
