//! `hexhall play`: Hex and Chexs in a terminal.

mod chexs_board;
mod command;
mod commentary;
mod console;
mod hex_board;
mod session;
mod view;

use anyhow::{Context, Result};
use hexhall_client::Client;
use hexhall_protocol::{ErrorCode, Message, NoticeKind, Request, State, Status, Summary};

use crate::describe;
use crate::new_game::{NewChexs, NewGame};
use crate::server::Server;
use crate::text::{BOLD, PLAIN, Text, clean_error};
use console::Console;
use session::Session;

/// Play or watch a game in the terminal
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: Server,
    /// Follow the game without taking a seat
    #[arg(long, requires = "game", conflicts_with_all = ["NewGame", "NewChexs"])]
    watch: bool,
    /// List your invitations, your unfinished games and the public ones, then stop
    #[arg(long, conflicts_with_all = ["watch", "NewGame", "NewChexs"])]
    list: bool,
    /// Wait to be paired with others who seek the same rules, clock and --rated
    #[arg(long, conflicts_with_all = ["game", "list", "unlisted", "seat", "shuffle", "bot", "invite", "opening"])]
    seek: bool,
    /// Decline the invitation to the game, which calls it off
    #[arg(long, requires = "game", conflicts_with_all = ["watch", "list", "NewGame", "NewChexs"])]
    decline: bool,
    #[command(flatten)]
    new_game: NewGame,
    #[command(flatten)]
    new_chexs: NewChexs,
}

/// Plays until the user quits.
pub async fn run(args: Args) -> Result<()> {
    play(args).await.map_err(clean_error)
}

async fn play(args: Args) -> Result<()> {
    let rules = args.new_chexs.rules()?.unwrap_or_else(|| args.new_game.hex());
    let mut connection = args.server.connect("play").await?;
    let client = &mut connection.client;
    if args.list {
        return console::print(&list(client).await?);
    }
    let state = match &connection.game {
        Some(code) if args.decline => {
            let invitations = client.invitations().await?;
            let is_meant =
                |game: &&Summary| game.code.eq_ignore_ascii_case(code.trim()) || game.id.to_string() == *code;
            let game = invitations
                .iter()
                .find(is_meant)
                .with_context(|| format!("you have no invitation to {code}"))?;
            client.decline_invitation(game.id).await?;
            return console::print(Text::default().line(PLAIN, "Declined."));
        }
        Some(code) if args.watch => {
            client.watch(code).await.with_context(|| format!("cannot watch {code}"))?
        }
        Some(code) => match client.join(code).await {
            Err(error) if matches!(error.code(), Some(ErrorCode::GameFull | ErrorCode::GameOver)) => {
                return Err(error).with_context(|| format!("cannot join {code} (--watch shows it)"));
            }
            joined => joined.with_context(|| format!("cannot join {code}"))?,
        },
        None if args.seek => {
            args.new_game.seek(client, rules).await?;
            console::print(Text::default().line(PLAIN, "Seeking. Ctrl-C stops."))?;
            join_when_paired(client).await?
        }
        None => args.new_game.create(client, rules).await?,
    };
    Session::new(connection, state.summary.id, Console::open()).run().await
}

async fn join_when_paired(client: &mut Client) -> Result<State> {
    loop {
        match client.next().await? {
            Message::Error { refusal, .. } => return Err(refusal).context("cannot go on seeking"),
            Message::Notice { notice, .. }
                if notice.kind == NoticeKind::Started && notice.detail.as_deref() == Some("seek") =>
            {
                return Ok(client
                    .join(&notice.game.context("the notice names no game")?.to_string())
                    .await?);
            }
            _ => {}
        }
    }
}

async fn list(client: &mut Client) -> Result<Text> {
    let mut own = Vec::new();
    for game in client.unfinished_games().to_vec() {
        own.push(client.watch(&game.to_string()).await?.summary);
        client.request(Request::new_unwatch(Some(game.to_string()))).await?;
    }
    client.request(Request::new_lobby(None)).await?;
    let mut public = loop {
        if let Message::Lobby { games, .. } = client.next().await? {
            break games;
        }
    };
    public.retain(|game| own.iter().all(|own| own.id != game.id));

    let mut text = Text::default();
    let invitations = client.invitations().await?;
    public.retain(|game| invitations.iter().all(|invitation| invitation.id != game.id));
    if !invitations.is_empty() {
        text.line(BOLD, "Invitations:");
        invitations.iter().for_each(|game| _ = text.line(PLAIN, listing(game)));
    }
    for (title, games) in
        [(format!("Games of {}", client.player().name), own), ("Public games".into(), public)]
    {
        text.line(BOLD, format_args!("{title}:{}", if games.is_empty() { " none" } else { "" }));
        for game in games {
            text.line(PLAIN, listing(&game));
        }
    }
    Ok(text)
}

fn listing(game: &Summary) -> String {
    let names: Vec<_> = game.seats.iter().flatten().map(|player| player.name.as_str()).collect();
    let stage = match game.turn {
        Some(turn) if game.status == Status::Playing => format!("{} to move", describe::name(game, turn)),
        _ => format!("waiting for {} more", game.seats.len() - names.len()),
    };
    format!("  {}  {}  |  {}  |  {stage}", game.code, describe::terms(game), names.join(", "))
}
