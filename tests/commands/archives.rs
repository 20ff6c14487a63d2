//! Other judges' archives, judged as they lie.

use std::io::Write;

use crate::common::{Ran, Scratch, installed};

/// Is right but for the input `1 1`.
const NEARLY_RIGHT: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); \
                            printf(\"%+03d\\n\", a + b + (a == 1)); }";

fn score_of(scratch: &Scratch, line: &str) -> f64 {
    let results = scratch.run(&format!("{line} --json")).json();
    results["results"][0]["score"].as_f64().unwrap()
}

#[test]
fn a_folder_a_path_and_a_zip_agree() {
    let serve = "score_system = kirov\nadvanced_layout\n[problem]\nshort_name = A\ninternal_name = sum\nuse_stdin\n\
                 use_stdout\nuse_corr\ntest_pat = %d\ncorr_pat = %d.a\ntime_limit = 1\nstandard_checker = cmp_int\n\
                 valuer_cmd = ../gvaluer\n";
    let files = [
        ("round/conf/serve.cfg", serve),
        (
            "round/problems/sum/valuer.cfg",
            "group 1 { tests 1-2; score 70; }\ngroup 2 { tests 3; score 30; }",
        ),
        ("round/problems/sum/tests/1", "1 1"),
        ("round/problems/sum/tests/1.a", "2"),
        ("round/problems/sum/tests/2", "2 3"),
        ("round/problems/sum/tests/2.a", "5"),
        ("round/problems/sum/tests/3", "3 4"),
        ("round/problems/sum/tests/3.a", "7"),
    ];
    let scratch = Scratch::with(&files);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(scratch.path("round.zip")).unwrap());
    for (path, text) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    scratch.write("a.c", NEARLY_RIGHT);
    for problem in [
        "A --contest round",
        "sum --contest round.zip",
        "round/problems/sum",
        "round.zip",
    ] {
        assert_eq!(
            score_of(&scratch, &format!("run {problem} a.c")),
            30.0,
            "{problem}"
        );
    }
    scratch
        .run("run round/problems/sum a.c")
        .complains("sum (A): ejudge; 3 tests in 2 groups, 100 points; 1 s");
    scratch.run("export copy --contest round").exits(0);
    assert_eq!(score_of(&scratch, "run A --contest copy a.c"), 30.0);
}

#[test]
fn a_checker_of_themis_reads_its_folders_from_stdin() {
    let checker = r#"#include <stdio.h>
        #include <string.h>
        int number(const char *name) {
            char path[99];
            int value = 0;
            scanf("%s", path);
            fscanf(fopen(strcat(path, name), "r"), "%d", &value);
            return value;
        }
        int main(void) {
            int right = number("\\sum.out");
            printf("compared\n%s\n", right == number("sum.out") ? "1.0" : "0.25");
        }"#;
    let scratch = Scratch::with(&[
        ("SUM/Test01/SUM.INP", "1 1\r\n"),
        ("SUM/Test01/SUM.OUT", "2\r\n"),
        ("SUM/Test02/SUM.INP", "2 3\r\n"),
        ("SUM/Test02/SUM.OUT", "5\r\n"),
        ("SUM/CheckSUM.c", checker),
        ("a.c", NEARLY_RIGHT),
    ]);
    assert_eq!(score_of(&scratch, "run ./SUM a.c"), 1.25);
}

#[test]
fn a_lemon_contest_brings_its_checker_and_its_contestants() {
    let cdf = r#"{"contestTitle": "Round", "tasks": [{"problemTitle": "Sum", "sourceFileName": "sum",
        "inputFileName": "", "outputFileName": "", "standardInputCheck": true, "standardOutputCheck": true,
        "taskType": 0, "comparisonMode": 4, "specialJudge": "spj.exe", "testCases": [
        {"fullScore": 30, "timeLimit": 2000, "memoryLimit": 64, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}]}]}"#;
    let checker = "#include <stdio.h>\n#include <stdlib.h>\n\
                   int main(int count, char **args) { fprintf(fopen(args[5], \"w\"), \"%d\", atoi(args[4]) / 3); }";
    let scratch = Scratch::with(&[
        ("round/round.cdf", cdf),
        ("round/data/1.in", "2 3"),
        ("round/data/1.ans", "5"),
        ("round/data/spj.c", checker),
        ("round/source/sample/sum/sum.c", NEARLY_RIGHT),
    ]);
    assert_eq!(score_of(&scratch, "grade round"), 10.0);
    assert_eq!(
        score_of(&scratch, "grade round/source --contest round"),
        10.0
    );
}

