//! Dungeons that players submit, one each, and the host's say over which the class can play.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Class;
use super::denied::{Denied, Ruling, Spoiler};
use super::news::News;
use super::people::Person;
use super::seat::{Seat, SoloGame};
use crate::dungeon::{Dungeon, Verdict};
use crate::game::{Level, Pick};
use crate::library::slug;
use crate::player::{Identity, Lease, PlayerId};
use crate::store::{Race, SavedSubmission};

const MOST_WARNINGS: usize = 10;

pub type Submissions = BTreeMap<PlayerId, Submission>;

#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    pub(super) author: Identity,
    /// What its author plays.
    pub latest: Arc<Dungeon>,
    /// What the class plays.
    pub approved: Option<Arc<Dungeon>>,
    /// What the host last looked at, until they have approved the latest.
    pub(super) reviewed: Option<Arc<Dungeon>>,
    /// The host's reason, which may be empty.
    pub rejection: Option<String>,
    /// The checker's, on the latest version.
    pub warnings: Vec<String>,
    pub(super) submitted: SystemTime,
}

/// Tells one version of a submission from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edition([u8; 32]);

/// What became of a paste.
#[derive(Debug, PartialEq)]
pub enum Submitted {
    Unplayable,
    NoRoom,
    Kept { gave_up_game: bool },
}

/// What a rejection did that the host may not expect.
#[derive(Debug, PartialEq)]
pub struct Rejected {
    /// The author had submitted another version since the host looked.
    pub was_unseen: bool,
    pub was_on_offer: bool,
    pub ended_race: bool,
}

impl Submission {
    pub fn is_waiting(&self) -> bool {
        self.rejection.is_none() && self.approved.as_ref() != Some(&self.latest)
    }

    /// Whether the latest version can be approved without another look at it.
    pub fn can_be_approved_as_it_is(&self) -> bool {
        self.latest.par.is_some() && self.is_waiting() && !self.is_newer_than_reviewed()
    }

    fn is_newer_than_reviewed(&self) -> bool {
        self.reviewed.as_ref().is_some_and(|seen| *seen != self.latest)
    }
}

impl From<&Submission> for SavedSubmission {
    fn from(submission: &Submission) -> Self {
        let stored = |dungeon: &Arc<Dungeon>| dungeon.to_string();
        Self {
            author: submission.author.clone(),
            latest: stored(&submission.latest),
            approved: submission.approved.as_ref().map(stored),
            reviewed: submission.reviewed.as_ref().map(stored),
            rejection: submission.rejection.clone(),
            warnings: submission.warnings.join("\n"),
            submitted: submission.submitted,
        }
    }
}

impl Edition {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self(Sha256::digest(dungeon.to_string()).into())
    }
}

impl Class {
    /// Kicked players' are left out.
    pub fn submissions(&self) -> Vec<(Person, Submission)> {
        let submissions = self.submissions.lock();
        let shown = submissions.values().filter(|submission| !submission.author.is_kicked);
        shown.map(|submission| (self.person_of(&submission.author), submission.clone())).collect()
    }

    /// Notes that the host has seen the latest version.
    pub async fn review(&self, author: PlayerId) -> Ruling<(Person, Submission)> {
        let _turn = self.turn().await?;
        let mut submission = self.submission_by(author)?;
        // A rejected version is not what a later `approve` means.
        let seen = Some(submission.latest.clone()).filter(|_| submission.rejection.is_none());
        if std::mem::replace(&mut submission.reviewed, seen.clone()) != seen {
            self.save(None, submission.clone(), None).await?;
        }
        Ok((self.person_of(&submission.author), submission))
    }

