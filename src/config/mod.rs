//! The settings of `config/questline.toml`, which documents each of them.

mod addresses;

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::text::{clean, decode, line_number, shorten};
pub use addresses::{Endpoint, Network, PublicUrl};

pub const DEFAULT_WEB: Endpoint = Endpoint { ip: None, port: 4080 };
pub const DEFAULT_SSH: Endpoint = Endpoint { ip: None, port: 4022 };
const MOST_BYTES: usize = 64 << 10;
const MINUTE: u32 = 60;
const DAY: u32 = 24 * 60 * MINUTE;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub server: Server,
    pub telnet: Telnet,
    pub terminal: Terminal,
    pub host: Host,
    pub limits: Limits,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    #[serde(deserialize_with = "endpoint")]
    pub listen: Endpoint,
    #[serde(deserialize_with = "endpoint_or_false")]
    pub web: Option<Endpoint>,
    #[serde(deserialize_with = "endpoint_or_false")]
    pub ssh: Option<Endpoint>,
    #[serde(deserialize_with = "folder")]
    pub data: Option<PathBuf>,
    #[serde(deserialize_with = "folder")]
    pub dungeons: Option<PathBuf>,
    #[serde(deserialize_with = "unless_empty")]
    pub public_url: Option<PublicUrl>,
    #[serde(deserialize_with = "each_parsed")]
    pub trusted_proxies: Vec<Network>,
    pub classroom: bool,
    #[serde(deserialize_with = "message")]
    pub welcome: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Telnet {
    pub probe: Probe,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terminal {
    pub edit: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Probe {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Host {
    pub remote: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(deserialize_with = "within::<_, 1, 10_000_000>")]
    pub connections: usize,
    #[serde(deserialize_with = "within::<_, 1, 10_000_000>")]
    pub per_address: usize,
    #[serde(deserialize_with = "within::<_, 0, 10_000_000>")]
    pub lines_per_second: usize,
    #[serde(deserialize_with = "within::<_, 16, 1_048_576>")]
    pub line_bytes: usize,
    #[serde(rename = "idle_minutes", deserialize_with = "period::<_, MINUTE>")]
    pub idle: Option<Duration>,
    #[serde(deserialize_with = "within::<_, 0, 10_000_000>")]
    pub chat_per_minute: usize,
    #[serde(deserialize_with = "within::<_, 1, 100_000>")]
    pub moves_per_game: usize,
    #[serde(rename = "abandoned_days", deserialize_with = "period::<_, DAY>")]
    pub abandoned: Option<Duration>,
    #[serde(deserialize_with = "within::<_, 0, 10_000>")]
    pub submissions: usize,
}

impl Default for Server {
    fn default() -> Self {
        let listen = Endpoint { ip: None, port: 4000 };
        Self {
            listen,
            web: Some(DEFAULT_WEB),
            ssh: Some(DEFAULT_SSH),
            data: None,
            dungeons: None,
            public_url: None,
            trusted_proxies: Vec::new(),
            classroom: false,
            welcome: Vec::new(),
        }
    }
}

impl Server {
    /// What guests open, if the page itself is at `web`.
    pub fn page_link(&self, web: SocketAddr) -> String {
        self.public_url.as_ref().map_or_else(|| format!("http://{web}/"), ToString::to_string)
    }

    pub fn trusts(&self, proxy: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.0.contains(&proxy))
    }
}

impl Default for Terminal {
    fn default() -> Self {
        Self { edit: true }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 10_000,
            per_address: 500,
            lines_per_second: 50,
            line_bytes: 1024,
            idle: Some(Duration::from_mins(120)),
            chat_per_minute: 60,
            moves_per_game: 2000,
            abandoned: Some(Duration::from_hours(90 * 24)),
            submissions: 200,
        }
    }
}

impl Config {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let bytes = crate::files::read_whole(path, MOST_BYTES)
            .with_context(|| format!("cannot read the config file {}", path.display()))?;
        let mut config =
            Self::parse(&decode(&bytes)).map_err(|cause| anyhow!("{}, {cause}", path.display()))?;
        for folder in [&mut config.server.data, &mut config.server.dungeons].into_iter().flatten() {
            *folder = path.with_file_name("").join(&folder);
        }
        Ok(config)
    }

    fn parse(text: &str) -> Result<Self, String> {
        toml::from_str(text).map_err(|error| {
            let number = line_number(text, error.span().map_or(0, |span| span.start));
            let line = shorten(text.lines().nth(number - 1).unwrap_or_default(), 76);
            format!("line {number}: {}\n    {line}", clean(error.message()))
        })
    }
}

