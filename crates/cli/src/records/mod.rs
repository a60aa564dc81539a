//! `hexhall import` and `hexhall export`, on a database or through a server.

mod remote;

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use hexhall_app::{GameQuery, History, Importer, parse_query};
use hexhall_protocol::rest::Imported;
use hexhall_store::{Role, Store, Viewer};
use indicatif::ProgressBar;

use crate::progress;
use crate::settings::Settings;
use remote::Remote;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// Files of games in any dialect, folders of them, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// On a database: the id or registered name of the player whom the games belong to
    #[arg(long, value_name = "PLAYER", conflicts_with = "server")]
    owner: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    remote: Remote,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Filters of GET /games, as in player=ann kind=hex since=2026-01-01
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

/// Counts what an import has done, and reports each refusal as it comes.
struct Tally {
    bar: ProgressBar,
    games: usize,
    refused: usize,
}

impl Tally {
    fn add(&mut self, file: &Path, step: Imported) {
        self.games += step.games.len();
        self.bar.set_message(format!("({} games)", self.games));
        step.errors.iter().for_each(|error| self.refuse(file, &error.message));
    }

    fn refuse(&mut self, file: &Path, why: &str) {
        self.refused += 1;
        let line: String = format!("{}: {why}", file.display()).chars().filter(|c| !c.is_control()).collect();
        self.bar.suspend(|| eprintln!("{line}"));
    }

    /// Imports each file, going on after one that fails.
    async fn each(
        &mut self,
        files: &[PathBuf],
        mut import: impl AsyncFnMut(&mut Self, &Path, Vec<u8>) -> anyhow::Result<()>,
    ) {
        self.bar.set_length(files.len() as u64);
        for file in files {
            if let Err(error) = async { import(self, file, read(file)?).await }.await {
                self.refuse(file, &format!("{error:#}"));
            }
            self.bar.inc(1);
        }
    }
}

fn read(file: &Path) -> std::io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(hexhall_records::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The files named, with each folder replaced by the visible files directly in it.
fn expand(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = path
            .read_dir()
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let visible = entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let start = files.len();
        files.extend(visible.map(|entry| entry.path()).filter(|path| path.is_file()));
        files[start..].sort();
    }
    Ok(files)
}

pub async fn import(args: ImportArgs) -> anyhow::Result<()> {
    let files = expand(&args.files)?;
    let mut tally = Tally { bar: progress::bar("files"), games: 0, refused: 0 };
    if let Some(server) = args.remote.server()? {
        ensure!(server.has_token(), "importing through a server needs --token, or HEXHALL_TOKEN");
        tally
            .each(&files, async |tally, file, bytes| server.import(&bytes).map(|all| tally.add(file, all)))
            .await;
    } else {
        let load = async |store: &Store| {
            let history = History::open(store)?;
            let owner = match &args.owner {
                Some(owner) => Some(history.account(owner).await.context("--owner")?.id),
                None => None,
            };
            let import = async |tally: &mut Tally, file: &Path, bytes| {
                let mut importer = Importer::open(&history, bytes, owner).await?;
                while let Some(step) = importer.step().await? {
                    tally.add(file, step);
                }
                Ok(())
            };
            tally.each(&files, import).await;
            Ok(())
        };
        args.settings.with_store(Role::Loader, load).await?;
    }
    tally.bar.finish_and_clear();
    println!("imported {} games", tally.games);
    ensure!(tally.refused == 0, "{} games or files were refused", tally.refused);
    Ok(())
}

pub async fn export(args: ExportArgs) -> anyhow::Result<()> {
    let bar = progress::counter("games");
    let Some(output) = &args.output else { return write_games(&args, &mut std::io::stdout(), &bar).await };
    // A pipe or a device must be written to, not replaced.
    if output.metadata().is_ok_and(|found| !found.is_file()) {
        let mut sink = File::create(output).with_context(|| format!("cannot write {}", output.display()))?;
        return write_games(&args, &mut sink, &bar).await;
    }
    // Under another name until it is whole, so a cut export never looks like one.
    let mut partial = output.clone().into_os_string();
    partial.push(".partial");
    let mut file = File::create(&partial).with_context(|| format!("cannot write {}", output.display()))?;
    let outcome = write_games(&args, &mut file, &bar)
        .await
        .and_then(|()| Ok(file.sync_all().and_then(|()| std::fs::rename(&partial, output))?));
    if outcome.is_err() {
        let _ = std::fs::remove_file(&partial);
    }
    // Finishing moves the bar's position.
    let games = bar.position();
    bar.finish_and_clear();
    outcome.map(|()| println!("exported {games} games to {}", output.display()))
}

async fn write_games(args: &ExportArgs, out: &mut dyn Write, bar: &ProgressBar) -> anyhow::Result<()> {
    let (query, mut out) = (serde_urlencoded::to_string(&args.filters)?, BufWriter::new(out));
    if let Some(server) = args.remote.server()? {
        for line in BufReader::new(server.export(&query)?).lines() {
            writeln!(out, "{}", line.context("the export was cut short")?)?;
            bar.inc(1);
        }
    } else {
        let query: GameQuery = parse_query(&query)?;
        let write = async |store: &Store| {
            let mut pages = std::pin::pin!(History::open(store)?.export(&query, Viewer::Host)?);
            while let Some((lines, count)) = pages.try_next().await? {
                out.write_all(lines.as_bytes())?;
                bar.inc(count as u64);
            }
            Ok(())
        };
        args.settings.with_store(Role::Tool, write).await?;
    }
    Ok(out.flush()?)
}
