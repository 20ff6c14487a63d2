//! Opening the store whatever state it is in, and closing it so that the next run can trust it.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use rusqlite::Connection;

use super::examine::{Found, connect, examine, set_aside};
use super::lock::Lock;
use super::rows::fill;
use super::{Access, FILE_NAME, Store};
use crate::text::{Context, Result, ensure, phrase};

impl Store {
    /// Opens or starts the store in an existing folder. `on_wait` is called if another run holds it.
    pub fn open(folder: &Path, access: Access, on_wait: impl FnOnce()) -> Result<Self> {
        ensure_short_enough(folder)?;
        let mut store = Self {
            path: folder.join(FILE_NAME),
            connection: Mutex::new(None),
            access,
            damage: None,
            is_suspect: AtomicBool::new(false),
            lock: Lock::take(folder, on_wait)?,
        };
        let opened = examine(&store.path, &store.lock).and_then(|found| match access {
            Access::Read => store.open_to_read(found),
            Access::Write => store.open_to_write(found),
        });
        store.connection = Mutex::new(Some(opened.with_context(|| store.name())?));
        Ok(store)
    }

    fn open_to_read(&mut self, found: Found) -> Result<Connection> {
        let rows = match found {
            Found::Sound(db) => return Ok(db),
            Found::Nothing => Vec::new(),
            Found::Older(_, rows) => rows,
            Found::Damaged(rows) => {
                let name = self.name();
                self.damage = Some(phrase!(
                    "{name} is damaged; the same `olymp grade` again mends it",
                    "файл {name} повреждён; повторный запуск той же команды `olymp grade` восстановит его"
                ));
                rows
            }
        };
        let db = Connection::open_in_memory()?;
        fill(&db, rows)?;
        Ok(db)
    }

    fn open_to_write(&mut self, found: Found) -> Result<Connection> {
        self.lock.note_opening()?;
        let (db, rows) = match found {
            Found::Sound(db) => (db, None),
            Found::Nothing => (connect(&self.path)?, Some(Vec::new())),
            Found::Older(db, rows) => (db, Some(rows)),
            Found::Damaged(rows) => {
                let aside = set_aside(&self.path, "damaged")?;
                // Its log must not be played into the new file.
                fs::remove_file(self.path.with_extension("sqlite-wal")).ok();
                let (name, aside) = (self.name(), aside.display());
                self.damage = Some(phrase!(
                    "{name} was damaged, and is kept as {aside}; what was lost is judged again",
                    "файл {name} повреждён и сохранён как {aside}; утраченные результаты будут получены заново"
                ));
                (connect(&self.path)?, Some(rows))
            }
        };
        db.pragma_update(None, "journal_mode", "WAL")?;
        db.pragma_update(None, "synchronous", "NORMAL")?;
        // A replaced row keeps a valid seal, so it is wiped: damage must not bring it back.
        db.pragma_update(None, "secure_delete", "FAST")?;
        rows.map_or(Ok(()), |rows| fill(&db, rows))?;
        Ok(db)
    }
}

fn ensure_short_enough(folder: &Path) -> Result<()> {
    /// SQLite takes paths of 512 bytes on Unix, and that of its journal is the longest.
    const LONGEST: usize = 512 - "/results.sqlite-journal".len();
    let length = folder.canonicalize().map_or(0, |it| it.as_os_str().len());
    ensure!(
        cfg!(windows) || length <= LONGEST,
        "the whole path of {} is too long for stored results: {length} bytes, where {LONGEST} fit\n  choose a folder with a shorter path",
        "полный путь папки {} слишком длинный для результатов: байтов в нём {length}, а допустимо {LONGEST}\n  выберите папку с более коротким путём",
        folder.display()
    );
    Ok(())
}

impl Drop for Store {
    fn drop(&mut self) {
        let connection = self.connection.get_mut().ok().and_then(Option::take);
        let is_closed = connection.is_some_and(|db| db.close().is_ok());
        let has_log = self.path.with_extension("sqlite-wal").exists();
        if self.access == Access::Write && is_closed && !has_log && !*self.is_suspect.get_mut() {
            // Without the checksum, the next run only takes longer to trust the file.
            self.lock.note_closing(&self.path).ok();
        }
    }
}
