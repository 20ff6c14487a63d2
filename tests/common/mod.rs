//! Running the binary in a scratch folder, as a user would.
#![allow(dead_code, reason = "each test binary uses its own part of this")]

pub mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use assert_cmd::Command;

pub const OLYMP: &str = env!("CARGO_BIN_EXE_olymp");

/// On a terminal olymp follows the locale, which must not be the developer's. An empty variable counts as unset.
pub const ENGLISH_LOCALE: [(&str, &str); 2] = [("LC_ALL", ""), ("LC_MESSAGES", "C")];

/// The tests' own cache, in place of the developer's.
pub const CACHE: (&str, &str) = (
    "XDG_CACHE_HOME",
    concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[track_caller]
pub fn within(patience: Duration, what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + patience;
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// An empty folder that is removed when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        for (name, contents) in files {
            scratch.write(name, contents);
        }
        scratch
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    /// Makes the folders on the way.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(OLYMP);
        command
            .current_dir(self.root())
            .envs(ENGLISH_LOCALE)
            .envs([CACHE])
            .args(args);
        command
    }

    /// Runs olymp here; `line` is split at spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.run_with_stdin(line, "")
    }

    pub fn run_with_stdin(&self, line: &str, stdin: impl Into<Vec<u8>>) -> Ran {
        Ran::of(
            self.command(&line.split_whitespace().collect::<Vec<_>>())
                .write_stdin(stdin),
        )
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.code,
            Some(code),
            "stdout:\n{}\nstderr:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn prints(self, wanted: &str) -> Self {
        assert!(
            self.stdout.contains(wanted),
            "no {wanted:?} in stdout:\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn complains(self, wanted: &str) -> Self {
        assert!(
            self.stderr.contains(wanted),
            "no {wanted:?} in stderr:\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Whether `program` is on PATH. If not, the test skips that part and says so.
pub fn installed(program: &str) -> bool {
    let found = which::which(program).is_ok();
    if !found {
        skip(&format!("{program} is not installed"));
    }
    found
}

/// Names a skipped check past the test harness's capture. With `OLYMP_NO_SKIPS` set it fails the test.
#[expect(clippy::explicit_write, reason = "the harness would swallow eprintln!")]
pub fn skip(reason: &str) {
    use std::io::Write;
    assert!(
        std::env::var_os("OLYMP_NO_SKIPS").is_none(),
        "{reason}, and OLYMP_NO_SKIPS is set"
    );
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    writeln!(std::io::stderr(), "skipped in {test}: {reason}").unwrap();
}
