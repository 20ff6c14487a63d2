//! Programs under `--no-sandbox`, compiled by Windows' own GCC and Python, earn what they earn on Linux.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::common::Ran;
use crate::pair::{Pair, long_path};
use crate::wine::windows_path;

const READ: &str = r#"int a, b; scanf("%d %d", &a, &b);"#;
const PRINT: &str = r#"printf("%d\n", a + b);"#;

/// A contest with the one problem `sum`: `1 2` to `3`.
fn with_sum(problem_toml: &str) -> Option<Pair> {
    let pair = Pair::new()?;
    pair.write("problems/sum/problem.toml", problem_toml)
        .write("testdata/sum/1/Input.txt", "1 2\n")
        .write("testdata/sum/1/Expected.txt", "3\n");
    Some(pair)
}

fn c(before: &str, body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n{before}\nint main(void) {{ {body} return 0; }}\n"
    )
}

fn by_contestant(ran: Ran) -> BTreeMap<String, Value> {
    let results = ran.json()["results"].as_array().unwrap().clone();
    let named = |result: Value| (result["contestant"].as_str().unwrap().to_owned(), result);
    results.into_iter().map(named).collect()
}

/// Grades the sources as a class on both systems. Each name starts with the verdict that it must get.
/// Gives the messages on Windows.
#[track_caller]
fn grade(pair: &Pair, extension: &str, sources: &[(&str, String)]) -> BTreeMap<String, String> {
    let class = long_path("класс");
    for (name, source) in sources {
        pair.write(&format!("{class}/{name}/sum.{extension}"), source);
    }
    let [on_linux, on_windows] = pair
        .run(&format!("grade {class} --no-sandbox --json"))
        .map(by_contestant);
    for (name, _) in sources {
        for result in [&on_linux[*name], &on_windows[*name]] {
            assert_eq!(
                result["verdict"].as_str(),
                name.split(' ').next(),
                "{result:#}"
            );
        }
    }
    let message =
        |result: Value| format!("{} {}", result["message"], result["tests"][0]["message"]);
    on_windows
        .into_iter()
        .map(|(name, result)| (name, message(result)))
        .collect()
}

