//! Who a request is from: its address behind any trusted proxies, and the site whose page sent it.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use headers::{HeaderMapExt, Host};
use hexhall_app::{Address, Config};
use hexhall_protocol::{ErrorCode, Refusal};

/// The other end of a request's connection.
#[derive(Clone)]
pub(crate) struct Peer {
    pub ip: IpAddr,
    /// Set if its address has too many connections.
    pub refusal: Option<Refusal>,
}

/// Each proxy adds its caller on the right, so the list is believed from there until it names a stranger.
pub(crate) fn client_address(config: &Config, peer: IpAddr, headers: &HeaderMap) -> Address {
    let lists = headers.get_all("x-forwarded-for").iter().rev().map(|list| list.to_str().unwrap_or_default());
    let mut hops = lists.flat_map(|list| list.rsplit(',')).map(str::trim);
    let parse = |hop: &str| hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok();
    let mut client = peer;
    while config.trusts(client)
        && let Some(hop) = hops.next().and_then(parse)
    {
        client = hop;
    }
    client.into()
}

/// A server on loopback answers only to its own names. Otherwise any site could point a name of its own at
/// 127.0.0.1, and its pages would count as this server's.
pub(crate) fn check_host(config: &Config, peer: IpAddr, headers: &HeaderMap) -> Result<(), Refusal> {
    let Some(host) = headers.typed_get::<Host>().filter(|_| config.bind.ip().is_loopback()) else {
        return Ok(());
    };
    let name = host.hostname().trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase();
    let is_local = name.parse::<IpAddr>().is_ok() || name == "localhost" || name.ends_with(".localhost");
    // A proxy may have any name for the server. Without `public_url`, only it can tell which are right.
    let is_proxied =
        config.trusts(peer) && headers.contains_key("x-forwarded-for") && config.public_url.is_none();
    if is_local || is_proxied || config.knows_host(&name) {
        return Ok(());
    }
    let why = "this server does not answer to that Host; behind a proxy, its host must set `public_url`";
    Err(Refusal::new(ErrorCode::Forbidden, why))
}

/// Refuses a request that another site's page has made a browser send.
pub(crate) fn check_origin(config: &Config, peer: IpAddr, headers: &HeaderMap) -> Result<(), Refusal> {
    let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
    let forwarded = headers.get("x-forwarded-host").filter(|_| config.trusts(peer));
    let host = forwarded.or(headers.get(HOST)).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let site = origin.to_str().ok().and_then(|origin| origin.split_once("://")).map_or("?", |(_, site)| site);
    // A proxy often passes the host on without its port.
    let without_port = site.rsplit_once(':').map(|(name, _)| name);
    if site.eq_ignore_ascii_case(host)
        || without_port.is_some_and(|name| name.eq_ignore_ascii_case(host))
        || config.allows_origin(origin.as_bytes())
    {
        return Ok(());
    }
    let why = "pages from that Origin may not use this server; its host can set `allowed_origins`, or `public_url` behind a proxy";
    Err(Refusal::new(ErrorCode::Forbidden, why))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forwarded_addresses_count_only_from_trusted_proxies() {
        let config = Config::load(None, [], &[("trusted_proxies", "10.0.0.0/8")]).unwrap();
        let ip = |text: &str| text.parse::<IpAddr>().unwrap();
        for (peer, forwarded, client) in [
            ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
            ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
            ("::ffff:10.0.0.1", "192.0.2.7, 192.0.2.1:4000, 10.0.0.2", "192.0.2.1"),
            ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1"),
            ("10.0.0.1", "2001:db8::1", "2001:db8::ffff"),
        ] {
            let headers =
                HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            assert_eq!(client_address(&config, ip(peer), &headers), ip(client).into(), "{peer} {forwarded}");
        }
    }
}
