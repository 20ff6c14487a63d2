//! The keys that say which tests are samples, which are dropped, and how the points are shared out.

use std::collections::HashMap;

use toml::Spanned;

use super::config::{Config, GroupTable, mistake, number_within};
use super::selectors::TestIndex;
use crate::contest::reading::Result;
use crate::contest::{Group, Problem, Scoring, Test};
use crate::results::Score;
use crate::text::{Text, nouns, phrase};

const MAX_POINTS: f64 = 1e6;

pub fn lay(problem: &mut Problem, text: &Text, config: &Config) -> Result<()> {
    let picks_tests = config.samples.is_some() || !config.drop_tests.is_empty();
    let is_needed = picks_tests || !config.groups.is_empty();
    let index = TestIndex::new(if is_needed { &problem.tests } else { &[] });
    if let Some(selectors) = &config.samples {
        let samples = index.select(text, "samples", selectors)?;
        problem.aids.preliminary.clear();
        for (place, test) in problem.tests.iter_mut().enumerate() {
            test.sample = samples.binary_search(&place).is_ok();
        }
    }
    if problem.tests.is_empty() {
        return Ok(());
    }
    let mut is_dropped = vec![false; problem.tests.len()];
    for test in index.select(text, "drop_tests", &config.drop_tests)? {
        is_dropped[test] = true;
    }
    let keys = Keys {
        text,
        config,
        index,
        is_dropped,
    };
    if let Some(scoring) = keys.scoring(problem)? {
        problem.rules.scoring = scoring;
    }
    keys.lay_total(&mut problem.rules.scoring)?;
    if let Some(first) = config.drop_tests.first() {
        if !keys.is_dropped.contains(&false) {
            let cause = phrase!("this leaves no tests", "не остаётся ни одного теста");
            return Err(mistake(text, "drop_tests", first, cause));
        }
        problem.drop_tests(&keys.is_dropped);
    }
    Ok(())
}

struct Keys<'a> {
    text: &'a Text,
    config: &'a Config,
    index: TestIndex,
    is_dropped: Vec<bool>,
}

