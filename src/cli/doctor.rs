//! `olymp doctor`.

use std::io::IsTerminal;

use serde_json::json;

use super::run::RunArgs;
use super::{Exit, Globals, console};
use crate::report::terminal::{self, Align, BOLD, DIM, paint};
use crate::results::Verdict;
use crate::sandbox::Protection;
use crate::text::{Lang, Phrase, Result, phrase, show};
use crate::toolchains::LanguageStatus;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!("Print the findings as JSON", "Вывести сведения в формате JSON"))]
    #[arg(long)]
    json: bool,
    #[arg(help = help!(
        "Where programs cannot be confined, try each compiler all the same",
        "Испытать компиляторы, даже если песочница не работает"
    ))]
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let contest = globals.contest()?;
    let runner = |no_sandbox| {
        let running = RunArgs {
            no_sandbox,
            ..RunArgs::default()
        };
        running.runner(&contest, globals, Vec::new())
    };
    let confining = runner(false)?;
    if std::io::stderr().is_terminal() {
        console::note(phrase!(
            "Trying each compiler. The first time, this may take half a minute",
            "Проверка компиляторов. В первый раз она может занять полминуты"
        ));
    }
    let protections = confining.protections();
    let languages = match protections {
        Err(_) if args.no_sandbox => runner(true)?.survey(true),
        _ => confining.survey(protections.is_ok()),
    };
    if args.json {
        console::finish_with_data(format!("{:#}\n", as_json(&languages, &protections)).as_bytes())?;
    } else {
        let lang = console::stdout_lang();
        console::finish(&format!(
            "{}\n{}",
            language_table(&languages, lang),
            protection_table(&protections, lang)
        ))?;
    }
    Ok(Exit::Done)
}

fn status(language: &LanguageStatus) -> (Phrase, Verdict) {
    match (&language.version, &language.fault) {
        (None, _) => (phrase!("missing", "нет"), Verdict::Pa),
        (_, Some(_)) => (phrase!("broken", "сбой"), Verdict::Wa),
        _ => (phrase!("ok", "есть"), Verdict::Ac),
    }
}

fn language_table(languages: &[LanguageStatus], lang: Lang) -> String {
    let row = |language: &LanguageStatus| {
        let (word, colour) = status(language);
        let extensions: Vec<_> = language
            .extensions
            .iter()
            .map(|extension| format!(".{extension}"))
            .collect();
        let chosen_by = if language.id == "pypy" && extensions.is_empty() {
            "--pypy".into()
        } else if let (Some(backed), []) = (&language.backs, extensions.as_slice()) {
            lang.write(phrase!("after {backed}", "после {backed}"))
        } else {
            extensions.join(" ")
        };
        let tool = language
            .tool
            .as_ref()
            .map(|tool| tool.display().to_string())
            .unwrap_or_default();
        let version = show::shorten(language.version.as_deref().unwrap_or_default(), 48);
        let mut row = vec![format!(
            "  {}",
            paint(terminal::verdict_style(colour), word.get(lang))
        )];
        row.extend(
            [&language.id, &language.name, &chosen_by, &*version]
                .map(|cell: &str| show::line(cell).into_owned()),
        );
        row.extend(
            language
                .tool
                .is_some()
                .then(|| paint(DIM, &show::line(&tool))),
        );
        row
    };
    let rows: Vec<_> = languages.iter().map(row).collect();
    let faults = languages
        .iter()
        .filter_map(|language| language.fault.as_ref());
    let faults: String = faults
        .map(|fault| {
            format!(
                "  {}\n",
                show::block(fault.get(lang)).replace('\n', "\n    ")
            )
        })
        .collect();
    format!(
        "{}\n{}{faults}",
        paint(BOLD, phrase!("Languages", "Языки").get(lang)),
        terminal::table(&rows, &[Align::Left])
    )
}

fn protection_table(protections: &Result<Vec<Protection>>, lang: Lang) -> String {
    let row = |protection: &Protection| {
        let (word, colour) = if protection.active {
            (phrase!("on", "вкл"), Verdict::Ac)
        } else {
            (phrase!("off", "выкл"), Verdict::Pa)
        };
        let word = paint(terminal::verdict_style(colour), word.get(lang));
        vec![
            format!("  {word}"),
            lang.write(&protection.name),
            show::line(&lang.write(&protection.detail)).into_owned(),
        ]
    };
    let (body, conclusion) = match protections {
        Ok(layers) => (
            terminal::table(&layers.iter().map(row).collect::<Vec<_>>(), &[Align::Left]),
            phrase!(
                "Programs run confined.",
                "Программы запускаются в песочнице."
            ),
        ),
        Err(reason) => (
            format!("  {}\n", show::block(&lang.write(reason))),
            phrase!(
                "Programs cannot be confined here. Outputs can still be graded.",
                "Песочница на этом компьютере не работает. Готовые ответы проверять можно."
            ),
        ),
    };
    let heading = paint(BOLD, phrase!("Protections", "Защита").get(lang));
    format!("{heading}\n{body}{}\n", conclusion.get(lang))
}

fn as_json(
    languages: &[LanguageStatus],
    protections: &Result<Vec<Protection>>,
) -> serde_json::Value {
    let language = |language: &LanguageStatus| {
        json!({
            "id": language.id,
            "name": language.name,
            "extensions": language.extensions,
            "status": status(language).0.get(Lang::En),
            "version": language.version,
            "path": language.tool.as_ref().map(|tool| tool.to_string_lossy()),
            "message": language.fault.as_ref().map_or("", |fault| fault.get(Lang::En)),
        })
    };
    let protection = |layer: &Protection| {
        json!({
            "name": Lang::En.write(&layer.name),
            "active": layer.active,
            "detail": Lang::En.write(&layer.detail),
        })
    };
    json!({
        "format": 1,
        "languages": languages.iter().map(language).collect::<Vec<_>>(),
        "confined": protections.is_ok(),
        "message": protections.as_ref().err().map(ToString::to_string).unwrap_or_default(),
        "protections": protections.iter().flatten().map(protection).collect::<Vec<_>>(),
    })
}
