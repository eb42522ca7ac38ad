//! MSSP: what a crawler for a list of MUDs may know of this server.

use crate::class::Census;
use crate::net::console::NEWLINE;

/// The line that asks without telnet.
pub const REQUEST: &str = "MSSP-REQUEST";
const VARIABLE: char = '\x01';
const VALUE: char = '\x02';

pub fn subnegotiation(census: Census) -> String {
    variables(census).map(|(name, value)| format!("{VARIABLE}{name}{VALUE}{value}")).collect()
}

pub fn plain_reply(census: Census) -> String {
    let lines: String =
        variables(census).map(|(name, value)| format!("{name}\t{value}{NEWLINE}")).collect();
    format!("{NEWLINE}MSSP-REPLY-START{NEWLINE}{lines}MSSP-REPLY-END{NEWLINE}")
}

fn variables(census: Census) -> impl Iterator<Item = (&'static str, String)> {
    let fixed = [
        ("CODEBASE", concat!("Questline ", env!("CARGO_PKG_VERSION"))),
        ("FAMILY", "Custom"),
        ("GENRE", "Fantasy"),
        ("LANGUAGE", "English"),
        ("ANSI", "1"),
        ("GMCP", "1"),
        ("UTF-8", "1"),
    ];
    let required = [
        ("NAME", "Questline".to_owned()),
        ("PLAYERS", census.players.to_string()),
        ("UPTIME", census.started.as_second().to_string()),
    ];
    required.into_iter().chain(fixed.map(|(name, value)| (name, value.to_owned())))
}
