use std::fs;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tempfile::TempDir;

use super::*;
use crate::records::tests::judged;

const PUPILS: usize = 12;

fn slot(contestant: &str) -> Slot<'_> {
    Slot {
        contestant,
        problem: "sum",
        attempt: "sum.c",
    }
}

fn result_of(pupil: usize) -> SubmissionResult {
    judged(&pupil.to_string(), "sum", [pupil % 11, 0, 10])
}

fn open(folder: &Path, access: Access) -> Result<Store> {
    Store::open(folder, access, || {})
}

/// A store as it is closed, and its lock.
fn closed_files() -> [Vec<u8>; 2] {
    let folder = TempDir::new().unwrap();
    let store = open(folder.path(), Access::Write).unwrap();
    for pupil in 0..PUPILS {
        let (name, fingerprint) = (pupil.to_string(), Fingerprint::of(&pupil));
        // A row that was replaced must never come back.
        for result in [result_of(pupil + 1), result_of(pupil)] {
            store
                .put_judgement(slot(&name), &result.into(), Some(fingerprint))
                .unwrap();
        }
        store
            .put_run(slot(&name), "1", fingerprint, (&Finding::accepted(), None))
            .unwrap();
    }
    store.set_fact("fact", &"as it was").unwrap();
    drop(store);
    [FILE_NAME, ".lock"].map(|name| fs::read(folder.path().join(name)).unwrap())
}

fn folder_with(store: &[u8], lock: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(FILE_NAME), store).unwrap();
    fs::write(folder.path().join(".lock"), lock).unwrap();
    folder
}

/// How many results it still has. None of them may be wrong.
fn count_sound(store: &Store) -> usize {
    let is_kept = |&pupil: &usize| {
        let found = store.unchanged_result(slot(&pupil.to_string()), Fingerprint::of(&pupil));
        assert!(found.as_ref().is_none_or(|it| *it == result_of(pupil)));
        found.is_some()
    };
    assert!(
        store
            .fact::<String>("fact")
            .is_none_or(|it| it == "as it was")
    );
    (0..PUPILS).filter(is_kept).count()
}

/// Every bit of the header, then bits at random. Each comes with the file that has it flipped.
fn flips(whole: &[u8], step: usize) -> impl Iterator<Item = (usize, Vec<u8>)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(12);
    let anywhere = (0..300).map(move |_| random.next_u64() as usize % (whole.len() * 8));
    (0..800).step_by(step).chain(anywhere).map(|bit| {
        let mut damaged = whole.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        (bit, damaged)
    })
}

#[test]
fn any_flipped_bit_in_a_closed_store_is_noticed() {
    let [whole, lock] = closed_files();
    let intact = folder_with(&whole, &lock);
    let store = open(intact.path(), Access::Read).unwrap();
    assert_eq!((count_sound(&store), &store.damage), (PUPILS, &None));
    for (bit, damaged) in flips(&whole, 1) {
        let folder = folder_with(&damaged, &lock);
        let store =
            open(folder.path(), Access::Read).unwrap_or_else(|it| panic!("bit {bit}: {it}"));
        assert!(store.damage.is_some(), "bit {bit}");
        count_sound(&store);
    }
}

#[test]
fn after_a_crash_a_flipped_bit_is_noticed_or_has_changed_nothing() {
    let [whole, _] = closed_files();
    // With no checksum to go by, another number of the format may be a later release's.
    for (bit, damaged) in flips(&whole, 1).filter(|(bit, _)| !(60..64).contains(&(bit / 8))) {
        let folder = folder_with(&damaged, b"olymp \n");
        let store =
            open(folder.path(), Access::Read).unwrap_or_else(|it| panic!("bit {bit}: {it}"));
        assert!(
            count_sound(&store) == PUPILS || store.damage.is_some(),
            "bit {bit}"
        );
    }
}

