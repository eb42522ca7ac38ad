//! Statements that change a floor before play, so that its list is not the whole truth.

use super::glossary::Glossary;
use super::lists::{List, cannot_follow};
use super::syntax::{Program, Scope, Tree, extent};
use super::tokens::Token;
use crate::dungeon::Problem;

const CHANGING_METHODS: [&str; 7] =
    ["append", "insert", "extend", "remove", "pop", "reverse", "sort"];

/// The first such statement.
pub fn find(program: &Program, glossary: &Glossary, floors: &[List]) -> Option<Problem> {
    let is_floor = |tree: &Tree| {
        tree.word().is_some_and(|name| floors.iter().any(|floor| floor.label.is(name)))
    };
    let changes = |trees: &[Tree]| match trees {
        // floors[0][2] = 'sword'
        [_, floor, room, sign, value] if is_index(floor) && is_index(room) => {
            sign.is('=')
                && matches!(value.token(), Some(Token::Quoted(room)) if glossary.recognise(room).is_ok())
        }
        [del, name, _] if del.word() == Some("del") => is_floor(name),
        // floor_1[2] = ...
        [name, index, sign, ..] if is_floor(name) && index.inside('[').is_some() => sign.is('='),
        // floor_1.append(...)
        [name, _, method, _] if is_floor(name) => {
            method.word().is_some_and(|method| CHANGING_METHODS.contains(&method))
        }
        [name, sign, _] if is_floor(name) => &program.source[sign.place.clone()] == "+=",
        [.., call, arguments] if call.word() == Some("shuffle") => {
            arguments.inside('(').is_some_and(|inside| inside.iter().any(is_floor))
        }
        _ => false,
    };
    let mut sure = program.statements.iter().filter(|statement| statement.scope == Scope::Top);
    sure.find(|statement| changes(&statement.trees))
        .map(|statement| cannot_follow(&extent(&statement.trees)))
}

/// A subscript that is a plain number.
fn is_index(tree: &Tree) -> bool {
    let last = tree.inside('[').and_then(<[_]>::last);
    last.and_then(Tree::word).is_some_and(|word| word.parse::<u8>().is_ok())
}
