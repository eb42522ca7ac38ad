//! What a party keeps in memory, and the one way in which it changes.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::draft::Draft;
use crate::class::Class;
use crate::class::denied::Ruling;
use crate::class::news::News;
use crate::class::presence::{Activity, Presence};
use crate::class::scene::{Happened, Mate, Scene};
use crate::game::party::{MOST_MEMBERS, Member, Names, PartyPlay, PartyRecord};
use crate::game::{Kind, Pick};
use crate::player::{Identity, PlayerId};
use crate::store::{Part, PartyId, SavedMember, SavedParty};

/// How long a member who is on their way to the party's screen counts as being there.
pub const GRACE: Duration = Duration::from_secs(2);

pub struct Party {
    turn: tokio::sync::Mutex<()>,
    pub table: Mutex<Table>,
}

pub struct Table {
    pub scene: Arc<Scene>,
    pub moves: String,
    parts: [Part; MOST_MEMBERS],
    pub clocks: [Clock; MOST_MEMBERS],
    /// The round that is being waited for, and since when.
    pub round: Option<(u32, Instant)>,
    /// When someone other than the opener last started a game.
    pub started_by_another: Option<Instant>,
}

/// One member's use of time.
#[derive(Clone, Copy)]
pub struct Clock {
    /// When they were last known to be attending. In the future while they are expected.
    pub seen: Instant,
    /// When they joined, or the game began.
    pub began: Instant,
}

impl Clock {
    pub fn expecting() -> Self {
        Self { seen: Instant::now() + GRACE, began: Instant::now() }
    }
}

impl Party {
    /// With nobody in it, and not stored.
    pub fn new(party: PartyId, kind: &'static Kind, pick: Pick) -> Self {
        let (mates, names) = Default::default();
        let scene = Scene {
            party,
            serial: 0,
            kind,
            pick,
            mates,
            names,
            play: None,
            happened: Happened::Nothing,
        };
        let (parts, clocks) = ([Part::None; MOST_MEMBERS], [Clock::expecting(); MOST_MEMBERS]);
        let table = Table {
            scene: Arc::new(scene),
            moves: String::new(),
            parts,
            clocks,
            round: None,
            started_by_another: None,
        };
        Self { turn: Default::default(), table: Mutex::new(table) }
    }

    /// Every time limit starts afresh, so a restart uses none of it up.
    pub fn restore(saved: SavedParty<Identity>, name_of: impl Fn(&Identity) -> String) -> Self {
        let mut party = Self::new(saved.id, saved.kind, saved.pick);
        let table = party.table.get_mut();
        let scene = Arc::make_mut(&mut table.scene);
        let record = saved.setup.map(|setup| PartyRecord { setup, moves: saved.moves });
        scene.play = record.as_ref().and_then(PartyPlay::replay);
        table.moves = record.map(|record| record.moves).unwrap_or_default();
        let mut names = Names::default();
        for SavedMember { member, player, is_opener, part } in saved.members {
            let (name, has_part) = (name_of(&player), part != Part::None && scene.play.is_some());
            if has_part {
                (names[member], table.parts[member.index()]) = (name.clone(), part);
            }
            Arc::make_mut(&mut scene.mates)[member.index()] =
                Some(Mate { id: player.id, name, is_opener, has_part });
        }
        scene.names = Arc::new(names);
        table.note_round();
        party
    }

    pub fn scene(&self) -> Arc<Scene> {
        self.table.lock().scene.clone()
    }
}

impl Table {
    fn note_round(&mut self) {
        let awaited = self.scene.play.as_ref().and_then(|play| play.game().awaited_round());
        let known = self.round.filter(|(round, _)| Some(*round) == awaited);
        self.round = known.or_else(|| awaited.map(|round| (round, Instant::now())));
    }

