//! One whole lesson.

use crate::harness::*;
use crate::has;

const STUDENTS: usize = 30;

fn connect(server: &Server, number: usize) -> Bot {
    if number.is_multiple_of(2) { server.bot() } else { Bot::over_web(server.web) }
}

fn all_at_once(students: &mut [Bot], work: impl Fn(usize, &mut Bot) + Sync) {
    std::thread::scope(|scope| {
        for (number, student) in students.iter_mut().enumerate() {
            let work = &work;
            scope.spawn(move || work(number, student));
        }
    });
}

#[test]
fn thirty_students_join_play_pause_race_lose_the_server_resume_and_are_exported() {
    let mut server = Server::classroom();
    let (join_code, mut host) = (server.join_code(), server.host());
    let mut students: Vec<_> = (0..STUDENTS).map(|number| connect(&server, number)).collect();
    all_at_once(&mut students, |number, student| {
        student.ok(&join_code);
        student.ok(&format!("name Élève {number}"));
        student.ok("riders");
        student.finish_riders();
    });
    let codes: Vec<_> = students.iter_mut().map(Bot::code).collect();
    has!(host.ok("roster"), "30 players here", "(Élève 29)");

    host.play("lock pause");
    all_at_once(&mut students, |_, student| has!(student.refused("again"), "paused"));
    host.ok("race zork");
    host.ok("unpause");
    let (first_part, second_part) = (&CLASSIC_WIN[..19], &CLASSIC_WIN[20..]);
    all_at_once(&mut students, |_, student| {
        student.hears("A race has started");
        student.play(&format!("race {first_part}"));
    });
    students[7].play(second_part);
    host.ok("pause");

    server.restart();
    assert_eq!(server.join_code(), join_code);
    has!(server.bot().refused(&join_code), "locked");
    let mut students: Vec<_> = (0..STUDENTS).map(|number| connect(&server, number)).collect();
    all_at_once(&mut students, |number, student| {
        has!(student.ok(&format!("resume {}", codes[number])), "paused")
    });
    let mut host = server.host();
    host.ok("unpause");
    has!(students[3].play(second_part), "You finish the race 2nd");
    all_at_once(&mut students, |number, student| {
        if ![3, 7].contains(&number) {
            has!(student.play(second_part), "You finish the race");
        }
    });
    has!(host.ok("standings"), "30 racers", "30th");

    let games = server.export();
    assert_eq!(games.len(), 2 * STUDENTS);
    for number in 0..STUDENTS {
        let own: Vec<_> =
            games.iter().filter(|game| game["real_name"] == format!("Élève {number}")).collect();
        assert!(own[0]["game"] == "riders" && ["won", "lost"].contains(&&*own[0]["outcome"]));
        assert_eq!(
            ["dungeon", "outcome", "moves", "race"].map(|column| &*own[1][column]),
            ["classic", "won", "23", "1"]
        );
    }
}
