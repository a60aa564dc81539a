//! The loop that hears the server and obeys the user.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexhall_client::{Client, Error};
use hexhall_protocol::{ErrorCode, Message, Offer, Request, Status, Uuid};
use hexhall_rules::Game;
use tokio::time::{sleep, timeout};

use super::command::{Command, HELP};
use super::commentary::Commentary;
use super::console::Console;
use super::view::View;
use crate::describe;
use crate::server::Connection;
use crate::text::{BOLD, PLAIN, Text};

/// How long a command waits for the server's answer.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(20);
/// How often the link and the clock are looked at.
const LINK_POLL: Duration = Duration::from_millis(250);

pub struct Session {
    connection: Connection,
    console: Console,
    game: Uuid,
    commentary: Commentary,
    /// What is yet to be printed.
    out: Text,
    clocks_at: Instant,
    /// A costly move that awaits a yes or no.
    doubted: Option<String>,
    introduced: bool,
    online: bool,
}

impl Session {
    pub fn new(connection: Connection, game: Uuid, console: Console) -> Self {
        Self {
            connection,
            console,
            game,
            commentary: Commentary::default(),
            out: Text::default(),
            clocks_at: Instant::now(),
            doubted: None,
            introduced: false,
            online: true,
        }
    }

    pub async fn run(mut self) -> Result<()> {
        let (mut command, mut reading) = (None, true);
        loop {
            let view = view(&self.connection.client, self.game, self.clocks_at)?;
            self.console.print(&std::mem::take(&mut self.out), &view.prompt())?;
            let over = view.state.summary.status.is_over();
            // A watcher needs no input, so the end of it is no reason to stop.
            let finished = !reading && (over || view.seat.is_some());
            let early = matches!(command, Some(Command::Move(_)))
                && self.console.is_scripted()
                && view.seat.is_some()
                && !over
                && !self.connection.client.is_my_turn(self.game);
            tokio::select! {
                // What the last command caused is shown before the next is looked at.
                biased;
                message = self.connection.client.next() => self.receive(message?).await?,
                () = async {}, if finished => return Ok(()),
                () = async {}, if command.is_some() && !early => match command.take() {
                    Some(Command::Quit) | None => return self.quit(),
                    Some(command) => match timeout(COMMAND_TIMEOUT, self.execute(command)).await {
                        Ok(Ok(())) => {}
                        Ok(Err(error)) => self.complain(format!("{error:#}")),
                        Err(_) => self.complain("the server has not answered; the board will show if that went through"),
                    },
                },
                line = self.console.read(), if reading && command.is_none() => {
                    match line.as_deref().map(Command::parse) {
                        Some(Ok(next)) => command = Some(next),
                        Some(Err(fault)) => self.complain(fault),
                        None => reading = false,
                    }
                }
                () = sleep(LINK_POLL) => self.report_link(),
            }
        }
    }

    async fn receive(&mut self, message: Message) -> Result<()> {
        if let Message::Error { refusal, .. } = &message {
            self.complain(refusal);
        }
        if message.game() != Some(self.game) {
            return Ok(());
        }
        if let Message::Arrived { seat, .. } = message
            && self.connection.client.state(self.game).is_some_and(|state| state.summary.turn == Some(seat))
        {
            self.clocks_at = Instant::now();
        }
        if describe::sets_clocks(&message) {
            self.clocks_at = Instant::now();
            if let Some(mv) = self.doubted.take() {
                self.complain(format!("the game has moved on, so {mv} was not played"));
            }
        }
        self.report_link();
        let view = view(&self.connection.client, self.game, self.clocks_at)?;
        let summary = &view.state.summary;
        if !std::mem::replace(&mut self.introduced, true) {
            let title = format!("Game {}: {}.", summary.code, describe::terms(summary));
            self.out.line(BOLD, title).add(PLAIN, " Type help for the commands.");
            self.out.line(PLAIN, format_args!("Invite link: {}", self.connection.invite(&summary.code)));
        }
        self.commentary.tell(&mut self.out, &view, &message);
        if let Message::Rematch { next, .. } = message {
            self.follow_rematch(next).await.context("cannot follow the rematch")?;
        }
        Ok(())
    }

    async fn follow_rematch(&mut self, next: Uuid) -> Result<()> {
        let client = &mut self.connection.client;
        client.watch(&next.to_string()).await?;
        client.request(Request::new_unwatch(Some(self.game.to_string()))).await?;
        (self.game, self.commentary, self.introduced) = (next, Commentary::default(), false);
        Ok(())
    }

    fn report_link(&mut self) {
        if self.online != self.connection.client.is_connected() {
            self.online = !self.online;
            self.out
                .line(BOLD, if self.online { "Connected again." } else { "Connection lost; reconnecting." });
        }
    }

