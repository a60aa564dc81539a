use std::fmt;
use std::str::FromStr;

use tokio_tungstenite::tungstenite::http::Uri;

use crate::Error;

const SOCKET_PATH: &str = "/api/v1/ws";

/// A server's address, with the game and the key if it came as an invite link.
///
/// It is read from an `http`, `https`, `ws` or `wss` URL, which may have a sub-path, or from a bare
/// `host:port`. It displays as the `http` or `https` base, without the game or key.
///
/// ```
/// let address: hexhall_client::Address = "https://example.org/hex/#game=K7Q2M9XD&key=sesame".parse()?;
/// assert_eq!(address.to_string(), "https://example.org/hex");
/// assert_eq!((address.game(), address.key()), (Some("K7Q2M9XD"), Some("sesame")));
/// # Ok::<(), hexhall_client::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Address {
    secure: bool,
    /// The host, port and sub-path.
    place: String,
    game: Option<String>,
    key: Option<String>,
}

impl Address {
    /// The game that an invite link names.
    pub fn game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    /// The access key in an invite link.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// The invite link to a game on this server.
    pub fn invite(&self, game: &str, key: Option<&str>) -> String {
        let fields = serde_urlencoded::to_string([("game", Some(game)), ("key", key)]);
        format!("{self}/#{}", fields.unwrap_or_default())
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.secure
    }

    pub(crate) fn socket_url(&self) -> String {
        format!("{}://{}{SOCKET_PATH}", if self.secure { "wss" } else { "ws" }, self.place)
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wrong = |why: &dyn fmt::Display| Error::Address(why.to_string());
        let text = text.trim();
        let (url, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return Err(wrong(&"it must start with http://, https://, ws:// or wss://")),
        };
        let uri: Uri = format!("http://{rest}").parse().map_err(|error| wrong(&error))?;
        let (Some(authority), Some(host)) = (uri.authority(), uri.host().filter(|host| !host.is_empty()))
        else {
            return Err(wrong(&"it names no host"));
        };
        if authority.as_str().contains('@') {
            return Err(wrong(&"a name and password do not belong in it"));
        }
        if authority.as_str() != host && uri.port().is_none() {
            return Err(wrong(&"its port is not a number up to 65535"));
        }
        let path = uri.path().trim_end_matches('/');
        let path = path.strip_suffix(SOCKET_PATH).or(path.strip_suffix("/index.html")).unwrap_or(path);
        let is_code = |code: &str| code.len() == 8 && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let shared = path.rsplit_once("/g/").filter(|(_, code)| is_code(code) && fragment.is_empty());
        let (path, shared) = shared.map_or((path, None), |(path, code)| (path, Some(code.to_owned())));
        let fields: Vec<(String, String)> =
            serde_urlencoded::from_str(fragment).map_err(|error| wrong(&error))?;
        let field =
            |name| fields.iter().find(|field| field.0 == name && !field.1.is_empty()).map(|f| f.1.clone());
        let place = format!("{}{path}", authority.as_str().to_ascii_lowercase());
        Ok(Self { secure, place, game: field("game").or(shared), key: field("key") })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.secure { "https" } else { "http" }, self.place)
    }
}

/// Leaves out the key.
impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Address").field(&self.to_string()).field(&self.game).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_leads_to_the_socket() {
        for (text, socket) in [
            ("127.0.0.1:8080", "ws://127.0.0.1:8080/api/v1/ws"),
            (" HTTP://Example.org/ ", "ws://example.org/api/v1/ws"),
            ("https://example.org/Hex/?from=mail#key=k", "wss://example.org/Hex/api/v1/ws"),
            ("https://example.org/hex/index.html#game=A", "wss://example.org/hex/api/v1/ws"),
            ("wss://example.org/hex/api/v1/ws", "wss://example.org/hex/api/v1/ws"),
            ("https://example.org/hex/g/K7Q2M9XD?ply=3", "wss://example.org/hex/api/v1/ws"),
            ("ws://[::1]:80", "ws://[::1]:80/api/v1/ws"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().socket_url(), socket);
        }
        for text in ["", "ftp://example.org", "http://", "http://a b", "http://a:99999", "http://me:pw@a"] {
            assert!(matches!(text.parse::<Address>(), Err(Error::Address(_))), "{text}");
        }
    }

    #[test]
    fn an_invite_round_trips_and_its_key_stays_out_of_logs() {
        let server: Address = "example.org".parse().unwrap();
        assert_eq!(server.invite("AB", None), "http://example.org/#game=AB");
        let invite: Address = server.invite("AB", Some("open & sesame+")).parse().unwrap();
        assert_eq!((invite.game(), invite.key()), (Some("AB"), Some("open & sesame+")));
        assert!(!format!("{invite} {invite:?}").contains("sesame"));
    }
}
