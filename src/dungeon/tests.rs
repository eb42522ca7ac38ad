//! Dungeons in the forms that students write, and what the checker must make of them.

use proptest::prelude::*;

use super::*;

const A: &str = "'nothing', 'sword', 'stairs up', 'sword', 'monster'";
const B: &str = "'magic stones', 'monster', 'stairs down', 'stairs up', 'sword'";
const C: &str = "'prize', 'boss monster', 'monster', 'stairs down', 'sword'";
const CLEAN: &str = "floor_1 = [$A]\nfloor_2 = [$B]\nfloor_3 = [$C]\n";

/// `$A`, `$B` and `$C` stand for the classic floors' rooms, and `$D` for the whole clean file.
fn expand(source: &str) -> String {
    source.replace("$D", CLEAN).replace("$A", A).replace("$B", B).replace("$C", C)
}

fn verdict(source: &str) -> Verdict {
    Verdict::on_file(expand(source).as_bytes())
}

fn sentences(verdict: &Verdict, problems: &[Problem]) -> String {
    problems.iter().map(|problem| verdict.sentence(problem) + "\n").collect()
}

#[track_caller]
fn assert_classic(sources: &[&str]) {
    for source in sources {
        let verdict = verdict(source);
        let read = (verdict.playable("classic"), verdict.warnings.len());
        assert_eq!(read, (Some(CLASSIC.clone()), 0), "{source}\n{}", verdict.report());
    }
}

#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let verdict = verdict(source);
        assert!(verdict.par().is_none(), "{source}");
        assert!(
            sentences(&verdict, &verdict.errors).contains(expected),
            "{source}\n{}",
            verdict.report()
        );
    }
}

fn edited(from: &str, to: &str) -> String {
    expand(CLEAN).replacen(from, to, 1)
}

#[test]
fn the_classic_file_is_the_classic_dungeon() {
    assert_eq!(CLASSIC.to_string(), "classic 23 0 .!^!M *Mv^! $BMv!");
}

#[test]
fn quoting_does_not_matter() {
    let clean = expand(CLEAN);
    let curly = clean.replace("['", "[‘").replace(" '", " ‘").replace('\'', "’");
    let quoted = ["\"", "”", "`", "", "'''"].map(|quote| clean.replace('\'', quote));
    assert_classic(&quoted.each_ref().map(String::as_str));
    assert_classic(&[&curly, &edited("'sword'", "'sword’"), &edited("'sword'", "u\"sword\"")]);
}

#[test]
fn a_word_processors_file_reads_like_a_clean_one() {
    let curled = expand(CLEAN).replace("['", "[‘").replace(" '", " ‘").replace('\'', "’");
    let document = format!("\u{feff}My Homework, Period 3\n\n{curled}").to_uppercase();
    assert_classic(&[&document.replace('\n', "\r\n")]);
}

#[test]
fn layout_and_comments_do_not_matter() {
    let clean = expand(CLEAN);
    assert_classic(&[
        &clean.replace(']', "\n,]").replace(", ", ",  # it's a [room], 'prize'\n\t"),
        &clean.replace(", ", "\u{a0},\u{200b}"),
        &clean.replace(" = ", " = \\\n  "),
        &clean.replace(" = ", " =\n"),
        &clean.replace('\n', "; "),
        &clean.replace('\n', " "),
        &clean.replace('\n', ",\n\n"),
        &clean.replace('[', "(").replace(']', ")"),
        &clean.replace(['[', ']'], ""),
        &clean.replace(" = ", ": list[str] = "),
        "# A stray\0 zero\n$D",
        "Sam's dungeon (period 3\n\n```python\n$D```",
        "# floor_1 = ['prize']\n'''\nfloor_2 = ['prize', 'sword']\n'''\n$D",
    ]);
}

#[test]
fn floors_go_by_the_numbers_in_their_names() {
    assert_classic(&[
        "level2 = [$B]\nlevel1 = [$A]\nlevel3 = [$C]",
        "thirdFloor = [$C]\nfirstFloor = [$A]\nsecondFloor = [$B]",
        "floor_one = [$B]\nground_floor = [$A]\ntop_floor = [$C]",
        "Floor 2: [$B]\nFloor 1: [$A]\nFloor 3: [$C]",
        "f10 = [$B]\nf9 = [$A]\nf11 = [$C]",
        "d = {2: [$B], 1: [$A], 3: [$C]}",
        "{\"floor 2\": [$B],\n \"floor 1\": [$A],\n \"floor 3\": [$C]}",
        "d = {}\nd[1] = [$B]\nd[0] = [$A]\nd[2] = [$C]",
        "d = dict(\n  f2=[$B],\n  f1=[$A],\n  f3=[$C],\n)",
        "floor_1 = [$C]\nfloor_2 = [$B]\nfloor_3 = [$A]",
    ]);
}

