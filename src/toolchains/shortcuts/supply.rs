//! Finding aids in the cache, and making those that are due. No compile waits while another makes one.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::Shortcut;
use super::aid::Aid;
use super::demand::Demand;
use crate::results::Fingerprint;
use crate::toolchains::Runner;
use crate::toolchains::memo::Memo;
use crate::toolchains::program::Recipe;

/// What a command knows of aids, by their keys.
#[derive(Default)]
pub struct Aids {
    found: Memo<Fingerprint, Option<PathBuf>>,
    demands: Mutex<HashMap<Fingerprint, Demand>>,
}

impl Runner {
    /// The first of `aids` that is there, or that is due and can be made.
    pub(super) fn best_aid(&self, recipe: &Recipe, aids: &[Aid]) -> Option<Shortcut> {
        aids.iter().find_map(|aid| {
            let folder = self.find_aid(aid).or_else(|| {
                let is_due = self.with_demand(aid, |demand| demand.claim(aid.design.break_even));
                is_due.then(|| self.make_aid(recipe, aid))?
            })?;
            Some(Shortcut {
                flags: (aid.design.using)(&folder),
                readable: Some(folder),
            })
        })
    }

    pub(super) fn find_aid(&self, aid: &Aid) -> Option<PathBuf> {
        let look = || Some(self.aids_area()?.entry(aid.key)).filter(|it| aid.is_whole_in(it));
        self.aids.found.get(aid.key, look).filter(|it| it.is_dir())
    }

    pub(super) fn with_demand<T>(&self, aid: &Aid, act: impl FnOnce(&mut Demand) -> T) -> T {
        let earlier = || Some(self.tally(aid)?.metadata().ok()?.len());
        let demands = self.aids.demands.lock();
        let mut demands = demands.unwrap_or_else(PoisonError::into_inner);
        let demand = demands.entry(aid.key);
        act(demand.or_insert_with(|| Demand::after(earlier().unwrap_or(0))))
    }

    /// Counts a compile that the aid would have sped up.
    pub(super) fn note_missed(&self, aid: &Aid) {
        self.with_demand(aid, Demand::miss);
        if let (Some(area), Some(tally)) = (self.aids_area(), self.tally(aid)) {
            let is_new = !tally.exists();
            let opened = File::options().append(true).create(true).open(tally);
            if opened.and_then(|mut tally| tally.write_all(b".")).is_ok() && is_new {
                area.has_grown(aid.key, 0);
            }
        }
    }

    /// The file that has a byte for each compile that did without the aid.
    fn tally(&self, aid: &Aid) -> Option<PathBuf> {
        Some(self.aids_area()?.entry(aid.key).with_extension("missed"))
    }

    /// Nothing of `wanting` but its compiler and flags goes into it.
    fn make_aid(&self, wanting: &Recipe, aid: &Aid) -> Option<PathBuf> {
        let (area, design) = (self.aids_area()?, &aid.design);
        let draft = area.draft_folder().ok()?;
        let is_made = self.make_by_design(wanting, design, draft.path());
        // One that cannot be made is tried again only when as many compiles have missed it.
        let _ = fs::remove_file(self.tally(aid)?);
        is_made.then_some(())?;
        aid.seal(draft.path()).ok()?;

        // Another command may have been quicker, or a damaged one may be in the way.
        let entry = area.entry(aid.key);
        if fs::rename(&draft, &entry).is_err() && !aid.is_whole_in(&entry) {
            let _ = fs::remove_dir_all(&entry);
            fs::rename(&draft, &entry).ok()?;
        }
        area.prune();
        self.aids.found.set(aid.key, Some(entry.clone()));
        self.with_demand(aid, |demand| *demand = Demand::default());
        Some(entry)
    }
}
