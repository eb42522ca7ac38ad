//! The screen of a game. A move is stored before anyone, the player included, hears of it.

use std::collections::HashSet;

use tracing::debug;

use super::reply::{Answer, Refusal, Reply};
use super::screen::Screen;
use super::services::Effort;
use super::visitor::Visitor;
use super::{choice, race};
use crate::command::{Command, parse};
use crate::game::{Kind, Move, Outcome, Play, Question, Setup, Verb};
use crate::hub::LiveGame;
use crate::store::{Ending, GameId, SavedGame, Terms, Whereabouts};
use crate::text::{Style, Text, count, ordinal};

/// Unfinished games that one player may hold.
const MOST_OPEN_GAMES: usize = 10;

#[derive(Clone, Copy)]
pub enum Action {
    Again,
    Record,
    Race,
    Standings,
}

pub const COMMANDS: &[Command<Action>] = &[
    Command::new(&["again", "restart"], Action::Again, "Start a new game, giving this one up")
        .button(),
    Command::new(&["record"], Action::Record, "Print a finished game, for 'questline replay'")
        .button(),
    Command::new(
        &["race"],
        Action::Race,
        "Join the race, start one, or 'race end'; this game is kept",
    )
    .taking("[GAME]")
    .button(),
    Command::new(&["standings"], Action::Standings, "See how the race stands").button(),
];

/// A game that this connection owns.
pub struct OpenGame {
    pub id: GameId,
    pub play: Play,
    pub terms: Terms,
}

impl OpenGame {
    pub fn restore(saved: SavedGame) -> Option<Self> {
        Some(Self { id: saved.id, play: Play::replay(&saved.record)?, terms: saved.terms })
    }

    pub fn kind(&self) -> &'static Kind {
        self.play.setup().kind
    }

    /// What to type in the lobby to continue this game.
    pub fn command(&self, visitor: &Visitor) -> String {
        match &*self.terms.pick {
            _ if visitor.services.hub.class().is_racing(self.terms.race) => "race".to_owned(),
            "" => self.kind().name.to_owned(),
            pick => format!("{} {pick}", self.kind().name),
        }
    }

    fn is_left_from_race(&self, visitor: &Visitor) -> bool {
        self.terms.race.is_some() && !visitor.services.hub.class().is_racing(self.terms.race)
    }

    /// Makes this the game that watchers and the roster see.
    pub fn publish(&self, visitor: &Visitor) {
        let game = LiveGame { number: self.id.0, record: self.play.record().clone() };
        visitor.seat.publish(|presence| presence.game = Some(game));
    }

    pub fn require_playable(&self, visitor: &Visitor) -> Result<(), Refusal> {
        self.require_unfinished()?;
        visitor.require_unpaused()?;
        let most = visitor.services.config.limits.moves_per_game;
        if self.play.moves() >= most {
            return Err(format!(
                "This game has reached the limit of {most} moves. Type 'again' for a new one."
            )
            .into());
        }
        Ok(())
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        match self.play.outcome() {
            Some(_) => Err("This game is over. Type 'again' for a new one, or 'lobby'.".into()),
            None => Ok(()),
        }
    }

    fn require_no_race(&self, visitor: &Visitor, withheld: &str) -> Result<(), Refusal> {
        match visitor.services.hub.class().would_spoil_race(self.play.setup()) {
            true => {
                Err(format!("A race is on here, so {withheld} have to wait until it ends.").into())
            }
            false => Ok(()),
        }
    }

    pub fn ending(&self, visitor: &Visitor) -> Ending {
        let class = visitor.services.hub.class();
        Ending {
            game: self.id,
            player: visitor.seat.id,
            class: class.id,
            record: self.play.record().clone(),
            outcome: self.play.outcome(),
            is_ranked: self.terms.is_ranked,
            race: self.terms.race.filter(|_| class.is_racing(self.terms.race)),
        }
    }
}

