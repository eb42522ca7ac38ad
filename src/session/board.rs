//! What the projector shows. It has public names only, and nothing that would spoil a race.

use serde_json::{Value, json};

use super::{Services, race};
use crate::game::riders;
use crate::store::Stored;

/// Names that fit on a projector while the class is gathering.
const MOST_NAMED: usize = 48;

pub async fn board(services: &Services) -> Stored<Value> {
    let class = services.hub.class();
    let race = match &class.race {
        None => Value::Null,
        Some(race) => json!({
            "title": race.setup.title(),
            "live": class.live_race().is_some(),
            "racers": race::read_standings(services, race, race::Shown::InPublic).await?,
        }),
    };
    let (present, seats) = services.hub.players(MOST_NAMED);
    let names: Vec<_> = seats.iter().map(|seat| services.public_name(&seat.identity())).collect();
    Ok(json!({
        "join_code": services.is_classroom().then_some(&class.join_code),
        "paused": class.switches.paused,
        "locked": class.switches.locked,
        "present": present,
        "names": names,
        "race": race,
        "riders": services.store.class_total(class.id, &riders::KIND).await?,
        "exact_percent": riders::BEST_PLAY_PERCENT,
    }))
}
