//! `olymp export`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::globals::ensure_has_problems;
use super::{Exit, Globals, console};
use crate::contest::Contest;
use crate::files::Blob;
use crate::records::resolve;
use crate::results::Fingerprint;
use crate::text::{Result, atomic, bail, nouns, phrase, show};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "The folder to write problems/ and testdata/ in",
        "Папка, в которую записать problems/ и testdata/"
    ))]
    dir: PathBuf,
    #[arg(help = help!(
        "Write only the statements and every input, the secret ones too, for a round in which outputs are handed in",
        "Записать только условия и все входные данные, включая секретные: для тура, где сдают ответы"
    ))]
    #[arg(long)]
    inputs_only: bool,
    #[arg(help = help!("Replace files that are there already", "Заменить файлы, которые уже есть"))]
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let contest = globals.contest()?;
    ensure_has_problems(&contest).unwrap_or_else(console::warn);
    let destination = Destination::new(&contest, &args.dir, args.force)?;
    if args.inputs_only {
        let problems = super::build::load_all(&contest, &Default::default(), globals, 0)?;
        return destination.write(&Contest::hand_out(problems), true);
    }
    // An earlier copy inside the contest's folder is no part of the contest.
    let (mut files, copy) = (contest.all_files()?, resolve(&args.dir));
    let is_inside = contest
        .root
        .as_deref()
        .is_some_and(|it| copy.starts_with(resolve(it)));
    let is_copied = |file: &Blob| file.path().is_some_and(|it| resolve(it).starts_with(&copy));
    files.retain(|(_, file)| !(is_inside && is_copied(file)));
    let exit = destination.write(&files, false)?;
    warn_of_changed_rules(&contest, &args.dir, globals);
    Ok(exit)
}

/// The copy of one problem lacks its contest's settings, and files that were in the folder may add others.
fn warn_of_changed_rules(contest: &Contest, dir: &Path, globals: &Globals) {
    let copy = Contest::open(dir, globals.encoding).ok();
    for problem in contest.load_each().into_iter().flatten() {
        let copied = copy.as_ref().and_then(|it| it.load(&problem.id).ok());
        if copied.is_none_or(|it| Fingerprint::of(&it.rules) != Fingerprint::of(&problem.rules)) {
            let id = show::line(&problem.id);
            console::warn(phrase!(
                "the copy of '{id}' would not be judged as the original is; export the whole contest, to an empty folder",
                "копия задачи «{id}» будет проверяться не так, как оригинал; выгрузите всю олимпиаду в пустую папку"
            ));
        }
    }
}

/// The folder that files of a contest are written to.
pub struct Destination<'a> {
    contest: &'a Contest,
    dir: &'a Path,
    force: bool,
}

impl<'a> Destination<'a> {
    pub fn new(contest: &'a Contest, dir: &'a Path, force: bool) -> Result<Self> {
        let resolved = |path: &Path| fs::canonicalize(path).ok();
        if contest
            .root
            .as_deref()
            .and_then(resolved)
            .is_some_and(|root| Some(root) == resolved(dir))
        {
            bail!(phrase!(
                "{} is the contest itself; export it to another folder",
                "{} — это папка самой олимпиады; выгрузите её в другую папку",
                dir.display()
            ));
        }
        Ok(Self {
            contest,
            dir,
            force,
        })
    }

    /// Writes nothing if a file is in the way. If the folder `is_public`, other files in it get a warning.
    pub fn write(&self, files: &[(String, Blob)], is_public: bool) -> Result<Exit> {
        for (path, blob) in files {
            blob.size()?;
            let target = self.dir.join(path);
            if !self.force && target.symlink_metadata().is_ok() {
                bail!(phrase!(
                    "{} is there already, so nothing was written\n  choose another folder, or replace files with --force",
                    "{} уже существует, поэтому ничего не записано\n  выберите другую папку или замените файлы, добавив --force",
                    target.display()
                ));
            }
        }
        for (path, blob) in files {
            let target = self.dir.join(path);
            atomic::make_folders_for(&target)?;
            atomic::write_with(&target, |out| {
                Ok(io::copy(&mut blob.open()?, out).map(drop)?)
            })?;
        }
        if is_public {
            let present = walkdir::WalkDir::new(self.dir)
                .into_iter()
                .flatten()
                .filter(|entry| !entry.file_type().is_dir())
                .count();
            if present > files.len() {
                console::warn(phrase!(
                    "{} also holds files from before, which may be answers; look before you hand it out",
                    "в {} остались и прежние файлы, среди которых могут быть ответы; просмотрите их, прежде чем раздавать",
                    self.dir.display()
                ));
            }
        }
        let summary = phrase!(
            "Wrote {} of {} to {}",
            "В папку {2} записано: {0} ({1})",
            nouns::FILE.count(files.len()),
            self.contest.describe(),
            self.dir.display()
        );
        console::finish(&format!(
            "{}\n",
            show::line(summary.get(console::stdout_lang()))
        ))?;
        Ok(Exit::Done)
    }
}
