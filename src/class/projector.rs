//! What the projector shows.

use std::sync::atomic::Ordering;

use serde::Serialize;

use super::Class;
use super::scene::Scene;
use super::standings::{Racing, Standing};
use crate::game::{KINDS, Outcome, Progress};
use crate::store::{PartyId, RaceId, Stored, WinCount};

/// Names that fit while the class is gathering.
const MOST_NAMES: usize = 48;
const MOST_RACERS: usize = 200;
const MOST_PARTIES: usize = 20;
const MOST_SCORERS: u32 = 5;

/// It has public names only, and nothing that would spoil a race.
#[derive(Serialize)]
pub struct Projector {
    own_path: String,
    class_name: Option<String>,
    join_code: Option<String>,
    list_only: bool,
    announcement: Option<String>,
    /// Whether the host has asked for the join view.
    joining: bool,
    paused: bool,
    locked: bool,
    present: usize,
    names: Vec<String>,
    race: Option<ProjectedRace>,
    party_count: usize,
    parties: Vec<ProjectedParty>,
    /// The names with the most points.
    points: Vec<(String, usize)>,
    riders: WinCount,
    exact_percent: f64,
}

#[derive(Serialize)]
struct ProjectedRace {
    id: RaceId,
    title: String,
    live: bool,
    count: usize,
    racers: Vec<Racing>,
}

#[derive(Serialize)]
struct ProjectedParty {
    id: PartyId,
    title: String,
    is_waiting: bool,
    members: Vec<ProjectedMember>,
}

#[derive(Serialize)]
struct ProjectedMember {
    name: String,
    /// `None` outside a game under way, or it would show where the prize is.
    progress: Option<Progress>,
    outcome: Option<Outcome>,
}

/// The latest race, and how many parties have been opened.
pub type Moment = (Option<RaceId>, i64);

impl Class {
    /// It lasts until the next race or party, which nobody should have to remember to show.
    pub fn set_join_view(&self, is_on: bool) {
        let moment = is_on.then(|| self.moment());
        *self.join_view.lock() = moment;
    }

    pub fn shows_join_view(&self) -> bool {
        let moment = Some(self.moment());
        *self.join_view.lock() == moment
    }

    /// The path of a projector that shows this class and no other.
    pub(super) fn own_board_path(&self) -> String {
        let (class, key) = (self.id.0, self.shared.host_key.as_ref().filter(|_| self.is_classroom));
        key.map_or("board".into(), |key| {
            format!("board?class={class}&view={}", key.board_token(Some(class)))
        })
    }

    fn moment(&self) -> Moment {
        let race = self.race.lock().as_ref().map(|latest| latest.race.id);
        (race, self.parties_opened.load(Ordering::SeqCst))
    }

    pub async fn projector(&self) -> Stored<Projector> {
        let race = self.standings(None, MOST_RACERS).map(|race| ProjectedRace {
            id: race.race,
            title: race.title,
            live: race.is_live,
            count: race.racers,
            racers: race.rows.into_iter().map(Standing::in_public).collect(),
        });
        let with_odds = KINDS.iter().find_map(|kind| Some(*kind).zip(kind.best_play_percent));
        let (game_of_luck, exact_percent) = with_odds.unwrap_or((KINDS[0], 0.0));
        let (party_count, parties) = self.parties(MOST_PARTIES);
        Ok(Projector {
            own_path: self.own_board_path(),
            class_name: self.name(),
            list_only: self.is_list_only(),
            join_code: self.join_code().map(str::to_owned),
            announcement: self.announcement(),
            joining: self.shows_join_view(),
            paused: self.is_paused(),
            locked: self.is_locked(),
            present: self.player_count(),
            names: self.names_here().into_iter().take(MOST_NAMES).collect(),
            race,
            party_count,
            parties: parties.iter().rev().map(|scene| party(scene)).collect(),
            points: self.most_points(MOST_SCORERS).await?,
            riders: self.shared.store.class_total(self.id, game_of_luck).await?,
            exact_percent,
        })
    }
}

fn party(scene: &Scene) -> ProjectedParty {
    let members = scene.mates().map(|(_, mate)| {
        let game = scene.view(mate.id);
        ProjectedMember {
            name: mate.name.clone(),
            progress: game
                .filter(|(play, _)| !play.is_over())
                .map(|(play, view)| play.game().solo(view.me).progress()),
            outcome: scene.outcome(mate.id),
        }
    });
    ProjectedParty {
        id: scene.party,
        title: scene.title(),
        is_waiting: scene.play.is_none(),
        members: members.collect(),
    }
}
