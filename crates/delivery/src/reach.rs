//! Which addresses a message may go to.

use std::net::IpAddr;
use std::sync::LazyLock;

use http::Uri;
use ipnet::IpNet;

use crate::Unusable;

const LONGEST_URL: usize = 2048;

fn networks(list: &str) -> Vec<IpNet> {
    list.split_whitespace().filter_map(|network| network.parse().ok()).collect()
}

/// From IANA's registries of special-purpose addresses. The IPv6 ones are those inside 2000::/3.
static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    networks(
        "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
         192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
         2001::/23 2001:db8::/32 2002::/16 3fff::/20",
    )
});
/// Where cloud machines keep their credentials.
static METADATA: LazyLock<Vec<IpNet>> = LazyLock::new(|| networks("169.254.0.0/16 fe80::/10 fd00:ec2::/32"));

/// How far the giver of a URL is trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Not at all: only HTTPS, to a public address.
    Public,
    /// The same, or this machine by any scheme.
    PublicOrLoopback,
    /// An admin's: the host's own network too, but no link-local address.
    OwnNetwork,
}

impl Reach {
    /// Whether a message may go to this address.
    pub fn allows(self, ip: IpAddr, is_https: bool) -> bool {
        let ip = ip.to_canonical();
        let is_in = |networks: &[IpNet]| networks.iter().any(|network| network.contains(&ip));
        let is_unicast = match ip {
            IpAddr::V4(_) => true,
            IpAddr::V6(ip) => ip.segments()[0] >> 13 == 1,
        };
        match self {
            Self::OwnNetwork => !is_in(&METADATA),
            Self::PublicOrLoopback if ip.is_loopback() => true,
            _ => is_https && is_unicast && !is_in(&NOT_PUBLIC),
        }
    }

    /// Refuses what can be told from the URL alone. A name is checked each time that it is resolved.
    pub fn check(self, url: &str) -> Result<Uri, Unusable> {
        let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let Some(uri) = uri.filter(|_| url.len() <= LONGEST_URL) else {
            return Err(Unusable("it is not an https:// URL of at most 2048 bytes"));
        };
        let (host, is_https) =
            (uri.host().unwrap_or_default().trim_matches(['[', ']']), uri.scheme_str() == Some("https"));
        let is_allowed = match host.parse() {
            Ok(ip) => self.allows(ip, is_https),
            Err(_) if host.eq_ignore_ascii_case("localhost") => self != Self::Public,
            Err(_) => is_https || self == Self::OwnNetwork,
        };
        match self {
            _ if is_allowed => Ok(uri),
            Self::OwnNetwork => Err(Unusable("it must not be a link-local address")),
            _ => Err(Unusable("it must be https://, to a public address")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_url_reaches_only_public_addresses_by_https() {
        let allows = |reach: Reach, ip: &str, is_https| reach.allows(ip.parse().unwrap(), is_https);
        for ip in ["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8"] {
            assert!(allows(Reach::Public, ip, true) && !allows(Reach::PublicOrLoopback, ip, false), "{ip}");
        }
        let others = "0.0.0.0 10.1.2.3 100.64.0.1 169.254.169.254 172.31.0.1 192.168.1.1 224.0.0.1 255.255.255.255 :: \
                      fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1";
        for ip in others.split(' ') {
            assert!(!allows(Reach::PublicOrLoopback, ip, true), "{ip}");
        }
        for ip in ["127.0.0.1", "::1", "::ffff:127.0.0.2"] {
            assert!(!allows(Reach::Public, ip, true) && allows(Reach::PublicOrLoopback, ip, false), "{ip}");
        }
        assert!(
            allows(Reach::OwnNetwork, "10.1.2.3", false)
                && !allows(Reach::OwnNetwork, "169.254.169.254", true)
        );
    }

    #[test]
    fn a_url_that_is_plainly_wrong_is_refused_at_once() {
        assert!(Reach::Public.check("https://push.example/abc").is_ok());
        for url in [
            "http://push.example/",
            "https://[::1]/",
            "https://LOCALHOST/",
            "https://a@10.0.0.1/",
            "file:///etc",
            "/a",
            "",
        ] {
            assert!(Reach::Public.check(url).is_err(), "{url}");
        }
    }
}
