//! At a terminal, Wine gives the program that it starts a console of its own, as Explorer does.

use std::fs;
use std::process::Command;
use std::time::Duration;

use crate::common::terminal::Terminal;
use crate::common::{Scratch, installed, within};
use crate::wine::Wine;

/// The unpacked archive, and a terminal in which `command` is run beside it.
fn start(locale: &str, command: &str) -> Option<(Scratch, Terminal)> {
    let wine = Wine::find().filter(|_| installed("tmux"))?;
    let archive = Scratch::with(&[("examples/sample", ""), ("Input.txt", "да нет\n#\nда\n#\n")]);
    fs::copy(wine.exe, archive.path("olymp.exe")).unwrap();
    let script = format!(
        "cd \"$2\"; export LC_CTYPE=C.UTF-8 LC_MESSAGES={locale}; {command}; echo \"ended with $?\"; read -r _"
    );
    let terminal = Terminal::start(&script, &[archive.root().to_str().unwrap()]);
    Some((archive, terminal))
}

/// Wine shows the prompt before it takes over the terminal, and until then Enter comes as another key.
fn wait_for_prompt(terminal: &Terminal) {
    let device = terminal.shows(">").tmux(&["display", "-p", "#{pane_tty}"]);
    within(Duration::from_secs(60), "Wine read keys", || {
        let modes = Command::new("stty").args(["-F", device.trim()]).output();
        String::from_utf8_lossy(&modes.unwrap().stdout).contains("-icanon")
    });
}

#[test]
fn a_double_click_says_how_to_begin_and_leaves_a_prompt() {
    let Some((archive, terminal)) = start("C", "wine olymp.exe") else {
        return;
    };
    wait_for_prompt(terminal.shows("type one here").shows("olymp solve lcs"));
    terminal.press(&[
        "cd examples",
        "Enter",
        "olymp solve lcs ..",
        "Enter",
        "exit",
        "Enter",
    ]);
    terminal.shows("ended with 0");
    assert_eq!(archive.read("Output.txt"), "да\n");
}

#[test]
fn it_speaks_russian_and_takes_a_folder_that_is_dropped_on_it() {
    let Some((_archive, terminal)) = start("ru_RU.UTF-8", "wine olymp.exe examples") else {
        return;
    };
    wait_for_prompt(terminal.shows("Введите здесь команду"));
    terminal.press(&["exit", "Enter"]).shows("ended with 0");
}

#[test]
fn from_a_prompt_it_only_prints_its_help() {
    let Some((_archive, terminal)) = start("C", "wine cmd /c olymp.exe") else {
        return;
    };
    terminal.shows("ended with 2");
}
