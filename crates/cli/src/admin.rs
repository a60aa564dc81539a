//! `hexhall admin`. It works on the database, and running servers follow within a second.

use clap::Subcommand;
use hexhall_app::moderation;
use hexhall_store::{Role, Store};

use crate::settings::Settings;

#[derive(clap::Args)]
#[command(mut_args = |flag| flag.global(true))]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Action {
    /// Close a player's sockets, and refuse their tokens and logins
    Ban(Player),
    /// Lift a ban
    Unban(Player),
    /// Remove a player's name, login and chat for good; their games stay
    Erase(Player),
    /// Give a registered player a new password, print it, and log them out
    ResetPassword(Player),
    /// Delete a game with its moves and chat, for good; ratings stay
    DeleteGame {
        /// The game's id or code
        game: String,
    },
}

#[derive(clap::Args)]
struct Player {
    /// The player's id or registered name
    player: String,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    println!(
        "{}",
        args.settings.with_store(Role::Tool, async |store| carry_out(&args.action, store).await).await?
    );
    Ok(())
}

async fn carry_out(action: &Action, store: &Store) -> anyhow::Result<String> {
    eprintln!("using {}", store.describe());
    Ok(match action {
        Action::Ban(Player { player }) | Action::Unban(Player { player }) => {
            let banned = matches!(action, Action::Ban(_));
            let account = moderation::set_banned(store, player, banned).await?;
            format!("{} {:?} ({})", if banned { "banned" } else { "unbanned" }, account.name, account.id)
        }
        Action::Erase(Player { player }) => {
            format!("erased the name and chat of {}", moderation::erase(store, player).await?)
        }
        Action::ResetPassword(Player { player }) => moderation::reset_password(store, player).await?,
        Action::DeleteGame { game } => {
            format!("deleted game {}", moderation::delete_game(store, game).await?)
        }
    })
}
