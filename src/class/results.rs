//! Results as CSV: a row for each game, or the gradebook with a row for each student.

use std::io::{BufWriter, Read, Seek, Write};
use std::path::Path;

use serde::Deserialize;

use crate::dungeon::{Dungeon, meets_assignment};
use crate::player::Name;
use crate::store::ClassId;
use crate::store::export::{Export, Grades};
use crate::text::{Sheet, ordinal};

/// A larger export waits in a temporary file.
const MOST_IN_MEMORY: usize = 4 << 20;

const GRADEBOOK: [&str; 20] = [
    "class",
    "class_name",
    "real_name",
    "player",
    "on_list",
    "days_present",
    "games",
    "wins",
    "best_over_par",
    "best_moves",
    "best_par",
    "best_dungeon",
    "races",
    "race_places",
    "dungeon_submitted",
    "dungeon_winnable",
    "dungeon_meets_assignment",
    "dungeon_approved",
    "dates_present",
    "kicked",
];

/// What an export has a row for.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum RowFor {
    #[default]
    Game,
    Student,
}

/// Of one class or of all, also beside a running server. The database has been let go of when
/// this returns, so that a slow reader holds up nothing there.
pub fn export(
    folder: &Path,
    class: Option<ClassId>,
    row_for: RowFor,
) -> anyhow::Result<impl Read + use<>> {
    let (export, mut spool) =
        (Export::open(folder, class)?, tempfile::spooled_tempfile(MOST_IN_MEMORY));
    match row_for {
        RowFor::Game => export.write(BufWriter::new(&mut spool))?,
        RowFor::Student => write_gradebook(export.grades()?, &mut spool)?,
    }
    spool.rewind()?;
    Ok(spool)
}

fn write_gradebook(mut students: Vec<Grades>, out: impl Write) -> anyhow::Result<()> {
    students.sort_by_cached_key(|Grades { class, identity, .. }| {
        (class.0, identity.real_name.is_none(), identity.real_name.as_ref().map(Name::sort_key))
    });
    let mut sheet = Sheet::begin(out, &GRADEBOOK)?;
    students.iter().try_for_each(|student| sheet.row(&cells(student)))?;
    Ok(sheet.end()?)
}

fn cells(student: &Grades) -> [String; GRADEBOOK.len()] {
    let Grades { identity, record, days, shortest_wins, race_places, submission, .. } = student;
    let yes_or_no = |is_so: bool| if is_so { "yes" } else { "no" }.to_owned();
    let wins = shortest_wins
        .iter()
        .filter_map(|(level, moves)| Some((level.name(), *moves, level.par()?)));
    // Of two that are as near to par, the longer dungeon is the greater feat.
    let best = wins.min_by_key(|(_, moves, par)| (moves.saturating_sub(*par), usize::MAX - par));
    let [over_par, moves, par, level] =
        best.map_or_else(Default::default, |(level, moves, par)| {
            [
                moves.saturating_sub(par).to_string(),
                moves.to_string(),
                par.to_string(),
                level.to_owned(),
            ]
        });
    let latest = submission.as_ref().and_then(|(latest, _)| latest.parse::<Dungeon>().ok());
    let of_dungeon = |asks: fn(&Dungeon) -> bool| latest.as_ref().map(asks).map(yes_or_no);
    [
        student.class.0.to_string(),
        student.class_name.clone().unwrap_or_default(),
        identity.real_name.as_ref().map(Name::to_string).unwrap_or_default(),
        identity.public_name(identity.real_name.is_some()),
        yes_or_no(student.is_listed),
        days.len().to_string(),
        record.played.to_string(),
        record.wins.to_string(),
        over_par,
        moves,
        par,
        level,
        race_places.len().to_string(),
        race_places.iter().flatten().copied().map(ordinal).collect::<Vec<_>>().join(" "),
        yes_or_no(submission.is_some()),
        of_dungeon(|dungeon| dungeon.par.is_some()).unwrap_or_default(),
        of_dungeon(|dungeon| meets_assignment(dungeon)).unwrap_or_default(),
        submission.as_ref().map(|(_, is_approved)| yes_or_no(*is_approved)).unwrap_or_default(),
        days.join(" "),
        yes_or_no(identity.is_kicked),
    ]
}
