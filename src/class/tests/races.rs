use super::*;

/// The name, place, attempts and moves of each racer.
fn table(class: &Class) -> Vec<String> {
    let row = |row: &Standing| {
        format!("{} {:?} {} {}", row.person.name, row.place, row.attempts, row.moves)
    };
    class.standings(None, 50).unwrap().rows.iter().map(row).collect()
}

#[tokio::test(start_paused = true)]
async fn results_are_frozen_when_the_race_ends() {
    let school = lan().await;
    let (class, mut ada, mut bob) =
        (school.first_class(), player(&school, "Ada").await, player(&school, "Bob").await);
    let (mut adas, mut bobs) =
        (race(&mut ada, Some(zork())).await.unwrap(), race(&mut bob, None).await.unwrap());
    play(&ada, &mut adas, &CLASSIC_WIN[..22]).await;
    play(&bob, &mut bobs, "rg").await;
    class.end_race().await.unwrap();
    let results = class.standings(None, 50);
    assert_eq!(table(&class), ["Ada None 1 22", "Bob None 1 2"]);

    assert_eq!(play(&ada, &mut adas, "l").await, None);
    play(&bob, &mut bobs, "r").await;
    bob.again(&bobs).await.unwrap();
    assert_eq!(class.standings(None, 50), results);
    assert_eq!(reloaded(&school).await.standings(None, 50), results);
}

#[tokio::test(start_paused = true)]
async fn places_go_by_order_of_finishing_and_count_every_attempt() {
    let school = lan().await;
    let (class, mut ada, mut bob) =
        (school.first_class(), player(&school, "Ada").await, player(&school, "Bob").await);
    let _cy = race(&mut player(&school, "Cy").await, Some(zork())).await;
    let (mut adas, mut bobs) =
        (race(&mut ada, None).await.unwrap(), race(&mut bob, None).await.unwrap());
    play(&bob, &mut bobs, "rrrrf").await;
    assert!(class.standings(None, 50).unwrap().rows.iter().any(|row| row.has_fallen));
    bobs = bob.again(&bobs).await.unwrap().game;
    play(&bob, &mut bobs, "rl").await;
    bobs = bob.again(&bobs).await.unwrap().game;
    play(&ada, &mut adas, &CLASSIC_WIN[..22]).await;
    play(&bob, &mut bobs, &CLASSIC_WIN[..22]).await;
    let at_once = tokio::join!(play(&bob, &mut bobs, "l"), play(&ada, &mut adas, "l"));
    assert_eq!(at_once, (Some(1), Some(2)));
    let expected = ["Bob Some(1) 3 30", "Ada Some(2) 1 23", "Cy None 1 0"];
    assert_eq!(table(&class), expected);
    assert!(matches!(ada.join_race().await, Ok(Raced::AlreadyFinished)));
    assert_eq!(table(&*reloaded(&school).await), expected);
}

