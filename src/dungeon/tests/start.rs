//! Where the player starts, and what the report says of that.

use super::*;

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
fn a_prize_on_the_bottom_floor_puts_the_start_on_top() {
    let plan = verdict("a = [['prize', 'stairs up'], ['sword', 'stairs down']]").plan.unwrap();
    assert_eq!(plan.start().to_string(), "floor 2, room 1");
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
        ("# start: floor 4, room 1\n$D", "line 1: There is no such floor"),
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
