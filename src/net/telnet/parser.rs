//! Separating telnet commands (RFC 854 and 855) from data.

/// Enough for a MUD client's list of the GMCP modules that it supports.
const LONGEST_SUBNEGOTIATION: usize = 4 << 10;

pub mod byte {
    pub const END_OF_FILE: u8 = 236;
    pub const SUSPEND: u8 = 237;
    pub const ABORT: u8 = 238;
    pub const END_OF_RECORD: u8 = 239;
    pub const SUB_END: u8 = 240;
    pub const INTERRUPT: u8 = 244;
    pub const ARE_YOU_THERE: u8 = 246;
    pub const ERASE_CHARACTER: u8 = 247;
    pub const ERASE_LINE: u8 = 248;
    pub const GO_AHEAD: u8 = 249;
    pub const SUB_BEGIN: u8 = 250;
    pub const WILL: u8 = 251;
    pub const WONT: u8 = 252;
    pub const DO: u8 = 253;
    pub const DONT: u8 = 254;
    /// "Interpret as command".
    pub const IAC: u8 = 255;
}

pub enum Piece {
    Data(u8),
    Command(u8),
    Negotiation {
        verb: u8,
        option: u8,
    },
    /// The option, then its bytes.
    Subnegotiation(Vec<u8>),
}

#[derive(Default)]
pub struct Parser {
    state: State,
    subnegotiation: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Sub,
    SubCommand,
}

impl Parser {
    pub fn is_negotiating(&self) -> bool {
        !matches!(self.state, State::Data)
    }

    pub fn feed(&mut self, input: u8) -> Option<Piece> {
        use byte::{DONT, END_OF_FILE, IAC, SUB_BEGIN, SUB_END, WILL};
        let (state, piece) = match (self.state, input) {
            (State::Data, IAC) => (State::Command, None),
            (State::Data, _) | (State::Command, IAC) => (State::Data, Some(Piece::Data(input))),
            (State::Command, WILL..=DONT) => (State::Option { verb: input }, None),
            (State::Command, SUB_BEGIN) => (State::Sub, None),
            (State::Command, END_OF_FILE..) => (State::Data, Some(Piece::Command(input))),
            // No command, so the IAC was a stray byte, and must not eat a line ending.
            (State::Command, _) => (State::Data, Some(Piece::Data(input))),
            (State::Option { verb }, option) => {
                (State::Data, Some(Piece::Negotiation { verb, option }))
            }
            (State::Sub, IAC) => (State::SubCommand, None),
            (State::SubCommand, SUB_END) => {
                let whole = Some(std::mem::take(&mut self.subnegotiation))
                    .filter(|all| all.len() <= LONGEST_SUBNEGOTIATION);
                (State::Data, whole.map(Piece::Subnegotiation))
            }
            (State::Sub | State::SubCommand, _) => {
                if self.subnegotiation.len() <= LONGEST_SUBNEGOTIATION {
                    self.subnegotiation.push(input);
                }
                (State::Sub, None)
            }
        };
        self.state = state;
        piece
    }
}
