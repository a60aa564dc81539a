//! Tokens, keys and passwords.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_store::TokenHash;
use sha2::{Digest, Sha256};

const TOKEN_BYTES: usize = 32;
const PASSWORD_LENGTH: std::ops::RangeInclusive<usize> = 8..=256;

/// This many random bytes, in hexadecimal. It panics if the system has no randomness, as then no secret could
/// be kept.
pub(crate) fn new_secret<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    hex::encode(bytes)
}

pub(crate) fn new_token() -> String {
    new_secret::<TOKEN_BYTES>()
}

pub(crate) fn looks_like_token(text: &str) -> bool {
    text.len() == 2 * TOKEN_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn token_hash(token: &str) -> TokenHash {
    TokenHash(Sha256::digest(token).into())
}

/// The argon2id hash of a new password, which takes some tens of milliseconds.
pub(crate) fn hash_password(password: &str) -> Result<String, Refusal> {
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

/// It takes as long without a hash, so that the time does not show who has an account.
pub(crate) fn is_password(password: &str, hash: Option<&str>) -> bool {
    match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => {
            std::hint::black_box(Argon2::default().hash_password(password.as_bytes())).is_ok_and(|_| false)
        }
    }
}
