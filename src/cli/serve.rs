//! `questline serve`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use clap::Args;
use tokio::net::TcpListener;
use tracing::info;

use super::{Setup, welcome};
use crate::class::School;
use crate::config::{DEFAULT_WEB, Endpoint};
use crate::host_key::HostKey;
use crate::library::Library;
use crate::metrics::Metrics;
use crate::server::{self, Listeners};
use crate::store::Store;

#[derive(Args)]
pub struct Flags {
    /// For telnet and netcat [default: port 4000 on all interfaces]
    #[arg(long, value_name = "[ADDR:]PORT")]
    listen: Option<Endpoint>,
    /// For the web page [default: port 4080 on the address of --listen]
    #[arg(long, value_name = "[ADDR:]PORT")]
    web: Option<Endpoint>,
    /// Serve no web page
    #[arg(long, conflicts_with = "web")]
    no_web: bool,
    /// Offer the dungeon files in this folder, as they change
    #[arg(long, value_name = "DIR")]
    dungeons: Option<PathBuf>,
    /// Ask for a join code, turn chat and watching off, and show real names to the host alone
    #[arg(long)]
    classroom: bool,
    #[command(flatten)]
    setup: Setup,
}

pub async fn serve(flags: Flags) -> anyhow::Result<()> {
    let (mut config, folder) = flags.setup.load()?;
    let settings = &mut config.server;
    settings.listen = flags.listen.unwrap_or(settings.listen);
    settings.web = flags.web.or(settings.web).filter(|_| !flags.no_web);
    settings.dungeons = flags.dungeons.or(settings.dungeons.take());
    settings.classroom |= flags.classroom;
    if let Some(dungeons) = &settings.dungeons {
        std::fs::read_dir(dungeons)
            .with_context(|| format!("cannot open the dungeon folder {}", dungeons.display()))?;
    }

    // Before anything is printed, so that whoever reads it can already stop us cleanly.
    let shutdown = shutdown_signal().context("cannot listen for signals")?;
    let is_web_optional = flags.web.is_none() && settings.web == Some(DEFAULT_WEB);
    let (listeners, web_trouble) = listen(settings.listen, settings.web, is_web_optional)?;

    let metrics = Arc::new(Metrics::default());
    let store = Store::open(&folder, metrics.clone())?;
    let host_key = HostKey::load(&folder)?;
    let library = Library::new(config.server.dungeons.clone());
    let school = School::start(config, store, library, metrics.clone(), Some(host_key)).await;
    let school = school.with_context(|| format!("cannot start from {}", folder.display()))?;

    let welcome = welcome::welcome(&school, &listeners, &folder, web_trouble)?;
    // The server is of use even if nobody is there to read this.
    let _ = io::stdout().write_all(welcome.as_bytes());
    info!(game = %listeners.game.local_addr()?, classroom = school.config().server.classroom, "listening");
    Ok(server::run(school, metrics, listeners, shutdown).await?)
}

/// Also gives the reason, if an optional web port could not be had.
fn listen(
    game: Endpoint,
    web: Option<Endpoint>,
    is_web_optional: bool,
) -> anyhow::Result<(Listeners, Option<anyhow::Error>)> {
    let mut listeners = Listeners { game: bind(game, "--listen")?, web: None };
    match web.map(|web| bind(Endpoint { ip: web.ip.or(game.ip), ..web }, "--web")).transpose() {
        Err(error) if is_web_optional => return Ok((listeners, Some(error))),
        web => listeners.web = web?,
    }
    Ok((listeners, None))
}

fn bind(endpoint: Endpoint, flag: &str) -> anyhow::Result<TcpListener> {
    let port = endpoint.port;
    server::bind(endpoint).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is already in use, perhaps by another Questline. \
             Pick another with {flag} {}",
            port.checked_add(1).unwrap_or(4001)
        ),
        ErrorKind::PermissionDenied => {
            anyhow!("this user may not open port {port}. Pick one above 1023 with {flag} PORT")
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("{endpoint} is not on this machine. {flag} {port} uses all its addresses")
        }
        _ => anyhow!("cannot listen on {endpoint}: {error}"),
    })
}

#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // SIGXFSZ. Once handled, a file size limit fails a write as a full disk does, and kills nobody.
    drop(signal(SignalKind::from_raw(25))?);
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_busy_default_web_port_leaves_telnet_to_be_hosted() {
        let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let web = Endpoint { ip: None, port: taken.local_addr().unwrap().port() };
        let (listeners, trouble) = listen("127.0.0.1:0".parse().unwrap(), Some(web), true).unwrap();
        assert!(listeners.web.is_none() && trouble.unwrap().to_string().contains("--web"));
    }
}
