//! From what each test got to a submission's score.

use crate::results::{Credit, Finding, GroupResult, Score, Verdict};

#[derive(Clone, Debug)]
pub struct Scoring {
    groups: Vec<Group>,
    /// Whether to leave out tests that can no longer change the score.
    skips: bool,
}

#[derive(Clone, Debug)]
pub struct Group {
    /// Empty for the one group of a problem that names none.
    pub name: String,
    pub points: Score,
    /// Indexes into the problem's tests. A test may be in several groups.
    pub tests: Vec<usize>,
    pub policy: Policy,
    /// Indexes of earlier groups that must be passed in full.
    pub depends_on: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// The group's points times the least share that any of its tests got.
    #[default]
    All,
    /// The group's points are shared evenly among its tests.
    Each,
}

pub struct Tally {
    pub verdict: Verdict,
    /// None for a JE.
    pub score: Option<Score>,
    /// What each test brought, rounded for showing.
    pub tests: Vec<f64>,
    pub groups: Vec<GroupResult>,
}

impl Scoring {
    /// 100 points, shared evenly among all tests.
    pub fn even(tests: usize) -> Self {
        Self::shared(Score::whole(100), (0..tests).collect())
    }

    /// `points`, shared evenly among `tests`. Other tests are worth nothing.
    pub fn shared(points: Score, tests: Vec<usize>) -> Self {
        Self::grouped(
            vec![Group { name: String::new(), points, tests, policy: Policy::Each, depends_on: Vec::new() }],
            false,
        )
    }

    pub fn grouped(groups: Vec<Group>, skips: bool) -> Self {
        Self { groups, skips }
    }

    pub fn max_score(&self) -> Score {
        self.groups.iter().map(|group| &group.points).sum()
    }

    /// Whether test number `earlier.len()` may be left out, given what those before it got.
    pub fn may_skip(&self, earlier: &[&Finding]) -> bool {
        let mut holding = self.groups.iter().filter(|group| group.tests.contains(&earlier.len())).peekable();
        let is_lost = |group: &Group| {
            let got_nothing = |&test: &usize| earlier.get(test).is_some_and(|found| found.credit == Credit::NONE);
            (group.policy == Policy::All && group.tests.iter().any(got_nothing)) || !self.is_open(group, earlier)
        };
        self.skips && holding.peek().is_some() && holding.all(is_lost)
    }

    fn is_open(&self, group: &Group, known: &[&Finding]) -> bool {
        group.depends_on.iter().map(|&needed| &self.groups[needed]).all(|needed| {
            needed.tests.iter().all(|&test| known.get(test).is_none_or(|found| found.is_accepted()))
                && self.is_open(needed, known)
        })
    }

    /// `findings` has one for each of the problem's tests.
    pub fn tally(&self, findings: &[&Finding]) -> Tally {
        let mut tests = vec![0.0; findings.len()];
        let mut groups = Vec::new();
        for group in &self.groups {
            let worth = &group.points / &Score::whole(group.tests.len());
            let mut earned: Vec<Score> = group.tests.iter().map(|&test| findings[test].credit.of(&worth)).collect();
            if !self.is_open(group, findings) {
                earned.fill(Score::default());
            } else if group.policy == Policy::All {
                let least = earned.iter().min().cloned().unwrap_or_default();
                earned.fill(least);
            }
            for (&test, points) in group.tests.iter().zip(&earned) {
                tests[test] += points.rounded();
            }
            let verdict = Verdict::overall(group.tests.iter().map(|&test| findings[test].verdict));
            groups.push(GroupResult {
                name: group.name.clone(),
                verdict,
                score: earned.iter().sum(),
                max_score: group.points.clone(),
            });
        }
        let verdict = Verdict::overall(findings.iter().map(|found| found.verdict));
        let score = (verdict != Verdict::Je).then(|| groups.iter().map(|group| &group.score).sum());
        groups.retain(|group| !group.name.is_empty());
        Tally { verdict, score, tests, groups }
    }
}