#[test]
fn floors_without_numbers_go_as_written_or_turned_over() {
    assert_classic(&[
        "d = [[$A], [$B], [$C]]",
        "d = [\n  [$C],  # roof\n  [$B],\n  [$A]]",
        "d = [[$A]\n  [$B]\n  [$C]]",
        "crypt = [$A]\nhall = [$B]\ntower = [$C]",
        "basement = [$A]\nfloor1 = [$B]\nfloor2 = [$C]",
        "bottom = [$A]\nmiddle = [$B]\ntop = [$C]",
        "hall = [$B]\ncrypt = [$A]\ntower = [$C]\nd = [crypt, hall, tower]",
        "d = []\nd.append([$A])\nd.append([$B])\nd.append([$C])",
        "def make():\n    return [[$A], [$B], [$C]]",
        "a, b, c = [$A], [$B], [$C]",
        "[$A]\n[$B]\n[$C]",
        "d = [Floor([$A]), Floor([$B]), Floor([$C])]",
        "floor_1 = [$A]\nflor_2 = [$B]\nfloor_3 = [$C]",
    ]);
}

#[test]
fn rooms_may_be_spelled_in_many_ways() {
    for (room, spellings) in [
        ("'nothing'", &["'Empty'", "''", "None", "'an empty room'", "' - '"][..]),
        ("'sword'", &["'A Sword'", "' SWORD '", "'sword1'"]),
        (
            "'stairs up'",
            &[
                "'up-stairs'",
                "'upstairs'",
                "'stairsUp'",
                "'staircase_up'",
                "'stairs going up'",
                "'up'",
            ],
        ),
        ("'magic stones'", &["'magic stone'", "'MagicStones'", "'some stones'"]),
        ("'boss monster'", &["'Boss'", "'the boss_monster'"]),
        ("'prize'", &["'a prize!'", "'treasure'"]),
    ] {
        spellings.iter().for_each(|spelling| assert_classic(&[&edited(room, spelling)]));
    }
    assert_classic(&[&format!("S = 'sword'\n{}", expand(CLEAN).replace("'sword'", "S"))]);
}

#[test]
fn the_rest_of_a_program_does_no_harm() {
    assert_classic(&[
        "$D\nlevels = [floor_1, floor_2, floor_3]\nbag = ['sword']\ncurrent_floor = floor_1",
        "commands = ['left', 'right', 'up', 'down']\nthings = ['up', 'down']\n$D",
        "ROOMS = [$A, 'prize', 'boss', 'stones', 'stairs down']\n$D",
        "floor_items = ['sword', 'magic stones', 'prize']\n$D",
        "$D\nfloor_1_text = ['A hall', 'A sword lies here', 'Stairs']\nvisited = [[False] * 5] * 3",
        "$D\nif room in ['stairs up', 'stairs down', 'prize']:\n    floor_1[1] = 'nothing'",
        "$D\nloot = random.choice(['sword', 'prize', 'monster'])",
        "$D\ndef reset():\n    floor_1 = [$A]\n    floor_2 = [$B]\n    floor_3 = [$C]",
        "$D\nbackup = [[$A], [$B], [$C]]",
        "d = [[$A], [$B], [$C]]\nhere = [$A]",
        "print('Welcome\nprint(\"hi\"\nx = [1, 2\nif x = 3 {\n$D\nwhile True\n  print(]]",
        "class Game:\n  def __init__(self):\n    self.f1 = [$A]\n    self.f2 = [$B]\n    self.f3 = [$C]",
        "floor_1 = None\nfloor_2 = []\n$D\nfloor = 1\nnum_rooms = 5\nboss_room = 1\nlast_room = 4",
        "$D\ntext = {'sword': 'A sword!', 'prize': 'You win', 'stairs up': 'Stairs'}",
        r#"{"cells": [{"cell_type": "code", "source": ["a1 = [$A]\n", "a2 = [$B]\n", "a3 = [$C]"]}]}"#,
    ]);
}