impl Keys<'_> {
    /// None if the keys leave the format's own scoring.
    fn scoring(&self, problem: &Problem) -> Result<Option<Scoring>> {
        let Self { text, config, .. } = *self;
        let has_groups = !config.groups.is_empty();
        match (&config.test_points, &config.score_samples) {
            (Some(key), samples) if has_groups || samples.is_some() => {
                let cause = phrase!(
                    "this cannot go with groups or score_samples",
                    "не сочетается с groups и score_samples"
                );
                Err(mistake(text, "test_points", key, cause))
            }
            (Some(key), _) => self.by_test(key).map(Some),
            (None, Some(key)) if has_groups || problem.rules.scoring.sharers().is_none() => {
                let cause = phrase!(
                    "with groups, a sample is worth nothing by being in none",
                    "когда есть группы, пример ничего не стоит, если не входит ни в одну из них"
                );
                Err(mistake(text, "score_samples", key, cause))
            }
            (None, Some(key)) => self.shared(key, problem).map(Some),
            (None, None) if has_groups => self.grouped(&problem.tests).map(Some),
            (None, None) => Ok(None),
        }
    }

    /// `points` must agree with the points of groups and tests beside it, and otherwise scales the scoring.
    fn lay_total(&self, scoring: &mut Scoring) -> Result<()> {
        let Some(key) = &self.config.points else {
            return Ok(());
        };
        let (total, sum) = (self.points("points", key)?, scoring.max_score());
        let cause = if total == sum {
            return Ok(());
        } else if !self.config.groups.is_empty() {
            phrase!(
                "the groups add up to {sum}, not {total}",
                "сумма баллов за группы равна {sum}, а не {total}"
            )
        } else if self.config.test_points.is_some() {
            phrase!(
                "the tests add up to {sum}, not {total}",
                "сумма баллов за тесты равна {sum}, а не {total}"
            )
        } else if let Some(scaled) = scoring.scaled(&total) {
            *scoring = scaled;
            return Ok(());
        } else {
            phrase!(
                "this problem's scores have no maximum to scale by",
                "у баллов этой задачи нет максимума, по которому их можно пересчитать"
            )
        };
        Err(mistake(self.text, "points", key, cause))
    }

    fn points(&self, key: &str, value: &Spanned<f64>) -> Result<Score> {
        let unit = phrase!("points", "баллов");
        let number = number_within(self.text, key, value, 0.0..=MAX_POINTS, unit)?;
        Ok(Score::from_f64(number).unwrap_or_default())
    }

    fn shared(&self, score_samples: &Spanned<bool>, problem: &Problem) -> Result<Scoring> {
        let is_scored = |&test: &usize| *score_samples.get_ref() || !problem.tests[test].sample;
        let scored: Vec<usize> = (0..problem.tests.len()).filter(is_scored).collect();
        if scored.is_empty() {
            let cause = phrase!(
                "every test is a sample, so none is left to carry the points",
                "все тесты — примеры, и баллы давать не за что"
            );
            return Err(mistake(self.text, "score_samples", score_samples, cause));
        }
        Ok(Scoring::shared(problem.rules.scoring.max_score(), scored))
    }

    /// The list has a number for every test, or for every test that is not dropped.
    fn by_test(&self, listed: &Spanned<Vec<Spanned<f64>>>) -> Result<Scoring> {
        let (count, given) = (self.is_dropped.len(), listed.get_ref().len());
        let kept = self.is_dropped.iter().filter(|&&gone| !gone).count();
        if given != count && given != kept {
            let cause = phrase!(
                "{} for {}",
                "в списке {}, а в задаче {}",
                nouns::VALUE.count(given),
                nouns::TEST.count(count)
            );
            return Err(mistake(self.text, "test_points", listed, cause));
        }
        let mut points = vec![Score::default(); count];
        let listed_tests = (0..count).filter(|&test| given == count || !self.is_dropped[test]);
        for (test, value) in listed_tests.zip(listed.get_ref()) {
            points[test] = self.points("test_points", value)?;
        }
        Ok(Scoring::by_test(&points))
    }

    fn grouped(&self, tests: &[Test]) -> Result<Scoring> {
        let tables = &self.config.groups;
        let (mut groups, mut earlier) = (Vec::new(), HashMap::new());
        let mut is_settled = self.is_dropped.clone();
        for table in tables {
            let group = self.group(table, &earlier)?;
            group.tests.iter().for_each(|&test| is_settled[test] = true);
            earlier.insert(table.name.get_ref().as_str(), groups.len());
            groups.push(group);
        }
        let is_loose = |&(test, is_settled): &(&Test, bool)| !test.sample && !is_settled;
        if let Some((test, _)) = tests.iter().zip(is_settled).find(is_loose) {
            let name = &test.name;
            let cause = phrase!(
                "test '{name}' is in no group",
                "тест «{name}» не входит ни в одну группу"
            );
            return Err(mistake(self.text, "groups", &tables[0].name, cause).hint(phrase!(
                "add it to a group's tests, or to samples if it is worth nothing",
                "добавьте его в tests какой-нибудь группы или в samples, если он ничего не стоит"
            )));
        }
        Ok(Scoring::grouped(groups, self.config.skip_lost_tests))
    }

    fn group(&self, table: &GroupTable, earlier: &HashMap<&str, usize>) -> Result<Group> {
        let (text, name) = (self.text, table.name.get_ref());
        if name.is_empty() || earlier.contains_key(name.as_str()) {
            let cause = phrase!(
                "each group needs a name of its own",
                "у каждой группы должно быть своё имя"
            );
            return Err(mistake(text, "name", &table.name, cause));
        }
        let tests = match &table.tests {
            Some(selectors) => self.index.select(text, "tests", selectors)?,
            None => self.index.inside(name),
        };
        if tests.is_empty() {
            let cause = phrase!(
                "group '{name}' has no tests",
                "в группе «{name}» нет тестов"
            );
            return Err(mistake(text, "tests", &table.name, cause));
        }
        let needed = |key: &Spanned<String>| {
            let other = key.get_ref();
            earlier.get(other.as_str()).copied().ok_or_else(|| {
                let cause = phrase!(
                    "there is no group '{other}' above this one",
                    "выше этой группы нет группы «{other}»"
                );
                mistake(text, "depends_on", key, cause)
            })
        };
        Ok(Group {
            name: name.clone(),
            depends_on: table.depends_on.iter().map(needed).collect::<Result<_>>()?,
            points: self.points("points", &table.points)?,
            tests,
            policy: table.scoring,
        })
    }
}
