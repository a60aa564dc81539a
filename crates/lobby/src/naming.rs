//! The names that a game goes by: its id, its code, and its creator's nonce.

use hexhall_protocol::{ErrorCode, Refusal, Timestamp, Uuid};
use hexhall_room::{GameName, Random};
use hexhall_store::{Store, new_game_id};
use sha2::{Digest, Sha256};

use crate::error::Error;

/// No 0, 1, I or O, which are misread.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 8;

/// The randomness of a server's rooms.
pub const RANDOM: Random = Random { seed: || fastrand::u64(..), game_name };

/// An id and a code that cannot be guessed, as an unlisted game needs.
fn game_name(at: Timestamp) -> GameName {
    // These bytes of a version 4 UUID have random low bits.
    let code = Uuid::new_v4().as_bytes()[8..]
        .iter()
        .map(|byte| char::from(ALPHABET[usize::from(byte % 32)]))
        .collect();
    GameName { id: new_game_id(at.millis()), code }
}

/// The id that `name` is, or is the code of. That an id has a game is only known once it is loaded.
pub async fn resolve(store: &Store, name: &str) -> Result<Uuid, Error> {
    let name = name.trim();
    if let Ok(id) = name.parse() {
        return Ok(id);
    }
    if name.len() != CODE_LENGTH || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(no_such_game());
    }
    store.game_by_code(&name.to_ascii_uppercase()).await?.ok_or_else(no_such_game)
}

/// For a name that no game has.
pub fn no_such_game() -> Error {
    Refusal::new(ErrorCode::NotFound, "there is no game with that id or code").into()
}

/// A nonce of fixed size, whatever was sent. Each `purpose` has nonces of its own. It is stored.
pub fn nonce(purpose: &str, content: &[u8]) -> String {
    format!("{purpose}:{}", hex::encode(&Sha256::digest(content)[..16]))
}
