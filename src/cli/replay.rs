//! `questline replay`: a record played back, screen by screen.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::files;
use crate::game::{Move, Play, Record};
use crate::net::Terminal;
use crate::text::{Style, Text, decode};

/// Room for a record inside a long mail.
const MOST_BYTES: usize = 1 << 20;

pub fn replay(path: &Path) -> anyhow::Result<()> {
    let bytes = files::read_whole(path, MOST_BYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let record =
        Record::read(&decode(&bytes)).map_err(|damage| anyhow!("{}, {damage}", path.display()))?;
    let kind = record.setup.kind;
    let mut play = Play::start(record.setup).context("the record's setup is incomplete")?;
    let (terminal, mut out) = (Terminal::stdout(), io::stdout().lock());
    let mut print = |play: &Play, mut text: Text| {
        play.tell(text.gap());
        play.game().show(text.gap());
        out.write_all(terminal.render(&text).as_bytes())
    };
    print(&play, Text::default())?;
    for step in record.moves.chars().map(Move) {
        play.make(step).map_err(anyhow::Error::msg)?;
        let command = kind.moves().find(|(known, _)| *known == step).map_or("", |(_, name)| name);
        let mut text = Text::from(format!("{}> ", kind.name));
        text.add(Style::Command, command);
        print(&play, text)?;
    }
    Ok(())
}
