//! The kinds of value that a setting can have, each checked as it is read.

use std::fmt::Display;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use http::Uri;
use ipnet::IpNet;
use serde::de::{DeserializeOwned, Error, IntoDeserializer};
use serde::{Deserialize, Deserializer};

/// How logs are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    /// For people.
    Text,
    /// One object a line.
    Json,
}

/// The least that is worth logging.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "these are tracing's levels")]
pub enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

/// An address, or a range of them.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Network(pub(crate) IpNet);

impl TryFrom<String> for Network {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network
            .map(Self)
            .map_err(|_| format!("{text:?} is not an address like 127.0.0.1 or a range like 10.0.0.0/8"))
    }
}

/// A site, as browsers name it in `Origin`, or `*`.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Origin(pub(crate) String);

impl TryFrom<String> for Origin {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse::<PublicUrl>() {
            _ if text == "*" => Ok(Self(text)),
            Ok(url) if url.path.is_empty() => Ok(Self(url.origin)),
            _ => Err(format!("{text:?} is not an origin like https://club.example, without a path")),
        }
    }
}

/// Where players find the server.
#[derive(Debug, Clone)]
pub struct PublicUrl {
    pub(crate) origin: String,
    /// Empty, or with a slash before it and none after.
    pub path: String,
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let uri = text.parse::<Uri>().ok().filter(|uri| uri.query().is_none() && !text.contains(['#', '@']));
        let parts =
            uri.as_ref().and_then(|uri| Some((uri.scheme_str()?, uri.authority()?.as_str(), uri.path())));
        let Some((scheme @ ("http" | "https"), host, path)) = parts else {
            return Err(format!("{text:?} is not an address like https://example.org/hexhall"));
        };
        let host = host.strip_suffix(if scheme == "http" { ":80" } else { ":443" }).unwrap_or(host);
        Ok(Self {
            origin: format!("{scheme}://{}", host.to_ascii_lowercase()),
            path: path.trim_end_matches('/').into(),
        })
    }
}

impl Display for PublicUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

pub(super) fn optional<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(from)?;
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose().map_err(D::Error::custom)
}

/// One of a few words, in any letter case.
pub(super) fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(from)?.trim().to_ascii_lowercase().into_deserializer())
}

pub(super) fn address<'de, D: Deserializer<'de>>(from: D) -> Result<SocketAddr, D::Error> {
    let text = String::deserialize(from)?;
    let address = text.trim().to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    address
        .ok_or_else(|| D::Error::custom(format!("{text:?} is not an address and port like 127.0.0.1:8080")))
}

/// It must fit in an `Authorization` header.
pub(super) fn access_key<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let is_fit =
        |key: &String| (4..=256).contains(&key.len()) && key.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    match optional(from)? {
        Some(key) if !is_fit(&key) => {
            Err(D::Error::custom("a key is 4 to 256 ASCII letters, digits or signs"))
        }
        key => Ok(key),
    }
}

pub(super) fn within<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    from: D,
) -> Result<u32, D::Error> {
    let number = i64::deserialize(from)?;
    let fitting = u32::try_from(number).ok().filter(|number| (LEAST..=MOST).contains(number));
    fitting.ok_or_else(|| D::Error::custom(format!("{number} is not from {LEAST} to {MOST}")))
}
