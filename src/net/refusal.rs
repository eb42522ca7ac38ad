//! Turning a client away before it has a session, in words that its own protocol will show.

use super::admission::Full;

pub const WEB_ON_TELNET_PORT: &str =
    "\r\nThis port is for telnet and netcat. The web page has its own: ask the host.\r\n";

const SSH_DISCONNECT: u8 = 1;
const SSH_SERVICE_NOT_AVAILABLE: u32 = 7;
const SSH_TOO_MANY_CONNECTIONS: u32 = 12;

pub fn telnet(full: Full) -> Vec<u8> {
    format!("{full}\r\n").into()
}

pub fn web(full: Full) -> Vec<u8> {
    let body = format!("{full}\n");
    format!(
        "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n\
         Retry-After: 10\r\nConnection: close\r\n\r\n{body}",
        body.len()
    )
    .into()
}

pub fn ssh(full: Full) -> Vec<u8> {
    ssh_disconnect(SSH_TOO_MANY_CONNECTIONS, &full.to_string())
}

pub fn ssh_on_telnet_port() -> Vec<u8> {
    let words = "This port is for telnet and netcat. SSH has its own, usually 4022: ask the host.";
    [b"\r\n", &ssh_disconnect(SSH_SERVICE_NOT_AVAILABLE, words)[..]].concat()
}

/// A version line and one packet in the clear (RFC 4253, 6 and 11.1), which needs no handshake.
fn ssh_disconnect(reason: u32, words: &str) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_be_bytes();
    let (reason, no_language) = (reason.to_be_bytes(), number(0));
    let payload =
        [&[SSH_DISCONNECT][..], &reason, &number(words.len()), words.as_bytes(), &no_language]
            .concat();
    // At least four bytes, and enough to make the packet a multiple of eight.
    let padding = vec![0; (payload.len() + 9).next_multiple_of(8) - payload.len() - 5];
    let length = number(1 + payload.len() + padding.len());
    [&b"SSH-2.0-Questline\r\n"[..], &length, &[padding.len() as u8], &payload, &padding].concat()
}
