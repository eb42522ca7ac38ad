//! The web routes and the WebSocket, without a browser.

use tungstenite::client::IntoClientRequest;

use crate::harness::*;
use crate::{has, lacks};

/// The status of a WebSocket handshake.
pub fn handshake(server: &Server, path: &str, origin: Option<&str>) -> u16 {
    let mut request = format!("ws://{}{path}", server.web).into_client_request().unwrap();
    request.headers_mut().extend(
        origin
            .map(|origin| ("origin".parse().unwrap(), origin.parse().unwrap()))
            .into_iter()
            .collect::<tungstenite::http::HeaderMap>(),
    );
    match tungstenite::client(request, Client::connect(server.web).socket) {
        Ok((_, response)) => response.status().as_u16(),
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
            response.status().as_u16()
        }
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn pages_have_a_strict_policy_and_name_no_other_host() {
    let server = Server::start();
    for page in ["/", "/board", &format!("/host?key={}", server.key())] {
        let (status, response) = server.get(page, "");
        assert_eq!(status, 200);
        has!(
            response,
            "content-security-policy: default-src 'none'; script-src 'self';",
            "nosniff"
        );
        lacks!(response, "unsafe-", "://");
    }
    for asset in std::fs::read_dir("src/net/web/assets").unwrap() {
        let name = asset.unwrap().file_name().into_string().unwrap();
        let (status, response) = server.get(&format!("/assets/{name}"), "");
        assert_eq!(status, if name.ends_with(".html") { 404 } else { 200 }, "{name}");
        lacks!(response.replace("http://www.w3.org/2000/svg", ""), "://", "innerHTML");
    }
}

#[test]
fn metrics_count_connections_games_outcomes_and_commits() {
    let server = Server::start();
    let mut player = server.bot();
    player.play(&format!("zork {CLASSIC_WIN} again"));
    has!(
        server.get("/metrics", "").1,
        "questline_connections 2\n",
        "questline_games_started_total{game=\"zork\"} 2\n",
        "questline_games_finished_total{game=\"zork\",outcome=\"won\"} 1\n",
        "questline_moves_total 23\n",
    );
    let commits = word_after(&server.get("/metrics", "").1, "questline_commit_seconds_count");
    assert!(commits.parse::<u32>().unwrap() > 23);
    assert_eq!(server.get("/healthz", "").0, 200);
}

#[test]
fn a_websocket_from_another_origin_is_refused() {
    let server = Server::start();
    for origin in ["http://evil.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(handshake(&server, "/ws", Some(origin)), 403);
    }
    assert_eq!(handshake(&server, "/ws", Some(&format!("http://{}", server.web))), 101);
}

#[test]
fn a_long_message_gets_the_usual_error_and_an_oversized_one_ends_the_connection() {
    let server = Server::start();
    let mut page = Bot::over_web(server.web);
    has!(page.refused(&"a".repeat(2000)), "too long");
    has!(page.ok("say a\x1b[2J\r\nb"), "] a b");
    assert_eq!(page.try_ask(&"a".repeat(100_000)), None);
}

#[test]
fn a_request_that_never_finishes_its_headers_is_dropped() {
    let server = Server::start();
    let (mut silent, mut slow) = (Client::connect(server.web), Client::connect(server.web));
    slow.write(b"GET / HTTP/1.1\r\nHost: x\r\n");
    lacks!(slow.rest() + &silent.rest(), "200");
}

#[test]
fn web_and_tcp_connections_count_against_one_limit() {
    let server = Server::with("[limits]\nconnections = 2");
    let _both = (Bot::over_web(server.web), server.client());
    has!(Client::connect(server.game).rest(), "server is full");
    has!(server.get("/", "").1, " 503 ", "server is full");
}
