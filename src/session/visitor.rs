//! What a visitor carries from screen to screen.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::class::{Class, Peer, School, Seat, Sweep};
use crate::player::{ResumeCode, Settings};
use crate::text::{Style, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    Terminal,
    /// The web page, which keeps the resume code on the player's behalf.
    Page,
    /// The web page about to resume, whose passing visit is no arrival.
    ReturningPage,
    /// The host's page, whose key the transport has checked.
    HostPage,
}

pub struct Visitor {
    pub school: Arc<School>,
    pub seat: Seat,
    pub peer: Peer,
    pub entrance: Entrance,
    pub wants_json: bool,
    /// Whether they have typed their resume code, or been shown it.
    pub knows_code: AtomicBool,
    /// The clean-up that a host has been asked to confirm.
    pub sweep: Option<Box<Sweep>>,
}

impl Visitor {
    pub fn class(&self) -> &Class {
        self.seat.class()
    }

    /// Whether a program reads what is sent: a script, or a page.
    pub fn is_program(&self) -> bool {
        self.wants_json || self.entrance != Entrance::Terminal
    }

    /// A page or an SSH key resumes by itself, so what its player has just set is worth storing at once.
    pub async fn register_if_code_is_kept(&mut self) {
        let is_kept = self.entrance != Entrance::Terminal || self.seat.key().is_some();
        // Never at the gate: a resume code is a way past it.
        if is_kept && self.seat.is_inside() {
            // The setting holds for this visit anyway, and the first game tries again.
            let _ = self.seat.register().await;
        }
    }

    pub async fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.seat.change_settings(change).await;
        self.register_if_code_is_kept().await;
    }

    /// A stored name is kept for its player, who must be able to come back to it.
    pub fn show_code_if_named(&self, text: &mut Text) {
        if !self.knows_code.load(Ordering::Relaxed)
            && let Some(code) = self.seat.code()
            && self.seat.name() != self.seat.id().alias()
        {
            self.show_code(code, text);
        }
    }

    pub fn show_code(&self, code: ResumeCode, text: &mut Text) {
        self.knows_code.store(true, Ordering::Relaxed);
        if self.school.data_folder().is_some() {
            text.gap().say("Resume code: ").add(Style::Strong, code.to_string());
            text.line(
                Style::Dim,
                match self.seat.key() {
                    Some(_) => {
                        "Your SSH key brings you back by itself. Anywhere else, type 'resume CODE'."
                    }
                    None => {
                        "Note it down. With 'resume CODE' you can carry on later, from anywhere."
                    }
                },
            );
        }
    }
}