/// Stores a new game, and gives its opening text. An unfinished game that it `replaces` is given up.
pub async fn start(
    visitor: &mut Visitor,
    (setup, terms): (Setup, Terms),
    replaces: Option<&OpenGame>,
) -> Result<(OpenGame, Text), Refusal> {
    visitor.require_unpaused()?;
    let play = Play::start(setup.clone()).ok_or("That game cannot be set up.")?;
    let code = visitor.register().await?;
    let is_crowded = replaces.is_none() && visitor.shelf.len() >= MOST_OPEN_GAMES;
    let given_up = replaces.or(visitor.shelf.first().filter(|_| is_crowded));
    let ending =
        given_up.filter(|game| game.play.outcome().is_none()).map(|game| game.ending(visitor));
    let (services, seat) = (&visitor.services, &visitor.seat);
    let id =
        services.store.start_game(&seat.lease, seat.id, (setup, terms.clone()), ending).await?;
    let game = OpenGame { id, play, terms };
    services.metrics.games_started(game.kind()).inc();
    visitor.whereabouts = Whereabouts::Game(id);

    let mut text = Text::screen();
    if is_crowded {
        let oldest = visitor.shelf.remove(0).command(visitor);
        text.line(
            Style::Dim,
            format_args!(
                "You can keep {MOST_OPEN_GAMES} games, so the oldest, '{oldest}', is given up."
            ),
        );
    }
    game.play.tell(&mut text);
    if !std::mem::replace(&mut visitor.has_played, true) {
        visitor.show_code(code, &mut text);
    }
    Ok((game, text))
}

/// The games that the lobby can continue, the latest first. Of two that one command means, that
/// is the later, unless it is left from a race.
pub fn unfinished(visitor: &Visitor) -> Vec<&OpenGame> {
    let mut games: Vec<_> = visitor.shelf.iter().rev().collect();
    games.sort_by_key(|game| game.is_left_from_race(visitor));
    let mut commands = HashSet::new();
    games.retain(|game| commands.insert(game.command(visitor)));
    games
}

pub fn continued(visitor: &Visitor, game: OpenGame) -> Reply {
    let mut text = Text::from(format!("You continue your game of {}.", game.play.setup().title()));
    if game.is_left_from_race(visitor) {
        text.line(
            Style::Dim,
            "It is left from a race, and not ranked. Type 'again' for a new one.",
        );
    }
    Reply::from(text).and_go_to(Screen::Play(game)).and_look()
}

/// One of the game's own commands.
pub async fn act(visitor: &mut Visitor, game: &mut OpenGame, verb: Verb, noun: &str) -> Answer {
    let step = match verb {
        Verb::Move(step) => step,
        Verb::Ask(question) => return Box::pin(ask(visitor, game, question)).await,
    };
    game.require_playable(visitor)?;
    if !noun.is_empty()
        && let Some(mismatch) = game.play.game().mismatch(step, noun)
    {
        return Err(mismatch.into());
    }
    game.play.make(step)?;
    let stored = match game.play.outcome() {
        None => {
            visitor.services.store.add_move(&visitor.seat.lease, game.id, step).await.map(|()| None)
        }
        Some(_) => {
            Box::pin(visitor.services.store.end_game(&visitor.seat.lease, game.ending(visitor)))
                .await
        }
    };
    let place = stored.inspect_err(|_| game.play.undo())?;
    announce(visitor, game, step, place);

    let mut text = Text::screen();
    game.play.tell(&mut text);
    if let Some(place) = place {
        text.line(Style::Good, format_args!("You finish the race {}!", ordinal(place)));
    }
    what_next(visitor, game, &mut text);
    Ok(text.into())
}

fn announce(visitor: &Visitor, game: &OpenGame, step: Move, place: Option<usize>) {
    visitor.seat.publish(|presence| {
        if let Some(live) = &mut presence.game {
            live.record.moves.push(step.0);
        }
    });
    visitor.services.metrics.moves.inc();
    let Some(outcome) = game.play.outcome() else { return };
    visitor.services.metrics.games_finished(game.kind(), outcome.word()).inc();
    debug!(
        game = game.kind().name,
        outcome = outcome.word(),
        moves = game.play.moves(),
        "game over"
    );
    if outcome == Outcome::Won {
        visitor.share_news(|name| match place {
            Some(place) => format!("{name} finishes the race {}!", ordinal(place)),
            None => format!(
                "{name} wins {} in {}!",
                game.play.setup().title(),
                count(game.play.moves(), "move")
            ),
        });
    }
}

