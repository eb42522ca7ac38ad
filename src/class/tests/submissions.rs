use super::*;

/// A dungeon that is won in `par` steps to the right.
async fn submit(author: &mut Seat, par: usize) -> Submitted {
    let source = format!("floor_1 = [{}'prize']", "'nothing', ".repeat(par));
    author.submit(source).await.unwrap().1
}

fn offered(class: &Class) -> Vec<usize> {
    class.known_levels(zork())[1..].iter().filter_map(|level| level.par()).collect()
}

#[tokio::test(start_paused = true)]
async fn the_host_approves_the_version_that_they_saw() {
    let school = lan().await;
    let (class, mut ada) = (school.first_class(), player(&school, "Ada").await);
    submit(&mut ada, 3).await;
    class.review(ada.id()).await.unwrap();
    submit(&mut ada, 4).await;
    let class = reloaded(&school).await;
    for _ in 0..2 {
        assert!(class.approve(ada.id(), None).await.unwrap().is_waiting());
        assert_eq!(offered(&class), [3]);
    }
    let (_, seen) = class.review(ada.id()).await.unwrap();
    assert_eq!((seen.latest.par, seen.approved.unwrap().par), (Some(4), Some(3)));
    class.approve(ada.id(), None).await.unwrap();
    assert_eq!(offered(&*reloaded(&school).await), [4]);
}

#[tokio::test(start_paused = true)]
async fn a_page_approves_by_edition_and_a_host_who_never_looked_gets_the_latest() {
    let school = lan().await;
    let (class, mut ada) = (school.first_class(), player(&school, "Ada").await);
    submit(&mut ada, 3).await;
    let listed = Edition::of(&ada.submission().unwrap().latest);
    submit(&mut ada, 4).await;
    assert_eq!(class.approve(ada.id(), Some(listed)).await, Err(Denied::EditionIsGone));
    class.approve(ada.id(), None).await.unwrap();
    assert!(has_heard(&ada, &News::Approved { level: "amber-heron".into(), is_latest: true }));
    ada.submit("floor_1 = ['nothing', 'monster', 'prize']".into()).await.unwrap();
    assert_eq!(class.approve(ada.id(), None).await, Err(Denied::NotWinnable));
    assert_eq!(offered(&class), [4]);
}

#[tokio::test(start_paused = true)]
async fn a_rejected_dungeon_stays_its_authors_and_nobody_else_starts_a_game_in_it() {
    let school = lan().await;
    let (class, mut ada) = (school.first_class(), player(&school, "Ada").await);
    let (mut bob, mut cy) = (player(&school, "Bob").await, player(&school, "Cy").await);
    submit(&mut ada, 3).await;
    class.approve(ada.id(), None).await.unwrap();
    let mut solo = enter(&mut bob, zork(), "amber-heron").await.unwrap();
    let host = host(&school);
    host.host_race(zork(), Pick::read("amber-heron"), Replacing::Any).await.unwrap();
    let attempt = race(&mut cy, None).await.unwrap();

    assert_eq!(class.reject(ada.id(), "Too short".into()).await.map(|it| it.ended_race), Ok(true));
    assert!(has_heard(&ada, &News::Rejected { reason: "Too short".into() }));
    play(&bob, &mut solo, "rrr").await;
    assert_eq!(bob.again(&solo).await.err(), Some(Denied::LevelWithdrawn));
    assert_eq!(cy.again(&attempt).await.err(), Some(Denied::LevelWithdrawn));
    assert!(matches!(bob.join_race().await, Err(Denied::NoRace { .. })));
    assert!(matches!(
        enter(&mut bob, zork(), "amber-heron").await,
        Err(Denied::NoSuchLevel { .. })
    ));

    let code = ada.code().unwrap();
    assert_eq!(reloaded(&school).await.live_race(), None);
    let mut ada = resumed(&school, code).await.unwrap();
    assert_eq!(ada.submission().unwrap().rejection.as_deref(), Some("Too short"));
    let own = enter(&mut ada, zork(), "mine").await.unwrap();
    assert!(ada.again(&own).await.is_ok());
    submit(&mut ada, 3).await;
    assert!(ada.submission().unwrap().is_waiting());
}

#[tokio::test(start_paused = true)]
async fn the_last_place_goes_to_one_author_and_a_rejection_frees_it() {
    let school = school_with(|config| config.limits.submissions = 1).await;
    let (mut ada, mut bob) = (player(&school, "Ada").await, player(&school, "Bob").await);
    let kept = || Submitted::Kept { gave_up_game: false };
    let (mut first, mut second) = match tokio::join!(submit(&mut ada, 3), submit(&mut bob, 3)) {
        (Submitted::Kept { .. }, Submitted::NoRoom) => (ada, bob),
        (Submitted::NoRoom, Submitted::Kept { .. }) => (bob, ada),
        both => panic!("{both:?}"),
    };
    assert_eq!(submit(&mut first, 4).await, kept());
    school.first_class().reject(first.id(), String::new()).await.unwrap();
    assert_eq!(submit(&mut second, 3).await, kept());
}

#[tokio::test(start_paused = true)]
async fn a_version_that_was_unwinnable_or_rejected_is_never_the_one_approved() {
    let school = lan().await;
    let (class, mut ada) = (school.first_class(), player(&school, "Ada").await);
    ada.submit("floor_1 = ['nothing', 'monster', 'prize']".into()).await.unwrap();
    class.review(ada.id()).await.unwrap();
    submit(&mut ada, 3).await;
    assert_eq!(class.approve(ada.id(), None).await, Err(Denied::EditionIsGone));
    assert!(class.reject(ada.id(), String::new()).await.unwrap().was_unseen);
    class.review(ada.id()).await.unwrap();
    submit(&mut ada, 4).await;
    class.approve(ada.id(), None).await.unwrap();
    assert_eq!(offered(&class), [4]);
}

#[tokio::test(start_paused = true)]
async fn kicking_an_author_ends_the_race_in_their_dungeon_which_can_still_be_rejected() {
    let school = lan().await;
    let (class, mut ada) = (school.first_class(), player(&school, "Ada").await);
    submit(&mut ada, 3).await;
    class.approve(ada.id(), None).await.unwrap();
    host(&school).host_race(zork(), Pick::read("amber-heron"), Replacing::Any).await.unwrap();
    class.kick(ada.id()).await.unwrap();
    assert_eq!((class.live_race(), offered(&class)), (None, vec![]));
    class.reject(ada.id(), String::new()).await.unwrap();
    class.recode(ada.id()).await.unwrap();
    assert_eq!(offered(&class), [0; 0]);
}
