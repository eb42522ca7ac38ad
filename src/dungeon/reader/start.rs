//! The room where the player starts, as in `# start: floor 1, room 3` or `user_room = 2`.

use std::ops::Range;

use super::Reading;
use super::syntax::{Comment, Program, Scope, Statement, Tree, extent, items};
use super::tokens::Token;
use super::words::words;
use crate::dungeon::Problem;
use crate::text::{line_number, shorten};

const PLACES: [&str; 8] = ["room", "rm", "position", "pos", "location", "loc", "place", "x"];
const FLOORS: [&str; 2] = ["floor", "level"];
const OWNERS: [&str; 19] = [
    "usr",
    "p",
    "present",
    "spawn",
    "which",
    "user",
    "users",
    "player",
    "players",
    "hero",
    "my",
    "your",
    "current",
    "curr",
    "cur",
    "start",
    "starting",
    "initial",
    "character",
];
/// Besides the owners, what may hold the start among its fields or arguments.
const STATES: [&str; 6] = ["game", "state", "stats", "init", "main", "play"];
const NUMBERS: [&str; 7] = ["index", "idx", "number", "num", "no", "id", "x"];
/// In characters. The rest of a comment is prose.
const LONGEST_COMMENT: usize = 80;

pub struct Start {
    /// Counted from 0.
    pub room: usize,
    pub place: Range<usize>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A comment, which may name the floor too, counting from 1.
    Stated {
        floor: Option<usize>,
    },
    CountedFromZero,
    CountedFromOne,
}

/// A comment outweighs the program.
pub fn find(program: &Program) -> Result<Option<Start>, Problem> {
    match agreed(program, program.comments.iter().filter_map(stated))? {
        Some(start) => Ok(Some(start)),
        None => assigned(program),
    }
}

fn stated(comment: &Comment) -> Option<Start> {
    let words = words_after_start(comment)?;
    let (floor, room) = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["floor", floor, "room", room, ..] | ["room", room, "floor", floor, ..] => {
            (Some(floor.parse().ok().filter(|floor| *floor > 0)?), room.parse::<usize>().ok()?)
        }
        ["room", room, rest @ ..] if !rest.contains(&"floor") => (None, room.parse().ok()?),
        _ => return None,
    };
    // With a 0 it is a remark on code that counts from 0.
    Some(Start {
        room: room.checked_sub(1)?,
        place: comment.place.clone(),
        origin: Origin::Stated { floor },
    })
}

/// Only `# start:` states a start. `# start in room 0` may describe code that counts from 0.
fn words_after_start(comment: &Comment) -> Option<Vec<String>> {
    let (keyword, rest) = comment.text.split_once(':')?;
    let is_start = keyword.trim_matches([' ', '\t', '#']).eq_ignore_ascii_case("start");
    is_start.then(|| words(&shorten(rest, LONGEST_COMMENT)))
}

/// A comment that seems meant to state the start, but does not.
fn is_near_miss(comment: &Comment) -> bool {
    let text = shorten(comment.text, LONGEST_COMMENT);
    let words = words(&text);
    let is_number = |word: &String| word.parse::<u8>().is_ok();
    let is_place = |word: &String| word == "room" || word == "floor";
    let clues = usize::from(words.iter().any(is_number))
        + usize::from(words.iter().any(is_place))
        + usize::from(text.contains(':'));
    // With an underscore it is code that was commented out.
    words.first().is_some_and(|first| first.starts_with("start"))
        && clues >= 2
        && !text.contains('_')
}

