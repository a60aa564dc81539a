//! Finds the imports that are copies of a game which the opening statistics already count.

use futures_util::future::try_join_all;
use hexhall_lobby::{Error, rows};
use hexhall_protocol::Uuid;
use hexhall_room::Room;
use hexhall_store::Append;
use hexhall_store::names::fold;

use super::Prepared;
use crate::history::History;

/// What tells one game of Hex from another.
pub(super) struct Fingerprint {
    play: (Option<u8>, Option<Vec<String>>, Option<u8>),
    /// The two names, the day, event, round and number. A copy, such as a link, may lack any of them.
    facts: [Option<String>; 6],
}

impl Fingerprint {
    pub fn of(room: &Room) -> Self {
        let (game, info) = (room.summary(), room.info());
        let name = |seat: usize| Some(fold(&game.seats.get(seat)?.as_ref()?.name));
        let winner = game.result.as_ref().and_then(|result| Some(result.winner?.0));
        Self {
            play: (game.rules.size(), room.opening(usize::MAX), winner),
            facts: [name(0), name(1), game.started_at.map(rows::day), info.event, info.round, info.number],
        }
    }

    fn matches(&self, other: &Self) -> bool {
        self.play == other.play
            && self.facts.iter().zip(&other.facts).all(|(a, b)| a.is_none() || b.is_none() || a == b)
    }
}

/// What is to be stored of these games, in which each copy names its original.
pub(super) async fn marked(history: &History, games: &[&Prepared]) -> Result<Vec<Append>, Error> {
    let stored = try_join_all(games.iter().map(|game| stored_original(history, game))).await?;
    let (mut appends, mut counted) = (Vec::new(), Vec::<&Prepared>::new());
    for (game, stored) in games.iter().zip(stored) {
        let mut append = game.append.clone();
        if let Some(opening) = append.listing.as_mut().and_then(|listing| listing.opening.as_mut()) {
            let earlier = counted.iter().find(|earlier| earlier.fingerprint.matches(&game.fingerprint));
            opening.original = stored.or(earlier.map(|earlier| earlier.append.game));
            counted.extend(opening.original.is_none().then_some(game));
        }
        appends.push(append);
    }
    Ok(appends)
}

async fn stored_original(history: &History, game: &Prepared) -> Result<Option<Uuid>, Error> {
    let listing = game.append.listing.as_deref();
    let Some((size, opening)) = listing.and_then(|listing| listing.size.zip(listing.opening.as_ref())) else {
        return Ok(None);
    };
    let names = [0, 1].map(|seat| game.fingerprint.facts[seat].as_deref());
    let likely = history.store.likely_originals(size, opening, game.append.head.plies, names).await?;
    if likely.is_empty() {
        return Ok(None);
    }
    let found = history.replay(likely, |room, _| (room.summary().id, Fingerprint::of(room))).await?;
    Ok(found
        .into_iter()
        .flatten()
        .find(|(_, fingerprint)| fingerprint.matches(&game.fingerprint))
        .map(|(id, _)| id))
}
