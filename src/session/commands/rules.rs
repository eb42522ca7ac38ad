//! `rules`: how a game is played, in a few lines.

use super::games;
use crate::command::{after, bare};
use crate::game::{KINDS, Kind};
use crate::session::reply::{Answer, Refusal};
use crate::text::{Style, Text};

pub struct Played {
    pub kind: &'static Kind,
    pub is_party: bool,
}

/// Of the game that is named, or else of the one `on_screen`.
pub fn rules(on_screen: Option<Played>, typed: &str) -> Answer {
    let typed = ["of", "for"].iter().find_map(|word| after(typed, word)).unwrap_or(typed);
    let as_party = after(typed, "party");
    let named = games::game_in(bare(as_party.unwrap_or(typed))).map(|(kind, _)| kind);
    match (named, on_screen) {
        (Some(kind), _) => Ok(of(kind, as_party.is_some()).into()),
        (None, Some(Played { kind, is_party })) if as_party.unwrap_or(typed).is_empty() => {
            Ok(of(kind, is_party || as_party.is_some()).into())
        }
        _ if typed.is_empty() => Ok(choices().into()),
        _ => Err(Refusal(choices())),
    }
}

fn of(kind: &Kind, is_party: bool) -> Text {
    let (mut text, sentences) = match kind.party.filter(|_| is_party) {
        Some(party) => {
            let mut text = Text::styled(Style::Title, format_args!("{}, together", kind.title));
            text.plain(format_args!(": as in 'rules {}', with these changes.", kind.name));
            (text, party.how_to_play)
        }
        None => (Text::styled(Style::Title, kind.title), kind.how_to_play),
    };
    for sentence in sentences {
        text.line(Style::Dim, "- ").plain(sentence).hang(2);
    }
    text
}

fn choices() -> Text {
    let solo = KINDS.iter().map(|kind| [format!("rules {}", kind.name), kind.blurb.to_owned()]);
    let together = KINDS
        .iter()
        .filter_map(|kind| Some([format!("rules party {}", kind.name), kind.party?.blurb.into()]));
    let mut text = Text::from("For a game's rules, type one of these:");
    text.table(Style::Command, &solo.chain(together).collect::<Vec<_>>());
    text
}