#[test]
fn the_start_is_the_surest_number_given_to_the_players_room() {
    for (source, room) in [
        ("$D\nuser_room = 3", 3),
        ("while on:\n d = [[$A], [$B], [$C]]\n user_room = 2\n if up:\n  user_room = 3", 2),
        ("currentRoom: int = 1\n$D", 1),
        ("$D\nuser_floor, user_room = 0, 2", 2),
        ("START = 1\n$D\nplayer_position = START", 1),
        ("$D\ndef climb():\n    user_room = 3\nuser_room = 1", 1),
        ("$D\ndef main():\n    user_room = 1\n    while True:\n        user_room = 3", 1),
        ("$D\nuser_room = 1\nwhile True:\nif up:\nuser_room = 3", 1),
        ("$Ddef go_up():\n global user_room\n user_room = 4\ndef show_map():\n room = 1", 0),
        ("$Dclass Player:\n def __init__(s):\n  s.room = 1\n def go_up(s):\n  s.room = 4", 1),
        ("$Dclass Boss:\n def __init__(self):\n  self.room = 3\nmonster_1.room = 2\nx = 1", 0),
        ("$Ddef play_monster_game():\n room = 1", 1),
        ("$Dplayer.room = 1\nboss.room = 3", 1),
        ("$Dplayer_x = 1", 1),
        ("$Droom = 1\nwhile room <= 5:\n room += 1\nuser_room = 0", 0),
        ("$DcurrentRoomIndex = 1", 1),
        ("$Dusr_room_pos = 1", 1),
        ("$D\nif up: user_room = 3\nif user_room == 2: pass\n# user_room = 1", 0),
    ] {
        assert_eq!(verdict(source).plan.map(|plan| plan.start().room), Some(room), "{source}");
    }
}

#[test]
fn a_start_that_is_not_followed_is_mentioned() {
    for source in [
        "$Duser_room = len(floor_1) - 2",
        "$Dplayer_pos = [0, 2]",
        "$Duser_floor = floor_2\nuser_room = 3",
        "$Dcurrent_floor = 2",
        "$Dplayer = {'floor': 0, 'room': 3, 'bag': []}",
        "$Dgame_state = dict(floor=2)",
        "$Dhero = Hero('Ada', room=3)",
        "$Dplayer['room'] = 3",
        "$Dada = Player(floor=0, room=1)",
        "$Dclass Player:\n def __init__(self, room=1):\n  self.room = room",
        "$Dwhile playing:\n user_room = 1\n while alive:\n  user_room = 4",
        "f1 = ['empty', 'start', 'prize']",
        "$D# start at floor 1 room 2",
        "$D# start: first floor, second room",
        "$D# start: 1, 2",
        "$D# start: floor 1, room 0",
        "$D# Starting room: 2",
    ] {
        let verdict = verdict(source);
        assert!(
            sentences(&verdict, &verdict.warnings).contains("does not set the start"),
            "{source}"
        );
    }
    assert_classic(&[
        "$Dcurrent_room = floor_1[0]\npos = [0, 0]\nuser_floor = 0\nnum_floor = 3",
        "$Dplayer = {'floor': 0, 'room': 0, 'health': 3}\ndragon = {'room': 3, 'level': 9}",
        &edited("'nothing'", "'start'"),
    ]);
}

#[test]
fn looking_into_a_floor_is_no_new_list() {
    assert_classic(&[
        "$Dprint(floor_1[room - 1], floor_2[user_room + 1], floor_3[0:room])",
        "$Dwhile True:\n floor_1[room-1] = 'nothing'",
    ]);
}

#[test]
fn a_list_of_things_is_no_fourth_floor_whatever_the_floors_are_called() {
    let things = "pickups = ['sword', 'magic stones', 'prize']";
    let fixed = "fixed = ['monster', 'boss monster', 'stairs up', 'stairs down']";
    for source in [
        format!("{things}\nbottom = [$A]\nmiddle = [$B]\ntop = [$C]"),
        format!("basement = [$A]\nfloor1 = [$B]\nfloor2 = [$C]\n{things}"),
        format!("bottom_floor = [$A]\nmiddle_floor = [$B]\ntop_floor = [$C]\n{fixed}"),
        format!("{fixed}\ncave = [$A]\nhall = [$B]\ntower = [$C]\nall = [cave, hall, tower]"),
    ] {
        let verdict = verdict(&source);
        assert_eq!(verdict.playable("classic"), Some(CLASSIC.clone()), "{source}");
        assert!(sentences(&verdict, &verdict.warnings).contains("left out"), "{source}");
    }
    assert_classic(&["armory = [$A]\nhall_items = [$B]\nloot_room = [$C]"]);
}

