//! A plain WebSocket, as someone typing JSON has. It checks that no game's events skip or repeat.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::host::TIMEOUT;

pub struct Socket {
    pub stream: WebSocketStream<TcpStream>,
    pub welcome: Value,
    /// Received while waiting for an answer, and not yet looked at.
    pub unread: VecDeque<Value>,
    seqs: HashMap<String, u64>,
    requests: u64,
}

pub fn hex(size: u8) -> Value {
    json!({"rules": {"kind": "hex", "size": size}})
}

/// The first object with the fields of the second added.
pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

impl Socket {
    /// The error is the HTTP status of a refused handshake.
    pub async fn open(address: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{address}/api/v1/ws").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        match client_async(request, stream).await {
            Ok((stream, _)) => Ok(Self {
                stream,
                welcome: Value::Null,
                unread: VecDeque::new(),
                seqs: HashMap::new(),
                requests: 0,
            }),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn hello(&mut self, fields: Value) {
        self.ok("hello", fields).await;
        self.welcome = self.next("welcome").await;
    }

    pub fn token(&self) -> String {
        self.welcome["token"].as_str().unwrap().into()
    }

    pub fn id(&self) -> String {
        self.welcome["player"]["id"].as_str().unwrap().into()
    }

    pub async fn send(&mut self, frame: impl Into<Message>) {
        self.stream.send(frame.into()).await.unwrap();
    }

    /// The next message, or the code with which the socket closed.
    pub async fn receive(&mut self) -> Result<Value, u16> {
        let message: Value = loop {
            match tokio::time::timeout(TIMEOUT, self.stream.next()).await.expect("a message") {
                Some(Ok(Message::Text(text))) => break serde_json::from_str(&text).unwrap(),
                Some(Ok(Message::Close(frame))) => return Err(frame.map_or(1005, |frame| frame.code.into())),
                Some(Ok(_)) => {}
                _ => return Err(1006),
            }
        };
        let game = message["game"].as_str().unwrap_or_default().to_owned();
        if let Some(seq) = message["seq"].as_u64() {
            assert_eq!(self.seqs.insert(game, seq), Some(seq - 1), "{message}");
        } else if message["type"] == "state" {
            self.seqs.insert(game, message["state"]["seq"].as_u64().unwrap());
        }
        Ok(message)
    }

    /// The next message of this type, dropping those before it.
    pub async fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = match self.unread.pop_front() {
                Some(message) => message,
                None => {
                    self.receive().await.unwrap_or_else(|code| panic!("closed with {code} before any {kind}"))
                }
            };
            if message["type"] == kind {
                return message;
            }
        }
    }

    /// Those of this type among all that the server has sent so far. It drops the rest.
    pub async fn so_far(&mut self, kind: &str) -> Vec<Value> {
        self.ok("ping", json!({})).await;
        self.unread.drain(..).filter(|message| message["type"] == kind).collect()
    }

    pub async fn close_code(&mut self) -> u16 {
        loop {
            match self.receive().await {
                Ok(message) => self.unread.push_back(message),
                Err(code) => return code,
            }
        }
    }

    /// Sends a request, and gives its `ok` or `error`.
    pub async fn ask(&mut self, kind: &str, fields: Value) -> Value {
        self.requests += 1;
        self.send(with(fields, json!({"type": kind, "id": self.requests})).to_string()).await;
        loop {
            let message =
                self.receive().await.unwrap_or_else(|code| panic!("closed with {code} during {kind}"));
            if message["id"] == self.requests {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    pub async fn ok(&mut self, kind: &str, fields: Value) {
        let answer = self.ask(kind, fields).await;
        assert_eq!(answer["type"], "ok", "{kind}: {answer}");
    }

    /// Gives the error's message.
    pub async fn refused(&mut self, kind: &str, fields: Value, code: &str) -> String {
        let answer = self.ask(kind, fields).await;
        assert_eq!(answer["code"], code, "{kind}: {answer}");
        answer["message"].as_str().unwrap().into()
    }

    /// Sends `create`, `join` or `watch`, and gives the state.
    pub async fn follow(&mut self, kind: &str, fields: Value) -> Value {
        self.unread.clear();
        self.ok(kind, fields).await;
        self.next("state").await["state"].take()
    }

    pub async fn create(&mut self, fields: Value) -> String {
        self.follow("create", fields).await["id"].as_str().unwrap().into()
    }

    pub async fn start_with(&mut self, others: &mut [&mut Socket], create: Value) -> String {
        let game = self.create(create).await;
        for other in others {
            other.follow("join", json!({"game": game})).await;
        }
        game
    }

    pub async fn play(&mut self, text: &str) {
        self.ok("move", json!({"move": text})).await;
    }
}

/// Plays moves in turn, starting with the first socket.
pub async fn play_out(first: &mut Socket, second: &mut Socket, moves: &str) {
    for (ply, text) in moves.split(' ').enumerate() {
        if ply % 2 == 0 { first.play(text).await } else { second.play(text).await }
    }
}
