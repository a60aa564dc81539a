//! The players. They have the same ids and names in every database, so the same requests find them.

use anyhow::Result;
use fastrand::Rng;
use futures_util::{StreamExt, TryStreamExt, stream};
use hexhall_protocol::{Player, Uuid};
use hexhall_store::{Effect, NewGuest, Store, TokenHash};

/// Played a great deal, long ago: the worst case for a search that starts from the newest game.
pub const RETIRED: u32 = 0;
/// Has the same few games at any size.
pub const RARE: u32 = 1;
/// The first of the rest, who play less and less.
pub const BUSIEST: u32 = 2;
/// Players below this have registered.
pub const REGISTERED: u32 = 200;
pub const NOBODY: u32 = u32::MAX;

pub fn id(number: u32) -> Uuid {
    Uuid::from_u128(Rng::with_seed(number.into()).u128(..))
}

pub fn name(number: u32) -> String {
    format!("player{number}")
}

pub fn player(number: u32) -> Player {
    Player::new(Some(id(number)), name(number), number >= REGISTERED, None)
}

/// One of the first `count`, by Zipf's law with its head flattened.
pub fn pick(rng: &mut Rng, count: u32) -> u32 {
    const HEAD: f64 = 20.0;
    let ratio = (f64::from(count - BUSIEST) + HEAD) / HEAD;
    BUSIEST + (HEAD * ratio.powf(rng.f64()) - HEAD) as u32
}

pub async fn add(store: &Store, count: u32) -> Result<()> {
    let add = async |number| {
        let token = TokenHash(std::array::from_fn(|_| fastrand::u8(..)));
        if number < REGISTERED {
            // No password has this hash, so nobody can log in.
            store.register(id(number), &name(number), "!", false, token).await
        } else {
            store
                .commit(
                    Effect::Guest(NewGuest { id: id(number), name: name(number), token, created_at: 0 })
                        .into(),
                )
                .await
        }
    };
    Ok(stream::iter(0..count).map(add).buffer_unordered(1000).try_collect().await?)
}
