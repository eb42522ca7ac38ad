//! The class at a glance: for `who` and the host's roster.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::Class;
use super::denied::Ruling;
use super::people::Person;
use super::presence::{Activity, Limit, Presence};
use super::scene::Scene;
use crate::game::{Play, Progress, Record, Setup};
use crate::pace::Rate;
use crate::player::{Name, PlayerId};
use crate::store::{PartyId, RosterEntry, WinCount};

/// Of those here, and again of the oldest, of the newest and of those with a name.
const MOST_ON_ROSTER: usize = 200;

const MOST_NAMESAKES: usize = 5;
const SLOWED_FOR: Duration = Duration::from_secs(30);
const REFUSALS_IF_STUCK: u8 = 4;
const PARS_IF_STUCK: usize = 3;
/// Fewer moves than this are only a look around, however short the level.
const MOVES_IF_STUCK: usize = 40;

pub enum Occupation {
    Lobby,
    Watching,
    Playing(Glimpse),
    InParty(Arc<Scene>),
}

/// A game from outside.
pub struct Glimpse {
    pub setup: Setup,
    /// "space 4 of 28", or how it ended, with the same for programs. `None` if it is private.
    pub standing: Option<(String, Progress)>,
}

pub struct Roster {
    /// In order of first arrival.
    pub rows: Vec<RosterRow>,
    pub left_out: usize,
}

pub struct RosterRow {
    pub person: Person,
    pub game: Option<Glimpse>,
    pub party: Option<PartyId>,
    pub record: WinCount,
    /// Since the last line typed. `None` if they are not connected.
    pub silence: Option<Duration>,
    /// For how long their hand has been up.
    pub hand: Option<Duration>,
    pub trouble: Option<Trouble>,
    pub is_muted: bool,
    pub is_kicked: bool,
    pub is_listed: bool,
    /// On the class list, and has never come.
    pub is_absent: bool,
    /// Others of the same real name, who may be the same student.
    pub namesakes: Vec<PlayerId>,
}

/// A sign that a connected player may be stuck, or a script.
#[derive(Debug, PartialEq)]
pub enum Trouble {
    /// A limit has just made them wait. Without one, it is that on lines.
    Slowed(Option<Limit>),
    /// So many lines in a row were refused.
    Refusals(u8),
    /// Their latest dungeon has this error.
    Dungeon(Box<str>),
    /// So many moves, in a level of this par.
    Wandering { moves: usize, par: usize },
}

impl Class {
    pub fn player_count(&self) -> usize {
        self.seats.lock().player_count()
    }

    /// The first `most` players here, by their public names.
    pub fn who(&self, most: usize) -> Vec<(PlayerId, String, Occupation)> {
        let players = self.seats.lock().players(most);
        let row = |player: &Presence| {
            let (activity, is_private) = {
                let status = player.status();
                (status.activity, status.settings.private)
            };
            let occupation = match (activity, game_on_screen(player)) {
                (_, Some(game)) if is_private => {
                    Occupation::Playing(Glimpse { setup: game.setup, standing: None })
                }
                (_, Some(game)) => Occupation::Playing(Glimpse::of(game)),
                (Activity::InParty(_), None) => {
                    self.party_of(player.id).map_or(Occupation::Lobby, Occupation::InParty)
                }
                (Activity::Watching(_), None) => Occupation::Watching,
                (_, None) => Occupation::Lobby,
            };
            (player.id, self.public_name(&player.identity()), occupation)
        };
        players.iter().map(|player| row(player)).collect()
    }

    /// Those who are here, the class list, and as many of the others as there is room for.
    pub async fn roster(&self) -> Ruling<Roster> {
        let present = self.seats.lock().players(MOST_ON_ROSTER);
        let ids: Vec<_> = present.iter().map(|player| player.id).collect();
        let stored = self.shared.store.roster(self.id, &ids, MOST_ON_ROSTER).await?;
        let left_out = match stored.len() {
            ..MOST_ON_ROSTER => 0,
            shown => self.shared.store.player_count(self.id).await?.saturating_sub(shown),
        };
        let unstored = present.iter().map(|player| RosterEntry::unstored(player.identity()));
        let players: BTreeMap<_, _> =
            unstored.chain(stored).map(|entry| (entry.identity.id, entry)).collect();
        let mut namesakes = namesakes(&players);
        let row = |(id, entry)| self.row(entry, namesakes.remove(&id).unwrap_or_default());
        Ok(Roster { rows: players.into_iter().map(row).collect(), left_out })
    }

