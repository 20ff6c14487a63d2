//! `#include` as Windows takes it: in any letter case, with backslashes, and of headers that only it has.

use std::ops::Range;

use crate::text::names::last_part;
use crate::text::phrase;
use crate::toolchains::habits::Draft;
use crate::toolchains::habits::tokens::{BRACES, Tokens};

const OLD_STREAMS: &str = include_str!("iostream.h");
const DOS: &str = include_str!("dos.h");
const WINDOWS: &str = include_str!("windows.h");
const PRECOMPILED: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <tchar.h>\n";

/// Before the standard, each container had a header of its own, with no namespace.
const OLD_CONTAINERS: &str = "#include <algorithm>\n#include <list>\n#include <map>\n#include <queue>\n#include <set>\n\
                              #include <stack>\n#include <vector>\nusing namespace std;\n";

/// What Visual Studio includes by itself when a name is typed, and the header that gives those names here.
const OFFERED: [(&str, &str); 12] = [
    ("corecrt.h", ""),
    ("corecrt_io.h", ""),
    ("corecrt_malloc.h", "#include <stdlib.h>\n"),
    ("corecrt_math.h", "#include <math.h>\n"),
    ("corecrt_math_defines.h", "#include <math.h>\n"),
    ("corecrt_search.h", "#include <stdlib.h>\n"),
    ("minmax.h", ""),
    ("vcruntime.h", ""),
    ("vcruntime_string.h", "#include <string.h>\n"),
    ("winuser.h", WINDOWS),
    ("xstring", "#include <string>\n"),
    ("xutility", "#include <algorithm>\n"),
];

const STAND_INS: [(&str, &str); 30] = [
    ("algo.h", OLD_CONTAINERS),
    ("deque.h", OLD_CONTAINERS),
    ("list.h", OLD_CONTAINERS),
    ("map.h", OLD_CONTAINERS),
    ("queue.h", OLD_CONTAINERS),
    ("set.h", OLD_CONTAINERS),
    ("stack.h", OLD_CONTAINERS),
    ("vector.h", OLD_CONTAINERS),
    ("bios.h", ""),
    ("alloc.h", "#include <stdlib.h>\n"),
    ("conio.h", include_str!("conio.h")),
    ("crtdbg.h", "#define _CrtDumpMemoryLeaks() 0\n"),
    ("direct.h", ""),
    ("dos.h", DOS),
    ("framework.h", ""),
    ("fstream.h", OLD_STREAMS),
    (
        "intrin.h",
        "#ifdef __x86_64__\n#include <x86intrin.h>\n#endif\n",
    ),
    ("io.h", "#define _setmode(file, mode) 0\n"),
    ("iomanip.h", OLD_STREAMS),
    ("iostream.h", OLD_STREAMS),
    ("mem.h", "#include <string.h>\n"),
    ("pch.h", ""),
    ("process.h", "#include <stdlib.h>\n"),
    ("sdkddkver.h", ""),
    ("stdafx.h", PRECOMPILED),
    ("stream.h", OLD_STREAMS),
    ("targetver.h", ""),
    (
        "tchar.h",
        "#define _tmain main\n#define _TCHAR char\n#define TCHAR char\n#define _T(text) text\n",
    ),
    ("vcl.h", WINDOWS),
    ("windows.h", WINDOWS),
];

fn stand_ins() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    STAND_INS.iter().chain(&OFFERED)
}

struct Include {
    /// Of the name alone.
    span: Range<usize>,
    name: String,
    is_quoted: bool,
}

fn includes(tokens: &Tokens) -> Vec<Include> {
    let include = |index: usize| {
        let opening = tokens.get(index + 2)?;
        let (start, name) = match opening.quoted() {
            Some(name) => (opening.at + 1, std::str::from_utf8(name).ok()?.to_owned()),
            None if opening.is("<") => {
                let parts = tokens[index + 3..]
                    .iter()
                    .take_while(|part| !part.is(">") && !part.starts_line);
                (
                    tokens.get(index + 3)?.at,
                    parts.map(|part| part.text()).collect(),
                )
            }
            None => return None,
        };
        Some(Include {
            span: start..start + name.len(),
            name,
            is_quoted: !opening.is("<"),
        })
    };
    let directives = tokens
        .find("# include")
        .filter(|&index| tokens[index].starts_line);
    directives.filter_map(include).collect()
}

