//! A form's fields, however the browser encoded them.

use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Request};

use super::origin::header;
use super::refusal::Refusal;
use crate::text::{names, phrase};

pub struct Fields(Vec<Field>);

struct Field {
    name: String,
    /// None for a text.
    file: Option<String>,
    bytes: Bytes,
}

impl<S: Send + Sync> FromRequest<S> for Fields {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let unreadable = || {
            Refusal::bad(phrase!(
                "The form could not be read.",
                "Не удалось прочитать данные формы."
            ))
        };
        read(request).await.map(Self).ok_or_else(unreadable)
    }
}

async fn read(request: Request) -> Option<Vec<Field>> {
    let kind = header(request.headers(), "content-type").unwrap_or_default();
    if !kind.starts_with("multipart/") {
        let body = Bytes::from_request(request, &()).await.ok()?;
        let fields = form_urlencoded::parse(&body).map(|(name, text)| Field {
            name: name.into_owned(),
            file: None,
            bytes: text.into_owned().into(),
        });
        return Some(fields.take(MOST_FIELDS).collect());
    }
    let (mut parts, mut fields) = (
        Multipart::from_request(request, &()).await.ok()?,
        Vec::new(),
    );
    while let Some(part) = parts.next_field().await.ok()? {
        (fields.len() < MOST_FIELDS).then_some(())?;
        fields.push(Field {
            name: part.name().unwrap_or_default().to_owned(),
            file: part.file_name().map(str::to_owned),
            bytes: part.bytes().await.ok()?,
        });
    }
    Some(fields)
}

/// More than any problem has outputs.
const MOST_FIELDS: usize = 2000;

impl Fields {
    /// Empty if there is none.
    pub fn text(&self, name: &str) -> String {
        self.texts(name).next().unwrap_or_default()
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = String> {
        let found = self
            .0
            .iter()
            .filter(move |it| it.name == name && it.file.is_none());
        found.map(|it| String::from_utf8_lossy(&it.bytes).into_owned())
    }

    /// Each with its own name, without the folders that an old browser adds.
    pub fn files(&self, name: &str) -> Vec<(String, Bytes)> {
        let file = |field: &Field| {
            let own = names::last_part(field.file.as_deref()?);
            (field.name == name && !own.is_empty()).then(|| (own.to_owned(), field.bytes.clone()))
        };
        self.0.iter().filter_map(file).collect()
    }
}
