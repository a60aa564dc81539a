//! A bounded number of processes of one engine, which any game can use.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use anyhow::Result;
use hexhall_protocol::Uuid;

use crate::engine::{Choice, Player, Turn};

pub enum Done {
    Chosen { game: Uuid, choice: Result<Choice>, has_restarted: bool },
    Tried { size: u8, outcome: Result<()> },
}

struct Job {
    game: Option<Uuid>,
    /// It is not a task, so dropping it ends its process there and then.
    work: Pin<Box<dyn Future<Output = (Player, Done)>>>,
}

pub struct Engines {
    /// It never runs.
    pattern: Player,
    most: usize,
    /// Each with the game that it last thought about.
    idle: Vec<(Option<Uuid>, Player)>,
    jobs: Vec<Job>,
}

impl Engines {
    pub fn new(first: Player, most: usize) -> Self {
        Self { pattern: first.another(), most, idle: vec![(None, first)], jobs: Vec::new() }
    }

    pub fn has_free(&self) -> bool {
        self.jobs.len() < self.most
    }

    pub fn choose(&mut self, game: Uuid, turn: Turn, mut has_restarted: bool) {
        let mut player = self.take(Some(game));
        let work = Box::pin(async move {
            let choice = player.choose(&turn, &mut has_restarted).await;
            (player, Done::Chosen { game, choice, has_restarted })
        });
        self.jobs.push(Job { game: Some(game), work });
    }

    pub fn try_size(&mut self, size: u8) {
        let mut player = self.take(None);
        let work = Box::pin(async move {
            let outcome = player.try_size(size).await;
            (player, Done::Tried { size, outcome })
        });
        self.jobs.push(Job { game: None, work });
    }

    /// The same before any game is being played, when nothing else needs attention.
    pub async fn try_size_now(&mut self, size: u8) -> Result<()> {
        let mut player = self.take(None);
        let outcome = player.try_size(size).await;
        self.idle.push((None, player));
        outcome
    }

    /// Kills the engine that is thinking about this game, and frees the one that has for others.
    pub fn forget(&mut self, game: Uuid) {
        self.jobs.retain(|job| job.game != Some(game));
        self.idle.iter_mut().for_each(|(last, _)| _ = last.take_if(|last| *last == game));
    }

    /// The next job to finish. Cancel safe.
    pub async fn next(&mut self) -> Done {
        let (index, (player, done)) = poll_fn(|cx| {
            let poll = |(index, job): (usize, &mut Job)| match job.work.as_mut().poll(cx) {
                Poll::Ready(output) => Some((index, output)),
                Poll::Pending => None,
            };
            self.jobs.iter_mut().enumerate().find_map(poll).map_or(Poll::Pending, Poll::Ready)
        })
        .await;
        self.idle.push((self.jobs.remove(index).game, player));
        done
    }

    pub async fn quit(self) {
        for (_, player) in self.idle {
            player.quit().await;
        }
    }

    /// An engine keeps its search from move to move, so a game gets its own back where it can.
    fn take(&mut self, game: Option<Uuid>) -> Player {
        let find = |wanted| self.idle.iter().position(|(last, _)| *last == wanted);
        let is_full = self.idle.len() + self.jobs.len() >= self.most;
        match find(game).or(find(None)).or((is_full && !self.idle.is_empty()).then_some(0)) {
            Some(index) => self.idle.remove(index).1,
            None => self.pattern.another(),
        }
    }
}
