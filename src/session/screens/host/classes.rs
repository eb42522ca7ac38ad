//! Starting, reopening and erasing classes.

use serde_json::json;

use crate::class::{ClassId, ClassSummary, School};
use crate::session::reply::{Answer, Refusal, Reply};
use crate::session::visitor::{Entrance, Visitor};
use crate::text::{Style, Text, count, local_time};

pub async fn list(school: &School) -> Answer {
    let (classes, open) = (school.classes().await?, school.open_class().id());
    let row = |class: &ClassSummary| {
        let note = match class {
            ClassSummary { is_erasing: true, .. } => "being erased",
            _ if class.id == open => "open now",
            _ => "",
        };
        [format!("Class {}", class.id.0), local_time(class.started), size(class), note.to_owned()]
    };
    let entry = |class: &ClassSummary| {
        json!({
            "id": class.id,
            "started": local_time(class.started),
            "size": size(class),
            "open": class.id == open,
            "erasing": class.is_erasing,
        })
    };
    let mut text = Text::default();
    text.table(Style::Title, &classes.iter().map(row).collect::<Vec<_>>());
    Ok(Reply::from(text)
        .with_state(json!({ "classes": classes.iter().map(entry).collect::<Vec<_>>() })))
}

pub async fn start_new(visitor: &Visitor, closing: Option<ClassId>) -> Answer {
    let old = visitor.school.new_class(closing).await?;
    Ok(with_open_class(visitor, format!("Class {} is closed, and its results are kept.", old.0)))
}

pub async fn reopen(visitor: &Visitor, class: ClassId) -> Answer {
    visitor.school.reopen(class).await?;
    let words = format!("Class {} is open, and its students' resume codes work again.", class.0);
    Ok(with_open_class(visitor, words))
}

pub async fn erase(visitor: &Visitor, class: ClassId, is_confirmed: bool) -> Answer {
    let (school, number) = (&visitor.school, class.0);
    let copies = school.copies_with(class);
    let copies = |tense: &str| -> String {
        let sentence = |path: &std::path::PathBuf| {
            let name = path.file_name().unwrap_or_default().display();
            format!(" The copy saved before an upgrade, {name}, {tense} deleted too.")
        };
        copies.iter().map(sentence).collect()
    };
    if !is_confirmed {
        let mut warning = Refusal::from(format!(
            "This would delete class {number} for good: {}, names and dungeons.{}{} To keep the \
             results, run 'questline export' first. To go ahead, type:",
            size(&school.summary(class).await?),
            if class == visitor.class().id() {
                " It is open, so its players would be disconnected."
            } else {
                ""
            },
            copies("would be"),
        ));
        warning.0.line(Style::Command, format_args!("erase {number} confirm"));
        return Err(warning);
    }
    school.erase(class).await?;
    Ok(with_open_class(visitor, format!("Class {number} is erased.{}", copies("is"))))
}

/// The host's page shows the open class all the time.
fn with_open_class(visitor: &Visitor, words: String) -> Reply {
    let reply = Reply::from(words);
    if visitor.entrance == Entrance::HostPage { reply } else { reply.and_look() }
}

fn size(class: &ClassSummary) -> String {
    format!("{}, {}", count(class.players, "player"), count(class.finished_games, "finished game"))
}
