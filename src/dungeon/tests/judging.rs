//! Verdicts on dungeons that were read: errors, warnings and par.

use super::*;

#[test]
fn the_classic_file_is_the_classic_dungeon() {
    assert_eq!(CLASSIC.to_string(), "classic 23 0 .!^!M *Mv^! $BMv!");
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
fn the_starter_and_longer_floors_meet_the_assignment() {
    for source in [STARTER, &expand(CLEAN).replace(']', ", 'nothing']")] {
        let verdict = verdict(source);
        assert_eq!((verdict.par(), verdict.warnings.len()), (Some(23), 0), "{}", verdict.report());
    }
}
