//! A session over a stream of bytes: telnet, netcat, SSH, or standard input and output.

use std::io;
use std::num::NonZero;
use std::time::Duration;

use bytes::{Buf, BytesMut};
use tokio::time::{Instant, timeout_at};

use super::connection::{Received, Transport};
use super::console::{Console, Echo, NEWLINE, Typed};
use super::json::{self, Object};
use super::layout::Terminal;
use super::pipe::Pipe;
use super::refusal;
use super::telnet::{Frame, Telnet, mssp_reply};
use crate::class::{Closing, Line};
use crate::session::{Input, Notice, Reply, Session, WIDTHS};
use crate::text::{Style, Text};

/// The decoder empties this before each read, so it only has to hold a typical line or two.
const READ_BUFFER: usize = 256;
/// How long the first reply waits for a probed client to show that it speaks telnet. One that does
/// not is kept waiting for too short a time to notice, and only once.
const FIRST_ANSWER: Duration = Duration::from_millis(80);
/// How long it then waits for the rest of that client's answers.
const ALL_ANSWERS: Duration = Duration::from_millis(500);
const MOST_CHOICES: usize = 40;

pub struct Stream<P> {
    pipe: P,
    input: BytesMut,
    /// `None` where the pipe has a protocol of its own.
    telnet: Option<Telnet>,
    console: Console,
    /// A first line, and since when it has waited for the client to tell its width and terminal.
    held: Option<Box<(Typed, Instant)>>,
    errand: Option<Errand>,
    is_ended: bool,
}

/// What [`Transport::attend`] has to do, beside bringing the client up to date.
enum Errand {
    Complete,
    AnswerCrawler,
}

impl<P: Pipe> Stream<P> {
    pub fn new(pipe: P, telnet: Option<Telnet>, console: Console) -> Self {
        let input = BytesMut::with_capacity(READ_BUFFER);
        Self { pipe, input, telnet, console, held: None, errand: None, is_ended: false }
    }

    /// Queues the greeting, and gives the session back.
    pub fn greet(&mut self, (session, greeting): (Session, Reply)) -> Session {
        self.queue_reply(&session, &greeting);
        session
    }

    fn decode(&mut self) -> Option<Frame> {
        let Self { input, console, is_ended, .. } = self;
        if let Some(telnet) = &mut self.telnet {
            return telnet
                .decode(input, console)
                .or_else(|| is_ended.then(|| telnet.finish(console))?);
        }
        let mut typed = None;
        while typed.is_none() && input.has_remaining() {
            typed = console.feed(input.get_u8());
        }
        typed.or_else(|| is_ended.then(|| console.finish())?).map(Frame::Typed)
    }

    async fn read(&mut self) {
        self.input.reserve(READ_BUFFER);
        self.is_ended = !self.pipe.read(&mut self.input, &mut self.console).await;
    }

    /// Gives the held line once the client has answered, typed on, or had its time.
    async fn release(&mut self, since: Instant) -> Option<Received> {
        let telnet = self.telnet.as_mut()?;
        if telnet.negotiate(&mut self.input, &mut self.console) && !self.is_ended {
            let patience =
                if self.console.client.speaks_telnet { ALL_ANSWERS } else { FIRST_ANSWER };
            if !self.console.unsent.is_empty()
                || timeout_at(since + patience, self.read()).await.is_ok()
            {
                return Some(Received::Errand);
            }
        }
        let (typed, _) = *self.held.take()?;
        Some(self.received(typed))
    }

    fn received(&mut self, typed: Typed) -> Received {
        match typed {
            Typed::Line(line) => Received::Input(Input::Line(line)),
            Typed::TooLong(_) => Received::Input(Input::TooLong),
            Typed::EndOfFile => Received::Input(Input::Line("quit".to_owned())),
            Typed::Completion => self.ask_for(Errand::Complete),
        }
    }

    fn ask_for(&mut self, errand: Errand) -> Received {
        self.errand = Some(errand);
        Received::Errand
    }

    /// Settles who echoes, and tells a MUD client what has changed.
    fn follow(&mut self, session: &Session, closing: Option<Closing>) {
        let (client, is_json) = (&self.console.client, session.wants_json());
        let wants_editor = client.is_terminal
            && session.wants_editor()
            && !(is_json || self.terminal(session).reader || closing.is_some());
        let is_raw = client.is_raw;
        let follow = |telnet: &mut Telnet| telnet.follow(session, wants_editor, &mut self.console);
        let echo = match self.telnet.as_mut().map_or(is_raw, follow) {
            false => Echo::Client,
            true if wants_editor => Echo::Editor,
            true if is_json => Echo::Reluctant,
            true => Echo::Plain,
        };
        self.console.set_echo(echo);
        self.console.takes_lines = session.takes_lines();
    }

