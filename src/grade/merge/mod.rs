//! Joining the results of a class that was spread over several machines.

mod one_limit;
mod parts;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use self::one_limit::Timed;
use self::parts::Part;
use super::problems::time_limit_line;
use super::work::sort_not_graded;
use super::{Graded, Remark, Say, among_the_submissions, claim, finish};
use crate::records::{Judgement, Ledger, Slot, resolve};
use crate::text::{Result, bail, ensure, show};

/// Joins all the shards of one grading into `out`, as a single run would have left it.
pub fn merge(paths: &[PathBuf], out: &Path, force: bool, say: Say) -> Result<Graded> {
    let parts = parts::read(paths, out, say)?;
    parts::unlike_machines(&parts)
        .into_iter()
        .map(Remark::Warning)
        .for_each(say);
    let owner = parts[0].run.owner.for_whole_class_in(out);
    let class = Path::new(&owner.class.absolute);
    ensure!(
        !resolve(out).starts_with(class),
        among_the_submissions(out, class)
    );

    let mut judgements = HashMap::new();
    for part in &parts {
        for slot in part.run.ledger.slots() {
            judgements.insert(slot, part.run.judgement(slot)?);
        }
    }
    let mut ledger = joined_ledger(&parts);
    for problem in 0..ledger.outlines.len() {
        settle_problem(&mut ledger, problem, &parts, &judgements)?;
    }

    let mut folder = claim(out, &owner, force, say)?;
    let rows = ledger.slots().map(|slot| (slot, &judgements[&slot], None));
    folder.store.put_judgements(rows)?;
    let in_order = ledger.slots().map(|slot| judgements[&slot].clone());
    let in_order = in_order.collect();
    for part in &parts {
        folder.decisions.adopt(&part.run.folder.decisions)?;
    }
    Ok(Graded {
        results: finish(&mut folder, ledger, in_order, say)?,
        folder,
        judged: 0,
        unchanged: 0,
    })
}

fn joined_ledger(parts: &[Part]) -> Ledger {
    let ledgers = || parts.iter().map(|part| &part.run.ledger);
    let newest = ledgers().find(|it| it.format_1_digest.is_none());
    let mut ledger = newest.unwrap_or(&parts[0].run.ledger).clone();
    let placed = parts.iter().flat_map(|part| {
        let places = part.run.owner.own_places().into_iter();
        places.zip(&part.run.ledger.records)
    });
    let in_order: BTreeMap<_, _> = placed.collect();
    ledger.records = in_order.into_values().cloned().collect();
    ledger.not_graded = ledgers().flat_map(|it| it.not_graded.clone()).collect();
    sort_not_graded(&mut ledger.not_graded);
    ledger.grounds.compilers = ledgers()
        .flat_map(|it| it.grounds.compilers.clone())
        .collect();
    ledger
}

/// Takes the problem from a shard that judged it, under one time limit for the whole table.
fn settle_problem(
    ledger: &mut Ledger,
    problem: usize,
    parts: &[Part],
    judgements: &HashMap<Slot, Judgement>,
) -> Result<()> {
    let id = ledger.outlines[problem].summary.id.clone();
    let (mut shards, mut judged_by) = (Vec::new(), None);
    for own in parts.iter().map(|part| &part.run.ledger) {
        let slots = own.slots().filter(|slot| slot.problem == id);
        let results: Vec<_> = slots.map(|slot| &*judgements[&slot].result).collect();
        if !results.is_empty() {
            let limit_ms = own.outlines[problem].summary.time_limit_ms;
            shards.push(Timed { limit_ms, results });
            judged_by.get_or_insert(own);
        }
    }
    let Some(own) = judged_by else {
        return Ok(());
    };
    let Some(limit) = one_limit::common(&shards) else {
        let seconds = |it: &Timed| (it.limit_ms as f64 / 1000.0).to_string();
        let limits = shards.iter().map(seconds).collect::<Vec<_>>().join(", ");
        let id = show::line(&id);
        bail!(
            "the shards found different time limits for {id} ({limits} s), and verdicts depend on which\n  \
             put one time_limit under [problem.{id}] in contest.toml, and grade the shards again",
            "части нашли разные ограничения времени для задачи {id} ({limits} с), и от этого зависят вердикты\n  \
             задайте одно значение time_limit в разделе [problem.{id}] файла contest.toml и проверьте части заново"
        );
    };
    let line_of = |it: &Ledger| time_limit_line(&id, it.outlines[problem].summary.time_limit_ms);
    let (old_line, is_found) = (line_of(ledger), own.understood.contains(&line_of(own)));
    ledger.understood.retain(|line| *line != old_line);
    ledger
        .understood
        .extend(is_found.then(|| time_limit_line(&id, limit)));
    let summary = &mut ledger.outlines[problem].summary;
    summary
        .tests
        .clone_from(&own.outlines[problem].summary.tests);
    summary.time_limit_ms = limit;
    ledger.grounds.time_limits.insert(id, limit);
    Ok(())
}
