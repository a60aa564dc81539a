//! Who a request is from: its address behind any trusted proxies, and the site whose page sent it.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};
use hexhall_protocol::{ErrorCode, Refusal};

use crate::Config;

/// What limits count by: an IPv4 address, or an IPv6 network, since one home has a whole /64.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

impl Config {
    pub(crate) fn trusts(&self, ip: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.0.contains(&ip.to_canonical()))
    }

    /// Each proxy adds its caller on the right, so the list is believed from there until it names a stranger.
    pub(crate) fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> Address {
        let lists =
            headers.get_all("x-forwarded-for").iter().rev().map(|list| list.to_str().unwrap_or_default());
        let mut hops = lists.flat_map(|list| list.rsplit(',')).map(str::trim);
        let parse =
            |hop: &str| hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok();
        let mut client = peer;
        while self.trusts(client)
            && let Some(hop) = hops.next().and_then(parse)
        {
            client = hop;
        }
        client.into()
    }

    pub(crate) fn allows_origin(&self, origin: &HeaderValue) -> bool {
        let is_origin =
            |known: &String| known == "*" || origin.as_bytes().eq_ignore_ascii_case(known.as_bytes());
        self.allowed_origins
            .iter()
            .map(|known| &known.0)
            .chain(self.public_url.as_ref().map(|url| &url.origin))
            .any(is_origin)
    }

    /// Refuses a request that another site's page has made a browser send.
    pub(crate) fn check_origin(&self, peer: IpAddr, headers: &HeaderMap) -> Result<(), Refusal> {
        let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
        let forwarded = headers.get("x-forwarded-host").filter(|_| self.trusts(peer));
        let host = forwarded.or(headers.get(HOST)).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let site =
            origin.to_str().ok().and_then(|origin| origin.split_once("://")).map_or("?", |(_, site)| site);
        // A proxy often passes the host on without its port.
        let without_port = site.rsplit_once(':').map(|(name, _)| name);
        if site.eq_ignore_ascii_case(host)
            || without_port.is_some_and(|name| name.eq_ignore_ascii_case(host))
            || self.allows_origin(origin)
        {
            return Ok(());
        }
        let why = "pages from that Origin may not use this server; its host can set `allowed_origins`, or `public_url` behind a proxy";
        Err(Refusal::new(ErrorCode::Forbidden, why))
    }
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
            assert_eq!(config.client_address(ip(peer), &headers), ip(client).into(), "{peer} {forwarded}");
        }
    }
}