    fn terminal(&self, session: &Session) -> Terminal {
        let (settings, client) = (session.settings(), &self.console.client);
        let width = settings
            .width
            .or(client.width)
            .map(|width| width.clamp(*WIDTHS.start(), *WIDTHS.end()));
        Terminal {
            width: width.map_or(Terminal::default().width, usize::from),
            color: settings.color.unwrap_or(client.shows_color),
            reader: settings.reader.unwrap_or(client.reads_aloud),
            newline: NEWLINE,
        }
    }

    fn print_json(&mut self, object: &Object) {
        let lead = if self.console.is_row_begun() { NEWLINE } else { "" };
        self.console.print([lead, &json::to_line(object), NEWLINE].concat());
        self.console.prompt("");
    }

    fn print(&mut self, session: &Session, text: &Text, leads_with_newline: bool) {
        let mut lines = String::with_capacity(1024);
        if leads_with_newline {
            lines.push_str(NEWLINE);
        }
        self.terminal(session).write(text, &mut lines);
        self.console.print(lines);
    }

    fn prompt(&mut self, session: &Session) {
        self.console.prompt(session.screen_name());
        if let Some(telnet) = &self.telnet
            && self.console.client.speaks_telnet
            && !self.console.is_echoing()
        {
            self.console.send(telnet.prompt_mark());
        }
    }

    /// What a MUD client gets as data, beside the words.
    fn relay(&mut self, text: &Text, said: Option<&Line>, closing: Option<Closing>) {
        let Some(telnet) = &mut self.telnet else { return };
        if let Some(line) = said {
            telnet.relay_talk(line, text, &mut self.console);
        }
        if closing.is_some() {
            telnet.say_goodbye(&mut self.console);
        }
    }

    fn complete(&mut self, session: &Session) {
        let (from, mut words) = session.completions(self.console.before_cursor());
        if self.console.complete(from, &words) || words.is_empty() {
            return;
        }
        let more = words.drain(words.len().min(MOST_CHOICES)..).count();
        words.extend((more > 0).then(|| format!("and {more} more")));
        self.print(session, &Text::styled(Style::Dim, words.join(", ")), false);
        self.prompt(session);
    }
}

impl<P: Pipe> Transport for Stream<P> {
    async fn receive(&mut self) -> Option<Received> {
        if let Some(held) = &self.held {
            return Box::pin(self.release(held.1)).await;
        }
        let mut has_news = !self.input.is_empty();
        loop {
            let last_words = match self.decode() {
                Some(Frame::Typed(typed)) => return Some(self.received(typed)),
                Some(Frame::Probed(typed)) => {
                    if let Typed::Line(line) = &typed {
                        self.console.first_line = Some(line.as_str().into());
                    }
                    self.held = Some(Box::new((typed, Instant::now())));
                    return Some(Received::Errand);
                }
                Some(Frame::Crawler) => return Some(self.ask_for(Errand::AnswerCrawler)),
                Some(Frame::Http) => refusal::WEB_ON_TELNET_PORT.into(),
                Some(Frame::Ssh) => refusal::ssh_on_telnet_port(),
                None if self.is_ended => return None,
                None if has_news && self.console.may_have_changed() => {
                    return Some(Received::Errand);
                }
                None => {
                    self.read().await;
                    has_news = true;
                    continue;
                }
            };
            self.console.send(&last_words);
            return None;
        }
    }

    fn attend(&mut self, session: &Session) {
        self.follow(session, None);
        match self.errand.take() {
            Some(Errand::Complete) => self.complete(session),
            Some(Errand::AnswerCrawler) => {
                self.console.print(mssp_reply(session.census()));
                self.prompt(session);
            }
            None => {}
        }
        self.console.catch_up();
    }

