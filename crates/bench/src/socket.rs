//! One socket, and as little reading of its messages as will do: the load shares its machine with the server.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, ready};

use anyhow::{Context as _, Result, anyhow};
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// One address has about 28,000 ports, and finding a free one gets slow long before they run out.
const SOCKETS_AN_ADDRESS: u32 = 5_000;

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    pub async fn open(server: SocketAddr) -> Result<Self> {
        let stream = connect(server).await.context("cannot connect to the server")?;
        let config = WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0);
        let opening = client_async_with_config(format!("ws://{server}/api/v1/ws"), stream, Some(config));
        Ok(Self(opening.await.context("cannot open a WebSocket")?.0))
    }

    pub async fn send(&mut self, text: String) -> Result<()> {
        self.0.send(Message::text(text)).await.context("lost the server")
    }

    /// The next message; a refusal is an error. Polling also answers the server's pings.
    pub fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received>> {
        loop {
            return Poll::Ready(match ready!(self.0.poll_next_unpin(cx)) {
                Some(Ok(Message::Text(text))) => Received(text).unless_refusal(),
                Some(Ok(Message::Close(Some(why)))) => {
                    Err(anyhow!("the server closed a socket: {}", why.reason))
                }
                Some(Ok(_)) => continue,
                Some(Err(error)) => Err(error).context("lost the server"),
                None => Err(anyhow!("lost the server")),
            });
        }
    }

    pub async fn next(&mut self) -> Result<Received> {
        std::future::poll_fn(|cx| self.poll_next(cx)).await
    }

    /// Skips to the next message of this type.
    pub async fn expect(&mut self, kind: &str) -> Result<Received> {
        loop {
            let received = self.next().await?;
            if received.kind() == kind {
                return Ok(received);
            }
        }
    }
}

async fn connect(server: SocketAddr) -> std::io::Result<TcpStream> {
    static OPENED: AtomicU32 = AtomicU32::new(0);
    let socket = TcpSocket::new_v4()?;
    // A closed socket would otherwise keep its port from the next run for a minute.
    socket.set_zero_linger()?;
    // Only Linux answers on all of 127.0.0.0/8.
    let step = OPENED.fetch_add(1, Ordering::Relaxed) / SOCKETS_AN_ADDRESS;
    if cfg!(target_os = "linux") && step > 0 {
        socket.bind((Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + step), 0).into())?;
    }
    let stream = socket.connect(server).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// A message. The server is this same program, so the fields that route it are known to come first.
pub struct Received(Utf8Bytes);

impl Received {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn kind(&self) -> &str {
        self.field("\"type\":\"").unwrap_or_default()
    }

    pub fn game(&self) -> &str {
        self.field("\"game\":\"").unwrap_or_default()
    }

    /// The number of an event, or of the last event in a `state`.
    pub fn seq(&self) -> Option<u32> {
        self.field("\"seq\":")?.parse().ok()
    }

    fn field(&self, opening: &str) -> Option<&str> {
        self.0.split_once(opening)?.1.split(['"', ',', '}']).next()
    }

    fn unless_refusal(self) -> Result<Self> {
        if self.kind() == "error" {
            Err(anyhow!("the server refused a request: {}", self.0))
        } else {
            Ok(self)
        }
    }
}
