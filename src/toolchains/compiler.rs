//! Running a compiler, confined and limited.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

use super::diagnostics::{Complaint, Report, complaint};
use super::languages::{Blanks, Staged};
use super::linking;
use super::program::{Keep, Recipe, content, readable_text};
use super::shortcuts::{self, Shortcut};
use super::turns::Try;
use super::{Program, Runner, Side};
use crate::files::Blob;
use crate::results::{Excerpt, Fingerprint, Serialized};
use crate::sandbox::{Bounds, Content, Outcome, Placed, Stdout};
use crate::text::{Context, Encoding, Result, ensure, phrase, show};

const CPU_SECONDS: u16 = 20;
/// A jury's programs include testlib.h, and a probe may compile a standard library.
const JURY_TIME_FACTOR: u32 = 6;
const MESSAGE_BYTES: usize = 8 << 10;

/// What came of running a compiler once.
pub type Compiled = Result<Program, Complaint>;

impl Runner {
    /// Compiles just what the recipe says. An error is the fault of the judge or of the computer.
    pub fn follow(&self, recipe: &Recipe) -> Result<Compiled> {
        let (folder, staged) = (self.scratch()?.subfolder()?, &recipe.staged);
        let program = |said, folder| {
            Program::new(recipe.clone(), said, folder, shortcuts::for_running(recipe))
        };
        if recipe.language.entry.compile.is_empty() {
            write_out(staged, folder.path())?;
            return Ok(Ok(program(Excerpt::default(), folder)));
        }
        let compile = || self.compile_quickly(recipe, folder.path());
        let Report { mut said, ending } = self.unless_kept(recipe, folder.path(), compile)?;
        let named = staged.entrance.restore_names(&said.text, folder.path());
        said.text = linking::discreet(named, &recipe.source)?;
        let limits = recipe.compiler_bounds();
        Ok(
            match ending.is_success() && has_its_program(recipe, limits, folder.path()) {
                true => Ok(program(said, folder)),
                false => Err(complaint(said, ending, &limits, &staged.draft)),
            },
        )
    }

    /// Of the compiler as it is on this computer, and of its flags. None if they fit a build to this very
    /// processor, since a cluster's computers may share a cache.
    pub(super) fn compiler_key(&self, recipe: &Recipe) -> Option<Fingerprint> {
        let flags = recipe.flags();
        let mut words = recipe.language.entry.compile.iter().chain(&flags);
        if words.any(|word| word.contains("=native")) {
            return None;
        }
        let toolchain = recipe.language.toolchain().ok()?;
        Some(Fingerprint::of(&(
            Serialized(&recipe.language.entry),
            (&toolchain.version, toolchain.stamp()),
            flags,
            self.options.no_sandbox,
        )))
    }

    /// If it succeeds, the files that `keep` accepts are copied to `folder`.
    pub(super) fn compile_plainly(
        &self,
        recipe: &Recipe,
        folder: &Path,
        keep: Keep,
    ) -> Result<Report> {
        let (plainly, limits) = (Shortcut::default(), recipe.compiler_bounds());
        self.turns.fairly(|turn| {
            let (report, outcome) = self.run_compiler(recipe, &plainly, limits, folder, keep)?;
            Ok(Try::new(report, turn.was_starved(&outcome)))
        })
    }

    /// The caller has a turn.
    pub(super) fn run_compiler(
        &self,
        recipe: &Recipe,
        shortcut: &Shortcut,
        limits: Bounds,
        folder: &Path,
        keep: Keep,
    ) -> Result<(Report, Outcome)> {
        let (entry, staged) = (&recipe.language.entry, &recipe.staged);
        let mut sandbox = self.sandbox(Side::Contestant)?;
        let here = sandbox.folder_path().to_owned();
        let blanks = Blanks {
            entrance: &staged.entrance,
            folder: &here,
            base: Path::new("."),
            dialect: &recipe.flags(),
            shortcuts: &shortcut.flags,
            encoding: Encoding::Utf8,
            limits,
        };
        let mut request = blanks.request(&entry.compile, entry, recipe.language.toolchain()?);
        (request.hidden, request.stdout) = (self.hidden()?, Stdout::WithStderr);
        request.readable.extend(shortcut.readable.clone());
        for (name, text) in staged.texts() {
            request.files.push(Placed::new(name, Content::Bytes(text)));
        }
        for (name, blob) in &staged.others {
            request.files.push(Placed::new(name, content(blob)?));
        }
        let run = sandbox.run(request)?;
        if run.outcome.ending.is_success() {
            run.folder
                .copy_out(folder, |file| {
                    keep(&file.path)
                        && !linking::is_withheld(&file.path, &recipe.source, &recipe.language)
                })
                .context(phrase!(
                    "cannot keep the program",
                    "не удалось сохранить программу"
                ))?;
            if cfg!(windows) {
                super::stack::enlarge_in(folder)?;
            }
        }
        let said = readable_text(&run.outcome.stderr, self.options.encoding);
        let said = Excerpt {
            text: said.replace(&format!("{}{MAIN_SEPARATOR}", here.display()), ""),
            cut: run.outcome.stderr_cut,
        };
        let ending = run.outcome.ending;
        Ok((Report { said, ending }, run.outcome))
    }
}

/// Older versions of PascalABC.NET, which names the program after its source, exit with 0 after an error.
pub(super) fn has_its_program(recipe: &Recipe, limits: Bounds, folder: &Path) -> bool {
    let blanks = Blanks {
        entrance: &recipe.staged.entrance,
        folder,
        base: folder,
        dialect: &[],
        shortcuts: &[],
        encoding: Encoding::Utf8,
        limits,
    };
    let mut named = recipe
        .language
        .entry
        .run
        .iter()
        .filter(|word| word.starts_with("{stem}."));
    named.all(|word| Path::new(&blanks.fill(word)).exists())
}

impl Recipe {
    pub fn compiler_bounds(&self) -> Bounds {
        let seconds = self
            .language
            .entry
            .compile_time_limit
            .map_or(CPU_SECONDS, Into::into);
        let factor = if self.side == Side::Jury {
            JURY_TIME_FACTOR
        } else {
            1
        };
        let cpu = Duration::from_secs(seconds.into()) * factor;
        Bounds {
            cpu,
            wall: cpu * 2,
            memory: 1536 << 20,
            stack: 64 << 20,
            output: 256 << 20,
            disk: 512 << 20,
            tasks: 256,
            stderr: MESSAGE_BYTES,
            is_measured: false,
        }
    }
}

fn write_out(staged: &Staged, folder: &Path) -> Result<()> {
    let sources = staged
        .texts()
        .map(|(name, text)| (name.clone(), Blob::in_memory(name, text)));
    for (name, blob) in staged.others.iter().cloned().chain(sources) {
        let is_inside = Path::new(&name)
            .components()
            .all(|part| matches!(part, std::path::Component::Normal(_)));
        ensure!(
            is_inside,
            "{} is not a name for a program's file",
            "файл программы не может называться {}",
            show::quote(&name)
        );
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::io::copy(&mut blob.open()?, &mut fs::File::create(&path)?)?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
