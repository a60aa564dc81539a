//! `hexhall backup`, `restore`, `check` and `copy`.

use std::path::PathBuf;

use anyhow::Context;
use hexhall_app::History;
use hexhall_store::{Role, Store, describe};

use crate::progress;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct BackupArgs {
    /// The new file
    file: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// The backup, which is left as it is
    file: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub struct CopyArgs {
    /// The URL of the database to read, which may be in use
    from: String,
    /// The URL of an empty SQLite or Postgres database that no server is using
    to: String,
}

pub async fn backup(args: BackupArgs) -> anyhow::Result<()> {
    let url = args.settings.database().await?;
    hexhall_store::backup(&url, &args.file).await?;
    println!("backed up {} to {}", describe(&url)?, args.file.display());
    Ok(())
}

pub async fn restore(args: RestoreArgs) -> anyhow::Result<()> {
    let url = args.settings.database().await?;
    let kept = hexhall_store::restore(&url, &args.file).await?;
    println!("restored {} from {}", describe(&url)?, args.file.display());
    kept.inspect(|kept| println!("what it replaced is kept as {}", kept.display()));
    Ok(())
}

pub async fn check(settings: Settings) -> anyhow::Result<()> {
    let checking = async |store: &Store| {
        let (counter, mut faults) = (progress::counter("games"), 0);
        let report = |fault: String| {
            counter.suspend(|| println!("{}", fault.escape_debug()));
            faults += 1;
        };
        let games = History::open(store)?.check(report, |done| counter.set_position(done)).await?;
        counter.finish_and_clear();
        anyhow::ensure!(
            faults == 0,
            "{} is damaged; restore a backup, or `hexhall admin delete-game` each game that is named",
            store.describe()
        );
        println!("{} is sound: {games} games replay", store.describe());
        Ok(())
    };
    settings.with_store(Role::Tool, checking).await
}

pub async fn copy(args: CopyArgs) -> anyhow::Result<()> {
    let source = Store::open(&args.from, Role::Tool).await.context("cannot open the source")?;
    // With a server's lock, as a running server would go on with the access key that the copy replaces.
    let target = Store::open(&args.to, Role::Server).await.context("cannot open the target")?;
    let bar = progress::bar("rows");
    let show = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let games = source.copy_to(&target, &show).await;
    bar.finish_and_clear();
    target.close().await;
    source.close().await;
    println!("copied {} games", games?);
    Ok(())
}
