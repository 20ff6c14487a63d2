//! Having a compiler make an aid, from olymp's own text.

use std::path::Path;

use super::Shortcut;
use super::aid::{Design, Plugin};
use crate::toolchains::Runner;
use crate::toolchains::program::{Keep, Recipe};

impl Runner {
    /// Leaves the compiler's file in `folder`, and tells whether it could. `wanting` gives the compiler and its flags.
    pub(super) fn make_by_design(&self, wanting: &Recipe, design: &Design, folder: &Path) -> bool {
        let recipe = wanting.for_own_text(design.source, &design.text);
        let keep = |path: &Path| path.to_string_lossy().starts_with(design.made_as);
        let with_plugin = |plugin: &Plugin| {
            // No confined program can see the scratch folder, so it is built beside the aids.
            let built = self.aids_area()?.draft_folder().ok()?;
            let source = wanting.for_own_text(plugin.source, plugin.text);
            self.succeeds(&source, &flags(plugin.making), built.path(), &|_| true)
                .then_some(())?;
            let mut loaded = flags(design.making);
            loaded.flags.push((plugin.loading)(built.path()));
            loaded.readable = Some(built.path().to_owned());
            self.succeeds(&recipe, &loaded, folder, &keep).then_some(())
        };
        design.plugin.as_ref().and_then(with_plugin).is_some()
            || self.succeeds(&recipe, &flags(design.making), folder, &keep)
    }

    fn succeeds(&self, recipe: &Recipe, shortcut: &Shortcut, folder: &Path, keep: Keep) -> bool {
        let limits = recipe.compiler_bounds();
        let report = self.compile_by(recipe, shortcut, limits, folder, keep);
        report.is_ok_and(|report| report.ending.is_success())
    }
}

fn flags(words: &[&str]) -> Shortcut {
    Shortcut {
        flags: words.iter().map(Into::into).collect(),
        readable: None,
    }
}
