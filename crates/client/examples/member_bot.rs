//! Stays connected, accepts every invitation, and plays random moves in all its games at once.
//!
//! `cargo run -p hexhall-client --example member_bot -- http://127.0.0.1:8080 TOKEN [TOURNAMENT]`

use hexhall_client::protocol::{ErrorCode, Message, NoticeKind, Uuid};
use hexhall_client::{Client, Error, Identity};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let (server, token) = args.next().zip(args.next()).ok_or("give the server's address and a token")?;
    Ok(stay(&server, &token, args.next().map(|id| id.parse()).transpose()?).await?)
}

/// Plays until the server refuses the token.
pub async fn stay(server: &str, token: &str, tournament: Option<Uuid>) -> Result<(), Error> {
    let mut client = Client::connect(server, Identity::token(token)).await?;
    // The inbox is followed first, so that whatever these lists miss comes as a notice.
    client.follow_inbox(0).await?;
    let mut games = client.fetch_unfinished_games().await?;
    games.extend(client.invitations().await?.iter().map(|game| game.id));
    for game in games {
        report(client.join(&game.to_string()).await);
    }
    if let Some(tournament) = tournament {
        client.enter_tournament(tournament).await?;
    }

    loop {
        let message = client.next().await?;
        if let Message::Notice { notice, .. } = &message {
            match (notice.kind, notice.game, notice.tournament) {
                (NoticeKind::Invited | NoticeKind::Started, Some(game), _) => {
                    report(client.join(&game.to_string()).await);
                }
                (NoticeKind::Tournament, _, Some(id)) if notice.detail.as_deref() == Some("check_in") => {
                    report(client.enter_tournament(id).await);
                }
                _ => {}
            }
        }
        let Some(game) = message.game() else { continue };
        while let Some(mv) = fastrand::choice(client.legal_moves(game)).filter(|_| client.is_my_turn(game)) {
            match client.play_confirmed(game, &mv).await {
                Err(error) if error.code() == Some(ErrorCode::RateLimited) => {
                    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
                }
                played => {
                    report(played);
                    break;
                }
            }
        }
    }
}

/// Trouble in one game is no reason to leave the others.
fn report<T>(outcome: Result<T, Error>) {
    if let Err(error) = outcome {
        eprintln!("{error}");
    }
}
