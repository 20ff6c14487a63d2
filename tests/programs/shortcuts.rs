//! Precompiled headers, javac's archive and Python's quick start, each held to the plain way.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;

use crate::common::{Ran, Scratch, installed};
use crate::compiler_message;

const AIDED: &str = "with an aid\n";
const OPENING: &str = "#include <cstdio>\n#include <iostream>\n";
const MAIN: &str = "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n";

struct Round(Scratch);

impl Round {
    fn new() -> Self {
        Self(Scratch::with(&[
            ("contest/testdata/sum/1.in", "1 2\n"),
            ("contest/testdata/sum/1.ans", "3\n"),
        ]))
    }

    /// Its G++ says whether it was given an aid, refuses one that does not fit, and prints the program's checksum.
    fn with_telling_compiler() -> Self {
        Self::with_telling_compiler_that("")
    }

    /// `first` is a line of shell that the compiler starts with.
    fn with_telling_compiler_that(first: &str) -> Self {
        let (round, real) = (Self::new(), which::which("g++").unwrap());
        let script = format!(
            "#!/bin/sh\n{first}\ncase \"$*\" in *.hpp\\ *-O2*) printf '{AIDED}';; esac\n\
             {real:?} -Werror=invalid-pch \"$@\" && if [ -f main.cpp ]; then cksum program; fi\n"
        );
        let path = round.0.write("tools/bin/g++", script).path("tools/bin/g++");
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
        round
    }

    fn results(&self, cache: &str, line: &str) -> Vec<Value> {
        let usual = std::env::var("PATH").unwrap();
        let mut command = self.0.command(&Vec::from_iter(line.split(' ')));
        command
            .args(["--contest", "contest", "--json"])
            .env(
                "PATH",
                format!("{}:{usual}", self.0.path("tools/bin").display()),
            )
            .env("XDG_CACHE_HOME", self.0.path(cache));
        serde_json::from_value(Ran::of(&mut command).json()["results"].take()).unwrap()
    }

    /// The verdict, and what the compiler said.
    fn run(&self, cache: &str, name: &str, source: &str) -> (String, String) {
        self.0.write(name, source);
        let result = self.results(cache, &format!("run sum {name}")).remove(0);
        let verdict = result["verdict"].as_str().unwrap().to_owned();
        (verdict, compiler_message(&result))
    }

    /// Grades sources that differ only in a comment, all of which must pass.
    fn grade(&self, cache: &str, pupils: usize, name: &str, source: &str) -> Vec<String> {
        for pupil in 0..pupils {
            let path = format!("class/{pupil}/{name}");
            self.0.write(&path, format!("// {pupil}\n{source}"));
        }
        let results = self.results(cache, "grade class --jobs 1 --fresh");
        assert!(results.iter().all(|result| result["verdict"] == "AC"));
        results.iter().map(compiler_message).collect()
    }

    fn aid(&self, cache: &str, name: &str) -> Option<PathBuf> {
        let entries = self.0.path(cache).join("olymp/aids").read_dir().ok()?;
        let mut files = entries.map(|entry| entry.unwrap().path().join(name));
        files.find(|file| file.exists())
    }
}

