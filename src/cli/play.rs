//! `questline play`: one session on standard input and output.

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail, ensure};

use crate::config::Config;
use crate::game::KINDS;
use crate::library;
use crate::metrics::Metrics;
use crate::net::{self, Terminal};
use crate::session::{Entrance, Input, Peer, Services, Session, game_in};
use crate::store::Store;
use crate::text::clean;

pub async fn play(game: Option<String>, arg: Option<String>) -> anyhow::Result<()> {
    let metrics = Arc::new(Metrics::default());
    let services =
        Services::start(Config::default(), Store::in_memory(metrics.clone())?, metrics, None)
            .await?;
    let peer = Peer { address: Ipv4Addr::LOCALHOST.into(), is_this_machine: true };
    let (mut session, mut opening) = Session::open(services.clone(), peer, Entrance::Terminal);
    if let Some(game) = game.map(|game| clean(&game)) {
        let names: Vec<_> = KINDS.iter().map(|kind| kind.name).collect();
        let (kind, _) = game_in(&game).with_context(|| {
            format!("there is no game called '{game}'. Try {}", names.join(" or "))
        })?;
        let mut pick = arg.unwrap_or_default();
        if kind.has_dungeon() && (Path::new(&pick).is_file() || pick.contains(['.', '/'])) {
            let verdict = library::judge_file(Path::new(&pick));
            let Some(name) = services.library.add(Path::new(&pick), &verdict) else {
                bail!(
                    "{pick} cannot be played\n\n{}",
                    Terminal::default().render(&verdict.report()).trim_end()
                );
            };
            pick = name;
        }
        opening =
            session.handle(Input::Line(format!("{game} {}", clean(&pick))), Instant::now()).await;
        ensure!(opening.ok, "{}", opening.text.to_string().trim_end());
    }
    net::serve_stdio((session, opening), services.config.limits.line_bytes).await;
    Ok(())
}
