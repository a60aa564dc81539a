//! Tells the user what the server said.

use hexhall_protocol::{Army, Channel, Message, Position, Seat, Status};

use super::command::offer_name;
use super::view::View;
use crate::text::{BOLD, PLAIN, Text};

/// What was last told, so that only changes are.
#[derive(Default)]
pub struct Commentary {
    /// The seats that have lost their connection.
    away: Vec<Seat>,
    connected: Vec<Seat>,
    owners: Vec<Option<Seat>>,
}

impl Commentary {
    /// `view` already includes the message.
    pub fn tell(&mut self, text: &mut Text, view: &View, message: &Message) {
        let mut say = |line: String| _ = text.line(PLAIN, line);
        match message {
            Message::State { .. } if view.state.summary.status == Status::Waiting => {
                view.players(text);
                view.status(text);
            }
            Message::State { .. } => view.game(text),
            Message::Joined { seat, player, .. } => {
                say(format!("{} takes seat {seat}.", player.name));
                if view.state.start.is_some() && view.state.summary.seats.iter().all(Option::is_some) {
                    view.status(text);
                }
            }
            Message::Left { seat, player, .. } => {
                say(format!("{} is no longer in seat {seat}.", player.name))
            }
            Message::Started { .. } => view.game(text.line(BOLD, "The game begins.")),
            Message::TookBack { .. } => view.game(text.line(PLAIN, "The takeback is agreed.")),
            Message::Moved { seat, text: mv, turn, .. } => {
                let deed = match mv.split_once(':') {
                    Some(("resign", _)) => "resigns".into(),
                    Some(("timeout", _)) => "is out of time".into(),
                    _ => format!("plays {mv}"),
                };
                say(format!("{} {deed}.", view.name(*seat)));
                self.handovers(text, view);
                // Otherwise `ended` comes next, and draws the board.
                if turn.is_some() {
                    view.game(text);
                }
            }
            Message::Ended { .. } if view.state.moves.is_empty() => view.status(text),
            Message::Ended { .. } => view.game(text),
            Message::Offered { seat, what, .. } => {
                let (name, offer) = (view.name(*seat), offer_name(*what));
                text.line(BOLD, format_args!("{name} offers: {offer}."));
                let offering = view.state.offers.get(what);
                if view.seat.is_some_and(|own| offering.is_some_and(|seats| !seats.contains(&own))) {
                    text.add(PLAIN, format_args!(" Type {offer} to agree, or decline."));
                }
            }
            Message::Declined { seat, what, .. } => {
                say(format!("{} declines: {}.", view.name(*seat), offer_name(*what)));
            }
            Message::Paused { .. } => view.pause(text),
            Message::Resumed { .. } => view.game(text.line(BOLD, "The game goes on.")),
            Message::Arrived { seat, .. } => say(format!("{} has come.", view.name(*seat))),
            Message::Proposed { seat, player, .. } => {
                say(format!(
                    "It is proposed that {} take over seat {seat}. Players type replace to agree, or decline.",
                    player.name
                ));
            }
            Message::Replaced { seat, .. } => {
                view.game(text.line(BOLD, format_args!("{} takes over seat {seat}.", view.name(*seat))));
            }
            Message::Plan { lines, .. } if lines.is_empty() => say("You have no plan.".into()),
            Message::Plan { lines, .. } => {
                for line in lines {
                    text.line(PLAIN, "Planned:").wrapped(line);
                }
            }
            Message::ChatDeleted { .. } => say("A moderator has deleted a line of the chat.".into()),
            Message::Claimed { seat, .. } => {
                say(format!("{} claims against the absent player.", view.name(*seat)))
            }
            Message::Chat { player, text: line, channel, .. } => {
                let role = if *channel == Channel::Watchers { "watcher" } else { "chat" };
                text.line(BOLD, format_args!("[{role}] {}: ", player.name)).add(PLAIN, line);
            }
            Message::Presence { connected, .. } => self.presence(text, view, connected),
            Message::Clocks { .. } => {
                view.players(text.line(PLAIN, "The time lost to an outage is given back."))
            }
            _ => {}
        }
        if let Position::Chexs(position) = &view.state.position {
            self.owners = position.armies.iter().map(|army| army.owner).collect();
        }
    }

    fn handovers(&self, text: &mut Text, view: &View) {
        let Position::Chexs(position) = &view.state.position else { return };
        for ((army, before), number) in position.armies.iter().zip(&self.owners).zip((0..6).map(Army)) {
            if army.owner != *before {
                let fate =
                    army.owner.map_or("is abandoned".into(), |seat| format!("goes to {}", view.name(seat)));
                text.line(BOLD, format_args!("The {} army {fate}.", number.colour()));
            }
        }
    }

    fn presence(&mut self, text: &mut Text, view: &View, connected: &[Seat]) {
        if view.state.summary.status == Status::Playing {
            for seat in self.away.extract_if(.., |seat| connected.contains(seat)) {
                text.line(PLAIN, format_args!("{} is back.", view.name(seat)));
            }
            for seat in self.connected.iter().filter(|seat| !connected.contains(seat)) {
                text.line(PLAIN, format_args!("{} has disconnected.", view.name(*seat)));
                self.away.push(*seat);
            }
        }
        self.connected = connected.to_vec();
    }
}
