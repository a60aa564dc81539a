//! The frames of one socket.
//!
//! tungstenite reads them. They are written here, with its headers, because its own write buffer keeps
//! the size of the largest message ever sent, and an idle socket should hold next to nothing.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

/// How long a closing socket waits for its peer.
const LINGER: Duration = Duration::from_secs(2);
const LONGEST_HEADER: usize = 10;

pub(super) struct Wire {
    stream: WebSocketStream<TcpStream>,
    /// Frames for the peer, and how many of their bytes have gone.
    frames: Vec<u8>,
    sent: usize,
    /// tungstenite owes a pong, or is partway through one.
    owes_pong: bool,
}

fn frame(opcode: OpCode, payload: &[u8], into: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = FrameHeader { opcode, ..FrameHeader::default() }.format(payload.len() as u64, into);
    into.extend_from_slice(payload);
}

impl Wire {
    pub async fn new(stream: TcpStream, already_read: Vec<u8>, largest_message: usize) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(512)
            .write_buffer_size(0)
            .max_write_buffer_size(1024)
            .max_message_size(Some(largest_message))
            .max_frame_size(Some(largest_message));
        let stream =
            WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config)).await;
        Self { stream, frames: Vec::new(), sent: 0, owes_pong: false }
    }

    /// Must not be called while anything is unsent, as a pong could land in the middle of it.
    pub fn poll_read(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<Message, Error>>> {
        let read = self.stream.poll_next_unpin(cx);
        self.owes_pong |= matches!(read, Poll::Ready(Some(Ok(Message::Ping(_)))));
        read
    }

    pub fn queue_texts(&mut self, texts: &[Bytes]) {
        self.frames.reserve(texts.iter().map(|text| text.len() + LONGEST_HEADER).sum());
        texts.iter().for_each(|text| frame(OpCode::Data(Data::Text), text, &mut self.frames));
    }

    pub fn queue_control(&mut self, control: Control, payload: &[u8]) {
        frame(OpCode::Control(control), payload, &mut self.frames);
    }

    /// Ready once all that is queued has gone to the system.
    pub fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.owes_pong {
            std::task::ready!(self.stream.poll_flush_unpin(cx)).map_err(io::Error::other)?;
            self.owes_pong = false;
        }
        while self.sent < self.frames.len() {
            let socket = self.stream.get_ref();
            match socket.try_write(&self.frames[self.sent..]) {
                Ok(some) => self.sent += some,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    std::task::ready!(socket.poll_write_ready(cx))?
                }
                Err(error) => return Poll::Ready(Err(error)),
            }
        }
        (self.frames, self.sent) = (Vec::new(), 0);
        Poll::Ready(Ok(()))
    }

    /// Answers the peer's close frame.
    pub async fn acknowledge_close(&mut self) {
        let _ = timeout(LINGER, self.stream.flush()).await;
    }

    /// Says why the socket closes. What the peer is still sending is read and dropped, as closing with
    /// data unread would reset the connection, and the peer might never see the reason.
    pub async fn close(&mut self, code: u16, reason: &str) {
        self.queue_control(Control::Close, &[&code.to_be_bytes(), reason.as_bytes()].concat());
        let closing = async {
            poll_fn(|cx| self.poll_write(cx)).await?;
            let (socket, mut scrap) = (self.stream.get_mut(), vec![0; 16 * 1024]);
            socket.shutdown().await?;
            while socket.read(&mut scrap).await? > 0 {}
            Ok::<_, io::Error>(())
        };
        let _ = timeout(LINGER, closing).await;
    }
}
