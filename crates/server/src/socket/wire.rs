//! The reading half of a socket, and its closing.

use std::io::{self, ErrorKind, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::outbox::{Outbox, frame};

/// How long a closing socket waits for its peer.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Wire {
    socket: OwnedReadHalf,
    frames: WebSocketContext,
}

/// The socket as tungstenite sees it. What it writes is dropped, as the outbox answers pings and closes.
struct ReadOnly<'a, 'b>(&'a mut OwnedReadHalf, &'a mut Context<'b>);

impl Read for ReadOnly<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        match Pin::new(&mut *self.0).poll_read(self.1, &mut buffer) {
            Poll::Ready(outcome) => outcome.map(|()| buffer.filled().len()),
            Poll::Pending => Err(ErrorKind::WouldBlock.into()),
        }
    }
}

impl Write for ReadOnly<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Wire {
    pub fn new(socket: OwnedReadHalf, already_read: Vec<u8>, largest_message: usize) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(512)
            .write_buffer_size(0)
            .max_message_size(Some(largest_message))
            .max_frame_size(Some(largest_message));
        Self {
            socket,
            frames: WebSocketContext::from_partially_read(already_read, Role::Server, Some(config)),
        }
    }

    pub fn poll_read(&mut self, cx: &mut Context<'_>) -> Poll<Result<Message, Error>> {
        match self.frames.read(&mut ReadOnly(&mut self.socket, cx)) {
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Poll::Pending,
            read => Poll::Ready(read),
        }
    }

    /// Sends what is left in the outbox, and a close frame. Unless the peer has closed first, what it is
    /// still sending is then read and dropped: closing with data unread would reset the connection, and
    /// the peer might never see the reason.
    pub async fn close(&mut self, outbox: &Outbox, code: Option<u16>, reason: &str) {
        let Some((mut socket, mut frames)) = outbox.detach() else { return };
        let payload = code.map(|code| [&code.to_be_bytes(), reason.as_bytes()].concat()).unwrap_or_default();
        frame(OpCode::Control(Control::Close), &payload, &mut frames);
        let closing = async {
            socket.write_all(&frames).await?;
            drop(socket);
            if self.frames.can_read() {
                let mut scrap = vec![0; 16 * 1024];
                while self.socket.read(&mut scrap).await? > 0 {}
            }
            Ok::<_, io::Error>(())
        };
        let _ = timeout(LINGER, closing).await;
    }
}
