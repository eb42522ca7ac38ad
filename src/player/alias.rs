//! Generated names. Each is a spelling of the player's id, so no two can clash and none is stored.
//! Stored players depend on these lists, which must never change.

use super::{Name, PlayerId};

const ADJECTIVES: [&str; 47] = [
    "Amber", "Breezy", "Cobalt", "Dapper", "Eager", "Fleet", "Gallant", "Hardy", "Indigo",
    "Jaunty", "Keen", "Lively", "Merry", "Nimble", "Ochre", "Plucky", "Quirky", "Russet", "Spry",
    "Tawny", "Upbeat", "Valiant", "Wily", "Zesty", "Agile", "Brisk", "Canny", "Daring", "Earnest",
    "Frosty", "Genial", "Hearty", "Intrepid", "Jolly", "Kindly", "Lunar", "Misty", "Noble", "Opal",
    "Peppy", "Roving", "Stellar", "Trusty", "Urbane", "Velvet", "Witty", "Zippy",
];
const ANIMALS: [&str; 53] = [
    "Heron", "Badger", "Lynx", "Puffin", "Marten", "Ibex", "Kestrel", "Otter", "Gecko", "Raven",
    "Bison", "Finch", "Jaguar", "Newt", "Osprey", "Panda", "Quokka", "Robin", "Stoat", "Tapir",
    "Wombat", "Zebra", "Alpaca", "Condor", "Dingo", "Egret", "Falcon", "Gazelle", "Hare", "Impala",
    "Koala", "Lemur", "Magpie", "Narwhal", "Ocelot", "Pelican", "Quail", "Salmon", "Toucan",
    "Wren", "Caribou", "Dolphin", "Elk", "Ferret", "Gannet", "Hedgehog", "Ibis", "Kiwi", "Lark",
    "Marlin", "Oriole", "Plover", "Sparrow",
];
/// The lengths share no factor, so stepping through both lists at once visits every pair.
const PAIRS: usize = ADJECTIVES.len() * ANIMALS.len();

impl PlayerId {
    /// "Amber Heron" for 1, and "Amber Heron 2" once every pair has been used.
    pub fn alias(self) -> String {
        let index = (self.0 - 1).unsigned_abs() as usize;
        let (adjective, animal) =
            (ADJECTIVES[index % ADJECTIVES.len()], ANIMALS[index % ANIMALS.len()]);
        match index / PAIRS {
            0 => format!("{adjective} {animal}"),
            round => format!("{adjective} {animal} {}", round + 1),
        }
    }

    /// The id whose alias is `name`, in any case.
    pub fn from_alias(name: &str) -> Option<Self> {
        let mut words = name.split(' ');
        let mut find = |list: &[&str]| {
            let word = words.next()?;
            list.iter().position(|known| known.eq_ignore_ascii_case(word))
        };
        let (adjective, animal) = (find(&ADJECTIVES)?, find(&ANIMALS)?);
        let pair = (animal..PAIRS)
            .step_by(ANIMALS.len())
            .find(|pair| pair % ADJECTIVES.len() == adjective)?;
        let round =
            words.next().map_or(Some(0), |round| round.parse::<u32>().ok()?.checked_sub(1))?;
        let id = Self(i64::from(round) * PAIRS as i64 + pair as i64 + 1);
        id.alias().eq_ignore_ascii_case(name).then_some(id)
    }

    /// The id whose alias `name` can be mistaken for.
    pub fn from_look_alike(name: &str) -> Option<Self> {
        let shape = Name::shape_of(name);
        let mut words = shape.split(' ');
        let mut find = |list: &[&'static str]| {
            let word = words.next()?;
            list.iter().copied().find(|known| Name::shape_of(known) == word)
        };
        let pair = [find(&ADJECTIVES)?, find(&ANIMALS)?].map(str::to_owned);
        let digits = words.map(|round| round.replace('l', "1").replace('o', "0"));
        Self::from_alias(&pair.into_iter().chain(digits).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aliases_are_pinned() {
        let aliases = [1, 2, 48, 2491, 2492].map(|id| PlayerId(id).alias());
        assert_eq!(
            aliases,
            ["Amber Heron", "Breezy Badger", "Amber Kiwi", "Zippy Sparrow", "Amber Heron 2"]
        );
    }

    #[test]
    fn every_alias_leads_back_to_its_id() {
        for id in (1..6000).map(PlayerId) {
            assert_eq!(PlayerId::from_alias(&id.alias().to_uppercase()), Some(id));
        }
        for other in ["Amber", "Amber Heron 1", "Amber Heron 0", "Amber Heron 2 x", "Amber Fox"] {
            assert_eq!(PlayerId::from_alias(other), None);
        }
    }
}
