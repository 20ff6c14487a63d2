//! A busy computer changes no verdict. The load is a few busy processes on one core, for a second or two.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::common::Ran;
use crate::limits::PROGRAM;
use crate::rig::{Owned, Rig, Setup, eventually};

/// With 1.1 s of wall time.
const SETTINGS: &str = "time_limit = 0.05";

/// Keeps this thread's core busy, and all that the thread starts from now on on that core.
fn crowd_this_core(count: usize) -> Vec<Owned> {
    let mut core = CpuSet::new();
    core.set(sched_getcpu());
    sched_setaffinity(None, &core).unwrap();
    // Each ends by itself, should the test be killed.
    let busy = || {
        Command::new("sh")
            .args(["-c", "ulimit -t 20; while :; do :; done"])
            .spawn()
    };
    (0..count).map(|_| Owned(busy().unwrap())).collect()
}

/// Its program is compiled beforehand, and runs at the lowest priority while the judge does not.
fn rig_with_a_meek_program(order: &str) -> Rig {
    let mut rig = Rig::new(Setup::UNCONFINED, PROGRAM, SETTINGS);
    let program = rig.build("program", PROGRAM);
    let table = format!("[c]\ncompile = ['true']\nrun = ['nice', '-n', '19', {program:?}]\n");
    rig.scratch.write("contest/languages.toml", table);
    rig.test(order, "ok");
    rig
}

#[test]
fn a_starved_program_is_waited_for_and_a_sleeper_is_not() {
    let (starved, asleep) = ("spin 35", "sleep 60000");
    let mut rig = rig_with_a_meek_program(starved);
    rig.test(asleep, "ok");
    let _crowd = crowd_this_core(1);
    let judged = rig.judge();
    judged.gave(starved, "AC");
    judged.measured(starved, "wall_ms", 1100..u64::MAX);
    judged.gave(asleep, "TLE it sleeps");
}

#[test]
fn when_patience_runs_out_the_fault_is_the_judges() {
    let rig = rig_with_a_meek_program("spin 40");
    let mut olymp = rig.olymp();
    olymp.env("OLYMP_PATIENCE", "0.3");
    let _crowd = crowd_this_core(2);
    Ran::of(&mut olymp.into())
        .exits(3)
        .prints("the computer is overloaded");
}

#[test]
fn a_parent_that_waits_after_vfork_is_asleep() {
    let mut rig = Rig::new(Setup::USUAL, PROGRAM, SETTINGS);
    rig.test("sleep-after-vfork 60000", "ok");
    rig.judge().gave("sleep-after-vfork 60000", "TLE it sleeps");
}

#[test]
fn a_judge_that_is_stopped_in_mid_game_blames_nobody() {
    let source = "#include <stdio.h>\nint main(void) { puts(\"ready\"); fflush(stdout); return getchar() != 'g'; }";
    let settings = format!("{SETTINGS}\ninteractor = 'talk.c'");
    let mut rig = Rig::new(Setup::UNCONFINED, source, &settings);
    let (started, stopped) = (rig.scratch.path("started"), rig.scratch.path("stopped"));
    rig.scratch.write(
        "contest/problems/p/talk.c",
        format!(
            "#include <stdio.h>\n#include <unistd.h>
            int main(void) {{
                getchar();
                fopen({started:?}, \"w\");
                while (access({stopped:?}, F_OK) != 0) usleep(10000);
                puts(\"go\");
            }}"
        ),
    );
    rig.test("-", "");
    fs::remove_file(rig.scratch.path("contest/testdata/p/1/Expected.txt")).unwrap();
    let mut judge = Owned(rig.olymp().stdout(Stdio::null()).spawn().unwrap());
    eventually("the game began", || started.exists());
    kill_process(Pid::from_child(&judge.0), Signal::STOP).unwrap();
    fs::write(&stopped, "").unwrap();
    thread::sleep(Duration::from_secs(2));
    kill_process(Pid::from_child(&judge.0), Signal::CONT).unwrap();
    assert_eq!(judge.0.wait().unwrap().code(), Some(0));
}