#[test]
fn a_jurys_checker_in_pascal_works_without_its_testlib() {
    if !installed("fpc") {
        return;
    }
    let checker = "uses testlib;\nbegin\n  if abs(ouf.ReadReal - ans.ReadLongint) > 0.1 then Quit(_wa, 'off');\n  Quit(_ok, '')\nend.";
    let solution = "var a, b: longint;\nbegin\n  reset(input, 'x.in'); rewrite(output, 'x.out');\n  read(a, b); writeln(a + b + 0.01)\nend.";
    let scratch = Scratch::with(&[
        ("problems/x/tests/01", "2 3\r\n"),
        ("problems/x/tests/01.a", "5\r\n"),
        ("problems/x/check.dpr", checker),
        ("problems/x/x_ab.dpr", solution),
    ]);
    scratch
        .run("test")
        .exits(0)
        .prints("x_ab.dpr")
        .complains("olymp's own testlib.pas");
    for (output, verdict) in [
        ("5.2", "WA"),
        ("5 5", "PE"),
        ("nan", "PE"),
        ("1e9999", "PE"),
        ("", "PE"),
        ("+.5e1", "AC"),
    ] {
        let found = scratch
            .write("out", output)
            .run("check x problems/x/tests/01 out --json")
            .json();
        assert_eq!(found["verdict"], verdict, "{output}");
    }
}

#[test]
fn an_export_keeps_the_limits_that_lie_beside_the_problems_or_says_that_it_cannot() {
    let statement = r"\begin{problem}{Sum}{sum.in}{sum.out}{3 seconds}{64 MB}";
    let scratch = Scratch::with(&[("jury/class/anna/sum.c", "")]);
    for id in ["sum", "twin"] {
        scratch
            .write(&format!("jury/statements/problems/{id}.tex"), statement)
            .write(&format!("jury/problems/{id}/tests/01"), "1 2")
            .write(&format!("jury/problems/{id}/tests/01.a"), "3");
    }
    let warns = |line: &str| {
        scratch
            .run(line)
            .exits(0)
            .stderr
            .contains("not be judged as")
    };
    assert!(!warns("export whole --contest jury"));
    assert!(!warns("export one --contest jury/problems/sum"));
    for copy in ["whole", "one"] {
        let listed = scratch.run(&format!("list --contest {copy}"));
        listed.complains("; 3 s, 64 MiB; sum.in or stdin, ");
    }
    let has = |path| scratch.path(path).exists();
    assert!(has("whole/problems/twin") && !has("one/problems/twin") && !has("whole/class"));

    scratch.write("jury/contest.toml", "lenient = true");
    assert!(warns("export another --contest jury/problems/sum"));
    scratch
        .run("export nothing --contest jury/statements")
        .exits(0)
        .complains("has no problems");
}

#[test]
fn preliminary_tests_are_handed_out_as_the_examples() {
    let scratch = Scratch::with(&[
        ("jury/problems/sum/tests/01", "secret"),
        ("jury/problems/sum/tests/01.a", "3"),
        ("jury/problems/sum/preliminary/01", "20 22\r\n"),
        ("jury/problems/sum/preliminary/01.a", "42\r\n"),
        ("jury/problems/sum/preliminary/01.t", "a draft"),
    ]);
    let written = scratch.run("handout pupils --contest jury").exits(0);
    written.complains("taken from preliminary/ (1 test)");
    let page = scratch.read("pupils/statements.html");
    assert!(page.contains("20 22") && !page.contains("secret") && !page.contains("a draft"));
    scratch.run("list --contest pupils").complains("1 test,");

    scratch.write("jury/problems/sum/problem.toml", "samples = []");
    scratch.run("handout bare --contest jury").exits(0);
    assert!(!scratch.read("bare/statements.html").contains("20 22"));
}

