//! Playing a solo game. A move is stored before anyone, the player included, hears of it.

use tracing::debug;

use super::daily;
use super::denied::{Denied, Ruling, Spoiler};
use super::news::News;
use super::presence::{Activity, LiveGame};
use super::searches::is_small;
use super::seat::{Seat, SoloGame};
use crate::game::{Kind, Move, Outcome, Pick, Play, Question, Record, Setup};
use crate::player::ResumeCode;
use crate::store::{Bookmark, Ending, Racer, Terms};
use crate::text::Text;

pub struct Started {
    pub game: SoloGame,
    /// Only with a player's first game.
    pub code: Option<ResumeCode>,
    /// The oldest unfinished game, if it had to make room.
    pub given_up: Option<Box<SoloGame>>,
}

impl SoloGame {
    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn kind(&self) -> &'static Kind {
        self.play.setup().kind
    }

    pub fn pick(&self) -> &Pick {
        &self.terms.pick
    }

    pub fn is_ranked(&self) -> bool {
        self.terms.is_ranked
    }

    pub fn is_daily(&self) -> bool {
        matches!(&self.terms.pick, Pick::Named(name) if daily::is_daily(name))
    }

    pub fn is_over(&self) -> bool {
        self.play.outcome().is_some()
    }

    pub fn activity(&self) -> Activity {
        Activity::Playing(self.id)
    }
}

impl Seat {
    pub fn require_playable(&self, game: &SoloGame) -> Ruling<()> {
        if game.is_over() {
            return Err(Denied::GameIsOver);
        }
        self.class.require_unpaused()?;
        let most = self.class.shared.config.limits.moves_per_game;
        if game.play.moves() >= most { Err(Denied::MoveLimit(most)) } else { Ok(()) }
    }

    /// Gives the place that the move won in a race.
    pub async fn make_move(&self, game: &mut SoloGame, step: Move) -> Ruling<Option<usize>> {
        self.require_playable(game)?;
        game.play.make(step).map_err(Denied::IllegalMove)?;
        let stored = if game.is_over() {
            Box::pin(self.end(game)).await
        } else {
            let stored = self.store().add_move(&self.presence.lease, game.id, step).await;
            stored.map(|()| None).map_err(Denied::from)
        };
        let place = stored.inspect_err(|_| game.play.undo())?;
        self.follow_attempt(game);
        self.presence.publish(|status| {
            if let Some(live) = &mut status.game {
                live.record.moves.push(step.0);
            }
        });
        self.class.shared.metrics.moves.inc();
        if let Some(outcome) = game.play.outcome() {
            self.note_outcome(game, outcome, place);
        }
        Ok(place)
    }

    /// A hint takes the game out of the rankings.
    pub async fn ask(&self, game: &mut SoloGame, question: Question) -> Ruling<Text> {
        match question {
            Question::Inventory => return Ok(game.play.game().answer(question)),
            _ if game.is_over() => return Err(Denied::GameIsOver),
            Question::Odds => {}
            Question::Hint => {
                self.class.require_unpaused()?;
                self.class.require_no_race_on(game.play.setup(), Spoiler::Hint)?;
            }
        }
        let record = game.play.record().clone();
        let search = move |record| Some(Play::replay(&record)?.game().answer(question));
        let answer = self.search(record, |record| is_small(&record.setup), search).await;
        if question == Question::Hint && game.terms.is_ranked {
            self.store().unrank(&self.presence.lease, game.id).await?;
            game.terms.is_ranked = false;
        }
        Ok(answer.unwrap_or_default())
    }

    /// A record shows what is hidden.
    pub fn record<'a>(&self, game: &'a SoloGame) -> Ruling<&'a Record> {
        if !game.is_over() {
            return Err(Denied::GameIsNotOver);
        }
        self.class.require_no_race_on(game.play.setup(), Spoiler::Record)?;
        Ok(game.play.record())
    }

    /// Starts a game like `game`, which is given up if it is unfinished.
    pub async fn again(&mut self, game: &SoloGame) -> Ruling<Started> {
        let choice = match self.next_attempt().filter(|_| self.is_racing(game)) {
            Some(attempt) => attempt,
            None => self.choose_again(game).await?,
        };
        self.start(choice, Some(game)).await
    }

    /// Puts a game on screen, where watchers and the roster see it.
    pub fn show(&self, game: &SoloGame) {
        let live = LiveGame { id: game.id, record: game.play.record().clone() };
        self.presence.publish(|status| status.game = Some(live));
        self.begin(game.activity());
    }

    /// In the same commit, an unfinished game that it `replaces` is given up.
    pub(super) async fn start(
        &mut self,
        (setup, terms): (Setup, Terms),
        replaces: Option<&SoloGame>,
    ) -> Ruling<Started> {
        self.wait_to_store(&setup, 1).await;
        self.class.require_unpaused()?;
        let play = Play::start(setup.clone()).ok_or(Denied::CannotSetUp)?;
        self.register().await?;
        let replaces = replaces.filter(|game| !game.is_over());
        let is_for_race = terms.race.is_some() || replaces.is_some_and(|game| self.is_racing(game));
        let turn = if is_for_race { Some(self.turn().await?) } else { None };

        let ending = replaces.map(|game| self.ending(game));
        let before = ending.as_ref().and_then(|ending| ending.racer.as_deref().cloned());
        let attempt =
            terms.race.map(|race| self.new_attempt(race, before.clone(), &play)).transpose()?;
        let (lease, choice) = (&self.presence.lease, (setup, terms.clone()));
        let racer = attempt.clone().map(Box::new);
        let id = self.store().start_game(lease, self.id(), choice, racer, ending).await?;
        if let Some(racer) = attempt.map(|racer| Racer { game: Some(id), ..racer }).or(before) {
            self.class.note_racer(racer);
        }
        drop(turn);

        let game = SoloGame { id, play, terms };
        self.class.shared.metrics.games_started(game.kind()).inc();
        self.bookmark = Bookmark::Game(id);
        Ok(Started { game, code: self.code_for_first_game(), given_up: None })
    }

    /// Stores that a game is over, or given up. Gives the place that it won in a race.
    pub(super) async fn end(&self, game: &SoloGame) -> Ruling<Option<usize>> {
        let _turn = if self.is_racing(game) { Some(self.turn().await?) } else { None };
        let ending = self.ending(game);
        let racer = ending.racer.clone();
        self.store().end_game(&self.presence.lease, ending).await?;
        Ok(racer.and_then(|racer| self.class.note_racer(*racer)))
    }

    fn ending(&self, game: &SoloGame) -> Ending {
        Ending {
            game: game.id,
            player: self.id(),
            class: self.class.id,
            record: game.play.record().clone(),
            outcome: game.play.outcome(),
            is_ranked: game.terms.is_ranked,
            racer: self.ended_attempt(game).map(Box::new),
        }
    }

    fn note_outcome(&self, game: &SoloGame, outcome: Outcome, place: Option<usize>) {
        let (kind, moves) = (game.kind(), game.play.moves());
        self.class.shared.metrics.games_finished(kind, outcome.word()).inc();
        debug!(game = kind.name, outcome = outcome.word(), moves, "game over");
        match place {
            Some(place) => self.announce_finish(place),
            None if outcome == Outcome::Won => {
                self.gossip(|name| News::Won { name, title: game.play.setup().title(), moves });
            }
            None => {}
        }
    }
}
