//! An archive of javac's own classes, which the JVM maps in place of loading them one by one.

use std::ffi::OsString;

use super::aid::Design;
use crate::toolchains::languages::Toolchain;
use crate::toolchains::program::Recipe;

const FIRST_WITH_ARCHIVES: u32 = 13;
const ARCHIVE: &str = "classes.jsa";

pub fn designs(recipe: &Recipe, toolchain: &Toolchain) -> Vec<Design> {
    if toolchain.version_numbers().0 < FIRST_WITH_ARCHIVES || !recipe.staged.draft.flags.is_empty()
    {
        return Vec::new();
    }
    vec![Design {
        source: "Rehearsal.java",
        text: include_str!("Rehearsal.java").to_owned(),
        making: &["-J-XX:ArchiveClassesAtExit=classes.jsa"],
        plugin: None,
        made_as: ARCHIVE,
        kept_as: ARCHIVE,
        using: |folder| {
            let mut flag = OsString::from("-J-XX:SharedArchiveFile=");
            flag.push(folder.join(ARCHIVE));
            // The JVM would add its remarks on an archive that does not fit to the compiler's.
            vec![flag, "-J-Xlog:disable".into()]
        },
        break_even: 3,
    }]
}
