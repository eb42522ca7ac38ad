//! One student, one player: finding those who are two, and making them one.

use std::sync::Arc;

use super::Class;
use super::denied::{Denied, Ruling};
use super::mailbox::Closing;
use super::people::Person;
use super::submissions::{Submission, level_name_of};
use crate::dungeon::Dungeon;
use crate::player::{Identity, Name, PlayerId};
use crate::store::{Merger, Racer};

#[derive(Debug, PartialEq)]
pub struct Merged {
    /// The public name of the player who is no more.
    pub gone: String,
    pub kept: Person,
    /// Each had submitted a dungeon, and only the later one is kept.
    pub had_two_dungeons: bool,
}

impl Class {
    /// Those who have given this real name in any spelling, oldest first, without kicked players.
    pub async fn namesakes(&self, name: &Name) -> Ruling<Vec<Person>> {
        let (students, key) = (self.shared.store.students(self.id).await?, Some(name.person_key()));
        let is_namesake =
            |it: &Identity| !it.is_kicked && it.real_name.as_ref().map(Name::person_key) == key;
        let namesakes = students.into_iter().map(|student| student.identity).filter(is_namesake);
        Ok(namesakes.map(|student| self.person_of(&student)).collect())
    }

    /// The older and the newer of two namesakes, unless both are on the class list.
    pub async fn likely_double(&self, name: &Name) -> Ruling<Option<[Person; 2]>> {
        let (mut listed, mut others) = (Vec::new(), Vec::new());
        for person in self.namesakes(name).await? {
            if self.shared.store.is_listed(person.id).await? { &mut listed } else { &mut others }
                .push(person);
        }
        let newer = others.pop();
        Ok(listed.into_iter().chain(others).next().zip(newer).map(Into::into))
    }

    /// Gives all that `gone` has, their resume code too, to `kept`. If only `gone` is on the class
    /// list, it goes the other way round.
    pub async fn merge(&self, mut gone: PlayerId, mut kept: PlayerId) -> Ruling<Merged> {
        let (_turn, store) = (self.turn().await?, &self.shared.store);
        if store.is_listed(gone).await? && !store.is_listed(kept).await? {
            (gone, kept) = (kept, gone);
        }
        let [gone, kept] = [self.stored_identity(gone).await?, self.stored_identity(kept).await?];
        self.require_mergeable(&gone, &kept)?;
        self.remove_from_party(gone.id).await?;
        // First, so that neither can store anything halfway. The turn keeps both from resuming.
        let gone_name = self.disconnect(gone.clone(), Closing::Merged).name;
        self.disconnect(kept.clone(), Closing::Merged);
        let kept = Identity {
            is_muted: kept.is_muted || gone.is_muted,
            real_name: kept.real_name.or(gone.real_name),
            ..kept
        };
        let (submission, had_two_dungeons) = self.merged_submission(gone.id, &kept);
        let merger = Merger {
            class: self.id,
            gone: gone.id,
            kept: kept.clone(),
            submission: submission.as_ref().map(Into::into),
            level_names: [gone.id, kept.id].map(level_name_of),
        };
        store.merge(merger).await?;
        self.note_merged(gone.id, &kept, submission);
        Ok(Merged { gone: gone_name, kept: self.person_of(&kept), had_two_dungeons })
    }

    async fn stored_identity(&self, player: PlayerId) -> Ruling<Identity> {
        self.shared.store.identity(self.id, player).await?.ok_or(Denied::NoSuchPlayer)
    }

    fn require_mergeable(&self, gone: &Identity, kept: &Identity) -> Ruling<()> {
        let is_racing = self.with_live_race(|race| race.racers.contains_key(&gone.id));
        let is_busy = is_racing == Some(true)
            || self.results_in_dungeon_by(gone.id).is_some()
            || self.party_of(gone.id).is_some_and(|party| party.game_under_way().is_some());
        match () {
            _ if !self.is_classroom => Err(Denied::NeedsClassroom),
            _ if gone.id == kept.id => Err(Denied::MergingOneself),
            _ if gone.is_kicked || kept.is_kicked => Err(Denied::MergingKicked),
            _ if is_busy => Err(Denied::MergingMidGame),
            _ => Ok(()),
        }
    }

    /// As if one player had submitted both, in their order. True if both had a submission.
    fn merged_submission(&self, gone: PlayerId, kept: &Identity) -> (Option<Submission>, bool) {
        let submissions = self.submissions.lock();
        let mut both = [gone, kept.id].map(|player| submissions.get(&player));
        both.sort_by_key(|it| it.map(|it| (it.submitted, it.author.id)));
        let [older, newer] = both;
        let renamed = |mut dungeon: Arc<Dungeon>| {
            Arc::make_mut(&mut dungeon).name = level_name_of(kept.id);
            dungeon
        };
        let merged = newer.cloned().map(|it| Submission {
            author: kept.clone(),
            latest: renamed(it.latest),
            approved: it
                .approved
                .or_else(|| older?.approved.clone().filter(|_| it.rejection.is_none()))
                .map(renamed),
            reviewed: it.reviewed.map(renamed),
            ..it
        });
        (merged, older.is_some())
    }

    /// Updates every copy that the class has in memory.
    fn note_merged(&self, gone: PlayerId, kept: &Identity, submission: Option<Submission>) {
        self.note_identity(kept);
        self.hands.lock().remove(&gone);
        self.history.lock().retain(|line| line.speaker != gone);
        self.submissions.lock().remove(&gone);
        self.submissions.lock().extend(submission.map(|submission| (kept.id, submission)));
        let everyone = self.seats.lock().everyone();
        for listener in everyone {
            listener
                .status()
                .ignored
                .iter_mut()
                .filter(|it| **it == gone)
                .for_each(|it| *it = kept.id);
        }
        // As in the store, the better place counts.
        let mut latest = self.race.lock();
        let Some(racers) = latest.as_mut().map(|latest| &mut latest.race.racers) else { return };
        let both = [racers.remove(&kept.id), racers.remove(&gone)].into_iter().flatten();
        if let Some(better) = both.min_by_key(|racer| racer.place.unwrap_or(usize::MAX)) {
            racers.insert(kept.id, Racer { identity: kept.clone(), ..better });
        }
    }
}