#[test]
fn a_markdown_export_reads_as_the_program() {
    let escaped = expand(CLEAN).replace('_', "\\_").replace('=', "\\=");
    assert_classic(&[&escaped.replace('[', "\\[").replace(']', "\\]")]);
}

#[test]
fn one_missing_quote_is_one_error() {
    assert_eq!(verdict(&edited("'sword'", "'sword")).errors.len(), 1);
}

#[test]
fn short_floors_need_no_telling_names() {
    assert_eq!(verdict("a = ['empty', 'up']\nb = ['down', 'prize']").par(), Some(3));
}

#[test]
fn a_prize_on_the_bottom_floor_puts_the_start_on_top() {
    let plan = verdict("a = [['prize', 'stairs up'], ['sword', 'stairs down']]").plan.unwrap();
    assert_eq!(plan.start().to_string(), "floor 2, room 1");
}

#[test]
fn what_is_ambiguous_is_named_and_never_guessed() {
    assert_errors(&[
        (
            &edited("'magic stones'", "'magik stones'"),
            "line 2: 'magik stones' is not a room. Did you mean 'magic stones'?",
        ),
        (&edited("'stairs up'", "'stairs'"), "line 1: 'stairs' is not a room. Say which way"),
        (&edited("'sword'", "'2 swords'"), "'2 swords' is not a room"),
        (&edited("'sword', ", "'sword' "), "line 1: A comma is missing"),
        (&edited("'sword'", "'sword"), "line 1: A quote mark is missing"),
        (&edited("]", "], 'sword']"), "line 1: This room is outside"),
        (&edited("['nothing', ", "'nothing', ["), "line 1: This room is outside"),
        (&edited("'nothing'", "'no monster'"), "An empty room is 'nothing'"),
        ("$Ddel floor_1[0]", "line 4: The checker never runs"),
        ("<!DOCTYPE html><p>$D", "a web page"),
        (&edited("]", ""), "line 1: This list has no ] at its end"),
        (&edited("'sword'", "pick()"), "line 1: The checker never runs"),
        (&edited("]", "] + ['sword']"), "line 1: The checker never runs"),
        (&edited("]", "][::-1]"), "line 1: The checker never runs"),
        (&edited(B, "'goblin', 'axe', 'rope'"), "line 2: 'goblin' is not a room. Use one of"),
        (
            "floor_1 = [$A]\nfloor_2 = floor_1.copy()\nfloor_3 = [$C]",
            "line 2: The checker never runs",
        ),
        ("$Dfloor_1[1] = 'monster'", "line 4: The checker never runs"),
        ("$Dfloor_1[randint(0, 4)] = 'sword'", "line 4: The checker never runs"),
        (
            "def f():\n a1 = [$A]\n a2 = [$B]\n a3 = [$C]\n shuffle(a1)",
            "line 5: The checker never runs",
        ),
        ("$Dfloor_1.append('sword')", "line 4: The checker never runs"),
        ("$Drandom.shuffle(floor_2)", "line 4: The checker never runs"),
        ("$Dfloor_1 = ['sword', 'stairs up']", "line 4: floor_1 has other rooms on line 1"),
        ("$Dhard = [['sword', 'up'], ['down', 'prize']]", "line 4: This is a second dungeon"),
        ("$Duser_room = 1\nuser_room = 2", "line 5: Line 4 gives another starting room"),
        ("$Duser_room = 5", "line 4: The starting floor has no such room"),
        ("print('hello')", "No floors were found"),
        ("PK\x03\x04", "a Word or zip file"),
    ]);
}

#[test]
fn a_list_that_is_left_out_is_mentioned() {
    let verdict = verdict("$Dfloor_1_old = ['sword', 'nothing', 'stairs up']");
    assert_eq!(verdict.par(), Some(23));
    assert!(sentences(&verdict, &verdict.warnings).contains("complete without floor_1_old"));
}

