use tokio::time::Instant;

use super::*;
use crate::player::ResumeCode;

#[tokio::test(start_paused = true)]
async fn a_student_who_joins_as_the_class_changes_is_in_one_class_or_none() {
    for (head_start, erases) in (0..12).flat_map(|yields| [(yields, false), (yields, true)]) {
        let school = classroom().await;
        let (old, mut seat) = (school.first_class(), school.seat_newcomer(PEER));
        let join = async {
            for _ in 0..head_start {
                tokio::task::yield_now().await;
            }
            school.join(&mut seat, PEER, old.join_code().unwrap()).await
        };
        let change = async {
            if erases {
                school.erase(old.id).await
            } else {
                school.new_class(school.first_class().id, None).await
            }
        };
        let (joined, changed) = tokio::join!(join, change);
        changed.unwrap();
        school.follow_open_class(&mut seat);
        let sizes: Vec<_> =
            school.classes().await.unwrap().iter().map(|class| class.players).collect();
        let is_in = joined.is_ok();
        assert_eq!(sizes, if erases { vec![0] } else { vec![usize::from(is_in), 0] });
        assert_eq!(seat.closing(), is_in.then_some(Closing::Dismissed));
        assert_eq!(seat.class().id == old.id, is_in);
    }
}

#[tokio::test(start_paused = true)]
async fn a_join_that_waits_for_the_turn_is_refused_by_a_class_that_closed_meanwhile() {
    let school = classroom().await;
    let (old, mut seat) = (school.first_class(), school.seat_newcomer(PEER));
    let code = old.join_code().unwrap();
    let (_, joined) = tokio::join!(biased; school.new_class(school.first_class().id, None), school.join(&mut seat, PEER, code));
    assert_eq!(joined.err(), Some(Denied::ClassClosed));
}

#[tokio::test(start_paused = true)]
async fn a_new_code_closes_whoever_is_connected_with_the_old_one() {
    let school = lan().await;
    let (class, impostor) = (school.first_class(), player(&school, "Emma").await);
    let old = impostor.code().unwrap();
    let (recoded, late) = tokio::join!(biased; class.recode(impostor.id()), resumed(&school, old));
    assert_eq!(late.err(), Some(Denied::UnknownResumeCode));
    assert_eq!(impostor.closing(), Some(Closing::Recoded));
    assert!(impostor.code() == Some(old));
    assert_eq!(impostor.choose_name(name("Eve")).await, Err(Denied::Store(StoreError::Revoked)));
    assert_eq!(resumed(&school, recoded.unwrap().1).await.unwrap().name(), "Emma");
}

#[tokio::test(start_paused = true)]
async fn limits_go_with_the_player_from_one_connection_to_the_next() {
    let school = lan().await;
    let first = player(&school, "Ada").await;
    (0..10).for_each(|_| assert!(first.say("spam", Manner::Say).is_ok()));
    (0..199).for_each(|_| first.note_line());
    assert_eq!(first.next_line_due(), None);
    first.note_line();
    let (code, due) = (first.code().unwrap(), Some(Instant::now() + Duration::from_millis(20)));

    let taken_over = resumed(&school, code).await.unwrap();
    assert_eq!(
        (taken_over.say("spam", Manner::Say), taken_over.next_line_due()),
        (Err(Denied::TalkingTooFast), due)
    );
    drop((first, taken_over));
    school.first_class().tick().await;
    let returned = resumed(&school, code).await.unwrap();
    assert_eq!(
        (returned.say("spam", Manner::Say), returned.next_line_due()),
        (Err(Denied::TalkingTooFast), due)
    );
    advance(Duration::from_secs(1)).await;
    assert!(
        returned.say("one more", Manner::Say).is_ok() && returned.say("spam", Manner::Say).is_err()
    );
}

#[tokio::test(start_paused = true)]
async fn a_wrong_guess_is_answered_late_and_many_slow_even_a_right_one() {
    let school = classroom().await;
    let code = school.first_class().join_code().unwrap().to_owned();
    let join = async |typed: &str| {
        let start = Instant::now();
        let joined = school.join(&mut school.seat_newcomer(PEER), PEER, typed).await;
        (joined.is_ok(), start.elapsed().as_millis())
    };
    assert_eq!([join(&code).await, join("AAAAAA").await], [(true, 0), (false, 500)]);
    let start = Instant::now();
    assert_eq!(resumed(&school, ResumeCode::random()).await.err(), Some(Denied::UnknownResumeCode));
    assert!(!school.opens_projector(PEER, None, "guess").await);
    assert_eq!(start.elapsed().as_millis(), 1000);
    futures_util::future::join_all((0..40).map(|_| join("AAAAAA"))).await;
    assert_eq!(join(&code).await, (true, 1000));
}

#[tokio::test(start_paused = true)]
async fn nobody_is_idle_during_a_pause_or_soon_after_it() {
    let school = lan().await;
    let (class, ada, limit) =
        (school.first_class(), player(&school, "Ada").await, Duration::from_mins(5));
    let closing_after = async |minutes| {
        advance(Duration::from_mins(minutes)).await;
        class.close_idle(limit);
        ada.closing()
    };
    class.set(Switch::Pause(true)).await.unwrap();
    assert_eq!(closing_after(60).await, None);
    class.set(Switch::Pause(false)).await.unwrap();
    assert_eq!([closing_after(4).await, closing_after(1).await], [None, Some(Closing::Idle)]);
}