/// The names, without extensions, of the sources that a file includes as if they were headers.
pub fn source_stems(file: &Tokens) -> impl Iterator<Item = String> {
    includes(file).into_iter().filter_map(|include| {
        let (stem, extension) = last_part(&include.name).rsplit_once('.')?;
        extension.starts_with(['c', 'C']).then(|| stem.to_owned())
    })
}

/// A source that another includes is not also compiled by itself.
pub fn set_included_sources_aside(draft: &mut Draft) {
    if draft.files.len() < 2 {
        return;
    }
    let included: Vec<_> = draft
        .tokens(&BRACES)
        .flat_map(|tokens| includes(&tokens))
        .collect();
    let is_included = |name: &str| {
        included
            .iter()
            .any(|include| last_part(&include.name).eq_ignore_ascii_case(last_part(name)))
    };
    let aside = draft.files.extract_if(1.., |(name, _)| is_included(name));
    draft.headers.extend(aside);
}

pub fn adapt(draft: &mut Draft) {
    let own: Vec<String> = draft
        .headers
        .iter()
        .chain(&draft.files)
        .map(|(name, _)| name.clone())
        .collect();
    let mut wanted: Vec<&(&str, &str)> = Vec::new();
    let habit = phrase!(
        "headers' names as Windows takes them",
        "имена заголовочных файлов, записанные как в Windows"
    );
    draft.rewrite(&BRACES, habit, |tokens, edits| {
        for include in includes(tokens) {
            let name = respelt(&include, &own);
            if !own.iter().any(|own| last_part(own) == last_part(&name)) {
                wanted.extend(stand_ins().filter(|(known, _)| *known == name));
            }
            edits.replace(include.span, name);
        }
    });
    wanted.retain(|(name, _)| !super::mingw::has_its_own(name));
    for &&(name, text) in &wanted {
        draft.supply(name, text);
        draft.note(phrase!("the header {name}", "заголовочный файл {name}"));
    }
    if let Some((name, text)) = STAND_INS.iter().find(|(name, _)| *name == "tchar.h")
        && !super::mingw::has_its_own(name)
        && wanted.iter().any(|(_, text)| *text == PRECOMPILED)
    {
        draft.supply(name, text);
    }
}

/// The name under which the header is found here.
fn respelt(include: &Include, own: &[String]) -> String {
    let name = include.name.replace("\\\\", "/").replace('\\', "/");
    let saved = last_part(&name);
    let path = name.trim_start_matches(['.', '/']);
    let endings = || {
        let starts = own
            .iter()
            .filter_map(|own| Some((own, own.len().checked_sub(path.len())?)));
        starts.filter_map(|(own, start)| {
            own.get(start..)
                .filter(|_| start == 0 || own[..start].ends_with('/'))
        })
    };
    if !endings().any(|ending| ending == path)
        && let Some(ending) = endings().find(|ending| ending.eq_ignore_ascii_case(path))
    {
        return format!("{}{ending}", &name[..name.len() - path.len()]);
    }
    let own_names = || own.iter().map(|own| last_part(own));
    if own_names().any(|own| own == saved) {
        return name;
    }
    if let Some(own) = own_names().find(|own| own.eq_ignore_ascii_case(saved)) {
        return format!("{}{own}", &name[..name.len() - saved.len()]);
    }
    let lower = name.to_ascii_lowercase();
    // The libraries that have capitals in their names keep their headers in folders.
    let is_standard = !lower.contains('/') || lower.starts_with("bits/");
    let is_ours = stand_ins().any(|(known, _)| *known == lower);
    if is_ours || (is_standard && !include.is_quoted) {
        lower
    } else {
        name
    }
}
