//! The other programs that one source may be: in another dialect, under another compiler, or without its prompts.
//!
//! None is compiled before it is asked for, so a program that is right at once pays nothing.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::habits;
use super::languages::Language;
use super::program::Recipe;
use super::{Program, Runner};
use crate::results::Leniency;
use crate::text::Result;

pub struct Rivals<'a> {
    runner: &'a Runner,
    untried: VecDeque<Rival>,
    /// Of the programs that have been made.
    meanings: Vec<Meaning>,
}

enum Rival {
    Dialect(Recipe),
    Reread(Recipe),
    WithoutPrompts(Recipe),
    Compiler(Arc<Language>, Recipe),
}

/// Two dialects that agree in this make programs that do the same.
#[derive(PartialEq)]
struct Meaning {
    traits: u32,
    /// How much was made up for, which tells the source with its prompts from the one without.
    allowances: usize,
}

impl Meaning {
    fn of(recipe: &Recipe) -> Self {
        let (language, draft) = (&recipe.language, &recipe.staged.draft);
        Self {
            traits: language.habits().meaning(draft, recipe.dialect_flags()),
            allowances: draft.made_up_for.len(),
        }
    }
}

fn is_in_own_dialect(recipe: &Recipe) -> bool {
    let habits = recipe.language.habits();
    habits.is_own_dialect(&recipe.staged.draft, recipe.dialect_flags())
}

/// Those after its own, since the earlier ones have refused it.
fn rival_dialects(recipe: &Recipe) -> Range<usize> {
    if is_in_own_dialect(recipe) {
        return 0..0;
    }
    recipe.dialect + 1..recipe.language.entry.dialects().len()
}

impl Runner {
    pub fn rivals(&self, program: &Program) -> Rivals<'_> {
        let mut rivals = Rivals {
            runner: self,
            untried: VecDeque::new(),
            meanings: Vec::new(),
        };
        if program.leniency() == Leniency::Lenient {
            rivals
                .untried
                .extend(program.without_prompts().map(Rival::WithoutPrompts));
        }
        rivals.add_readings_of(program);
        if is_in_own_dialect(program.recipe()) {
            return rivals;
        }
        let others = self.languages.also(program.language());
        let installed = others.filter(|other| other.toolchain().is_ok());
        rivals.untried.extend(
            installed.map(|other| Rival::Compiler(other.clone(), program.recipe().clone())),
        );
        rivals
    }
}

impl Program {
    /// What a lenient jury would judge, if the source has prompts.
    pub fn without_prompts(&self) -> Option<Recipe> {
        let mut recipe = Recipe {
            leniency: Leniency::Lenient,
            ..self.recipe().clone()
        };
        habits::remove_prompts(self.language().habits(), &mut recipe.staged.draft).then_some(recipe)
    }
}

impl Rivals<'_> {
    /// True if there is nothing to try. False does not promise that any will compile.
    pub fn is_empty(&self) -> bool {
        self.untried.is_empty()
    }

    fn add_readings_of(&mut self, program: &Program) {
        let recipe = program.recipe();
        self.meanings.push(Meaning::of(recipe));
        for dialect in rival_dialects(recipe) {
            let other = Recipe {
                dialect,
                ..recipe.clone()
            };
            if !self.meanings.contains(&Meaning::of(&other)) {
                self.untried.push_back(Rival::Dialect(other));
            }
        }
        let mut reread = recipe.clone();
        if recipe.leniency != Leniency::Strict
            && recipe
                .language
                .habits()
                .reread(&mut reread.staged.draft, program.warnings())
        {
            self.untried.push_back(Rival::Reread(reread));
        }
    }

    fn compile(&mut self, rival: Rival) -> Result<Option<Program>> {
        Ok(match rival {
            Rival::Dialect(recipe) if self.meanings.contains(&Meaning::of(&recipe)) => None,
            Rival::Dialect(recipe) => self
                .runner
                .follow(&recipe)?
                .ok()
                .inspect(|_| self.meanings.push(Meaning::of(&recipe))),
            Rival::Reread(recipe) => self.runner.follow(&recipe)?.ok(),
            Rival::WithoutPrompts(recipe) => self
                .runner
                .follow(&recipe)?
                .ok()
                .inspect(|program| self.add_readings_of(program)),
            Rival::Compiler(
                language,
                Recipe {
                    source,
                    side,
                    leniency,
                    ..
                },
            ) => {
                let program = self
                    .runner
                    .compile_in(&language, &source, side, leniency)?
                    .ok();
                let program = program.filter(|_| self.runner.health(&language).is_ok());
                let quiet = program
                    .as_ref()
                    .filter(|_| leniency == Leniency::Lenient)
                    .and_then(Program::without_prompts);
                self.untried.extend(quiet.map(Rival::WithoutPrompts));
                program
            }
        })
    }
}

impl Iterator for Rivals<'_> {
    /// An error is the fault of the judge or of the computer.
    type Item = Result<Program>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rival = self.untried.pop_front()?;
            if let Some(compiled) = self.compile(rival).transpose() {
                return Some(compiled);
            }
        }
    }
}
