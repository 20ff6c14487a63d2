//! An aid: a file that a compiler makes once from olymp's own text, and that speeds up its later compiles.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::results::Fingerprint;
use crate::toolchains::cache::mark_used;

/// Holds the hash of the aid beside it.
const SEAL: &str = "seal";

/// How an aid is made and used.
pub struct Design {
    /// The name of the source that it is made from, which is kept beside it.
    pub source: &'static str,
    pub text: String,
    /// What `{shortcuts}` stands for while it is made.
    pub making: &'static [&'static str],
    pub plugin: Option<Plugin>,
    /// What the compiler calls it, and what it must be called to be found.
    pub made_as: &'static str,
    pub kept_as: &'static str,
    /// What `{shortcuts}` stands for, given the aid's folder.
    pub using: fn(&Path) -> Vec<OsString>,
    /// About how many compiles win back the time that it takes to make.
    pub break_even: u64,
}

/// What the compiler builds and loads in order to make a better aid. If it cannot, the aid is made without.
pub struct Plugin {
    pub source: &'static str,
    pub text: &'static str,
    /// What `{shortcuts}` stands for while it is built.
    pub making: &'static [&'static str],
    /// The flag that loads it, given the folder that it was built in.
    pub loading: fn(&Path) -> OsString,
}

/// A design, for one compiler with its flags.
pub struct Aid {
    pub design: Design,
    pub key: Fingerprint,
}

impl Aid {
    pub fn new(design: Design, compiler: Fingerprint) -> Self {
        let texts = (&design.text, design.plugin.as_ref().map(|it| it.text));
        let key = Fingerprint::of(&(compiler, texts, design.making, design.kept_as));
        Self { design, key }
    }

    /// Finishes a folder into which the compiler's file has been copied.
    pub fn seal(&self, folder: &Path) -> io::Result<()> {
        let design = &self.design;
        let made = folder.join(design.made_as);
        // Compilers for Windows add an extension.
        fs::rename(&made, folder.join(design.kept_as))
            .or_else(|_| fs::rename(made.with_extension("exe"), folder.join(design.kept_as)))?;
        fs::write(folder.join(design.source), &design.text)?;
        fs::write(folder.join(SEAL), self.hash(folder)?.as_bytes())
    }

    /// Whether the folder is as it was sealed: compilers trust such files blindly. It counts as a use.
    pub fn is_whole_in(&self, folder: &Path) -> bool {
        let Ok(seal) = fs::read(folder.join(SEAL)) else {
            return false;
        };
        mark_used(&folder.join(SEAL));
        self.hash(folder).is_ok_and(|hash| hash == seal[..])
    }

    fn hash(&self, folder: &Path) -> io::Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new_keyed(self.key.as_bytes());
        for name in [self.design.source, self.design.kept_as] {
            hasher.update_reader(File::open(folder.join(name))?)?;
        }
        Ok(hasher.finalize())
    }
}
