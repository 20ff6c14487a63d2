//! What olymp took a contest and its problems to be, in a few lines.

use super::Contest;
use crate::contest::{Checker, Comparison, Interactor, Io, Problem, Spacing, Task, Test};
use crate::files::Source;
use crate::results::Leniency;
use crate::text::nouns::{self, Noun};
use crate::text::{Phrase, names, phrase, show};

const POINT: Noun = Noun::new(["point", "points"], ["балл", "балла", "баллов"]);
const GROUP: Noun = Noun::new(["group", "groups"], ["группе", "группах", "группах"]);

impl Contest {
    /// A line for each of `problems`, then one for each thing that their files left to a guess.
    pub fn understood(&self, problems: &[Problem]) -> Vec<Phrase> {
        let mut lines: Vec<Phrase> = problems.iter().map(Problem::in_brief).collect();
        let mut guesses: Vec<(&Phrase, Vec<&str>)> = Vec::new();
        for problem in problems {
            for guess in &problem.remarks.guesses {
                match guesses.iter_mut().find(|(known, _)| *known == guess) {
                    Some((_, ids)) => ids.push(&problem.id),
                    None => guesses.push((guess, vec![&problem.id])),
                }
            }
        }
        for (guess, ids) in guesses {
            lines.push(Phrase::of(format_args!(
                "{}: {guess}",
                show::line(&ids.join(", "))
            )));
        }
        let unlisted = self.others.iter().map(|entry| entry.id.as_str());
        if self.file.is_some() && !self.others.is_empty() {
            let ids = Vec::from_iter(unlisted).join(", ");
            lines.push(phrase!(
                "Left out: {}",
                "Не входят в тур: {}",
                show::line(&ids)
            ));
        }
        lines
    }
}

impl Problem {
    /// Its names, format, tests, limits, files and checker, on one line.
    pub fn in_brief(&self) -> Phrase {
        let rules = &self.rules;
        let mut names = self.id.clone();
        if !self.aliases.is_empty() {
            names += &format!(" ({})", self.aliases.join(", "));
        }
        let mut parts = vec![
            self.remarks.format.clone(),
            self.tests_and_points(),
            self.limits(),
        ];
        if rules.task.has_answers() && !matches!(rules.task, Task::OutputOnly) {
            parts.push(files(&rules.io));
        }
        parts.push(self.judged_by());
        parts.extend(match rules.leniency {
            Leniency::Strict => Some(phrase!("strict", "строгая проверка")),
            Leniency::Usual => None,
            Leniency::Lenient => Some(phrase!("lenient", "мягкая проверка")),
        });
        Phrase::of(format_args!(
            "{}: {}",
            show::line(&names),
            Phrase::join(&parts, "; ")
        ))
    }

    fn tests_and_points(&self) -> Phrase {
        if self.aids.script.is_some() {
            return phrase!("tests not built yet", "тесты ещё не созданы");
        }
        let scoring = &self.rules.scoring;
        let (tests, most) = (
            nouns::TEST.count(self.tests.len()),
            scoring.max_score().rounded(),
        );
        let points = match most.fract() == 0.0 {
            true => POINT.count(most as u64),
            false => phrase!("{} points", "{} балла", show::decimal(most)),
        };
        match scoring.group_count() {
            0 => Phrase::of(format_args!("{tests}, {points}")),
            count => phrase!(
                "{tests} in {}, {points}",
                "{tests} в {}, {points}",
                GROUP.count(count)
            ),
        }
    }

    fn limits(&self) -> Phrase {
        let limits = &self.rules.limits;
        let seconds =
            |time: &std::time::Duration| phrase!("{} s", "{} с", show::decimal(time.as_secs_f64()));
        let mut parts = vec![match limits.time_from_solutions {
            Some(_) => phrase!("time by the jury's solutions", "время по решениям жюри"),
            None => seconds(&limits.time),
        }];
        for (language, time) in &self.rules.time_limit_for {
            parts.push(Phrase::of(format_args!(
                "{} {}",
                show::line(language),
                seconds(time)
            )));
        }
        parts.push(show::bytes(limits.memory_bytes));
        let has_own = |test: &Test| test.time_limit.is_some() || test.memory_bytes.is_some();
        if self.tests.iter().any(has_own) {
            parts.push(phrase!("less on some tests", "на некоторых тестах меньше"));
        }
        Phrase::join(&parts, ", ")
    }

    fn judged_by(&self) -> Phrase {
        let checker = match &self.rules.checker {
            Checker::Builtin(_) => phrase!("built-in rules", "встроенные правила"),
            Checker::Program(program) => phrase!("checker {}", "чекер {}", name(&program.source)),
            Checker::General(how) => comparison(how),
        };
        match &self.rules.task {
            Task::Batch => checker,
            Task::OutputOnly => phrase!("outputs only; {checker}", "только ответы; {checker}"),
            Task::Interactive(Interactor::Builtin(_)) => {
                phrase!("built-in interactor", "встроенный интерактор")
            }
            Task::Interactive(Interactor::Program(program)) => {
                phrase!("interactor {}", "интерактор {}", name(&program.source))
            }
            Task::MultiPass { passes, .. } => {
                phrase!(
                    "up to {passes} runs on a test",
                    "запусков на тесте: до {passes}"
                )
            }
            Task::Communication { manager, .. } => {
                phrase!("manager {}", "менеджер {}", name(manager))
            }
        }
    }
}

fn name(source: &Source) -> String {
    show::line(names::last_part(&source.label)).into_owned()
}

fn files(io: &Io) -> Phrase {
    let way = |file: &Option<String>, has_stream: bool, stream: &str| match file
        .as_deref()
        .map(show::line)
    {
        Some(file) if has_stream => phrase!("{file} or {stream}", "{file} или {stream}"),
        Some(file) => Phrase::verbatim(file),
        None => Phrase::verbatim(stream),
    };
    let input = way(&io.input_file, io.stdin, "stdin");
    let output = way(&io.output_file, io.stdout, "stdout");
    Phrase::join([&input, &output], ", ")
}

fn comparison(how: &Comparison) -> Phrase {
    let mut said = match how.spacing {
        Spacing::Lines | Spacing::FilledLines | Spacing::Indented => {
            phrase!("compared by lines", "сравнение по строкам")
        }
        Spacing::Tokens => phrase!("compared by words", "сравнение по словам"),
        Spacing::Exact | Spacing::Strict => phrase!("compared exactly", "точное сравнение"),
    };
    if how.ignore_case {
        said = phrase!("{said} in any case", "{said} без учёта регистра");
    }
    match how.absolute_error.or(how.relative_error) {
        Some(error) => phrase!("{said}, to {error:e}", "{said}, с точностью {error:e}"),
        None => said,
    }
}
