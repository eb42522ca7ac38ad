//! Making clean lines of typed bytes: four kinds of Enter, Backspace, and escape sequences.

use crate::text::clean;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

pub enum Edit {
    Line(String),
    /// With as much of it as was kept.
    TooLong(String),
    EndOfFile,
}

pub struct Editor {
    line: Vec<u8>,
    most_bytes: usize,
    is_too_long: bool,
    /// An LF now only completes the Enter that has already been acted on.
    is_after_cr: bool,
    sequence: Sequence,
}

/// Where we are in an escape sequence, such as an arrow key's.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    None,
    Begun,
    /// After `ESC [` or `ESC O`, up to a final letter.
    Parameters,
    /// After `ESC ]` and its like, up to a bell or `ESC \`.
    Text,
}

impl Editor {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            line: Vec::new(),
            most_bytes,
            is_too_long: false,
            is_after_cr: false,
            sequence: Sequence::None,
        }
    }

    pub fn length(&self) -> usize {
        self.line.len()
    }

    pub fn feed(&mut self, byte: u8) -> Option<Edit> {
        let is_after_cr = std::mem::replace(&mut self.is_after_cr, byte == b'\r');
        self.sequence = match (self.sequence, byte) {
            (_, b'\n') if is_after_cr => return None,
            (_, b'\r' | b'\n') => return Some(self.take_line()),
            (_, ESCAPE) => Sequence::Begun,
            (Sequence::Begun, b'[' | b'O' | b' '..=b'/') | (Sequence::Parameters, b' '..=b'?') => {
                Sequence::Parameters
            }
            (Sequence::Begun, b']' | b'P' | b'X' | b'^' | b'_') => Sequence::Text,
            (Sequence::Begun | Sequence::Parameters, b'0'..=b'~') | (Sequence::Text, BELL) => {
                Sequence::None
            }
            (Sequence::Text, b' '..) => Sequence::Text,
            (_, CTRL_D) => return self.end_of_file(),
            _ => {
                self.type_byte(byte);
                Sequence::None
            }
        };
        None
    }

    pub fn end_of_file(&self) -> Option<Edit> {
        self.line.is_empty().then_some(Edit::EndOfFile)
    }

    /// The unfinished line, if there is one.
    pub fn finish(&mut self) -> Option<Edit> {
        (!self.line.is_empty()).then(|| self.take_line())
    }

    pub fn erase_character(&mut self) {
        let tail = &self.line[self.line.len().saturating_sub(4)..];
        let last = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let length = last.and_then(|chunk| chunk.valid().chars().last()).map_or(1, char::len_utf8);
        if !self.is_too_long {
            self.line.truncate(self.line.len().saturating_sub(length));
        }
    }

    pub fn erase_line(&mut self) {
        (self.line, self.is_too_long, self.sequence) = (Vec::new(), false, Sequence::None);
    }

    fn type_byte(&mut self, byte: u8) {
        match byte {
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_C | CTRL_U => self.erase_line(),
            b'\t' | b' '.. if self.line.len() < self.most_bytes => self.line.push(byte),
            b'\t' | b' '.. => self.is_too_long = true,
            _ => {}
        }
    }

    fn take_line(&mut self) -> Edit {
        let (bytes, is_too_long) = (std::mem::take(&mut self.line), self.is_too_long);
        self.erase_line();
        let line =
            clean(&String::from_utf8(bytes).unwrap_or_else(|error| with_latin_1(error.as_bytes())));
        if is_too_long { Edit::TooLong(line) } else { Edit::Line(line) }
    }
}

/// What is not UTF-8 most likely comes from an older Western terminal.
fn with_latin_1(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().map(|byte| char::from(*byte)))
        })
        .collect()
}

/// A message that is one line by definition, cleaned as a typed one is. `None` if too long.
pub fn whole_line(message: &[u8], most_bytes: usize) -> Option<String> {
    let mut editor = Editor::new(most_bytes);
    for &byte in message.trim_ascii_end() {
        editor.feed(if matches!(byte, b'\r' | b'\n') { b' ' } else { byte });
    }
    if let Edit::Line(line) = editor.take_line() { Some(line) } else { None }
}
