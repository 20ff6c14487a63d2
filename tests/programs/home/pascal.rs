//! Turbo Pascal, Delphi, Lazarus and PascalABC.NET.

use super::scripts;
use crate::Contest;
use crate::common::installed;

const REAL: &str = "var a, b: real; begin read(a, b); writeln(a + b) end.";

#[test]
fn the_dialect_that_earns_the_most_counts() {
    if !installed("fpc") {
        return;
    }
    let total = "function total: longint; var i, x: longint;
        begin total := 0; for i := 1 to 2 do begin read(x); total := total + x end end;
        begin writeln(total) end.";
    let empty_line =
        "var s: string; begin readln; readln(s); if s[1] = '-' then halt(9); writeln(3) end.";
    let infinity =
        "var d, a: longint; begin read(a); d := maxint; d := d + a; if d > a then writeln(3) end.";
    let contest = Contest::new("memory_limit = 32");
    contest.judge("a.pas", total).is("AC").in_dialect("Lazarus");
    contest
        .judge("a.pas", empty_line)
        .is("AC")
        .in_dialect("Object Pascal");
    contest
        .judge("a.pas", infinity)
        .is("AC")
        .in_dialect("Turbo Pascal");
}

#[test]
fn other_dialects_are_tried_on_an_input_of_ones_own() {
    if !installed("fpc") {
        return;
    }
    let total = "function total: longint; begin total := 1; total := total + 2 end;";
    let contest = Contest::new("memory_limit = 32").with(
        "a.pas",
        format!("{total} begin writeln('got ', total) end."),
    );
    let tried = contest.0.run("run sum a.pas --input a.pas");
    tried.exits(0).prints("got 3");
}

#[test]
fn one_dialect_serves_for_all_the_tests() {
    if installed("fpc") {
        let contest = Contest::with_test("", "", "4").with_case("2", "", "2");
        let source = "begin writeln(sizeof(integer)) end.";
        contest
            .judge("a.pas", source)
            .is("WA")
            .scores(50.0)
            .in_dialect("Delphi");
        let contest = contest.with_case("3", "", "2").with_case("4", "", "2");
        contest
            .judge("a.pas", source)
            .is("WA")
            .scores(75.0)
            .in_dialect("Turbo Pascal");
    }
}

#[test]
fn what_the_editors_and_old_compilers_add_is_made_up_for() {
    if !installed("fpc") {
        return;
    }
    let turbo = "{$A+,B-,N+,S+}{$M 1024,0,655360} program sum; uses WinCrt; var sum: longint;
        function down(n: longint): longint; begin if n = 0 then down := 3 else down := down(n - 1) * 1 + 0 * n end;
        begin clrscr; assign(output, 'CON'); rewrite(output); sum := down(100000); if MemAvail > 0 then writeln(sum) end.";
    let delphi = "program Project1; {$APPTYPE CONSOLE} {$R Project1.res}
        uses Winapi.Windows, System.SysUtils, Vcl.Dialogs, Forms; var сумма: Integer; start: DWORD;
        begin start := GetTickCount; SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 7);
        Сумма := 3; Sleep(0); if GetTickCount - start < 60000 then Writeln(сумма) end.";
    let lazarus = "program project1; {$mode objfpc}{$H+}
        uses {$IFDEF UNIX} cthreads, {$ENDIF} Classes { you can add units after this };
        begin writeln(3); readln end.";
    let contest = Contest::new("");
    contest
        .judge("SUM.PAS", turbo)
        .is("AC")
        .made_up_for("stack");
    contest
        .judge("Project1.dpr", delphi)
        .is("AC")
        .made_up_for("the unit windows");
    contest.judge("project1.lpr", lazarus).is("AC");
}

