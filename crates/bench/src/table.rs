//! The sockets of one game's seats, which play random games one after another.

use std::future::poll_fn;
use std::net::SocketAddr;
use std::sync::Arc;
use std::task::Poll;

use anyhow::{Context, Result, bail, ensure};
use hexhall_rules::{Game, Rules};
use serde::Deserialize;
use tokio::time::Instant;

use crate::socket::{Received, Socket};

/// About as long as a random game of Chexs lasts.
const CHEXS_MOVES_A_SEAT: usize = 150;

/// What every table plays.
pub struct Script {
    create: String,
    seats: usize,
    /// The cells of a Hex board. In Chexs the server lists the legal moves.
    cells: Vec<String>,
}

impl Script {
    pub fn new(rules: &Rules) -> Result<Self> {
        let game = Game::new(rules)?;
        let cells = if game.needs_hints() { Vec::new() } else { game.legal() };
        Ok(Self {
            create: format!(r#"{{"type":"create","rules":{}}}"#, serde_json::to_string(rules)?),
            seats: game.seats().into(),
            cells: cells.iter().map(ToString::to_string).collect(),
        })
    }

    /// Roughly how many moves a game lasts.
    pub fn usual_length(&self) -> usize {
        if self.cells.is_empty() { self.seats * CHEXS_MOVES_A_SEAT } else { self.cells.len() }
    }
}

struct Seat {
    socket: Socket,
    /// The last event of the current game that this seat has received.
    seq: u32,
}

pub struct Table {
    script: Arc<Script>,
    seats: Vec<Seat>,
    pub game: String,
    /// The last event that any seat has received.
    pub seq: u32,
    ply: u32,
    /// The seat on turn and the move it has chosen, unless the game is over.
    next: Option<(usize, String)>,
    free_cells: Vec<u16>,
}

/// What a `moved`, or the state in a `started`, says about the next move.
#[derive(Deserialize)]
struct TurnFields<'a> {
    turn: Option<usize>,
    #[serde(default, borrow)]
    legal: Vec<&'a str>,
    state: Option<Box<TurnFields<'a>>>,
}

impl Table {
    /// Seats new guests, each on the next of `servers`, and starts their first game.
    pub async fn open(script: Arc<Script>, servers: impl Iterator<Item = SocketAddr>) -> Result<Self> {
        let mut seats = Vec::with_capacity(script.seats);
        for server in servers.take(script.seats) {
            let mut socket = Socket::open(server).await?;
            socket
                .send(format!(r#"{{"type":"hello","name":"bench {}"}}"#, fastrand::u32(..1_000_000)))
                .await?;
            socket.expect("welcome").await?;
            seats.push(Seat { socket, seq: 0 });
        }
        let mut table =
            Self { script, seats, game: String::new(), seq: 0, ply: 0, next: None, free_cells: Vec::new() };
        table.start_game().await?;
        Ok(table)
    }

    pub fn is_over(&self) -> bool {
        self.next.is_none()
    }

    pub async fn start_game(&mut self) -> Result<()> {
        if !self.game.is_empty() {
            for seat in &mut self.seats {
                seat.socket.send(r#"{"type":"unwatch"}"#.into()).await?;
            }
        }
        self.free_cells = (0..).take(self.script.cells.len()).collect();
        (self.seq, self.ply) = (0, 0);
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let join = format!(r#"{{"type":"join","game":"{}","seat":{index}}}"#, self.game);
            seat.socket.send(if index == 0 { self.script.create.clone() } else { join }).await?;
            let state = seat.socket.expect("state").await?;
            (self.game, seat.seq) = (state.game().into(), state.seq().context("a state has no `seq`")?);
        }
        while self.is_over() || self.seats.iter().any(|seat| seat.seq < self.seq) {
            self.receive().await?;
        }
        Ok(())
    }

    /// Makes a move, and tells when the last of the other seats had it.
    pub async fn play(&mut self) -> Result<Instant> {
        let (mover, text) = self.next.take().context("the game is over")?;
        self.ask(mover, format!(r#"{{"type":"move","move":"{text}","ply":{},"confirm":true}}"#, self.ply))
            .await
    }

    /// Has the seats resign in turn until the game is over.
    pub async fn give_up(&mut self) -> Result<()> {
        while let Some((seat, _)) = self.next.take() {
            self.ask(seat, r#"{"type":"resign"}"#.into()).await?;
        }
        Ok(())
    }

    /// Keeps reading, so that pings are answered, until `done`.
    pub async fn idle<T>(&mut self, done: impl Future<Output = T>) -> Result<T> {
        let mut done = std::pin::pin!(done);
        loop {
            tokio::select! {
                biased;
                value = &mut done => return Ok(value),
                received = self.receive() => received?,
            };
        }
    }

    async fn ask(&mut self, asker: usize, request: String) -> Result<Instant> {
        let (event, mut delivered) = (self.seq + 1, Instant::now());
        self.seats
            .get_mut(asker)
            .context("a seat that does not exist is on turn")?
            .socket
            .send(request)
            .await?;
        while self.seats.iter().any(|seat| seat.seq < event) {
            if self.receive().await?.is_some_and(|(seat, seq)| seat != asker && seq == event) {
                delivered = Instant::now();
            }
        }
        Ok(delivered)
    }

    /// Takes one message from any seat, and gives the seat and the `seq` if it is an event of this game.
    async fn receive(&mut self) -> Result<Option<(usize, u32)>> {
        let (index, received) = poll_fn(|cx| {
            let ready =
                self.seats.iter_mut().enumerate().find_map(|(index, seat)| match seat.socket.poll_next(cx) {
                    Poll::Ready(received) => Some((index, received)),
                    Poll::Pending => None,
                });
            ready.map_or(Poll::Pending, Poll::Ready)
        })
        .await;
        let received = received?;
        let Some(seq) = received.seq().filter(|_| received.game() == self.game) else { return Ok(None) };
        let last = std::mem::replace(&mut self.seats[index].seq, seq);
        ensure!(seq == last + 1, "in game {}, event {seq} came after event {last}", self.game);
        if seq > self.seq {
            self.seq = seq;
            self.follow(&received)?;
        }
        Ok(Some((index, seq)))
    }

    fn follow(&mut self, event: &Received) -> Result<()> {
        match event.kind() {
            "moved" => self.ply += 1,
            "started" => {}
            "joined" => return Ok(()),
            "ended" => {
                self.next = None;
                return Ok(());
            }
            other => bail!("game {} had an event that nobody asked for: `{other}`", self.game),
        }
        let fields: TurnFields = serde_json::from_str(event.text())?;
        let TurnFields { turn, legal, .. } = fields.state.as_deref().unwrap_or(&fields);
        let Some(seat) = *turn else { return Ok(()) };
        let text = match self.free_cells.len() {
            0 => fastrand::choice(legal).context("the seat on turn has no move")?,
            free => {
                self.script.cells[usize::from(self.free_cells.swap_remove(fastrand::usize(..free)))].as_str()
            }
        };
        self.next = Some((seat, text.into()));
        Ok(())
    }
}
