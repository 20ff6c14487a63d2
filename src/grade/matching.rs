//! Sorts one contestant's files into their work on each problem. Whatever fits nowhere is listed, never dropped.

use super::class::{Class, Contestant, open_zip};
use super::test_names::{Named, TestNames};
use crate::contest::{Problem, Source};
use crate::files::{Blob, Folder, Refusal};
use crate::results::NotGraded;
use crate::text::{Phrase, names, phrase};

const HEADER_EXTENSIONS: [&str; 4] = ["h", "hpp", "hh", "inc"];
/// A zip in a zip in a zip is not how work is handed in.
const MAX_ZIP_DEPTH: usize = 2;

pub enum Work {
    Missing,
    /// One place for each test.
    Outputs(Vec<Option<Blob>>),
    Program(Source),
    /// The teacher has to decide; this is why.
    Unsettled(Phrase),
}

pub struct Sorted {
    /// One for each problem.
    pub work: Vec<Work>,
    pub not_graded: Vec<NotGraded>,
    /// Whether any file is named as work on some problem.
    pub has_match: bool,
}

pub struct Matcher<'a> {
    class: &'a Class,
    problems: Vec<(&'a Problem, TestNames)>,
    is_source: &'a (dyn Fn(&str) -> bool + Sync),
}

#[derive(Default)]
struct Candidates {
    outputs: Vec<(usize, Blob)>,
    unnamed_outputs: Vec<Blob>,
    programs: Vec<(String, Blob)>,
    headers: Vec<(String, Blob)>,
    unreadable: Option<Phrase>,
}

struct Sorting<'a> {
    matcher: &'a Matcher<'a>,
    contestant: &'a str,
    candidates: Vec<Candidates>,
    not_graded: Vec<NotGraded>,
}

impl<'a> Matcher<'a> {
    pub fn new(class: &'a Class, problems: &'a [Problem], is_source: &'a (dyn Fn(&str) -> bool + Sync)) -> Self {
        Self { class, problems: problems.iter().map(|problem| (problem, TestNames::new(problem))).collect(), is_source }
    }

    pub fn sort(&self, contestant: &Contestant) -> Sorted {
        let candidates = self.problems.iter().map(|_| Candidates::default()).collect();
        let mut sorting = Sorting { matcher: self, contestant: &contestant.name, candidates, not_graded: Vec::new() };
        for hand_in in contestant.open() {
            match hand_in {
                Ok(folder) => sorting.take_folder(&folder, 0),
                Err((label, reason)) => sorting.take_unreadable(None, &label, reason),
            }
        }
        let candidates = std::mem::take(&mut sorting.candidates);
        let has_match = candidates
            .iter()
            .any(|it| !it.outputs.is_empty() || !it.programs.is_empty() || !it.unnamed_outputs.is_empty());
        let work = candidates
            .into_iter()
            .zip(&self.problems)
            .map(|(found, (problem, _))| sorting.settle(problem, found))
            .collect();
        Sorted { work, not_graded: sorting.not_graded, has_match }
    }

    fn problem_called(&self, name: &str) -> Option<usize> {
        let name = names::fold(name);
        self.problems.iter().position(|(problem, _)| names::fold(&problem.id) == name)
    }

    fn holds_work(&self, folder: &Folder) -> bool {
        folder.files.iter().any(|(name, _)| self.problem_called(stem(name)).is_some())
            || folder.folders.iter().any(|inner| self.problem_called(&inner.name).is_some() || self.holds_work(inner))
    }

    /// A source's name without the `.txt` that Notepad may have added.
    fn source_name<'n>(&self, name: &'n str) -> Option<&'n str> {
        [Some(name), names::strip_extension(name, "txt")].into_iter().flatten().find(|name| (self.is_source)(name))
    }

    fn no_such_problem(&self, name: &str) -> Phrase {
        let ids = self.problems.iter().map(|(problem, _)| problem.id.as_str());
        let nearest = names::nearest(name, ids).unwrap_or_default();
        phrase!("no problem '{name}'; did you mean '{nearest}'?", "нет задачи «{name}»; может быть, «{nearest}»?")
    }
}

