//! Plays random moves in one game of Hex or Chexs.
//!
//! `cargo run -p hexhall-client --example random_bot -- http://127.0.0.1:8080 [CODE]`

use hexhall_client::protocol::{ErrorCode, Rules};
use hexhall_client::{Client, Identity};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let server = args.next().ok_or("give the server's address, and a game's code to join")?;
    play(&server, args.next().as_deref()).await
}

/// Joins the game with this code, or else creates one, and plays it to its end.
pub async fn play(server: &str, code: Option<&str>) -> Result<(), Box<dyn std::error::Error>> {
    let mut client = Client::connect(server, Identity::guest("Random")).await?;
    let game = match code {
        Some(code) => client.join(code).await?.summary,
        None => client.create(Rules::hex(11)).await?.summary,
    };
    println!("seated in {}", game.code);

    loop {
        client.next().await?;
        let summary = &client.state(game.id).ok_or("the game is gone")?.summary;
        if summary.status.is_over() {
            println!("{:?}", summary.result);
            return Ok(());
        }
        while client.is_my_turn(game.id) {
            let mv = fastrand::choice(client.legal_moves(game.id)).ok_or("no legal move")?;
            let Err(error) = client.play_confirmed(game.id, &mv).await else { break };
            match error.code() {
                // The game moved on first, and `next` will tell how.
                Some(ErrorCode::Stale | ErrorCode::GameOver | ErrorCode::NotSeated) => break,
                Some(ErrorCode::RateLimited) => tokio::time::sleep(std::time::Duration::from_secs(1)).await,
                _ => return Err(error.into()),
            }
        }
    }
}
