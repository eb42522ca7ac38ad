//! Putting a session's words on a stream, in the form that its client can take.

use super::Stream;
use crate::class::{Closing, Line};
use crate::net::console::{Echo, NEWLINE};
use crate::net::json::{self, Object};
use crate::net::layout::Terminal;
use crate::net::telnet::Telnet;
use crate::session::{Session, WIDTHS};
use crate::text::{Style, Text};

const MOST_CHOICES: usize = 40;

impl<P> Stream<P> {
    /// Settles who echoes, and tells a MUD client what has changed.
    pub(super) fn follow(&mut self, session: &Session, closing: Option<Closing>) {
        let (client, is_json) = (&self.console.client, session.wants_json());
        let wants_editor = client.is_terminal
            && session.wants_editor()
            && !(is_json || self.terminal(session).reader || closing.is_some());
        let is_raw = client.is_raw;
        let follow = |telnet: &mut Telnet| telnet.follow(session, wants_editor, &mut self.console);
        let echo = match self.telnet.as_mut().map_or(is_raw, follow) {
            false => Echo::Client,
            true if wants_editor => Echo::Editor,
            true if is_json => Echo::Reluctant,
            true => Echo::Plain,
        };
        self.console.set_echo(echo);
        self.console.takes_lines = session.takes_lines(self.console.before_cursor());
    }

    fn terminal(&self, session: &Session) -> Terminal {
        let (settings, client) = (session.settings(), &self.console.client);
        let width = settings
            .width
            .or(client.width)
            .map(|width| width.clamp(*WIDTHS.start(), *WIDTHS.end()));
        Terminal {
            width: width.map_or(Terminal::default().width, usize::from),
            color: settings.color.unwrap_or(client.shows_color),
            reader: settings.reader.unwrap_or(client.reads_aloud),
            newline: NEWLINE,
        }
    }

    pub(super) fn print_json(&mut self, object: &Object) {
        let lead = if self.console.is_row_begun() { NEWLINE } else { "" };
        self.console.print([lead, &json::to_line(object), NEWLINE].concat());
        self.console.prompt("");
    }

    pub(super) fn print(&mut self, session: &Session, text: &Text, leads_with_newline: bool) {
        let mut lines = String::with_capacity(1024);
        if leads_with_newline {
            lines.push_str(NEWLINE);
        }
        self.terminal(session).write(text, &mut lines);
        self.console.print(lines);
    }

    pub(super) fn prompt(&mut self, session: &Session) {
        self.console.prompt(session.screen_name());
        if let Some(telnet) = &self.telnet
            && self.console.client.speaks_telnet
            && !self.console.is_echoing()
        {
            self.console.send(telnet.prompt_mark());
        }
    }

    /// What a MUD client gets as data, beside the words.
    pub(super) fn relay(&mut self, text: &Text, said: Option<&Line>, closing: Option<Closing>) {
        let Some(telnet) = &mut self.telnet else { return };
        if let Some(line) = said {
            telnet.relay_talk(line, text, &mut self.console);
        }
        if closing.is_some() {
            telnet.say_goodbye(&mut self.console);
        }
    }

    pub(super) fn complete(&mut self, session: &Session) {
        let (from, mut words) = session.completions(self.console.before_cursor());
        if self.console.complete(from, &words) || words.is_empty() {
            return;
        }
        let more = words.drain(words.len().min(MOST_CHOICES)..).count();
        words.extend((more > 0).then(|| format!("and {more} more")));
        self.print(session, &Text::styled(Style::Dim, words.join(", ")), false);
        self.prompt(session);
    }
}
