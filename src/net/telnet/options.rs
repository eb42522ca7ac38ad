//! Which telnet options we want, and what we learn from them.
//!
//! We ask for the window size and the terminal type, offer end-of-record marks, and refuse all
//! else. Above all we never offer to echo, which would take away the client's own line editing.

use super::parser::byte::{DO, DONT, END_OF_RECORD, GO_AHEAD, IAC, SUB_BEGIN, SUB_END, WILL, WONT};

const TIMING_MARK: u8 = 6;
const TERMINAL_TYPE: u8 = 24;
const MARK_RECORDS: u8 = 25;
const WINDOW_SIZE: u8 = 31;
const TYPE_IS: u8 = 0;
const SEND_TYPE: u8 = 1;

#[derive(Default)]
pub struct Client {
    pub speaks_telnet: bool,
    pub width: Option<u16>,
    pub shows_color: bool,
    marks_records: bool,
}

impl Client {
    /// Tells a MUD client that a line without an ending is a prompt.
    pub fn prompt_mark(&self) -> &'static [u8] {
        match (self.speaks_telnet, self.marks_records) {
            (false, _) => &[],
            (true, false) => &[IAC, GO_AHEAD],
            (true, true) => &[IAC, END_OF_RECORD],
        }
    }
}

#[derive(Default)]
pub struct Options {
    pub client: Client,
    pub is_quiet: bool,
    answers: Vec<u8>,
    /// Every (verb, option) sent so far. Sending none twice is what rules out a loop.
    said: Vec<(u8, u8)>,
    has_made_offers: bool,
    was_interrupted: bool,
}

impl Options {
    pub fn has_answers(&self) -> bool {
        !self.answers.is_empty() || self.owes_offers()
    }

    /// Our own offers come after the answers to all that the client sent in one go.
    pub fn take_answers(&mut self) -> Vec<u8> {
        if self.owes_offers() {
            self.has_made_offers = true;
            for (verb, option) in [(DO, WINDOW_SIZE), (DO, TERMINAL_TYPE), (WILL, MARK_RECORDS)] {
                self.say_once(verb, option, &[IAC, verb, option]);
            }
        }
        std::mem::take(&mut self.answers)
    }

    /// Asks for the window size, then blanks out what netcat would show of the question.
    pub fn probe(&mut self) {
        if !self.client.speaks_telnet {
            self.say_once(DO, WINDOW_SIZE, &[IAC, DO, WINDOW_SIZE, b'\r', b' ', b' ', b' ', b'\r']);
        }
    }

    pub fn note_interrupt(&mut self) {
        self.was_interrupted = true;
    }

    pub fn negotiate(&mut self, verb: u8, option: u8) {
        // A refusal of something that we never asked for calls for no word at all.
        self.client.speaks_telnet |= matches!(verb, WILL | DO) || self.said.contains(&(DO, option));
        match (verb, option) {
            (DO, TIMING_MARK) => self.mark_time(),
            (DO | DONT, MARK_RECORDS) => self.client.marks_records = verb == DO,
            (WILL, TERMINAL_TYPE) => {
                self.say_once(DO, option, &[IAC, DO, option]);
                self.say_once(
                    SUB_BEGIN,
                    option,
                    &[IAC, SUB_BEGIN, option, SEND_TYPE, IAC, SUB_END],
                );
            }
            (WILL, WINDOW_SIZE) => {}
            (WILL, _) => self.say_once(DONT, option, &[IAC, DONT, option]),
            (DO, _) => self.say_once(WONT, option, &[IAC, WONT, option]),
            _ => {}
        }
    }

    pub fn subnegotiate(&mut self, bytes: &[u8]) {
        match *bytes {
            [WINDOW_SIZE, high, low, _, _] => {
                self.client.width =
                    Some(u16::from_be_bytes([high, low])).filter(|width| *width > 0);
            }
            [TERMINAL_TYPE, TYPE_IS, ref name @ ..] => {
                let plain: [&[u8]; 3] = [b"", b"dumb", b"unknown"];
                self.client.shows_color =
                    !plain.iter().any(|plain| name.eq_ignore_ascii_case(plain));
            }
            _ => {}
        }
    }

    /// After Ctrl-C a client discards all output until this answer, so it is given every time.
    fn mark_time(&mut self) {
        self.answers.extend([IAC, WILL, TIMING_MARK]);
        if std::mem::take(&mut self.was_interrupted) && !self.is_quiet {
            self.answers.extend(b"\r\n(To leave, type quit.)\r\n");
        }
    }

    fn owes_offers(&self) -> bool {
        self.client.speaks_telnet && !self.has_made_offers && !self.is_quiet
    }

    fn say_once(&mut self, verb: u8, option: u8, bytes: &[u8]) {
        if !self.is_quiet && !self.said.contains(&(verb, option)) {
            self.said.push((verb, option));
            self.answers.extend(bytes);
        }
    }
}
