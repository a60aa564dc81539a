//! `hexhall bridge`: seats a GTP Hex engine in a game, or keeps it on a server as a member.

mod engines;
mod games;
mod member;
mod requests;
mod terms;

use std::ffi::OsString;

use anyhow::{Context, Result};

use crate::engine::{Player, SwapDuties, Times};
use crate::new_game::NewGame;
use crate::server::{Connection, Server};
use crate::text::{clean_error, report};
use crate::{describe, stop};
use engines::Engines;
use games::{Event, Games};
use member::Stay;

/// Seat a GTP Hex engine in a game, or keep it on a server to be invited
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: Server,
    #[command(flatten)]
    times: Times,
    #[command(flatten)]
    swap_duties: SwapDuties,
    /// The engine's command and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    new_game: NewGame,
    #[command(flatten)]
    stay: Stay,
}

/// Plays one game, or with `--stay` until it is stopped.
pub async fn run(args: Args) -> Result<()> {
    tokio::select! {
        biased;
        Ok(()) = stop::signal() => anyhow::bail!("stopped; the engine keeps its seat"),
        outcome = bridge(args) => outcome.map_err(clean_error),
    }
}

async fn bridge(mut args: Args) -> Result<()> {
    let mut player = Player::new(args.command, args.times.timeout(), args.swap_duties);
    let name = player.start().await?;
    args.server.name.get_or_insert_with(|| player_name(&name));
    let mut connection = args.server.connect("bridge").await?;
    if args.stay.stay {
        let engines = Engines::new(player, args.stay.games.into());
        return member::stay(Games::new(connection.client, engines, args.times.move_time(), true), args.stay)
            .await;
    }
    let game = sit(&mut connection, &args.new_game, &mut player).await?;
    let mut games = Games::new(connection.client, Engines::new(player, 1), args.times.move_time(), false);
    games.add(game);
    let outcome = loop {
        if let Event::Over(outcome) = games.next().await? {
            break outcome;
        }
    };
    games.engines.quit().await;
    outcome
}

async fn sit(
    connection: &mut Connection,
    new_game: &NewGame,
    player: &mut Player,
) -> Result<hexhall_protocol::Uuid> {
    let client = &mut connection.client;
    // The engine must take the board before it takes a seat.
    let rules = match &connection.game {
        Some(code) => client.watch(code).await.with_context(|| format!("cannot join {code}"))?.summary.rules,
        None => new_game.hex(),
    };
    player.try_size(rules.size().context("a GTP engine plays only Hex, and that game is not")?).await?;
    let game = match &connection.game {
        Some(code) => client.join(code).await.with_context(|| format!("cannot join {code}"))?,
        None => new_game.create(client, rules).await?,
    };
    let game = game.summary;
    report(format!("{} is seated in game {}: {}.", client.player().name, game.code, describe::terms(&game)));
    if client.unfinished_games().contains(&game.id) {
        report("It had that seat already. A second engine in one game needs a --name of its own.");
    }
    report(format!("Invite link: {}", connection.invite(&game.code)));
    Ok(game.id)
}

/// The engine's name, cut down to what any server takes.
fn player_name(engine: &str) -> String {
    let name: String =
        engine.chars().filter(|c| c.is_alphanumeric() || " -_.".contains(*c)).take(20).collect();
    if name.contains(char::is_alphanumeric) { name.trim().into() } else { "Engine".into() }
}
