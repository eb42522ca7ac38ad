//! The line codec: one port for telnet clients and for netcat.
//!
//! Each byte makes one transition, so it cannot matter where packets end. `parser` separates
//! telnet commands from data, `editor` makes lines of the data, and `options` answers the commands.

mod editor;
mod options;
mod parser;
#[cfg(test)]
mod tests;

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use crate::config::Probe;
pub use editor::whole_line;
use editor::{Edit, Editor};
pub use options::Client;
use options::Options;
use parser::{Parser, Piece, byte};

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Line(String),
    TooLong,
    /// Ctrl-D on an empty line.
    EndOfFile,
    /// The first line was a web request.
    Http,
    /// No line yet, but [`Telnet::take_answers`] has something to send.
    Negotiation,
}

pub struct Telnet {
    parser: Parser,
    editor: Editor,
    options: Options,
    /// Taken by the first line that is not empty.
    probe: Option<Probe>,
}

impl Telnet {
    pub fn new(line_bytes: usize, probe: Probe) -> Self {
        Self {
            parser: Parser::default(),
            editor: Editor::new(line_bytes),
            options: Options::default(),
            probe: Some(probe),
        }
    }

    pub fn client(&self) -> &Client {
        &self.options.client
    }

    /// Telnet commands to send, ahead of any text.
    pub fn take_answers(&mut self) -> Vec<u8> {
        self.options.take_answers()
    }

    /// Stops negotiating, for a program that reads JSON.
    pub fn set_quiet(&mut self, is_quiet: bool) {
        self.options.is_quiet = is_quiet;
    }

    fn feed(&mut self, input: u8) -> Option<Edit> {
        match self.parser.feed(input)? {
            Piece::Data(data) => return self.editor.feed(data),
            Piece::Command(byte::END_OF_FILE) => return self.editor.end_of_file(),
            Piece::Command(byte::ERASE_CHARACTER) => self.editor.erase_character(),
            Piece::Command(byte::ERASE_LINE) => self.editor.erase_line(),
            Piece::Command(byte::INTERRUPT | byte::SUSPEND | byte::ABORT) => {
                self.editor.erase_line();
                self.options.note_interrupt();
            }
            Piece::Command(_) => {}
            Piece::Negotiation { verb, option } => self.options.negotiate(verb, option),
            Piece::Subnegotiation(bytes) => self.options.subnegotiate(bytes),
        }
        None
    }

    /// `looks_typed` says that the line came as a person's telnet client sends one.
    fn frame(&mut self, edit: Edit, looks_typed: bool) -> Frame {
        let (line, is_too_long) = match edit {
            Edit::Line(line) => (line, false),
            Edit::TooLong(start) => (start, true),
            Edit::EndOfFile => return Frame::EndOfFile,
        };
        if let Some(probe) = self.probe.take_if(|_| !line.trim().is_empty()) {
            if is_http(&line, is_too_long) {
                return Frame::Http;
            }
            let is_wanted = probe == Probe::Always || (probe == Probe::Auto && looks_typed);
            if is_wanted && !line.trim().eq_ignore_ascii_case("json") {
                self.options.probe();
            }
        }
        if is_too_long { Frame::TooLong } else { Frame::Line(line) }
    }
}

impl Decoder for Telnet {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        let typed_before = self.editor.length();
        while let Some(&next) = input.first() {
            input.advance(1);
            let typed = self.editor.length();
            if let Some(edit) = self.feed(next) {
                let is_script = !matches!(input[..], [] | [b'\n' | 0]);
                let is_key_by_key = typed == typed_before;
                return Ok(Some(self.frame(edit, next == b'\r' && !is_script && !is_key_by_key)));
            }
        }
        Ok(self.options.has_answers().then_some(Frame::Negotiation))
    }

    /// A last line without an ending still counts, as from `printf look | nc`.
    fn decode_eof(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        Ok(self.decode(input)?.or_else(|| self.editor.finish().map(|edit| self.frame(edit, false))))
    }
}

/// A page can make a browser send a request here, and its headers and body must not be played.
fn is_http(line: &str, is_cut_short: bool) -> bool {
    let Some((method, rest)) = line.split_once(' ') else { return false };
    let has_version = rest.rsplit(' ').next().is_some_and(|last| last.starts_with("HTTP/"));
    method.bytes().all(|letter| letter.is_ascii_uppercase())
        && (has_version || (is_cut_short && rest.starts_with('/')))
}

/// The lines and the telnet answers that `pieces` give, each piece being one read.
#[cfg(any(test, fuzzing))]
pub fn decode_in_pieces<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
    probe: Probe,
) -> (Vec<Frame>, Vec<u8>) {
    let (mut telnet, mut frames, mut answers) = (Telnet::new(64, probe), Vec::new(), Vec::new());
    for piece in pieces {
        let mut input = BytesMut::from(piece);
        while let Ok(Some(frame)) = telnet.decode(&mut input) {
            answers.extend(telnet.take_answers());
            frames.extend(Some(frame).filter(|frame| *frame != Frame::Negotiation));
        }
    }
    (frames, answers)
}
