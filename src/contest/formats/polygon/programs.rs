//! The checker, interactor, validators and solutions of a Polygon package.

use std::io::Read;

use crate::contest::kinds::{ACCEPTED, ANY, CRASHED, REJECTED, SLOW, WRONG};
use crate::contest::reading::xml::Element;
use crate::contest::reading::{Result, unsupported};
use crate::contest::{Demand, ExampleSolution, HeldBy, JuryProgram, Problem, Protocol};
use crate::files::Source;
use crate::files::{Blob, Folder};
use crate::results::Verdict::{self, Je, Mle, Pa, Tle};
use crate::text::{InputError, names, phrase, show};

/// Resources with these endings serve the statement alone.
const TYPESETTING: [&str; 3] = [".sty", ".tex", ".ftl"];

pub struct Programs<'a> {
    root: Element<'a>,
    package: &'a Folder,
    /// testlib.h and the like.
    resources: Vec<(String, Blob)>,
}

impl<'a> Programs<'a> {
    pub fn new(root: Element<'a>, package: &'a Folder) -> Result<Self> {
        let mut paths = vec!["files/testlib.h"];
        for resource in root.all("files/resources/file") {
            paths.push(resource.needed_attribute("path")?);
        }
        paths.retain(|path| !TYPESETTING.iter().any(|ending| path.ends_with(ending)));
        let named = |path| {
            Some((
                names::last_part(path).to_owned(),
                package.file(path)?.clone(),
            ))
        };
        let mut resources: Vec<_> = paths.into_iter().filter_map(named).collect();
        resources.sort_by(|left, right| left.0.cmp(&right.0));
        resources.dedup_by(|left, right| left.0 == right.0);
        Ok(Self {
            root,
            package,
            resources,
        })
    }

    fn source(&self, program: Element<'_>) -> Result<Source> {
        let source = program.needed("source")?;
        let path = source.needed_attribute("path")?;
        let copy = || self.package.file(program.first("copy")?.attribute("path")?);
        let missing = || {
            source.error(phrase!(
                "{} is not in the package",
                "в пакете нет файла {}",
                show::quote(path)
            ))
        };
        let blob = self.package.file(path).or_else(copy).ok_or_else(missing)?;
        let language = match source.attribute("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => Some("python2".to_owned()),
            kind if kind.starts_with("python.pypy") => Some("pypy".to_owned()),
            _ => None,
        };
        Ok(Source {
            language,
            ..Source::single(names::last_part(path), blob.clone())
        })
    }

