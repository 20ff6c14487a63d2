//! All that needs no compiler: solving, checking, and a class from its outputs to the diplomas.

use std::fs;

use crate::common::repository;
use crate::pair::{Pair, long_path};

fn cp1251(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1251.encode(text).0.into_owned()
}

#[test]
fn every_problem_is_solved_and_checked() {
    let Some(pair) = Pair::new() else { return };
    for problem in ["lcs", "chips", "life", "bulls"] {
        let folder = long_path(problem);
        pair.copy(&format!("testdata/{problem}/01-sample"), &folder);
        pair.agree(&format!("solve {problem} {folder}")).exits(0);
        assert!(!pair.same_file(&format!("{folder}/Output.txt")).is_empty());
        let check = format!("check {problem} {folder}/Input.txt {folder}/Output.txt");
        pair.agree(&check).exits(0).prints("AC");
    }
    pair.write("ответ.txt", cp1251("не то\r\n"));
    let check = format!(
        "check lcs {}/Input.txt ответ.txt --lang ru",
        long_path("lcs")
    );
    pair.agree(&check).exits(1).prints("не");
    pair.agree("gen chips --seed 7").exits(0);
    pair.agree("life run --soup 64x64 --seed 3 --generations 50")
        .exits(0);
}

#[test]
fn a_contest_may_have_a_long_path_too() {
    let Some(pair) = Pair::new() else { return };
    let contest = long_path("тур");
    pair.copy("examples/demo", &contest)
        .copy("examples/class", "class");
    let graded = pair.agree_in_json(&format!("grade class --contest {contest} --json"));
    assert_eq!(graded["standings"][2]["total"], 66.67);
}

#[test]
fn a_class_goes_from_its_outputs_to_the_diplomas() {
    let Some(pair) = Pair::new() else { return };
    let [class, out, protocol] = ["класс", "итоги", "протокол"].map(long_path);
    pair.copy("examples/demo", "тур");
    for (sample, pupil) in [
        ("a", "Иванов"),
        ("b", "Ёлкина"),
        ("c", "007"),
        ("d", "Петров"),
    ] {
        pair.copy(
            &format!("examples/class/pupil-{sample}"),
            &format!("{class}/{pupil}"),
        );
    }
    let roster = "ФИО;Класс;Шифр\r\nИванов Иван;9А;1\r\nЕлкина Анна;9А;2\r\nКим Олег;9Б;7\r\nПетров Пётр;9Б;4\r\n";
    pair.write("список.csv", cp1251(roster));

    let grade =
        format!("grade {class} --contest тур --roster список.csv --out {out} --feedback --lang ru");
    let graded = pair.agree_in_json(&format!("{grade} --json"));
    let third = &graded["standings"][2];
    assert_eq!(
        (&third["name"], &third["total"]),
        (&"Ким Олег".into(), &66.67.into())
    );
    let names = pair.same_names(&out);
    assert!(
        names.iter().any(|name| name.contains("Ёлкина")),
        "{names:?}"
    );
    for table in names.iter().filter(|name| name.ends_with(".csv")) {
        pair.same_file(&format!("{out}/{table}"));
    }

    pair.agree_in_json(&format!(
        "amend 007 chips --score 50 --reason апелляция --out {out} --json"
    ));
    let again = pair.agree_in_json(&format!("{grade} --json"));
    assert_eq!(again["standings"][2]["total"], 116.67);

    pair.agree_in_json(&format!(
        "protocol {out} --out {protocol} --ties include --date 2027 --lang ru --json"
    ));
    assert!(
        pair.same_file(&format!("{protocol}/protocol.html"))
            .contains("Ким Олег")
    );
    assert!(
        pair.same_file(&format!("{protocol}/diplomas.html"))
            .contains("Иванов Иван")
    );
    assert!(pair.same_names(&protocol).contains(&"protocol.xlsx".into()));
}

#[test]
fn copies_are_found() {
    let Some(pair) = Pair::new() else { return };
    let class = long_path("класс");
    let solution = |name: &str| {
        fs::read_to_string(repository().join("problems/life/solutions").join(name)).unwrap()
    };
    let copy = solution("ac/border.c")
        .replace("field", "pole")
        .replace('\n', "\r\n");
    pair.write(&format!("{class}/Иванов/life.c"), solution("ac/border.c"))
        .write(&format!("{class}/Петров/LIFE.C"), copy)
        .write(
            &format!("{class}/Сидоров/life.cpp"),
            solution("mle/keeps_history.cpp"),
        );
    let found = pair.agree_in_json(&format!("copies {class} --out копии --json"));
    let first = &found["pairs"][0];
    assert_eq!(
        (&first["a"], &first["b"]),
        (&"Иванов".into(), &"Петров".into())
    );
    assert!(pair.same_names("копии").contains(&"copies.html".into()));
}

#[test]
fn a_contest_is_handed_out_and_a_zipped_class_is_read() {
    let Some(pair) = Pair::new() else { return };
    let handout = long_path("раздатка");
    pair.run(&format!("handout {handout} --builtin --lang ru"));
    for name in pair.same_names(&handout) {
        pair.same_file(&format!("{handout}/{name}"));
    }
    assert!(
        pair.same_file(&format!("{handout}/statements.html"))
            .contains("Жизнь")
    );

    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    zip.start_file("Иванов/chips/02-mirror.out", options)
        .unwrap();
    let output = repository().join("examples/class/pupil-a/chips/02-mirror/Output.txt");
    std::io::copy(&mut fs::File::open(output).unwrap(), &mut zip).unwrap();
    pair.write("работы.zip", zip.finish().unwrap().into_inner());
    pair.copy("examples/demo", "тур");
    let graded = pair.agree_in_json("grade работы.zip --contest тур --json");
    assert_eq!(graded["standings"][0]["total"], 100.0);
}

#[test]
fn advice_names_the_ways_of_windows() {
    let Some(pair) = Pair::new() else { return };
    pair.copy("examples/demo", "тур")
        .write("класс.rar", b"Rar!\x1A\x07\0")
        .write("lcs.py", "print()");
    let run = |line| pair.wine.run(&pair.windows_home(), line);
    run("run lcs lcs.py")
        .exits(2)
        .complains("wsl --install")
        .complains("--no-sandbox");
    run("grade класс.rar --contest тур")
        .exits(2)
        .complains("7-Zip");
    run("grade класс\" --contest тур")
        .exits(2)
        .complains("leave that \\ out");
}
