//! Nothing outlives its test or its judge. The control: the processes are first seen alive.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::rig::{Layers, Owned, Rig, Setup, eventually};

const PROGRAM: &str = include_str!("programs/linger.c");

fn unique_name() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!(
        "ol{}-{}",
        std::process::id(),
        NEXT.fetch_add(1, Ordering::Relaxed)
    )
}

/// The parent of each living process with this name.
fn parents_of(name: &str) -> Vec<i32> {
    let stats = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read_to_string(entry.path().join("stat")).ok());
    let named = |stat: String| {
        let mut fields = stat.split_once(&format!("({name}) "))?.1.split(' ');
        fields
            .next()
            .filter(|&state| state != "Z")
            .and(fields.next()?.parse().ok())
    };
    stats.filter_map(named).collect()
}

fn sandbox_folders(rig: &Rig) -> usize {
    let names = fs::read_dir(rig.scratch.path("tmp"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter(|name| name.to_string_lossy().starts_with("olymp-sandbox-"))
        .count()
}

/// Starts it as a terminal would. Tests that a script began with `&` ignore SIGINT, and would pass that on.
#[allow(unsafe_code)]
fn within_reach_of_ctrl_c(command: &mut Command) -> &mut Command {
    // SAFETY: `signal` may be called between fork and exec, and the default installs no code.
    unsafe {
        command.process_group(0).pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    }
}

/// Returns once the program and its grandchild both sleep, as children of the worker.
fn start_lingering(setup: Setup) -> (Rig, Owned, String) {
    let (mut rig, name) = (Rig::new(setup, PROGRAM, "time_limit = 30"), unique_name());
    rig.test(&format!("{name} 60"), "ok");
    let judge = Owned(
        within_reach_of_ctrl_c(&mut rig.olymp())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    eventually(
        "the program had detached",
        || matches!(parents_of(&name)[..], [one, other] if one == other),
    );
    assert!(sandbox_folders(&rig) > 0);
    (rig, judge, name)
}

#[test]
fn nothing_outlives_a_test_or_a_timeout() {
    for setup in Setup::measured().chain([Setup::UNCONFINED]) {
        let (mut rig, [ends, hangs, last]) = (
            Rig::new(setup, PROGRAM, "time_limit = 0.1"),
            [(); 3].map(|()| unique_name()),
        );
        for (name, seconds) in [(&ends, 0), (&hangs, 60), (&last, 60)] {
            rig.test(&format!("{name} {seconds}"), "ok");
        }
        let _judge = Owned(
            rig.olymp()
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        for (running, earlier) in [(&hangs, &ends), (&last, &hangs)] {
            eventually("the next test ran", || parents_of(running).len() >= 2);
            assert_eq!(parents_of(earlier), [0; 0], "{setup:?}");
        }
    }
}

#[test]
fn nothing_outlives_ctrl_c_or_a_killed_judge() {
    for setup in Setup::measured().chain([Setup::UNCONFINED]) {
        for signal in [Signal::INT, Signal::KILL] {
            let (rig, judge, name) = start_lingering(setup);
            kill_process_group(Pid::from_child(&judge.0), signal).unwrap();
            eventually("all was gone", || {
                parents_of(&name).is_empty() && sandbox_folders(&rig) == 0
            });
        }
    }
}

#[test]
fn a_killed_worker_is_the_judges_fault_and_leaves_nothing() {
    for layers in [Layers::All, Layers::NoNamespaces] {
        let (rig, mut judge, name) = start_lingering(Setup {
            layers,
            as_nobody: false,
        });
        kill_process(Pid::from_raw(parents_of(&name)[0]).unwrap(), Signal::KILL).unwrap();
        assert_eq!(judge.0.wait().unwrap().code(), Some(3));
        assert_eq!((parents_of(&name).len(), sandbox_folders(&rig)), (0, 0));
    }
}

#[test]
fn folders_left_by_a_crash_are_swept_but_not_ones_in_use() {
    let mut rig = Rig::new(Setup::USUAL, PROGRAM, "");
    rig.test(&format!("{} 0", unique_name()), "ok");
    let old_folder = |name: &str, file: &str| {
        let folder = format!("tmp/olymp-sandbox-{name}");
        let handle = File::open(
            rig.scratch
                .write(&format!("{folder}/{file}"), "")
                .path(&folder),
        )
        .unwrap();
        handle
            .set_modified(SystemTime::now() - Duration::from_secs(3600))
            .unwrap();
        (handle, rig.scratch.path(&folder))
    };
    let [left, in_use, users] = [
        ("left", "work/file"),
        ("in-use", "work/file"),
        ("notes", "file"),
    ]
    .map(|(name, file)| old_folder(name, file));
    in_use.0.lock().unwrap();
    assert_eq!(rig.judge().result["verdict"], "AC");
    assert_eq!(
        [left, in_use, users].map(|(_, path)| path.exists()),
        [false, true, true]
    );
}
