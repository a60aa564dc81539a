//! The bridge's side of its games on the server.

use std::collections::HashMap;
use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use hexhall_client::Client;
use hexhall_protocol::{ErrorCode, Message, Notice, Offer, Request, State, Uuid};
use tokio::time::timeout;

use super::engines::{Done, Engines};
use super::requests::{insist, may_pass};
use crate::describe;
use crate::engine::{Choice, Turn};
use crate::text::report;

/// How long a failed engine's resignation is tried.
const RESIGN_TIMEOUT: Duration = Duration::from_secs(60);
/// The level of the built-in bot that moves when the engine's pass or swap is not allowed.
const FALLBACK_LEVEL: u8 = 3;

pub enum Event {
    /// A game is over for the bridge: `Err` if the engine could not play it to its end.
    Over(Result<()>),
    Notice(Notice),
    /// Whether the engine takes a board of this size.
    Tried(u8, Result<()>),
    Other,
}

struct Table {
    added_at: Instant,
    /// When the state's clocks were right.
    clocks_at: Instant,
    /// The position that an engine is thinking about.
    question: Option<(Vec<String>, Turn)>,
    has_restarted: bool,
}

pub struct Games {
    pub client: Client,
    pub engines: Engines,
    tables: HashMap<Uuid, Table>,
    move_time: Duration,
    /// Whether each line of the report begins with its game's code.
    names_games: bool,
}

impl Games {
    pub fn new(client: Client, engines: Engines, move_time: Duration, names_games: bool) -> Self {
        Self { client, engines, tables: HashMap::new(), move_time, names_games }
    }

    /// Plays a game that the client follows and has a seat in.
    pub fn add(&mut self, game: Uuid) {
        let now = Instant::now();
        self.tables.entry(game).or_insert(Table {
            added_at: now,
            clocks_at: now,
            question: None,
            has_restarted: false,
        });
    }

    pub fn has(&self, game: Uuid) -> bool {
        self.tables.contains_key(&game)
    }

    /// Each game, and how long ago it was added.
    pub fn states(&self) -> impl Iterator<Item = (&State, Duration)> {
        self.tables
            .iter()
            .filter_map(|(game, table)| Some((self.client.state(*game)?, table.added_at.elapsed())))
    }

    /// Does one thing. It fails only if the client is done for.
    pub async fn next(&mut self) -> Result<Event> {
        self.next_within(Duration::MAX).await
    }

    pub async fn next_within(&mut self, longest_wait: Duration) -> Result<Event> {
        if let Some((game, outcome)) = self.tables.keys().find_map(|game| Some((*game, self.outcome(*game)?)))
        {
            return Ok(self.close(game, outcome).await);
        }
        while let Some(game) = self.most_urgent().filter(|_| self.engines.has_free()) {
            if let Err(error) = self.ask_engine(game) {
                return Ok(self.give_up(game, error).await);
            }
        }
        tokio::select! {
            biased;
            message = self.client.next() => match message? {
                Message::Notice { notice, .. } => return Ok(Event::Notice(notice)),
                message => self.hear(&message).await,
            },
            done = self.engines.next() => match done {
                Done::Tried { size, outcome } => return Ok(Event::Tried(size, outcome)),
                Done::Chosen { game, choice, has_restarted } => {
                    if let Err(error) = self.carry_out(game, choice, has_restarted).await {
                        return Ok(self.give_up(game, error).await);
                    }
                }
            },
            () = tokio::time::sleep(longest_wait) => {}
        }
        Ok(Event::Other)
    }

    /// `None` while the game goes on.
    fn outcome(&self, game: Uuid) -> Option<Result<()>> {
        let Some(state) = self.client.state(game) else { return Some(Err(anyhow!("the game is gone"))) };
        if !state.summary.status.is_over() {
            let is_seated = self.client.seat(game).is_some();
            return (!is_seated).then(|| Err(anyhow!("the game's creator took the engine's seat away")));
        }
        if self.tables.get(&game)?.question.is_some() {
            self.report(game, "The game ended before the engine had moved.");
        }
        self.report(game, describe::ending(&state.summary));
        Some(Ok(()))
    }

    async fn close(&mut self, game: Uuid, outcome: Result<()>) -> Event {
        self.tables.remove(&game);
        self.engines.forget(game);
        if !self.names_games {
            return Event::Over(outcome);
        }
        let code = self.client.state(game).map_or(game.to_string(), |state| state.summary.code.clone());
        let _ = self.client.request(Request::new_unwatch(Some(game.to_string()))).await;
        Event::Over(outcome.context(code))
    }

    async fn give_up(&mut self, game: Uuid, cause: anyhow::Error) -> Event {
        let resigned = matches!(timeout(RESIGN_TIMEOUT, self.resign(game)).await, Ok(Ok(())));
        let cause = cause.context(if resigned { "resigned the game" } else { "could not even resign" });
        self.close(game, Err(cause)).await
    }