/// The surest assignment wins, and two that are equally sure must agree. One inside an `if` or a
/// loop is a move of the game, not its start.
fn assigned(program: &Program) -> Result<Option<Start>, Problem> {
    let mut candidates = Vec::new();
    for statement in program.statements.iter().filter(|statement| statement.scope != Scope::Branch)
    {
        for (name, value) in statement.assignments() {
            if let Some((doubt, room)) = doubt(name, &PLACES).zip(number(program, value)) {
                // At the left margin, the name counts for more than the place.
                let rank = (statement.scope.max(Scope::BelowLoop), doubt, statement.scope);
                candidates.push((
                    rank,
                    name,
                    Start { room, place: extent(value), origin: Origin::CountedFromZero },
                ));
            }
        }
    }
    let Some((surest, name)) =
        candidates.iter().map(|(rank, name, _)| (*rank, *name)).min_by_key(|(rank, _)| *rank)
    else {
        return Ok(None);
    };
    let starts =
        candidates.into_iter().filter(|(rank, ..)| *rank == surest).map(|(.., start)| start);
    Ok(agreed(program, starts)?.map(|start| {
        match start.room > 0 && counts_from_one(program, name) {
            true => Start { room: start.room - 1, origin: Origin::CountedFromOne, ..start },
            false => start,
        }
    }))
}

fn agreed(
    program: &Program,
    mut starts: impl Iterator<Item = Start>,
) -> Result<Option<Start>, Problem> {
    let Some(first) = starts.next() else { return Ok(None) };
    let Some(other) = starts.find(|other| (other.room, other.origin) != (first.room, first.origin))
    else {
        return Ok(Some(first));
    };
    let message = format!(
        "Line {} gives another starting room. Say which you mean in one line, like:\n\
         # start: floor 1, room 2",
        line_number(program.source, first.place.start)
    );
    Err(Problem::at(&other.place, message))
}

/// Whether rooms are looked up as `[name - 1]` and never as `[name]` or `[name + 1]`. A program
/// that counts from 0 has the first too, to see what lies to the left.
fn counts_from_one(program: &Program, name: &str) -> bool {
    // The text is searched, and not the trees, because f-strings look rooms up too.
    let source = program.source;
    let uses =
        source.match_indices(name).filter(|(at, _)| source[..*at].ends_with(['[', '.', ' ']));
    let ends = uses.map(|(at, _)| source[at + name.len()..].chars().filter(|next| *next != ' '));
    let has = |wanted: &str| ends.clone().any(|end| end.take(wanted.len()).eq(wanted.chars()));
    has("-1]") && !has("]") && !has("+1]")
}

/// Another way of asking for a start, which the reader does not follow and so has to mention.
pub fn ignored_wish(program: &Program, reading: &Reading) -> Option<Problem> {
    let (plan, has_room) = (&reading.plan, !reading.is_start_assumed());
    let written = |place: &Range<usize>| &program.source[place.clone()];
    let mut other_rooms =
        plan.spots().filter(|spot| *spot != plan.start()).map(|spot| reading.place(spot));
    let marked = other_rooms.find(|place| {
        words(written(place)).iter().any(|word| word == "start" || word == "entrance")
    });

    let sure = program.statements.iter().filter(|statement| statement.scope == Scope::Top);
    let early = program.statements.iter().filter(|statement| statement.scope != Scope::Branch);
    let mut given = sure.flat_map(Statement::assignments).chain(early.flat_map(fields));
    let assigned = given.find(|(name, value)| {
        // `floor_1[0]` and `[0, 0]` agree with the usual start.
        let text = written(&extent(value));
        let is_elsewhere =
            || text.contains(|digit| ('1'..='9').contains(&digit)) && !text.ends_with("[0]");
        (!has_room && doubt(name, &PLACES).is_some() && is_elsewhere())
            || (doubt(name, &FLOORS).is_some() && is_another_floor(program, reading, value))
    });
    // With no start anywhere else, the first room that the player is given may be meant as one.
    let first = program
        .statements
        .iter()
        .flat_map(Statement::assignments)
        .find(|(name, _)| doubt(name, &PLACES) == Some(0));
    let unsure =
        first.filter(|(_, value)| !has_room && number(program, value).is_some_and(|room| room > 0));
    let message = format!(
        "This does not set the start, so the player starts on {}. The floor cannot be chosen. To \
         choose the room, add a line like:\n# start: floor {}, room 2",
        plan.start(),
        plan.start().floor + 1
    );
    let comment = program.comments.iter().find(|comment| !has_room && is_near_miss(comment));
    let place = comment.map(|comment| &comment.place).or(marked).cloned();
    let place = place.or(assigned.or(unsure).map(|(_, value)| extent(value)))?;
    Some(Problem::at(&place, message))
}