async fn ask(visitor: &Visitor, game: &mut OpenGame, question: Question) -> Answer {
    if question == Question::Inventory {
        return Ok(game.play.game().answer(question).into());
    }
    game.require_unfinished()?;
    if question == Question::Hint {
        visitor.require_unpaused()?;
        game.require_no_race(visitor, "hints")?;
    }
    let record = game.play.record().clone();
    let is_large =
        record.setup.dungeon.as_ref().is_some_and(|dungeon| !dungeon.is_quick_to_search());
    let effort = if is_large { Effort::Unknown } else { Effort::Quick };
    let answer = visitor
        .services
        .search(effort, move || Some(Play::replay(&record)?.game().answer(question)));
    let mut text = answer.await.unwrap_or_default();
    if question == Question::Hint && game.terms.is_ranked {
        visitor.services.store.unrank(&visitor.seat.lease, game.id).await?;
        game.terms.is_ranked = false;
        text.line(Style::Dim, "With a hint, this game is not ranked.");
    }
    Ok(text.into())
}

/// The commands that every game has.
pub async fn answer(visitor: &mut Visitor, game: &mut OpenGame, line: &str) -> Option<Answer> {
    let is_racing = visitor.services.hub.class().is_racing(game.terms.race);
    let (action, argument) = parse(COMMANDS, line)?;
    Some(match action {
        Action::Race if argument.is_empty() && is_racing && game.play.outcome().is_none() => {
            Ok(Reply::from("You are in the race.").and_look())
        }
        Action::Race => race::as_player(visitor, argument, race::Shown::AboveBoard).await,
        Action::Again => again(visitor, game).await,
        Action::Record => record(visitor, game),
        Action::Standings => race::standings(&visitor.services, race::Shown::AboveBoard).await,
    })
}

async fn again(visitor: &mut Visitor, game: &mut OpenGame) -> Answer {
    let class = visitor.services.hub.class();
    let choice = match class.live_race().filter(|race| Some(race.id) == game.terms.race) {
        Some(race) if game.play.outcome() != Some(Outcome::Won) => race::attempt(race),
        _ => choice::choose_again(visitor, game).await?,
    };
    let (next, text) = start(visitor, choice, Some(game)).await?;
    *game = next;
    game.publish(visitor);
    Ok(text.into())
}

fn record(visitor: &Visitor, game: &OpenGame) -> Answer {
    if game.play.outcome().is_none() {
        return Err(
            "A record shows what is hidden, so it has to wait until the game is over.".into()
        );
    }
    game.require_no_race(visitor, "records")?;
    let mut text =
        Text::from("Save these lines in a file, and 'questline replay FILE' plays them back:");
    for line in game.play.record().print() {
        text.line(Style::Strong, line);
    }
    Ok(text.into())
}

pub fn describe(visitor: &Visitor, game: &OpenGame, text: &mut Text) {
    game.play.describe(text);
    what_next(visitor, game, text);
    if let Err(Refusal(paused)) = visitor.require_unpaused() {
        text.append(&paused);
    }
}

fn what_next(visitor: &Visitor, game: &OpenGame, text: &mut Text) {
    let Some(outcome) = game.play.outcome() else { return };
    text.say(match (visitor.services.hub.class().is_racing(game.terms.race), outcome) {
        (true, Outcome::Lost) => {
            "The race is still on! Type 'again' to start over on the same board."
        }
        (true, Outcome::Won) => "Type 'standings' to follow the race, or 'lobby'.",
        (false, _) => "Type 'again' for a new game, 'record' to keep this one, or 'lobby'.",
    });
}
