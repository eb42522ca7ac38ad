//! GMCP: what the screen shows, again as data for a MUD client. `docs/clients.md` lists the messages.

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use crate::class::{Line, Manner};
use crate::session::{Session, Situation};

pub const GOODBYE: &str = "Core.Goodbye";
/// What a client can subscribe to. A module includes those below it.
const MODULES: [&str; 5] = ["char", "char.items", "room", "comm", "comm.channel"];
/// Leaves each board's rooms a range of numbers that fits in 31 bits.
const MOST_AREAS: u32 = 2_000_000;

#[derive(Default)]
pub struct Gmcp {
    /// `None` until the client says, which stands for all.
    subscribed: Option<Vec<&'static str>>,
    /// The last of each message about the player's situation, so that only changes are sent.
    sent: Vec<String>,
}

impl Gmcp {
    /// Gives the answer, if the message calls for one.
    pub fn hear(&mut self, message: &str) -> Option<&'static str> {
        let message = message.to_ascii_lowercase();
        let (name, body) = message.split_once(' ').unwrap_or((&message, ""));
        let listed: Vec<String> = serde_json::from_str(body).unwrap_or_default();
        let is_listed =
            |module: &&str| listed.iter().any(|entry| entry.split(' ').next() == Some(module));
        let before = self.subscribed.as_deref();
        let subscribed: Vec<_> = match name {
            "core.ping" => return Some("Core.Ping"),
            "char.items.inv" | "char.items.room" => {
                self.sent.clear();
                return None;
            }
            "core.supports.set" => MODULES.into_iter().filter(is_listed).collect(),
            "core.supports.add" => {
                let had = |module: &&str| before.unwrap_or_default().contains(module);
                MODULES.into_iter().filter(|module| had(module) || is_listed(module)).collect()
            }
            "core.supports.remove" => {
                before.unwrap_or(&MODULES).iter().copied().filter(|it| !is_listed(it)).collect()
            }
            _ => return None,
        };
        // So that all of it is sent again.
        *self = Self { subscribed: Some(subscribed), sent: Vec::new() };
        None
    }

    /// The messages that have changed since the last call.
    pub fn news(&mut self, session: &Session) -> Vec<String> {
        let now = session.situation().map(|it| messages(session, &it)).unwrap_or_default();
        let before = std::mem::replace(&mut self.sent, now);
        let changed = self.sent.iter().filter(|message| !before.contains(message));
        changed.filter(|message| self.is_subscribed(message)).cloned().collect()
    }

    /// `shown` is the line as the screen has it.
    pub fn talk(&self, line: &Line, shown: &str) -> Option<String> {
        let channel = match line.manner {
            Manner::Say => "say",
            Manner::Emote => "emote",
            Manner::Shout => "shout",
            Manner::Tell(_) => "tell",
        };
        let body = json!({ "channel": channel, "talker": line.name, "text": shown });
        Some(format!("Comm.Channel.Text {body}")).filter(|message| self.is_subscribed(message))
    }

    fn is_subscribed(&self, message: &str) -> bool {
        let message = message.to_ascii_lowercase();
        self.subscribed
            .as_ref()
            .is_none_or(|all| all.iter().any(|module| message.starts_with(module)))
    }
}

fn messages(session: &Session, situation: &Situation) -> Vec<String> {
    let Situation { area, surroundings, state } = situation;
    let fields = state.as_object().into_iter().flatten();
    let vitals: Map<_, _> = fields
        .filter(|(_, value)| !value.is_array() && !value.is_object())
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    let first_room = area_number(area) * 1000;
    let exits: Map<_, _> = (surroundings.exits.iter())
        .map(|(way, room)| ((*way).to_owned(), json!(room.map_or(0, |room| first_room + room))))
        .collect();
    let room = json!({
        "num": first_room + surroundings.number,
        "name": surroundings.name,
        "area": area,
        "exits": exits,
    });
    [
        ("Char.Name", json!({ "name": session.name() })),
        ("Char.Vitals", Value::Object(vitals)),
        ("Room.Info", room),
        ("Char.Items.List", items("inv", 1, &surroundings.carried)),
        ("Char.Items.List", items("room", 101, &surroundings.lying)),
    ]
    .map(|(name, body)| format!("{name} {body}"))
    .into()
}

fn items(location: &str, first_id: u32, names: &[&str]) -> Value {
    let item = |(name, id): (&&str, u32)| json!({ "id": id.to_string(), "name": name });
    json!({ "location": location, "items": names.iter().zip(first_id..).map(item).collect::<Vec<_>>() })
}

/// From the name alone, so that it is the same on every visit and gives nothing away.
fn area_number(area: &str) -> u32 {
    let digest = Sha256::digest(area);
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]) % MOST_AREAS + 1
}
