//! What a command gives back.

use super::screen::Screen;
use crate::hub::Closing;
use crate::store::StoreError;
use crate::text::{Style, Text};

pub type Answer = Result<Reply, Refusal>;

pub struct Reply {
    pub ok: bool,
    pub text: Text,
    /// For programs, in place of the screen's own state.
    pub state: Option<Box<serde_json::Value>>,
    /// Set if this is the last reply.
    pub closing: Option<Closing>,
    pub(super) next: Option<Box<Screen>>,
    pub(super) describes_screen: bool,
}

/// A command that changed nothing, and why.
pub struct Refusal(pub Text);

impl Reply {
    /// Ends the reply with a description of the screen, as `look` does.
    pub(super) fn and_look(self) -> Self {
        Self { describes_screen: true, ..self }
    }

    pub(super) fn and_go_to(self, screen: Screen) -> Self {
        Self { next: Some(Box::new(screen)), ..self }
    }

    pub(super) fn with_state(self, state: serde_json::Value) -> Self {
        Self { state: Some(Box::new(state)), ..self }
    }
}

impl Default for Reply {
    fn default() -> Self {
        Text::default().into()
    }
}

impl From<Text> for Reply {
    fn from(text: Text) -> Self {
        Self { ok: true, text, state: None, closing: None, next: None, describes_screen: false }
    }
}

impl From<&str> for Reply {
    fn from(words: &str) -> Self {
        Text::from(words).into()
    }
}

impl From<String> for Reply {
    fn from(words: String) -> Self {
        Text::from(words).into()
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self { ok: false, ..refusal.0.into() }
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self(Text::styled(Style::Strong, reason))
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        reason.as_str().into()
    }
}

impl From<StoreError> for Refusal {
    fn from(_: StoreError) -> Self {
        "That could not be saved, so it did not happen. Everything before it is safe. Try again \
         in a moment, and tell the host if it goes on: the disk may be full."
            .into()
    }
}
