//! A racer's attempts, which are solo games on the live race's board.

use super::Class;
use super::denied::Ruling;
use super::news::News;
use super::presence::Activity;
use super::races::Raced;
use super::seat::{Seat, SoloGame};
use super::shelf::Entered;
use crate::game::{Outcome, Play, Setup};
use crate::player::Identity;
use crate::store::{Race, RaceId, Racer, Terms};

const LEADERS: usize = 10;
const MOST_FOR_EVERY_FINISH: usize = 40;

impl Seat {
    pub async fn join_race(&mut self) -> Ruling<Raced> {
        let own = |race: &mut Race| race.racers.get(&self.id()).and_then(|racer| racer.game);
        let under_way = self.class.with_live_race(own).ok_or_else(|| self.class.no_race())?;
        if under_way.map(Activity::Playing) == Some(self.presence.status().activity) {
            return Ok(Raced::AlreadyIn);
        }
        if let Some(game) = self.unshelve(|game| Some(game.id) == under_way) {
            return Ok(Raced::Entered(Entered::Continued(game)));
        }
        match self.next_attempt() {
            Some(attempt) => self.start_beside_others(attempt).await.map(Raced::Entered),
            None => Ok(Raced::AlreadyFinished),
        }
    }

    /// Whether this game is an attempt in the race that is on.
    pub fn is_racing(&self, game: &SoloGame) -> bool {
        game.terms.race.is_some() && game.terms.race == self.class.with_live_race(|race| race.id)
    }

    pub fn is_left_from_race(&self, game: &SoloGame) -> bool {
        game.terms.race.is_some() && !self.is_racing(game)
    }

    /// Whether a race is on this game's board, though the game does not count in it.
    pub fn is_beside_race(&self, game: &SoloGame) -> bool {
        !self.is_racing(game) && self.class.is_raced_on(game.play.setup()) && self.can_join_race()
    }

    pub fn can_join_race(&self) -> bool {
        self.next_attempt().is_some()
    }

    /// Tells the lobby and the other racers, on whatever screen. In a crowd only the leaders are told of.
    pub(super) fn announce_finish(&self, place: usize) {
        let racers =
            self.class.with_live_race(|race| race.racers.keys().copied().collect::<Vec<_>>());
        if place <= LEADERS || self.class.player_count() <= MOST_FOR_EVERY_FINISH {
            let news = News::RaceFinished { name: self.name(), place };
            self.class.tell_lobby(self.id(), &racers.unwrap_or_default(), news);
        }
    }

    /// `None` without a live race, or once the player has finished it. An attempt is not ranked,
    /// since a racer comes to know the board.
    pub(super) fn next_attempt(&self) -> Option<(Setup, Terms)> {
        self.class.with_live_race(|race| {
            let has_finished =
                race.racers.get(&self.id()).is_some_and(|racer| racer.place.is_some());
            let setup = Setup { dice_seed: rand::random(), ..race.setup.clone() };
            let terms = Terms { pick: setup.pick(), is_ranked: false, race: Some(race.id) };
            (!has_finished).then_some((setup, terms))
        })?
    }

    /// The player's line once `play` has started, going on from `before` if that is given.
    pub(super) fn new_attempt(
        &self,
        id: RaceId,
        before: Option<Racer>,
        play: &Play,
    ) -> Ruling<Racer> {
        let identity = self.presence.identity();
        let line = self.class.with_live_race(|race| {
            let known = before.or_else(|| race.racers.get(&identity.id).cloned());
            (race.id == id)
                .then(|| (known.unwrap_or_else(|| Racer::new(id, identity)), race.gauge.clone()))
        });
        let (mut racer, gauge) = line.flatten().ok_or_else(|| self.class.no_race())?;
        racer.close_attempt();
        racer.attempts += 1;
        racer.follow(play, &gauge);
        Ok(racer)
    }

    /// The player's line once `game` has ended, if it is their attempt in the live race.
    pub(super) fn ended_attempt(&self, game: &SoloGame) -> Option<Racer> {
        game.terms.race?;
        self.class.with_live_race(|race| {
            let mut racer =
                race.racers.get(&self.id()).filter(|racer| racer.game == Some(game.id))?.clone();
            racer.follow(&game.play, &race.gauge);
            racer.close_attempt();
            if game.play.outcome() == Some(Outcome::Won) {
                let last = race.racers.values().filter_map(|other| other.place).max();
                racer.place = Some(last.unwrap_or(0) + 1);
            }
            Some(racer)
        })?
    }

    /// Takes in a stored move.
    pub(super) fn follow_attempt(&self, game: &SoloGame) {
        if game.terms.race.is_none() {
            return;
        }
        self.class.with_live_race(|race| {
            // After a takeover, the old connection's last move can come in behind the new one's.
            if let Some(racer) = race.racers.get_mut(&self.id())
                && racer.game == Some(game.id)
                && racer.moves_in_game < game.play.moves()
            {
                racer.follow(&game.play, &race.gauge);
            }
        });
    }
}

impl Class {
    /// Takes in a stored line. Gives its place as the standings count it, without kicked players.
    pub(super) fn note_racer(&self, racer: Racer) -> Option<usize> {
        self.with_live_race(|race| {
            let place = racer.place;
            race.racers.insert(racer.identity.id, racer);
            place.map(|_| race.counted_racers().filter(|other| other.place.is_some()).count())
        })?
    }

    pub(super) fn note_racer_identity(&self, identity: &Identity) {
        let mut latest = self.race.lock();
        if let Some(racer) =
            latest.as_mut().and_then(|latest| latest.race.racers.get_mut(&identity.id))
        {
            racer.identity = identity.clone();
        }
    }
}
