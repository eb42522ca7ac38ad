//! Players' names, and what the host can do to one player, connected or not.

use std::collections::BTreeSet;

use super::Class;
use super::denied::{Denied, Ruling};
use super::mailbox::Closing;
use super::news::News;
use super::presence::{Activity, Status};
use super::seat::Seat;
use crate::player::{Identity, Name, PlayerId, ResumeCode};

/// Words that mean something else where a name can stand.
const RESERVED: [&str; 3] = ["host", "on", "off"];
/// Of those here, and again of those stored, for a suggestion.
const MOST_SEARCHED: usize = 200;

/// A player as they are shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub id: PlayerId,
    /// The one that other players see.
    pub name: String,
    /// For the host and the player alone.
    pub real_name: Option<String>,
}

impl Class {
    pub async fn person(&self, id: PlayerId) -> Ruling<Person> {
        Ok(self.person_of(&self.identity(id).await?))
    }

    /// Everyone whom the host could mean: by a generated, chosen or real name, or by `#` and an id.
    pub async fn people_named(&self, typed: &str) -> Ruling<Vec<Person>> {
        let (store, key) = (&self.shared.store, Name::key_of(typed));
        // The number is the answer to "which one?", so no name may get in its way.
        if let Some(Ok(number)) = key.strip_prefix('#').map(str::parse)
            && let Ok(person) = self.person(PlayerId(number)).await
        {
            return Ok(vec![person]);
        }
        let mut namesakes: Vec<_> =
            store.students(self.id).await?.into_iter().map(|it| it.identity).collect();
        namesakes.retain(|player| player.real_name.as_ref().is_some_and(|name| name.key() == key));
        // A student who was kicked and came back as a new player is that new player.
        if namesakes.iter().any(|player| !player.is_kicked) {
            namesakes.retain(|player| !player.is_kicked);
        }
        let others = [PlayerId::from_alias(&key), self.name_holder(&key).await?];
        let ids: BTreeSet<_> =
            namesakes.iter().map(|player| player.id).chain(others.into_iter().flatten()).collect();
        let mut people = Vec::new();
        for id in ids {
            match self.person(id).await {
                Err(Denied::NoSuchPlayer) => {}
                found => people.push(found?),
            }
        }
        Ok(people)
    }

    /// The player here whom a classmate means, who knows only public names.
    pub fn player_called(&self, typed: &str) -> Option<PlayerId> {
        let (key, seats) = (Name::key_of(typed), self.seats.lock());
        // Between two names that anyone can type, such as Ian and Lan, a likeness is only a guess.
        let is_meant = |holder: &PlayerId| {
            let name = seats.get(*holder).map(|it| self.public_name(&it.identity()));
            !(typed.is_ascii() && name.is_some_and(|name| name.is_ascii()))
        };
        let alike = || seats.shape_holders(&Name::shape_of(typed)).find(is_meant);
        let chosen = || seats.name_holder(&key).or_else(alike).filter(|_| !self.is_classroom);
        Some(seats.player(PlayerId::from_alias(&key).or_else(chosen)?)?.id)
    }

    /// The public names of the first players here.
    pub fn names_here(&self) -> Vec<String> {
        let players = self.seats.lock().players(MOST_SEARCHED);
        players.iter().map(|player| self.public_name(&player.identity())).collect()
    }

    /// The names of those here and of the newest players, real ones too.
    pub async fn names_known_to_host(&self) -> Ruling<Vec<String>> {
        let stored = self.shared.store.roster(self.id, &[], MOST_SEARCHED).await?;
        let people = stored.iter().map(|entry| self.person_of(&entry.identity));
        let names = people.flat_map(|person| person.real_name.into_iter().chain([person.name]));
        Ok(names.chain(self.names_here()).collect())
    }

    /// Sets the real name in a classroom, for good, and the public one elsewhere. Like the host's other
    /// changes to a player, it gives the player as they were.
    pub async fn rename(&self, player: PlayerId, name: Name) -> Ruling<Person> {
        let _turn = self.turn().await?;
        let identity = self.identity(player).await?;
        self.give_name(identity.clone(), name.clone(), true).await?;
        self.tell(player, News::Renamed(name));
        Ok(self.person_of(&identity))
    }

    pub async fn mute(&self, player: PlayerId, is_muted: bool) -> Ruling<Person> {
        let _turn = self.turn().await?;
        let identity = self.identity(player).await?;
        if identity.is_muted != is_muted {
            self.save_identity(Identity { is_muted, ..identity.clone() }, false).await?;
            self.tell(player, News::Muted(is_muted));
        }
        Ok(self.person_of(&identity))
    }

    /// Ends the player's code and connection, and hides their results and dungeon until [`Self::recode`].
    pub async fn kick(&self, player: PlayerId) -> Ruling<Person> {
        let _turn = self.turn().await?;
        self.expel(self.identity(player).await?).await
    }

    /// A kick, for whoever has the class's turn.
    pub(super) async fn expel(&self, identity: Identity) -> Ruling<Person> {
        let player = identity.id;
        self.shared.store.set_code(player, None).await?;
        let person = self.disconnect(Identity { is_kicked: true, ..identity }, Closing::Kicked);
        self.hands.lock().remove(&player);
        self.history.lock().retain(|line| line.speaker != player);
        // The kick stands even if these fail: a party drops whoever is gone, and the host can end a race.
        let _ = self.remove_from_party(player).await;
        if self.results_in_dungeon_by(player).is_some() {
            let _ = self.freeze_race(None).await;
        }
        Ok(person)
    }

