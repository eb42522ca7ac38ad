//! `help`, and what is said to a line that is no command. Both read the command tables.

use super::reply::{Answer, Refusal};
use super::screen::{Screen, entries};
use super::{host, lobby, play};
use crate::command::{Entry, nearest};
use crate::game::KINDS;
use crate::player::ResumeCode;
use crate::text::{Style, Text, listed, shorten};

pub fn help(screen: &Screen, topic: &str) -> Answer {
    let (own, others) = screen.commands();
    if !topic.is_empty() {
        let entry = own.iter().chain(&others).find(|entry| entry.begins(topic));
        return entry
            .map(|entry| explain(entry, &own).into())
            .ok_or_else(|| unknown(screen, topic));
    }
    let groups = own.chunk_by(|_, next| next.help.is_empty());
    let row = |group: &[Entry]| {
        [group.iter().map(Entry::usage).collect::<Vec<_>>().join(", "), group[0].help.to_owned()]
    };
    let names: Vec<_> =
        others.iter().map(|entry| entry.forms[0]).filter(|name| *name != "help").collect();
    let mut text = Text::default();
    text.table(Style::Command, &groups.map(row).collect::<Vec<_>>());
    text.say("Also: ").add(Style::Command, names.join(", "));
    text.plain(". Type 'help' and a command to learn more about it.");
    Ok(text.into())
}

fn explain(entry: &Entry, table: &[Entry]) -> Text {
    let up_to_it =
        table.split_inclusive(|other| other.forms == entry.forms).next().unwrap_or_default();
    let shared = up_to_it.iter().map(|other| other.help).rfind(|help| !help.is_empty());
    let help = shared.filter(|_| entry.help.is_empty()).unwrap_or(entry.help);
    let mut text = Text::styled(Style::Command, entry.usage());
    text.plain(format_args!(": {help}."));
    if let [_, other_forms @ ..] = entry.forms
        && !other_forms.is_empty()
    {
        let quoted: Vec<_> = other_forms.iter().map(|form| format!("'{form}'")).collect();
        text.say(format_args!("You can also type {}.", listed(&quoted)));
    }
    text
}

/// Quotes only the first word, since the rest may be a code or a key.
pub fn unknown(screen: &Screen, line: &str) -> Refusal {
    let word = line.split(' ').next().unwrap_or_default();
    let (own, others) = screen.commands();
    let here = || own.iter().chain(&others);
    let is_in = |table: &[Entry]| table.iter().any(|entry| entry.begins(line));
    let forms = || here().flat_map(|entry| entry.forms.iter().copied());
    let advice = if let Some(meant) = here().find(|entry| entry.begins(line)) {
        return format!(
            "That is not a command as it stands. Did you mean just '{}'?",
            meant.forms[0]
        )
        .into();
    } else if word.len() > 1 && is_in(&lobby::entries()) {
        "It works in the lobby: type 'lobby' first. A game in progress is kept.".to_owned()
    } else if is_in(&entries(host::COMMANDS)) {
        "Only the host can do that.".to_owned()
    } else if let Some(meant) = nearest(line, forms()).or_else(|| nearest(word, forms())) {
        format!("Did you mean '{meant}'?")
    } else if is_in(&entries(play::COMMANDS))
        || KINDS.iter().any(|kind| is_in(&entries(kind.commands)))
    {
        "It belongs to a game that you are not in. Type 'look' to see where you are.".to_owned()
    } else if line.contains('-') && ResumeCode::parse(line).is_some() {
        "If it is your resume code, type 'resume' before it, in the lobby.".to_owned()
    } else {
        "Type 'help' to see what you can do.".to_owned()
    };
    format!("'{}' is not a command here. {advice}", shorten(word, 20)).into()
}
