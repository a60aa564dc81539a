//! The access key of a private server, and the refusals of those who may not come in.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hexhall_protocol::{ErrorCode, Refusal};
use parking_lot::{Mutex, RwLock};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::address::Address;
use crate::limits::too_soon;
use crate::secrets::looks_like_token;

const ROUND: Duration = Duration::from_secs(60);

pub(crate) struct AccessKey {
    /// Hashes are compared, so that not even the key's length shows in the time taken.
    key: RwLock<Option<[u8; 32]>>,
    most_guesses: u32,
    /// When this round began, and each address's wrong guesses in it. A rate limiter would not do, as
    /// right guesses must be free, and yet be refused once the wrong ones are used up.
    guesses: Mutex<(Instant, HashMap<Address, u32>)>,
}

impl AccessKey {
    pub fn new(key: Option<&str>, most_guesses: u32) -> Self {
        let this = Self {
            key: RwLock::default(),
            most_guesses,
            guesses: Mutex::new((Instant::now(), HashMap::new())),
        };
        this.replace(key);
        this
    }

    pub fn replace(&self, key: Option<&str>) {
        *self.key.write() = key.map(|key| Sha256::digest(key).into());
    }

    pub fn is_private(&self) -> bool {
        self.key.read().is_some()
    }

    /// Lets in anyone on a public server, and on a private one whoever has the key.
    pub fn check(&self, guess: Option<&str>, from: Address) -> Result<(), Refusal> {
        let Some(key) = *self.key.read() else { return Ok(()) };
        let Some(guess) = guess else { return Err(needs_key()) };
        let mut guesses = self.guesses.lock();
        if guesses.0.elapsed() > ROUND {
            *guesses = (Instant::now(), HashMap::new());
        }
        if guesses.1.get(&from).is_some_and(|wrong| *wrong >= self.most_guesses) {
            let why = "too many wrong keys from your address; wait a minute";
            return Err(too_soon(why, ROUND.saturating_sub(guesses.0.elapsed())));
        }
        if Sha256::digest(guess.trim())[..].ct_eq(&key).into() {
            return Ok(());
        }
        // A script whose token has been logged out must not lock its neighbours out.
        if !looks_like_token(guess) {
            let wrong = guesses.1.entry(from).or_default();
            *wrong += 1;
            if *wrong == self.most_guesses {
                tracing::warn!(address = %from, "too many wrong keys; no key works from this address for up to a minute");
            }
        }
        Err(Refusal::new(
            ErrorCode::Unauthorized,
            "that is not this server's access key, or a token that it knows",
        ))
    }
}

pub(crate) fn needs_key() -> Refusal {
    Refusal::new(ErrorCode::Unauthorized, "this server is private; you need its access key or an invite link")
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

pub(crate) fn muted() -> Refusal {
    Refusal::new(ErrorCode::Forbidden, "a moderator has muted you")
}