#[test]
fn a_precompiled_header_changes_neither_a_program_nor_a_message() {
    if !installed("g++") {
        return;
    }
    let (round, source) = (Round::with_telling_compiler(), [OPENING, MAIN].concat());
    let plain = round.grade("small", 2, "sum.cpp", &source).remove(0);
    assert!(plain.contains("program") && !plain.contains(AIDED));
    assert_eq!(round.aid("small", "opening.hpp.gch"), None);
    assert_eq!(
        round.grade("warm", 5, "sum.cpp", &source),
        vec![[AIDED, &plain].concat(); 5]
    );

    let own_names =
        "using namespace std; int set, map, queue; int main() { cout << set + map + queue + 3; }";
    let warned = "int main() { std::string s = \"3\"; std::cout << s; }";
    let own_new = "void *operator new(std::size_t, int) { return &std::cin; }\n";
    let old_header = "#include <strstream>\nint main() { std::cout << 3; }";
    for (number, (source, verdict, is_aided)) in [
        ([OPENING, own_names].concat(), "AC", true),
        ([OPENING, "#warning own\n", warned].concat(), "AC", true),
        ([OPENING, old_header].concat(), "AC", false),
        ([OPENING, "int main() { return 0 }"].concat(), "CE", false),
        ([OPENING, own_new, MAIN].concat(), "AC", false),
        (["#define NDEBUG\n", OPENING, MAIN].concat(), "AC", false),
        (
            "#include <cstdio>\nnamespace std { int cin = 3; } int main() { printf(\"%d\", std::cin); }".into(),
            "AC",
            false,
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let (plain_verdict, plain) = round.run(&format!("cold-{number}"), "a.cpp", &source);
        let said = [if is_aided { AIDED } else { "" }, &plain].concat();
        assert_eq!(plain_verdict, verdict, "{source}");
        assert_eq!(round.run("warm", "a.cpp", &source), (plain_verdict, said));
    }

    // An own header may stand in for one that a standard header includes.
    round.0.write("project/main.cpp", &source);
    round.0.write("project/own.h", "");
    let in_project = round.results("warm", "run sum project").remove(0);
    assert_eq!(compiler_message(&in_project), plain);

    let aid = round.aid("warm", "opening.hpp.gch").unwrap();
    let mut bytes = fs::read(&aid).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(aid, bytes).unwrap();
    assert_eq!(round.run("warm", "a.cpp", &source), ("AC".into(), plain));
}

#[test]
fn a_header_holds_its_templates_unless_the_compiler_takes_no_plugin() {
    if !installed("g++") {
        return;
    }
    let refusing = r#"case "$*" in *-fplugin*) exit 1;; esac"#;
    let source = [OPENING, MAIN].concat();
    let [(said, full), (said_without, bare)] = ["", refusing].map(|first| {
        let round = Round::with_telling_compiler_that(first);
        let said = round.grade("cache", 5, "sum.cpp", &source);
        let header = round.aid("cache", "opening.hpp.gch").unwrap();
        (said, header.metadata().unwrap().len())
    });
    assert!(said.iter().all(|it| it.starts_with(AIDED)), "{said:?}");
    assert_eq!(said, said_without);
    let version = Ran::of(Command::new("g++").arg("-dumpversion")).stdout;
    let major: u32 = version.trim().split('.').next().unwrap().parse().unwrap();
    assert_eq!(
        full > bare + (100 << 10),
        major >= 12,
        "{full} and {bare} bytes"
    );
}

#[test]
fn single_runs_get_an_aid_once_they_have_missed_it_often() {
    if !installed("javac") {
        return;
    }
    let round = Round::new();
    let source = |number| {
        format!(
            "class A {{ public static void main(String[] a) {{ System.out.print({number}); }} }}"
        )
    };
    for (number, verdict) in [(0, "WA"), (1, "WA"), (2, "WA"), (3, "AC")] {
        assert_eq!(round.aid("cache", "classes.jsa"), None);
        let ran = round.run("cache", "a.java", &source(number));
        assert_eq!(ran, (verdict.into(), String::new()));
    }
    assert!(round.aid("cache", "classes.jsa").is_some());
}

#[test]
fn python_gives_the_same_with_its_shortcuts_and_without() {
    if !installed("python3") {
        return;
    }
    let (quick, plain) = (Round::new(), Round::new());
    let table = "[python]\ncompile = ['python3', '-I', '-S', '-m', 'py_compile', '{main}']\n\
        run = ['python3', '-B', '{main}']";
    plain.0.write("contest/languages.toml", table);
    for (source, verdict) in [
        ("from math import floor\nprint(floor(3.5))", "AC"),
        ("print(3)\nexit()", "AC"),
        ("print(3)\nassert (1, 2)", "AC"),
        ("print(3", "CE"),
        ("return 3", "CE"),
        ("print(3 // 0)", "RE"),
    ] {
        let ran = quick.run("cache", "a.py", source);
        assert_eq!(ran.0, verdict, "{source}");
        assert_eq!(ran, plain.run("cache", "a.py", source));
    }
    let tells = "import sys\nprint(3 * sys.flags.no_site)";
    let verdicts = [quick, plain].map(|round| round.run("cache", "a.py", tells).0);
    assert_eq!(verdicts, ["AC", "WA"]);
}
