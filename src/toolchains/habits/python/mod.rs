//! Python as it runs in IDLE and PyCharm on Windows, in older and newer versions than the one here.

mod f_strings;
mod imports;

use super::prompts::Talk;
use super::tokens::{Syntax, Tokens};
use super::{Declared, Draft, Habits, Need};
use crate::text::phrase;

const SYNTAX: Syntax = Syntax {
    line_comment: "#",
    block_comments: &[],
    quotes: &["\"\"\"", "'''", "\"", "'"],
    has_escapes: true,
    ignores_case: false,
};

/// A module, one of its names, and the versions of Python 3 that have it. home_library.py defines each.
const LIBRARY: [(&str, &str, std::ops::Range<u32>); 14] = [
    ("fractions", "gcd", 0..9),
    ("time", "clock", 0..8),
    ("collections", "Callable", 0..10),
    ("collections", "Iterable", 0..10),
    ("collections", "Mapping", 0..10),
    ("collections", "MutableMapping", 0..10),
    ("collections", "Sequence", 0..10),
    ("functools", "cache", 9..u32::MAX),
    ("math", "lcm", 9..u32::MAX),
    ("itertools", "pairwise", 10..u32::MAX),
    ("math", "cbrt", 11..u32::MAX),
    ("math", "exp2", 11..u32::MAX),
    ("itertools", "batched", 12..u32::MAX),
    ("math", "sumprod", 12..u32::MAX),
];

/// What starts a statement that older versions of Python 3 cannot read, and the first version that can.
const NEWER_SYNTAX: [(&str, u32); 5] = [
    ("match _", 10),
    ("except *", 11),
    ("type _ =|[", 12),
    ("def|class _ [", 12),
    ("except _ , _ :|,", 14),
];

pub struct Python;

impl Habits for Python {
    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn talk(&self) -> &'static Talk {
        &Talk {
            prints: "print write",
            reads: "input readline stdin getch",
            asks: "input",
            ends: ";",
            idle_line: Some("pass"),
        }
    }

    fn declared_encoding(&self, source: &mut [u8]) -> Declared {
        let Some((at, label)) = coding_line(source) else {
            return Declared::Nothing;
        };
        let Ok(encoding) = label.parse() else {
            return Declared::Other;
        };
        // With a capital it is a plain comment, which Python will not hold against the UTF-8.
        source[at] = b'C';
        Declared::Known(encoding)
    }

    fn is_script(&self) -> bool {
        true
    }

    fn brings_in(&self, file: &Tokens, stem: &str) -> bool {
        imports::statements(file).any(|statement| file[statement].iter().any(|word| word.is(stem)))
    }

    fn arrange(&self, draft: &mut Draft) -> Option<String> {
        draft.supply("sitecustomize.py", include_str!("sitecustomize.py"));
        if cfg!(windows) {
            draft.supply("deep_stack.py", include_str!("deep_stack.py"));
            let can_do_without = draft.has(&SYNTAX, "ImportError|ModuleNotFoundError");
            if draft.has(&SYNTAX, "import|from|, resource") && !can_do_without {
                draft.supply("resource.py", include_str!("unix_resource.py"));
            }
        } else if draft.version >= (3, 14)
            && draft.has(&SYNTAX, "multiprocessing|ProcessPoolExecutor")
        {
            draft.supply("home_processes.py", include_str!("home_processes.py"));
        }
        None
    }

    fn adapt(&self, draft: &mut Draft) {
        if draft.version < (3, 12) {
            let habit = phrase!("f-strings of Python 3.12", "f-строки из Python 3.12");
            draft.rewrite(&SYNTAX, habit, f_strings::as_format_calls);
        }
        imports::adapt(draft);
        if draft.has(&SYNTAX, "__file__") || draft.has(&SYNTAX, "argv [ 0 ]") {
            draft.supply("home_files.py", include_str!("home_files.py"));
            draft.note(phrase!(
                "files that it looks for beside itself",
                "поиск файлов рядом с программой"
            ));
        }
        let names_a_code_page = draft
            .tokens(&SYNTAX)
            .any(|tokens| tokens.literals().any(is_code_page));
        if names_a_code_page || draft.has(&SYNTAX, "setlocale") {
            draft.supply("home_locale.py", include_str!("home_locale.py"));
            draft.note(phrase!(
                "Windows' names of locales and encodings",
                "имена локалей и кодировок Windows"
            ));
        }
        for (module, name, versions) in LIBRARY {
            let is_used = || {
                draft.mentions(name)
                    && draft.has(&SYNTAX, &format!("import|from|, {module}"))
                    && is_taken_from(draft, module, name)
            };
            if !versions.contains(&draft.version.1) && is_used() {
                draft.supply("home_library.py", include_str!("home_library.py"));
                draft.note(phrase!(
                    "{module}.{name} of another version of Python",
                    "{module}.{name} из другой версии Python"
                ));
            }
        }
    }

    fn need(&self, draft: &Draft, _: &str) -> Option<Need> {
        let starts_a_line = |run: &str| {
            draft
                .tokens(&SYNTAX)
                .any(|tokens| tokens.find(run).any(|index| tokens[index].starts_line))
        };
        let mut newer = NEWER_SYNTAX
            .iter()
            .rev()
            .filter(|(_, since)| draft.version < (3, *since));
        let (_, since) = newer.find(|(run, _)| starts_a_line(run))?;
        Some(Need::Absent(phrase!(
            "it is written for a newer Python than the one here: install Python 3.{since} or later",
            "программа написана для более новой версии Python: установите Python 3.{since} или новее"
        )))
    }

    fn reread(&self, draft: &mut Draft, _: &str) -> bool {
        imports::drop_stars(draft)
    }

    fn end_of_input(&self) -> &'static [&'static str] {
        &["EOFError"]
    }
}

fn is_code_page(literal: &[u8]) -> bool {
    ["ansi", "mbcs", "oem"]
        .iter()
        .any(|name| literal.eq_ignore_ascii_case(name.as_bytes()))
}

/// As `module.name`, or through a `from module import`, and not as a function of the program's own.
fn is_taken_from(draft: &Draft, module: &str, name: &str) -> bool {
    let has = |run: String| draft.has(&SYNTAX, &run);
    has(format!("{module} . {name}"))
        || (has(format!("from {module} import"))
            && has(name.to_owned())
            && !has(format!("def {name}")))
}

/// Where `coding: NAME` stands in a comment on the first two lines, and the name.
fn coding_line(source: &[u8]) -> Option<(usize, String)> {
    let mut start = 0;
    source
        .split_inclusive(|&byte| byte == b'\n')
        .take(2)
        .find_map(|line| {
            start += line.len();
            let at = memchr::memmem::find_iter(line, "coding")
                .find(|at| matches!(line.get(at + 6), Some(b':' | b'=')))?;
            let name = line[at + 7..].trim_ascii_start().iter();
            let name =
                name.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte));
            let name = name.map(|&byte| char::from(byte)).collect();
            line.trim_ascii_start()
                .starts_with(b"#")
                .then(|| (start - line.len() + at, name))
        })
}
