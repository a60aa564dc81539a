//! `hexhall import`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use hexhall_app::{Error, History, ImportOptions, Importer};
use hexhall_records::MAX_BYTES;
use hexhall_store::{Role, Store, is_database_file};
use indicatif::ProgressBar;
use walkdir::WalkDir;

use super::remote::{Remote, Server};
use crate::progress;
use crate::settings::Settings;

/// A request ends after this many games or bytes, whichever files they are from.
const BATCH: (usize, usize) = (1_000, 1 << 20);

#[derive(clap::Args)]
pub struct ImportArgs {
    /// Files of games in any dialect, folders of them, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Keep the games out of other people's lists, and out of the opening statistics
    #[arg(long)]
    unlisted: bool,
    /// On a database: the id or registered name of the player whom the games belong to
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["server", "token"])]
    owner: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    remote: Remote,
}

/// Counts what an import has done, and reports each refusal as it comes.
struct Tally {
    bar: ProgressBar,
    new: usize,
    repeated: usize,
    refused: usize,
}

/// A game on its way to a server.
struct Outgoing<'a> {
    file: &'a Path,
    number: usize,
    json: String,
}

pub async fn import(args: ImportArgs) -> anyhow::Result<()> {
    let mut tally = Tally { bar: progress::bar("files"), new: 0, repeated: 0, refused: 0 };
    let server = args.remote.server(&args.settings, args.owner.is_some())?;
    let files = tally.list(&args.files);
    tally.bar.set_length(files.len() as u64);
    let (place, outcome) = match server {
        Some(server) => {
            ensure!(server.has_token(), "importing through a server needs --token, or HEXHALL_TOKEN");
            (server.to_string(), tally.send(&server, &files, args.unlisted))
        }
        None => {
            let load = async |store: &Store| Ok((store.describe(), tally.load(store, &files, &args).await));
            args.settings.with_store(Role::Loader, load).await?
        }
    };
    tally.bar.finish_and_clear();
    println!("imported {} games into {place}", tally.new);
    if tally.repeated > 0 {
        println!("{} were there already", tally.repeated);
    }
    outcome?;
    ensure!(tally.refused == 0, "{} games or files were refused", tally.refused);
    Ok(())
}

impl Tally {
    fn count(&mut self, is_new: bool) {
        *if is_new { &mut self.new } else { &mut self.repeated } += 1;
        self.bar.set_message(format!("({} games)", self.new + self.repeated));
    }

    fn report(&self, file: &Path, why: &str) {
        let line: String = format!("{}: {why}", file.display()).chars().filter(|c| !c.is_control()).collect();
        self.bar.suspend(|| eprintln!("{line}"));
    }

    fn refuse(&mut self, file: &Path, why: &str) {
        self.refused += 1;
        self.report(file, why);
    }

    /// The files named, with each folder replaced by the visible files anywhere below it.
    fn list(&mut self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                files.push(path.clone());
                continue;
            }
            let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            for entry in entries.filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            }) {
                match entry {
                    Err(error) => {
                        let why = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        self.refuse(error.path().unwrap_or(path), &why);
                    }
                    Ok(entry) if entry.file_type().is_dir() => {}
                    Ok(entry) => match (entry.depth(), is_database_file(entry.path())) {
                        (0, true) => {
                            self.refuse(path, "it is a database; `hexhall copy` and `export` read those")
                        }
                        (_, true) => self.report(entry.path(), "left out, as it is a database"),
                        (1.., _) if !entry.file_type().is_file() => {
                            self.report(entry.path(), "left out, as it is no file")
                        }
                        _ => files.push(entry.into_path()),
                    },
                }
            }
        }
        files
    }

    fn read(&mut self, file: &Path) -> Option<Vec<u8>> {
        self.bar.inc(1);
        read(file).map_err(|error| self.refuse(file, &format!("{error:#}"))).ok()
    }

    async fn load(&mut self, store: &Store, files: &[PathBuf], args: &ImportArgs) -> anyhow::Result<()> {
        let history = History::open(store)?;
        let owner = match &args.owner {
            Some(owner) => Some(history.account(owner).await.context("--owner")?.id),
            None => None,
        };
        let options = ImportOptions { owner, unlisted: args.unlisted, most_bytes: None };
        for file in files {
            let Some(bytes) = self.read(file) else { continue };
            let mut importer = match Importer::open(&history, bytes, options).await {
                Err(Error::Refused(refusal)) => {
                    self.refuse(file, &refusal.message);
                    continue;
                }
                importer => importer?,
            };
            while let Some(step) = importer.step().await? {
                step.games.iter().for_each(|game| self.count(game.is_new));
                step.errors.iter().for_each(|error| self.refuse(file, &error.message));
            }
        }
        Ok(())
    }

    /// The records are read here, so neither the size of a file nor the number of files meets the server's limits.
    fn send(&mut self, server: &Server, files: &[PathBuf], unlisted: bool) -> anyhow::Result<()> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for file in files {
            let read = self.read(file).map(|bytes| hexhall_records::read(&bytes));
            let records =
                read.and_then(|read| read.map_err(|error| self.refuse(file, &error.to_string())).ok());
            for (record, number) in records.into_iter().flatten().zip(1..) {
                match record {
                    Ok(mut record) => {
                        record.notes.unlisted |= unlisted;
                        let json = hexhall_records::json(&record);
                        bytes += json.len();
                        batch.push(Outgoing { file, number, json });
                    }
                    Err(error) => self.refuse(file, &error.to_string()),
                }
                if batch.len() >= BATCH.0 || bytes >= BATCH.1 {
                    self.send_batch(server, &std::mem::take(&mut batch))?;
                    bytes = 0;
                }
            }
        }
        if batch.is_empty() { Ok(()) } else { self.send_batch(server, &batch) }
    }

    fn send_batch(&mut self, server: &Server, batch: &[Outgoing<'_>]) -> anyhow::Result<()> {
        let body: String = batch.iter().map(|game| game.json.as_str()).collect();
        match (server.import(body.as_bytes())?, batch) {
            (Some(answer), _) => {
                answer.games.iter().for_each(|game| self.count(game.new));
                // What was read here is refused there only for a reason that holds for the rest too.
                if let Some(error) = answer.errors.first() {
                    let game = batch.get(error.index as usize).unwrap_or(&batch[0]);
                    let why = error.message.split_once(", as ").map_or(&*error.message, |(_, why)| why);
                    self.refuse(game.file, &format!("stopped at game {}: {why}", game.number));
                    anyhow::bail!("the server did not take all the games");
                }
            }
            (None, [game]) => {
                self.refuse(game.file, &format!("game {} is larger than the server takes", game.number))
            }
            (None, _) => {
                for half in batch.chunks(batch.len().div_ceil(2)) {
                    self.send_batch(server, half)?;
                }
            }
        }
        Ok(())
    }
}

fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> = if file == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        ensure!(
            file.metadata()?.len() <= MAX_BYTES as u64,
            "the file is over {} MiB; split it",
            MAX_BYTES >> 20
        );
        Box::new(File::open(file)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