    fn queue_reply(&mut self, session: &Session, reply: &Reply) {
        self.follow(session, reply.closing);
        self.relay(&reply.text, reply.said.as_deref(), reply.closing);
        if session.wants_json() {
            return self.print_json(&Object::reply(session, reply));
        }
        let (is_empty, client) = (reply.text.is_empty(), &self.console.client);
        if is_empty && client.speaks_telnet && !self.console.is_echoing() {
            // The prompts for a pasted program then lie on top of each other, and not in a row.
            self.console.send(b"\r\0");
        }
        // The blank line sets a reply off from its command, and in a pipe ends the prompt's line.
        self.print(session, &reply.text, !is_empty);
        if reply.closing.is_none() {
            self.prompt(session);
        }
    }

    fn queue_notice(&mut self, session: &Session, notice: Notice, closing: Option<Closing>) {
        let text = &notice.text;
        self.follow(session, closing);
        self.relay(text, notice.said.as_deref(), closing);
        if session.wants_json() {
            return self.print_json(&Object::notice(session, text, notice.status, closing));
        }
        // A script counts prompts, one for each line that it sent. Only a terminal or a MUD
        // client, which has a person behind it, gets its prompt again after a notice.
        let has_person = self.console.client.speaks_telnet || self.console.is_echoing();
        let prompts = closing.is_none() && has_person && self.console.is_prompting();
        let is_a_screen = text.blocks().nth(1).is_some();
        self.print(session, text, self.console.is_row_begun() || is_a_screen);
        if prompts {
            self.prompt(session);
        }
    }

    fn queue_end(&mut self) {
        self.console.set_echo(Echo::Client);
    }

    async fn flush(&mut self) -> io::Result<()> {
        // Not `write_all`, which forgets how far it got when it is cancelled.
        let unsent = &mut self.console.unsent;
        while !unsent.is_empty() {
            let written = self.pipe.write(unsent).await?;
            unsent.drain(..NonZero::new(written).ok_or(io::ErrorKind::WriteZero)?.get());
        }
        *unsent = Vec::new();
        self.pipe.flush().await
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
    use tokio::time::sleep;

    use super::*;
    use crate::class::{Peer, School};
    use crate::config::Probe;
    use crate::net::connection::converse;
    use crate::session::Entrance;

    impl Pipe for DuplexStream {
        async fn read(&mut self, input: &mut BytesMut, _: &mut Console) -> bool {
            self.read_buf(input).await.unwrap() > 0
        }

        async fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            AsyncWriteExt::write(self, bytes).await
        }
    }

    /// Sends each write after its delay in milliseconds. Gives the first reply, and when it came.
    async fn first_reply(writes: &[(u64, &[u8])]) -> (String, u128) {
        let school = School::in_memory(Default::default(), Default::default(), None).await.unwrap();
        let peer = Peer { address: [127, 0, 0, 1].into(), is_this_machine: true };
        let ((mut client, pipe), start) = (tokio::io::duplex(1 << 16), Instant::now());
        tokio::spawn(async move {
            let mut stream = Stream::new(pipe, Some(Telnet::new(Probe::Auto)), Console::new(80));
            converse(&mut stream, &mut Session::open(school, peer, Entrance::Terminal).0).await;
        });
        for (delay, bytes) in writes {
            sleep(Duration::from_millis(*delay)).await;
            client.write_all(bytes).await.unwrap();
        }
        let mut reply = Vec::new();
        while !reply.ends_with(b"lobby> ") {
            reply.push(client.read_u8().await.unwrap());
        }
        (String::from_utf8_lossy(&reply).into_owned(), start.elapsed().as_millis())
    }

    #[tokio::test(start_paused = true)]
    async fn the_first_reply_fits_a_client_that_answers_the_probe() {
        let (reply, millis) = first_reply(&[
            (0, b"help\r\n"),
            (50, b"\xff\xfb\x1f\xff\xfa\x1f\0\x28\0\x18\xff\xf0\xff"),
            (50, b"\xfb\x18"),
            (50, b"\xff\xfa\x18\0XTERM\xff\xf0"),
        ])
        .await;
        assert!(
            reply.contains("\x1b[36m") && !reply.contains("Roll the die, arm yourself and face")
        );
        assert_eq!(millis, 150);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_does_not_answer_is_hardly_waited_for() {
        assert_eq!(first_reply(&[(0, b"help\n")]).await.1, 0);
        assert_eq!(first_reply(&[(0, b"help\r\n")]).await.1, 80);
        assert_eq!(first_reply(&[(0, b"help\r\n"), (5, b"who\r\n")]).await.1, 5);
        assert_eq!(first_reply(&[(0, b"help\r\n"), (5, b"\xff\xfb\x1f")]).await.1, 500);
    }
}
