//! Who waits in the rooms of a dungeon.

pub struct Enemy {
    pub name: &'static str,
    /// What it does as the player comes in.
    pub bearing: &'static str,
    /// What `examine` finds.
    pub portrait: &'static str,
}

/// A dungeon's monsters take these in turn.
pub const MONSTERS: [Enemy; 6] = [
    Enemy {
        name: "goblin",
        bearing: "looks up from a bone and grins",
        portrait: "It wears one boot of an adventurer's, and is comparing it with yours.",
    },
    Enemy {
        name: "skeleton",
        bearing: "rattles to its feet",
        portrait: "It has put itself together many times, and one of its arms is a leg.",
    },
    Enemy {
        name: "troll",
        bearing: "fills the room from wall to wall",
        portrait: "It came in when it was small. Since then it has had only visitors to eat.",
    },
    Enemy {
        name: "ghoul",
        bearing: "sniffs the air and turns to you",
        portrait: "It has no eyes, and a napkin tucked into what is left of its collar.",
    },
    Enemy {
        name: "giant rat",
        bearing: "bares its yellow teeth",
        portrait: "It is the size of a pony. A mousetrap hangs from one ear, like jewellery.",
    },
    Enemy {
        name: "slime",
        bearing: "oozes across the floor",
        portrait: "Deep inside it float a buckle, three buttons and a pair of spectacles.",
    },
];

pub const BOSS: Enemy = Enemy {
    name: "Hollow King",
    bearing: "rises from his throne",
    portrait: "A crown, a robe, and between them only smoke. Steel alone goes through him, but he \
               flinches from anything that glows.",
};