#[test]
fn programs_in_c_get_their_verdicts() {
    let Some(pair) = with_sum("time_limit = 10\nmemory_limit = 128\noutput_limit = 1") else {
        return;
    };
    let descend = "int down(int n) { volatile char frame[200]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 0; }";
    let files = r#"freopen("input.txt", "r", stdin); freopen("OUTPUT.TXT", "w", stdout);"#;
    let hoard = "for (int i = 0; i < 400; i++) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); }";
    let said = grade(
        &pair,
        "c",
        &[
            (
                "AC files",
                c(
                    "",
                    &format!("{files} {READ} for (int i = 0; i < 1; i++) {PRINT}"),
                ),
            ),
            (
                "AC deep",
                c(descend, &format!("{READ} a += down(300000); {PRINT}")),
            ),
            (
                "AC untouched",
                c(
                    "volatile char all[500 << 20];",
                    &format!("{READ} a += all[7]; {PRINT}"),
                ),
            ),
            (
                "AC formats",
                c(
                    "",
                    &format!(r#"{READ} printf("%.0Lf\n", (long double)a + b);"#),
                ),
            ),
            ("WA sign", c("", &format!("{READ} b = -b; {PRINT}"))),
            ("RE null", c("int *volatile nowhere;", "*nowhere = 1;")),
            ("RE code", c("", "return -1;")),
            (
                "MLE hoard",
                c(
                    "#include <string.h>\n#include <unistd.h>",
                    &format!("{hoard} sleep(5);"),
                ),
            ),
            (
                "OLE flood",
                c(
                    "",
                    r#"for (int i = 0; i < 99999; i++) puts("3 3 3 3 3 3 3 3 3 3 3 3 3 3 3");"#,
                ),
            ),
            ("CE typo", c("", "int a\nint b;")),
        ],
    );
    assert!(
        said["RE null"].contains("0xC0000005: invalid memory access"),
        "{said:#?}"
    );
    assert!(said["RE code"].contains("exit code -1"), "{said:#?}");
    assert!(said["CE typo"].contains("\"sum.c:5:1: error"), "{said:#?}");
}

#[test]
fn habits_from_home_cost_nothing() {
    let Some(pair) = with_sum("time_limit = 10") else {
        return;
    };
    let console = "#include <conio.h>\n#include <windows.h>";
    let wait = r#"fflush(stdout); system("pause"); while (!kbhit()); getch();"#;
    let comma = r#"setlocale(LC_ALL, "Russian"); printf("%d\n", (int)(2 * atof("1.5")));"#;
    let visual =
        "#include \"stdafx.h\"\n#include <windows.h>\n#include <algorithm>\nusing namespace std;";
    grade(
        &pair,
        "cpp",
        &[
            (
                "AC console",
                c(
                    console,
                    &format!(
                        r#"clrscr(); system("cls"); SetConsoleCP(1251); {READ} {PRINT} {wait}"#
                    ),
                ),
            ),
            ("AC locale", c("#include <locale.h>", comma)),
            (
                "AC visual",
                c(visual, &format!("{READ} a = max(a, 0LL); {PRINT}")),
            ),
        ],
    );
}

#[test]
fn python_gets_its_verdicts_and_its_stack() {
    let Some(pair) = with_sum("time_limit = 10") else {
        return;
    };
    let read = "a, b = map(int, input().split())";
    let after = |opening: &str| format!("{opening}\n{read}\nprint(a + b)");
    // Through the cache, each call takes the stack of C as well.
    let descend = "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.lru_cache(None)\n\
                   def down(n):\n    return down(n - 1) if n else 0";
    let unclosed = "def write():\n    out.write(str(sum(map(int, open('input.txt').read().split()))))\n\
                    out = open('output.txt', 'w')\nif __name__ == '__main__':\n    write()";
    let said = grade(
        &pair,
        "py",
        &[
            (
                "AC deep",
                format!("{descend}\n{read}\nprint(a + b + down(30000))"),
            ),
            ("AC unclosed", unclosed.into()),
            (
                "AC pause",
                format!("import os\n{read}\nprint(a + b)\nos.system('pause')\nexit()"),
            ),
            (
                "AC signal",
                after("import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)"),
            ),
            ("AC builtins", after("ask = __builtins__.input")),
            (
                "AC thread",
                after("import threading; threading.stack_size(1 << 28)"),
            ),
            (
                "AC resource",
                after(
                    "import resource; resource.setrlimit(resource.RLIMIT_STACK, (1 << 27, resource.getrlimit(resource.RLIMIT_STACK)[1]))",
                ),
            ),
            (
                "AC guarded",
                after(
                    "try:\n    import resource; resource.RUSAGE_SELF\nexcept ImportError:\n    pass",
                ),
            ),
            ("RE raises", "print(1 // 0)".into()),
            ("RE exits", "import sys\nsys.exit(5)".into()),
            ("CE syntax", "print(".into()),
        ],
    );
    assert!(
        said["RE raises"].contains("exit code 1; ZeroDivisionError"),
        "{said:#?}"
    );
    assert!(said["RE exits"].contains("exit code 5"), "{said:#?}");
}

#[test]
fn a_sleeper_is_stopped() {
    let Some(pair) = with_sum("time_limit = 0.1") else {
        return;
    };
    grade(
        &pair,
        "c",
        &[("TLE sleeps", c("#include <unistd.h>", "sleep(1000);"))],
    );
}

#[test]
fn a_jurys_checker_and_a_built_in_interactor_work() {
    let Some(pair) =
        with_sum("time_limit = 10\nchecker = { program = 'check.py', protocol = 'testlib' }")
    else {
        return;
    };
    let checker = "import sys\nsys.exit(int(abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read())))";
    pair.write("problems/sum/check.py", checker);
    grade(
        &pair,
        "py",
        &[
            ("AC negative", "print(-3)".into()),
            ("WA four", "print(4)".into()),
        ],
    );

    pair.copy("problems/bulls-guess/solutions", "guess")
        .write(
            "game/problems/bulls-guess/problem.toml",
            include_str!("../../problems/bulls-guess/problem.toml"),
        )
        .copy(
            "testdata/bulls-guess/01-sample",
            "game/testdata/bulls-guess/01-sample",
        );
    for ran in
        pair.run("run bulls-guess guess/ac/smallest_largest_part.c --contest game --no-sandbox")
    {
        ran.exits(0);
    }
}

#[test]
fn a_compiler_works_for_a_user_with_a_cyrillic_name() {
    let Some(pair) = with_sum("time_limit = 10") else {
        return;
    };
    pair.write("Пользователь/Temp/keep", "")
        .write("sum.c", c("", &format!("{READ} {PRINT}")));
    let temp = pair.windows_home().join("Пользователь/Temp");
    let cache = temp.with_file_name("Local");
    let places = [("TEMP", &temp), ("TMP", &temp), ("LOCALAPPDATA", &cache)];
    let variables = places.map(|(name, folder)| format!("{name}={}", windows_path(folder)));
    pair.wine
        .run_with(
            &variables,
            &pair.windows_home(),
            "run sum sum.c --no-sandbox",
        )
        .exits(0);
    assert_eq!(
        std::fs::read_dir(temp).unwrap().count(),
        1,
        "litter was left"
    );
}

#[test]
fn what_an_old_gcc_cannot_compile_is_not_held_against_its_author() {
    let Some(pair) = with_sum("") else { return };
    pair.write(
        "sum.cpp",
        c(
            "struct P { int a, b; };",
            &format!("auto [a, b] = P{{1, 2}}; {PRINT}"),
        ),
    );
    let ran = pair
        .wine
        .run(&pair.windows_home(), "run sum sum.cpp --no-sandbox");
    ran.exits(3).prints("install G++ 7 or later");
}
