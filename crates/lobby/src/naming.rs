//! The names that a game goes by: its id, its code, and its creator's nonce.

use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use hexhall_store::Store;
use sha2::{Digest, Sha256};

use crate::unavailable;

/// No 0, 1, I or O, which are misread.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 8;

/// A code that cannot be guessed, as an unlisted game needs.
pub(crate) fn new_code() -> String {
    // These bytes of a version 4 UUID have random low bits.
    Uuid::new_v4().as_bytes()[8..].iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

/// The id that `name` is, or is the code of. That an id has a game is only known once it is loaded.
pub(crate) async fn resolve(store: &Store, name: &str) -> Result<Uuid, Refusal> {
    let name = name.trim();
    if let Ok(id) = name.parse() {
        return Ok(id);
    }
    if name.len() != CODE_LENGTH || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(no_such_game());
    }
    store.game_by_code(&name.to_ascii_uppercase()).await.map_err(unavailable)?.ok_or_else(no_such_game)
}

pub(crate) fn no_such_game() -> Refusal {
    Refusal::new(ErrorCode::NotFound, "there is no game with that id or code")
}

/// A nonce of fixed size, whatever was sent. Each `purpose` has nonces of its own.
pub(crate) fn nonce(purpose: &str, content: &[u8]) -> String {
    format!("{purpose}:{}", hex::encode(&Sha256::digest(content)[..16]))
}
