//! The class is the truth: an attempt that the journal missed is found there, and one that was
//! taken away is withdrawn.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::Round;
use super::change::{Change, Person, SentAttempt};
use crate::files::{file_name, is_system_litter};
use crate::intake::{Register, RunName};
use crate::records::resolve;
use crate::text::{InputError, Result, nouns, phrase, show};

/// A file in a pupil's folder that is named as an attempt: whose it is, whether it is practice, and its name.
type Filed = (usize, bool, String);

impl Round {
    pub(super) fn follow_class(&self) -> Result<()> {
        let writer = self.writer();
        let state = self.state();
        let (pupils, attempts) = (
            Vec::from_iter(state.pupils().cloned()),
            state.attempts.clone(),
        );
        drop(state);
        let (mut filed, mut changes) = (self.filed(&pupils)?, Vec::new());
        for pupil in pupils {
            let is_present = self.setup.class.join(&pupil.folder).is_dir();
            if is_present != pupil.is_present {
                changes.push(Change::Person(Arc::new(Person {
                    is_present,
                    ..Person::clone(&pupil)
                })));
            }
        }
        for attempt in &attempts {
            let key = (
                attempt.person,
                attempt.is_practice,
                attempt.name().to_string(),
            );
            let is_withdrawn = filed.remove(&key).is_none();
            if is_withdrawn != attempt.is_withdrawn {
                let changed = SentAttempt {
                    is_withdrawn,
                    outcome: None,
                    ..SentAttempt::clone(attempt)
                };
                changes.push(Change::Attempt(Arc::new(changed)));
            }
        }
        let mut found = Vec::from_iter(filed);
        found.sort_by_key(|(_, name)| (name.order, name.time));
        for (number, ((person, is_practice, _), name)) in (attempts.len() + 1..).zip(found) {
            changes.push(Change::Attempt(Arc::new(self.found(
                number,
                person,
                is_practice,
                name,
            ))));
        }
        writer.commit(changes)
    }

    /// Warns of any other work in the class, which only `grade` will see.
    fn filed(&self, pupils: &[Arc<Person>]) -> Result<HashMap<Filed, RunName>> {
        let (mut filed, mut others) = (HashMap::new(), Vec::new());
        for (pupil, is_practice) in pupils.iter().flat_map(|it| [(it, false), (it, true)]) {
            for name in names_in(&self.setup.shelf(is_practice).join(&pupil.folder))? {
                match RunName::parse(&name) {
                    Some(run) => _ = filed.insert((pupil.id, is_practice, name), run),
                    None => others.push(format!("{}/{name}", pupil.folder)),
                }
            }
        }
        let mut known: HashSet<_> = pupils.iter().map(|it| it.folder.as_str()).collect();
        known.insert(Register::FILE_NAME);
        let roster = self.setup.roster.as_deref().map(resolve);
        let is_other = |it: &String| {
            !known.contains(&**it) && Some(resolve(&self.setup.class.join(it))) != roster
        };
        others.extend(names_in(&self.setup.class)?.into_iter().filter(is_other));
        if let Some(first) = others.first() {
            let (first, count) = (show::line(first), nouns::FILE.count(others.len()));
            self.complain(phrase!(
                "the class holds work that was not sent in this round ({count}, such as {first}); `olymp grade` counts it, but the standings here do not",
                "в папке класса есть работы, отправленные не в этом туре ({count}, например {first}); `olymp grade` их учтёт, а здешняя таблица результатов — нет"
            ).into());
        }
        Ok(filed)
    }

    fn found(&self, number: usize, person: usize, is_practice: bool, name: RunName) -> SentAttempt {
        let mut attempt = SentAttempt {
            number,
            person,
            problem: name.problem,
            time: name.time,
            order: name.order,
            extension: name.extension,
            bytes: 0,
            digest: String::new(),
            is_practice,
            is_withdrawn: false,
            outcome: None,
        };
        // Its sender got no answer, and may well send it again.
        if let Ok(parcel) = self.parcel(&attempt) {
            (attempt.bytes, attempt.digest) = (parcel.bytes(), parcel.digest());
        }
        attempt
    }
}

/// Without litter. A folder that does not exist has none.
pub fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listed => listed.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let entries = entries.map_err(|error| InputError::io(folder.display(), &error))?;
    let names = entries.iter().map(|it| file_name(&it.file_name()));
    Ok(names.filter(|it| !is_system_litter(it)).collect())
}
