//! Precompiled headers for G++.
//!
//! A source gets one only if it opens by including every header that is in it, among standard headers alone.
//! Those may come in any order, so the source sees the same names, and no more.

use std::collections::HashSet;
use std::ffi::OsString;

use super::aid::{Design, Plugin};
use crate::toolchains::habits::{Habits, Tokens};
use crate::toolchains::languages::Toolchain;
use crate::toolchains::program::Recipe;

const EVERYTHING: &str = "bits/stdc++.h";
/// The sets of headers that are precompiled, the most useful first.
const SETS: [&[&str]; 3] = [
    &[EVERYTHING],
    &["iostream", "vector", "algorithm"],
    &["iostream"],
];
const OF_C: [&str; 10] = [
    "assert.h", "ctype.h", "float.h", "limits.h", "math.h", "stdint.h", "stdio.h", "stdlib.h",
    "string.h", "time.h",
];
const HEADER: &str = "opening.hpp";
const OPENING_BYTES: usize = 16 << 10;

/// Before it, a header's templates also saw the operators that a source declares after them.
const FIRST_WITH_SEALED_TEMPLATES: u32 = 12;

const INSTANTIATING: Plugin = Plugin {
    source: "instantiate.cpp",
    text: include_str!("instantiate.cpp"),
    making: &["-shared", "-fPIC"],
    loading: |folder| {
        let mut flag = OsString::from("-fplugin=");
        flag.push(folder.join("program"));
        flag
    },
};

pub fn designs(recipe: &Recipe, toolchain: &Toolchain) -> Vec<Design> {
    // Not a message: what tells GCC from a Clang of the same name.
    let is_gcc = toolchain.version.contains("Free Software Foundation");

    let draft = &recipe.staged.draft;
    // A later dialect is tried only after an error, and most often meets it again.
    let is_usual = recipe.dialect == 0 && draft.flags.iter().all(|flag| flag.starts_with("-D"));
    if !is_gcc || !is_usual {
        return Vec::new();
    }
    let (habits, texts) = (recipe.language.habits(), draft.files.iter().map(|it| &it.1));
    let openings: Vec<_> = (texts.clone())
        .map(|text| opening_headers(text, habits))
        .collect();
    let opens_all = |header: &&str| openings.iter().all(|opening| opening.contains(header));
    let sets = SETS.into_iter().filter(|set| set.iter().all(opens_all));
    let sets: Vec<_> = sets.collect();
    let instantiates = !sets.is_empty()
        && toolchain.version_numbers().0 >= FIRST_WITH_SEALED_TEMPLATES
        && !texts.clone().any(|text| may_sway_templates(text, habits));
    sets.iter().map(|set| design(set, instantiates)).collect()
}

/// Whether a warning names the headers that led to it, among which would be the precompiled one.
pub fn tells_of_headers(said: &str) -> bool {
    // Not a message: GCC's words.
    said.contains("included from") || said.contains(HEADER)
}

fn design(set: &[&str], instantiates: bool) -> Design {
    let lines = set.iter().map(|header| ["#include <", header, ">\n"]);
    // Not a message: what the plugin listens for.
    let pragma = instantiates.then_some("#pragma olymp instantiate\n");
    Design {
        source: HEADER,
        text: lines.flatten().chain(pragma).collect(),
        making: &[],
        plugin: instantiates.then_some(INSTANTIATING),
        made_as: "program",
        kept_as: "opening.hpp.gch",
        using: |folder| vec!["-include".into(), folder.join(HEADER).into()],
        break_even: 4,
    }
}

/// Whether the headers' templates could come out otherwise at the end of this source than before its start:
/// a pragma changes how code is made, and they may find an overload in `std`, or one of `new` or `delete`.
fn may_sway_templates(source: &[u8], habits: &dyn Habits) -> bool {
    let tokens = Tokens::of(source, habits.syntax());
    let macros = tokens.find("define _").map(|at| tokens[at + 1].text());
    let macros: HashSet<_> = macros.collect();
    let is_own_name =
        |name: &str| name != "std" && !name.starts_with("__") && !macros.contains(name);
    let is_harmless = |at: usize| {
        tokens.precede(at, "using")
            || tokens.follow(at + 1, "{")
            || (tokens.follow(at + 1, "_ {|=") && is_own_name(tokens[at + 1].text()))
    };
    tokens.has("pragma|_Pragma")
        || tokens.has("operator new|delete")
        || !tokens.find("namespace").all(is_harmless)
}

