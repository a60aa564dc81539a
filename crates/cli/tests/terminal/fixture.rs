//! A server in a folder of its own, with the programs and clients that use it.

use std::process::Command;

use hexhall_client::{Client, Identity};
use hexhall_protocol::{Invitee, Message, NewGame, Notice, Rules, State, Uuid};

use crate::kit::{Folder, Process, Server, soon};

/// Takes the client's messages until the game's state is as wanted.
pub async fn until(client: &mut Client, game: Uuid, wanted: impl Fn(&State) -> bool) -> State {
    while !client.state(game).is_some_and(&wanted) {
        soon(client.next()).await.unwrap();
    }
    client.state(game).unwrap().clone()
}

pub async fn until_over(client: &mut Client, game: Uuid) -> State {
    until(client, game, |state| state.summary.status.is_over()).await
}

/// Plays a move once the record has `ply` entries.
pub async fn play_at(client: &mut Client, game: Uuid, ply: usize, mv: &str) {
    until(client, game, |state| state.moves.len() == ply && state.summary.turn.is_some()).await;
    soon(client.play(game, mv)).await.unwrap();
}

/// Takes the client's messages up to the next notice.
pub async fn next_notice(client: &mut Client) -> Notice {
    loop {
        if let Message::Notice { notice, .. } = soon(client.next()).await.unwrap() {
            return notice;
        }
    }
}

/// A game for the players with these ids or registered names.
pub fn game_for(rules: Rules, players: &[&str]) -> NewGame {
    let mut game = NewGame::new(rules);
    game.players = Some(players.iter().map(|player| Some(Invitee::Player(player.to_string()))).collect());
    game
}

pub struct Fixture {
    pub server: Server,
    pub url: String,
    pub folder: Folder,
}

impl Fixture {
    pub fn start() -> Self {
        Self::start_with("--unlimited")
    }

    pub fn start_with(flags: &str) -> Self {
        let folder = Folder::new();
        let server = Server::run(&mut folder.command(&format!("serve {flags}")));
        Self { url: server.url(), server, folder }
    }

    /// Kills the server and starts one on another port, with the same database unless it is to `forget`.
    pub fn restart(&mut self, forget: bool) {
        self.server.process.kill();
        for file in ["hexhall.db", "hexhall.db-wal", "hexhall.db-shm"].into_iter().filter(|_| forget) {
            let _ = std::fs::remove_file(self.folder.path(file));
        }
        self.server = Server::run(&mut self.folder.command("serve --unlimited"));
        self.url = self.server.url();
    }

    pub async fn client(&self, name: &str) -> Client {
        Client::connect(&self.url, Identity::guest(name)).await.unwrap()
    }

    pub async fn member(&self, name: &str) -> Client {
        Client::connect(&self.url, Identity::token(self.server.register(name))).await.unwrap()
    }

    /// Posts as this client's player, and gives the answer.
    #[track_caller]
    pub fn post(&self, client: &Client, path: &str, body: serde_json::Value) -> serde_json::Value {
        let (status, answer) = self.server.call("POST", path, Some(client.token()), &body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    /// `hexhall` with these space-separated arguments, aimed at this server.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.folder.command(arguments);
        command.env("HEXHALL_SERVER", &self.url);
        command
    }

    pub fn run(&self, arguments: &str) -> Process {
        Process::start(&mut self.command(arguments))
    }
}
