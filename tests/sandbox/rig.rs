//! A contest of one problem, `p`, whose tests each tell a C program what to try.

use std::fs;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

use crate::common::{OLYMP, Ran, Scratch};

const NOBODY: u32 = 65534;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layers {
    All,
    NoNamespaces,
    /// As on Linux 5.13 with namespaces off.
    Oldest,
    /// `--no-sandbox`
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub layers: Layers,
    pub as_nobody: bool,
}

impl Setup {
    pub const USUAL: Setup = Setup {
        layers: Layers::All,
        as_nobody: false,
    };
    pub const UNCONFINED: Setup = Setup {
        layers: Layers::None,
        as_nobody: false,
    };

    /// Root also tries each as an ordinary user.
    pub fn confined() -> impl Iterator<Item = Setup> {
        let users = [false, true]
            .into_iter()
            .filter(|&as_nobody| is_root() || !as_nobody);
        users.flat_map(|as_nobody| {
            [Layers::All, Layers::NoNamespaces, Layers::Oldest]
                .map(|layers| Setup { layers, as_nobody })
        })
    }

    /// For limits and measurements, which Landlock's version does not bear on.
    pub fn measured() -> impl Iterator<Item = Setup> {
        Setup::confined().filter(|setup| setup.layers != Layers::Oldest)
    }
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

pub struct Rig {
    pub scratch: Scratch,
    pub setup: Setup,
    orders: Vec<String>,
}

impl Rig {
    /// `settings` is the text of problem.toml.
    pub fn new(setup: Setup, source: &str, settings: &str) -> Rig {
        // Otherwise a program that fails is also read as another compiler would, and may then pass.
        let settings = format!("strict = true\n{settings}");
        let scratch = Scratch::with(&[
            ("class/anna/p.c", source),
            ("contest/problems/p/problem.toml", &settings),
        ]);
        fs::create_dir(scratch.path("tmp")).unwrap();
        Rig {
            scratch,
            setup,
            orders: Vec::new(),
        }
    }

    /// Adds a test whose input is `order`.
    pub fn test(&mut self, order: &str, answer: &str) {
        self.orders.push(order.to_owned());
        let folder = format!("contest/testdata/p/{}", self.orders.len());
        self.scratch
            .write(&format!("{folder}/Input.txt"), format!("{order}\n"));
        self.scratch
            .write(&format!("{folder}/Expected.txt"), format!("{answer}\n"));
    }

    /// `program`, run here as the set-up's user, who is given all the files made so far.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.scratch.root())
            .env("TMPDIR", self.scratch.path("tmp"));
        command
            .env("HOME", self.scratch.root())
            .env_remove("XDG_CACHE_HOME");
        command
            .env_remove("OLYMP_NAMESPACES")
            .env_remove("OLYMP_LANDLOCK");
        if matches!(self.setup.layers, Layers::NoNamespaces | Layers::Oldest) {
            command.env("OLYMP_NAMESPACES", "off");
        }
        if self.setup.layers == Layers::Oldest {
            command.env("OLYMP_LANDLOCK", "1");
        }
        if self.setup.as_nobody {
            for entry in walkdir::WalkDir::new(self.scratch.root()) {
                // A running judge's files come and go.
                let _ = entry.map(|entry| lchown(entry.path(), Some(NOBODY), Some(NOBODY)));
            }
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    /// The binary, where the set-up's user can reach it.
    pub fn binary(&self) -> PathBuf {
        let copy = self.scratch.path("olymp");
        if !self.setup.as_nobody {
            return OLYMP.into();
        }
        if !copy.exists() {
            // Written by another process, so that no fork of ours can keep the file busy.
            assert!(
                Command::new("install")
                    .arg(OLYMP)
                    .arg(&copy)
                    .status()
                    .unwrap()
                    .success()
            );
        }
        copy
    }

    pub fn arguments(&self) -> Vec<&'static str> {
        let mut arguments = vec![
            "run",
            "p",
            "class/anna/p.c",
            "--json",
            "--contest",
            "contest",
            "--jobs",
            "1",
        ];
        arguments.extend((self.setup.layers == Layers::None).then_some("--no-sandbox"));
        arguments
    }

    pub fn olymp(&self) -> Command {
        let mut command = self.command(self.binary());
        command.args(self.arguments());
        command
    }

    pub fn judge(&self) -> Judged {
        self.judge_by(self.olymp())
    }

    pub fn judge_by(&self, command: Command) -> Judged {
        let ran = Ran::of(&mut command.into());
        assert!(matches!(ran.code, Some(0 | 1)), "{:?}: {ran:?}", self.setup);
        Judged {
            result: ran.json()["results"][0].take(),
            orders: self.orders.clone(),
            setup: self.setup,
        }
    }

    /// Compiles a helper outside the sandbox.
    pub fn build(&self, name: &str, source: &str) -> PathBuf {
        let file = format!("{name}.c");
        self.scratch.write(&file, source);
        assert!(
            Command::new("cc")
                .current_dir(self.scratch.root())
                .args([&file, "-o", name])
                .status()
                .unwrap()
                .success()
        );
        self.scratch.path(name)
    }
}

pub struct Judged {
    pub result: Value,
    orders: Vec<String>,
    setup: Setup,
}

impl Judged {
    #[track_caller]
    pub fn test(&self, order: &str) -> &Value {
        let index = self.orders.iter().position(|other| other == order).unwrap();
        self.result["tests"]
            .get(index)
            .unwrap_or_else(|| panic!("{:?}: no test '{order}': {}", self.setup, self.result))
    }

    /// `expected` is a verdict and, after a space, a part of its message.
    #[track_caller]
    pub fn gave(&self, order: &str, expected: &str) {
        let (verdict, words) = expected.split_once(' ').unwrap_or((expected, ""));
        let test = self.test(order);
        let matches =
            test["verdict"] == verdict && test["message"].as_str().unwrap().contains(words);
        assert!(
            matches,
            "{:?}: '{order}' should be {expected}, not {test}",
            self.setup
        );
    }

    #[track_caller]
    pub fn measured(&self, order: &str, key: &str, range: std::ops::Range<u64>) {
        let test = self.test(order);
        assert!(
            range.contains(&test[key].as_u64().unwrap()),
            "{:?}: '{order}' should have {key} in {range:?}: {test}",
            self.setup
        );
    }
}

/// A child that does not outlive its test.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// It gives up long before a lingering program would end by itself.
#[track_caller]
pub fn eventually(what: &str, holds: impl FnMut() -> bool) {
    crate::common::within(Duration::from_secs(20), what, holds);
}
