//! The `code>` screen, where visitors wait in a classroom or while joining is locked.

use super::reply::{Answer, Reply};
use super::screen::Screen;
use super::visitor::Visitor;
use super::{everywhere, host, resume};
use crate::command::{Command, after_label, parse};
use crate::player::ResumeCode;
use crate::text::{Style, Text};

const LOCKED: &str = "The host has locked joining for now. Ask them to unlock it, then try again.";

#[derive(Clone, Copy)]
pub enum Action {
    Join,
    Resume,
    Host,
}

pub const COMMANDS: &[Command<Action>] = &[
    Command::new(&["join"], Action::Join, "Join the class; the code alone will do").taking("CODE"),
    Command::new(&["resume"], Action::Resume, "Come back, with your own resume code")
        .taking("CODE"),
    Command::new(&["host"], Action::Host, "Open the host's screen").taking("KEY"),
];

pub fn is_shut(visitor: &Visitor) -> bool {
    visitor.services.is_classroom() || visitor.services.hub.class().switches.locked
}

pub async fn answer(visitor: &mut Visitor, line: &str) -> Option<Answer> {
    let general = parse(everywhere::COMMANDS, line).map(|(action, _)| action);
    let is_look = line.is_empty()
        || matches!(general, Some(everywhere::Action::Look | everywhere::Action::Lobby));
    Some(match parse(COMMANDS, line) {
        Some((Action::Resume, code)) => resume::resume(visitor, code).await,
        Some((Action::Host, key)) => host::log_in(visitor, key).await,
        Some((Action::Join, code)) => join(visitor, code).await,
        None if is_look && !is_shut(visitor) => join(visitor, "").await,
        None if is_look || general.is_some() => return None,
        None => join(visitor, line).await,
    })
}

async fn join(visitor: &Visitor, typed: &str) -> Answer {
    let (services, class) = (&visitor.services, visitor.services.hub.class());
    if class.switches.locked {
        return Err(LOCKED.into());
    }
    let mut text = Text::default();
    if services.is_classroom() {
        let check = async { services.hub.class().admits(after_label(typed)).then_some(()) };
        if services.guess(visitor.peer.address, check).await.is_none() {
            return Err(match ResumeCode::parse(typed) {
                Some(_) => {
                    "That is not the join code. If it is your resume code, type 'resume' before it."
                }
                None => "That is not the join code. It is six letters, and your teacher has it.",
            }
            .into());
        }
        // Stored at once, so that a student who has joined is never locked out.
        let code = visitor.register().await?;
        text.line(Style::Good, "You have joined the class.");
        visitor.show_code(code, &mut text);
    }
    Ok(Reply::from(text).and_go_to(Screen::Lobby).and_look())
}

pub fn describe(visitor: &Visitor, text: &mut Text) {
    if visitor.services.hub.class().switches.locked {
        text.say(LOCKED);
    } else if visitor.services.is_classroom() {
        text.say("Welcome! What is the join code? Your teacher has it: six letters.");
    } else {
        text.say("Press Enter to come in.");
    }
    text.say("If you have been here before, type 'resume' and your resume code.");
}
