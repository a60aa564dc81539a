//! A socket's frames, read and written by tungstenite.

use std::future::poll_fn;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use hexhall_app::SendQueue;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

/// tungstenite's write buffer keeps the size of the largest frame ever sent, so longer messages go in fragments.
const FRAGMENT: usize = 2048;
/// Most messages fit in this, both ways.
const BUFFER: usize = 512;
/// How long a closing socket waits for its peer.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Frames {
    stream: WebSocketStream<TcpStream>,
    /// What is left of a message whose first fragments have gone.
    rest: Option<Bytes>,
    ping: Option<[u8; 4]>,
    needs_flush: bool,
}

impl Frames {
    pub async fn new(stream: TcpStream, already_read: Vec<u8>, largest_message: usize) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(BUFFER)
            .write_buffer_size(BUFFER)
            .max_message_size(Some(largest_message))
            .max_frame_size(Some(largest_message));
        let stream =
            WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config)).await;
        Self { stream, rest: None, ping: None, needs_flush: false }
    }

    /// The next `poll_send` sends it.
    pub fn ping(&mut self, payload: [u8; 4]) {
        self.ping = Some(payload);
    }

    /// Ready once all that is in the queue has gone to the system.
    pub fn poll_send(&mut self, cx: &mut Context<'_>, queue: &SendQueue) -> Poll<Result<(), Error>> {
        loop {
            ready!(self.stream.poll_ready_unpin(cx))?;
            let Some(message) = self.next_frame(queue) else { break };
            self.stream.start_send_unpin(message)?;
            self.needs_flush = true;
        }
        if self.needs_flush {
            ready!(self.stream.poll_flush_unpin(cx))?;
            self.needs_flush = false;
        }
        Poll::Ready(Ok(()))
    }

    fn next_frame(&mut self, queue: &SendQueue) -> Option<Message> {
        if let Some(payload) = self.ping.take() {
            return Some(Message::Ping(payload.to_vec().into()));
        }
        let (mut text, kind) = match self.rest.take() {
            Some(rest) => (rest, Data::Continue),
            None => (queue.pop()?, Data::Text),
        };
        self.rest = (text.len() > FRAGMENT).then(|| text.split_off(FRAGMENT));
        Some(Message::Frame(Frame::message(text, OpCode::Data(kind), self.rest.is_none())))
    }

    pub fn poll_read(&mut self, cx: &mut Context<'_>) -> Poll<Result<Message, Error>> {
        self.stream.poll_next_unpin(cx).map(|message| message.unwrap_or(Err(Error::ConnectionClosed)))
    }

    /// Answers the peer's close frame.
    pub async fn acknowledge_close(&mut self) {
        let _ = tokio::time::timeout(LINGER, self.stream.flush()).await;
    }

    /// Sends what is left in the queue, and a close frame. What the peer is still sending is then read and
    /// dropped: closing with data unread would reset the connection, and the peer might never see the reason.
    pub async fn close(&mut self, queue: &SendQueue, code: u16, reason: &'static str) {
        let closing = async {
            poll_fn(|cx| self.poll_send(cx, queue)).await?;
            self.stream.close(Some(CloseFrame { code: code.into(), reason: reason.into() })).await?;
            self.stream.get_mut().shutdown().await?;
            Ok::<_, Error>(copy(self.stream.get_mut(), &mut sink()).await?)
        };
        let _ = tokio::time::timeout(LINGER, closing).await;
    }
}
