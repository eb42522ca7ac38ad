//! The buttons that the web page shows, taken from the screens' command tables.

use serde::Serialize;

use crate::command::{Command, Entry};

#[derive(Serialize)]
pub struct Button {
    /// The line to send, which is also the label.
    command: String,
    help: &'static str,
    /// One of the screen's actions, as opposed to a way to ask or leave.
    primary: bool,
    enabled: bool,
}

impl Button {
    /// A refused action keeps its button, disabled, so that the others stay where they were.
    pub fn primary(entry: Entry, enabled: bool) -> Self {
        Self { command: entry.forms[0].to_owned(), help: entry.help, primary: true, enabled }
    }

    pub fn other(command: String, help: &'static str) -> Self {
        Self { command, help, primary: false, enabled: true }
    }

    /// For those of a table's commands that have a button, and that are of use right now.
    pub fn others<A: Copy>(
        table: &[Command<A>],
        is_of_use: impl Fn(A) -> bool,
    ) -> impl Iterator<Item = Self> {
        let offered =
            table.iter().filter(move |command| command.has_button && is_of_use(command.action));
        offered.map(|command| Self::other(command.name().to_owned(), command.help))
    }
}
