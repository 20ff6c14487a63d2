//! Quicker ways to a program that does the same: what `{shortcuts}` stands for in the table's commands.
//!
//! A compile by a shortcut counts only if it succeeds. Otherwise it is done again the plain way, so every
//! error is the plain compiler's.

mod aid;
mod demand;
mod forecast;
mod gcc;
mod javac;
mod making;
mod python;
mod supply;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::aid::Aid;
pub use self::forecast::Stage;
pub use self::supply::Aids;
use super::Runner;
use super::diagnostics::Report;
use super::habits::Adaptation;
use super::languages::{SHORTCUTS, Staged};
use super::program::{Keep, Recipe};
use super::turns::Try;
use crate::sandbox::Bounds;
use crate::text::Result;

/// No shortcut saves more. A compile by one has that much less, so that it passes no limit that the plain one meets.
const MOST_TIME_SAVED: Duration = Duration::from_secs(5);
const MOST_MEMORY_SAVED: u64 = 512 << 20;

/// The plain way is the default.
#[derive(Default)]
pub struct Shortcut {
    pub flags: Vec<OsString>,
    pub readable: Option<PathBuf>,
}

impl Runner {
    /// Like [`Self::compile_plainly`], by a shortcut if there is one.
    pub(super) fn compile_quickly(&self, recipe: &Recipe, folder: &Path) -> Result<Report> {
        let (aids, keep) = (self.aids_for(recipe), |path: &Path| recipe.needs(path));
        let shortcut = self.best_aid(recipe, &aids).or_else(|| unaided(recipe));
        if let (Some(shortcut), Some(limits)) = (&shortcut, tighter(recipe.compiler_bounds())) {
            let report = self.compile_by(recipe, shortcut, limits, folder, &keep)?;
            if report.ending.is_success() && !gcc::tells_of_headers(&report.said.text) {
                return Ok(report);
            }
        }
        let report = self.compile_plainly(recipe, folder, &keep)?;
        if let (None, Some(best), true) = (shortcut, aids.first(), report.ending.is_success()) {
            self.note_missed(best);
        }
        Ok(report)
    }

    /// It is not tried again if the computer was busy, since the plain way is there to fall back on.
    fn compile_by(
        &self,
        recipe: &Recipe,
        shortcut: &Shortcut,
        limits: Bounds,
        folder: &Path,
        keep: Keep,
    ) -> Result<Report> {
        self.turns.fairly(|_| {
            let (report, _) = self.run_compiler(recipe, shortcut, limits, folder, keep)?;
            Ok(Try::Sure(report))
        })
    }

    /// Those that would serve it, the best first.
    fn aids_for(&self, recipe: &Recipe) -> Vec<Aid> {
        let Some(toolchain) = recipe.language.toolchain().ok() else {
            return Vec::new();
        };
        let designs = match recipe.language.entry.adapt {
            _ if !takes_shortcuts(recipe) => return Vec::new(),
            Some(Adaptation::C) => gcc::designs(recipe, toolchain),
            Some(Adaptation::Java) => javac::designs(recipe, toolchain),
            _ => return Vec::new(),
        };
        let aid = |design| Some(Aid::new(design, self.compiler_key(recipe)?));
        designs.into_iter().filter_map(aid).collect()
    }
}

/// What `{shortcuts}` stands for when a program is run on text in UTF-8. It depends on the source alone.
pub fn for_running(recipe: &Recipe) -> Vec<OsString> {
    let language = &recipe.language;
    match language.entry.adapt {
        Some(Adaptation::Python) => python::for_running(&recipe.staged, language.habits()),
        _ => Vec::new(),
    }
}

fn takes_shortcuts(recipe: &Recipe) -> bool {
    let Staged { draft, others, .. } = &recipe.staged;
    let is_bare = others.is_empty() && draft.headers.is_empty();
    let mut command = recipe.language.entry.compile.iter();
    is_bare
        && !recipe.is_probe
        && command.any(|word| word == SHORTCUTS)
        && tighter(recipe.compiler_bounds()).is_some()
}

/// A shortcut for which nothing has to be made.
fn unaided(recipe: &Recipe) -> Option<Shortcut> {
    let is_python = recipe.language.entry.adapt == Some(Adaptation::Python);
    (is_python && takes_shortcuts(recipe)).then(|| Shortcut {
        flags: python::for_compiling(),
        readable: None,
    })
}

fn tighter(limits: Bounds) -> Option<Bounds> {
    let cpu = (limits.cpu / 2).checked_sub(MOST_TIME_SAVED)?;
    (!cpu.is_zero()).then_some(Bounds {
        cpu,
        wall: cpu * 2,
        memory: limits.memory - MOST_MEMORY_SAVED,
        ..limits
    })
}
