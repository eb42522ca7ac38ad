//! Inputs that broke other servers, as far as the codec decides them. `tests/clients.rs` has the
//! rest. A `|` is a break between two reads.

use proptest::prelude::*;

use super::*;
use crate::net::console::Client;

const OFFERS: &[u8] = b"\xff\xfd\x1f\xff\xfd\x18\xff\xfb\x19\xff\xfb\xc9\xff\xfb\x46\xff\xfb\x2a";
const PROBE: &[u8] = b"\xff\xfd\x1f\r   \r";

fn decoded(input: &[u8], probe: Probe) -> (Vec<Frame>, Vec<u8>) {
    decode_in_pieces(input.split(|byte| *byte == b'|'), probe)
}

fn answers(input: &[u8]) -> Vec<u8> {
    decoded(input, Probe::Auto).1
}

fn line(words: &str) -> Frame {
    Frame::Typed(Typed::Line(words.into()))
}

#[track_caller]
fn assert_lines(input: &[u8], lines: &[&str]) {
    let expected: Vec<_> = lines.iter().map(|words| line(words)).collect();
    assert_eq!(decoded(input, Probe::Never).0, expected);
}

fn after(input: &[u8]) -> (Telnet, Console) {
    let (mut telnet, mut console) = (Telnet::new(Probe::Auto), Console::new(64));
    telnet.decode(&mut BytesMut::from(input), &mut console);
    (telnet, console)
}

fn client_after(input: &[u8]) -> Client {
    after(input).1.client
}

fn types(names: &[&str]) -> Vec<u8> {
    names
        .iter()
        .flat_map(|name| [b"\xff\xfa\x18\0", name.as_bytes(), b"\xff\xf0"].concat())
        .collect()
}

#[test]
fn cr_nul_is_one_enter() {
    assert_lines(b"look\r|\0who\r\0", &["look", "who"]);
}

#[test]
fn a_bare_cr_runs_at_once_and_a_late_lf_is_no_line() {
    assert_lines(b"who\r", &["who"]);
    assert_lines(b"who\r|\n|\r\n", &["who", ""]);
}

#[test]
fn a_bare_lf_cuts_nothing_from_the_line() {
    assert_lines(b"1\n", &["1"]);
}

#[test]
fn backspace_erases_a_character_not_a_byte() {
    assert_lines(b"l|x|\x08|o|o|k|\r\n", &["look"]);
    assert_lines(b"\xc3\xa9\x7f1\r\n", &["1"]);
    assert_lines(b"\x08\x081\r\n", &["1"]);
    assert_lines(b"a\xa9\x7f\x1b[D\x7f1\r\n", &["1"]);
}

#[test]
fn lines_in_one_write_come_in_order() {
    assert_lines(b"1\r\n1\n2\r\n", &["1", "1", "2"]);
}

#[test]
fn latin_1_and_split_utf_8_both_give_the_letter() {
    assert_lines(b"say caf\xe9\r\nsay \xc3|\xa9\r\n", &["say café", "say é"]);
}

#[test]
fn an_overlong_line_is_one_frame_and_the_next_line_runs() {
    let input = [&vec![b'a'; 1 << 20][..], b"\r\nlook\r\n"].concat();
    assert_eq!(
        decoded(&input, Probe::Never).0,
        [Frame::Typed(Typed::TooLong("a".repeat(64))), line("look")]
    );
}

#[test]
fn unwanted_options_are_refused_and_not_typed() {
    let input = b"\xff\xfb\x20\xff\xfb\x27who\r\n";
    assert_lines(input, &["who"]);
    assert_eq!(answers(input), [b"\xff\xfe\x20\xff\xfe\x27", OFFERS].concat());
}

#[test]
fn a_command_split_across_reads_leaves_the_line_whole() {
    assert_lines(b"lo\xff|\xfc|\x18ok\r\n", &["look"]);
}