impl Sorting<'_> {
    fn list(&mut self, label: &str, reason: Phrase) {
        let path = self.matcher.class.relative(label);
        self.not_graded.push(NotGraded { contestant: Some(self.contestant.to_owned()), path, reason });
    }

    /// Lists a file that matches nothing, unless it is litter. A refusal says more than any other reason.
    fn list_stray(&mut self, path: &str, blob: &Blob, reason: impl FnOnce() -> Phrase) {
        let name = path.rsplit('/').next().unwrap_or(path);
        match blob.refusal() {
            Some((_, refusal)) => self.list(blob.label(), refusal.clone()),
            None if names::is_build_litter(name) || names::fold_file(name) == "input.txt" => {}
            None => self.list(blob.label(), reason()),
        }
    }

    /// What cannot be read may hold work on `problem`, or with none named, on any.
    fn take_unreadable(&mut self, problem: Option<usize>, label: &str, reason: Phrase) {
        let path = self.matcher.class.relative(label);
        for (_, candidates) in
            self.candidates.iter_mut().enumerate().filter(|(index, _)| problem.is_none_or(|it| it == *index))
        {
            candidates.unreadable = Some(phrase!("{path}: {reason}", "{path}: {reason:#}"));
        }
        self.list(label, reason);
    }

    /// A contestant's own folder, or one that wraps their work.
    fn take_folder(&mut self, folder: &Folder, zip_depth: usize) {
        let matcher = self.matcher;
        let is_work = |name: &str| matcher.problem_called(name).is_some();
        let has_own_work = folder.files.iter().any(|(name, _)| is_work(stem(name)))
            || folder.folders.iter().any(|it| is_work(&it.name));
        for (name, blob) in &folder.files {
            let problem = matcher.problem_called(stem(name)).filter(|_| !names::is_build_litter(name));
            let is_zip =
                names::strip_extension(name, "zip").is_some() && zip_depth < MAX_ZIP_DEPTH && blob.refusal().is_none();
            match problem {
                _ if is_zip && (problem.is_some() || !has_own_work) => self.take_zip(problem, name, blob, zip_depth),
                Some(problem) => self.take_named_file(problem, name, blob),
                None => self.list_stray(name, blob, || matcher.no_such_problem(stem(name))),
            }
        }
        for inner in &folder.folders {
            match matcher.problem_called(&inner.name) {
                Some(problem) => self.take_problem_folder(problem, inner),
                None if !has_own_work && matcher.holds_work(inner) => self.take_folder(inner, zip_depth),
                None => {
                    for (path, blob) in inner.walk() {
                        self.list_stray(&path, &blob, || matcher.no_such_problem(&inner.name));
                    }
                }
            }
        }
    }

    fn take_zip(&mut self, problem: Option<usize>, name: &str, zip: &Blob, zip_depth: usize) {
        match (open_zip(stem(name), zip), problem) {
            (Ok(folder), Some(problem)) => self.take_problem_folder(problem, &folder),
            (Ok(folder), None) => self.take_folder(&folder, zip_depth + 1),
            (Err((label, reason)), _) => self.take_unreadable(problem, &label, reason),
        }
    }

    /// `lcs.cpp`, or `lcs.out` for a problem of one test.
    fn take_named_file(&mut self, problem: usize, name: &str, blob: &Blob) {
        if let Some(name) = self.matcher.source_name(name) {
            return self.candidates[problem].programs.push((name.to_owned(), blob.clone()));
        }
        match (names::fold_file(name).rsplit_once('.').map(|(_, extension)| extension), blob.refusal()) {
            (Some("out" | "txt"), _) => self.candidates[problem].unnamed_outputs.push(blob.clone()),
            (_, Some((Refusal::Unreadable, reason))) => {
                self.take_unreadable(Some(problem), blob.label(), reason.clone())
            }
            (Some("in"), _) => {}
            _ => self.list_stray(name, blob, unknown_kind),
        }
    }

    fn take_problem_folder(&mut self, index: usize, folder: &Folder) {
        let matcher = self.matcher;
        let (problem, tests) = &matcher.problems[index];
        // A zip of the folder `lcs`, unpacked into `lcs`.
        if let ([], [inner]) = (folder.files.as_slice(), folder.folders.as_slice())
            && matcher.problem_called(&inner.name) == Some(index)
        {
            return self.take_problem_folder(index, inner);
        }
        for (path, blob) in folder.walk() {
            let name = path.rsplit('/').next().unwrap_or(&path);
            let candidates = &mut self.candidates[index];
            match tests.classify(&path) {
                _ if names::is_build_litter(name) => {}
                Named::Test(test) => candidates.outputs.push((test, blob)),
                Named::Unnamed => candidates.unnamed_outputs.push(blob),
                _ if let Some(name) = matcher.source_name(name) => candidates.programs.push((name.to_owned(), blob)),
                _ if HEADER_EXTENSIONS.iter().any(|extension| names::strip_extension(name, extension).is_some()) => {
                    candidates.headers.push((name.to_owned(), blob));
                }
                Named::CopyOfInput => {}
                _ if let Some((Refusal::Unreadable, reason)) = blob.refusal() => {
                    self.take_unreadable(Some(index), blob.label(), reason.clone())
                }
                Named::Unknown(name) => self.list_stray(&path, &blob, || no_such_test(problem, &name)),
                Named::InTest(test) => self.list_stray(&path, &blob, || {
                    let test = &problem.tests[test].name;
                    phrase!(
                        "not an output; did you mean '{test}/Output.txt'?",
                        "это не ответ; может быть, «{test}/Output.txt»?"
                    )
                }),
                Named::Other if is_copy_of_input(problem, &blob) => {}
                Named::Other => self.list_stray(&path, &blob, unknown_kind),
            }
        }
    }

    fn settle(&mut self, problem: &Problem, found: Candidates) -> Work {
        let Candidates { mut outputs, mut unnamed_outputs, mut programs, headers, mut unreadable } = found;
        if problem.tests.len() == 1 && programs.is_empty() {
            outputs.extend(unnamed_outputs.drain(..).map(|blob| (0, blob)));
        }
        for blob in unnamed_outputs {
            let place = format!("{}/{}/Output.txt", problem.id, problem.tests[0].name);
            self.list(
                blob.label(),
                phrase!(
                    "which test is it for? Name it like '{place}'",
                    "неясно, к какому тесту; нужно имя вида «{place}»"
                ),
            );
        }
        if problem.interactor.is_some() {
            for (_, blob) in outputs.drain(..) {
                self.list(
                    blob.label(),
                    phrase!("this problem is interactive and takes a program", "задача интерактивная: нужна программа"),
                );
            }
        }
        for blob in outputs.iter().map(|(_, blob)| blob).chain(programs.iter().map(|(_, blob)| blob)) {
            if let Some((refusal, reason)) = blob.refusal() {
                self.list(blob.label(), reason.clone());
                let path = self.matcher.class.relative(blob.label());
                unreadable = unreadable
                    .or((refusal == Refusal::Unreadable).then(|| phrase!("{path}: {reason}", "{path}: {reason:#}")));
            }
        }
        programs.retain(|(_, blob)| blob.refusal().is_none());
        if programs.is_empty() {
            headers.iter().for_each(|(_, blob)| self.list(blob.label(), unknown_kind()));
        }
        outputs.sort_by_key(|&(test, _)| test);
        let mut slots = vec![None; problem.tests.len()];
        let mut clashes = Vec::new();
        for same_test in outputs.chunk_by(|left, right| left.0 == right.0) {
            let (test, mut blobs) = (same_test[0].0, same_test.iter().map(|(_, blob)| blob).collect::<Vec<_>>());
            // Inputs handed out as 01.txt come back beside 01.out.
            let is_input = |blob: &Blob| blob.hash().is_ok_and(|hash| Ok(hash) == problem.tests[test].input.hash());
            if blobs.len() > 1 && blobs.iter().filter(|blob| !is_input(blob)).count() == 1 {
                blobs.retain(|blob| !is_input(blob));
            }
            slots[test] = Some(blobs[0].clone());
            clashes.extend((blobs.len() > 1).then_some(blobs));
        }
        if programs.len() + usize::from(!outputs.is_empty()) > 1 {
            clashes.push(programs.iter().map(|(_, blob)| blob).chain(outputs.first().map(|(_, blob)| blob)).collect());
        }
        let clashes: Vec<Phrase> = clashes.iter().map(|rivals| self.list_rivals(rivals)).collect();
        match (unreadable.or(clashes.into_iter().next()), programs.pop()) {
            (Some(reason), _) => Work::Unsettled(reason),
            (None, Some((name, blob))) => Work::Program(Source { resources: headers, ..Source::single(&name, blob) }),
            (None, None) if outputs.is_empty() => Work::Missing,
            (None, None) => Work::Outputs(slots),
        }
    }

    fn list_rivals(&mut self, rivals: &[&Blob]) -> Phrase {
        let paths = rivals.iter().map(|blob| self.matcher.class.relative(blob.label())).collect::<Vec<_>>().join(", ");
        let reason =
            phrase!("more than one candidate ({paths}); keep one", "несколько вариантов ({paths}); оставьте один");
        rivals.iter().for_each(|blob| self.list(blob.label(), reason.clone()));
        reason
    }
}

/// The name without its extension, and without a `.txt` after that.
fn stem(name: &str) -> &str {
    let name = names::strip_extension(name, "txt").filter(|shorter| shorter.contains('.')).unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_copy_of_input(problem: &Problem, blob: &Blob) -> bool {
    let mut same_size = problem.tests.iter().filter(|test| blob.size().is_ok_and(|size| Ok(size) == test.input.size()));
    same_size.any(|test| test.input.hash() == blob.hash())
}

fn no_such_test(problem: &Problem, name: &str) -> Phrase {
    let (id, nearest) =
        (&problem.id, names::nearest(name, problem.tests.iter().map(|test| &*test.name)).unwrap_or_default());
    phrase!(
        "no test '{name}' in '{id}'; did you mean '{nearest}'?",
        "в задаче «{id}» нет теста «{name}»; может быть, «{nearest}»?"
    )
}

fn unknown_kind() -> Phrase {
    phrase!("neither an output nor a program in a known language", "это не ответ и не программа на известном языке")
}
