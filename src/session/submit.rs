//! `submit`: pasting a dungeon, line by line, for the checker to judge.

use super::choice::MINE;
use super::play::OpenGame;
use super::reply::{Answer, Refusal, Reply};
use super::screen::Screen;
use super::services::Effort;
use super::visitor::Visitor;
use crate::command::{Command, parse};
use crate::dungeon::Verdict;
use crate::library::slug;
use crate::text::{Style, Text};

const MOST_BYTES: usize = 32 << 10;

#[derive(Clone, Copy)]
pub enum Action {
    End,
    Cancel,
}

pub const COMMANDS: &[Command<Action>] = &[
    Command::new(&["end", ".", "done"], Action::End, "Check what you have pasted").button(),
    Command::new(&["cancel", "lobby"], Action::Cancel, "Forget it, and go back").button(),
];

/// What has been pasted, or `None` once some of it was lost to a limit.
pub struct Paste(Option<String>);

impl Paste {
    pub fn note_lost_line(&mut self) {
        self.0 = None;
    }
}

/// With all the lists on the same line, there is nothing more to wait for.
pub async fn begin(visitor: &mut Visitor, same_line: &str) -> Answer {
    visitor.require_unpaused()?;
    if same_line.matches(']').count() > 1 {
        return judge(visitor, same_line.to_owned()).await;
    }
    let pasted = if same_line.is_empty() { String::new() } else { format!("{same_line}\n") };
    Ok(Reply::default().and_go_to(Screen::Paste(Paste(Some(pasted)))).and_look())
}

pub fn describe(text: &mut Text) {
    text.say("Paste your floor lists, or your whole program. It is read, never run.");
    text.say("Then type ").add(Style::Command, "end").plain(" on a line of its own, or ");
    text.add(Style::Command, "cancel").plain(".");
}

/// An indented line is always part of the program. The rest of an overlong paste is still swallowed,
/// so that none of it runs as a command.
pub async fn take_line(visitor: &mut Visitor, paste: &mut Paste, line: &str) -> Answer {
    let answer = match (parse(COMMANDS, line.trim_end()), &mut paste.0) {
        (Some((Action::Cancel, _)), _) => Ok("Nothing was submitted.".into()),
        (Some((Action::End, _)), Some(pasted)) => judge(visitor, std::mem::take(pasted)).await,
        (Some((Action::End, _)), None) => {
            let most = MOST_BYTES >> 10;
            Err(format!(
                "That was too long: over {most} KB, or one very long line. Submit just the lists."
            )
            .into())
        }
        (None, _) if line.eq_ignore_ascii_case("help") => return Ok(Reply::default().and_look()),
        (None, pasted) => {
            match pasted {
                Some(pasted) if pasted.len() + line.len() < MOST_BYTES => {
                    pasted.extend([line, "\n"])
                }
                _ => *pasted = None,
            }
            return Ok(Reply::default());
        }
    };
    Ok(answer.unwrap_or_else(Reply::from).and_go_to(Screen::Lobby))
}

async fn judge(visitor: &mut Visitor, source: String) -> Answer {
    let (services, seat) = (&visitor.services, &visitor.seat);
    let verdict = services.search(Effort::Unknown, || Verdict::on_text(source)).await;
    // The checker prints a shortest win, which in a race is a hint.
    let race = services.hub.class().live_race().and_then(|race| race.setup.dungeon.clone());
    if race.zip(verdict.plan.as_ref()).is_some_and(|(raced, plan)| raced.floors() == plan.floors())
    {
        return Err(
            "A race is on in that very dungeon, so its verdict has to wait until the end.".into()
        );
    }
    let mut text = verdict.report();
    // Named for its author's generated name, so that no typed word reaches the class.
    let Some(dungeon) = verdict.playable(&slug(&seat.id.alias())) else {
        text.gap().say("Mend that, and 'submit' it again.");
        return Err(Refusal(text));
    };
    visitor.register().await?;
    let author = (services.hub.class().id, seat.id);
    if !services
        .store
        .submit(&seat.lease, author, dungeon.clone(), services.config.limits.submissions)
        .await?
    {
        text.gap().say("This class has no room for more dungeons. Ask the host to reject some.");
        return Err(Refusal(text));
    }
    text.gap();
    // Whoever submits a new version wants `mine` to mean that one.
    let is_outdated = |game: &OpenGame| {
        game.terms.pick == MINE && game.play.setup().dungeon.as_ref() != Some(&dungeon)
    };
    if let Some(at) = visitor.shelf.iter().position(is_outdated) {
        services.store.end_game(&seat.lease, visitor.shelf[at].ending(visitor)).await?;
        visitor.shelf.remove(at);
        text.line(Style::Dim, "Your game in the earlier version is given up.");
    }
    text.say("Type ").add(Style::Command, "'zork mine'").plain(" to play it now.");
    text.plain(match verdict.par() {
        Some(_) => " Others can once the host approves it.",
        None => " The host can approve it once it can be won.",
    });
    Ok(text.into())
}