#[test]
fn a_source_for_pascal_abc_waits_for_its_compiler() {
    if !installed("fpc") {
        return;
    }
    let contest = Contest::new("").without_other_compiler("pascalabc");
    for source in [
        "begin for var i := 1 to 1 do writeln(3) end.",
        "##\nprint(3)",
        "var a: integer; begin a := ReadInteger; writeln(3) end.",
        "begin writeln(max(2, 3)) end.",
        "var a, b: integer; begin (a, b) := (b, a) end.",
        "var s: string; begin writeln(s.Contains('2')) end.",
        "var s: string; begin writeln(s[2:3]) end.",
        "var s: string; begin writeln('2' in s) end.",
        "var a: integer; begin writeln(a ** 2) end.",
    ] {
        contest
            .judge("a.pas", source)
            .is("JE")
            .says("pabcnetcclear");
    }
    contest
        .judge("a.pas", "begin max := 3; writeln(max) end.")
        .is("CE");
    contest
        .judge("a.pas", REAL)
        .is("WA")
        .says("PascalABC.NET as 3");
    contest
        .with_case("1", "", "True")
        .judge("a.pas", "begin writeln(1 < 2) end.")
        .is("WA")
        .says("PascalABC.NET prints True");
}

/// The stand-in has the compiler's command line, messages and exit codes.
#[test]
fn pascal_abc_is_one_more_dialect() {
    let compiler = r#"case $1 in /Version:) echo 3.10; exit; esac
        if grep -q mistake "$1"; then echo "Compile errors:"; echo "[1,3] main.pas: Unknown name 'mistake'"; exit 1; fi
        if grep -q silent "$1"; then echo "[1,3] main.pas: Unknown name 'silent'"; exit 0; fi
        echo 'echo 3' > "${1%.pas}.exe"; echo OK"#;
    let tools = scripts(&[("pabcnetcclear", compiler), ("mono", r#"exec sh "$1""#)]);
    let contest = Contest::new("");
    for source in ["## print(3)", REAL] {
        let judged = contest.judge_by(&tools, "Задача.pas", source).is("AC");
        assert_eq!(judged.result["language"], "PascalABC.NET");
    }
    contest
        .judge_by(&tools, "a.pas", "## mistake")
        .is("CE")
        .says("[1,3] a.pas: Unknown name");
    contest.judge_by(&tools, "a.pas", "## silent").is("CE");

    let runtime = r#"case $1 in */pabcnetcclear.exe) shift; echo 'echo 3' > "${1%.pas}.exe";; *) exec sh "$1"; esac"#;
    let unpacked = scripts(&[("mono", runtime)]);
    unpacked.write("bin/pabcnetcclear.exe", "MZ");
    contest.judge_by(&unpacked, "a.pas", "## print(3)").is("AC");
}

#[test]
fn assertions_are_on_in_delphi_alone() {
    if installed("fpc") {
        let needed = "var a: longint; function got: boolean; begin a := 3; got := true end;
            begin assert(got); writeln(a) end.";
        let contest = Contest::new("");
        contest.judge("a.dpr", needed).is("AC").in_dialect("Delphi");
        let subtask = "var a: integer; begin a := 3; assert(a < 3); writeln(a) end.";
        contest
            .judge("a.dpr", subtask)
            .is("RE")
            .in_dialect("Delphi");
        contest
            .judge("a.pas", subtask)
            .is("AC")
            .in_dialect("Lazarus");
        let ignored = "{$mode objfpc} begin assert(false); writeln(3) end.";
        contest
            .judge("a.pas", ignored)
            .is("AC")
            .in_dialect("Lazarus");
    }
}

#[test]
fn turbo_pascal_watches_the_clock_of_dos() {
    if installed("fpc") {
        let source =
            "program start(input, output); var now: longint absolute $0040:$006C; start: longint;
            begin start := MemL[0:$46C]; repeat until now > start; writeln(3) end.";
        Contest::new("")
            .judge("a.pas", source)
            .is("AC")
            .made_up_for("clock");
    }
}

#[test]
fn a_unit_that_is_packaged_apart_is_never_the_authors_fault() {
    let compiler = r#"if grep -qs gset main.pas; then echo "main.pas(1,6) Fatal: Can't find unit gset used by Program"; exit 1; fi
        echo '#!/bin/sh' > program"#;
    Contest::new("")
        .judge_by(
            &scripts(&[("fpc", compiler)]),
            "a.pas",
            "uses gset; begin end.",
        )
        .is("JE")
        .says("fp-units-fcl");
}
