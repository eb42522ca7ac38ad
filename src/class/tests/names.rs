use super::*;
use crate::player::PlayerId;

async fn ids(class: &Class, typed: &str) -> Vec<i64> {
    class.people_named(typed).await.unwrap().iter().map(|person| person.id.0).collect()
}

#[tokio::test(start_paused = true)]
async fn of_two_who_want_one_name_at_once_one_gets_it() {
    let school = lan().await;
    let (first, second) = (player(&school, "One").await, school.seat_newcomer(PEER));
    let both = tokio::join!(first.choose_name(name("Ada")), second.choose_name(name("ADA")));
    let taken = Denied::NameIsTaken { name: name("ADA"), is_by_someone_here: true };
    assert_eq!(both, (Ok(()), Err(taken)));
    assert_eq!(second.choose_name(name("One")).await, Ok(()));
}

#[tokio::test(start_paused = true)]
async fn only_a_stored_player_keeps_their_name_after_leaving() {
    let school = lan().await;
    drop(player(&school, "Ada").await);
    school.seat_newcomer(PEER).choose_name(name("Bob")).await.unwrap();
    let newcomer = school.seat_newcomer(PEER);
    let taken = Denied::NameIsTaken { name: name("ada"), is_by_someone_here: false };
    assert_eq!(newcomer.choose_name(name("ada")).await, Err(taken));
    assert_eq!(newcomer.choose_name(name("Bob")).await, Ok(()));
    school.new_class(school.first_class().id, None).await.unwrap();
    assert_eq!(school.seat_newcomer(PEER).choose_name(name("Ada")).await, Ok(()));
}

#[tokio::test(start_paused = true)]
async fn generated_names_and_command_words_are_not_for_choosing() {
    let school = lan().await;
    let (ada, other) = (player(&school, "Ada").await, name(&PlayerId(9).alias()));
    assert_eq!(ada.choose_name(other.clone()).await, Err(Denied::NameIsGenerated(other)));
    assert_eq!(ada.choose_name(name("Host")).await, Err(Denied::NameIsReserved(name("Host"))));
    ada.choose_name(name("amber heron")).await.unwrap();
    assert_eq!(ada.name(), "Amber Heron");
    player(&school, "Ada").await;
    school.first_class().mute(ada.id(), true).await.unwrap();
    assert_eq!(ada.choose_name(name("Eve")).await, Err(Denied::NameIsFixedByMute));
}

#[tokio::test(start_paused = true)]
async fn a_real_name_is_for_the_host_and_may_be_shared() {
    let school = classroom().await;
    let class = school.first_class();
    let (ada, _namesake) = (player(&school, "Ada King").await, player(&school, "ada king").await);
    let _joker = player(&school, "Amber Heron").await;
    assert_eq!((ada.name(), class.player_called("Ada King")), ("Amber Heron".into(), None));
    assert_eq!(ids(&class, "ADA KING").await, [1, 2]);
    assert_eq!(ids(&class, "Amber Heron").await, [1, 3]);
    let _another_joker = player(&school, "#2").await;
    assert_eq!(ids(&class, "#2").await, [2]);
    assert_eq!(ids(&class, "#5").await, [0; 0]);
}

#[tokio::test(start_paused = true)]
async fn a_kicked_student_is_listed_and_found_by_either_name() {
    let school = classroom().await;
    let (class, noah) = (school.first_class(), player(&school, "Noah Kim").await);
    class.kick(noah.id()).await.unwrap();
    assert_eq!(noah.closing(), Some(Closing::Kicked));
    drop(noah);
    assert!(class.roster().await.unwrap().rows[0].is_kicked);
    assert_eq!([ids(&class, "Noah Kim").await, ids(&class, "Amber Heron").await], [[1], [1]]);
    let _anew = player(&school, "Noah Kim").await;
    assert_eq!(ids(&class, "Noah Kim").await, [2]);
    let (_, code) = class.recode(PlayerId(1)).await.unwrap();
    assert_eq!(resumed(&school, code).await.unwrap().id(), PlayerId(1));
}

#[tokio::test(start_paused = true)]
async fn the_host_cannot_reach_a_player_of_another_class() {
    let school = lan().await;
    let earlier = player(&school, "Ada").await.id();
    school.new_class(school.first_class().id, None).await.unwrap();
    let class = school.first_class();
    assert_eq!(class.kick(earlier).await, Err(Denied::NoSuchPlayer));
    assert_eq!(class.recode(earlier).await.err(), Some(Denied::NoSuchPlayer));
    assert_eq!(class.rename(earlier, name("Eve")).await, Err(Denied::NoSuchPlayer));
}