fn endpoint<'de, D: Deserializer<'de>>(from: D) -> Result<Endpoint, D::Error> {
    endpoint_or_false(from)?.ok_or_else(|| Error::custom("expected a port or an address"))
}

fn endpoint_or_false<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Endpoint>, D::Error> {
    let written = match Value::deserialize(from)? {
        Value::Boolean(false) => return Ok(None),
        Value::String(written) => written,
        other => other.to_string(),
    };
    written.parse().map(Some).map_err(Error::custom)
}

fn unless_empty<'de, D: Deserializer<'de>, T: FromStr<Err = String>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let written = Some(String::deserialize(from)?).filter(|written| !written.is_empty());
    written.map(|written| written.parse()).transpose().map_err(Error::custom)
}

fn each_parsed<'de, D: Deserializer<'de>, T: FromStr<Err = String>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Vec::<String>::deserialize(from)?
        .iter()
        .map(|written| written.parse().map_err(Error::custom))
        .collect()
}

fn folder<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PathBuf>, D::Error> {
    Ok(Some(PathBuf::deserialize(from)?).filter(|path| !path.as_os_str().is_empty()))
}

/// Clean lines, few enough to leave the lobby on one screen.
fn message<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let lines: Vec<_> = String::deserialize(from)?.trim().lines().map(clean).collect();
    match lines.len() <= 5 && lines.concat().chars().count() <= 400 {
        true => Ok(lines),
        false => Err(Error::custom("expected at most 5 lines and 400 characters")),
    }
}

fn within<'de, D: Deserializer<'de>, const LEAST: i64, const MOST: i64>(
    from: D,
) -> Result<usize, D::Error> {
    match Value::deserialize(from)? {
        Value::Integer(number) if (LEAST..=MOST).contains(&number) => Ok(number as usize),
        _ => Err(Error::custom(format!(
            "expected a whole number from {LEAST} to {MOST}, without quotes"
        ))),
    }
}

/// A number of units of `SECONDS` each, fractions allowed. Zero is `None`.
fn period<'de, D: Deserializer<'de>, const SECONDS: u32>(
    from: D,
) -> Result<Option<Duration>, D::Error> {
    match f64::deserialize(from) {
        Ok(0.0) => Ok(None),
        Ok(units @ 0.0..=1e6) => Ok(Some(Duration::from_secs_f64(units * f64::from(SECONDS)))),
        _ => Err(Error::custom("expected a number from 0 to 1000000, without quotes")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../config/questline.toml");

    #[test]
    fn the_sample_shows_the_defaults() {
        assert_eq!(Config::parse(SAMPLE), Ok(Config::default()));
    }

    #[test]
    fn the_sample_shows_every_key() {
        for (section, keys) in SAMPLE.parse::<toml::Table>().unwrap() {
            // The error for an unknown key lists the known ones, each in backquotes.
            let error = Config::parse(&format!("[{section}]\nunknown = 1")).unwrap_err();
            assert_eq!(
                error.matches('`').count() / 2 - 1,
                keys.as_table().unwrap().len(),
                "{error}"
            );
        }
    }

    #[test]
    fn a_mistake_names_its_line_and_cause() {
        for (text, cause) in [
            ("[limits]\nconections = 5", "unknown field `conections`"),
            ("[limits]\nconnections = 0", "from 1 to"),
            ("[limits]\nline_bytes = \"80\"", "without quotes"),
            ("[limits]\nidle_minutes = -1", "from 0 to"),
            ("[limits]\nidle_minutes = nan", "from 0 to"),
            ("[server]\nlisten = 70000", "up to 65535"),
            ("[server]\nwelcome = \"a\\nb\\nc\\nd\\ne\\nf\"", "at most 5 lines"),
            ("[server]\npublic_url = \"school.example\"", "like https://"),
            ("[server]\ntrusted_proxies = [\"nginx\"]", "like 127.0.0.1"),
            ("[telnet]\nprobe = \"maybe\"", "`auto`"),
            ("\n[limits", "expected `]`"),
        ] {
            let error = Config::parse(text).unwrap_err();
            assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
        }
    }
}
