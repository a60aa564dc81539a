//! The ways in which a socket ends.

use hexhall_app::CloseReason;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::error::ProtocolError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    ClosedByPeer,
    Lost,
    TooLarge,
    Malformed,
    NotUtf8,
    NoHello,
    NoPong,
    ByServer(CloseReason),
}

impl Ending {
    /// Its label in the metrics, and the code and reason of the close frame that the server begins, if any.
    pub fn describe(self) -> (&'static str, Option<(u16, &'static str)>) {
        match self {
            Self::ClosedByPeer => ("closed", None),
            Self::Lost => ("lost", None),
            Self::TooLarge => ("too_large", Some((1009, "that message is too large"))),
            Self::Malformed => ("malformed", Some((1002, "that is not a WebSocket frame"))),
            Self::NotUtf8 => ("malformed", Some((1007, "that text is not UTF-8"))),
            Self::NoHello => ("mute", Some((1008, "no `hello` came in time"))),
            Self::NoPong => ("silent", Some((1001, "pings went unanswered"))),
            Self::ByServer(CloseReason::Slow) => {
                ("slow", Some((1013, "you fell too far behind; connect again")))
            }
            Self::ByServer(CloseReason::Restart) => ("restart", Some((1012, "the server is restarting"))),
            Self::ByServer(CloseReason::Revoked) => ("revoked", Some((1008, "your token is no longer good"))),
        }
    }
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        match error {
            Error::Capacity(_) => Self::TooLarge,
            Error::Io(_)
            | Error::ConnectionClosed
            | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Self::Lost,
            Error::Utf8(_) => Self::NotUtf8,
            _ => Self::Malformed,
        }
    }
}