#[test]
fn every_problem_is_reported_at_once() {
    assert_eq!(verdict(&expand(CLEAN).replace("sword", "swrod")).errors.len(), 4);
}

#[test]
fn flaws_are_errors() {
    assert_errors(&[
        (&edited("'prize'", "'nothing'"), "There is no 'prize'"),
        (
            &edited("'sword', 'monster'", "'stairs down', 'monster'"),
            "line 1: These stairs lead out",
        ),
        (&edited("'nothing'", "'monster'"), "line 1: The player starts here"),
        (
            &edited("'stairs down'", "'monster'"),
            "line 2: The stairs on floor 1, room 3 arrive on top",
        ),
    ]);
}

#[test]
fn an_unwinnable_dungeon_is_explained() {
    assert_errors(&[
        ("f1 = ['sword', 'monster', 'monster', 'boss', 'prize']", "only 1 sword, but 3 fights"),
        (
            "f1 = ['sword', 'up']\nf2 = ['stones', 'monster', 'down', 'monster', 'boss', 'prize']",
            "only 1 sword, but 3 fights",
        ),
        ("f1 = ['nothing', 'monster', 'prize']", "There are no swords, but 1 fight"),
        ("f1 = ['sword', 'boss', 'prize']", "takes 'magic stones', and there are none"),
        ("f1 = ['nothing', 'monster', 'sword', 'prize']", "Nobody can get past this enemy"),
        ("f1 = ['nothing', 'sword']\nf2 = ['down', 'prize']", "No stairs lead from the start"),
    ]);
}

#[test]
fn departures_from_the_assignment_are_warnings() {
    let small = verdict(
        "f1 = ['empty', 'up', 'empty']\nf2 = ['empty', 'empty', 'up']\nf3 = ['empty', 'prize', 'empty']",
    );
    assert_eq!(small.par(), Some(5));
    let warnings = sentences(&small, &small.warnings);
    for expected in ["Yours have 3, 3 and 3", "has 0 monsters", "unguarded", "one-way"] {
        assert!(warnings.contains(expected), "{warnings}");
    }
    let trap = verdict("d = [['sword', 'up', 'monster'], ['prize', 'monster', 'down']]");
    assert!(
        sentences(&trap, &trap.warnings)
            .contains("no way to win after: grab, right, right, fight.")
    );
}

#[test]
fn pythons_own_rules_for_strings_and_comments_come_first() {
    assert_errors(&[
        ("$Dprint(9 // 3)\nfloor_1.append('sword')", "line 5: The checker never runs"),
        (
            "$Dprint('It’s dark (very', 1)\nfloor_1.append('sword')",
            "line 5: The checker never runs",
        ),
        ("$Dprint(\"A ”map” [of\")\nfloor_1.append('sword')", "line 5: The checker never runs"),
    ]);
    assert_classic(&[
        "d = {'f1’: [$A], 'f2’: [$B], 'f3’: [$C]}",
        &edited("'monster']", "'monster’]"),
        &edited("'sword', ", "'sword’ ,"),
    ]);
}

#[test]
fn a_comment_gives_a_word_its_meaning() {
    assert_classic(&[
        &format!("# Ghoul is a monster\n{}", edited("'monster'", "'a ghoul'")),
        &format!(
            "{}## the moon shards are the magic stones.",
            edited("magic stones", "Moon-Shards")
        ),
        &format!("# old king is a boss monster\n{}", edited("'boss monster'", "OLD_KING")),
        &format!("# 0 is nothing\n{}", edited("'nothing'", "0")),
        &format!("# 👻 is a monster\n# the 👻 is down\n{}", edited("monster", "👻")),
        &format!("# dragon boss is down\n{}", edited("boss monster", "dragon boss")),
        "# the prize is up\n# this is a monster\n# this is a sword\n# start: the loop\n# it is\n$D",
        STARTER
            .lines()
            .filter(|line| line.starts_with('#'))
            .chain([CLEAN])
            .collect::<Vec<_>>()
            .join("\n")
            .as_str(),
    ]);
    let ghoul = edited("'monster'", "'ghoul'");
    assert!(verdict(&ghoul).report().to_string().contains("\n      # ghoul is a monster\n"));
    assert_errors(&[
        (&ghoul, "add a line like: # ghoul is a monster"),
        (&format!("print('# ghoul is a monster')\n{ghoul}"), "'ghoul' is not a room"),
        (&format!("# ghoul is a monster\n# ghoul is a sword\n{ghoul}"), "line 3: Two comments"),
    ]);
}