    /// A script can wait for the link. A person should not face a dead keyboard meanwhile.
    fn check_link(&self) -> Result<()> {
        let may_send = self.connection.client.is_connected() || self.console.is_scripted();
        anyhow::ensure!(may_send, "not sent, as the connection is down; try again when it is back");
        Ok(())
    }

    async fn execute(&mut self, command: Command) -> Result<()> {
        let client = &mut self.connection.client;
        let game = Some(self.game.to_string());
        let request = match command {
            Command::Move(mv) => return self.play(mv).await,
            Command::Answer(yes) => {
                let mv = self.doubted.take().context("there is no question to answer")?;
                if yes {
                    return Ok(client.play_confirmed(self.game, &mv).await?);
                }
                self.out.line(PLAIN, format_args!("{mv} was not played.")).line(BOLD, "Your move.");
                return Ok(());
            }
            Command::Say(text) => Request::new_chat(game, text),
            Command::Offer(what) => Request::new_offer(game, what),
            Command::Decline(Some(what)) => Request::new_decline(game, what),
            Command::Decline(None) => Request::new_decline(game, self.only_offer()?),
            Command::Resign => Request::new_resign(game),
            Command::Claim => Request::new_claim(game),
            Command::Bot(level) => Request::new_add_bot(game, level, None),
            Command::Kick(seat) => Request::new_kick(game, seat),
            Command::Leave => Request::new_leave(game),
            Command::Start => Request::new_start(game),
            Command::Plan(lines) => {
                Request::new_plan(game, client.state(self.game).map(|state| state.summary.plies), lines)
            }
            Command::Replace(seat, level) => Request::new_replace(game, seat, level),
            question => return self.show(question),
        };
        self.check_link()?;
        Ok(self.connection.client.request(request).await?)
    }

    fn show(&mut self, question: Command) -> Result<()> {
        let client = &self.connection.client;
        let (view, out) = (view(client, self.game, self.clocks_at)?, &mut self.out);
        match question {
            Command::Moves(from) => view.moves(out, client.legal_moves(self.game), from.as_deref()),
            Command::Board => view.game(out),
            Command::Clock => view.players(out),
            Command::History => view.history(out),
            Command::Help => {
                for (command, effect) in HELP {
                    out.line(BOLD, format_args!("  {command:<24}")).add(PLAIN, effect);
                }
            }
            _ => {}
        }
        Ok(())
    }

    async fn play(&mut self, mv: String) -> Result<()> {
        self.check_link()?;
        let client = &mut self.connection.client;
        self.doubted = None;
        let rules = &client.state(self.game).context("the game is gone")?.summary.rules;
        if let Err(error) = Game::new(rules)?.parse(&mv) {
            anyhow::bail!("{error} (help lists the commands)");
        }
        match client.play(self.game, &mv).await {
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::ConfirmRequired => {
                let armies = describe::armies(&refusal.loses);
                self.out.line(BOLD, format_args!("{mv} loses your {armies}. Play it anyway? (yes/no)"));
                self.doubted = Some(mv);
                Ok(())
            }
            Err(error) if error.code() == Some(ErrorCode::Stale) => {
                anyhow::bail!("the game has moved on, so {mv} was not played")
            }
            played => Ok(played?),
        }
    }

    fn only_offer(&self) -> Result<Offer> {
        let offers = &view(&self.connection.client, self.game, self.clocks_at)?.state.offers;
        anyhow::ensure!(offers.len() < 2, "several offers are open; name one, as in: decline takeback");
        offers.keys().next().copied().context("no offer is open")
    }

    fn complain(&mut self, fault: impl std::fmt::Display) {
        self.out.line(BOLD, "! ").add(PLAIN, fault);
    }

    fn quit(&mut self) -> Result<()> {
        let view = view(&self.connection.client, self.game, self.clocks_at)?;
        let summary = &view.state.summary;
        if view.seat.is_some() && matches!(summary.status, Status::Waiting | Status::Playing) {
            let clock = if summary.clock.is_some() { ", and the clock does not stop" } else { "" };
            self.out.line(PLAIN, format_args!("You keep your seat{clock}. To come back:"));
            self.out.line(PLAIN, format_args!("  hexhall play '{}'", self.connection.invite(&summary.code)));
        }
        self.console.print(&self.out, "")
    }
}

fn view(client: &Client, game: Uuid, clocks_at: Instant) -> Result<View<'_>> {
    let state = client.state(game).context("the game is gone")?;
    Ok(View { state, seat: client.seat(game), clocks_age: clocks_at.elapsed() })
}
