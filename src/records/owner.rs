//! Whose results a folder holds: which class, contest and shard.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use serde::{Deserialize, Serialize};

use crate::text::{Phrase, names, phrase};

/// The owner's name among the store's facts.
pub(super) const OWNER: &str = "owner";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Owner {
    pub class: Location,
    /// None for the built-in contest.
    pub contest: Option<Location>,
    pub shard: Option<Shard>,
    /// The whole class, even in a shard.
    pub contestants: Vec<String>,
    /// The places among them of the shard's own, in order. Without it, shards take contestants in turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<Vec<usize>>,
}

/// A place is the same by either path, so results can move along with their class, or without it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Location {
    pub absolute: String,
    from_out: String,
}

/// Part number `index`, counted from 1, of a class that is graded in `of` parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Phrase;

    fn from_str(written: &str) -> Result<Self, Phrase> {
        let parsed = written.split_once('/').and_then(|(index, of)| {
            Some(Self {
                index: index.parse().ok()?,
                of: of.parse().ok()?,
            })
        });
        let advice = phrase!(
            "write I/N with I from 1 to N, such as 2/8",
            "нужна запись I/N, где I от 1 до N, например 2/8"
        );
        parsed
            .filter(|it| (1..=it.of).contains(&it.index))
            .ok_or(advice)
    }
}

impl Location {
    pub fn new(path: &Path, out: &Path) -> Self {
        let (path, out) = (resolve(path), resolve(out));
        let shared = path
            .components()
            .zip(out.components())
            .take_while(|(left, right)| left == right)
            .count();
        let up = out.components().skip(shared).map(|_| Component::ParentDir);
        let from_out: PathBuf = up.chain(path.components().skip(shared)).collect();
        Self {
            absolute: dunce::simplified(&path).display().to_string(),
            from_out: from_out.display().to_string().replace('\\', "/"),
        }
    }

    /// Its last part, which is all that is the same on every machine.
    pub fn name(&self) -> &str {
        names::last_part(&self.absolute)
    }

    fn is(&self, other: &Self) -> bool {
        self.absolute == other.absolute || self.from_out == other.from_out
    }
}

impl Owner {
    pub fn for_whole_class_in(&self, out: &Path) -> Self {
        let seen_from_out = |place: &Location| Location::new(Path::new(&place.absolute), out);
        Self {
            class: seen_from_out(&self.class),
            contest: self.contest.as_ref().map(seen_from_out),
            shard: None,
            contestants: self.contestants.clone(),
            share: None,
        }
    }

    /// Where those of its shard are in the class, in order.
    pub fn own_places(&self) -> Vec<usize> {
        let Shard { index, of } = self.shard.unwrap_or(Shard::WHOLE);
        let is_own = |place: &usize| match &self.share {
            Some(share) => share.binary_search(place).is_ok(),
            None => place.checked_rem(of).map(|it| it + 1) == Some(index),
        };
        (0..self.contestants.len()).filter(is_own).collect()
    }

    pub(super) fn own_contestants(&self) -> impl Iterator<Item = &String> {
        let places = self.own_places().into_iter();
        places.map(|place| &self.contestants[place])
    }

    /// How the results of `self` differ from those that `new` would write, if they do.
    pub fn difference(&self, new: &Self) -> Option<Phrase> {
        let same_contest = match (&self.contest, &new.contest) {
            (Some(old), Some(new)) => old.is(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        // A later release may read the same folder as other contestants: `9А/Иванов` for `9А`.
        let parts = |owner: &'_ Self| -> HashSet<String> {
            let parts = owner.contestants.iter().flat_map(|name| name.split('/'));
            parts.map(str::to_owned).collect()
        };
        let shares_anyone =
            self.contestants == new.contestants || !parts(self).is_disjoint(&parts(new));
        if !self.class.is(&new.class) || !shares_anyone {
            let class = &self.class.absolute;
            Some(phrase!(
                "another class ({class})",
                "другого класса ({class})"
            ))
        } else if !same_contest {
            let contest = match &self.contest {
                Some(contest) => Phrase::verbatim(&contest.absolute),
                None => phrase!("the built-in one", "встроенной"),
            };
            Some(phrase!(
                "another contest ({contest})",
                "другой олимпиады ({contest})"
            ))
        } else {
            (self.shard != new.shard).then(|| match self.shard {
                Some(shard) => phrase!("shard {shard}", "части {shard}"),
                None => phrase!("the whole class", "всего класса"),
            })
        }
    }
}

/// The absolute path with links resolved, as far as it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    absolute
        .components()
        .fold(PathBuf::new(), |mut resolved, part| {
            if part == Component::ParentDir {
                resolved.pop();
                return resolved;
            }
            resolved.push(part);
            fs::canonicalize(&resolved).unwrap_or(resolved)
        })
}
