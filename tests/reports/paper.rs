//! The pages on A4, read back from their PDFs.

use std::process::Command;

use crate::browser::Browser;
use crate::common::{self, Scratch};
use crate::pages::{DIALOG, NAMES, with_report};

/// A printed sheet.
pub struct Sheet {
    /// With blank space squeezed.
    pub text: String,
    /// The height of each word's line in points, which is about 1.2 times the size of its type.
    heights: Vec<(String, f64)>,
    /// How far across the sheet its words reach, from 0 to 1.
    pub reach: f64,
}

/// None, and the test is skipped, without poppler's `pdftotext`.
pub fn print(browser: &mut Browser) -> Option<Vec<Sheet>> {
    if which::which("pdftotext").is_err() {
        common::skip("pdftotext is not installed");
        return None;
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), browser.print()).unwrap();
    let mut command = Command::new("pdftotext");
    command.args(["-raw", "-bbox"]).arg(file.path()).arg("-");
    let boxes = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let boxes = roxmltree::Document::parse(&boxes[boxes.find("<html").unwrap()..]).unwrap();
    let pages = boxes.descendants().filter(|node| node.has_tag_name("page"));
    Some(pages.map(read_sheet).collect())
}

fn read_sheet(page: roxmltree::Node) -> Sheet {
    let measure =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let (mut heights, mut right) = (Vec::new(), 0.0_f64);
    for word in page.children().filter(|node| node.has_tag_name("word")) {
        let height = measure(word, "yMax") - measure(word, "yMin");
        heights.push((word.text().unwrap_or_default().to_owned(), height));
        right = right.max(measure(word, "xMax"));
    }
    let words: Vec<_> = heights.iter().map(|(word, _)| word.as_str()).collect();
    Sheet {
        text: words.join(" "),
        reach: right / measure(page, "width"),
        heights,
    }
}

const LONG_NAME: &str = "Преображенская-Воскресенская Александра Константиновна";

/// 70 pupils who answer the first of 30 tests in each problem, and one who answers none.
fn wide_class(problems: usize) -> Scratch {
    let scratch = Scratch::new();
    for problem in 1..=problems {
        for test in 1..=30 {
            scratch.write(&format!("testdata/task{problem}/{test}.in"), "1\n");
            scratch.write(&format!("testdata/task{problem}/{test}.ans"), "2\n");
        }
        for pupil in 1..=70 {
            scratch.write(
                &format!("class/{LONG_NAME} {pupil}/task{problem}/1.out"),
                "2\n",
            );
        }
    }
    scratch.write("class/other/task1/1.out", "3\n");
    scratch
}

#[test]
fn the_standings_print_whole_readable_and_headed() {
    for problems in [4, 12] {
        with_report(&wide_class(problems), "", |browser| {
            browser.press("/ а л е");
            let Some(sheets) = print(browser) else { return };
            assert!(sheets.len() > 1);
            assert!(sheets[0].text.contains("Filter: Name — але (70 of 71)"));
            for sheet in sheets.iter().filter(|it| it.text.contains("Александра")) {
                assert!(sheet.text.contains("Place Contestant"), "{}", sheet.text);
                assert!((0.85..0.97).contains(&sheet.reach), "{}", sheet.reach);
                let mut names = sheet
                    .heights
                    .iter()
                    .filter(|(word, _)| word == "Александра");
                assert!(names.all(|&(_, height)| height > 10.5));
            }
            let text: String = sheets.iter().map(|sheet| sheet.text.as_str()).collect();
            assert_eq!(text.matches("3.33 NO").count(), 70 * problems);
            assert!(text.contains("Константиновна 70") && !text.contains("other"));
            assert_eq!(browser.texts(NAMES).len(), 70, "the screen is as it was");
        });
    }
}

#[test]
fn a_wide_grid_goes_on_in_further_tables() {
    with_report(&wide_class(1), "", |browser| {
        browser.click(".tabs [href='#problem-1']");
        let Some(sheets) = print(browser) else { return };
        let with_rows = || sheets.iter().filter(|it| it.text.contains("Александра"));
        assert!(
            with_rows().all(|it| it.text.contains("Place Contestant Score") && it.reach < 0.97)
        );
        for tests in ["Score 1 2 3", "14 15", "Score 16 17", "29 30"] {
            assert!(with_rows().any(|it| it.text.contains(tests)), "{tests}");
        }
    });
}

#[test]
fn every_test_of_a_grid_is_printed_however_long_the_names() {
    let scratch = Scratch::new();
    let names = Vec::from_iter((1..=20).map(|test| format!("subtask1_{test:02}")));
    for name in &names {
        scratch
            .write(&format!("testdata/task/{name}.in"), "1\n")
            .write(&format!("testdata/task/{name}.ans"), "2\n")
            .write(&format!("class/anna/task/{name}.out"), "2\n");
    }
    with_report(&scratch, "", |browser| {
        browser.click(".tabs [href='#problem-1']");
        let Some(sheets) = print(browser) else { return };
        let text: String = sheets.iter().map(|sheet| sheet.text.as_str()).collect();
        assert!(names.iter().all(|it| text.contains(it)), "{text}");
        assert_eq!(text.matches('✓').count(), 20, "{text}");
    });
}

#[test]
fn a_pupil_who_failed_a_large_test_prints_on_few_sheets_with_the_source() {
    let numbers = "1\n".repeat(5000);
    let source = "#include <stdio.h>\nint main(void) {\n    for (int i = 0; i < 5000; i++) puts(\"2\");\n    return 0; /* the end */\n}\n";
    let scratch = Scratch::with(&[("class/anna/copy.c", source)]);
    for test in 1..=20 {
        scratch.write(&format!("testdata/copy/{test}.in"), &numbers);
        scratch.write(&format!("testdata/copy/{test}.ans"), &numbers);
    }
    let options = match cfg!(target_os = "linux") {
        true => "--feedback",
        false => "--feedback --no-sandbox",
    };
    with_report(&scratch, options, |browser| {
        let check = |browser: &mut Browser| {
            let Some(sheets) = print(browser) else { return };
            assert!(sheets.len() <= 2, "{} sheets", sheets.len());
            assert!(sheets.iter().any(|it| it.text.contains("/* the end */")));
        };
        browser.click(NAMES);
        browser.wait_for(DIALOG);
        check(browser);
        browser.open(&scratch.path("results/feedback/anna.html"));
        check(browser);
    });
}
