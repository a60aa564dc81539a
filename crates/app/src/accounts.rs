//! Becoming a guest, registering, and logging in and out.

use std::sync::Arc;

use hexhall_lobby::{Error, Pool, refuse, rows};
use hexhall_protocol::club::{PasswordReset, Role};
use hexhall_protocol::rest::{NewPlayer, Session};
use hexhall_protocol::{ErrorCode, Player, Refusal, Timestamp, Uuid};
use hexhall_store::names::fold;
use hexhall_store::{Account, Effect, NewGuest, Store, Viewer, Who};
use sha2::{Digest, Sha256};

use crate::access::{AccessKey, banned, unknown_token};
use crate::address::Address;
use crate::invalidations::Invalidations;
use crate::limits::{Limits, Spender};
use crate::names;
use crate::secrets::{hash_password, is_password, looks_like_token, new_secret, new_token, token_hash};

/// A player who has shown a token.
#[derive(Debug, Clone)]
pub struct Login {
    /// Who it stands for.
    pub account: Account,
    /// The token.
    pub token: String,
}

/// Someone who may use the API, and has had this request counted.
#[derive(Debug, Clone)]
pub struct Caller {
    /// Where they are.
    pub address: Address,
    /// Who they are, if they have said.
    pub login: Option<Login>,
}

pub(crate) fn role(account: &Account) -> Option<Role> {
    account.role.as_deref()?.parse().ok()
}

impl Login {
    /// The account as others see it.
    pub fn player(&self) -> Player {
        rows::player(&self.account)
    }
}

impl Caller {
    /// Whose unlisted games they may find.
    pub fn viewer(&self) -> Viewer {
        match &self.login {
            _ if self.role() == Some(Role::Admin) => Viewer::Host,
            Some(login) => Viewer::Player(login.account.id),
            None => Viewer::Anyone,
        }
    }

    pub(crate) fn role(&self) -> Option<Role> {
        role(&self.login.as_ref()?.account)
    }

    /// For what only a player may do.
    pub fn player(&self) -> Result<&Login, Refusal> {
        let why = "this needs a player's token, as `Authorization: Bearer TOKEN`";
        self.login.as_ref().ok_or_else(|| Refusal::new(ErrorCode::Unauthorized, why))
    }
}

/// Everything about who someone is.
pub struct Accounts {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) key: Arc<AccessKey>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) invalidations: Arc<Invalidations>,
    pub(crate) name_length: usize,
}

impl Accounts {
    /// Admits a request. `bearer` is a token or, on a private server, the access key.
    pub async fn authenticate(&self, bearer: Option<&str>, address: Address) -> Result<Caller, Error> {
        let login = match bearer.filter(|bearer| looks_like_token(bearer)) {
            Some(token) => self.identify(token).await.map(Some),
            None => Ok(None),
        };
        if let Ok(Some(login)) = login {
            self.limits.requests.spend(Spender::Player(login.account.id))?;
            return Ok(Caller { address, login: Some(login) });
        }
        self.limits.requests.spend(Spender::Address(address))?;
        // A key may look like a token, and should work while the database is away.
        match self.key.check(bearer, address) {
            Ok(()) if self.key.is_private() || bearer.is_none() => Ok(Caller { address, login: None }),
            refusal => Err(login.err().unwrap_or_else(|| refusal.err().unwrap_or_else(unknown_token).into())),
        }
    }

    /// The player whom a token stands for, unless they are banned.
    pub(crate) async fn identify(&self, token: &str) -> Result<Login, Error> {
        match self.store.account_by_token(token_hash(token)).await? {
            Some(account) if account.banned => Err(banned().into()),
            Some(account) => Ok(Login { account, token: token.to_owned() }),
            None => Err(unknown_token().into()),
        }
    }

    /// Makes a guest, or with a password registers. On a private server a new player needs the key, so that
    /// replacing it keeps out whoever is not in yet.
    pub async fn add_player(&self, new: NewPlayer, caller: Caller) -> Result<Session, Error> {
        match new.password.or_else(|| new.engine.then(new_token)) {
            Some(password) => self.register(&new.name, password, new.engine, caller).await,
            None if caller.login.is_some() && self.key.is_private() => refuse(
                ErrorCode::Forbidden,
                "a new player of a private server needs its access key, not a token",
            ),
            None => self.add_guest(&new.name, caller.address).await,
        }
    }

    pub(crate) async fn add_guest(&self, name: &str, from: Address) -> Result<Session, Error> {
        let name = names::check(name, self.name_length)?;
        self.limits.guests.spend(from)?;
        let (id, token) = (Uuid::now_v7(), new_token());
        let guest = NewGuest {
            id,
            name: name.clone(),
            token: token_hash(&token),
            created_at: Timestamp::now().millis(),
        };
        self.store.commit(Effect::Guest(guest).into()).await.map_err(conflict_is_name_taken)?;
        Ok(Session::new(Player::new(Some(id), name, true, None), token))
    }

