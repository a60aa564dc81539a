//! The server's settings. `config/hexhall.toml` describes them, and is where their defaults come from.

mod layers;
mod values;

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;

use hexhall_room::Limits;
use serde::Deserialize;

pub use layers::ConfigError;
pub use values::{LogFormat, LogLevel, Network, Origin, PublicUrl};

/// Everything that a host can set. It has no `Debug`, as it holds secrets.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "`config/hexhall.toml` describes each")]
pub struct Config {
    #[serde(deserialize_with = "values::address")]
    pub bind: SocketAddr,
    pub database: String,
    #[serde(deserialize_with = "values::optional")]
    pub nats: Option<String>,
    #[serde(deserialize_with = "values::optional")]
    pub public_url: Option<PublicUrl>,
    #[serde(deserialize_with = "values::access_key")]
    pub access_key: Option<String>,
    pub private: Option<bool>,
    pub allowed_origins: Vec<Origin>,
    pub trusted_proxies: Vec<Network>,
    pub push_to_loopback: bool,
    #[serde(deserialize_with = "values::word")]
    pub log_format: LogFormat,
    #[serde(deserialize_with = "values::word")]
    pub log_level: LogLevel,

    #[serde(deserialize_with = "values::within::<_, 1024, 16_777_216>")]
    pub message_bytes: u32,
    #[serde(deserialize_with = "values::within::<_, 1024, 1_073_741_824>")]
    pub body_bytes: u32,
    #[serde(deserialize_with = "values::within::<_, 65_536, 1_073_741_824>")]
    pub backlog_bytes: u32,
    #[serde(deserialize_with = "values::within::<_, 8, 200>")]
    pub name_length: u32,
    #[serde(deserialize_with = "values::within::<_, 1, 4_000>")]
    pub chat_length: u32,
    #[serde(deserialize_with = "values::within::<_, 1, 20_000>")]
    pub moves_per_game: u32,

    #[serde(deserialize_with = "values::within::<_, 0, 256>")]
    pub engine_threads: u32,

    pub unlimited: bool,
    #[serde(deserialize_with = "values::within::<_, 1, 1_000_000>")]
    pub messages_per_second: u32,
    #[serde(deserialize_with = "values::within::<_, 1, 1_000_000>")]
    pub requests_per_second: u32,
    pub sockets_per_address: NonZeroU32,
    pub sockets_per_player: NonZeroU32,
    pub followed_games_per_socket: NonZeroU32,
    pub guests_per_hour: NonZeroU32,
    pub logins_per_minute: NonZeroU32,
    pub key_guesses_per_minute: NonZeroU32,
    pub open_games_per_player: NonZeroU32,
    pub games_per_minute: NonZeroU32,
    pub invitations_per_hour: NonZeroU32,
    pub chat_lines_per_minute: NonZeroU32,
    pub imports_per_minute: NonZeroU32,
    pub imported_mib_per_player: NonZeroU32,
    #[serde(deserialize_with = "values::within::<_, 10, 100_000>")]
    pub engine_seconds_per_minute: u32,
    pub reviews_per_hour: NonZeroU32,
    pub offers_per_minute: NonZeroU32,

    pub first_message_seconds: NonZeroU32,
    pub heartbeat_seconds: NonZeroU32,
    pub claim_after_seconds: NonZeroU32,
    pub lag_credit_ms: u32,
    pub waiting_expiry_seconds: NonZeroU32,
    pub idle_expiry_seconds: NonZeroU32,
}

impl Config {
    /// Whether this is the address of a proxy, whose headers say who its callers are.
    pub fn trusts(&self, ip: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.0.contains(&ip.to_canonical()))
    }

    /// Whether the host lets pages of this origin use the server.
    pub fn allows_origin(&self, origin: &[u8]) -> bool {
        let mut known = self
            .allowed_origins
            .iter()
            .map(|known| &known.0)
            .chain(self.public_url.as_ref().map(|url| &url.origin));
        known.any(|known| known == "*" || origin.eq_ignore_ascii_case(known.as_bytes()))
    }

    /// Where players find the server, as far as the settings tell.
    pub fn url(&self) -> String {
        match &self.public_url {
            Some(url) => url.to_string(),
            None if self.bind.ip().is_unspecified() => format!("http://localhost:{}", self.bind.port()),
            None => format!("http://{}", self.bind),
        }
    }

    /// Whether the host has given this name to the server, or to a site that may use it.
    pub fn knows_host(&self, host: &str) -> bool {
        let mut known = self
            .allowed_origins
            .iter()
            .map(|known| &known.0)
            .chain(self.public_url.as_ref().map(|url| &url.origin));
        known.any(|origin| {
            origin == "*"
                || origin
                    .parse::<http::Uri>()
                    .is_ok_and(|uri| uri.host().is_some_and(|name| name.eq_ignore_ascii_case(host)))
        })
    }

    /// A rate or count limit, unless those are lifted.
    pub(crate) fn limit(&self, most: impl Into<u32>) -> Option<u32> {
        (!self.unlimited).then_some(most.into())
    }

    pub(crate) fn game_limits(&self) -> Limits {
        let ms = |seconds: NonZeroU32| u64::from(seconds.get()) * 1000;
        Limits {
            moves: self.moves_per_game,
            offers_per_minute: self.limit(self.offers_per_minute),
            chat_length: self.chat_length,
            waiting_ms: ms(self.waiting_expiry_seconds),
            idle_ms: ms(self.idle_expiry_seconds),
            claim_after_ms: ms(self.claim_after_seconds),
            lag_credit_ms: self.lag_credit_ms.into(),
        }
    }
}
