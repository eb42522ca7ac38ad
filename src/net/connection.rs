//! The life of one connection, whatever carries it: rate limit, command, one write.

use std::io;
use std::time::{Duration, Instant};

use tokio::time::{sleep_until, timeout};

use crate::hub::Closing;
use crate::pace::{Pace, Rate};
use crate::session::{Event, Input, Reply, Session};
use crate::text::Text;

const LINE_BURST: u32 = 200;
/// How long a client that is being sent away gets to take its last words.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub trait Transport {
    /// The next line, or `None` at the end. Must be safe to cancel.
    async fn receive(&mut self) -> Option<Input>;
    fn queue_reply(&mut self, session: &Session, reply: &Reply);
    fn queue_notice(&mut self, session: &Session, text: &Text, closing: Option<Closing>);
    /// Sends what is queued. Must be safe to cancel.
    async fn flush(&mut self) -> io::Result<()>;
}

/// Runs until the client leaves or the session is closed. Nothing more is read until the last
/// reply is written, so a client that does not read holds up only itself, and one reply's memory.
pub async fn converse(
    transport: &mut impl Transport,
    session: &mut Session,
    lines_per_second: usize,
) {
    let rate = Rate::new(lines_per_second, Duration::from_secs(1), LINE_BURST);
    let (mut pace, mut last_line) = (Pace::default(), Instant::now());
    loop {
        tokio::select! {
            biased;
            sent = transport.flush() => if sent.is_err() { return },
            () = session.closed() => {}
        }
        let (wait, is_open) = (pace.wait(rate, last_line), !session.is_closed());
        let paced = async {
            if !wait.is_zero() {
                Box::pin(sleep_until((last_line + wait).into())).await;
            }
            transport.receive().await
        };
        let input = tokio::select! {
            input = paced, if is_open => input,
            event = session.event() => match event {
                Event::Notices(texts) => {
                    texts.iter().for_each(|text| transport.queue_notice(session, text, None));
                    continue;
                }
                Event::Goodbye(reason, text) => {
                    transport.queue_notice(session, &text, Some(reason));
                    break;
                }
            },
        };
        let Some(input) = input else { break };
        if session.is_closed() {
            continue;
        }
        last_line = Instant::now();
        pace.count(rate, last_line);
        let reply = session.handle(input, last_line).await;
        // What happened meanwhile goes first, so that the prompt is the last thing on the screen.
        session.take_notices().iter().for_each(|text| transport.queue_notice(session, text, None));
        // A move refused because its seat was closed needs only the goodbye that follows.
        if reply.ok || reply.closing.is_some() || !session.is_closed() {
            transport.queue_reply(session, &reply);
        }
        if reply.closing.is_some() {
            break;
        }
    }
    let _ = Box::pin(timeout(LAST_WORDS, transport.flush())).await;
}
