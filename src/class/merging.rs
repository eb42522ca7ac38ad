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
use crate::text::today;

#[derive(Debug, PartialEq)]
pub struct Merged {
    pub gone: Person,
    pub kept: Person,
    /// Each had submitted a dungeon, and the newer player's is the latest version now.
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
        let [gone_person, kept_person] =
            [&gone, &kept].map(|player| self.disconnect(player.clone(), Closing::Merged));
        let kept = Identity { is_muted: kept.is_muted || gone.is_muted, ..kept };
        let (submission, had_two_dungeons) = self.merged_submission(gone.id, &kept);
        let merger = Merger {
            class: self.id,
            gone: gone.id,
            kept: kept.id,
            submission: submission.as_ref().map(Into::into),
            level_names: [gone.id, kept.id].map(level_name_of),
        };
        store.merge(merger).await?;
        self.submissions.lock().remove(&gone.id);
        self.submissions.lock().extend(submission.map(|submission| (kept.id, submission)));
        self.note_merged_racer(gone.id, &kept);
        self.hands.lock().remove(&gone.id);
        Ok(Merged { gone: gone_person, kept: kept_person, had_two_dungeons })
    }

    /// Someone who joined and then resumed was a `passer` on the way to being `resumed`. Any other
    /// name on them may be that of whoever sat there before, and so they stay.
    pub(super) async fn forget_passer(&self, passer: &Identity, resumed: &Identity) {
        let key = |player: &Identity| player.real_name.as_ref().map(Name::person_key);
        if self.is_classroom
            && (passer.real_name.is_none() || key(passer) == key(resumed))
            && let Ok(_turn) = self.turn().await
            && self.seats.lock().get(passer.id).is_none()
            && let Ok(true) = self.shared.store.delete_if_unused(passer.id, today()).await
        {
            self.hands.lock().remove(&passer.id);
        }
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

    /// As if the newer player had submitted after the older one. True if both had a submission.
    fn merged_submission(&self, gone: PlayerId, kept: &Identity) -> (Option<Submission>, bool) {
        let submissions = self.submissions.lock();
        let [older, newer] = [gone.min(kept.id), gone.max(kept.id)].map(|it| submissions.get(&it));
        let renamed = |mut dungeon: Arc<Dungeon>| {
            Arc::make_mut(&mut dungeon).name = level_name_of(kept.id);
            dungeon
        };
        let merged = newer.or(older).cloned().map(|it| Submission {
            author: kept.clone(),
            latest: renamed(it.latest),
            approved: it.approved.or_else(|| older?.approved.clone()).map(renamed),
            reviewed: it.reviewed.map(renamed),
            ..it
        });
        (merged, older.and(newer).is_some())
    }

    /// As in the store, the better place counts.
    fn note_merged_racer(&self, gone: PlayerId, kept: &Identity) {
        let mut latest = self.race.lock();
        let Some(racers) = latest.as_mut().map(|latest| &mut latest.race.racers) else { return };
        let both = [racers.remove(&kept.id), racers.remove(&gone)].into_iter().flatten();
        if let Some(better) = both.min_by_key(|racer| racer.place.unwrap_or(usize::MAX)) {
            racers.insert(kept.id, Racer { identity: kept.clone(), ..better });
        }
    }
}
