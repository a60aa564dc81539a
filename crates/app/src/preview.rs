//! What a chat shows beside a link to a game.

use hexhall_lobby::Error;
use hexhall_protocol::{Rules, Status, Summary, Visibility};

use crate::address::Address;
use crate::app::App;

/// A game in a few words of plain text.
#[derive(Debug, Clone)]
pub struct Preview {
    /// Its players.
    pub title: String,
    /// Its kind, and how it stands.
    pub description: String,
}

impl App {
    /// `None` unless this is a public game on a public server.
    pub async fn preview(&self, name: &str, from: Address) -> Result<Option<Preview>, Error> {
        if self.is_private() {
            return Ok(None);
        }
        self.accounts.authenticate(None, from).await?;
        let game =
            self.history.view(self.history.find(name).await?, |room, _| room.summary().clone()).await?;
        Ok((game.visibility == Visibility::Public).then(|| describe(&game)))
    }
}

fn describe(game: &Summary) -> Preview {
    let names: Vec<&str> =
        game.seats.iter().map(|seat| seat.as_ref().map_or("?", |player| &player.name)).collect();
    let kind = match &game.rules {
        Rules::Hex(rules) => format!("Hex, {0} by {0}", rules.size),
        _ => format!("Chexs for {}", names.len()),
    };
    let standing = match (&game.result, game.status) {
        (Some(result), _) => match result.winner.and_then(|seat| names.get(seat.index())) {
            Some(winner) => format!("{winner} won"),
            None => "A draw".into(),
        },
        (_, Status::Waiting) => "Waiting for players".into(),
        (_, Status::Playing) => "Being played".into(),
        (_, Status::Aborted) => "Called off".into(),
        _ => "No result".into(),
    };
    Preview { title: names.join(" vs "), description: format!("{kind}. {standing}.") }
}
