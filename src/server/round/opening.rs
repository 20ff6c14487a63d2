//! Starting a round or going on with one, and reading the contest again for a rejudge.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;

use jiff::Timestamp;

use super::Round;
use super::change::{Change, Role, SentAttempt};
use super::clock::{Clock, Plan};
use super::filing::DRAFTS;
use super::journal::{Journal, cannot_write};
use super::newcomers::{JURY, Newcomers, random_bytes};
use super::problems::Problems;
use super::setup::Setup;
use super::survey::names_in;
use crate::files::Blob;
use crate::grade::Remark;
use crate::intake::Register;
use crate::records::{Decisions, Profile, Roster, resolve};
use crate::server::lock;
use crate::text::{Context, Result, bail, ensure, names, nouns, phrase, show};

impl Round {
    pub fn open(setup: Setup) -> Result<Arc<Self>> {
        let roster = setup
            .roster
            .as_deref()
            .map(|path| Roster::read(path, setup.encoding));
        let (roster, problems) = (roster.transpose()?, Problems::load(&setup)?);
        ensure_apart(&setup, &problems)?;
        let (journal, state) = Journal::open(&setup.folder())?;
        let round = Arc::new(Self::new(setup, journal, state, problems)?);
        round.ensure_same_round()?;
        round.ensure_no_old_decisions()?;
        let class = &round.setup.class;
        fs::create_dir_all(class).with_context(|| cannot_write(class))?;
        for is_practice in [false, true] {
            fs::remove_dir_all(round.setup.shelf(is_practice).join(DRAFTS)).ok();
        }
        round.begin()?;
        if let Some(roster) = roster {
            (round.setup.say)(Remark::Note(roster.describe()));
            round.enrol(&roster)?;
        }
        round.catch_up()?;
        round.write_lists_or_complain();
        Ok(round)
    }

    /// Reads the contest and the class again, and judges what their changes touch.
    /// If the contest has a mistake, the round goes on as it was.
    pub fn rejudge(self: &Arc<Self>) -> Result<()> {
        let _alone = lock(&self.reloading);
        let problems = Problems::load(&self.setup)?;
        self.state_mut().level = problems.contest.settings.round.feedback;
        *lock(&self.problems) = Arc::new(problems);
        let recorded = self.writer().record(vec![Change::Reloaded]);
        self.catch_up().and(recorded)
    }

    fn ensure_same_round(&self) -> Result<()> {
        let attempts = self.state().attempts.clone();
        let (problems, mut counted) = (
            self.problems(),
            attempts.iter().filter(|it| it.counts()).peekable(),
        );
        let is_here =
            |it: &Arc<SentAttempt>| problems.find(&it.problem).is_some() && self.place(it).exists();
        let (folder, class) = (self.setup.folder(), self.setup.class.display());
        ensure!(
            counted.peek().is_none() || counted.any(is_here),
            "{} holds another round: none of its attempts is in {class} and for this contest\n  choose another --out, or remove that folder to begin anew",
            "в папке {} записан другой тур: в {class} нет ни одной его попытки по задачам этой олимпиады\n  укажите другую папку в --out или удалите эту, чтобы начать заново",
            folder.display()
        );
        Ok(())
    }

    /// A new round on an empty class has no work yet that a decision could be about.
    fn ensure_no_old_decisions(&self) -> Result<()> {
        let (out, is_new) = (&self.setup.out, self.state().people.is_empty());
        if is_new && names_in(&self.setup.class)?.is_empty() {
            let decisions = Decisions::read(out)?;
            ensure!(
                decisions.in_force().iter().all(|it| it.work.is_none()),
                "{} holds the jury's decisions about earlier work, which would fall on namesakes in this round\n  choose another --out",
                "в папке {} записаны решения жюри по прежним работам; они подействовали бы на участников этого тура с теми же именами\n  укажите другую папку в --out",
                out.display()
            );
        }
        Ok(())
    }

