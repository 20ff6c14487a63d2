//! Gathers a problem's candidates from the files and folders that are named for it.

use super::{Offer, Outputs, Sorting, hint, no_source, unknown_kind};
use crate::files::{Blob, Refusal};
use crate::intake::file_kinds::{
    is_header, is_litter, is_misnamed_program, is_named_as_input, looks_like_code,
    stands_in_for_source, stem,
};
use crate::intake::finds::Find;
use crate::intake::handed::Work;
use crate::intake::naming::{marks, stamps, words};
use crate::intake::node::Node;
use crate::intake::test_names::Named;
use crate::intake::unpacking::strip_archive;
use crate::text::{Phrase, names, phrase};
use crate::toolchains::is_project_litter;

impl Sorting<'_> {
    /// Lists a file that matches nothing, unless it is litter. A refusal says more than any other reason.
    pub(super) fn list_stray(&mut self, path: &str, blob: &Blob, reason: impl FnOnce() -> Phrase) {
        let name = path.rsplit('/').next().unwrap_or(path);
        match blob.refusal() {
            Some((_, refusal)) => self.list(blob.label(), refusal.clone()),
            None if is_litter(name, blob) || is_named_as_input(name) || is_project_litter(name) => {
            }
            None => self.list(blob.label(), reason()),
        }
    }

    fn take_unreadable(&mut self, problem: usize, label: &str, reason: &Phrase) {
        self.candidates[problem].unreadable = Some(self.list_unread(label, reason.clone()));
    }

    /// A program may bring in helpers from among the `unmatched`.
    pub(super) fn take(&mut self, problem: usize, find: &Find, unmatched: &[Find]) {
        match find.node.as_file() {
            Some(blob) if self.known.is_source(&find.name) => {
                self.take_source(problem, find, blob, unmatched)
            }
            Some(blob) => self.take_file(problem, find, blob),
            None => self.take_folder(problem, find, &find.node),
        }
    }

    /// Where the outputs of this find go: with all others, unless it is a run or a version of its own.
    fn outputs(&mut self, problem: usize, find: &Find) -> &mut Outputs {
        let (_, version) = marks::strip_path(&find.name);
        let own = stamps::find(&find.name).map(|it| it.0);
        let sent = own
            .filter(|_| find.sent == Default::default())
            .unwrap_or(find.sent);
        let is_apart = version != Some(0) || sent != Default::default();
        let key = if is_apart { find.node.label() } else { "" };
        let outputs = self.candidates[problem]
            .outputs
            .entry(key.to_owned())
            .or_default();
        outputs.sent = sent;
        outputs
    }

    /// `lcs.out` for a problem of one test, or `lcs_01.out`.
    fn take_file(&mut self, problem: usize, find: &Find, blob: &Blob) {
        let folded = names::fold_file(&find.name);
        let extension = folded.rsplit_once('.').map_or("", |it| it.1);
        let is_one_output = self.known.has_one_test(problem) && !extension.is_empty();
        match (extension, blob.refusal()) {
            (_, None)
                if !(is_one_output && extension == "txt")
                    && is_misnamed_program(&find.name, blob) =>
            {
                let reason = phrase!(
                    "it looks like a program, but has no language's extension; rename it",
                    "похоже на программу, но у файла нет расширения языка; переименуйте его"
                );
                self.take_doubtful(problem, find, blob, reason);
            }
            ("out" | "txt", _) if self.known.has_contest() => {
                match self.test_at_end(problem, &find.name) {
                    Some(test) => self.outputs(problem, find).named.push((test, blob.clone())),
                    None => self.outputs(problem, find).unnamed.push(blob.clone()),
                }
            }
            (_, Some((Refusal::Unreadable, reason))) => {
                self.take_unreadable(problem, blob.label(), reason)
            }
            _ if find.is_run => self.take_doubtful(problem, find, blob, unknown_kind()),
            (_, None) if stands_in_for_source(&find.name) => {
                self.candidates[problem].doubt = Some(self.list_unread(blob.label(), no_source()));
            }
            _ => self.list_stray(&find.name, blob, unknown_kind),
        }
    }

    /// A run is an attempt whatever it holds.
    fn take_doubtful(&mut self, problem: usize, find: &Find, blob: &Blob, reason: Phrase) {
        let reason = self.list_unread(blob.label(), reason);
        if !find.is_run {
            self.suspect(&[problem], Some(blob), &reason);
            self.candidates[problem].doubt = Some(reason);
            return;
        }
        let offer = Offer {
            label: self.path(blob.label()),
            work: Work::Unsettled(reason),
            sent: find.sent,
            may_be_copy: false,
        };
        self.candidates[problem].offers.push(offer);
    }

    /// The test whose number follows the problem in a name.
    fn test_at_end(&self, problem: usize, name: &str) -> Option<usize> {
        let words = words::split(stem(name));
        let (last, before) = words.split_last().filter(|it| it.0.is_digits())?;
        let mut mentions = self.known.problems.mentions(before).into_iter();
        let is_marked = marks::strip(stem(name)).version != Some(0);
        (!is_marked && mentions.any(|it| it.meaning.problem == problem)).then_some(())?;
        self.known.test_called(problem, &last.text)
    }

    pub(super) fn take_folder(&mut self, problem: usize, find: &Find, folder: &Node) {
        let known = self.known;
        if folder.is_archive()
            && let Some(fault) = folder.fault()
        {
            let reason = self.list_unread(folder.label(), fault.clone());
            self.suspect(&[problem], None, &reason);
            // A zip could always be read, so a damaged one may well be the work that counts.
            let candidates = &mut self.candidates[problem];
            match names::strip_extension(&folder.name, "zip").is_some() || find.is_run {
                true => candidates.unreadable = Some(reason),
                false => candidates.doubt = Some(reason),
            }
            return;
        }
        let files = folder.walk();
        if let Some(inner) = self.wrapped(problem, folder, &files) {
            return self.take_folder(problem, find, inner);
        }
        let (mut sources, mut archives, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let mut outputs = Vec::new();
        for (path, blob) in files {
            let name = path.rsplit('/').next().unwrap_or(&path);
            let named = known
                .tests
                .get(problem)
                .map_or(Named::Other, |it| it.classify(&path));
            match named {
                _ if is_litter(name, &blob) => {}
                _ if strip_archive(&path).is_some()
                    && !path.contains('/')
                    && blob.refusal().is_none() =>
                {
                    archives.push(blob)
                }
                _ if known.is_source(name) || is_header(name) => sources.push((path, blob)),
                Named::Test(test) => outputs.push((test, blob)),
                Named::Unnamed => self.outputs(problem, find).unnamed.push(blob),
                Named::CopyOfInput => {}
                named => others.push((path, blob, named)),
            }
        }
        let has_outputs = !outputs.is_empty();
        if has_outputs {
            self.outputs(problem, find).named.append(&mut outputs);
        }
        let has_programs = self.take_project(problem, find, folder.label(), sources);
        for (path, blob, named) in others {
            if !(has_programs && is_project_litter(&path)) {
                self.take_other(problem, &path, &blob, named, !has_programs && !has_outputs);
            }
        }
        for blob in archives {
            let node = folder
                .children()
                .iter()
                .find(|it| it.label() == blob.label());
            match node.filter(|_| !has_outputs && !has_programs) {
                Some(node) => self.take_folder(problem, find, node),
                None => self.list(blob.label(), unknown_kind()),
            }
        }
    }

    /// The one folder that holds all of `files`, unless it is a test's: `lcs.zip` often holds `lcs/`.
    fn wrapped<'n>(
        &self,
        problem: usize,
        folder: &'n Node,
        files: &[(String, Blob)],
    ) -> Option<&'n Node> {
        let (name, _) = files.first()?.0.split_once('/')?;
        let tests = self.known.tests.get(problem)?;
        let is_inside = |(path, _): &(String, Blob)| {
            path.split_once('/').is_some_and(|it| it.0 == name)
                && !matches!(tests.classify(path), Named::Test(_) | Named::InTest(_))
        };
        let is_wrapper = self
            .known
            .problems
            .called(name)
            .is_some_and(|it| it.problem == problem && name.parse::<u64>().is_err())
            || (folder.is_archive()
                && name.parse::<u64>().is_err()
                && !is_project_litter(&files[0].0));
        let is_wrapper = is_wrapper && files.iter().all(is_inside);
        is_wrapper
            .then(|| {
                folder
                    .children()
                    .iter()
                    .find(|it| it.is_folder() && !it.children().is_empty())
            })?
            .map(|it| &**it)
    }

    /// A file in a problem's folder that is neither an output nor a source.
    fn take_other(
        &mut self,
        problem: usize,
        path: &str,
        blob: &Blob,
        named: Named,
        is_all_there_is: bool,
    ) {
        let matcher = self.matcher;
        match named {
            _ if let Some((Refusal::Unreadable, reason)) = blob.refusal() => {
                self.take_unreadable(problem, blob.label(), reason);
            }
            _ if is_all_there_is && looks_like_code(blob) => {
                self.candidates[problem].doubt =
                    Some(self.list_unread(blob.label(), unknown_kind()));
            }
            _ if is_all_there_is && stands_in_for_source(path) => {
                self.candidates[problem].doubt = Some(self.list_unread(blob.label(), no_source()));
            }
            Named::Unknown(name) => self.list_stray(path, blob, || {
                let (near, problem) = (
                    &matcher.known.tests[problem].near,
                    &matcher.problems[problem],
                );
                let hint = hint(near.find(&name).map(|it| &*problem.tests[it].name));
                let id = &problem.id;
                phrase!(
                    "no test '{name}' in '{id}'{hint}",
                    "в задаче «{id}» нет теста «{name}»{hint}"
                )
            }),
            Named::InTest(test) => self.list_stray(path, blob, || {
                let test = &matcher.problems[problem].tests[test].name;
                phrase!(
                    "not an output; did you mean '{test}/Output.txt'?",
                    "это не ответ; может быть, «{test}/Output.txt»?"
                )
            }),
            _ if matcher
                .inputs
                .get(problem)
                .is_some_and(|it| it.has(&matcher.problems[problem], blob)) => {}
            _ => self.list_stray(path, blob, unknown_kind),
        }
    }
}
