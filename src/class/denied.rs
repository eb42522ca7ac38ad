//! Why a class refuses something. A refusal changes nothing.

use crate::game::Kind;
use crate::player::Name;
use crate::store::{ClassId, Leftover, StoreError};

pub type Ruling<T> = Result<T, Denied>;

#[derive(Debug, PartialEq)]
pub enum Denied {
    Store(StoreError),
    /// In the same instant, the host opened another class.
    ClassClosed,
    Paused,

    Locked,
    ListOnly,
    TooManyNewPlayers,
    WrongJoinCode,
    UnknownResumeCode,
    CodeOfClosedClass(ClassId),
    NoHost,
    HostElsewhere,
    WrongHostKey,

    NoSuchPlayer,
    NothingToResume,
    NameIsGenerated(Name),
    NameIsReserved(Name),
    NameLooksTaken(Name),
    PlayingElsewhere,
    NameIsTaken {
        name: Name,
        is_by_someone_here: bool,
    },
    NameIsFixedByMute,
    NameIsFixedByHost(Name),

    Muted,
    ChatIsOff,
    TalkingTooFast,
    OnlyCalls,
    ThatIsYou,
    ListenerIsGone,
    NobodyToReplyTo,
    IgnoringTooMany,
    WatchingIsOff,
    WatchingOneself,

    BadSeed(&'static Kind),
    NoSuchLevel {
        typed: String,
        nearest: Option<String>,
    },
    NoOwnLevel,
    LevelWithdrawn,
    LevelIsUnranked,
    CannotSetUp,
    /// The game's own reason.
    IllegalMove(&'static str),
    GameIsOver,
    GameIsNotOver,
    MoveLimit(usize),

    NoRace {
        may_start_one: bool,
    },
    NoSuchRace,
    RaceIsOn,
    RacesAreTheHosts,
    RaceIsAnothers,
    RaceOnKnownBoard,
    WouldSpoilRace(Spoiler),

    NoParty,
    SeveralParties,
    FriendHasNoParty,
    PartyIsFull,
    AlreadyInAParty,
    NotInAParty,
    /// Who that is.
    OnlyTheOpener(String),
    TooFewForAParty,
    PartyNeedsApproval,
    PartyHasNotStarted,
    PartyIsUnderWay,
    PartyGameIsOver,

    NoSubmission,
    NotWinnable,
    /// The host asked to approve a version that is neither the latest nor the one they reviewed.
    EditionIsGone,

    NoSuchClass,
    ClassIsOpen,
    ClassIsClosed(ClassId),
    ClassNameIsTaken(ClassId),
    LastOpenClass,
    TooManyClasses,
    NeedsClassroom,
    ListIsEmpty,
    ListIsFull,
    MergingOneself,
    MergingKicked,
    MergingMidGame,
    ClassIsBeingErased,
    /// Unlike the others, this has changed something: the erase has begun, and will go on.
    EraseUnfinished(Leftover),
}

#[derive(Debug, PartialEq)]
pub enum Spoiler {
    Hint,
    Record,
    Verdict,
}

impl From<StoreError> for Denied {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}
