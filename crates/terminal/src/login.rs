//! `hexhall login`: gets a registered player's token, and keeps it for `play` or `bridge`.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, ensure};
use hexhall_client::{Address, Client, Identity};
use hexhall_protocol::rest::{NewPlayer, Session};
use hexhall_protocol::{ErrorCode, Player};

use crate::server::Place;
use crate::text::{clean, clean_error, report};
use crate::tokens::{Saved, Tokens};

/// Far more than any password has.
const LONGEST_LINE: u64 = 4096;

/// Log in to a server, or register there, for `play` and `bridge`
#[derive(clap::Args)]
pub struct Args {
    /// The account's name. Its password is asked for, or read from standard input
    name: String,
    #[command(flatten)]
    place: Place,
    /// Make the account. A guest of this name whom this machine remembers becomes it
    #[arg(long)]
    register: bool,
    /// Mark the new account as a program's. Its password may be empty
    #[arg(long, requires = "register")]
    engine: bool,
    /// Print only the token, for a program of your own
    #[arg(long)]
    show_token: bool,
}

/// Logs in, or registers.
pub async fn run(args: Args) -> Result<()> {
    log_in(args).await.map_err(clean_error)
}

async fn log_in(args: Args) -> Result<()> {
    let address: Address = args.place.server.parse()?;
    let (server, password) = (address.to_string(), read_password(&args)?);
    let session = match args.register {
        true => register(&args, &address, password)
            .await
            .with_context(|| format!("cannot register at {server}"))?,
        false => hexhall_client::log_in(&server, &args.name, &password)
            .await
            .with_context(|| format!("cannot log in at {server}"))?,
    };
    let Session { player, token, .. } = session;
    let program = program_of(player.engine);
    // An engine without a password could never get in again.
    let lost = || {
        if args.engine {
            format!("cannot keep the token, which is {token}")
        } else {
            "cannot keep the token".into()
        }
    };
    keep(program, &server, &player, &token).await.with_context(lost)?;
    if args.show_token {
        report(token);
    } else {
        report(format!("Logged in at {server} as {}.", player.name));
        let name = shlex::try_quote(&player.name)?;
        report(match player.engine {
            true => format!("To put the engine online: hexhall bridge --name {name} --stay -- COMMAND"),
            false => format!("To play: hexhall play --name {name}"),
        });
    }
    Ok(())
}

fn program_of(is_engine: bool) -> &'static str {
    if is_engine { "bridge" } else { "play" }
}

async fn register(args: &Args, address: &Address, password: String) -> Result<Session> {
    let server = address.to_string();
    let mut new = NewPlayer::new(args.name.clone(), Some(password).filter(|password| !password.is_empty()));
    new.engine = args.engine;
    let guest =
        remembered(program_of(args.engine), &server, &args.name).await?.filter(|(player, _)| player.guest);
    let secret = guest.map(|(_, token)| token).or(args.place.key_for(address));
    match hexhall_client::register(&server, &new, secret.as_deref()).await {
        Err(error) if error.code() == Some(ErrorCode::Unauthorized) && secret.is_none() => {
            Err(error).context("a private server needs --access-key")
        }
        session => Ok(session?),
    }
}

/// The player whose token is kept under this name, if the server still takes it.
async fn remembered(program: &str, server: &str, name: &str) -> Result<Option<(Player, String)>> {
    let Some(saved) = Tokens::of(program)?.find(server, Some(name))? else { return Ok(None) };
    match Client::connect(server, Identity::token(&saved.token)).await {
        Ok(client) => Ok(Some((client.player().clone(), saved.token))),
        Err(error) if error.code() == Some(ErrorCode::Unauthorized) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

async fn keep(program: &str, server: &str, player: &Player, token: &str) -> Result<()> {
    let save = |name: &str, token: &str| {
        Tokens::of(program)?.save(Saved { server: server.into(), name: name.into(), token: token.into() })
    };
    // A guest's token cannot be had again. The server has just given that guest another name.
    if let Some((guest, token)) =
        remembered(program, server, &player.name).await?.filter(|(other, _)| other.id != player.id)
    {
        save(&guest.name, &token)?;
        eprintln!("The guest who had that name here is now {}.", clean(&guest.name));
    }
    save(&player.name, token)
}

fn read_password(args: &Args) -> Result<String> {
    let password = if io::stdin().is_terminal() {
        let password = ask(if args.engine { "Password (or none): " } else { "Password: " })?;
        ensure!(
            !args.register || password.is_empty() || ask("Again: ")? == password,
            "the two passwords differ"
        );
        password
    } else {
        let mut line = String::new();
        io::stdin().lock().take(LONGEST_LINE).read_line(&mut line).context("cannot read the password")?;
        line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).into()
    };
    ensure!(
        args.engine || !password.is_empty(),
        "a password is needed: type it, or give it on standard input"
    );
    Ok(password)
}

fn ask(prompt: &str) -> Result<String> {
    let terminal = console::Term::stderr();
    terminal.write_str(prompt)?;
    terminal.read_secure_line().context("cannot read the password")
}