    /// Whoever is connected with the old code may be the reason for a new one, so they must go.
    pub async fn recode(&self, player: PlayerId) -> Ruling<(Person, ResumeCode)> {
        let _turn = self.turn().await?;
        let (identity, code) = (self.identity(player).await?, ResumeCode::random());
        let stored = (code.hash(), code.seal(&self.slip_pad(&code.hash())));
        if !self.shared.store.set_code(player, Some(stored)).await? {
            return Err(Denied::NothingToResume);
        }
        Ok((self.disconnect(Identity { is_kicked: false, ..identity }, Closing::Recoded), code))
    }

    pub(super) fn public_name(&self, player: &Identity) -> String {
        player.public_name(self.is_classroom)
    }

    /// Nobody can choose the name that a host speaks under.
    pub(super) fn speaking_name(&self, speaker: &Status) -> String {
        match speaker.activity {
            Activity::Hosting => "Host".to_owned(),
            _ => self.public_name(&speaker.identity),
        }
    }

    pub(super) fn person_of(&self, player: &Identity) -> Person {
        let real_name = player.real_name.as_ref().map(Name::to_string);
        Person { id: player.id, name: self.public_name(player), real_name }
    }

    /// Someone at the gate or hosting is no player of the class, unless they are stored as one.
    pub(super) async fn identity(&self, id: PlayerId) -> Ruling<Identity> {
        let present = self.seats.lock().player(id);
        match present {
            Some(player) => Ok(player.identity()),
            None => self.shared.store.identity(self.id, id).await?.ok_or(Denied::NoSuchPlayer),
        }
    }

    async fn name_holder(&self, key: &str) -> Ruling<Option<PlayerId>> {
        let present = self.seats.lock().name_holder(key);
        match present {
            Some(holder) => Ok(Some(holder)),
            None => Ok(self.shared.store.name_holder(self.id, key.to_owned()).await?),
        }
    }

    async fn give_name(&self, player: Identity, name: Name, is_by_host: bool) -> Ruling<()> {
        if self.is_classroom {
            return self
                .save_identity(Identity { real_name: Some(name), ..player }, is_by_host)
                .await;
        }
        if PlayerId::from_alias(&name.key()) == Some(player.id) {
            return self.save_identity(Identity { chosen_name: None, ..player }, false).await;
        }
        self.require_free_name(&player, &name).await?;
        self.save_identity(Identity { chosen_name: Some(name), ..player }, false).await
    }

    async fn require_free_name(&self, player: &Identity, name: &Name) -> Ruling<()> {
        let (key, shape) = (name.key(), name.shape());
        let generated = PlayerId::from_alias(&key).or(PlayerId::from_look_alike(name.as_str()));
        if generated.is_some() {
            return Err(Denied::NameIsGenerated(name.clone()));
        }
        if RESERVED.iter().any(|word| *word == key || Name::shape_of(word) == shape) {
            return Err(Denied::NameIsReserved(name.clone()));
        }
        if let Some(holder) = self.name_holder(&key).await?.filter(|holder| *holder != player.id) {
            let is_by_someone_here = self.seats.lock().get(holder).is_some();
            return Err(Denied::NameIsTaken { name: name.clone(), is_by_someone_here });
        }
        // Whoever already has a name of this shape keeps the right to it.
        if player.chosen_name.as_ref().is_some_and(|own| own.shape() == shape) {
            return Ok(());
        }
        // A capital I has the shape of an l, so the name in small letters may have another.
        for shape in [shape, Name::shape_of(&key)] {
            let present = self.seats.lock().shape_holders(&shape).next();
            let holder = match present {
                None => self.shared.store.shape_holder(self.id, shape).await?,
                present => present,
            };
            if holder.is_some_and(|holder| holder != player.id) {
                return Err(Denied::NameLooksTaken(name.clone()));
            }
        }
        Ok(())
    }

    async fn save_identity(&self, identity: Identity, fixes_name: bool) -> Ruling<()> {
        let present = self.seats.lock().get(identity.id);
        if present.is_none_or(|player| player.status().code.is_some()) {
            self.shared.store.set_identity(identity.clone(), fixes_name).await?;
        }
        self.note_identity(&identity);
        self.note_mate_identity(&identity).await;
        Ok(())
    }

    pub(super) fn disconnect(&self, identity: Identity, reason: Closing) -> Person {
        self.note_identity(&identity);
        if let Some(presence) = self.seats.lock().get(identity.id) {
            presence.close(reason);
        }
        self.person_of(&identity)
    }

    /// Updates every copy that the class has in memory.
    pub(super) fn note_identity(&self, identity: &Identity) {
        self.seats.lock().note_identity(identity);
        self.note_racer_identity(identity);
        self.note_author_identity(identity);
    }
}

impl Seat {
    pub fn person(&self) -> Person {
        self.class.person_of(&self.presence.identity())
    }

    /// Sets the real name in a classroom, and the public one elsewhere.
    pub async fn choose_name(&self, name: Name) -> Ruling<()> {
        let _turn = self.turn().await?;
        match self.presence.identity() {
            Identity { is_muted: true, .. } => Err(Denied::NameIsFixedByMute),
            Identity { real_name: Some(given), .. }
                if self.class.is_classroom && self.store().is_name_fixed(self.id()).await? =>
            {
                let is_same = given.person_key() == name.person_key();
                if is_same { Ok(()) } else { Err(Denied::NameIsFixedByHost(given)) }
            }
            identity => self.class.give_name(identity, name, false).await,
        }
    }
}