    fn to_save(&self, draft: &Draft) -> SavedParty<PlayerId> {
        let scene = &draft.scene;
        let member = |(member, mate): (Member, &Mate)| SavedMember {
            member,
            player: mate.id,
            is_opener: mate.is_opener,
            part: draft.parts[member.index()],
        };
        SavedParty {
            id: scene.party,
            kind: scene.kind,
            pick: scene.pick.clone(),
            setup: scene.play.as_ref().map(|play| play.setup().clone()),
            moves: [if draft.is_new_game { "" } else { &self.moves }, &draft.moves].concat(),
            members: scene.mates().map(member).collect(),
        }
    }

    fn take_in(&mut self, draft: &Draft) {
        if draft.is_new_game {
            (self.moves, self.round) = (String::new(), None);
        }
        self.moves += &draft.moves;
        for (member, mate) in draft.scene.mates() {
            let clock = &mut self.clocks[member.index()];
            if self.scene.member(mate.id).is_none() {
                *clock = Clock::expecting();
            } else if draft.is_new_game {
                *clock = Clock { seen: clock.seen, ..Clock::expecting() };
            }
        }
        (self.scene, self.parts) = (draft.scene.clone(), draft.parts);
        self.note_round();
    }
}

impl Class {
    /// Drafts a change in the party's turn, stores it and tells the members. The `asker` is not
    /// told of the last scene, which is their answer.
    pub(super) async fn change_party(
        &self,
        party: &Arc<Party>,
        asker: Option<&Presence>,
        change: impl FnOnce(&mut Draft) -> Ruling<()>,
    ) -> Ruling<Arc<Scene>> {
        let _turn = party.turn.lock().await;
        let (before, parts) = {
            let table = party.table.lock();
            (table.scene.clone(), table.parts)
        };
        let mut draft = Draft::new(before.clone(), parts);
        change(&mut draft)?;
        if Arc::ptr_eq(&draft.scene, &before) {
            return Ok(before);
        }
        let (store, lease) = (&self.shared.store, asker.map(|asker| &asker.lease));
        if draft.is_whole {
            let (saved, endings) =
                (party.table.lock().to_save(&draft), std::mem::take(&mut draft.endings));
            let saving = store.save_party(lease, self.id, saved, draft.own_move, endings);
            for (member, game) in Box::pin(saving).await? {
                draft.parts[member.index()] = Part::Stored(game);
            }
        } else if !draft.moves.is_empty() {
            store.add_party_moves(lease, before.party, draft.moves.clone(), draft.own_move).await?;
        }
        party.table.lock().take_in(&draft);
        let earlier: Vec<_> = before.mates().map(|(_, mate)| mate.id).collect();
        if draft.is_whole {
            self.parties.lock().note(party, &earlier, &draft.scene);
        }
        self.publish(&draft, earlier, asker.map(|asker| asker.id));
        Ok(draft.scene)
    }

    /// Members on other screens hear only what concerns them, and not every move.
    fn publish(&self, draft: &Draft, mut players: Vec<PlayerId>, asker: Option<PlayerId>) {
        players.extend(draft.scene.mates().map(|(_, mate)| mate.id));
        players.sort();
        players.dedup();
        let listeners: Vec<_> = {
            let seats = self.seats.lock();
            players.into_iter().filter_map(|player| seats.player(player)).collect()
        };
        let news: Vec<_> =
            draft.told.iter().map(|scene| (scene, Arc::new(News::Party(scene.clone())))).collect();
        for listener in listeners {
            let mut is_on_screen = false;
            listener.publish(|status| {
                is_on_screen = status.activity == Activity::InParty(draft.scene.party)
            });
            for (scene, news) in &news {
                let is_answer = Some(listener.id) == asker && Arc::ptr_eq(scene, &draft.scene);
                let is_mere_move = matches!(scene.happened, Happened::Moved(_))
                    && scene.game_under_way().is_some()
                    && scene.member(listener.id).is_some();
                if !is_answer && (is_on_screen || !is_mere_move) {
                    listener.mailbox.deliver(news.clone());
                }
            }
        }
    }
}
