//! Guests, accounts, tokens and passwords.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use hexhall_lobby::unavailable;
use hexhall_protocol::rest::Session;
use hexhall_protocol::{ErrorCode, Player, Refusal, Uuid};
use hexhall_store::{Account, Error, TokenHash, Who, names};
use sha2::{Digest, Sha256};

use crate::app::App;
use crate::notices;
use crate::peer::Address;

const TOKEN_BYTES: usize = 32;
const PASSWORD_LENGTH: std::ops::RangeInclusive<usize> = 8..=256;

/// A player who has shown a token.
#[derive(Debug, Clone)]
pub(crate) struct Login {
    pub account: Account,
    pub token: String,
}

/// This many random bytes, in hexadecimal.
///
/// # Panics
/// If the system has no randomness, as then no secret could be kept.
pub fn new_secret<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    hex::encode(bytes)
}

/// The argon2id hash of a new password, which takes some tens of milliseconds.
pub fn hash_password(password: &str) -> Result<String, Refusal> {
    let bad = |why: String| Refusal::new(ErrorCode::BadRequest, why);
    if !PASSWORD_LENGTH.contains(&password.chars().count()) {
        return Err(bad(format!(
            "a password has {} to {} characters",
            PASSWORD_LENGTH.start(),
            PASSWORD_LENGTH.end()
        )));
    }
    Argon2::default()
        .hash_password(password.as_bytes())
        .map(|hash| hash.to_string())
        .map_err(|error| bad(error.to_string()))
}

pub(crate) fn looks_like_token(text: &str) -> bool {
    text.len() == 2 * TOKEN_BYTES
}

pub(crate) fn token_hash(token: &str) -> TokenHash {
    TokenHash(Sha256::digest(token).into())
}

pub(crate) fn banned() -> Refusal {
    Refusal::new(ErrorCode::Unauthorized, "you are banned from this server")
}

pub(crate) fn unknown_token() -> Refusal {
    Refusal::new(
        ErrorCode::Unauthorized,
        "this server does not know that token; log in, or come as a new guest",
    )
}

fn name_taken() -> Refusal {
    Refusal::new(
        ErrorCode::NameTaken,
        "that name, or one that looks just like it, is taken; choose another, or log in",
    )
}

impl App {
    /// The player whom a token stands for, if any. One who is banned is refused.
    pub async fn identify(&self, token: &str) -> Result<Option<Login>, Refusal> {
        match self.store.account_by_token(token_hash(token)).await.map_err(unavailable)? {
            Some(account) if account.banned => Err(banned()),
            account => Ok(account.map(|account| Login { account, token: token.to_owned() })),
        }
    }

    pub async fn add_guest(&self, name: &str, from: Address) -> Result<Session, Refusal> {
        let name = self.allowed_name(name)?;
        self.limits.guests.spend(from)?;
        let (id, token) = (Uuid::now_v7(), new_secret::<TOKEN_BYTES>());
        match self.store.add_guest(id, &name, token_hash(&token)).await {
            Ok(()) => Ok(Session { player: Player { id: Some(id), name, guest: true, bot: None }, token }),
            Err(Error::Conflict(_)) => Err(name_taken()),
            Err(error) => Err(unavailable(error)),
        }
    }

    /// Gives a returning guest another name if someone has registered theirs since.
    pub async fn yield_name(&self, account: &mut Account) -> Result<(), Refusal> {
        let player = &mut account.player;
        if player.guest && self.store.is_name_taken(&player.name).await.map_err(unavailable)? {
            let stem: String = player.name.chars().take(self.config.name_length as usize - 5).collect();
            player.name = format!("{stem} {}", new_secret::<2>());
            self.store.rename(account.id, &player.name).await.map_err(unavailable)?;
            notices::catch_up(self).await;
        }
        Ok(())
    }

