//! The bridge's side of a game on the server.

use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hexhall_client::{Client, Error};
use hexhall_protocol::{ErrorCode, Message, Offer, Request, State, Uuid};
use tokio::time::{sleep, timeout};

use super::player::{Choice, Player};
use super::report;
use super::turn::Turn;
use crate::describe;

/// The wait before a request is made again.
const PAUSE: Duration = Duration::from_secs(1);
/// How long a failed engine's resignation is tried.
const RESIGN_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Table {
    client: Client,
    game: Uuid,
}

impl Table {
    pub fn new(client: Client, game: Uuid) -> Self {
        Self { client, game }
    }

    pub async fn play(&mut self, player: &mut Player, move_time: Duration) -> Result<()> {
        while !self.state()?.summary.status.is_over() {
            ensure!(self.client.seat(self.game).is_some(), "the game's creator took the engine's seat away");
            if !self.client.is_my_turn(self.game) {
                let message = self.client.next().await?;
                self.hear(&message).await?;
            } else if let Err(error) = self.take_turn(player, move_time).await {
                let resigned = matches!(timeout(RESIGN_TIMEOUT, self.resign()).await, Ok(Ok(())));
                return Err(error.context(if resigned {
                    "resigned the game"
                } else {
                    "could not even resign"
                }));
            }
        }
        report(describe::ending(&self.state()?.summary));
        Ok(())
    }

    async fn take_turn(&mut self, player: &mut Player, move_time: Duration) -> Result<()> {
        let (turn, moves) = (Turn::of(self.state()?, move_time)?, self.state()?.moves.clone());
        let mut thinking = pin!(player.choose(&turn));
        let choice = loop {
            tokio::select! {
                biased;
                message = self.client.next() => self.hear(&message?).await?,
                choice = &mut thinking => break choice?,
            }
            if self.state()?.summary.status.is_over() {
                report("The game ended before the engine had moved.");
                return Ok(());
            }
        };
        // A takeback may have come meanwhile.
        if self.state()?.moves != moves {
            return Ok(());
        }
        let Choice::Move(mv) = choice else {
            self.resign().await?;
            return self.catch_up().await;
        };
        loop {
            let Err(error) = self.client.play(self.game, &mv).await else { return Ok(()) };
            match error.code() {
                Some(ErrorCode::RateLimited) => sleep(PAUSE).await,
                Some(
                    ErrorCode::Stale | ErrorCode::GameOver | ErrorCode::NotYourTurn | ErrorCode::NotSeated,
                ) => {
                    return self.catch_up().await;
                }
                _ => return Err(error).with_context(|| format!("the server refused {mv}")),
            }
        }
    }

    /// Fetches the state, when the one in hand is known to be old.
    async fn catch_up(&mut self) -> Result<()> {
        self.client.watch(&self.game.to_string()).await?;
        Ok(())
    }

    async fn resign(&mut self) -> Result<()> {
        loop {
            let Err(error) = self.client.request(Request::new_resign(Some(self.game.to_string()))).await
            else {
                return Ok(());
            };
            match error.code() {
                Some(ErrorCode::GameOver | ErrorCode::NotSeated) => return Ok(()),
                Some(ErrorCode::RateLimited | ErrorCode::Unavailable) => sleep(PAUSE).await,
                _ if error == Error::Interrupted => {}
                _ => return Err(error.into()),
            }
        }
    }

    async fn hear(&mut self, message: &Message) -> Result<()> {
        let (state, own) = (self.state()?, self.client.seat(self.game));
        match message {
            Message::Joined { player, .. } => report(format!("{} joins.", player.name)),
            Message::Moved { seat, text, .. } => {
                report(format!("{} plays {text}.", describe::name(&state.summary, *seat)));
            }
            Message::TookBack { .. } => report("The takeback is agreed."),
            _ => {}
        }
        // A state shows the offers that were made while the link was down.
        let may_bring_offer = matches!(message, Message::Offered { .. } | Message::State { .. });
        let unanswered =
            state.offers.iter().filter(|(_, seats)| own.is_some_and(|own| !seats.contains(&own)));
        let unanswered: Vec<Offer> = unanswered.map(|(what, _)| *what).filter(|_| may_bring_offer).collect();
        let rated = state.summary.rated;
        for what in unanswered {
            let game = Some(self.game.to_string());
            let agrees = !rated && matches!(what, Offer::Takeback | Offer::Abort);
            // The offer may have been withdrawn already.
            let answer =
                if agrees { Request::new_offer(game, what) } else { Request::new_decline(game, what) };
            let _ = self.client.request(answer).await;
        }
        Ok(())
    }

    fn state(&self) -> Result<&State> {
        self.client.state(self.game).context("the game is gone")
    }
}
