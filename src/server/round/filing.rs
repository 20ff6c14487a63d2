//! Attempts on the disk. One appears in its pupil's folder whole, or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Round;
use super::change::SentAttempt;
use super::handed::Parcel;
use super::journal::sync_folder;
use crate::contest::Problem;
use crate::files::{Blob, Folder, Links, Source};
use crate::judge::Work;
use crate::text::Result;

/// Among the pupils' folders, so that it is on the same disk. No reader of a class looks into it.
pub const DRAFTS: &str = ".olymp-drafts";
const DRAFT: &str = "draft";
const OUTPUT: &str = "Output.txt";

/// An attempt that is on the disk, but not yet in its place. Dropping it removes it.
pub struct Draft(TempDir);

impl Draft {
    pub fn write(shelf: &Path, parcel: &Parcel) -> io::Result<Self> {
        let write = |path: &Path, bytes: &[u8]| {
            let mut file = File::create_new(path)?;
            file.write_all(bytes).and_then(|()| file.sync_all())
        };
        fs::create_dir_all(shelf.join(DRAFTS))?;
        let folder = tempfile::tempdir_in(shelf.join(DRAFTS))?;
        let draft = folder.path().join(DRAFT);
        match parcel {
            Parcel::Program { bytes, .. } => write(&draft, bytes)?,
            Parcel::Outputs(outputs) => {
                for (test, bytes) in outputs {
                    fs::create_dir_all(draft.join(test))?;
                    write(&draft.join(test).join(OUTPUT), bytes)?;
                    sync_folder(&draft.join(test))?;
                }
                sync_folder(&draft)?;
            }
        }
        Ok(Self(folder))
    }

    pub fn put(&self, place: &Path) -> io::Result<()> {
        place.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(self.0.path().join(DRAFT), place)
    }

    pub fn take_back(&self, place: &Path) -> io::Result<()> {
        fs::rename(place, self.0.path().join(DRAFT))
    }
}

impl Round {
    /// Its path within the class, as `grade` has it.
    pub fn label(&self, attempt: &SentAttempt) -> String {
        format!(
            "{}/{}",
            self.state().people[attempt.person].folder,
            attempt.name()
        )
    }

    pub(super) fn place(&self, attempt: &SentAttempt) -> PathBuf {
        self.setup
            .shelf(attempt.is_practice)
            .join(self.label(attempt))
    }

    /// The source under the name that it is compiled by, or each output as `test/Output.txt`.
    pub fn files(&self, attempt: &SentAttempt) -> Result<Vec<(String, Blob)>> {
        let place = self.place(attempt);
        Ok(match attempt.name().source_name() {
            Some(name) => vec![(name, Blob::on_disk_as(&self.label(attempt), &place))],
            None => Folder::read(&place, Links::Refuse)?.walk(),
        })
    }

    /// The attempt as it was sent.
    pub(super) fn parcel(&self, attempt: &SentAttempt) -> Result<Parcel> {
        let mut outputs = BTreeMap::new();
        for (path, file) in self.files(attempt)? {
            let bytes = file.bytes()?;
            if let Some(extension) = attempt.extension.clone() {
                return Ok(Parcel::Program { extension, bytes });
            }
            let test = path.rsplit_once('/').unwrap_or_default().0;
            outputs.insert(test.to_owned(), bytes);
        }
        Ok(Parcel::Outputs(outputs))
    }

    pub(super) fn work(&self, attempt: &SentAttempt, problem: &Problem) -> Result<Work> {
        let files = self.files(attempt)?;
        if attempt.extension.is_some() {
            return Ok(Work::Program(Source::of_files(self.label(attempt), files)));
        }
        let output_for = |test: &str| {
            let path = format!("{test}/{OUTPUT}");
            Some(files.iter().find(|it| it.0 == path)?.1.clone())
        };
        Ok(Work::Outputs(
            problem
                .tests
                .iter()
                .map(|it| output_for(&it.name))
                .collect(),
        ))
    }
}
