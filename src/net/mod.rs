//! Transports: the telnet codec, ANSI and JSON rendering, byte streams and the web.
//!
//! Nothing here knows a game.

mod admission;
mod connection;
mod json;
mod layout;
mod stream;
mod telnet;
pub mod web;

pub use admission::{Admission, Full, Ticket};
pub use layout::Terminal;
pub use stream::{hang_up, serve_stdio, serve_tcp};
#[cfg(fuzzing)]
pub use telnet::decode_in_pieces;
