//! One WebSocket, from its `hello` until it breaks.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hexhall_protocol::{Envelope, Message, Player, Request, Uuid};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::{Address, Error};

/// For connecting, and for one write.
const TIMEOUT: Duration = Duration::from_secs(10);
/// A connection this quiet is pinged, and then has as long again to answer.
const SILENCE: Duration = Duration::from_secs(5);
const MAX_MESSAGE: usize = 8 << 20;

pub(crate) struct Welcome {
    pub player: Player,
    pub token: String,
    pub games: Vec<Uuid>,
}

/// The connection is of no more use.
pub(crate) struct Broken;

pub(crate) struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    deadline: Instant,
    pinged: bool,
}

/// With two providers compiled in and none chosen, rustls panics. A program's own choice stands.
pub(crate) fn choose_tls_provider() {
    #[allow(deprecated, reason = "ring builds everywhere, though it lacks post-quantum key exchange")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

impl Connection {
    pub async fn open(address: &Address, hello: Request) -> Result<(Self, Welcome), Error> {
        let failed = |why: &dyn std::fmt::Display| Error::Connect(format!("{address}: {why}"));
        if address.is_secure() {
            choose_tls_provider();
        }
        let config = WebSocketConfig::default()
            .read_buffer_size(2048)
            .write_buffer_size(0)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let greet = async {
            let connecting =
                tokio_tungstenite::connect_async_with_config(address.socket_url(), Some(config), true);
            let (socket, _) = connecting.await.map_err(|error| failed(&error))?;
            let mut connection = Self { socket, deadline: Instant::now() + SILENCE, pinged: false };
            let hung_up = |Broken| failed(&"the server hung up");
            connection.send(None, hello).await.map_err(hung_up)?;
            loop {
                match connection.receive().await.map_err(hung_up)?? {
                    Message::Welcome { player, token, games, .. } => {
                        return Ok((connection, Welcome { player, token, games }));
                    }
                    Message::Error { refusal, .. } => return Err(refusal.into()),
                    _ => {}
                }
            }
        };
        timeout(TIMEOUT, greet).await.map_err(|_| failed(&"no answer in time"))?
    }

    pub async fn send(&mut self, id: Option<u64>, request: Request) -> Result<(), Broken> {
        self.write(Frame::text(Envelope { id: id.map(Into::into), request }.to_json())).await
    }

    /// The next message. Cancel safe.
    pub async fn receive(&mut self) -> Result<Result<Message, Error>, Broken> {
        loop {
            let frame = match timeout_at(self.deadline, self.socket.next()).await {
                Ok(frame) => frame.and_then(Result::ok).ok_or(Broken)?,
                Err(_) if self.pinged => return Err(Broken),
                Err(_) => {
                    (self.deadline, self.pinged) = (Instant::now() + SILENCE, true);
                    self.write(Frame::Ping(Default::default())).await?;
                    continue;
                }
            };
            (self.deadline, self.pinged) = (Instant::now() + SILENCE, false);
            match frame {
                Frame::Text(text) => {
                    return Ok(
                        serde_json::from_str(&text).map_err(|error| Error::Protocol(error.to_string()))
                    );
                }
                Frame::Close(_) => return Err(Broken),
                _ => {}
            }
        }
    }

    /// Says goodbye, or answers the server's.
    pub async fn close(mut self) {
        let _ = timeout(Duration::from_millis(100), SinkExt::close(&mut self.socket)).await;
    }

    async fn write(&mut self, frame: Frame) -> Result<(), Broken> {
        timeout(TIMEOUT, self.socket.send(frame)).await.ok().and_then(Result::ok).ok_or(Broken)
    }
}
