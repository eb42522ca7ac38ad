//! Starting, reopening and erasing classes.

use serde_json::json;

use crate::class::Class;
use crate::session::Services;
use crate::session::reply::{Answer, Refusal, Reply};
use crate::store::ClassSummary;
use crate::text::{Style, Text, count, local_time};

pub async fn list(services: &Services) -> Answer {
    let (classes, open) = (services.store.classes().await?, services.hub.class().id);
    let row = |class: &ClassSummary| {
        let note = if class.id == open { "open now" } else { "" };
        [format!("Class {}", class.id.0), local_time(class.started), size(class), note.to_owned()]
    };
    let entry = |class: &ClassSummary| {
        json!({
            "id": class.id.0,
            "started": local_time(class.started),
            "size": size(class),
            "open": class.id == open,
        })
    };
    let mut text = Text::default();
    text.table(Style::Title, &classes.iter().map(row).collect::<Vec<_>>());
    Ok(Reply::from(text)
        .with_state(json!({ "classes": classes.iter().map(entry).collect::<Vec<_>>() })))
}

pub async fn start_new(services: &Services) -> Answer {
    let _turn = services.class_change.lock().await;
    let old = services.hub.class().id.0;
    Ok(open(
        services,
        services.store.new_class().await?,
        format!("Class {old} is closed, and its results are kept."),
    ))
}

pub async fn reopen(services: &Services, typed: &str) -> Answer {
    let _turn = services.class_change.lock().await;
    let class = find(services, typed).await?.id;
    if class == services.hub.class().id {
        return Err("That class is open already.".into());
    }
    let news = "Its students' resume codes work again.".to_owned();
    Ok(open(services, services.store.reopen_class(class).await?, news))
}

pub async fn erase(services: &Services, typed: &str) -> Answer {
    let _turn = services.class_change.lock().await;
    let (number, confirmation) = typed.split_once(' ').unwrap_or((typed, ""));
    let class = find(services, number).await?;
    if !confirmation.trim().eq_ignore_ascii_case("confirm") {
        let (number, size) = (class.id.0, size(&class));
        let mut warning = Refusal::from(format!(
            "This would delete class {number} for good: {size}, names and dungeons. To keep the \
             results, run 'questline export' first. To go ahead, type:"
        ));
        warning.0.line(Style::Command, format_args!("erase {number} confirm"));
        return Err(warning);
    }
    if class.id == services.hub.class().id {
        services.hub.replace_class(services.store.new_class().await?);
    }
    services.store.erase_class(class.id).await.map_err(|_| {
        "Erasing did not finish, so traces may remain in the files. Let any export end, check the \
         disk space, and erase this class or an empty one."
    })?;
    Ok(Reply::from(format!("Class {} is erased.", class.id.0)).and_look())
}

fn open(services: &Services, class: Class, news: String) -> Reply {
    services.hub.replace_class(class);
    Reply::from(news).and_look()
}

async fn find(services: &Services, typed: &str) -> Result<ClassSummary, Refusal> {
    let class =
        services.store.classes().await?.into_iter().find(|class| typed.parse() == Ok(class.id.0));
    Ok(class.ok_or("There is no such class. Type 'classes' to see their numbers.")?)
}

fn size(class: &ClassSummary) -> String {
    format!("{}, {}", count(class.players, "player"), count(class.finished_games, "finished game"))
}