    /// Gives a returning guest another name if someone has registered theirs since.
    pub(crate) async fn rename_if_taken(&self, account: &mut Account) -> Result<(), Error> {
        if account.password.is_none() && self.store.is_name_taken(&account.name).await? {
            let stem: String = account.name.chars().take(self.name_length - 5).collect();
            account.name = format!("{stem} {}", new_secret::<2>());
            self.store.rename(account.id, &account.name).await?;
            self.invalidations.catch_up().await;
        }
        Ok(())
    }

    /// Registers a new player, or else the guest who asks, who keeps their id, token and games.
    async fn register(
        &self,
        name: &str,
        password: String,
        is_engine: bool,
        caller: Caller,
    ) -> Result<Session, Error> {
        if caller.login.as_ref().is_some_and(|login| login.account.password.is_some()) {
            return refuse(
                ErrorCode::BadRequest,
                "you are registered already; log out to make another account",
            );
        }
        let name = names::check(name, self.name_length)?;
        if self.store.is_name_taken(&name).await? {
            return Err(names::taken().into());
        }
        self.limits.registrations.spend(caller.address)?;
        let hash = self.pool.run(move || hash_password(&password)).await??;
        let (id, token) = match caller.login {
            Some(login) => (login.account.id, login.token),
            None => self.limits.guests.spend(caller.address).map(|()| (Uuid::now_v7(), new_token()))?,
        };
        self.store
            .register(id, &name, &hash, is_engine, token_hash(&token))
            .await
            .map_err(conflict_is_name_taken)?;
        self.invalidations.catch_up().await;
        let mut player = Player::new(Some(id), name, false, None);
        player.engine = is_engine;
        Ok(Session::new(player, token))
    }

    /// Gives a new token. A password lets a member into a private server without its key.
    pub async fn log_in(&self, name: &str, password: String, from: Address) -> Result<Session, Error> {
        let wrong = || refuse(ErrorCode::Unauthorized, "the name or the password is wrong");
        self.limits.requests.spend(Spender::Address(from))?;
        names::check_length(name, names::LONGEST)?;
        self.spend_login(name, from)?;
        let account = self.store.account(&Who::Name(name.into())).await?;
        let hash = self.verify(account.as_ref(), password).await?;
        let Some((account, hash)) = account.zip(hash) else { return wrong() };
        if account.banned {
            return Err(banned().into());
        }
        let token = new_token();
        match self.store.add_token(account.id, &hash, token_hash(&token)).await? {
            true => Ok(Session::new(rows::player(&account), token)),
            false => wrong(),
        }
    }

    /// Ends a token, and closes its sockets.
    pub async fn log_out(&self, login: &Login) -> Result<(), Error> {
        self.store.remove_token(login.account.id, token_hash(&login.token)).await?;
        self.invalidations.catch_up().await;
        Ok(())
    }

    /// Changes the caller's password, and logs out their other tokens.
    pub async fn change_password(&self, caller: &Caller, old: String, new: String) -> Result<(), Error> {
        let Login { account, token } = caller.player()?;
        if account.password.is_none() {
            return refuse(ErrorCode::Forbidden, "a guest has no password; register first");
        }
        self.spend_login(&account.name, caller.address)?;
        if self.verify(Some(account), old).await?.is_none() {
            // Not `unauthorized`, which tells a client that its token is gone.
            return refuse(ErrorCode::Forbidden, "that is not your password");
        }
        let hash = self.pool.run(move || hash_password(&new)).await??;
        self.store.set_password(account.id, &hash, Some(token_hash(token)), &[]).await?;
        self.invalidations.catch_up().await;
        Ok(())
    }

    /// Sets a password with a key from a moderator, logs the player out everywhere else, and gives a new token.
    pub async fn reset_password(&self, reset: PasswordReset, from: Address) -> Result<Session, Error> {
        let PasswordReset { key, new_password, .. } = reset;
        self.limits.all_logins.spend(from)?;
        // First, so that a password that is too short does not use the key up.
        let hash = self.pool.run(move || hash_password(&new_password)).await??;
        let Some(id) =
            self.store.take_password_reset(token_hash(key.trim()), Timestamp::now().millis()).await?
        else {
            return refuse(
                ErrorCode::Unauthorized,
                "that link has been used, or is over a day old; ask a moderator for another",
            );
        };
        let token = new_token();
        self.store.set_password(id, &hash, None, &[]).await?;
        self.invalidations.catch_up().await;
        match self.store.add_token(id, &hash, token_hash(&token)).await? {
            true => Ok(Session::new(self.identify(&token).await?.player(), token)),
            false => Err(banned().into()),
        }
    }

    fn spend_login(&self, name: &str, from: Address) -> Result<(), Refusal> {
        // The name first, so that one person's attempts do not use up those of their address.
        self.limits.logins.spend((from, Sha256::digest(fold(name)).into()))?;
        self.limits.all_logins.spend(from)
    }

    /// The account's hash, if the password matches it.
    async fn verify(&self, account: Option<&Account>, password: String) -> Result<Option<String>, Error> {
        let hash = account.and_then(|account| account.password.clone());
        self.pool.run(move || is_password(&password, hash.as_deref()).then_some(hash).flatten()).await
    }
}

fn conflict_is_name_taken(error: hexhall_store::Error) -> Error {
    match error {
        hexhall_store::Error::Conflict(_) => names::taken().into(),
        error => error.into(),
    }
}
