//! `hexhall backup` and `hexhall copy`.

use std::path::PathBuf;

use anyhow::Context;
use hexhall_store::{Role, Store};

use crate::progress;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct BackupArgs {
    /// The new file. To restore, serve it
    file: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub struct CopyArgs {
    /// The URL of the database to read, which may be in use
    from: String,
    /// The URL of an empty database, of either engine, that no server is using
    to: String,
}

pub async fn backup(args: BackupArgs) -> anyhow::Result<()> {
    args.settings.with_store(Role::Tool, async |store| Ok(store.backup(&args.file).await?)).await?;
    println!("backed up to {}", args.file.display());
    Ok(())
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
