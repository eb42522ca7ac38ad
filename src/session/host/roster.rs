//! The roster: the whole class in view, as a table and as the state that the host's page draws.

use std::collections::btree_map::{BTreeMap, Entry};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use crate::game::{KINDS, Kind, Play, Progress, Record};
use crate::hub::{Place, Seat};
use crate::player::{Identity, PlayerId};
use crate::session::reply::{Answer, Reply};
use crate::session::visitor::Visitor;
use crate::session::{Services, choice};
use crate::text::{Style, Text, count};

/// Of those here, and again of those who are not.
const MOST_LISTED: u32 = 200;
const IDLE_AFTER: Duration = Duration::from_mins(2);

#[derive(Default, Serialize)]
struct Row {
    /// The generated name, which always means this player in a command.
    alias: String,
    name: String,
    real_name: String,
    game: String,
    standing: String,
    progress: Option<Progress>,
    wins: usize,
    played: usize,
    connected: bool,
    idle_minutes: Option<u64>,
    muted: bool,
}

pub async fn roster(visitor: &Visitor) -> Answer {
    let (services, class) = (&visitor.services, visitor.services.hub.class());
    let (present, seats) = services.hub.players(MOST_LISTED as usize);
    let mut rows = BTreeMap::<PlayerId, Row>::new();
    for member in services
        .store
        .members(class.id, seats.iter().map(|seat| seat.id).collect(), MOST_LISTED)
        .await?
    {
        let row = rows.entry(member.identity.id).or_default();
        (row.wins, row.played) = (member.wins, member.played);
        match services.hub.seat(member.identity.id) {
            Some(seat) => row.describe_live(services, &seat),
            None => row.describe(
                services,
                &member.identity,
                member.game.as_ref().map(|game| &game.record),
            ),
        }
    }
    // Those who have stored nothing yet.
    for seat in &seats {
        if let Entry::Vacant(row) = rows.entry(seat.id) {
            row.insert(Row::default()).describe_live(services, seat);
        }
    }
    let rows: Vec<_> = rows.into_values().collect();

    let away = rows.iter().filter(|row| !row.connected).count();
    let mut text = Text::styled(
        Style::Title,
        format_args!("{} here, {away} disconnected", count(present, "player")),
    );
    text.table(Style::Player, &rows.iter().map(Row::cells).collect::<Vec<_>>());
    let submissions = choice::submissions(visitor).await?;
    let dungeons = choice::on_offer(visitor, &submissions);
    let dungeons: Vec<_> = dungeons.iter().map(|dungeon| dungeon.name.clone()).collect();
    Ok(Reply::from(text).with_state(json!({
        "class": class.id.0,
        "join_code": services.is_classroom().then_some(&class.join_code),
        "board_token": services.host_key.as_ref().map(|key| key.board_token()),
        "paused": class.switches.paused,
        "locked": class.switches.locked,
        "chat": services.is_chat_on(),
        "race": class.live_race().map(|race| race.setup.title()),
        "present": present,
        "players": rows,
        "courses": KINDS.iter().flat_map(|kind| courses(kind, &dungeons)).collect::<Vec<_>>(),
        "skipped": services.library.skipped(),
        "submissions": submissions.iter().map(|submission| json!({
            "alias": submission.author.id.alias(),
            "author": super::people::full_name(services, &submission.author),
            "par": submission.latest.par,
            "waiting": submission.is_waiting(),
        })).collect::<Vec<_>>(),
    })))
}

/// What can follow `race` for this game.
fn courses(kind: &Kind, dungeons: &[String]) -> Vec<String> {
    let picks = dungeons.iter().map(String::as_str).chain([choice::RANDOM]);
    match kind.has_dungeon() {
        true => picks.map(|pick| format!("{} {pick}", kind.name)).collect(),
        false => vec![kind.name.to_owned()],
    }
}

impl Row {
    fn describe(&mut self, services: &Services, player: &Identity, game: Option<&Record>) {
        self.alias = player.id.alias();
        self.name = services.public_name(player);
        self.real_name = player.real_name.as_ref().map(ToString::to_string).unwrap_or_default();
        self.muted = player.is_silenced;
        let play = game.and_then(Play::replay);
        self.game = play.as_ref().map_or("lobby".to_owned(), |play| match &play.setup().dungeon {
            Some(dungeon) => format!("{} {}", play.setup().kind.name, dungeon.name),
            None => play.setup().kind.name.to_owned(),
        });
        self.standing = play.as_ref().map(Play::standing).unwrap_or_default();
        self.progress = play.map(|play| play.game().progress());
    }

    fn describe_live(&mut self, services: &Services, seat: &Seat) {
        let presence = seat.presence();
        let game = presence.game.as_ref().filter(|_| presence.place == Place::Playing);
        self.describe(services, &presence.identity, game.map(|game| &game.record));
        let silence = presence.last_typed.elapsed();
        self.connected = true;
        self.idle_minutes = (silence >= IDLE_AFTER).then_some(silence.as_secs() / 60);
    }

    fn cells(&self) -> [String; 5] {
        let who = match &*self.real_name {
            "" => self.name.clone(),
            real_name => format!("{} ({real_name})", self.name),
        };
        // Without its dungeon, so that a row fits 80 columns.
        let game = self.game.split(' ').next().unwrap_or_default();
        let notes = [
            (!self.connected).then(|| "disconnected".to_owned()),
            self.idle_minutes.map(|minutes| format!("idle {minutes} min")),
            self.muted.then(|| "muted".to_owned()),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().collect();
        [who, game.to_owned(), self.standing.clone(), count(self.wins, "win"), notes.join(", ")]
    }
}
