//! Which server and game are meant, and who we are there.

use anyhow::{Context, Result};
use hexhall_client::{Address, Client, Identity};
use hexhall_protocol::ErrorCode;

use crate::text::clean;
use crate::tokens::{Saved, Tokens};

#[derive(clap::Args)]
pub struct Server {
    /// A game's code or invite link [default: create a game]
    #[arg(conflicts_with = "NewGame")]
    game: Option<String>,
    #[command(flatten)]
    place: Place,
    /// The name to play under; each name is a player of its own
    #[arg(long)]
    pub name: Option<String>,
    /// Play as the owner of this token, which is then remembered
    #[arg(long, conflicts_with = "name")]
    token: Option<String>,
}

#[derive(clap::Args)]
pub struct Place {
    /// The server, unless an invite link names it
    #[arg(long, value_name = "URL", env = "HEXHALL_SERVER", default_value = "http://127.0.0.1:8080")]
    pub server: String,
    /// A private server's access key [default: HEXHALL_ACCESS_KEY, unless a link names another server]
    #[arg(long, value_name = "KEY")]
    access_key: Option<String>,
}

impl Place {
    pub fn key_for(&self, address: &Address) -> Option<String> {
        let key = address.key().map(String::from).or(self.access_key.clone());
        // A link may be from anyone, and the variable is the key of one's own server.
        let is_own = self.server.parse().is_ok_and(|own: Address| own.to_string() == address.to_string());
        key.or_else(|| std::env::var("HEXHALL_ACCESS_KEY").ok().filter(|key| is_own && !key.is_empty()))
    }
}

pub struct Connection {
    pub client: Client,
    /// The game that was named, if any.
    pub game: Option<String>,
    address: Address,
    key: Option<String>,
}

impl Connection {
    pub fn invite(&self, code: &str) -> String {
        self.address.invite(code, self.key.as_deref())
    }
}

impl Server {
    /// Connects as a player that `program` remembers, or else as a new guest.
    pub async fn connect(self, program: &str) -> Result<Connection> {
        let (address, game) = self.target()?;
        let (server, key) = (address.to_string(), self.place.key_for(&address));
        let connect = async |who: Identity| {
            Client::connect(&server, if let Some(key) = &key { who.with_key(key) } else { who }).await
        };
        let guest = |name: &str| Identity::guest(name);

        let saved = Tokens::of(program).and_then(|tokens| tokens.find(&server, self.name.as_deref()));
        let client = match (self.token, saved.unwrap_or_default()) {
            (Some(token), _) => connect(Identity::token(token)).await,
            (None, Some(saved)) => match connect(Identity::token(saved.token)).await {
                Err(error) if error.code() == Some(ErrorCode::Unauthorized) => {
                    // The refusal may pass, as a ban or a wrong database does, and the token cannot be had again.
                    let name = clean(&saved.name);
                    return Err(error).context(format!(
                        "the server refused {name}; log in again, or to be a new guest, choose another --name"
                    ));
                }
                other => other,
            },
            (None, None) => connect(guest(self.name.as_deref().unwrap_or("Guest"))).await,
        };
        let client = match client {
            Err(error) if error.code() == Some(ErrorCode::Unauthorized) && key.is_none() => {
                return Err(error)
                    .context("the server refused; a private one needs --access-key or an invite link");
            }
            other => other?,
        };

        // The server may tidy a name, and the one that was typed must find the token again.
        let name = self.name.map_or_else(|| client.player().name.clone(), |name| name.trim().into());
        let player = Saved { server, name, token: client.token().into() };
        if let Err(error) = Tokens::of(program).and_then(|tokens| tokens.save(player)) {
            eprintln!("This player will not be remembered: {}", clean(format_args!("{error:#}")));
        }
        Ok(Connection { client, game, address, key })
    }

    fn target(&self) -> Result<(Address, Option<String>)> {
        let is_link = |text: &&str| text.contains([':', '/', '.', '#']);
        let link = self.game.as_deref().filter(is_link);
        let address: Address = link.unwrap_or(&self.place.server).parse()?;
        let code = self.game.as_deref().filter(|_| link.is_none()).or(address.game()).map(String::from);
        Ok((address, code))
    }
}
