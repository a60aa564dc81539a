//! The examples in the crates' READMEs.

#[test]
fn rules() -> Result<(), Box<dyn std::error::Error>> {
    use hexhall_rules::{Game, Reason, Rules, Seat};

    let mut hex = Game::new(&Rules::hex(2))?;
    hex.play(hex.parse("a1")?)?;

    // A refused move changes nothing, and says why in a player's words.
    let refusal = hex.play(hex.parse("A1")?).unwrap_err();
    assert_eq!(refusal.to_string(), "a1 is taken");

    hex.play(hex.parse("b1")?)?;
    hex.play(hex.parse("a2")?)?;
    let outcome = hex.outcome().unwrap();
    assert_eq!((outcome.reason, outcome.winner), (Reason::Connection, Some(Seat(0))));

    let mut chexs = Game::new(&Rules::chexs(3))?;
    assert_eq!(chexs.legal().len(), 24);
    chexs.play(chexs.parse("e2-f5")?)?;
    chexs.play(chexs.parse("resign:1")?)?;
    assert_eq!(chexs.turn(), Some(Seat(2)));
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn protocol() {
    use hexhall_protocol::{Envelope, Request};

    let envelope = Envelope::parse(r#"{"type":"move","move":"f6","id":7}"#).unwrap();
    assert!(matches!(envelope.request, Request::Move { text, .. } if text == "f6"));
}

mod client {
    use hexhall_client::protocol::Rules;
    use hexhall_client::{Client, Error, Identity};

    async fn play() -> Result<(), Error> {
        let mut client = Client::connect("http://127.0.0.1:8080", Identity::guest("ann")).await?;
        let game = client.create(Rules::hex(11)).await?.summary;
        println!("join me: {}", game.code);

        while client.state(game.id).is_some_and(|state| !state.summary.status.is_over()) {
            if client.is_my_turn(game.id) {
                let first = client.legal_moves(game.id).remove(0);
                client.play(game.id, &first).await?;
            }
            client.next().await?;
        }
        Ok(())
    }
}
