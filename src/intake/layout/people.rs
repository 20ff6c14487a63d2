//! Makes contestants of claims, and says wherever two names were taken for one person or kept apart.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::claim::{Claim, examples};
use crate::intake::contestant::Contestant;
use crate::intake::known::About;
use crate::intake::naming::{marks, people};
use crate::records::Profile;
use crate::text::{Phrase, names, phrase};

/// More people than this under one short name are a numbered list, not spellings of one name.
const MAX_ALIKE: usize = 4;

/// What two spellings of one person have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    prefix: String,
    name: String,
    class: String,
}

struct Person {
    key: Key,
    /// What tells them from a namesake with the same key.
    id: Option<String>,
    claims: Vec<Claim>,
}

impl Key {
    fn of(claim: &Claim) -> Self {
        let class = Profile {
            class: claim.who.class.clone().or(claim.within.class.clone()),
            ..Profile::default()
        };
        Self {
            prefix: claim.within.prefix.clone(),
            name: people::key(&claim.who.name),
            class: class.class_key().unwrap_or_default(),
        }
    }

    /// The keys that the same person would have had they written less, or in another order.
    fn shorter(&self, spelling: &str) -> Vec<Self> {
        let words: Vec<&str> = self.name.split(' ').collect();
        let mut names: Vec<String> = (1..=words.len().min(4))
            .map(|count| words[..count].join(" "))
            .collect();
        names.extend([self.name.clone(), people::key(marks::strip(spelling).name)]);
        if let [first, second] = words[..] {
            names.extend([format!("{second} {first}"), second.to_owned()]);
        }
        let classes = [self.class.as_str(), ""];
        let keys = names.iter().flat_map(|name| {
            classes.map(|class| Self {
                prefix: self.prefix.clone(),
                name: name.clone(),
                class: class.to_owned(),
            })
        });
        keys.collect()
    }
}

pub fn join(claims: Vec<Claim>, lines: &mut Vec<Phrase>) -> Vec<Contestant> {
    let mut by_key: BTreeMap<Key, Vec<Claim>> = BTreeMap::new();
    for claim in claims {
        by_key.entry(Key::of(&claim)).or_default().push(claim);
    }
    let people: Vec<Person> = by_key
        .into_iter()
        .flat_map(|(key, claims)| tell_apart(key, claims))
        .collect();
    let names = name_all(&people);
    let alike = alike(&people);
    let joined: Vec<String> = people.iter().filter_map(Person::spellings).collect();
    if let Some(joined) = examples(&joined) {
        lines.push(phrase!(
            "Taken for one person: {joined}",
            "Считаются одним участником: {joined}"
        ));
    }
    let pairs: Vec<_> = alike
        .iter()
        .map(|&(a, b)| format!("{}, {}", names[a], names[b]))
        .collect();
    if let Some(pairs) = examples(&pairs) {
        lines.push(phrase!(
            "Taken for different people, though their names are alike: {pairs}",
            "Считаются разными участниками, хотя имена похожи: {pairs}"
        ));
    }
    let mut maybe_theirs = vec![Vec::new(); people.len()];
    for (a, b) in alike
        .into_iter()
        .filter(|&(a, b)| people[a].may_be(&people[b]))
    {
        maybe_theirs[a].extend(people[b].work());
        maybe_theirs[b].extend(people[a].work());
    }
    let all = people.into_iter().zip(names).zip(maybe_theirs);
    let mut contestants: Vec<Contestant> = all
        .map(|((person, name), maybe_theirs)| Contestant {
            profile: person.profile(&name),
            hand_ins: person.claims.into_iter().map(|it| it.hand_in).collect(),
            name,
            maybe_theirs,
        })
        .collect();
    contestants.sort_by_cached_key(|it| names::natural_key(&it.name));
    contestants
}

/// Two folders are two people however alike their names, and so are two ids that one system gave.
fn tell_apart(key: Key, claims: Vec<Claim>) -> Vec<Person> {
    let ids: HashSet<_> = claims.iter().filter_map(|it| it.id.as_ref()).collect();
    let has_namesakes = ids
        .iter()
        .map(|(_, scope)| scope)
        .collect::<HashSet<_>>()
        .len()
        < ids.len();
    let folders = claims.iter().filter(|it| it.hand_in.node.is_folder());
    let folders: BTreeSet<String> = folders.filter_map(|it| it.own_folder.clone()).collect();
    let folded: HashMap<String, &String> = folders.iter().map(|it| (names::fold(it), it)).collect();
    let owner = |claim: &Claim| {
        let own = claim.own_folder.as_ref()?;
        let same = folders.get(own).or(folded.get(&names::fold(own)).copied());
        Some(same.unwrap_or(own).clone())
    };
    let has_owners = claims
        .iter()
        .filter_map(owner)
        .collect::<HashSet<_>>()
        .len()
        > 1;
    let mut apart: BTreeMap<_, Vec<Claim>> = BTreeMap::new();
    for claim in claims {
        let id = claim.id.clone().filter(|_| has_namesakes).map(|(id, _)| id);
        let spelling = has_owners.then(|| owner(&claim).unwrap_or(claim.who.name.clone()));
        apart.entry((id, spelling)).or_default().push(claim);
    }
    let person = |((id, _), claims)| Person {
        key: key.clone(),
        id,
        claims,
    };
    apart.into_iter().map(person).collect()
}

