//! The keys that choose a kind of task, and those that name graders.

use toml::Spanned;

use super::config::{Config, GraderTable, ManagerTable, TaskWord, WordOr, mistake};
use super::programs::Programs;
use crate::contest::{
    Channel, Checker, Grader, Graders, Interactor, MAX_PROCESSES, Protocol, Rules, Task,
};
use crate::files::Blob;
use crate::text::{InputError, names, phrase};

const MAX_PASSES: usize = 1000;

impl Programs<'_> {
    /// To be called once the checker and the interactor are attached.
    pub fn attach_task(&self, config: &Config, rules: &mut Rules) -> Result<(), InputError> {
        if let Some(key) = &config.task {
            let has_rival =
                config.interactor.is_some() || config.passes.is_some() || config.manager.is_some();
            if has_rival {
                let cause = phrase!(
                    "this cannot go with interactor, passes or manager",
                    "не сочетается с interactor, passes и manager"
                );
                return Err(mistake(self.text, "task", key, cause));
            }
            rules.task = match key.get_ref() {
                TaskWord::Batch => Task::Batch,
                TaskWord::OutputOnly => Task::OutputOnly,
            };
        }
        if let Some(key) = &config.manager {
            if config.interactor.is_some() || config.passes.is_some() || config.checker.is_some() {
                let cause = phrase!(
                    "a manager gives the score itself, so it cannot go with checker, interactor or passes",
                    "менеджер сам выставляет балл, поэтому не сочетается с checker, interactor и passes"
                );
                return Err(mistake(self.text, "manager", key, cause));
            }
            rules.task = self.communication(key)?;
        }
        if let Some(key) = &config.passes {
            rules.task = self.multi_pass(key, rules)?;
        }
        if !config.graders.is_empty() {
            let graders = config
                .graders
                .iter()
                .map(|(language, table)| self.grader(language, table));
            rules.graders = Graders {
                by_language: graders.collect::<Result<_, _>>()?,
                are_required: true,
            };
        }
        Ok(())
    }

    fn communication(&self, key: &Spanned<WordOr<ManagerTable>>) -> Result<Task, InputError> {
        let (path, language, processes, channel) = match key.get_ref() {
            WordOr::Word(path) => (path, &None, 1, Channel::default()),
            WordOr::Table(it) => (
                &it.program,
                &it.language,
                it.processes.unwrap_or(1),
                it.channel,
            ),
        };
        if !(1..=MAX_PROCESSES).contains(&processes) {
            let cause = phrase!(
                "processes is from 1 to {MAX_PROCESSES}",
                "processes может быть от 1 до {MAX_PROCESSES}"
            );
            return Err(mistake(self.text, "manager", key, cause));
        }
        let manager = self.source("manager", key, path, language)?;
        Ok(Task::Communication {
            manager,
            processes,
            channel,
        })
    }

    fn multi_pass(&self, key: &Spanned<usize>, rules: &Rules) -> Result<Task, InputError> {
        let (passes, wrong) = (*key.get_ref(), |cause| {
            Err(mistake(self.text, "passes", key, cause))
        });
        if !(2..=MAX_PASSES).contains(&passes) {
            return wrong(phrase!(
                "give a number from 2 to {MAX_PASSES}",
                "укажите число от 2 до {MAX_PASSES}"
            ));
        }
        let interactor = match (&rules.task, &rules.checker) {
            (Task::Interactive(Interactor::Program(interactor)), _) => Some(interactor.clone()),
            (Task::MultiPass { interactor, .. }, _) => interactor.clone(),
            (Task::Batch, Checker::Program(checker)) if checker.protocol == Protocol::Icpc => None,
            _ => {
                return wrong(phrase!(
                    "this needs an interactor that is a program, or a checker with protocol = \"icpc\"",
                    "для этого нужна программа-интерактор или чекер с protocol = \"icpc\""
                ));
            }
        };
        Ok(Task::MultiPass { passes, interactor })
    }

    fn grader(&self, language: &str, table: &GraderTable) -> Result<Grader, InputError> {
        let files = |paths: &[Spanned<String>]| -> Result<Vec<_>, InputError> {
            paths.iter().map(|path| self.grader_file(path)).collect()
        };
        if let Some(name) = &table.submission
            && !names::is_plain_file_name(name.get_ref())
        {
            let cause = phrase!(
                "give a file's name, with no folder",
                "укажите имя файла без папки"
            );
            return Err(mistake(self.text, "submission", name, cause));
        }
        let secret = files(&table.files)?;
        Ok(Grader {
            language: Some(language.to_owned()),
            main: secret
                .first()
                .filter(|_| !table.library)
                .map(|(name, _)| name.clone()),
            secret,
            public: files(&table.public)?,
            submission_name: table.submission.clone().map(Spanned::into_inner),
        })
    }

    /// Under its bare name, as it will lie beside the submission.
    fn grader_file(&self, path: &Spanned<String>) -> Result<(String, Blob), InputError> {
        let written = path.get_ref();
        let name = names::last_part(written);
        match &self.source("graders", path, written, &None)?.files[..] {
            [(own, file)] if own.eq_ignore_ascii_case(name) => Ok((name.to_owned(), file.clone())),
            _ => {
                let cause = phrase!(
                    "'{written}' is a folder; list its files",
                    "«{written}» — это папка; перечислите её файлы"
                );
                Err(mistake(self.text, "graders", path, cause))
            }
        }
    }
}