#[test]
fn damage_of_any_kind_is_mended_and_the_damaged_file_is_kept() {
    let [whole, lock] = closed_files();
    let cut = [0, 1, 99, 4096, whole.len() / 2, whole.len() - 1].map(|size| whole[..size].to_vec());
    let garbage = [
        vec![0; whole.len()],
        b"garbage".repeat(999),
        [&whole, &b"more"[..]].concat(),
    ];
    let flipped = flips(&whole, 41).step_by(6).map(|(_, damaged)| damaged);
    let mut salvaged = 0;
    for damaged in cut.into_iter().chain(garbage).chain(flipped) {
        let folder = folder_with(&damaged, &lock);
        let store = open(folder.path(), Access::Write).unwrap();
        assert!(store.damage.is_some());
        salvaged += count_sound(&store);
        store.set_fact("new", &1).unwrap();
        drop(store);
        assert_eq!(
            fs::read(folder.path().join("results.sqlite.damaged")).unwrap(),
            damaged
        );
        let mended = open(folder.path(), Access::Write).unwrap();
        assert_eq!((mended.fact("new"), &mended.damage), (Some(1), &None));
    }
    assert!(
        salvaged > 20 * PUPILS,
        "one flip costs a row, not the store"
    );
}

#[test]
fn another_programs_database_is_refused_even_where_a_store_was() {
    let [_, lock] = closed_files();
    let folder = folder_with(b"", &lock);
    let path = folder.path().join(FILE_NAME);
    Connection::open(&path)
        .unwrap()
        .execute_batch("CREATE TABLE marks (pupil, mark)")
        .unwrap();
    let theirs = fs::read(&path).unwrap();
    let refusal = open(folder.path(), Access::Write).err().unwrap();
    assert!(refusal.to_string().contains("not a store of olymp's"));
    assert_eq!(fs::read(&path).unwrap(), theirs);
}

#[test]
fn a_row_under_another_key_is_not_believed() {
    let folder = TempDir::new().unwrap();
    let store = open(folder.path(), Access::Write).unwrap();
    store
        .put_judgement(slot("a"), &result_of(1).into(), None)
        .unwrap();
    assert!(store.judgement(slot("a")).is_some());
    store
        .with(|db| db.execute_batch("UPDATE submissions SET contestant = 'b'"))
        .unwrap();
    assert_eq!(store.judgement(slot("b")), None);
    drop(store);
    assert!(open(folder.path(), Access::Read).unwrap().damage.is_some());
}

#[test]
fn a_jury_fault_is_never_reused() {
    let folder = TempDir::new().unwrap();
    let store = open(folder.path(), Access::Write).unwrap();
    let (fault, fingerprint) = (
        Finding::new(Verdict::Je, Phrase::default()),
        Fingerprint::of(""),
    );
    let result = SubmissionResult {
        verdict: Verdict::Je,
        ..result_of(1)
    };
    store
        .put_judgement(slot("a"), &result.into(), Some(fingerprint))
        .unwrap();
    store
        .put_run(slot("a"), "1", fingerprint, (&fault, None))
        .unwrap();
    assert!(store.judgement(slot("a")).is_some());
    assert_eq!(store.unchanged_result(slot("a"), fingerprint), None);
    assert_eq!(store.unchanged_run(slot("a"), "1", fingerprint), None);
}

#[cfg(unix)]
#[test]
fn a_path_is_taken_as_far_as_sqlite_can_and_refused_by_name_beyond() {
    let root = TempDir::new().unwrap();
    let above = root.path().canonicalize().unwrap().join("п".repeat(120));
    let opened = |bytes: usize| {
        let folder = above.join("a".repeat(bytes - above.as_os_str().len() - 1));
        fs::create_dir_all(&folder).unwrap();
        open(&folder, Access::Write).and_then(|store| store.set_fact("fact", &1))
    };
    opened(489).unwrap();
    let refusal = opened(490).unwrap_err().to_string();
    assert!(refusal.contains("490 bytes, where 489 fit"), "{refusal}");
}
