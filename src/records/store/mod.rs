//! results.sqlite: each judgement as it arrives, so that grading can stop at any moment and go on later.
//!
//! It is a cache. All in it can be judged again, so what is damaged is dropped and never trusted.

mod encode;
mod examine;
mod format_1;
mod lock;
mod opening;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rusqlite::Connection;
use rusqlite::types::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::encode::{blob, fact_row, json, judgement_row};
pub(super) use self::examine::set_aside;
use self::lock::Lock;
use self::rows::{FACTS, RUNS, Row, SUBMISSIONS, Table};
use super::attempt::Judgement;
use super::ledger::Slot;
use crate::results::{Finding, Fingerprint, SubmissionResult, Usage, Verdict};
use crate::text::{Context, Phrase, Result};

pub const FILE_NAME: &str = "results.sqlite";

/// Whether a folder has a store, or had one that was deleted.
pub fn has_been_in(folder: &Path) -> bool {
    folder.join(FILE_NAME).exists() || lock::is_marked(folder)
}

/// Holds its folder's lock for as long as it lives.
pub struct Store {
    path: PathBuf,
    /// Taken only when the store is dropped.
    connection: Mutex<Option<Connection>>,
    access: Access,
    /// What to tell the user, if the file was found damaged.
    pub damage: Option<Phrase>,
    /// Something failed, so the next run must check every row.
    is_suspect: AtomicBool,
    lock: Lock,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// The file is left as it is: an older or a damaged one is read into memory.
    Read,
    /// An older file is migrated. A damaged one is set aside, and its sound rows go to a new one.
    Write,
}

impl Store {
    fn name(&self) -> Phrase {
        Phrase::verbatim(self.path.display())
    }

    fn with<T>(&self, act: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let connection = self.connection.lock();
        let connection = connection.unwrap_or_else(PoisonError::into_inner);
        let done = act(connection.as_ref().expect("open until dropped"));
        self.is_suspect.fetch_or(done.is_err(), Ordering::Relaxed);
        done.with_context(|| self.name())
    }

    /// A row that cannot be read is as good as missing.
    fn get<const N: usize>(&self, table: &'static Table, key: &[&str]) -> Option<[Value; N]> {
        self.with(|db| table.get(db, key)).ok()??.try_into().ok()
    }

    fn put(&self, row: Row) -> Result<()> {
        let sealed = row.sealed();
        self.with(|db| sealed.put(db))
    }

    pub fn fact<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let [json] = self.get(&FACTS, &[name])?;
        parse(&json)
    }

    pub fn set_fact(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.put(fact_row(name, value)?)
    }

    /// The last judgement of an attempt, whether or not it still holds.
    pub fn judgement(&self, slot: Slot) -> Option<Judgement> {
        let [_, work, json] = self.get(&SUBMISSIONS, &slot.key())?;
        Some(Judgement {
            result: parse(&json)?,
            work: match work {
                Value::Text(work) => Some(work),
                _ => None,
            },
        })
    }

    /// The stored result, if all that it depends on is as it was.
    pub fn unchanged_result(&self, slot: Slot, now: Fingerprint) -> Option<SubmissionResult> {
        let [fingerprint, _, json] = self.get(&SUBMISSIONS, &slot.key())?;
        (fingerprint == blob(now)).then(|| parse(&json))?
    }

    /// A JE, or a judgement with no fingerprint, is kept for reports but judged anew by the next run.
    pub fn put_judgement(
        &self,
        slot: Slot,
        judgement: &Judgement,
        fingerprint: Option<Fingerprint>,
    ) -> Result<()> {
        self.put_judgements([(slot, judgement, fingerprint)])
    }

    /// Like [`Self::put_judgement`] for each, at far less cost.
    pub fn put_judgements<'a>(
        &self,
        all: impl IntoIterator<Item = (Slot<'a>, &'a Judgement, Option<Fingerprint>)>,
    ) -> Result<()> {
        let rows = all.into_iter().map(|(slot, judgement, fingerprint)| {
            let fingerprint = fingerprint.filter(|_| judgement.result.verdict != Verdict::Je);
            Ok(judgement_row(slot, judgement, fingerprint)?.sealed())
        });
        let rows = rows.collect::<Result<Vec<_>>>()?;
        self.with(|db| {
            let transaction = db.unchecked_transaction()?;
            rows.iter().try_for_each(|row| row.put(db))?;
            transaction.commit()
        })
    }

    /// A program's stored run on one test, if all that it depends on is as it was.
    pub fn unchanged_run(
        &self,
        slot: Slot,
        test: &str,
        now: Fingerprint,
    ) -> Option<(Finding, Option<Usage>)> {
        let [fingerprint, json] = self.get(&RUNS, &slot.key_of_test(test))?;
        (fingerprint == blob(now)).then(|| parse(&json))?
    }

    /// A JE is not kept: its cause may be mended by the next run.
    pub fn put_run(
        &self,
        slot: Slot,
        test: &str,
        fingerprint: Fingerprint,
        run: (&Finding, Option<Usage>),
    ) -> Result<()> {
        if run.0.verdict == Verdict::Je {
            return Ok(());
        }
        self.put(RUNS.row(&slot.key_of_test(test), [blob(fingerprint), json(&run)?]))
    }

    pub fn has_judgements(&self) -> bool {
        // Not a message: SQL.
        let query = "SELECT EXISTS (SELECT 1 FROM submissions)";
        let found = self.with(|db| db.query_row(query, [], |row| row.get(0)));
        found.unwrap_or(true)
    }

    /// Waits for the disk now, so that closing need not.
    pub fn flush(&self) {
        // Not a message: SQL.
        let _ = self.with(|db| db.query_row("PRAGMA wal_checkpoint", [], |_| Ok(())));
    }

    pub fn forget_judgements(&self) -> Result<()> {
        self.with(|db| {
            db.execute_batch("BEGIN; DELETE FROM submissions; DELETE FROM runs; COMMIT;")
        })
    }

    /// Drops what is stored of any other attempts.
    pub fn keep_only(&self, kept: &HashSet<Slot>) -> Result<()> {
        self.with(|db| {
            let transaction = db.unchecked_transaction()?;
            for table in [SUBMISSIONS.name, RUNS.name] {
                // Not a message: SQL.
                let query = format!("SELECT DISTINCT contestant, problem, attempt FROM {table}");
                let read = |row: &rusqlite::Row| Ok([row.get(0)?, row.get(1)?, row.get(2)?]);
                let keys: Vec<[String; 3]> = db
                    .prepare(&query)?
                    .query_map([], read)?
                    .collect::<Result<_, _>>()?;
                let delete =
                    format!("DELETE FROM {table} WHERE (contestant, problem, attempt) = (?, ?, ?)");
                for key @ [contestant, problem, attempt] in &keys {
                    if !kept.contains(&Slot {
                        contestant,
                        problem,
                        attempt,
                    }) {
                        db.execute(&delete, rusqlite::params_from_iter(key))?;
                    }
                }
            }
            transaction.commit()
        })
    }
}

fn parse<T: DeserializeOwned>(json: &Value) -> Option<T> {
    match json {
        Value::Text(json) => serde_json::from_str(json).ok(),
        _ => None,
    }
}