    /// Offers that `edition` to the class. Without one it is the version that the host reviewed,
    /// or the latest if they did not look.
    pub async fn approve(&self, author: PlayerId, edition: Option<Edition>) -> Ruling<Submission> {
        let _turn = self.turn().await?;
        let before = self.submission_by(author)?;
        let is_meant =
            |dungeon: &&Arc<Dungeon>| edition.is_none_or(|it| it == Edition::of(dungeon));
        let meant = before.reviewed.iter().chain([&before.latest]).find(is_meant);
        let dungeon = meant.ok_or(Denied::EditionIsGone)?.clone();
        if dungeon.par.is_none() {
            return Err(before.latest.par.map_or(Denied::NotWinnable, |_| Denied::EditionIsGone));
        }
        let (level, is_latest) = (dungeon.name.clone(), dungeon == before.latest);
        // While a newer version waits, approving twice must not publish it unseen.
        let reviewed = Some(dungeon.clone()).filter(|_| !is_latest);
        let after =
            Submission { approved: Some(dungeon), reviewed, rejection: None, ..before.clone() };
        self.save(None, after.clone(), None).await?;
        if after.approved != before.approved {
            self.tell(author, News::Approved { level, is_latest });
        }
        Ok(after)
    }

    /// Takes the dungeon away from everyone but its author. A kicked author's can be rejected too.
    pub async fn reject(&self, author: PlayerId, reason: String) -> Ruling<Rejected> {
        let _turn = self.turn().await?;
        let before = self.submissions.lock().get(&author).cloned().ok_or(Denied::NoSubmission)?;
        let (results, rejection) = (self.results_in_dungeon_by(author), Some(reason.clone()));
        let rejected = Rejected {
            was_unseen: before.is_newer_than_reviewed(),
            was_on_offer: before.approved.is_some(),
            ended_race: results.is_some(),
        };
        let is_news = before.rejection != rejection;
        self.save(
            None,
            Submission { approved: None, reviewed: None, rejection, ..before },
            results,
        )
        .await?;
        if is_news {
            self.tell(author, News::Rejected { reason });
        }
        Ok(rejected)
    }

    /// The results of the live race, if it is in this author's dungeon and ended now.
    pub(super) fn results_in_dungeon_by(&self, author: PlayerId) -> Option<Race> {
        let is_in_it =
            |race: &Race| race.setup.level.as_deref().and_then(author_of) == Some(author);
        self.results_so_far().filter(is_in_it)
    }

    pub(super) fn approved_dungeons(&self) -> Vec<Arc<Dungeon>> {
        let submissions = self.submissions.lock();
        let shown = submissions.values().filter(|submission| !submission.author.is_kicked);
        shown.filter_map(|submission| submission.approved.clone()).collect()
    }

    /// A submission's own words are for the class only in the version that stands approved.
    pub(super) fn may_see_words_of(&self, level: &dyn Level) -> bool {
        author_of(level).filter(|_| !level.own_words().is_empty()).is_none_or(|author| {
            let approved = self.submission_by(author).ok().and_then(|it| it.approved);
            approved.is_some_and(|approved| approved.to_string() == level.to_string())
        })
    }

    pub(super) fn is_rejected(&self, level: &dyn Level) -> bool {
        let submission = author_of(level).and_then(|author| self.submission_by(author).ok());
        submission.is_some_and(|submission| submission.rejection.is_some())
    }

    pub(super) fn note_author_identity(&self, identity: &Identity) {
        if let Some(submission) = self.submissions.lock().get_mut(&identity.id) {
            submission.author = identity.clone();
        }
    }

    fn submission_by(&self, author: PlayerId) -> Ruling<Submission> {
        let submission = self.submissions.lock().get(&author).cloned();
        submission.filter(|submission| !submission.author.is_kicked).ok_or(Denied::NoSubmission)
    }

    /// Kicked players' and rejected submissions take no room. The class list always has some.
    fn has_room_for(&self, author: PlayerId) -> bool {
        let takes_room = |other: &&Submission| {
            other.author.id != author && !other.author.is_kicked && other.rejection.is_none()
        };
        self.submissions.lock().values().filter(takes_room).count()
            < self.shared.config.limits.submissions
    }

