//! A network that can fail, between a client and the server.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Up,
    LosingRequests,
    LosingAnswers,
    Down,
}

pub struct Relay {
    pub url: String,
    server: Arc<Mutex<String>>,
    link: watch::Sender<Link>,
    /// How many times a loss has happened.
    losses: watch::Sender<u32>,
    connections: watch::Sender<u32>,
}

impl Relay {
    pub async fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let relay = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            server: Arc::default(),
            link: watch::Sender::new(Link::Up),
            losses: watch::Sender::new(0),
            connections: watch::Sender::new(0),
        };
        relay.aim(server);
        let (server, link, losses, connections) =
            (relay.server.clone(), relay.link.clone(), relay.losses.clone(), relay.connections.clone());
        tokio::spawn(async move {
            while let Ok((mut near, _)) = listener.accept().await {
                let address = server.lock().unwrap().clone();
                let (link, losses, connections) = (link.subscribe(), losses.clone(), connections.clone());
                if *link.borrow() == Link::Down {
                    continue;
                }
                connections.send_modify(|count| *count += 1);
                tokio::spawn(async move {
                    if let Ok(mut far) = TcpStream::connect(address).await {
                        let ((from_near, to_near), (from_far, to_far)) = (near.split(), far.split());
                        let mut down = link.clone();
                        tokio::select! {
                            _ = carry(from_near, to_far, Link::LosingRequests, &link, &losses) => {}
                            _ = carry(from_far, to_near, Link::LosingAnswers, &link, &losses) => {}
                            _ = down.wait_for(|link| *link == Link::Down) => {}
                        }
                    }
                    connections.send_modify(|count| *count -= 1);
                });
            }
        });
        relay
    }

    pub fn aim(&self, server: &str) {
        *self.server.lock().unwrap() = server.trim_start_matches("http://").into();
    }

    /// Going down returns once every connection is closed.
    pub async fn set(&self, link: Link) {
        self.link.send_replace(link);
        if link == Link::Down {
            self.connections.subscribe().wait_for(|count| *count == 0).await.unwrap();
        }
    }

    /// Waits until something has been lost, and then breaks the connections.
    pub async fn break_after_a_loss(&self) {
        self.losses.subscribe().wait_for(|count| *count > 0).await.unwrap();
        self.set(Link::Down).await;
        self.losses.send_replace(0);
    }
}

async fn carry(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    lossy: Link,
    link: &watch::Receiver<Link>,
    losses: &watch::Sender<u32>,
) -> std::io::Result<()> {
    let mut buffer = [0; 4096];
    loop {
        match from.read(&mut buffer).await? {
            0 => return Ok(()),
            _ if *link.borrow() == lossy => losses.send_modify(|count| *count += 1),
            length => to.write_all(&buffer[..length]).await?,
        }
    }
}