    /// Players here whose latest dungeon has an error, each with the first.
    pub fn dungeon_errors(&self) -> Vec<(Person, Box<str>)> {
        let players = self.seats.lock().players(MOST_ON_ROSTER);
        let entry = |player: &Arc<Presence>| {
            let status = player.status();
            Some((self.person_of(&status.identity), status.dungeon_error.clone()?))
        };
        players.iter().filter_map(entry).collect()
    }

    /// For a player who is connected, memory has the later word.
    fn row(&self, entry: RosterEntry, namesakes: Vec<PlayerId>) -> RosterRow {
        let RosterEntry { identity: stored, game, wins, played, is_listed, has_come } = entry;
        let live = self.seats.lock().get(stored.id).filter(|live| live.mailbox.closing().is_none());
        let identity = live.as_ref().map_or(stored, |live| live.identity());
        let party = self.party_of(identity.id);
        let is_elsewhere =
            |live: &Arc<Presence>| !matches!(live.status().activity, Activity::InParty(_));
        let in_party = party.as_ref().filter(|_| !live.as_ref().is_some_and(is_elsewhere));
        let in_party = in_party.and_then(|scene| Glimpse::in_party(scene, identity.id));
        RosterRow {
            person: self.person_of(&identity),
            game: in_party
                .or_else(|| live.as_deref().map_or(game, game_on_screen).map(Glimpse::of)),
            party: party.as_ref().map(|scene| scene.party),
            record: WinCount { wins, played },
            is_listed,
            is_absent: is_listed && !has_come && live.is_none(),
            namesakes,
            hand: self.hand(identity.id),
            trouble: live.as_deref().and_then(|live| trouble(live, self.line_rate())),
            silence: live.map(|live| live.status().last_typed.elapsed()),
            is_muted: identity.is_muted,
            is_kicked: identity.is_kicked,
        }
    }
}

impl Glimpse {
    fn in_party(scene: &Scene, player: PlayerId) -> Option<Self> {
        let (play, view) = scene.view(player)?;
        let standing = Some((play.standing(view.me), play.game().solo(view.me).progress()));
        Some(Self { setup: play.setup().clone(), standing })
    }

    fn of(record: Record) -> Self {
        let standing = Play::replay(&record).map(|play| (play.standing(), play.game().progress()));
        Self { setup: record.setup, standing }
    }
}

/// Two students on the class list are two people, whatever they are called.
fn namesakes(players: &BTreeMap<PlayerId, RosterEntry>) -> BTreeMap<PlayerId, Vec<PlayerId>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for entry in players.values().filter(|entry| !entry.identity.is_kicked) {
        if let Some(key) = entry.identity.real_name.as_ref().map(Name::person_key) {
            by_name.entry(key).or_default().push((entry.identity.id, entry.is_listed));
        }
    }
    let mut namesakes = BTreeMap::new();
    for group in by_name.values() {
        for &(player, is_listed) in group {
            let others = group.iter().filter(|other| other.0 != player && !(is_listed && other.1));
            namesakes.insert(player, others.map(|other| other.0).take(MOST_NAMESAKES).collect());
        }
    }
    namesakes
}

fn trouble(player: &Presence, line_rate: Rate) -> Option<Trouble> {
    let status = player.status();
    if let Some((limit, _)) = status.slowed.filter(|(_, until)| until.elapsed() < SLOWED_FOR) {
        return Some(Trouble::Slowed(Some(limit)));
    }
    if status.last_typed.elapsed() < SLOWED_FOR
        && !status.paces.lines.wait(line_rate, status.last_typed).is_zero()
    {
        return Some(Trouble::Slowed(None));
    }
    let refusals = status.refusals;
    drop(status);
    if refusals >= REFUSALS_IF_STUCK {
        return Some(Trouble::Refusals(refusals));
    }
    let Some(game) = game_on_screen(player) else {
        return player.status().dungeon_error.clone().map(Trouble::Dungeon);
    };
    let (moves, par) = (game.moves.len(), game.setup.level.as_ref()?.par()?);
    let is_lost = moves >= MOVES_IF_STUCK.max(par * PARS_IF_STUCK)
        && Play::replay(&game)?.outcome().is_none();
    is_lost.then_some(Trouble::Wandering { moves, par })
}

fn game_on_screen(player: &Presence) -> Option<Record> {
    let status = player.status();
    let game = status.game.as_ref().filter(|game| status.activity == Activity::Playing(game.id))?;
    Some(game.record.clone())
}
