//! `hexhall admin`. It works on the database, and running servers follow within a second.

use clap::Subcommand;
use hexhall_app::Moderator;
use hexhall_protocol::club;
use hexhall_store::{Role, Store};

use crate::settings::Settings;

const ROLES: [&str; 2] = ["admin", "moderator"];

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
    /// Make a registered player an admin or a moderator, who can then moderate in the browser
    Grant {
        #[command(flatten)]
        player: Player,
        /// It replaces any role that they have
        #[arg(value_parser = ROLES)]
        role: String,
    },
    /// Take a player's role away
    Revoke {
        #[command(flatten)]
        player: Player,
        /// A player has one role at most, so this can be left out
        #[arg(value_parser = ROLES)]
        role: Option<String>,
    },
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
    let host = Moderator::host(store);
    Ok(match action {
        Action::Grant { player, role } => {
            let account = host.set_role(&player.player, Some(role.parse::<club::Role>()?)).await?;
            format!("{:?} ({}) has the role {role}", account.name, account.id)
        }
        Action::Revoke { player, .. } => {
            let account = host.set_role(&player.player, None).await?;
            format!("{:?} ({}) has no role", account.name, account.id)
        }
        Action::Ban(Player { player }) | Action::Unban(Player { player }) => {
            let banned = matches!(action, Action::Ban(_));
            let account = host.set_banned(player, banned).await?;
            format!("{} {:?} ({})", if banned { "banned" } else { "unbanned" }, account.name, account.id)
        }
        Action::Erase(Player { player }) => {
            format!("erased the name and chat of {}", host.erase(player).await?)
        }
        Action::ResetPassword(Player { player }) => host.reset_password(player).await?,
        Action::DeleteGame { game } => {
            format!("deleted game {}", host.delete_game(game).await?)
        }
    })
}
