//! Resources that Polygon compiles together with each solution.

use crate::contest::reading::programs::language_by_extension;
use crate::contest::reading::xml::Element;
use crate::contest::reading::{Result, unsupported};
use crate::contest::{Grader, Graders};
use crate::files::{Blob, Folder};
use crate::text::{names, phrase, show};

/// How Polygon's names of compilers begin, and our ids of their languages.
const LANGUAGES: [(&str, &str); 11] = [
    ("cpp", "cpp"),
    ("csharp", "csharp"),
    ("c.", "c"),
    ("java", "java"),
    ("py", "python"),
    ("pas", "pascal"),
    ("delphi", "pascal"),
    ("kotlin", "kotlin"),
    ("rust", "rust"),
    ("go", "go"),
    ("js", "javascript"),
];

pub fn read(root: Element<'_>, package: &Folder) -> Result<Graders> {
    let mut graders = Graders::default();
    for resource in root.all("files/resources/file") {
        let is_named = |path, name| {
            let listed = resource.all(path);
            listed.iter().any(|it| it.attribute("name") == Some(name))
        };
        if !is_named("assets/asset", "solution") {
            continue;
        }
        if is_named("stages/stage", "run") && !is_named("stages/stage", "compile") {
            return Err(resource.error(unsupported(phrase!(
                "files that are given to a solution only when it runs",
                "файлы, которые выдаются решению только при запуске"
            ))));
        }
        let path = resource.needed_attribute("path")?;
        let file = package.file(path).ok_or_else(|| {
            let path = show::quote(path);
            resource.error(phrase!(
                "{path} is not in the package",
                "в пакете нет файла {path}"
            ))
        })?;
        for language in languages(resource.attribute("for-types").unwrap_or("*")) {
            add(&mut graders, language, names::last_part(path), file);
        }
    }
    graders.are_required = graders.by_language.iter().any(|it| !it.secret.is_empty());
    Ok(graders)
}

/// `types` is such as `cpp.*` or `java8;java11`.
fn languages(types: &str) -> Vec<&'static str> {
    let kinds = || types.split([';', ',', ' ']).filter(|kind| !kind.is_empty());
    let is_meant =
        |(start, _): &(&str, _)| kinds().any(|kind| kind == "*" || kind.starts_with(start));
    let mut ids = Vec::from_iter(LANGUAGES.into_iter().filter(is_meant).map(|(_, id)| id));
    ids.dedup();
    ids
}

fn add(graders: &mut Graders, language: &str, name: &str, file: &Blob) {
    let all = &mut graders.by_language;
    let place = all
        .iter()
        .position(|it| it.language.as_deref() == Some(language));
    let place = place.unwrap_or_else(|| {
        all.push(Grader {
            language: Some(language.to_owned()),
            ..Grader::default()
        });
        all.len() - 1
    });
    let (grader, named) = (&mut all[place], (name.to_owned(), file.clone()));
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    let is_main = ["grader", "main", "stub"].contains(&stem.to_lowercase().as_str());
    // In these languages, any other file is a library that the solution itself brings in.
    let is_library = ["python", "pascal", "javascript"].contains(&language) && !is_main;
    if language_by_extension(name) != Some(language) || is_library {
        return grader.public.push(named);
    }
    grader.secret.push(named);
    if is_main {
        grader.main = Some(name.to_owned());
        grader.submission_name = (language != "java").then(|| format!("solution.{extension}"));
    }
}