#[test]
fn a_phrase_that_names_one_room_is_that_room_and_the_report_says_so() {
    for (room, phrase) in [
        ("boss monster", "dragon boss"),
        ("boss monster", "huge boss monster"),
        ("monster", "slime monster"),
        ("prize", "the prize and a door"),
        ("stairs up", "old stairs up"),
    ] {
        let source = edited(&format!("'{room}'"), &format!("'{phrase}'"));
        assert_classic(&[&source]);
        assert!(
            verdict(&source).notes.concat().contains(&format!("'{phrase}' was read as '{room}'."))
        );
    }
    let long = format!("a sword{} and a monster", " far".repeat(12));
    for phrase in ["bos monster", "sword and monster", "room with no sword", "2 sword", &long] {
        assert_errors(&[(&edited("'sword'", &format!("'{phrase}'")), "is not a room")]);
    }
    assert_classic(&["$Dtext_1 = ['You see a sword', 'You see the prize', 'You see stairs up']"]);
}

#[test]
fn the_report_says_where_the_start_came_from() {
    for (source, note) in [
        ("$D", "is assumed to start on floor 1, room 1: no start was found."),
        ("$Duser_room = 1", "room 2, as line 4 says, counting from 0."),
        ("$Duser_room = 1\nprint(f[user_room - 1])", "room 1, as line 4 says, counting from 1"),
        (
            "$Duser_room = 5\nfloor = 1\nx = d[floor-1][user_room-1]",
            "room 5, as line 4 says, counting from 1",
        ),
        (
            "$Duser_room = 1\nprint(f[user_room - 1], f[user_room])",
            "room 2, as line 4 says, counting from 0",
        ),
        ("# Start: Floor 1, room 4\n$Duser_room = 1\nuser_room = 2", "room 4, as line 1 says."),
        ("$Duser_room = 1\nprint(f[user_room - 1], f[user_room + 1])", "room 2, as line 4 says"),
        ("$Duser_room = 1\nprint(f'{f[user_room - 1]}')", "room 1, as line 4 says"),
        ("$Duser_room = 1\nprint(f'{f[user_room]}', f[user_room - 1])", "room 2, as line 4 says"),
        ("$D# start: room 2 (by the door)", "room 2, as line 4 says."),
        ("$D# start_room = 2", "no start was found"),
    ] {
        let report = verdict(source).report().to_string();
        assert!(report.contains(note), "{source}\n{report}");
    }
    assert_classic(&[
        "d = [[$C], [$B], [$A]]\ncurrent_floor = 2\ncurrent_room = 0",
        "# Start: floor 0, room 0\n$Duser_room = 0",
        "# start: floor 1, room 1\n$Dplayer = {'room': 3}",
    ]);
    assert_errors(&[
        ("# start: floor 1, room 1\n# start: floor 2, room 1\n$D", "gives another start"),
        ("# start: floor 1, room 6\n$D", "line 1: The starting floor has no such room"),
        ("# start: floor 2, room 1\n$D", "line 1: The player has to start on floor 1"),
        ("# start: room 1\n# start: room 2\n$D", "line 2: Line 1 gives another starting room"),
    ]);
}

#[test]
fn an_error_that_another_start_may_cure_says_that_the_start_was_assumed() {
    let source = "f1 = ['prize', 'monster', 'sword', 'nothing']\nat = 3";
    let blocked = "f1 = ['nothing', 'monster', 'sword', 'prize']";
    let advice = "room 1 was assumed. To start elsewhere, add a line like: # start: floor 1, room";
    let short = "f1 = ['nothing', 'monster', 'sword', 'monster', 'prize']";
    assert_errors(&[(source, advice), (blocked, advice), (short, advice)]);
    let hopeless = verdict("f1 = ['nothing', 'nothing', 'monster', 'prize']");
    assert!(!sentences(&hopeless, &hopeless.errors).contains("assumed"));
    assert_eq!(verdict(&format!("{source}\n# start: floor 1, room 4")).par(), Some(5));
    assert!(
        !verdict(&format!("{blocked}\nuser_room = 0")).report().to_string().contains("assumed")
    );
}

