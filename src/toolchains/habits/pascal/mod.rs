//! Pascal as Turbo Pascal, Delphi, Lazarus and PascalABC.NET take it.

mod abc;
mod dialects;
mod rewrites;

pub use self::abc::PascalAbc;
use super::prompts::Talk;
use super::tokens::{Syntax, Tokens};
use super::{AtHome, Draft, Habits, Need};
use crate::text::{Phrase, phrase};

const SYNTAX: Syntax = Syntax {
    line_comment: "//",
    block_comments: &[("{", "}"), ("(*", "*)")],
    quotes: &["'"],
    has_escapes: false,
    ignores_case: true,
};

const TALK: Talk = Talk {
    prints: "write writeln print println",
    reads: "read readln readkey keypressed readinteger readlninteger readreal readstring readlnstring readinteger2",
    asks: "readinteger readlninteger readinteger2 readinteger3 readreal readlnreal readreal2 readstring readlnstring",
    ends: "; begin end repeat until",
    idle_line: None,
};

/// Units that Free Pascal has on Windows, and that Linux systems install apart from the compiler.
const PACKAGED_APART: &str = "garrayutils gdeque ghashmap ghashset gmap gpriorityqueue gqueue gset gstack gutil gvector \
                              generics.collections generics.defaults avl_tree regexpr";

pub struct Pascal;

impl Habits for Pascal {
    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn talk(&self) -> &'static Talk {
        &TALK
    }

    fn can_start(&self, file: &Tokens) -> bool {
        !file.follow(0, "unit|library")
    }

    /// Only a unit is brought in, and none can start.
    fn brings_in(&self, _: &Tokens, _: &str) -> bool {
        false
    }

    /// Free Pascal looks for a unit's file in lower case, however the program spells it.
    fn arrange(&self, draft: &mut Draft) -> Option<String> {
        for (name, _) in draft.files.iter_mut().skip(1) {
            let folder = name.rfind('/').unwrap_or(0);
            name[folder..].make_ascii_lowercase();
        }
        None
    }

    fn adapt(&self, draft: &mut Draft) {
        rewrites::adapt(draft);
    }

    fn mend(&self, draft: &mut Draft, errors: &str) -> bool {
        rewrites::mend(draft, errors)
    }

    fn need(&self, draft: &Draft, errors: &str) -> Option<Need> {
        if abc::is_its_own(draft, errors) {
            return Some(Need::OtherCompiler);
        }
        let errors = errors.to_lowercase();
        let is_missed = |unit: &&str| errors.contains(&format!("can't find unit {unit} "));
        if let Some(unit) = PACKAGED_APART.split_whitespace().find(is_missed) {
            return Some(Need::Absent(phrase!(
                "it uses Free Pascal's unit {unit}, which is not installed (Debian and Ubuntu: sudo apt install fp-units-fcl fp-units-misc)",
                "программе нужен модуль {unit} из Free Pascal, а он не установлен (в Debian и Ubuntu: sudo apt install fp-units-fcl fp-units-misc)"
            )));
        }
        let has_assembler = draft.has(&SYNTAX, "asm") && draft.has(&SYNTAX, "ax|eax|al|ecx|edx");
        has_assembler.then(|| {
            Need::Absent(phrase!(
                "it has assembler for Turbo Pascal or Delphi, which cannot be compiled here; judge it with that compiler",
                "в программе есть ассемблер для Turbo Pascal или Delphi, здесь он не компилируется; проверьте её тем компилятором"
            ))
        })
    }

    fn meaning(&self, draft: &Draft, dialect: &[String]) -> u32 {
        dialects::meaning(draft, dialect)
    }

    fn is_own_dialect(&self, draft: &Draft, dialect: &[String]) -> bool {
        dialects::is_delphi_at_home(draft, dialect)
    }

    fn why_unwritten(&self, draft: &Draft) -> Option<Phrase> {
        let is_left_open =
            draft.has(&SYNTAX, "rewrite") && !draft.has(&SYNTAX, "close|closefile|flush");
        is_left_open.then(|| {
            phrase!(
                "it never calls Close, so what it wrote to the file was lost",
                "программа не вызывает Close, поэтому записанное в файл потерялось"
            )
        })
    }

    fn printed_at_home(&self, output: &str) -> Option<AtHome> {
        abc::as_it_prints(output)
    }

    fn meaning_of_exit(&self, code: i32) -> Option<Phrase> {
        Some(match code {
            2 => phrase!("file not found", "файл не найден"),
            102..=105 => phrase!("the file is not open", "файл не открыт"),
            106 => phrase!("what was read is not a number", "прочитано не число"),
            200 | 208 => phrase!("division by zero", "деление на ноль"),
            201 => phrase!("a value is out of range", "выход за границы диапазона"),
            202 => phrase!("stack overflow", "переполнение стека"),
            205 | 215 => phrase!("arithmetic overflow", "арифметическое переполнение"),
            207 => phrase!(
                "invalid floating-point operation",
                "недопустимая вещественная операция"
            ),
            204 | 216 => {
                phrase!("invalid memory access", "недопустимое обращение к памяти")
            }
            _ => return None,
        })
    }
}