    /// Registers a new player, or else the guest who asks, who keeps their id, token and games.
    pub async fn register(
        &self,
        name: &str,
        password: String,
        guest: Option<Login>,
        from: Address,
    ) -> Result<Session, Refusal> {
        if guest.as_ref().is_some_and(|login| !login.account.player.guest) {
            return Err(Refusal::new(
                ErrorCode::BadRequest,
                "you are registered already; log out to make another account",
            ));
        }
        let name = self.allowed_name(name)?;
        if self.store.is_name_taken(&name).await.map_err(unavailable)? {
            return Err(name_taken());
        }
        self.limits.all_logins.spend(from)?;
        let hash = self.pool.run(move || hash_password(&password)).await??;
        let (id, token) = match guest {
            Some(login) => (login.account.id, login.token),
            None => self.limits.guests.spend(from).map(|()| (Uuid::now_v7(), new_secret::<TOKEN_BYTES>()))?,
        };
        match self.store.register(id, &name, &hash, token_hash(&token)).await {
            Ok(()) => notices::catch_up(self).await,
            Err(Error::Conflict(_)) => return Err(name_taken()),
            Err(error) => return Err(unavailable(error)),
        }
        Ok(Session { player: Player { id: Some(id), name, guest: false, bot: None }, token })
    }

    pub async fn log_in(&self, name: &str, password: String, from: Address) -> Result<Session, Refusal> {
        let wrong = || Refusal::new(ErrorCode::Unauthorized, "the name or the password is wrong");
        self.spend_login(name, from)?;
        // Registered names are public, so it is no secret that an unknown one is refused sooner.
        let account =
            self.store.account(&Who::Name(name.into())).await.map_err(unavailable)?.ok_or_else(wrong)?;
        let hash = self.verify(&account, password).await?.ok_or_else(wrong)?;
        if account.banned {
            return Err(banned());
        }
        let token = new_secret::<TOKEN_BYTES>();
        let added = self.store.add_token(account.id, &hash, token_hash(&token)).await.map_err(unavailable)?;
        if added { Ok(Session { player: account.player, token }) } else { Err(wrong()) }
    }

    pub async fn log_out(&self, login: &Login) -> Result<(), Refusal> {
        self.store.remove_token(login.account.id, token_hash(&login.token)).await.map_err(unavailable)?;
        notices::catch_up(self).await;
        Ok(())
    }

    /// Changes the password, and logs out every other token.
    pub async fn change_password(
        &self,
        login: &Login,
        old: String,
        new: String,
        from: Address,
    ) -> Result<(), Refusal> {
        let account = &login.account;
        if account.player.guest {
            return Err(Refusal::new(ErrorCode::Forbidden, "a guest has no password; register first"));
        }
        self.spend_login(&account.player.name, from)?;
        // Not `unauthorized`, which tells a client that its token is gone.
        self.verify(account, old)
            .await?
            .ok_or_else(|| Refusal::new(ErrorCode::Forbidden, "that is not your password"))?;
        let hash = self.pool.run(move || hash_password(&new)).await??;
        self.store
            .set_password(account.id, &hash, Some(token_hash(&login.token)))
            .await
            .map_err(unavailable)?;
        notices::catch_up(self).await;
        Ok(())
    }

    fn spend_login(&self, name: &str, from: Address) -> Result<(), Refusal> {
        // The name first, so that one person's attempts do not use up those of their address.
        self.limits.logins.spend((from, Sha256::digest(names::fold(name)).into()))?;
        self.limits.all_logins.spend(from)
    }

    /// The account's hash, if the password matches it.
    async fn verify(&self, account: &Account, password: String) -> Result<Option<String>, Refusal> {
        let hash = account.password.clone();
        let matches = move |hash: &String| {
            PasswordHash::new(hash)
                .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        self.pool.run(move || hash.filter(matches)).await
    }

    fn allowed_name(&self, name: &str) -> Result<String, Refusal> {
        let name = names::check(name, self.config.name_length as usize)
            .map_err(|why| Refusal::new(ErrorCode::BadRequest, why))?;
        if names::is_reserved(&name) {
            return Err(name_taken());
        }
        Ok(name)
    }
}
