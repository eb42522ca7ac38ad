//! The host's view of dungeons: the folder's, and the students' submissions.

use super::people::{self, full_name};
use crate::game::zork::Map;
use crate::library::is_named;
use crate::session::choice;
use crate::session::reply::{Answer, Refusal};
use crate::session::visitor::Visitor;
use crate::store::Submission;
use crate::text::{Style, Text};

pub async fn list(visitor: &Visitor) -> Answer {
    let services = &visitor.services;
    choice::refresh_folder(visitor).await;
    let submissions = choice::submissions(visitor).await?;
    let dungeons = choice::on_offer(visitor, &submissions);
    let names: Vec<_> = dungeons.iter().map(|dungeon| &*dungeon.name).collect();
    let mut text = Text::styled(Style::Title, "On offer: ");
    text.plain(names.join(", ")).hang(2);
    for (file, problem) in services.library.skipped() {
        text.line(Style::Bad, format_args!("Skipped {file}"))
            .plain(format_args!(": {problem}"))
            .hang(2);
    }
    let row = |submission: &Submission| {
        let state = if submission.is_waiting() { "waiting" } else { "approved" };
        [full_name(services, &submission.author), verdict(submission), state.to_owned()]
    };
    let rows: Vec<_> = submissions.iter().map(row).collect();
    text.gap().line(Style::Title, "Submitted: ");
    text.plain(if rows.is_empty() {
        "none yet."
    } else {
        "type 'review', 'approve' or 'reject', and the author's name."
    });
    text.table(Style::Player, &rows);
    Ok(text.into())
}

pub async fn review(visitor: &Visitor, typed: &str) -> Answer {
    let submission = find(visitor, typed).await?;
    let author = full_name(&visitor.services, &submission.author);
    let mut text = Text::from(format!("By {author}: {}.", verdict(&submission)));
    text.picture(Map::revealed(submission.latest.plan()));
    Ok(text.into())
}

pub async fn approve(visitor: &Visitor, typed: &str) -> Answer {
    let Submission { author, latest, .. } = find(visitor, typed).await?;
    if latest.par.is_none() {
        return Err(
            "That dungeon cannot be won. Its author has been told why, and can submit it again."
                .into(),
        );
    }
    let news = format!("To play: zork {}", latest.name);
    visitor.services.store.approve(author.id, latest).await?;
    people::tell(
        &visitor.services,
        &author,
        &format!("The host has approved your dungeon. {news}"),
    );
    Ok(format!("Approved. {news}").into())
}

pub async fn reject(visitor: &Visitor, typed: &str) -> Answer {
    let author = find(visitor, typed).await?.author;
    visitor.services.store.reject(author.id).await?;
    people::tell(
        &visitor.services,
        &author,
        "The host has removed your dungeon. You can submit another.",
    );
    Ok("Rejected and deleted. Games already in it go on.".into())
}

/// By the dungeon's name or its author's.
async fn find(visitor: &Visitor, typed: &str) -> Result<Submission, Refusal> {
    let mut submissions = choice::submissions(visitor).await?;
    if let Some(named) =
        submissions.extract_if(.., |submission| is_named(&submission.latest.name, typed)).next()
    {
        return Ok(named);
    }
    let author = people::find(&visitor.services, typed).await?;
    let submission = submissions.into_iter().find(|submission| submission.author.id == author.id);
    Ok(submission
        .ok_or("That player has submitted no dungeon. 'dungeons' lists those who have.")?)
}

fn verdict(submission: &Submission) -> String {
    submission.latest.par.map_or("not winnable".to_owned(), |par| format!("winnable, par {par}"))
}
