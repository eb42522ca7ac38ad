//! A player's unfinished games, and picking one to continue or to start.

use super::denied::Ruling;
use super::games::Started;
use super::levels::means;
use super::seat::{Seat, SoloGame};
use super::submissions::author_of;
use crate::game::{Kind, Pick, Play, Setup};
use crate::store::Terms;

pub const MOST_UNFINISHED: usize = 10;

pub enum Entered {
    Continued(SoloGame),
    Started(Started),
}

impl Seat {
    /// Continues the game that `pick` means, or starts it.
    pub async fn enter(&mut self, kind: &'static Kind, pick: Pick) -> Ruling<Entered> {
        let pick = self.dated(kind, pick);
        let is_meant = |game: &&SoloGame| {
            game.kind() == kind && means(kind, &pick, game.pick()) && !self.is_racing(game)
        };
        let meant = self.unfinished().into_iter().find(is_meant).map(|game| game.id);
        match self.unshelve(|game| Some(game.id) == meant) {
            Some(game) => Ok(Entered::Continued(game)),
            None => self.start_beside_others(self.choose(kind, pick).await?).await,
        }
    }

    /// Keeps a game that leaves the screen, unless it is over.
    pub fn shelve(&mut self, game: SoloGame) {
        if !game.is_over() {
            self.shelf.push(game);
        }
    }

    /// The games that can be continued, the latest first. Of two with the same pick that is the
    /// later, unless it is left from a race.
    pub fn unfinished(&self) -> Vec<&SoloGame> {
        let mut latest_first: Vec<_> = self.shelf.iter().rev().collect();
        latest_first.sort_by_key(|game| self.is_left_from_race(game));
        let key = |game: &SoloGame| (self.is_racing(game), game.kind(), game.pick().clone());
        let mut games: Vec<&SoloGame> = Vec::new();
        for game in latest_first {
            if games.iter().all(|later| key(later) != key(game)) {
                games.push(game);
            }
        }
        games
    }

    /// Without any words of another's that the host has withdrawn meanwhile.
    pub(super) fn unshelve(&mut self, is_wanted: impl Fn(&SoloGame) -> bool) -> Option<SoloGame> {
        let mut game = self.shelf.extract_if(.., |game| is_wanted(game)).next()?;
        let mut record = game.play.record().clone();
        if let Some(level) = &mut record.setup.level
            && author_of(&**level) != Some(self.id())
            && !self.class.may_see_words_of(&**level)
        {
            *level = level.without_own_words();
            game.play = Play::replay(&record).unwrap_or(game.play);
        }
        Some(game)
    }

    /// On a full shelf, the oldest game is given up.
    pub(super) async fn start_beside_others(&mut self, choice: (Setup, Terms)) -> Ruling<Entered> {
        let oldest = (self.shelf.len() >= MOST_UNFINISHED).then(|| self.shelf.remove(0));
        match self.start(choice, oldest.as_ref()).await {
            Ok(started) => {
                Ok(Entered::Started(Started { given_up: oldest.map(Box::new), ..started }))
            }
            Err(denied) => {
                self.shelf.splice(..0, oldest);
                Err(denied)
            }
        }
    }
}
