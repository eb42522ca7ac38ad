//! A session over a WebSocket: a message is a line, and each answer is a JSON object with what
//! the page needs to draw it.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::response::Response;
use futures_util::SinkExt;
use serde::Serialize;

use super::{Caller, Site};
use crate::class::Closing;
use crate::net::connection::{Received, Transport, converse};
use crate::net::console::whole_line;
use crate::net::json::{self, Object};
use crate::net::layout::Terminal;
use crate::session::{Button, Entrance, Input, Notice, Reply, Session};
use crate::text::{Block, Paragraph, Style, Text};

/// A line somewhat over the limit gets the usual error. Far past it, the connection is closed.
const LINES_IN_LARGEST_MESSAGE: usize = 8;
const CLOSING_TIME: Duration = Duration::from_millis(250);

pub fn accept(
    upgrade: WebSocketUpgrade,
    site: &Site,
    caller: Caller,
    entrance: Entrance,
) -> Response {
    let (school, is_running) = (site.school.clone(), site.sessions.token());
    let line_bytes = school.config().limits.line_bytes;
    let largest = line_bytes * LINES_IN_LARGEST_MESSAGE;
    let upgrade = upgrade
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_message_size(largest)
        .max_frame_size(largest);
    upgrade.on_upgrade(async move |socket| {
        let mut page =
            Page { socket, unsent: VecDeque::new(), line_bytes, close_code: close_code::NORMAL };
        let (mut session, greeting) = Session::open(school, caller.peer, entrance);
        if entrance != Entrance::ReturningPage {
            page.queue_reply(&session, &greeting);
        }
        converse(&mut page, &mut session).await;
        drop(session);
        let _ = tokio::time::timeout(CLOSING_TIME, page.close()).await;
        drop((caller, is_running));
    })
}

struct Page {
    socket: WebSocket,
    unsent: VecDeque<String>,
    line_bytes: usize,
    close_code: u16,
}

#[derive(Serialize)]
struct Frame {
    #[serde(flatten)]
    object: Object,
    lines: Vec<Line>,
    buttons: Vec<Button>,
    name: String,
    code: Option<String>,
    color: bool,
}

/// The browser wraps prose by itself, and scales a picture to fit.
#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Prose { spans: Vec<(Style, String)>, indent: usize },
    Picture { rows: Vec<Line>, spoken: String },
}

impl Page {
    fn queue(&mut self, session: &Session, object: Object, text: &Text) {
        let settings = session.settings();
        let columns = settings.width.map_or(Terminal::default().width, usize::from);
        self.unsent.push_back(json::to_line(&Frame {
            object,
            lines: lines(text, if settings.reader == Some(true) { 0 } else { columns }),
            buttons: session.buttons(),
            name: session.name(),
            code: session.resume_code().map(|code| code.to_string()),
            color: settings.color.unwrap_or(true),
        }));
    }

    /// Waits for the client's own closing, so that unread input does not reset the connection.
    async fn close(mut self) {
        let frame = CloseFrame { code: self.close_code, reason: Default::default() };
        if self.socket.send(Message::Close(Some(frame))).await.is_ok() {
            while let Some(Ok(_)) = self.socket.recv().await {}
        }
    }
}

impl Transport for Page {
    async fn receive(&mut self) -> Option<Received> {
        loop {
            let message =
                self.socket.recv().await?.inspect_err(|_| self.close_code = close_code::SIZE);
            match message.ok()? {
                message @ (Message::Text(_) | Message::Binary(_)) => {
                    let line = whole_line(&message.into_data(), self.line_bytes);
                    return Some(Received::Input(line.map_or(Input::TooLong, Input::Line)));
                }
                // The library queues a pong, which must go out before more pings are read.
                Message::Ping(_) => self.socket.flush().await.ok()?,
                Message::Pong(_) => {}
                Message::Close(_) => return None,
            }
        }
    }

    fn queue_reply(&mut self, session: &Session, reply: &Reply) {
        self.queue(session, Object::reply(session, reply), &reply.text);
    }

    fn queue_notice(&mut self, session: &Session, notice: Notice, closing: Option<Closing>) {
        let Notice { text, status, .. } = notice;
        self.queue(session, Object::notice(session, &text, status, closing), &text);
    }

    async fn flush(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            // A message leaves the queue only when the socket can take it, so cancelling loses none.
            std::future::poll_fn(|context| self.socket.poll_ready_unpin(context))
                .await
                .map_err(io::Error::other)?;
            let message = Message::text(self.unsent.pop_front().unwrap_or_default());
            self.socket.start_send_unpin(message).map_err(io::Error::other)?;
        }
        self.socket.flush().await.map_err(io::Error::other)
    }
}

fn lines(text: &Text, columns: usize) -> Vec<Line> {
    let line = |block| match block {
        Block::Paragraph(paragraph) => prose(&paragraph),
        Block::Picture(picture) => match picture.draw(columns) {
            Some(drawing) => {
                Line::Picture { rows: lines(&drawing, columns), spoken: picture.speak() }
            }
            None => Line::Prose { spans: vec![(Style::Plain, picture.speak())], indent: 0 },
        },
    };
    text.blocks().map(line).collect()
}

fn prose(paragraph: &Paragraph) -> Line {
    let pieces = paragraph.pieces(0..paragraph.words().len());
    Line::Prose {
        spans: pieces.map(|(style, piece)| (style, piece.to_owned())).collect(),
        indent: paragraph.indent,
    }
}