    /// Of the games that wait for an engine, the one whose flag would fall first.
    fn most_urgent(&self) -> Option<Uuid> {
        let time_left = |game: Uuid, table: &Table| {
            let total = *self.client.state(game)?.clocks_ms.as_ref()?.get(self.client.seat(game)?.index())?;
            Some(Duration::from_millis(total).saturating_sub(table.clocks_at.elapsed()))
        };
        let waiting = self
            .tables
            .iter()
            .filter(|(game, table)| table.question.is_none() && self.client.is_my_turn(**game));
        waiting
            .min_by_key(|(game, table)| (time_left(**game, table).unwrap_or(Duration::MAX), table.clocks_at))
            .map(|(game, _)| *game)
    }

    fn ask_engine(&mut self, game: Uuid) -> Result<()> {
        let (state, table) =
            self.client.state(game).zip(self.tables.get_mut(&game)).context("the game is gone")?;
        let turn = Turn::of(state, table.clocks_at.elapsed(), self.move_time)?;
        table.question = Some((state.moves.clone(), turn.clone()));
        self.engines.choose(game, turn, table.has_restarted);
        Ok(())
    }

    async fn carry_out(&mut self, game: Uuid, choice: Result<Choice>, has_restarted: bool) -> Result<()> {
        let table = self.tables.get_mut(&game).context("the game is gone")?;
        table.has_restarted = has_restarted;
        let ((moves, turn), choice) = (table.question.take().context("nothing was asked")?, choice?);
        // A takeback or a pause may have come meanwhile.
        let is_wanted = |client: &Client| {
            client.is_my_turn(game) && client.state(game).is_some_and(|state| state.moves == moves)
        };
        if !is_wanted(&self.client) {
            return Ok(());
        }
        let mv = match choice {
            Choice::Move(mv) => mv,
            Choice::Forbidden(why) => {
                self.report(game, format_args!("{why}; the built-in bot makes this move."));
                turn.built_in(FALLBACK_LEVEL, fastrand::u64(..)).context("there is no move left")?
            }
            Choice::Resign => {
                self.resign(game).await?;
                return self.catch_up(game).await;
            }
        };
        let Err(error) = insist(async || self.client.play(game, &mv).await).await else { return Ok(()) };
        self.catch_up(game).await?;
        if is_wanted(&self.client) && error.code() != Some(ErrorCode::Stale) && !may_pass(&error) {
            return Err(error).with_context(|| format!("the server refused {mv}"));
        }
        Ok(())
    }

    /// Fetches the state, when the one in hand is known to be old.
    async fn catch_up(&mut self, game: Uuid) -> Result<()> {
        insist(async || self.client.watch(&game.to_string()).await).await?;
        Ok(())
    }

    async fn resign(&mut self, game: Uuid) -> Result<()> {
        match insist(async || self.client.request(Request::new_resign(Some(game.to_string()))).await).await {
            Err(error) if !matches!(error.code(), Some(ErrorCode::GameOver | ErrorCode::NotSeated)) => {
                Err(error.into())
            }
            _ => Ok(()),
        }
    }

    async fn hear(&mut self, message: &Message) {
        let Some(game) = message.game() else { return };
        let Some((state, table)) = self.client.state(game).zip(self.tables.get_mut(&game)) else { return };
        if describe::sets_clocks(message) {
            table.clocks_at = Instant::now();
        }
        match message {
            Message::Joined { player, .. } => self.report(game, format_args!("{} joins.", player.name)),
            Message::Moved { seat, text, .. } => {
                self.report(game, format_args!("{} plays {text}.", describe::name(&state.summary, *seat)));
            }
            Message::TookBack { .. } => self.report(game, "The takeback is agreed."),
            Message::Paused { .. } => self.report(game, "The game is paused."),
            Message::Resumed { .. } => self.report(game, "The game goes on."),
            // A state shows the offers that were made while the link was down.
            Message::Offered { .. } | Message::State { .. } => self.answer_offers(game).await,
            _ => {}
        }
    }

    async fn answer_offers(&mut self, game: Uuid) {
        let Some((state, own)) = self.client.state(game).zip(self.client.seat(game)) else { return };
        let is_friendly = !state.summary.rated && state.summary.tournament.is_none();
        let unanswered = state.offers.iter().filter(|(_, seats)| !seats.contains(&own));
        for what in Vec::from_iter(unanswered.map(|(what, _)| *what)) {
            let game = Some(game.to_string());
            let answer = match what {
                Offer::Takeback | Offer::Abort | Offer::Pause if is_friendly => {
                    Request::new_offer(game, what)
                }
                Offer::Resume => Request::new_offer(game, what),
                _ => Request::new_decline(game, what),
            };
            // The offer may have been withdrawn already.
            let _ = self.client.request(answer).await;
        }
    }

    fn report(&self, game: Uuid, line: impl Display) {
        match self.client.state(game).filter(|_| self.names_games) {
            Some(state) => report(format_args!("{}: {line}", state.summary.code)),
            None => report(line),
        }
    }
}
