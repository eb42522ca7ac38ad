//! The lines that Up and Down bring back. They last as long as the connection.

use std::collections::VecDeque;

const MOST_LINES: usize = 100;
const MOST_BYTES: usize = 8 << 10;

#[derive(Default)]
pub struct History {
    /// The newest first.
    lines: VecDeque<String>,
    /// While browsing: which line is shown, and what was being typed before.
    browsing: Option<(usize, String)>,
}

impl History {
    pub fn add(&mut self, line: &str) {
        self.stop_browsing();
        if !line.trim().is_empty() && self.lines.front().is_none_or(|newest| newest != line) {
            self.lines.push_front(line.to_owned());
        }
        let mut bytes = 0;
        let fitting = self.lines.iter().take(MOST_LINES).take_while(|line| {
            bytes += line.len();
            bytes <= MOST_BYTES
        });
        self.lines.truncate(fitting.count().max(1));
    }

    pub fn older(&mut self, typed: &str) -> Option<String> {
        let next = self.browsing.as_ref().map_or(0, |(shown, _)| shown + 1);
        let line = self.lines.get(next)?;
        self.browsing.get_or_insert_with(|| (0, typed.to_owned())).0 = next;
        Some(line.clone())
    }

    pub fn newer(&mut self) -> Option<String> {
        let (shown, typed) = self.browsing.take()?;
        let Some(next) = shown.checked_sub(1) else { return Some(typed) };
        self.browsing = Some((next, typed));
        self.lines.get(next).cloned()
    }

    pub fn stop_browsing(&mut self) {
        self.browsing = None;
    }
}
