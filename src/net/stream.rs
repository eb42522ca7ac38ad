//! A session over a stream of bytes: TCP, or standard input and output.

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_util::codec::FramedRead;

use super::connection::{Transport, converse};
use super::json::{self, Object};
use super::layout::Terminal;
use super::telnet::{Frame, Telnet};
use crate::class::{Closing, Peer, School};
use crate::config::Probe;
use crate::session::{Entrance, Input, Notice, Reply, Session, WIDTHS};
use crate::text::Text;

/// The decoder empties this on every read, so it only has to hold a typical line or two.
const READ_BUFFER: usize = 256;
const DRAIN_TIME: Duration = Duration::from_millis(250);
const NEWLINE: &str = "\r\n";

pub async fn serve_tcp(mut socket: TcpStream, school: Arc<School>, peer: Peer) {
    {
        let (config, (reader, writer)) = (school.config(), socket.split());
        let telnet = Telnet::new(config.limits.line_bytes, config.telnet.probe);
        let mut stream = Stream::new(reader, writer, telnet);
        let mut session = stream.greet(Session::open(school, peer, Entrance::Terminal));
        converse(&mut stream, &mut session).await;
    }
    Box::pin(hang_up(socket)).await;
}

pub async fn serve_stdio(opened: (Session, Reply), line_bytes: usize) {
    let mut stream =
        Stream::new(tokio::io::stdin(), tokio::io::stdout(), Telnet::new(line_bytes, Probe::Never));
    stream.shows_color = Terminal::stdout().color;
    let mut session = stream.greet(opened);
    converse(&mut stream, &mut session).await;
}

/// Closing with unread input resets the connection, which can take the goodbye with it.
pub async fn hang_up(mut socket: TcpStream) {
    let drain = async {
        socket.shutdown().await?;
        tokio::io::copy(&mut socket, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(DRAIN_TIME, drain).await;
}

struct Stream<R, W> {
    input: FramedRead<R, Telnet>,
    writer: W,
    /// Freed as soon as it is sent, so that an idle connection holds no buffer.
    unsent: Vec<u8>,
    /// Known without asking the client.
    shows_color: bool,
    /// Whether the last thing sent was a prompt, with no line ending after it.
    is_at_prompt: bool,
}

impl<R: AsyncRead + Unpin, W: AsyncWrite + Unpin> Stream<R, W> {
    fn new(reader: R, writer: W, telnet: Telnet) -> Self {
        let input = FramedRead::with_capacity(reader, telnet, READ_BUFFER);
        Self { input, writer, unsent: Vec::new(), shows_color: false, is_at_prompt: false }
    }

    fn greet(&mut self, (session, greeting): (Session, Reply)) -> Session {
        self.queue_reply(&session, &greeting);
        session
    }

    fn terminal(&self, session: &Session) -> Terminal {
        let (settings, client) = (session.settings(), self.input.decoder().client());
        let width = settings
            .width
            .or(client.width)
            .map(|width| width.clamp(*WIDTHS.start(), *WIDTHS.end()));
        Terminal {
            width: width.map_or(Terminal::default().width, usize::from),
            color: settings.color.unwrap_or(self.shows_color || client.shows_color),
            reader: settings.reader,
            newline: NEWLINE,
        }
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        if self.unsent.is_empty() {
            self.unsent = bytes;
        } else {
            self.unsent.extend(bytes);
        }
    }

    fn queue_negotiation(&mut self) {
        let answers = self.input.decoder_mut().take_answers();
        self.queue(answers);
    }

    fn queue_json(&mut self, object: &Object) {
        let lead = if std::mem::take(&mut self.is_at_prompt) { NEWLINE } else { "" };
        self.queue([lead, &json::to_line(object), NEWLINE].concat().into_bytes());
    }

    fn queue_text(
        &mut self,
        session: &Session,
        text: &Text,
        leads_with_newline: bool,
        prompts: bool,
    ) {
        let mut out = String::with_capacity(1024);
        if leads_with_newline {
            out.push_str(NEWLINE);
        }
        self.terminal(session).write(text, &mut out);
        let mut out = out.into_bytes();
        if prompts {
            for part in [
                session.screen_name().as_bytes(),
                b"> ",
                self.input.decoder().client().prompt_mark(),
            ] {
                out.extend_from_slice(part);
            }
        }
        self.is_at_prompt = prompts;
        self.queue(out);
    }
}

impl<R: AsyncRead + Unpin, W: AsyncWrite + Unpin> Transport for Stream<R, W> {
    async fn receive(&mut self) -> Option<Input> {
        loop {
            let frame = self.input.next().await?.ok()?;
            self.queue_negotiation();
            match frame {
                Frame::Line(line) => return Some(Input::Line(line)),
                Frame::TooLong => return Some(Input::TooLong),
                Frame::EndOfFile => return Some(Input::Line("quit".to_owned())),
                Frame::Negotiation => self.flush().await.ok()?,
                Frame::Http => {
                    let hint = "\r\nThis port is for telnet and netcat. \
                                The web page has its own: ask the host.\r\n";
                    self.queue(hint.into());
                    return None;
                }
            }
        }
    }

    fn queue_reply(&mut self, session: &Session, reply: &Reply) {
        self.input.decoder_mut().set_quiet(session.wants_json());
        if session.wants_json() {
            return self.queue_json(&Object::reply(session, reply));
        }
        if reply.text.is_empty() && self.input.decoder().client().speaks_telnet {
            // The prompts for a pasted program then lie on top of each other, and not in a row.
            self.queue(b"\r\0".to_vec());
        }
        // The blank line sets a reply off from its command, and in a pipe ends the prompt's line.
        self.queue_text(session, &reply.text, !reply.text.is_empty(), reply.closing.is_none());
    }

    fn queue_notice(&mut self, session: &Session, notice: Notice, closing: Option<Closing>) {
        let text = &notice.text;
        if session.wants_json() {
            return self.queue_json(&Object::notice(session, text, notice.status, closing));
        }
        // A script counts prompts, one for each line that it sent. Only a telnet client, which
        // has a person behind it, gets its prompt again after a notice.
        let prompts = closing.is_none() && self.input.decoder().client().speaks_telnet;
        let is_a_screen = text.blocks().nth(1).is_some();
        self.queue_text(session, text, self.is_at_prompt || is_a_screen, prompts);
    }

    async fn flush(&mut self) -> io::Result<()> {
        // Not `write_all`, which forgets how far it got when it is cancelled.
        while !self.unsent.is_empty() {
            let written = self.writer.write(&self.unsent).await?;
            self.unsent.drain(..NonZero::new(written).ok_or(io::ErrorKind::WriteZero)?.get());
        }
        self.unsent = Vec::new();
        self.writer.flush().await
    }
}
