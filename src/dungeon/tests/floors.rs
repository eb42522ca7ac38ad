//! Which lists are the floors, in which order, and what cannot be read.

use super::*;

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
fn short_floors_need_no_telling_names() {
    assert_eq!(verdict("a = ['empty', 'up']\nb = ['down', 'prize']").par(), Some(3));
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
