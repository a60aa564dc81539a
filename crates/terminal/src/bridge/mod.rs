//! `hexhall bridge`: seats a GTP Hex engine in a game.

mod coordinates;
mod engine;
mod gtp;
mod player;
mod table;
mod turn;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::describe;
use crate::new_game::NewGame;
use crate::server::Server;
use crate::text::{clean, clean_error};
use engine::Engine;
use player::Player;
use table::Table;

/// Seat a GTP Hex engine in a game
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: Server,
    /// The most that the engine should think about a move
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    move_time: u32,
    /// How overdue an answer must be for the engine to count as hung
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// The engine's command and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    new_game: NewGame,
}

/// Plays one game. If the engine cannot go on, it resigns and returns the cause.
pub async fn run(args: Args) -> Result<()> {
    tokio::select! {
        biased;
        Ok(()) = stop_signal() => anyhow::bail!("stopped; the engine keeps its seat"),
        outcome = bridge(args) => outcome.map_err(clean_error),
    }
}

/// The engine has a process group of its own, so the terminal's signals reach only the bridge.
#[cfg(unix)]
async fn stop_signal() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Under `nohup` there is no terminal, and a hangup must stay ignored.
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stdout());
    let mut hangup = is_terminal.then(|| signal(SignalKind::hangup())).transpose()?;
    tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
        Some(()) = async { hangup.as_mut()?.recv().await } => Ok(()),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}

async fn bridge(mut args: Args) -> Result<()> {
    let [move_time, timeout] = [args.move_time, args.timeout].map(|time| Duration::from_secs(time.into()));
    let mut engine = Engine::start(&args.command, timeout).await?;
    args.server.name.get_or_insert_with(|| player_name(&engine.name));
    let mut connection = args.server.connect("bridge").await?;
    let client = &mut connection.client;

    // The engine must take the board before it takes a seat.
    let rules = match &connection.game {
        Some(code) => client.watch(code).await.with_context(|| format!("cannot join {code}"))?.summary.rules,
        None => args.new_game.hex(),
    };
    engine.set_size(rules.size().context("a GTP engine plays only Hex, and that game is not")?).await?;
    let game = match &connection.game {
        Some(code) => client.join(code).await.with_context(|| format!("cannot join {code}"))?,
        None => args.new_game.create(client, rules).await?,
    };
    let game = game.summary;
    report(format!("{} is seated in game {}: {}.", client.player().name, game.code, describe::terms(&game)));
    if client.unfinished_games().contains(&game.id) {
        report("It had that seat already. A second engine in one game needs a --name of its own.");
    }
    report(format!("Invite link: {}", connection.invite(&game.code)));

    let mut player = Player::new(engine, args.command, timeout);
    let result = Table::new(connection.client, game.id).play(&mut player, move_time).await;
    player.quit().await;
    result
}

/// The engine's name, cut down to what any server takes.
fn player_name(engine: &str) -> String {
    let name: String =
        engine.chars().filter(|c| c.is_alphanumeric() || " -_.".contains(*c)).take(20).collect();
    if name.contains(char::is_alphanumeric) { name.trim().into() } else { "Engine".into() }
}

/// A closed pipe is no reason to abandon a game, so errors are ignored.
fn report(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{}", clean(line));
}