    /// Begins the journal, if it is new. A class that has been served before keeps its start and its pupils.
    fn begin(&self) -> Result<()> {
        let path = self.setup.class.join(Register::FILE_NAME);
        let register = path.exists().then(|| Register::read(&Blob::on_disk(&path)));
        let register = register.transpose()?.unwrap_or_default();
        let mut folders = register
            .pupils
            .iter()
            .map(|it| self.setup.class.join(&it.contestant));
        let has_work = folders.any(|it| names_in(&it).is_ok_and(|names| !names.is_empty()));
        let (writer, state) = (self.writer(), self.state());
        let mut newcomers = Newcomers::after(&state);
        if state.people.is_empty() {
            let clock = Clock {
                start: register.start.filter(|_| has_work),
                ..Clock::default()
            };
            newcomers.changes = vec![Change::Secret(random_bytes()?), Change::Clock(clock)];
            newcomers.add(Role::Jury, Profile::default(), Some(JURY.to_owned()))?;
        }
        let mut known: HashSet<_> = state.people.iter().map(|it| it.folder.clone()).collect();
        drop(state);
        for pupil in register.pupils {
            if names::is_plain_file_name(&pupil.contestant)
                && known.insert(pupil.contestant.clone())
            {
                newcomers.add(Role::Pupil, pupil.profile, Some(pupil.contestant))?;
            }
        }
        writer.commit(newcomers.changes)
    }

    fn catch_up(self: &Arc<Self>) -> Result<()> {
        let followed = self.follow_plan().and_then(|()| self.follow_class());
        let attempts = self.state().attempts.clone();
        self.warn_of_strays(&attempts);
        let (judged, new): (Vec<_>, Vec<_>) = attempts.iter().partition(|it| it.outcome.is_some());
        new.into_iter()
            .chain(judged)
            .for_each(|it| self.enqueue(it));
        followed
    }

    /// An edit of the contest can leave attempts behind, and so change marks unnoticed.
    fn warn_of_strays(&self, attempts: &[Arc<SentAttempt>]) {
        let (problems, start) = (self.problems(), self.state().clock.start);
        let those = |is_stray: &dyn Fn(&SentAttempt) -> bool| {
            let mut strays = attempts.iter().filter(|it| it.counts() && is_stray(it));
            let first = self.label(strays.next()?);
            let count = nouns::FILE.count(1 + strays.count());
            let first = show::line(&first);
            Some(phrase!(
                "{count}, such as {first}",
                "{count}, например {first}"
            ))
        };
        if let Some(those) = those(&|it| Some(it.time) < start) {
            self.complain(phrase!(
                "the class holds attempts from before the start ({those}); if they were a rehearsal, move them away and rejudge",
                "в папке класса есть попытки, отправленные до начала тура ({those}); если это была репетиция, уберите их и нажмите «Перепроверить»"
            ).into());
        }
        if let Some(those) = those(&|it| problems.find(&it.problem).is_none()) {
            self.complain(phrase!(
                "the class holds attempts at a problem that is no longer in the contest ({those}), and they earn nothing here; if it was renamed, give it its old name back",
                "в папке класса есть попытки по задаче, которой больше нет в олимпиаде ({those}), и баллов за них здесь нет; если задачу переименовали, верните ей прежнее имя"
            ).into());
        }
    }

    fn follow_plan(&self) -> Result<()> {
        let (writer, plan) = (self.writer(), Plan::of(&self.problems().contest));
        let state = self.state();
        let (old, clock, is_unused) = (state.plan, state.clock, state.attempts.is_empty());
        drop(state);
        if old == Some(plan) {
            return Ok(());
        }
        // A first look at a contest that had no clock yet is not the start of its round.
        let clock = match is_unused && old == Some(Plan::default()) {
            true => Clock::default().replanned(None, plan, Timestamp::now()),
            false => clock.replanned(old, plan, Timestamp::now()),
        };
        writer.commit(vec![Change::Clock(clock), Change::Planned(plan)])
    }
}

/// What is written in the class or among the problems would be taken for work, or for a problem.
fn ensure_apart(setup: &Setup, problems: &Problems) -> Result<()> {
    let (class, out) = (resolve(&setup.class), resolve(&setup.out));
    ensure!(
        !out.starts_with(&class) && !class.starts_with(resolve(&setup.folder())),
        "--out {} is among the submissions in {}; choose a folder outside",
        "папка --out {} лежит среди решений в {}; выберите папку в другом месте",
        setup.out.display(),
        setup.class.display()
    );
    for list in problems.contest.problem_lists() {
        if let Some(inside) = [&class, &out]
            .into_iter()
            .find(|it| it.starts_with(resolve(&list)))
        {
            let (inside, list) = (inside.display(), list.display());
            bail!(
                "{inside} would be taken for part of the contest; choose a folder outside {list}",
                "папка {inside} была бы принята за часть олимпиады; выберите папку вне {list}"
            );
        }
    }
    Ok(())
}
