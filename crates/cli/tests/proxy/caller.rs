//! A client whose address and headers a test can choose.

use std::net::{Ipv4Addr, SocketAddr};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::kit::soon;

#[derive(Clone)]
pub struct Caller {
    from: Ipv4Addr,
    to: SocketAddr,
    prefix: &'static str,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }
}

impl Caller {
    pub fn of(to: SocketAddr) -> Self {
        Self { from: Ipv4Addr::LOCALHOST, to, prefix: "", headers: Vec::new() }
    }

    pub fn under(self, prefix: &'static str) -> Self {
        Self { prefix, ..self }
    }

    /// The same from 127.0.0.`number`, which to the server is another machine.
    pub fn at(&self, number: u8) -> Self {
        Self { from: Ipv4Addr::new(127, 0, 0, number), ..self.clone() }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut caller = self.clone();
        caller.headers.push((header, value.into()));
        caller
    }

    pub fn bearing(&self, secret: &str) -> Self {
        self.with("authorization", &format!("Bearer {secret}"))
    }

    async fn connect(&self) -> TcpStream {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind((self.from, 0).into()).unwrap();
        soon(socket.connect(self.to)).await.unwrap()
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.ask("GET", path, "").await
    }

    /// In HTTP/1.0, whose answers come in one piece.
    pub async fn ask(&self, method: &str, path: &str, body: &str) -> Answer {
        let Self { to, prefix, .. } = self;
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let request = format!(
            "{method} {prefix}{path} HTTP/1.0\r\nhost: {to}\r\ncontent-length: {}\r\n{headers}\r\n{body}",
            body.len()
        );
        let (mut stream, mut answer) = (self.connect().await, String::new());
        soon(stream.write_all(request.as_bytes())).await.unwrap();
        soon(stream.read_to_string(&mut answer)).await.unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").expect(&answer);
        Answer { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.into() }
    }

    pub async fn new_guest(&self) -> Answer {
        self.ask("POST", "/api/v1/players", r#"{"name": "ann"}"#).await
    }

    /// A WebSocket, or the status that refused it.
    pub async fn socket(&self) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{}/api/v1/ws", self.to, self.prefix).into_client_request().unwrap();
        for (name, value) in &self.headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match soon(client_async(request, self.connect().await)).await {
            Ok((stream, _)) => Ok(Socket(stream)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// Plays Hex to the end on two sockets, and gives the game's id and the players' tokens.
    pub async fn play(&self, key: Option<&str>) -> (String, Vec<String>) {
        let (mut sockets, mut tokens) = (Vec::new(), Vec::new());
        for name in ["ann", "bob"] {
            let mut socket = self.socket().await.unwrap();
            let welcome = socket.ask(json!({"type": "hello", "name": name, "key": key}), "welcome").await;
            tokens.push(welcome["token"].as_str().unwrap().into());
            sockets.push(socket);
        }
        let create = json!({"type": "create", "rules": {"kind": "hex", "size": 2}});
        let game = sockets[0].ask(create, "state").await["game"].take();
        sockets[1].ask(json!({"type": "join", "game": game}), "state").await;
        for (seat, cell) in [(0, "a1"), (1, "b1"), (0, "a2")] {
            sockets[seat].ask(json!({"type": "move", "move": cell, "id": 1}), "ok").await;
        }
        assert_eq!(sockets[1].until("ended").await["result"]["winner"], 0);
        (game.as_str().unwrap().into(), tokens)
    }
}

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    /// Sends a request, and reads on to the next message of this type.
    pub async fn ask(&mut self, request: Value, kind: &str) -> Value {
        self.0.send(Message::text(request.to_string())).await.unwrap();
        self.until(kind).await
    }

    async fn until(&mut self, kind: &str) -> Value {
        loop {
            let Message::Text(text) = soon(self.0.next()).await.unwrap().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    pub async fn close_code(&mut self) -> u16 {
        loop {
            if let Message::Close(frame) = soon(self.0.next()).await.unwrap().unwrap() {
                return frame.unwrap().code.into();
            }
        }
    }
}