/// The standard headers that a source includes before it has anything else but comments.
fn opening_headers<'a>(source: &'a [u8], habits: &dyn Habits) -> Vec<&'a str> {
    let source = &source[..source.len().min(OPENING_BYTES)];
    // These can join two lines or part one, in a comment too.
    let odd = memchr::memchr2(b'\\', b'\r', source).into_iter();
    let end = odd.chain(memchr::memmem::find(source, b"??/")).min();
    let tokens = Tokens::of(&source[..end.unwrap_or(source.len())], habits.syntax());
    let (mut headers, mut index) = (Vec::new(), 0);
    while index < tokens.len() {
        let line = tokens.rest_of_line(index);
        let name = match &tokens[line.clone()] {
            [hash, word, open, .., close]
                if hash.is("#") && word.is("include") && open.is("<") && close.is(">") =>
            {
                std::str::from_utf8(&source[open.end()..close.at]).ok()
            }
            _ => None,
        };
        let Some(name) = name.filter(|name| is_standard(name)) else {
            break;
        };
        headers.push(name);
        index = line.end;
    }
    headers
}

fn is_standard(header: &str) -> bool {
    let is_of_cpp = |letter: u8| letter.is_ascii_lowercase() || letter == b'_';
    header == EVERYTHING || OF_C.contains(&header) || header.bytes().all(is_of_cpp)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::toolchains::habits::{self, Adaptation};

    fn opening(source: &[u8]) -> Vec<&str> {
        opening_headers(source, habits::of(Some(Adaptation::C)))
    }

    #[test]
    fn comments_and_standard_headers_make_up_the_opening() {
        let source = "// Задача 1\n/* #include <map> */ #include<set> // a\n\n # include <math.h>\n\
            #include <bits/stdc++.h>\nusing namespace std;\n#include <list>\n";
        assert_eq!(opening(source.as_bytes()), ["set", "math.h", EVERYTHING]);
    }

    #[test]
    fn whatever_could_change_a_header_or_hide_it_ends_the_opening() {
        for before in [
            "#define _GLIBCXX_DEBUG\n",
            "#pragma GCC optimize(\"O3\")\n",
            "#if 0\n",
            "int size;\n",
            "#include \"own.h\"\n",
            "#include <windows.h>\n",
            "#include < set >\n",
            "#include <set> ",
            "#include <set> /*\n*/ ",
            "// C:\\\n",
            "// what??/\n",
            "// a\r#define int long\n",
            "/* ",
        ] {
            let source = format!("{before}#include <iostream>\n");
            assert_eq!(opening(source.as_bytes()), [""; 0], "{before}");
        }
    }

    #[test]
    fn what_a_header_could_see_keeps_its_templates_for_the_end() {
        let sways =
            |source: &str| may_sway_templates(source.as_bytes(), habits::of(Some(Adaptation::C)));
        assert!(!sways("using namespace std; // pragma\nnamespace own {}"));
        assert!(sways("#pragma GCC target(\"avx2\")"));
        assert!(!sways("namespace {} namespace rng = std::ranges;"));
        assert!(sways("template<class P> void* operator new(size_t, P&);"));
        assert!(sways("#define NS std\nnamespace NS {}"));
        assert!(sways("#define OPEN namespace\nOPEN std {}"));
        assert!(sways("namespace [[]] std {}"));
        assert!(sways("_Pragma(\"pack(1)\")"));
        assert!(sways("using namespace std; namespace std { void f(); }"));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_bytes_have_an_opening(
            pieces in prop::collection::vec(prop::sample::select(vec![
                &b"#include <set>\n"[..], b"#", b"include", b"<", b">", b"\n", b"/*", b"*/", b"//", b"\"", b"\xFF", b"\\",
            ]), 0..12),
        ) {
            let source = pieces.concat();
            let whole = pieces.iter().take_while(|piece| piece.ends_with(b"t>\n")).count();
            prop_assert!(opening(&source).len() >= whole);
        }
    }
}
