//! Tokens, keys and passwords.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_store::TokenHash;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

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
    if !PASSWORD_LENGTH.contains(&password.chars().take(PASSWORD_LENGTH.end() + 1).count()) {
        return Err(bad(format!(
            "a password has {} to {} characters",
            PASSWORD_LENGTH.start(),
            PASSWORD_LENGTH.end()
        )));
    }
    Argon2::default()
        .hash_password(normalize(password).as_bytes())
        .map(|hash| hash.to_string())
        .map_err(|error| bad(error.to_string()))
}

/// So that a password is the same from any keyboard.
fn normalize(password: &str) -> String {
    password.chars().take(4 * PASSWORD_LENGTH.end()).nfkc().collect()
}

/// Hashes that version 0.1 stored are of the password as it was typed.
pub(crate) fn is_password(password: &str, hash: Option<&str>) -> bool {
    let normalized = normalize(password);
    matches(&normalized, hash) || (normalized != password && matches(password, hash))
}

/// It takes as long without a hash, so that the time does not show who has an account.
fn matches(password: &str, hash: Option<&str>) -> bool {
    match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => {
            std::hint::black_box(Argon2::default().hash_password(password.as_bytes())).is_ok_and(|_| false)
        }
    }
}

#[cfg(test)]
#[test]
fn a_password_matches_in_any_normal_form_and_an_old_hash_as_it_was_typed() {
    let (composed, decomposed) = ("caf\u{e9} au lait", "cafe\u{301} au lait");
    let new = hash_password(decomposed).unwrap();
    assert!(is_password(composed, Some(&new)) && is_password(decomposed, Some(&new)));
    assert!(!is_password("cafe au lait", Some(&new)));
    let old = Argon2::default().hash_password(decomposed.as_bytes()).unwrap().to_string();
    assert!(is_password(decomposed, Some(&old)));
}
