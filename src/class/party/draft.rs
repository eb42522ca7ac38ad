//! A change to a party, worked out on a copy. Unless it is stored, nothing has happened.

use std::sync::Arc;

use crate::class::denied::{Denied, Ruling};
use crate::class::scene::{Happened, Mate, Scene};
use crate::game::party::{MOST_MEMBERS, Member, Names, PartyMove, PartyPlay};
use crate::game::{Kind, Move, Pick, Setup};
use crate::player::PlayerId;
use crate::store::{GameId, Part, PartEnding};

pub struct Draft {
    /// As the change leaves the party.
    pub scene: Arc<Scene>,
    /// Each scene on the way that is worth telling.
    pub told: Vec<Arc<Scene>>,
    /// Those that follow the stored ones, or all of them in a new game.
    pub moves: String,
    pub is_new_game: bool,
    pub parts: [Part; MOST_MEMBERS],
    pub own_move: Option<(GameId, Move)>,
    pub endings: Vec<PartEnding>,
    /// Whether more has changed than the list of moves.
    pub is_whole: bool,
}

impl Draft {
    pub fn new(scene: Arc<Scene>, parts: [Part; MOST_MEMBERS]) -> Self {
        let (told, moves, endings) = Default::default();
        Self {
            scene,
            told,
            moves,
            is_new_game: false,
            parts,
            own_move: None,
            endings,
            is_whole: false,
        }
    }

    pub fn make(&mut self, made: PartyMove) -> Ruling<()> {
        let mut next = self.next(Happened::Moved(made));
        self.play(&mut next, made)?;
        if let PartyMove::Step(step) = made
            && let Part::Stored(game) = self.parts[step.by.index()]
        {
            self.own_move = Some((game, step.what));
        }
        self.tell(next);
        if self.scene.game_under_way().is_none() {
            self.end_game();
        }
        Ok(())
    }

    /// Into the game too, if one is under way.
    pub fn add(&mut self, id: PlayerId, name: String, is_opener: bool) -> Ruling<()> {
        let is_free = |member: &Member| self.scene.mates[member.index()].is_none();
        let member = Member::all().find(is_free).ok_or(Denied::PartyIsFull)?;
        let has_part = self.scene.game_under_way().is_some();
        let mut next = self.next(Happened::Joined(name.clone()));
        if has_part {
            self.play(&mut next, PartyMove::Join(member))?;
            next.happened = Happened::Moved(PartyMove::Join(member));
            Arc::make_mut(&mut next.names)[member] = name.clone();
        }
        Arc::make_mut(&mut next.mates)[member.index()] =
            Some(Mate { id, name, is_opener, has_part });
        (self.parts[member.index()], self.is_whole) =
            (if has_part { Part::New } else { Part::None }, true);
        self.tell(next);
        Ok(())
    }

    pub fn remove(&mut self, player: PlayerId) -> Ruling<()> {
        let member = self.scene.member(player).ok_or(Denied::NotInAParty)?;
        let mut next = self.next(Happened::Nothing);
        let mate = Arc::make_mut(&mut next.mates)[member.index()].take();
        next.happened = Happened::Left(mate.map(|mate| mate.name).unwrap_or_default());
        if self.scene.game_under_way().is_some() {
            self.play(&mut next, PartyMove::Leave(member))?;
            next.happened = Happened::Moved(PartyMove::Leave(member));
            self.end_part(member);
        }
        (self.parts[member.index()], self.is_whole) = (Part::None, true);
        self.tell(next);
        Ok(())
    }

    /// Sets what the party plays next, and takes everyone back to waiting.
    pub fn pick(&mut self, kind: &'static Kind, pick: Pick) {
        let mut next = Scene { kind, pick, play: None, ..self.next(Happened::Picked) };
        Arc::make_mut(&mut next.mates).iter_mut().flatten().for_each(|mate| mate.has_part = false);
        self.begin_afresh();
        self.tell(next);
    }

    /// A game that is under way is given up.
    pub fn start(&mut self, setup: Setup, how: Happened) -> Ruling<()> {
        let play = Some(PartyPlay::start(setup).ok_or(Denied::CannotSetUp)?);
        let (mut next, mut names) = (Scene { play, ..self.next(how) }, Names::default());
        self.begin_afresh();
        for (member, mate) in self.scene.clone().mates() {
            self.play(&mut next, PartyMove::Join(member))?;
            (names[member], self.parts[member.index()]) = (mate.name.clone(), Part::New);
        }
        Arc::make_mut(&mut next.mates).iter_mut().flatten().for_each(|mate| mate.has_part = true);
        self.tell(Scene { names: Arc::new(names), ..next });
        Ok(())
    }

    /// Names are not stored with a party, so this leaves nothing to write.
    pub fn rename(&mut self, player: PlayerId, name: String) {
        let Some(member) = self.scene.member(player) else { return };
        let mut next = self.next(Happened::Nothing);
        if let Some(mate) = &mut Arc::make_mut(&mut next.mates)[member.index()] {
            if mate.has_part {
                Arc::make_mut(&mut next.names)[member] = name.clone();
            }
            mate.name = name;
        }
        self.scene = Arc::new(next);
    }

    fn next(&self, happened: Happened) -> Scene {
        Scene { serial: self.scene.serial + 1, happened, ..Scene::clone(&self.scene) }
    }

    fn tell(&mut self, next: Scene) {
        self.scene = Arc::new(next);
        self.told.push(self.scene.clone());
    }

    fn play(&mut self, next: &mut Scene, made: PartyMove) -> Ruling<()> {
        let play = next.play.as_mut().ok_or(Denied::PartyHasNotStarted)?;
        play.make(made).map_err(Denied::IllegalMove)?;
        self.moves += &made.to_string();
        Ok(())
    }

    fn begin_afresh(&mut self) {
        if self.scene.game_under_way().is_some() {
            Member::all().for_each(|member| self.end_part(member));
        }
        self.moves.clear();
        (self.parts, self.is_new_game, self.is_whole) = ([Part::None; MOST_MEMBERS], true, true);
    }

    fn end_game(&mut self) {
        Member::all().for_each(|member| self.end_part(member));
        self.is_whole = true;
    }

    /// In a game that is not over, it counts as given up.
    fn end_part(&mut self, member: Member) {
        if let (Part::Stored(game), Some(mate)) =
            (self.parts[member.index()], &self.scene.mates[member.index()])
        {
            let (player, (place, points)) = (mate.id, self.scene.placing(mate.id).unzip());
            let (outcome, points) = (self.scene.outcome(player), points.unwrap_or(0));
            self.endings.push(PartEnding { game, player, outcome, place, points });
        }
    }
}
