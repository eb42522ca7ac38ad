//! The host's typed commands, read into orders.

use super::naming;
use super::order::Order;
use crate::class::{Class, ClassId, Denied, Replacing, Switch};
use crate::command::{Command, Offer};
use crate::session::commands::{everywhere, race};
use crate::session::reply::Refusal;

#[derive(Clone, Copy)]
pub enum Action {
    Roster,
    Watch,
    Announce,
    Unannounce,
    Message,
    Lower,
    Set(Switch),
    Chat,
    Mute(bool),
    Rename,
    Kick,
    Recode,
    Race,
    Teams,
    Standings,
    Races,
    Scores,
    Dungeons,
    Review,
    Approve,
    Reject,
    Classes,
    NewClass,
    Reopen,
    Erase,
}

pub const COMMANDS: &[Command<Action>] = &[
    Command::new(&["roster"], Action::Roster, "Everyone, with game and progress; the best players")
        .button(),
    Command::new(&["scores"], Action::Scores, "").taking("[GAME]").offering(Offer::Games),
    Command::new(&["watch"], Action::Watch, "Follow anyone's game; lower their hand")
        .taking("NAME")
        .offering(Offer::Players),
    Command::new(&["lower"], Action::Lower, "").taking("NAME").offering(Offer::Players),
    Command::new(&["announce"], Action::Announce, "Tell everyone, until you take it down")
        .taking("TEXT")
        .offering(Offer::Players),
    Command::new(&["unannounce"], Action::Unannounce, ""),
    Command::new(&["message"], Action::Message, "Tell one player, even with chat off")
        .taking("NAME: TEXT")
        .offering(Offer::Players),
    Command::new(
        &["pause"],
        Action::Set(Switch::Pause(true)),
        "Stop all games, and let them go on",
    )
    .button(),
    Command::new(&["unpause"], Action::Set(Switch::Pause(false)), "").button(),
    Command::new(
        &["lock"],
        Action::Set(Switch::Lock(true)),
        "Keep newcomers out; resuming always works",
    )
    .button(),
    Command::new(&["unlock"], Action::Set(Switch::Lock(false)), "").button(),
    Command::new(&["chat"], Action::Chat, "Allow or stop chat")
        .taking("on/off")
        .offering(Offer::OnOrOff),
    Command::new(&["mute"], Action::Mute(true), "Stop one player's chat, and allow it again")
        .taking("NAME")
        .offering(Offer::Players),
    Command::new(&["unmute"], Action::Mute(false), "").taking("NAME").offering(Offer::Players),
    Command::new(&["rename"], Action::Rename, "Change a name; in a classroom, the real one")
        .taking("NAME to NEW")
        .offering(Offer::Players),
    Command::new(&["kick"], Action::Kick, "Remove a player; give a new code, or let back")
        .taking("NAME")
        .offering(Offer::Players),
    Command::new(&["recode", "code", "newcode"], Action::Recode, "")
        .taking("NAME")
        .offering(Offer::Players),
    Command::new(&["race"], Action::Race, "Start a race in riders or a dungeon; 'race end'")
        .taking("GAME")
        .offering(Offer::Games),
    Command::new(&["teams"], Action::Teams, "Split everyone into parties of about N")
        .taking("N GAME")
        .offering(Offer::Games),
    Command::new(&["standings"], Action::Standings, "See how a race stands; list the races")
        .taking("[N]")
        .button(),
    Command::new(&["races"], Action::Races, ""),
    Command::new(
        &["dungeons", "submissions"],
        Action::Dungeons,
        "List dungeons; look at a submitted one",
    )
    .button(),
    Command::new(&["review"], Action::Review, "").taking("NAME").offering(Offer::Players),
    Command::new(&["approve"], Action::Approve, "Offer a submission to all")
        .taking("NAME")
        .offering(Offer::Players),
    Command::new(&["reject"], Action::Reject, "Leave it to its author, and tell them why")
        .taking("NAME[: REASON]")
        .offering(Offer::Players),
    Command::new(&["classes"], Action::Classes, "List the classes; go back to an earlier one"),
    Command::new(&["reopen"], Action::Reopen, "").taking("N"),
    Command::new(
        &["newclass", "new class"],
        Action::NewClass,
        "Start afresh, keeping this class's results",
    ),
    Command::new(&["erase"], Action::Erase, "Delete a class for good, after confirming")
        .taking("N"),
];

pub async fn read(class: &Class, action: Action, typed: &str) -> Result<Order, Refusal> {
    let player = async || naming::player(class, typed).await;
    let author = async || naming::author(class, typed).await;
    Ok(match action {
        Action::Roster => Order::Roster,
        Action::Watch => Order::Watch { player: player().await? },
        Action::Announce => Order::Announce { words: typed.into() },
        Action::Unannounce => Order::Unannounce,
        Action::Message => {
            let usage = "Put a colon after the name, as in: message Ada: Try the stairs";
            let (name, words) = typed.split_once(':').ok_or(usage)?;
            Order::Message {
                player: naming::player(class, name.trim()).await?,
                words: words.into(),
            }
        }
        Action::Lower => Order::LowerHand { player: player().await? },
        Action::Set(switch) => Order::Set { switch },
        Action::Chat => {
            // Here the word alone is more likely a question than a wish to turn it on.
            let is_on = everywhere::on_or_off("chat", if typed.is_empty() { "?" } else { typed })?;
            Order::Set { switch: Switch::Chat(is_on) }
        }
        Action::Mute(on) => Order::Mute { player: player().await?, on },
        Action::Rename => {
            let (player, name) = naming::player_and_new_name(class, typed).await?;
            Order::Rename { player, name }
        }
        Action::Kick => Order::Kick { player: player().await? },
        Action::Recode => Order::Recode { player: player().await? },
        Action::Race if race::is_end(typed) => Order::EndRace,
        Action::Race => Order::Race { course: typed.into(), replacing: Replacing::Any },
        Action::Teams => {
            let (size, course) = typed.split_once(' ').unwrap_or((typed, ""));
            Order::Teams { size: size.parse().unwrap_or(0), course: course.trim().into() }
        }
        Action::Races => Order::Races,
        Action::Standings => Order::Standings { race: race::number(typed)? },
        Action::Scores => Order::Scores { game: typed.into() },
        Action::Dungeons => Order::Dungeons,
        Action::Review => Order::Review { player: author().await? },
        Action::Approve => Order::Approve { player: author().await?, edition: None },
        Action::Reject => {
            let (player, reason) = naming::author_and_reason(class, typed).await?;
            Order::Reject { player, reason }
        }
        Action::Classes => Order::Classes,
        Action::NewClass => Order::NewClass { closing: None },
        Action::Reopen => Order::Reopen { class: class_number(typed)? },
        Action::Erase => {
            let (number, rest) = typed.split_once(' ').unwrap_or((typed, ""));
            let confirmed = rest.trim().eq_ignore_ascii_case("confirm");
            Order::Erase { class: class_number(number)?, confirmed }
        }
    })
}

fn class_number(typed: &str) -> Result<ClassId, Denied> {
    typed.parse().map(ClassId).map_err(|_| Denied::NoSuchClass)
}
