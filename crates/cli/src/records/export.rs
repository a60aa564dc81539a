//! `hexhall export`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use hexhall_app::{ExportQuery, History};
use hexhall_store::{Role, Store, Viewer, is_database_file};
use indicatif::ProgressBar;

use super::remote::Remote;
use crate::progress;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Parameters of GET /export, as in player=ann since=2026-01-01 format=sgf
    #[arg(value_name = "FILTER=VALUE", value_parser = filter)]
    filters: Vec<(String, String)>,
    /// The file to write, once it is whole [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    remote: Remote,
}

fn filter(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("write a filter as NAME=VALUE")
}

pub async fn export(args: ExportArgs) -> anyhow::Result<()> {
    let bar = progress::counter("games");
    let Some(output) = &args.output else {
        return write_games(&args, &mut std::io::stdout(), &bar).await.map(drop);
    };
    let cannot_write = || format!("cannot write {}", output.display());
    ensure!(!is_database_file(output), "{} belongs to a database; choose another name", output.display());
    // A pipe or a device must be written to, not replaced.
    if output.metadata().is_ok_and(|found| !found.is_file()) {
        return write_games(&args, &mut File::create(output).with_context(cannot_write)?, &bar)
            .await
            .map(drop);
    }
    // Under another name until it is whole, so a cut export never looks like one. Only its owner may read it.
    let folder = output.parent().unwrap_or(Path::new(""));
    let mut file =
        tempfile::Builder::new().suffix(".partial").tempfile_in(folder).with_context(cannot_write)?;
    let source = write_games(&args, &mut file, &bar).await?;
    file.as_file().sync_all().with_context(cannot_write)?;
    file.persist(output).with_context(cannot_write)?;
    // Finishing moves the bar's position.
    let games = bar.position();
    bar.finish_and_clear();
    println!("exported {games} games to {} from {source}", output.display());
    Ok(())
}

/// Tells where the games came from.
async fn write_games(args: &ExportArgs, out: &mut dyn Write, bar: &ProgressBar) -> anyhow::Result<String> {
    let query = serde_urlencoded::to_string(&args.filters)?;
    let source = if let Some(server) = args.remote.server(&args.settings, false)? {
        let format = args.filters.iter().find(|(name, _)| name == "format").map_or("", |(_, format)| format);
        for line in server.export(&query)? {
            let line = line?;
            out.write_all(&line)?;
            bar.inc(begins_game(format, &line).into());
        }
        server.to_string()
    } else {
        let query = ExportQuery::parse(&query)?;
        let write = async |store: &Store| {
            let mut pieces = std::pin::pin!(History::open(store)?.export(&query, Viewer::Host).await?);
            while let Some((text, count)) = pieces.try_next().await? {
                out.write_all(text.as_bytes())?;
                bar.inc(count as u64);
            }
            Ok(store.describe())
        };
        args.settings.with_store(Role::Tool, write).await?
    };
    out.flush()?;
    Ok(source)
}

fn begins_game(format: &str, line: &[u8]) -> bool {
    match format {
        "sgf" => line.starts_with(b"(;FF[4]"),
        "pgn" => line.starts_with(b"[Event "),
        "csv" => !line.starts_with(b"id,"),
        _ => true,
    }
}