/// Namesakes are led by their classes, or followed by their ids.
fn name_all(people: &[Person]) -> Vec<String> {
    let mut namesakes: HashMap<_, usize> = HashMap::new();
    for person in people {
        *namesakes
            .entry((&person.key.prefix, &person.key.name))
            .or_default() += 1;
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    let name = |person: &Person| {
        let (first, spelling) = person.spelling();
        let has_namesake = namesakes[&(&person.key.prefix, &person.key.name)] > 1;
        let unshown = first.within.class.as_ref();
        let unshown = unshown.filter(|_| first.within.prefix.is_empty());
        let class = (first.who.class.as_ref().or(unshown))
            .filter(|_| has_namesake && first.own_folder.is_none());
        let class = class.map(|it| format!("{it}/")).unwrap_or_default();
        let id = person
            .id
            .as_ref()
            .map(|it| format!(" ({it})"))
            .unwrap_or_default();
        let name = format!("{}{class}{spelling}{id}", first.within.prefix);
        let count = uses.entry(name.clone()).or_default();
        *count += 1;
        if *count == 1 {
            name
        } else {
            format!("{name} #{count}")
        }
    };
    people.iter().map(name).collect()
}

/// The pairs whose names could be one person's.
fn alike(people: &[Person]) -> BTreeSet<(usize, usize)> {
    let mut longer: HashMap<Key, BTreeSet<usize>> = HashMap::new();
    for (index, person) in people.iter().enumerate() {
        for key in person.key.shorter(person.spelling().1) {
            longer.entry(key).or_default().insert(index);
        }
    }
    let mut pairs = BTreeSet::new();
    for (index, person) in people.iter().enumerate() {
        let others = longer[&person.key].iter().filter(|&&other| other != index);
        pairs.extend(
            others
                .take(MAX_ALIKE)
                .map(|&other| (index.min(other), index.max(other))),
        );
    }
    pairs
}

impl Person {
    /// The claim that names them, and its spelling: their folder's, or else the first with capitals.
    fn spelling(&self) -> (&Claim, &str) {
        let rank = |it: &&Claim| {
            (
                it.own_folder.is_none(),
                !it.who.name.starts_with(char::is_uppercase),
                it.own_folder.clone(),
            )
        };
        let first = self
            .claims
            .iter()
            .min_by_key(rank)
            .expect("a person has a claim");
        (first, first.own_folder.as_ref().unwrap_or(&first.who.name))
    }

    /// `Иванов = иванов`, if the work came under several spellings or in several folders of one name.
    fn spellings(&self) -> Option<String> {
        let spellings: BTreeSet<&str> = self.claims.iter().map(|it| &*it.who.name).collect();
        let folders = self
            .claims
            .iter()
            .filter(|it| it.own_folder.is_some() && it.hand_in.node.is_folder());
        let folders: Vec<&str> = folders.map(|it| it.hand_in.node.label()).collect();
        match (spellings.len(), folders.len()) {
            (_, 2..) => Some(folders.join(" = ")),
            (2.., _) => Some(Vec::from_iter(spellings).join(" = ")),
            _ => None,
        }
    }

    /// The problems that the layout gives them work on, each with where it lies.
    fn work(&self) -> impl Iterator<Item = (usize, String)> {
        self.claims.iter().filter_map(|Claim { id, hand_in, .. }| {
            let meaning = match (&hand_in.about, id) {
                (Some(About::Problem(meaning)), None) if !hand_in.is_run => *meaning,
                // Moodle numbers its pupils anew for each assignment.
                (None, Some(_)) => hand_in.likely?,
                _ => return None,
            };
            Some((meaning.problem, hand_in.node.label().to_owned()))
        })
    }

    /// Two who both worked on one problem are two indeed.
    fn may_be(&self, other: &Self) -> bool {
        let own: HashSet<usize> = self.work().map(|it| it.0).collect();
        !other.work().any(|it| own.contains(&it.0))
    }

    fn profile(&self, contestant: &str) -> Profile {
        let (first, _) = self.spelling();
        Profile {
            name: Some(first.who.name.clone())
                .filter(|name| name != contestant && name != contestant.trim()),
            class: first.who.class.clone().or(first.within.class.clone()),
            school: first.within.school.clone(),
            ..Profile::default()
        }
    }
}
