//! Hexhall's one binary: the server and its tools.

mod admin;
mod health;
mod invite;
mod logs;
mod progress;
mod records;
mod serve;
mod settings;
mod storage;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Hex and Chexs online. With no command, it serves games.
#[derive(Parser)]
#[command(name = "hexhall", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve games (the default)
    Serve(serve::Args),
    /// Play or watch in this terminal
    Play(hexhall_terminal::play::Args),
    /// Seat a GTP Hex engine on a server
    Bridge(hexhall_terminal::bridge::Args),
    /// Log in to a server, or register there, for play and bridge
    Login(hexhall_terminal::login::Args),
    /// Play a match between two GTP Hex engines or built-in levels
    Match(hexhall_terminal::engine_match::Args),
    /// Import game records into a database or a server
    Import(records::ImportArgs),
    /// Export games as NDJSON, SGF, PGN or CSV from a database or a server
    Export(records::ExportArgs),
    /// Succeed if the server is ready to take moves
    Health(health::Args),
    /// Write a copy of a live SQLite database to a new file
    Backup(storage::BackupArgs),
    /// Put a backup in the place of a SQLite database that no server is using
    Restore(storage::RestoreArgs),
    /// Verify the database, and replay every game
    Check(settings::Settings),
    /// Show the link that lets friends in
    Invite(invite::Args),
    /// Copy everything from one database into an empty one
    Copy(storage::CopyArgs),
    /// Give a role, ban a player, delete a game, erase a name, or reset a password
    Admin(admin::Args),
    /// Measure how many games this machine can serve
    Bench(hexhall_bench::Args),
    /// Speak GTP for the built-in Hex bot
    Engine(hexhall_bots::gtp::Args),
    /// Play seeded matches between the built-in bots
    Arena(hexhall_bots::arena::Args),
    /// Count and time the legal move sequences from the start
    Perft(hexhall_bots::perft::Args),
    /// Print the completions for a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
    /// Write a man page for each command
    Man {
        /// The folder to write them to, which must exist
        folder: PathBuf,
    },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    #[allow(deprecated, reason = "ring needs no more than a C compiler, and builds in seconds")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    match run(cli.command.unwrap_or(Command::Serve(cli.serve))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hexhall: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => hexhall_server::game_runtime()?.block_on(serve::run(args)),
        Command::Play(args) => block_on(hexhall_terminal::play::run(args)),
        Command::Bridge(args) => block_on(hexhall_terminal::bridge::run(args)),
        Command::Login(args) => block_on(hexhall_terminal::login::run(args)),
        Command::Match(args) => block_on(hexhall_terminal::engine_match::run(args)),
        Command::Import(args) => block_on(records::import(args)),
        Command::Export(args) => block_on(records::export(args)),
        Command::Health(args) => health::run(args),
        Command::Backup(args) => block_on(storage::backup(args)),
        Command::Restore(args) => block_on(storage::restore(args)),
        Command::Check(settings) => block_on(storage::check(settings)),
        Command::Invite(args) => block_on(invite::run(args)),
        Command::Copy(args) => block_on(storage::copy(args)),
        Command::Admin(args) => block_on(admin::run(args)),
        Command::Bench(args) => hexhall_bench::run(args),
        Command::Engine(args) => hexhall_bots::gtp::run(args),
        Command::Arena(args) => hexhall_bots::arena::run(args),
        Command::Perft(args) => hexhall_bots::perft::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hexhall", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
        Command::Man { folder } => clap_mangen::generate_to(Cli::command(), &folder)
            .with_context(|| format!("cannot write to {}", folder.display())),
    }
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(work);
    // A read of standard input would otherwise keep the process alive.
    runtime.shutdown_background();
    outcome
}
