//! What the projector shows.

use serde::Serialize;

use super::Class;
use super::scene::Scene;
use super::standings::Standing;
use crate::game::{KINDS, Outcome, Progress};
use crate::store::{PartyId, Stored, WinCount};

/// Names that fit while the class is gathering.
const MOST_NAMES: usize = 48;
const MOST_RACERS: usize = 200;
const MOST_PARTIES: usize = 20;
const MOST_SCORERS: u32 = 5;

/// It has public names only, and nothing that would spoil a race.
#[derive(Serialize)]
pub struct Projector {
    join_code: Option<String>,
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
    title: String,
    live: bool,
    count: usize,
    racers: Vec<ProjectedRacer>,
}

#[derive(Serialize)]
struct ProjectedRacer {
    name: String,
    place: Option<usize>,
    attempts: usize,
    moves: usize,
    progress: Option<Progress>,
    fallen: bool,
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

impl Class {
    pub async fn projector(&self) -> Stored<Projector> {
        let racer = |row: Standing| ProjectedRacer {
            name: row.person.name,
            place: row.place,
            attempts: row.attempts,
            moves: row.moves,
            progress: row.progress,
            fallen: row.has_fallen,
        };
        let race = self.standings(None, MOST_RACERS).map(|race| ProjectedRace {
            title: race.title,
            live: race.is_live,
            count: race.racers,
            racers: race.rows.into_iter().map(racer).collect(),
        });
        let with_odds = KINDS.iter().find_map(|kind| Some(*kind).zip(kind.best_play_percent));
        let (game_of_luck, exact_percent) = with_odds.unwrap_or((KINDS[0], 0.0));
        let (party_count, parties) = self.parties(MOST_PARTIES);
        Ok(Projector {
            join_code: self.join_code().map(str::to_owned),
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
