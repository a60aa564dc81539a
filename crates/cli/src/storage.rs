//! `hexhall backup` and `hexhall copy`.

use std::path::PathBuf;

use hexhall_store::Role;

use crate::progress;
use crate::settings::{Settings, with_store};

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
    /// The URL of an empty database, of either engine
    to: String,
}

pub async fn backup(args: BackupArgs) -> anyhow::Result<()> {
    args.settings.with_store(Role::Tool, async |store| Ok(store.backup(&args.file).await?)).await?;
    println!("backed up to {}", args.file.display());
    Ok(())
}

pub async fn copy(args: CopyArgs) -> anyhow::Result<()> {
    let games = with_store(&args.from, Role::Tool, async |source| {
        let bar = progress::bar("rows");
        let show = |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        };
        with_store(&args.to, Role::Loader, async |target| Ok(source.copy_to(target, &show).await?)).await
    });
    println!("copied {} games", games.await?);
    Ok(())
}
