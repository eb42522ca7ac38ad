//! `questline check`: verdicts on dungeon files, for people or for programs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use crate::dungeon::{Problem, Verdict};
use crate::game::zork::{Action, Plan, Room};
use crate::library::judge_file;
use crate::net::Terminal;
use crate::text::{Style, Text, clean, count};

/// The exit code of a wrong call, as for a wrong flag.
const WRONG_CALL: u8 = 2;

pub fn check(paths: &[PathBuf], as_json: bool) -> anyhow::Result<ExitCode> {
    let files = match paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>() {
        Ok(files) => files.concat(),
        Err(cause) => {
            writeln!(io::stderr(), "error: {cause}")?;
            return Ok(ExitCode::from(WRONG_CALL));
        }
    };
    let (terminal, mut out) = (Terminal::stdout(), io::stdout().lock());
    let (mut rows, mut winnable) = (Vec::new(), 0);
    for file in &files {
        let verdict = judge_file(file);
        if as_json {
            writeln!(out, "{}", as_object(file, &verdict))?;
        } else {
            let mut text = Text::styled(Style::Title, format_args!("== {}", shown(file)));
            text.gap().append(&verdict.report()).gap();
            out.write_all(terminal.render(&text).as_bytes())?;
        }
        let name =
            paths.iter().find_map(|path| file.strip_prefix(path).ok().filter(|_| path != file));
        let warnings = Some(verdict.warnings.len()).filter(|warnings| *warnings > 0);
        let warnings = warnings.map(|warnings| count(warnings, "warning")).unwrap_or_default();
        rows.push([shown(name.unwrap_or(file)), verdict.headline(), warnings]);
        winnable += usize::from(verdict.par().is_some());
    }
    if !as_json && (files.len() > 1 || paths[0].is_dir()) {
        let mut text =
            Text::styled(Style::Title, format_args!("== {winnable} of {} winnable", files.len()));
        text.gap().table(Style::Plain, &rows);
        // One row a file, however long its name.
        out.write_all(terminal.unwrapped().render(&text).as_bytes())?;
    }
    Ok(if winnable == files.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>, String> {
    let unreadable = |error| format!("cannot read {}: {error}", shown(path));
    if !path.metadata().map_err(unreadable)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = crate::files::list(path).map_err(unreadable)?;
    if files.is_empty() { Err(format!("there are no files in {}", shown(path))) } else { Ok(files) }
}

fn as_object(file: &Path, verdict: &Verdict) -> serde_json::Value {
    let sentences = |problems: &[Problem]| {
        problems.iter().map(|problem| verdict.sentence(problem)).collect::<Vec<_>>()
    };
    let names = |rooms: &Vec<Room>| rooms.iter().map(|room| room.name()).collect::<Vec<_>>();
    let moves = |all: &Vec<Action>| all.iter().map(|action| action.name()).collect::<Vec<_>>();
    let plan = verdict.plan.as_deref();
    let start = plan.map(Plan::start);
    json!({
        "file": file.to_string_lossy(),
        "winnable": verdict.par().is_some(),
        "par": verdict.par(),
        "floors": plan.map_or(Vec::new(), |plan| plan.floors().iter().map(names).collect()),
        "start": start.map(|start| json!({ "floor": start.floor + 1, "room": start.room + 1 })),
        "solution": verdict.solution.as_ref().map(moves),
        "errors": sentences(&verdict.errors),
        "warnings": sentences(&verdict.warnings),
    })
}

/// A student chose the file's name, so it is cleaned like any other user's text.
fn shown(path: &Path) -> String {
    clean(&path.to_string_lossy())
}