#[tokio::test(start_paused = true)]
async fn only_a_players_race_runs_out_of_time_and_its_results_are_frozen() {
    let school = lan().await;
    let (class, mut ada) = (school.first_class(), player(&school, "Ada").await);
    let is_live_after = async |minutes| {
        advance(Duration::from_mins(minutes)).await;
        class.tick().await;
        class.live_race().is_some()
    };
    let mut game = race(&mut ada, Some(zork())).await.unwrap();
    play(&ada, &mut game, "r").await;
    assert!(is_live_after(29).await && !is_live_after(2).await);
    assert!(has_heard(&ada, &News::RaceEnded(RaceId(1))));
    play(&ada, &mut game, "g").await;
    assert_eq!(table(&class), ["Ada None 1 1"]);
    host(&school).host_race(riders(), Pick::Usual, Replacing::Any).await.unwrap();
    assert!(is_live_after(600).await);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_names_the_live_race_joins_it() {
    let school = lan().await;
    let (class, mut ada, mut bob) =
        (school.first_class(), player(&school, "Ada").await, player(&school, "Bob").await);
    let (adas, bobs) = tokio::join!(race(&mut ada, Some(zork())), race(&mut bob, Some(zork())));
    let (mut adas, mut bobs, first) = (adas.unwrap(), bobs.unwrap(), class.live_race());
    play(&bob, &mut bobs, CLASSIC_WIN).await;
    play(&ada, &mut adas, "r").await;
    assert!(matches!(ada.race(zork(), Pick::read("Classic")).await, Ok(Raced::AlreadyIn)));
    ada.shelve(adas);
    ada.begin(Activity::InLobby);
    assert_eq!(race(&mut ada, Some(zork())).await.unwrap().play().moves(), 1);
    assert!(matches!(bob.race(zork(), Pick::Usual).await, Ok(Raced::AlreadyFinished)));
    assert_eq!((class.live_race(), table(&class).len()), (first, 2));
    for (kind, again) in [(riders(), Pick::Random), (zork(), Pick::Random), (zork(), Pick::Usual)] {
        class.end_race().await.unwrap();
        ada.race(kind, Pick::Random).await.unwrap();
        let started = class.live_race();
        ada.race(kind, again).await.unwrap();
        assert_eq!(class.live_race(), started);
    }
}

#[tokio::test(start_paused = true)]
async fn a_replaced_race_keeps_its_results_and_a_page_replaces_only_the_race_it_saw() {
    let school = lan().await;
    let (class, host, mut ada) =
        (school.first_class(), host(&school), player(&school, "Ada").await);
    let start = async |replacing| host.host_race(zork(), Pick::Usual, replacing).await;
    let mut double_click: [_; 2] =
        tokio::join!(start(Replacing::Only(None)), start(Replacing::Only(None))).into();
    double_click.sort_by_key(Result::is_err);
    assert_eq!(double_click, [Ok(None), Err(Denied::RaceIsOn)]);
    let mut game = race(&mut ada, None).await.unwrap();
    play(&ada, &mut game, "rg").await;
    assert_eq!(start(Replacing::Only(Some(RaceId(1)))).await, Ok(Some(RaceId(1))));
    play(&ada, &mut game, "r").await;
    let earlier = class.standings_of(RaceId(1), None, 50).await.unwrap();
    assert_eq!((earlier.is_live, earlier.rows[0].moves, table(&class).len()), (false, 2, 0));
    school.new_class(school.first_class().id, None).await.unwrap();
    assert_eq!(
        school.first_class().standings_of(RaceId(1), None, 50).await,
        Err(Denied::NoSuchRace)
    );
}

#[tokio::test(start_paused = true)]
async fn a_race_is_its_starters_to_end_and_in_a_classroom_the_hosts() {
    let school = lan().await;
    let (mut ada, mut bob) = (player(&school, "Ada").await, player(&school, "Bob").await);
    assert_eq!(ada.race(riders(), Pick::Seed(7)).await.err(), Some(Denied::RaceOnKnownBoard));
    race(&mut ada, Some(zork())).await.unwrap();
    assert_eq!(bob.end_race().await, Err(Denied::RaceIsAnothers));
    assert_eq!(race(&mut bob, Some(riders())).await.err(), Some(Denied::RaceIsAnothers));
    assert_eq!(ada.end_race().await, Ok(()));
    assert_eq!(ada.end_race().await, Err(Denied::NoRace { may_start_one: true }));

    let school = classroom().await;
    let mut student = player(&school, "Cy").await;
    assert_eq!(race(&mut student, Some(zork())).await.err(), Some(Denied::RacesAreTheHosts));
    host(&school).host_race(zork(), Pick::Usual, Replacing::Any).await.unwrap();
    assert!(race(&mut student, Some(zork())).await.is_ok());
    assert_eq!(student.end_race().await, Err(Denied::RacesAreTheHosts));
}

#[tokio::test(start_paused = true)]
async fn standings_follow_a_rename_a_kick_and_its_undoing() {
    let school = lan().await;
    let (class, mut ada, mut bob) =
        (school.first_class(), player(&school, "Ada").await, player(&school, "Bob").await);
    let (mut adas, mut bobs) =
        (race(&mut ada, Some(zork())).await.unwrap(), race(&mut bob, None).await.unwrap());
    race(&mut player(&school, "Cy").await, None).await.unwrap();
    play(&ada, &mut adas, CLASSIC_WIN).await;
    class.kick(ada.id()).await.unwrap();
    assert_eq!(play(&bob, &mut bobs, CLASSIC_WIN).await, Some(1));
    class.rename(bob.id(), name("Rob")).await.unwrap();
    assert_eq!(table(&class), ["Rob Some(1) 1 23", "Cy None 1 0"]);
    class.recode(ada.id()).await.unwrap();
    assert_eq!(table(&class)[..2], ["Ada Some(1) 1 23", "Rob Some(2) 1 23"]);
}

#[tokio::test(start_paused = true)]
async fn a_players_race_passes_to_its_racers_and_ends_once_it_is_deserted() {
    let school = lan().await;
    let (class, mut bob, bystander) =
        (school.first_class(), player(&school, "Bob").await, player(&school, "Cy").await);
    race(&mut player(&school, "Ada").await, Some(zork())).await.unwrap();
    race(&mut bob, None).await.unwrap();
    assert_eq!(bystander.end_race().await, Err(Denied::RaceIsAnothers));
    assert_eq!(bob.end_race().await, Ok(()));

    race(&mut bob, Some(riders())).await.unwrap();
    drop(bob);
    for (seconds, is_live) in [(119, true), (1, false)] {
        advance(Duration::from_secs(seconds)).await;
        class.tick().await;
        assert_eq!(class.live_race().is_some(), is_live);
    }
}
