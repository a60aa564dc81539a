//! `hexhall admin`. It works on the database, and running servers follow within a second.

use anyhow::{Context, ensure};
use clap::Subcommand;
use hexhall_lobby::{Archive, Pool};
use hexhall_server::{hash_password, new_secret};
use hexhall_store::{Account, Role, Store, Who};

use crate::settings::Settings;

#[derive(clap::Args)]
#[command(mut_args = |flag| flag.global(true))]
pub struct Args {
    #[command(subcommand)]
    deed: Deed,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Deed {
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

impl Player {
    async fn find(&self, store: &Store) -> anyhow::Result<Account> {
        let account = store.account(&Who::from(self.player.as_str())).await?;
        account.with_context(|| {
            format!(
                "no player has the id or registered name {:?}; a guest's id is in their games' `seats`",
                self.player
            )
        })
    }
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    println!(
        "{}",
        args.settings.with_store(Role::Tool, async |store| carry_out(&args.deed, store).await).await?
    );
    Ok(())
}

async fn carry_out(deed: &Deed, store: &Store) -> anyhow::Result<String> {
    Ok(match deed {
        Deed::Ban(player) | Deed::Unban(player) => {
            let (account, banned) = (player.find(store).await?, matches!(deed, Deed::Ban(_)));
            store.set_banned(account.id, banned).await?;
            format!(
                "{} {:?} ({})",
                if banned { "banned" } else { "unbanned" },
                account.player.name,
                account.id
            )
        }
        Deed::Erase(player) => {
            let account = player.find(store).await?;
            store.erase_player(account.id).await?;
            format!("erased the name and chat of {}", account.id)
        }
        Deed::ResetPassword(player) => {
            let (account, password) = (player.find(store).await?, new_secret::<8>());
            ensure!(!account.player.guest, "{:?} is a guest, and has no password", account.player.name);
            store.set_password(account.id, &hash_password(&password)?, None).await?;
            password
        }
        Deed::DeleteGame { game } => {
            let id = Archive::new(store.clone(), Pool::new("work", 1, 1)?).id_of(game).await?;
            ensure!(store.delete_game(id).await?, "there is no game with that id");
            format!("deleted game {id}")
        }
    })
}