/// What is given to each key in `player = {'room': 3}`, `state['room'] = 3`, `Hero(room=3)` and
/// `def play(room=3):`.
fn fields<'t, 'a>(statement: &'t Statement<'a>) -> Vec<(&'a str, &'t [Tree<'a>])> {
    let field = |key: &Tree<'a>, value| match key.token()? {
        Token::Word(key) | Token::Quoted(key) => Some((key, value)),
        _ => None,
    };
    let pair = |item: &'t [Tree<'a>]| match item {
        [key, sign, value @ ..] if sign.is(':') || sign.is('=') => field(key, value),
        _ => None,
    };
    let mut names = statement.trees.iter().filter_map(Tree::word).take(2).flat_map(words);
    if !names.any(|word| OWNERS.contains(&&*word) || STATES.contains(&&*word)) {
        return Vec::new();
    }
    if let [_, index, sign, value @ ..] = &statement.trees[..]
        && let Some([key]) = index.inside('[')
        && sign.is('=')
    {
        return field(key, value).into_iter().collect();
    }
    let groups = statement.trees.iter().filter_map(|tree| tree.inside('{').or(tree.inside('(')));
    groups.flat_map(items).filter_map(pair).collect()
}

/// Students count floors from 0 or from 1, and from the bottom or as written. Any of these ways
/// of naming the start is taken as that.
fn is_another_floor(program: &Program, reading: &Reading, value: &[Tree]) -> bool {
    let start = usize::from(reading.plan.start().floor);
    let begins = reading.floor_place(start).start;
    let as_written = reading.floors.iter().filter(|floor| floor.place.start < begins).count();
    let usual = [start, start + 1, as_written, as_written + 1];
    let named = |name| reading.floors.iter().position(|floor| floor.label.is(name));
    match (number(program, value), value) {
        (Some(floor), _) => !usual.contains(&floor) && (floor > 1 || start == 0),
        (None, [only]) => only.word().and_then(named).is_some_and(|floor| floor != start),
        (None, _) => false,
    }
}

/// How doubtful it is that `name` is one of the player's `places`. `None` if it surely is not.
fn doubt(name: &str, places: &[&'static str]) -> Option<u8> {
    let words = words(name.get(..40).unwrap_or(name));
    let mut rest = words.concat();
    let mut take = |known: &[&'static str]| {
        let word =
            known.iter().filter(|word| rest.contains(**word)).max_by_key(|word| word.len())?;
        rest = rest.replacen(word, "", 1);
        Some(*word)
    };
    let place = take(places)?;
    // In `room_pos`, `player_start_room` and `room_index` the other words change nothing.
    take(&NUMBERS);
    take(places);
    let has_owner = take(&OWNERS).is_some();
    take(&OWNERS);
    let is_any_number = place == "x" || words.first().is_some_and(|first| first.starts_with("num"));
    (rest.is_empty() && (has_owner || !is_any_number))
        .then_some(u8::from(place != "room") * 2 + u8::from(!has_owner))
}

fn number(program: &Program, value: &[Tree]) -> Option<usize> {
    let digits = |tree: &Tree| match program.resolve(tree.token()?) {
        Token::Word(word) if word.bytes().take(30).all(|byte| byte.is_ascii_digit()) => {
            Some(word.parse().unwrap_or(usize::MAX))
        }
        _ => None,
    };
    match value {
        [only] => digits(only),
        // No floor has this room, which is then reported.
        [minus, only] if minus.is('-') => digits(only).map(|_| usize::MAX),
        _ => None,
    }
}
