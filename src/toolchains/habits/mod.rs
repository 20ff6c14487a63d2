//! What programs take for granted at home. Each language has a file here, or a folder with its support files.

mod c;
mod csharp;
mod draft;
mod java;
mod javascript;
mod kotlin;
mod pascal;
mod prompts;
mod python;
#[cfg(test)]
mod tests;
mod tokens;

use serde::{Deserialize, Serialize};

pub use self::draft::{Draft, SUPPORT};
use self::prompts::Talk;
use self::tokens::Syntax;
pub use self::tokens::Tokens;
use crate::text::{Encoding, Phrase};

/// The table's `adapt`: whose habits a language's sources have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Adaptation {
    C,
    Pascal,
    Python,
    Java,
    JavaScript,
    PascalAbc,
    Mono,
    Csc,
    Dotnet,
    Kotlin,
}

pub fn of(adaptation: Option<Adaptation>) -> &'static dyn Habits {
    match adaptation {
        Some(Adaptation::C) => &c::C,
        Some(Adaptation::Pascal) => &pascal::Pascal,
        Some(Adaptation::Python) => &python::Python,
        Some(Adaptation::Java) => &java::Java,
        Some(Adaptation::JavaScript) => &javascript::JavaScript,
        Some(Adaptation::PascalAbc) => &pascal::PascalAbc,
        Some(Adaptation::Mono) => &csharp::CSharp::Mono,
        Some(Adaptation::Csc) => &csharp::CSharp::Framework,
        Some(Adaptation::Dotnet) => &csharp::CSharp::Dotnet,
        Some(Adaptation::Kotlin) => &kotlin::Kotlin,
        None => &Plain,
    }
}

/// What a source says of its own encoding.
pub enum Declared {
    Nothing,
    Known(Encoding),
    /// One that only its own runtime can read.
    Other,
}

/// What a source that did not compile may have been written for.
pub enum Need {
    /// The compiler that its language's entry names under `also`.
    OtherCompiler,
    /// Something that is not on this computer, and what to do about it.
    Absent(Phrase),
}

/// A program's output as it would have been at home, and why it differs here.
pub struct AtHome {
    pub output: String,
    pub cause: Phrase,
}

/// All that olymp knows of a language beyond its entry in the table.
pub trait Habits: Sync {
    fn syntax(&self) -> &'static Syntax {
        &tokens::BRACES
    }

    fn talk(&self) -> &'static Talk;

    /// It may disarm the declaration, since the source is then converted.
    fn declared_encoding(&self, _source: &mut [u8]) -> Declared {
        Declared::Nothing
    }

    /// Whether a program may begin in this file. A script may in any.
    fn can_start(&self, _file: &Tokens) -> bool {
        true
    }

    /// Whether its files are loaded as the program runs, so that spare ones do no harm.
    fn is_script(&self) -> bool {
        false
    }

    /// Whether `file` brings in the one that is called `stem` without its extension.
    fn brings_in(&self, file: &Tokens, stem: &str) -> bool {
        file.iter().any(|token| token.is(stem))
    }

    /// Names the files and supplies others as the compiler demands, even for a strict jury.
    /// Where the runtime needs a class to start, that is the answer.
    fn arrange(&self, _draft: &mut Draft) -> Option<String> {
        None
    }

    /// The extension that a lone source needs, where that depends on its text.
    fn extension_for(&self, _source: &[u8]) -> Option<&'static str> {
        None
    }

    /// Makes up for what can be seen in the source. Nothing that works here already may break.
    fn adapt(&self, _draft: &mut Draft) {}

    /// Makes up for what the compiler complained of. True if it is worth compiling again.
    fn mend(&self, _draft: &mut Draft, _errors: &str) -> bool {
        false
    }

    /// Whether an error that several dialects have agreed on will be one in the rest too.
    fn is_hopeless(&self, _error: &str) -> bool {
        false
    }

    /// Why the errors may be no fault of the source.
    fn need(&self, _draft: &Draft, _errors: &str) -> Option<Need> {
        None
    }

    /// The same for two dialects only if the program means the same in both.
    fn meaning(&self, _draft: &Draft, _dialect: &[String]) -> u32 {
        0
    }

    /// Whether the source shows that it was written for this very dialect.
    fn is_own_dialect(&self, _draft: &Draft, _dialect: &[String]) -> bool {
        false
    }

    /// Makes up for what compiles here, but may mean something else than at home. True if there is any.
    fn reread(&self, _draft: &mut Draft, _warnings: &str) -> bool {
        false
    }

    /// What the runtime means by an exit code.
    fn meaning_of_exit(&self, _code: i32) -> Option<Phrase> {
        None
    }

    /// What the runtime says when a program reads past the end of its input.
    fn end_of_input(&self) -> &'static [&'static str] {
        &[]
    }

    /// Why what a program wrote may never have reached its file.
    fn why_unwritten(&self, _draft: &Draft) -> Option<Phrase> {
        None
    }

    /// The output as another compiler of the language would have made it.
    fn printed_at_home(&self, _output: &str) -> Option<AtHome> {
        None
    }
}

/// False if the program has no prompts.
pub fn remove_prompts(habits: &dyn Habits, draft: &mut Draft) -> bool {
    prompts::remove(draft, habits.syntax(), habits.talk())
}

/// Whether it is the sample that an editor puts into each new project.
pub fn is_greeting(habits: &dyn Habits, file: &Tokens) -> bool {
    let greets = |literal: &[u8]| {
        let text = String::from_utf8_lossy(literal).to_lowercase();
        [
            "hello world",
            "hello, world",
            "hello and welcome",
            "pycharm",
        ]
        .iter()
        .any(|words| text.starts_with(words))
    };
    file.literals().any(greets) && !file.iter().any(|token| token.is_among(habits.talk().reads))
}

/// Go, Rust, and the languages that a contest adds.
struct Plain;

impl Habits for Plain {
    fn talk(&self) -> &'static Talk {
        &Talk {
            prints: "print println Print Printf Println",
            reads: "Scan Scanf Scanln Fscan Fscanf ReadString read_line stdin",
            asks: "",
            ends: "; { }",
            idle_line: Some(""),
        }
    }

    /// Every file of a package in Go has its name.
    fn brings_in(&self, file: &Tokens, stem: &str) -> bool {
        match file.follow(0, "package") {
            true => false,
            false => file.iter().any(|token| token.is(stem)),
        }
    }

    fn can_start(&self, file: &Tokens) -> bool {
        !file.has("func|fn _") || file.has("func|fn main (")
    }
}