#[test]
fn a_built_in_problem_can_be_run_inside_another_contest() {
    let scratch = Scratch::with(&[
        ("testdata/sum/1.in", ""),
        ("testdata/sum/1.out", ""),
        ("a.c", "int main(void) { return 0; }"),
    ]);
    let result = scratch.run("run lcs a.c --json").json();
    assert_eq!(result["results"][0]["problem"], "lcs");
}

#[test]
fn a_hand_out_keeps_the_keys_that_programs_run_by() {
    let keys = "input_file = 'sum.in'\noutput_file = 'sum.out'\nio = 'files'\naliases = ['A']\ntime_limit_for = { python = 3 }";
    let scratch = Scratch::with(&[
        ("problems/sum/problem.toml", keys),
        ("testdata/sum/1.in", ""),
        ("testdata/sum/1.out", ""),
    ]);
    scratch.run("export out --inputs-only").exits(0);
    scratch.run("list --contest out").complains(
        "sum (A): plain tests; 1 test, 100 points; 2 s, python 3 s, 256 MiB; sum.in, sum.out;",
    );
}

#[test]
fn a_checker_of_themis_may_ask_for_a_macro_or_for_windows() {
    let by_macro = "#include <stdio.h>\nint main(void) {\n#ifdef THEMIS\nputs(\"0.5\");\n#endif\n}";
    let by_folders = "uses Windows;
        var home: array[0..Max_Path] of WideChar; folder: string; data: TextFile; right, given: longint;
        function number: longint;
        begin
          readln(folder); SetCurrentDirectoryW(PWideChar(Utf8Decode(folder)));
          assign(data, 'SUM.OUT'); reset(data); read(data, result); SetCurrentDirectoryW(home)
        end;
        begin
          GetCurrentDirectoryW(Max_Path, home); right := number; given := number;
          writeln(given / right:0:2)
        end.";
    for (name, checker) in [("SUM/check.c", by_macro), ("SUM/check.pas", by_folders)] {
        if name.ends_with("pas") && !installed("fpc") {
            continue;
        }
        let scratch = Scratch::with(&[
            ("SUM/Test01/SUM.INP", "2 2"),
            ("SUM/Test01/SUM.OUT", "4"),
            (name, checker),
            ("a.c", "#include <stdio.h>\nint main(void) { puts(\"2\"); }"),
        ]);
        assert_eq!(score_of(&scratch, "run ./SUM a.c"), 0.5, "{name}");
    }
}

#[test]
fn an_archives_only_solution_makes_its_answers() {
    let right = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    let scratch = Scratch::with(&[
        ("sum/tests/01", "1 1\r\n"),
        ("sum/tests/02", "2 3\r\n"),
        ("sum/solution.c", right),
        ("a.c", &right.replace("a + b", "2 * a")),
    ]);
    let mut command = scratch.command(&["run", "./sum", "a.c", "--json"]);
    let ran = Ran::of(command.env("XDG_CACHE_HOME", scratch.path("cache")));
    assert_eq!(ran.json()["results"][0]["score"], 50.0);
    assert!(!scratch.path("sum/tests/01.a").exists());
}

#[test]
fn a_jurys_own_pascal_library_may_use_windows() {
    if !installed("fpc") {
        return;
    }
    let library = "unit testlib; interface procedure reject; implementation uses windows;
        procedure reject; begin SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 4); halt(1) end; end.";
    let scratch = Scratch::with(&[
        ("round/lib/testlib.pas", library),
        (
            "round/problems/sum/check.dpr",
            "uses testlib; begin reject end.",
        ),
        ("round/problems/sum/tests/01", "2 3"),
        ("round/problems/sum/tests/01.a", "+05"),
        ("a.c", NEARLY_RIGHT),
    ]);
    assert_eq!(score_of(&scratch, "run round/problems/sum a.c"), 0.0);
}