#[test]
fn a_subnegotiation_is_never_typed_however_long() {
    assert_lines(b"\xff\xfa\x18\0VT|100\xff\xf0help\r\n", &["help"]);
    let oversized =
        [b"\xff\xfa\x18\0", &b"quit\r\n".repeat(9999)[..], b"\xff\xf0help\r\n"].concat();
    assert_lines(&oversized, &["help"]);
    assert!(!client_after(&oversized).shows_color);
}

#[test]
fn a_width_of_255_is_doubled_and_0_is_unknown() {
    assert_eq!(client_after(b"\xff\xfa\x1f\0\xff\xff\0\x28\xff\xf0").width, Some(255));
    assert_eq!(client_after(b"\xff\xfa\x1f\0\0\0\0\xff\xf0").width, None);
}

#[test]
fn refusals_and_repeats_get_no_answer() {
    assert_eq!(answers(b"\xff\xfe\x01|\xff\xfe\x01|\xff\xfe\x01"), b"");
    assert_eq!(answers(b"\xff\xfb\x1f|\xff\xfb\x1f|\xff\xfb\x1f"), OFFERS);
    assert_eq!(answers(b"\xff\xfd\x01|\xff\xfd\x01"), [b"\xff\xfc\x01", OFFERS].concat());
}

#[test]
fn ctrl_c_gets_its_timing_mark_every_time_and_drops_the_half_typed_line() {
    let input = b"oops\xff\xf4\xff\xfd\x06look\r\n".repeat(2);
    assert_lines(&input, &["look", "look"]);
    let answer = b"\xff\xfb\x06\r\n(To leave, type quit.)\r\n";
    assert_eq!(answers(&input), [answer, OFFERS, answer].concat());
    assert_lines(b"oops\xff\xf8\x03look\r\n", &["look"]);
}

#[test]
fn ctrl_d_ends_only_an_empty_line() {
    assert_eq!(
        decoded(b"\x04\xff\xec", Probe::Auto).0,
        [Typed::EndOfFile, Typed::EndOfFile].map(Frame::Typed)
    );
    assert_lines(b"lo\x04ok\n", &["look"]);
}

#[test]
fn escape_sequences_vanish_whole() {
    assert_lines(b"say hi\x1b[A\x1b[2Jthere\r\n", &["say hithere"]);
    assert_lines(b"a\x1b]0;title\x07b\x1bOPc\x1b(Bd\x1bP1\x1b\\e\x1b[\nf\n", &["abcde", "f"]);
}

