use super::*;
use crate::game::party::{Member, PartyMove};

/// Ada's party, on its screen, in a game that has started.
async fn party<const N: usize>(school: &School, kind: &'static Kind, pick: &str) -> [Seat; N] {
    let mut seats = Vec::new();
    for called in &["Ada", "Bob", "Cy", "Di", "Eve", "Flo"][..N] {
        let mut seat = player(school, called).await;
        let scene = match seats.is_empty() {
            true => seat.open_party(kind, Pick::read(pick)).await,
            false => seat.join_party(None).await,
        };
        seat.begin(Activity::InParty(scene.unwrap().party));
        seats.push(seat);
    }
    seats[0].start_party(false).await.unwrap();
    school.first_class().tick().await;
    seats.try_into().ok().unwrap()
}

async fn steps(seat: &Seat, letters: &str) {
    for letter in letters.chars() {
        seat.note_line();
        seat.make_party_move(Move(letter), None).await.unwrap();
    }
}

fn state(seat: &Seat) -> serde_json::Value {
    let scene = seat.party().unwrap();
    scene.view(seat.id()).map(|(play, view)| play.state(view)).unwrap()
}

async fn pass(class: &Class, seconds: u64) {
    for _ in 0..seconds {
        advance(Duration::from_secs(1)).await;
        class.tick().await;
    }
}

fn moves_heard(seat: &Seat) -> Vec<PartyMove> {
    let made = |news: &Arc<News>| match &**news {
        News::Party(scene) => match scene.happened {
            Happened::Moved(made) => Some(made),
            _ => None,
        },
        _ => None,
    };
    seat.take_news().iter().filter_map(made).collect()
}