#[test]
fn stairs_that_do_not_line_up_get_both_readings() {
    let skipping = verdict(
        "f1 = ['sword', 'stones', 'nothing', 'up']\nf2 = ['down', 'empty', 'boss', 'prize']",
    );
    assert_eq!((skipping.par(), skipping.same_room_par), (Some(10), Some(4)));
    let warnings = sentences(&skipping, &skipping.warnings);
    for expected in [
        "line 1: These stairs do not line up",
        "room 1, and par is 10",
        "lands on the prize, and then par is 4",
    ] {
        assert!(warnings.contains(expected), "{warnings}");
    }
    let ambushed = verdict("f1 = ['up', 'nothing', 'nothing']\nf2 = ['monster', 'down', 'prize']");
    assert_eq!((ambushed.par(), ambushed.same_room_par), (Some(2), None));
    assert!(
        sentences(&ambushed, &ambushed.warnings)
            .contains("on the monster, and then nobody can win")
    );
    assert_eq!(verdict(CLEAN).same_room_par, Some(23));
}

#[test]
fn a_verdict_says_that_it_is_on_the_map_and_not_the_program() {
    assert!(
        verdict("$Dwhile True print(").report().to_string().contains("Only the map was judged")
    );
}

#[test]
fn empty_floors_and_rooms_in_code_get_true_errors_at_their_line() {
    assert_errors(&[
        (&edited(B, ""), "line 2: This list is empty"),
        (&edited(A, ""), "line 1: This list is empty"),
        (&(edited("'prize'", "'sword'") + "floor_4 = []"), "There is no 'prize'"),
        (&edited(C, ""), "line 3: This list is empty"),
        (
            "import kinds\na = [[K.empty], [K.sword], [K.prize]]",
            "line 2: Rooms must be words in quotes",
        ),
    ]);
    assert_classic(&["$Dfloor_4 = []", "level_1 = []\n$Dfloor_1_items = []"]);
}

#[test]
fn the_starter_and_longer_floors_meet_the_assignment() {
    for source in [STARTER, &expand(CLEAN).replace(']', ", 'nothing']")] {
        let verdict = verdict(source);
        assert_eq!((verdict.par(), verdict.warnings.len()), (Some(23), 0), "{}", verdict.report());
    }
}

#[test]
fn files_and_searches_past_the_limits_are_refused() {
    let tall: String =
        (0..10).map(|floor| format!("f{floor} = ['up', 'down', 'prize']\n")).collect();
    let floor = "'sword', 'monster', 'sword', ".repeat(3);
    let tangled: String = (1..8).map(|n| format!("f{n} = ['down', {floor}'up']\n")).collect();
    assert_errors(&[
        (&tall, "There are 10 floors"),
        (&edited("'sword', ", &"'sword', ".repeat(9)), "A floor needs 1 to 12 rooms"),
        (&"#".repeat(MOST_BYTES + 1), "over 1 MB"),
        (&"x = ['sword']\n".repeat(600), "over 500 lists"),
        (&"[(".repeat(100_000), "No floors were found"),
        (&format!("f0 = [{floor}'up']\n{tangled}f8 = ['down', 'prize']"), "too big to search"),
    ]);
}

proptest! {
    #![proptest_config(crate::seeded_cases(500))]

    #[test]
    fn any_bytes_give_a_dungeon_or_an_error(bytes: Vec<u8>) {
        let verdict = Verdict::on_file(&bytes);
        prop_assert_eq!(verdict.errors.is_empty(), verdict.par().is_some());
    }

    #[test]
    fn any_edit_gives_a_dungeon_or_an_error_and_a_clean_report(
        edits in prop::collection::vec((0usize..190, 0usize..9, r#"[\[\](){}'"’,=:#;.\n\x1bé a1*+-]{0,3}"#), 1..4),
    ) {
        let mut source = expand(CLEAN).into_bytes();
        for (at, cut, junk) in edits {
            source.splice(at.min(source.len())..(at + cut).min(source.len()), junk.bytes());
        }
        let verdict = Verdict::on_file(&source);
        prop_assert_eq!(verdict.errors.is_empty(), verdict.par().is_some());
        prop_assert!(!verdict.report().to_string().contains('\x1b'));
    }
}