#[test]
fn a_web_request_is_known_by_its_first_line() {
    let first = |input: &[u8]| decoded(input, Probe::Auto).0.remove(0);
    assert_eq!(first(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"), Frame::Http);
    assert_eq!(first(format!("POST /{} HTTP/1.1\r\n", "a".repeat(99)).as_bytes()), Frame::Http);
    assert_eq!(first(b"GET SWORD\r\n"), line("GET SWORD"));
}

#[test]
fn the_probe_follows_a_first_typed_line_once() {
    for input in [&b"1\r\n|1\r\n"[..], b"\r\n|1\r\0", b"1\r"] {
        assert_eq!(answers(input), PROBE);
    }
    let after_its_answer = answers(b"1\r\n|\xff\xfb\x1f");
    assert_eq!(after_its_answer, [PROBE, &OFFERS[3..]].concat());
}

#[test]
fn netcat_scripts_json_and_windows_are_not_probed() {
    for input in
        [&b"1\n|1\r\n"[..], b"1\r\n1\r\n", b" JSON\r\n", b"w|h|o|\r\n", b"r|esume CODE\r\n"]
    {
        assert_eq!(answers(input), b"");
    }
}

#[test]
fn the_config_can_force_or_forbid_the_probe() {
    assert_eq!(decoded(b"1\n", Probe::Always).1, PROBE);
    assert_eq!(decoded(b"1\r\n", Probe::Never).1, b"");
}

#[test]
fn color_needs_a_terminal_type_that_is_not_dumb() {
    let shows_color =
        |name: &[u8]| client_after(&[b"\xff\xfa\x18\0", name, b"\xff\xf0"].concat()).shows_color;
    assert_eq!([&b"XTERM"[..], b"DUMB", b"unknown"].map(shows_color), [true, false, false]);
}

#[test]
fn prompts_are_marked_as_the_client_has_agreed() {
    assert_eq!(after(b"\xff\xfb\x1f").0.prompt_mark(), b"\xff\xf9");
    assert_eq!(after(b"\xff\xfd\x19").0.prompt_mark(), b"\xff\xef");
    assert_eq!(after(b"\xff\xfd\x03").0.prompt_mark(), b"");
}

#[test]
fn suppress_go_ahead_is_accepted_both_ways_and_are_you_there_is_answered() {
    assert_eq!(
        answers(b"\xff\xfd\x03\xff\xfb\x03"),
        [b"\xff\xfb\x03\xff\xfd\x03", OFFERS].concat()
    );
    assert_eq!(answers(b"\xff\xf6"), b"\r\n(Yes, Questline is here.)\r\n");
}

#[test]
fn only_a_client_that_names_itself_first_is_asked_for_more_types() {
    let questions = |names| answers(&types(names)).len() / b"\xff\xfa\x18\x01\xff\xf0".len();
    assert_eq!([questions(&["ANSI"]), questions(&["MUDLET", "XTERM", "MTTS 5"])], [0, 2]);
    assert_eq!(questions(&["ODD"; 9]), 2);
    assert!(client_after(&types(&["xterm-256color"])).is_terminal);
    assert!(!client_after(&types(&["TINTIN++", "xterm"])).is_terminal);
}

#[test]
fn mtts_tells_of_color_and_a_screen_reader() {
    let told = |bits| {
        let client = client_after(&types(&["MUDLET", "ANSI", bits]));
        (client.shows_color, client.reads_aloud)
    };
    assert_eq!([told("MTTS 5"), told("MTTS 68")], [(true, false), (false, true)]);
}

#[test]
fn utf_8_is_offered_and_accepted_and_no_other_character_set() {
    assert!(answers(b"\xff\xfd\x2a").starts_with(b"\xff\xfb\x2a\xff\xfa\x2a\x01;UTF-8\xff\xf0"));
    assert_eq!(answers(b"\xff\xfa\x2a\x01 CP437 utf-8\xff\xf0"), b"\xff\xfa\x2a\x02utf-8\xff\xf0");
    assert_eq!(answers(b"\xff\xfa\x2a\x01;CP437\xff\xf0"), b"\xff\xfa\x2a\x03\xff\xf0");
}

proptest! {
    #![proptest_config(crate::seeded_cases(2000))]

    #[test]
    fn any_splitting_of_any_bytes_gives_the_same_clean_lines(
        marked in prop::collection::vec(
            (prop_oneof![any::<u8>(), prop::sample::select(&b"\xff\xff\xfa\xf0\xfb\xfd\r\n\0\x1b[\x08a"[..])], any::<bool>()),
            0..200,
        ),
    ) {
        let bytes: Vec<u8> = marked.iter().map(|(byte, _)| *byte).collect();
        let pieces: Vec<Vec<u8>> = marked
            .split_inclusive(|(_, ends_read)| *ends_read)
            .map(|piece| piece.iter().map(|(byte, _)| *byte).collect())
            .collect();
        let whole = decode_in_pieces([&bytes[..]], Probe::Auto).0;
        prop_assert_eq!(&whole, &decode_in_pieces(pieces.iter().map(Vec::as_slice), Probe::Auto).0);
        prop_assert!(whole.iter().all(|frame| !matches!(frame, Frame::Typed(Typed::Line(line)) if line.contains(char::is_control))));
    }
}