#[tokio::test(start_paused = true)]
async fn two_grabs_of_one_sword_give_it_to_one() {
    let school = lan().await;
    let [ada, bob] = party(&school, zork(), "classic").await;
    steps(&ada, "r").await;
    steps(&bob, "r").await;
    let (first, second) =
        tokio::join!(ada.make_party_move(Move('g'), None), bob.make_party_move(Move('g'), None));
    assert!(first.is_ok() && matches!(second, Err(Denied::IllegalMove(_))));
    assert_eq!(
        [&state(&ada)["pocket"], &state(&bob)["pocket"]].map(ToString::to_string),
        [r#"["sword"]"#, "[]"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_move_that_is_not_stored_changes_nothing_for_anyone() {
    let school = lan().await;
    let [ada, bob] = party(&school, zork(), "classic").await;
    let before = (bob.party(), bob.take_news());
    ada.presence.lease.revoke();
    assert_eq!(ada.make_party_move(Move('r'), None).await, Err(Denied::Store(StoreError::Revoked)));
    assert_eq!((bob.party(), bob.take_news()), (before.0, Vec::new()));
}

#[tokio::test(start_paused = true)]
async fn a_party_has_two_to_six_and_a_player_has_one_party() {
    let school = lan().await;
    let mut alone = player(&school, "Gus").await;
    assert_eq!(alone.join_party(None).await, Err(Denied::NoParty));
    let [mut ada, .., flo] = party::<6>(&school, zork(), "").await;
    assert_eq!(alone.join_party(Some(flo.id())).await, Err(Denied::PartyIsFull));
    assert_eq!(ada.open_party(riders(), Pick::Usual).await, Err(Denied::AlreadyInAParty));
    alone.open_party(riders(), Pick::Usual).await.unwrap();
    assert_eq!(alone.start_party(false).await, Err(Denied::TooFewForAParty));
    assert_eq!(ada.join_party(Some(alone.id())).await, Err(Denied::AlreadyInAParty));
    flo.leave_party().await.unwrap();
    assert_eq!(flo.leave_party().await, Err(Denied::NotInAParty));
    let (mut one, mut other) = (player(&school, "Hal").await, player(&school, "Ivy").await);
    assert_eq!(one.join_party(None).await, Err(Denied::SeveralParties));
    let last_place = tokio::join!(one.join_party(Some(ada.id())), other.join_party(Some(ada.id())));
    assert!(last_place.0.is_ok() && last_place.1 == Err(Denied::PartyIsFull));
    assert_eq!(state(&one)["party"][5]["name"], "Hal");
}

#[tokio::test(start_paused = true)]
async fn the_opener_starts_games_or_anyone_once_the_opener_is_gone() {
    let school = lan().await;
    let [ada, bob, cy] = party(&school, zork(), "").await;
    assert_eq!(ada.start_party(false).await, Err(Denied::PartyIsUnderWay));
    assert_eq!(bob.start_party(true).await, Err(Denied::OnlyTheOpener("Ada".into())));
    advance(Duration::from_mins(1)).await;
    assert!(bob.may_start_party());
    ada.note_line();
    assert!(!bob.may_start_party());
    drop(ada);
    assert_eq!(bob.start_party(true).await.unwrap().happened, Happened::Restarted("Bob".into()));
    advance(Duration::from_secs(5)).await;
    assert_eq!(cy.start_party(true).await, Err(Denied::PartyIsUnderWay));
}

#[tokio::test(start_paused = true)]
async fn a_round_ends_twenty_seconds_after_its_first_ride_and_a_pause_uses_none_of_them() {
    let school = lan().await;
    let (class, [ada, bob]) = (school.first_class(), party(&school, riders(), "7").await);
    pass(&class, 30).await;
    steps(&ada, "n").await;
    pass(&class, 19).await;
    class.set(Switch::Pause(true)).await.unwrap();
    pass(&class, 60).await;
    class.set(Switch::Pause(false)).await.unwrap();
    pass(&class, 19).await;
    assert_eq!(state(&ada)["round"], 1);
    pass(&class, 1).await;
    assert_eq!((&state(&bob)["round"], &state(&bob)["space"]), (&2.into(), &1.into()));
    assert_eq!(moves_heard(&ada), [PartyMove::TimeOut]);
}

#[tokio::test(start_paused = true)]
async fn a_member_on_another_screen_holds_nobody_up_and_can_come_back() {
    let school = lan().await;
    let [ada, mut bob] = party(&school, riders(), "7").await;
    bob.begin(Activity::InLobby);
    steps(&ada, "nn").await;
    assert_eq!((&state(&ada)["round"], moves_heard(&bob)), (&3.into(), Vec::new()));
    bob.begin(Activity::InParty(bob.party().unwrap().party));
    bob.join_party(None).await.unwrap();
    steps(&ada, "n").await;
    assert_eq!(state(&ada)["round"], 3);
}

#[tokio::test(start_paused = true)]
async fn a_member_who_vanishes_leaves_after_two_minutes_and_their_sword_stays() {
    let school = lan().await;
    let [ada, bob] = party(&school, zork(), "classic").await;
    steps(&bob, "rgl").await;
    drop(bob);
    pass(&school.first_class(), 119).await;
    assert_eq!(state(&ada)["party"][1]["away"], true);
    pass(&school.first_class(), 1).await;
    assert_eq!((ada.party().unwrap().size(), &state(&ada)["here"]), (1, &"sword".into()));
}

#[tokio::test(start_paused = true)]
async fn a_restart_keeps_the_game_and_uses_up_nobodys_two_minutes() {
    let school = lan().await;
    let [ada, bob] = party(&school, zork(), "").await;
    steps(&bob, "r").await;
    let (code, before) = (bob.code().unwrap(), state(&bob));
    drop((ada, bob));
    pass(&school.first_class(), 100).await;
    let class = reloaded(&school).await;
    pass(&class, 100).await;
    let bob = resumed(&school, code).await.unwrap();
    assert_eq!([&state(&bob)["room"], &state(&bob)["map"]], [&before["room"], &before["map"]]);
    pass(&class, 130).await;
    assert_eq!((class.parties(9).0, reloaded(&school).await.parties(9).0), (0, 0));
}

#[tokio::test(start_paused = true)]
async fn a_member_who_stalls_while_others_play_is_away_and_then_leaves() {
    let school = lan().await;
    let (class, [ada, bob]) = (school.first_class(), party(&school, zork(), "classic").await);
    pass(&class, 300).await;
    assert_eq!(moves_heard(&ada), []);
    bob.note_line();
    steps(&ada, "r").await;
    pass(&class, 121).await;
    steps(&ada, "l").await;
    assert!(moves_heard(&bob).contains(&PartyMove::Away(Member::at(1).unwrap())));
    pass(&class, 121).await;
    assert_eq!((bob.party(), ada.party().unwrap().size()), (None, 1));
}

#[tokio::test(start_paused = true)]
async fn a_kicked_member_is_out_at_once_and_a_flooder_uses_up_only_their_own_moves() {
    let school = school_with(|config| config.limits.moves_per_game = 4).await;
    let (class, [ada, bob, cy]) = (school.first_class(), party(&school, zork(), "classic").await);
    steps(&bob, "rglr").await;
    assert_eq!(bob.make_party_move(Move('l'), None).await, Err(Denied::MoveLimit(4)));
    class.kick(bob.id()).await.unwrap();
    class.rename(cy.id(), name("Cyrus")).await.unwrap();
    steps(&ada, "rg").await;
    assert_eq!(
        (&state(&ada)["pocket"][0], &state(&ada)["party"][1]["name"]),
        (&"sword".into(), &"Cyrus".into())
    );
}

#[tokio::test(start_paused = true)]
async fn a_riders_party_gives_points_by_place_unless_its_seed_was_chosen() {
    for (pick, points) in [("", vec![10, 7]), ("7", vec![])] {
        let school = school_with(|config| config.limits.moves_per_game = 100_000).await;
        let seats: [_; 2] = party(&school, riders(), pick).await;
        while seats[0].party().unwrap().game_under_way().is_some() {
            for (seat, letter) in seats.iter().flat_map(|seat| [(seat, 'e'), (seat, 'n')]) {
                let _ = seat.make_party_move(Move(letter), None).await;
            }
        }
        let table = school.first_class().most_points(9).await.unwrap();
        assert_eq!(table.into_iter().map(|(_, points)| points).collect::<Vec<_>>(), points);
    }
}

#[tokio::test(start_paused = true)]
async fn teams_take_everyone_here_out_of_their_parties_and_into_new_ones() {
    let school = lan().await;
    let earlier: [_; 3] = party(&school, zork(), "").await;
    let unstored: Vec<_> = (0..6).map(|_| school.seat_newcomer(PEER)).collect();
    unstored.iter().for_each(|seat| seat.begin(Activity::InLobby));
    let teams = host(&school).form_teams(4, riders(), Pick::Usual).await.unwrap();
    assert_eq!(teams.iter().map(|team| team.size()).collect::<Vec<_>>(), [5, 4]);
    assert!(
        earlier
            .iter()
            .chain(&unstored)
            .all(|seat| state(seat)["round"] == 1 && seat.code().is_some())
    );
    assert_eq!(reloaded(&school).await.parties(9).0, 2);
}

#[tokio::test(start_paused = true)]
async fn a_party_cannot_play_a_dungeon_that_the_class_may_not() {
    let school = lan().await;
    let (class, mut author) = (school.first_class(), player(&school, "Eve").await);
    author.submit("floor_1 = ['nothing', 'prize']".into()).await.unwrap();
    assert_eq!(author.open_party(zork(), Pick::Mine).await, Err(Denied::PartyNeedsApproval));
    class.approve(author.id(), None).await.unwrap();
    let [ada, _bob] = party(&school, zork(), "amber-heron").await;
    class.reject(author.id(), String::new()).await.unwrap();
    assert!(matches!(ada.start_party(true).await, Err(Denied::NoSuchLevel { .. })));
}

#[tokio::test(start_paused = true)]
async fn waiting_at_the_boss_is_no_stalling_but_keeping_someone_waiting_there_is() {
    let school = lan().await;
    let (class, mut author) = (school.first_class(), player(&school, "Eve").await);
    author
        .submit("floor_1 = ['nothing', 'sword', 'magic stones', 'boss', 'prize']".into())
        .await
        .unwrap();
    class.approve(author.id(), None).await.unwrap();
    let [ada, bob] = party(&school, zork(), "amber-heron").await;
    steps(&ada, "rgrgr").await;
    for _ in 0..3 {
        pass(&class, 100).await;
        steps(&bob, "rl").await;
    }
    assert!(ada.make_party_move(Move('f'), None).await.is_err());
    assert_eq!(state(&bob)["party"][0]["away"], false);
    pass(&class, 125).await;
    assert!(ada.make_party_move(Move('f'), None).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_rival_who_leaves_takes_no_points_away_and_one_who_never_rides_gets_none() {
    let school = school_with(|config| config.limits.moves_per_game = 100_000).await;
    let [ada, bob, cy] = party(&school, riders(), "").await;
    steps(&bob, "n").await;
    bob.leave_party().await.unwrap();
    cy.begin(Activity::InLobby);
    while ada.party().unwrap().game_under_way().is_some() {
        for letter in ['e', 'n'] {
            let _ = ada.make_party_move(Move(letter), None).await;
        }
    }
    assert_eq!(school.first_class().most_points(9).await.unwrap(), [("Ada".to_owned(), 10)]);
}
