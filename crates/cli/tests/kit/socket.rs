//! A bare WebSocket, which hides no refusal and never reconnects.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{Message, WebSocket, client};

use super::{Server, TIMEOUT};

pub struct Socket {
    wire: WebSocket<TcpStream>,
    /// What has come and not been taken by [`hear`](Self::hear). A close frame is of type `closed`.
    unread: Vec<Value>,
    pub token: String,
    pub id: String,
}

/// A `create` of a small game of Hex, with these fields besides.
pub fn hex(mut fields: Value) -> Value {
    fields["type"] = "create".into();
    fields["rules"] = json!({"kind": "hex", "size": 5});
    fields
}

impl Socket {
    #[track_caller]
    pub fn guest(server: &Server, name: &str) -> Self {
        Self::hello(server, json!({"name": name})).unwrap()
    }

    #[track_caller]
    pub fn player(server: &Server, token: &str) -> Self {
        Self::hello(server, json!({"token": token})).unwrap()
    }

    pub fn open(server: &Server) -> Self {
        let stream = TcpStream::connect(&server.address).unwrap();
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(TIMEOUT))).unwrap();
        let (wire, _) = client(format!("ws://{}/api/v1/ws", server.address), stream).unwrap();
        Self { wire, unread: Vec::new(), token: String::new(), id: String::new() }
    }

    pub fn hello(server: &Server, mut fields: Value) -> Result<Self, String> {
        let mut socket = Self::open(server);
        fields["type"] = "hello".into();
        socket.try_ask(fields)?;
        let welcome = socket.hear(json!({"type": "welcome"}));
        (socket.token, socket.id) = (text(&welcome["token"]), text(&welcome["player"]["id"]));
        Ok(socket)
    }

    pub fn send(&mut self, mut request: Value) {
        request["id"] = 1.into();
        self.send_text(&request.to_string());
    }

    pub fn send_text(&mut self, text: &str) {
        self.wire.send(Message::text(text)).unwrap();
    }

    /// The answer to the oldest request that has had none: nothing, or the code of its refusal.
    #[track_caller]
    pub fn answer(&mut self) -> Result<(), String> {
        let answer = self.hear(json!({"id": 1}));
        if answer["type"] == "ok" { Ok(()) } else { Err(text(&answer["code"])) }
    }

    #[track_caller]
    pub fn try_ask(&mut self, request: Value) -> Result<(), String> {
        self.send(request);
        self.answer()
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) {
        self.try_ask(request).unwrap();
    }

    /// Sends `create`, and gives the game's id.
    #[track_caller]
    pub fn create(&mut self, request: Value) -> String {
        self.ask(request);
        text(&self.hear(json!({"type": "state"}))["game"])
    }

    /// Creates a game, and seats the rival in it.
    #[track_caller]
    pub fn challenge(&mut self, rival: &mut Self, request: Value) -> String {
        let game = self.create(request);
        rival.follow("join", &game);
        self.hear(json!({"type": "started", "game": game}));
        game
    }

    /// Sends `join` or `watch`, and gives the state.
    #[track_caller]
    pub fn follow(&mut self, how: &str, game: &str) -> Value {
        self.ask(json!({"type": how, "game": game}));
        self.hear(json!({"type": "state", "game": game}))["state"].take()
    }

    pub fn send_move(&mut self, game: &str, ply: u32, mv: &str) {
        self.send(json!({"type": "move", "game": game, "ply": ply, "move": mv}));
    }

    #[track_caller]
    pub fn play(&mut self, game: &str, ply: u32, mv: &str) -> Result<(), String> {
        self.send_move(game, ply, mv);
        self.answer()
    }

    /// Takes the oldest message that has these fields, waiting for it if need be.
    #[track_caller]
    pub fn hear(&mut self, fields: Value) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(|message| has(message, &fields)) {
                return self.unread.remove(index);
            }
            // Pings would keep a socket's own timeout from ever passing.
            let deadline = std::time::Instant::now() + TIMEOUT;
            let message = loop {
                match self.wire.read() {
                    Ok(Message::Text(text)) => break serde_json::from_str(&text).unwrap(),
                    Ok(Message::Close(frame)) => {
                        break json!({"type": "closed", "code": frame.map(|frame| u16::from(frame.code))});
                    }
                    Ok(_) if std::time::Instant::now() < deadline => {}
                    other => panic!("no {fields} in {:#?}, and then {other:?}", self.unread),
                }
            };
            self.unread.push(message);
        }
    }

    /// Takes every message with these fields that the server has sent so far.
    #[track_caller]
    pub fn heard(&mut self, fields: Value) -> Vec<Value> {
        self.ask(json!({"type": "ping"}));
        self.unread.extract_if(.., |message| has(message, &fields)).collect()
    }

    /// Waits to be closed for a token that is no longer good, on this server either.
    #[track_caller]
    pub fn is_thrown_out(&mut self, server: &Server) {
        self.hear(json!({"type": "error", "code": "unauthorized"}));
        assert_eq!(self.hear(json!({"type": "closed"}))["code"], 1008);
        assert_eq!(Self::hello(server, json!({"token": self.token})).err().unwrap(), "unauthorized");
    }

    /// Takes the moves that the server has sent so far.
    #[track_caller]
    pub fn moves(&mut self) -> Vec<String> {
        self.heard(json!({"type": "moved"})).iter().map(|moved| text(&moved["move"])).collect()
    }
}

fn has(message: &Value, fields: &Value) -> bool {
    fields.as_object().unwrap().iter().all(|(name, value)| message[name] == *value)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}
