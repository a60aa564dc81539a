//! What a Discord channel is told. Everything that a player wrote is escaped.

use hexhall_delivery::discord::escape;
use hexhall_protocol::club::WebhookEvent;
use hexhall_protocol::tournament::Tournament;
use hexhall_protocol::{Player, Rules, Status, Summary};

fn game_name(rules: &Rules) -> String {
    rules.size().map_or("Chexs".into(), |size| format!("Hex {size}×{size}"))
}

fn names<'a>(players: impl Iterator<Item = &'a Player>) -> String {
    Vec::from_iter(players.map(|player| escape(&player.name))).join(", ")
}

pub(super) fn of_game(event: WebhookEvent, game: &Summary, url: &str) -> String {
    let (name, players) = (game_name(&game.rules), names(game.seats.iter().flatten()));
    let news = match (event, &game.result) {
        (WebhookEvent::GameCreated, _) => "is waiting for players".into(),
        (WebhookEvent::GameStarted, _) => "has started".into(),
        (_, None) => "was called off".into(),
        (_, Some(result)) => match result.winner.and_then(|seat| game.seats.get(seat.index())?.as_ref()) {
            Some(winner) => format!("was won by {} ({})", escape(&winner.name), result.reason),
            None => "was drawn".into(),
        },
    };
    let with = if players.is_empty() { players } else { format!(" with {players}") };
    format!("A game of {name}{with} {news}.\n{url}/#game={}", game.code)
}

pub(super) fn of_tournament(event: WebhookEvent, tournament: &Tournament, url: &str) -> String {
    let summary = &tournament.summary;
    let winners = tournament
        .standings
        .iter()
        .filter(|standing| standing.rank == 1)
        .take(6)
        .map(|standing| &standing.player);
    let news = match (event, summary.starts_at) {
        (WebhookEvent::TournamentCreated, Some(at)) => {
            format!("is open for entries, and starts <t:{}:f>", at.millis() / 1000)
        }
        (WebhookEvent::TournamentCreated, None) => "is open for entries".into(),
        (WebhookEvent::TournamentStarted, _) => format!("has started, with {} players", summary.entrants),
        _ if summary.status == Status::Aborted => "was cancelled".into(),
        _ => format!("was won by {}", names(winners)),
    };
    format!(
        "The {} tournament “{}” {news}.\n{url}/#tournament={}",
        game_name(&summary.rules),
        escape(&summary.name),
        summary.id
    )
}
