//! `hexhall invite`.

use hexhall_app::{Moderator, privacy};
use hexhall_store::Role;

use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Args {
    /// Replace the key first, so that old links stop working; players who are in stay in
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    settings: Settings,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let link = args.settings.with_store(Role::Tool, async |store| {
        if args.new {
            Moderator::host(store).replace_key().await?;
        }
        Ok(privacy::invite_link(store).await?)
    });
    println!("{}", link.await?);
    Ok(())
}
