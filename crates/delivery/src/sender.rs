//! Posts a message, to an address that is allowed and to no other.

use std::sync::Arc;
use std::time::Duration;

use http::{Request, Uri};
use ureq::Agent;
use ureq::config::Config;
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};

use crate::reach::Reach;

/// For one attempt, from the lookup to the answer.
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// Why a message did not arrive. None quotes the URL, which may be a secret.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SendError {
    /// The receiver answered with this status, which is not a success.
    #[error("the receiver answered {0}")]
    Status(u16),
    /// It did not answer.
    #[error("the receiver could not be reached: {0}")]
    Unreachable(String),
}

/// It follows no redirect and uses no proxy, so it connects only to an address that it has checked.
#[derive(Clone)]
pub struct Sender(Agent);

#[derive(Debug)]
struct CheckedResolver(Reach);

impl Resolver for CheckedResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        match addresses.iter().all(|address| self.0.allows(address.ip(), uri.scheme_str() == Some("https"))) {
            true => Ok(addresses),
            false => Err(std::io::Error::other("its address is not allowed").into()),
        }
    }
}

impl Sender {
    /// One for URLs that are trusted this far.
    pub fn new(reach: Reach) -> Self {
        #[allow(deprecated, reason = "ring needs no more than a C compiler, and builds in seconds")]
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .tls_config(tls.build())
            .user_agent(concat!("Hexhall/", env!("CARGO_PKG_VERSION")));
        Self(Agent::with_parts(config.build(), DefaultConnector::default(), CheckedResolver(reach)))
    }

    /// Sends it once.
    pub fn send(&self, request: Request<Vec<u8>>) -> Result<(), SendError> {
        match self.0.run(request).map_err(|error| SendError::Unreachable(error.to_string()))?.status() {
            status if status.is_success() => Ok(()),
            status => Err(SendError::Status(status.as_u16())),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpListener;

    use super::*;

    fn post(reach: Reach, port: u16) -> Result<(), SendError> {
        Sender::new(reach).send(Request::post(format!("http://localhost:{port}/")).body(Vec::new()).unwrap())
    }

    #[test]
    fn a_name_is_checked_once_resolved_and_no_redirect_is_followed() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        assert!(post(Reach::Public, port).unwrap_err().to_string().contains("not allowed"));
        let receiver = std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
            stream.write_all(b"HTTP/1.1 302 Found\r\nlocation: /other\r\ncontent-length: 0\r\n\r\n").unwrap();
        });
        assert_eq!(post(Reach::PublicOrLoopback, port), Err(SendError::Status(302)));
        receiver.join().unwrap();
    }
}