    /// The executable that a test's command calls `name`.
    pub fn generator(&self, name: &str, test: Element<'_>) -> Result<Source> {
        let is_meant = |program: &Element<'_>| {
            let path = program.first("source").and_then(|it| it.attribute("path"));
            let file = names::last_part(path.unwrap_or_default());
            file == name || file.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
        };
        let executables = self.root.all("files/executables/executable");
        let solutions = self.root.all("assets/solutions/solution");
        let program = executables.into_iter().chain(solutions).find(is_meant);
        self.with_resources(program.ok_or_else(|| {
            let name = show::quote(name);
            test.error(phrase!(
                "the package has no generator {name}",
                "в пакете нет генератора {name}"
            ))
        })?)
    }

    /// An older testlib takes `--testset` for the name of a report, or refuses to start.
    pub fn checker_knows_groups(&self) -> bool {
        let testlib = self.resources.iter().find(|(name, _)| name == "testlib.h");
        let text = testlib
            .and_then(|(_, file)| file.bytes().ok())
            .unwrap_or_default();
        let checker = self.root.first("assets/checker/source");
        checker
            .and_then(|it| it.attribute("path"))
            .is_some_and(|path| path.ends_with(".cpp"))
            && memchr::memmem::find(&text, b"checker.setTestset").is_some()
    }

    pub fn jury_program(&self, program: Element<'_>) -> Result<JuryProgram> {
        if let Some(kind) = program.attribute("type").filter(|&kind| kind != "testlib") {
            return Err(program.error(unsupported(phrase!(
                "the type {}",
                "тип {}",
                show::quote(kind)
            ))));
        }
        Ok(JuryProgram {
            source: self.with_resources(program)?,
            protocol: Protocol::Testlib,
        })
    }

    fn with_resources(&self, program: Element<'_>) -> Result<Source> {
        let mut source = self.source(program)?;
        let (name, blob) = &source.files[0];
        if name.ends_with(".java") && blob.text(None)?.body.contains("ru.ifmo.testlib") {
            return Err(program.error(unsupported(phrase!(
                "programs written with testlib4j",
                "программы, написанные с testlib4j"
            ))));
        }
        source.resources = self
            .resources
            .iter()
            .filter(|(other, _)| other != name)
            .cloned()
            .collect();
        Ok(source)
    }

    pub fn add_validators(&self, problem: &mut Problem, is_for_windows: bool) {
        for element in [
            self.root.all("assets/validators/validator"),
            self.root.all("assets/validator"),
        ]
        .concat()
        {
            let validator = self.jury_program(element);
            match if is_for_windows {
                validator.and_then(expecting_crlf)
            } else {
                validator
            } {
                Ok(validator) => problem.aids.validators.push(validator),
                Err(reason) => problem.remarks.not_run.push(reason),
            }
        }
        problem.remarks.lacks_validators = !problem.remarks.not_run.is_empty();
    }

    pub fn add_solutions(
        &self,
        problem: &mut Problem,
        testset: Element<'_>,
        entries: &[Option<Element<'_>>],
        not_run: &mut Vec<InputError>,
    ) -> Result<()> {
        for element in self.root.all("assets/solutions/solution") {
            let tag = element.needed_attribute("tag")?;
            let untold = || {
                element.error(phrase!(
                    "nothing is expected of a solution tagged {}",
                    "от решения с меткой {} не ожидается никакого вердикта",
                    show::quote(tag)
                ))
            };
            let (source, (permitted, required)) =
                match (self.source(element), verdicts(tag).ok_or_else(untold)) {
                    (Ok(source), Ok(verdicts)) => (source, verdicts),
                    (Err(reason), _) | (_, Err(reason)) => {
                        not_run.push(reason);
                        continue;
                    }
                };
            if tag == "main" {
                problem.aids.reference = Some(source.clone());
            }
            let mut solution = ExampleSolution::new(
                format!("{tag}/{}", source.files[0].0),
                source,
                permitted,
                required,
            );
            solution.held_by = HeldBy::Either;
            for extra in element.all("extra-tags/extra-tag") {
                let is_elsewhere = extra
                    .attribute("testset")
                    .is_some_and(|name| Some(name) != testset.attribute("name"));
                let Some((permitted, required)) = extra
                    .attribute("tag")
                    .and_then(verdicts)
                    .filter(|_| !is_elsewhere)
                else {
                    continue;
                };
                let group = extra.attribute("group");
                let is_in = |&test: &usize| {
                    group.is_none()
                        || entries[test].and_then(|entry| entry.attribute("group")) == group
                };
                let scope = group
                    .map(|name| phrase!("group {name}", "группа {name}"))
                    .unwrap_or_default();
                let tests = (0..entries.len()).filter(is_in).collect();
                solution.demands.push(Demand::Verdicts {
                    scope,
                    tests,
                    permitted,
                    required,
                });
            }
            problem.aids.solutions.push(solution);
        }
        Ok(())
    }
}

/// testlib demands the line ends of the system that it is built on, unless it is told whose tests it reads.
fn expecting_crlf(mut validator: JuryProgram) -> Result<JuryProgram> {
    let (name, blob) = &mut validator.source.files[0];
    if name.ends_with(".cpp") {
        let mut source = b"#define FOR_WINDOWS\n#line 1\n".to_vec();
        blob.open_tidied()?
            .read_to_end(&mut source)
            .map_err(|error| blob.io_error(&error))?;
        *blob = Blob::in_memory(blob.label(), source);
    }
    Ok(validator)
}

/// The permitted and the required verdicts of a tag.
fn verdicts(tag: &str) -> Option<(Vec<Verdict>, Vec<Verdict>)> {
    let fails_by = |kind: &[Verdict]| ([ACCEPTED, kind].concat(), kind.to_vec());
    Some(match tag {
        "main" | "accepted" => (ACCEPTED.to_vec(), Vec::new()),
        "rejected" => (ANY.to_vec(), [REJECTED, &[Pa]].concat()),
        "wrong-answer" => ([ACCEPTED, WRONG].concat(), [WRONG, &[Pa]].concat()),
        "presentation-error" => fails_by(WRONG),
        "time-limit-exceeded" => fails_by(SLOW),
        "time-limit-exceeded-or-accepted" => ([ACCEPTED, SLOW].concat(), Vec::new()),
        "time-limit-exceeded-or-memory-limit-exceeded" => fails_by(&[Tle, Mle]),
        "memory-limit-exceeded" => fails_by(&[Mle]),
        "runtime-error" => fails_by(CRASHED),
        "failed" => ([ANY, &[Je]].concat(), [CRASHED, &[Je]].concat()),
        _ => return None,
    })
}
