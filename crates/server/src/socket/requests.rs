//! Answers a socket's requests. Those about games go to the hall.

use std::sync::Arc;

use hexhall_lobby::{Outbox as _, unavailable};
use hexhall_protocol::rest;
use hexhall_protocol::{Envelope, ErrorCode, Message, Refusal, Request, RequestId};

use super::registry::Badge;
use super::session::Session;
use crate::accounts::{token_hash, unknown_token};
use crate::gate::Gate;

fn bad(why: &str) -> Refusal {
    Refusal::new(ErrorCode::BadRequest, why)
}

impl Session {
    /// Answers a text frame, or a binary one, and tells whether the socket is over its rate.
    pub(super) async fn answer(&mut self, text: Option<&str>) -> bool {
        self.app.metrics.messages.inc();
        self.outbox.hold();
        let parsed = text
            .map_or_else(|| Err((None, bad("send JSON in text frames, not binary ones"))), Envelope::parse);
        let (id, request) = match parsed {
            Ok(Envelope { id, request }) => (id, Ok(request)),
            Err((id, refusal)) => (id, Err(refusal)),
        };
        let is_move = matches!(request, Ok(Request::Move { .. }));
        let allowed = self.rate.spend(is_move);
        let mut is_flooding = allowed.is_err();
        let outcome = match allowed.and(request) {
            Ok(request) => self.carry_out(&request).await,
            Err(refusal) => Err(refusal),
        };
        match (outcome, id) {
            (Ok(()), None) => {}
            (Ok(()), Some(id)) => self.outbox.send(&Message::Ok { id }),
            (Err(refusal), id) => {
                is_flooding |= is_move && self.rate.spend(false).is_err();
                self.outbox.send(&self.refusal(id, refusal));
            }
        }
        self.greeted(!is_move);
        is_flooding
    }

    pub(super) fn refusal(&self, id: Option<RequestId>, refusal: Refusal) -> Message {
        self.app.metrics.refused(refusal.code);
        Message::Error { id, refusal }
    }

    async fn carry_out(&mut self, request: &Request) -> Result<(), Refusal> {
        if let Request::Hello { name, token, key } = request {
            return Box::pin(self.hello(name.as_deref(), token.as_deref(), key.as_deref())).await;
        }
        if let Some((badge, _)) = &self.badge {
            match request {
                Request::Create { .. } => self.app.limits.games.spend(badge.player)?,
                Request::Chat { .. } => self.app.limits.chat.spend(badge.player)?,
                _ => {}
            }
            // A move shows no name.
            let changed =
                if matches!(request, Request::Move { .. }) { None } else { badge.changed.lock().take() };
            if let Some(player) = changed {
                Box::pin(self.visitor.identify(*player)).await;
            }
        } else if self.app.gate.is_private() {
            return Err(Gate::closed());
        }
        if matches!(request, Request::Ping {}) { Ok(()) } else { self.visitor.handle(request).await }
    }

    async fn hello(
        &mut self,
        name: Option<&str>,
        token: Option<&str>,
        key: Option<&str>,
    ) -> Result<(), Refusal> {
        let app = self.app.clone();
        if self.badge.as_ref().is_some_and(|(badge, _)| token.map(token_hash) != Some(badge.token)) {
            return Err(bad("this socket has said `hello` already; open another to be someone else"));
        }
        let notices_before = app.notices.position();
        let (rest::Session { player, token }, games) = match (token, name) {
            (Some(token), _) => {
                let mut login = app.identify(token).await?.ok_or_else(unknown_token)?;
                app.yield_name(&mut login.account).await?;
                let games = app.store.open_games(login.account.id).await.map_err(unavailable)?;
                (rest::Session { player: login.account.player, token: login.token }, games)
            }
            (None, name) => {
                app.gate.check(key, self.address)?;
                let name = name.ok_or_else(|| bad("`hello` needs a `name` or a `token`"))?;
                (app.add_guest(name, self.address).await?, Vec::new())
            }
        };
        let id = player.id.unwrap_or_default();
        if self.badge.is_none() {
            let place = app.limits.player_sockets.take(id)?;
            let badge = Arc::new(Badge {
                player: id,
                token: token_hash(&token),
                outbox: self.outbox.clone(),
                changed: None.into(),
            });
            app.sockets.add_badge(badge.clone());
            self.badge = Some((badge, place));
        }
        self.outbox.send(&Message::Welcome { player: player.clone(), token, games });
        self.visitor.identify(player).await;
        // A ban that came during the lookup did not find this socket.
        if app.notices.position() != notices_before {
            let _ = app.sockets.recheck(&app.store, id).await;
        }
        Ok(())
    }
}