    async fn save(
        &self,
        lease: Option<&Lease>,
        submission: Submission,
        ends: Option<Race>,
    ) -> Ruling<()> {
        self.shared
            .store
            .save_submission(lease, self.id, (&submission).into(), ends.clone())
            .await?;
        self.submissions.lock().insert(submission.author.id, submission);
        if let Some(results) = ends {
            self.note_results(results, None);
        }
        Ok(())
    }
}

impl Seat {
    pub fn submission(&self) -> Option<Submission> {
        self.class.submission_by(self.id()).ok()
    }

    pub async fn check(&self, source: String) -> Ruling<Verdict> {
        let class = &self.class;
        let verdict =
            self.search(source, |source| Verdict::is_quick(source), Verdict::on_text).await;
        // The verdict has a shortest win, which in a race is a hint.
        let raced = class.with_live_race(|race| race.setup.level.clone()).flatten();
        if raced.is_some_and(|level| verdict.is_about(&*level)) {
            return Err(Denied::WouldSpoilRace(Spoiler::Verdict));
        }
        Ok(verdict)
    }

    /// Judges a pasted program, and keeps its dungeon if that can be played at all.
    pub async fn submit(&mut self, source: String) -> Ruling<(Verdict, Submitted)> {
        let (class, verdict) = (self.class.clone(), self.check(source).await?);
        let latest = verdict.playable(&level_name_of(self.id()));
        let error = verdict.errors.first().map(|error| verdict.sentence(error));
        self.presence.status().dungeon_error = error.map(Into::into);
        let Some(latest) = latest else {
            return Ok((verdict, Submitted::Unplayable));
        };
        self.register().await?;
        {
            let _turn = self.turn().await?;
            if !class.has_room_for(self.id()) && !self.store().is_listed(self.id()).await? {
                return Ok((verdict, Submitted::NoRoom));
            }
            let (approved, reviewed) =
                self.submission().map(|old| (old.approved, old.reviewed)).unwrap_or_default();
            let (author, latest) = (self.presence.identity(), latest.clone());
            let warnings = verdict.warnings.iter().take(MOST_WARNINGS);
            let warnings = warnings.map(|warning| verdict.sentence(warning)).collect();
            let submission = Submission {
                author,
                latest,
                approved,
                reviewed,
                rejection: None,
                warnings,
                submitted: SystemTime::now(),
            };
            class.save(Some(&self.presence.lease), submission, None).await?;
        }
        let gave_up_game = self.give_up_game_before(&latest).await;
        Ok((verdict, Submitted::Kept { gave_up_game }))
    }

    /// Whoever submits a new version wants `mine` to mean that one.
    async fn give_up_game_before(&mut self, latest: &Dungeon) -> bool {
        let is_outdated = |game: &SoloGame| {
            let level = game.play.setup().level.as_ref();
            game.terms.pick == Pick::Mine
                && level.is_some_and(|it| it.to_string() != latest.to_string())
        };
        let Some(at) = self.shelf.iter().position(is_outdated) else { return false };
        // The submission stands either way, and `again` in the old game also leads to it.
        self.end(&self.shelf[at]).await.map(|_| self.shelf.remove(at)).is_ok()
    }
}

/// For its author's generated name, so that no typed word reaches the class unapproved.
pub(super) fn level_name_of(author: PlayerId) -> String {
    slug(&author.alias())
}

/// Who submitted this level, if anyone did.
pub fn author_of(level: &dyn Level) -> Option<PlayerId> {
    PlayerId::from_alias(&level.name().replace('-', " "))
}

pub(super) fn restore(saved: Vec<SavedSubmission>) -> Submissions {
    let read = |stored: String| stored.parse().ok().map(Arc::new);
    let restore = |saved: SavedSubmission| {
        let submission = Submission {
            author: saved.author,
            latest: read(saved.latest)?,
            approved: saved.approved.and_then(read),
            reviewed: saved.reviewed.and_then(read),
            rejection: saved.rejection,
            submitted: saved.submitted,
            warnings: saved.warnings.lines().map(str::to_owned).collect(),
        };
        Some((submission.author.id, submission))
    };
    saved.into_iter().filter_map(restore).collect()
}
