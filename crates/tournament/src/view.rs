//! A tournament as others see it.

use hexhall_protocol::tournament::{
    self as wire, Act, Bye, EntrantStatus, Standing, TournamentGame, TournamentSummary,
};
use hexhall_protocol::{Player, Status, Timestamp, Uuid};

use crate::event::{Event, Who, Withdrawal};
use crate::standings::{Line, POINT};
use crate::state::{Pairing, Progress, Tournament};

const GAMES_SHOWN: usize = 3_000;

fn points(units: u32) -> f64 {
    f64::from(units) / f64::from(POINT)
}

impl Event {
    /// Who did what, if this is an act of an organiser or a moderator.
    pub(crate) fn act(&self) -> Option<(Uuid, &'static str)> {
        match *self {
            Self::Withdrew { why: Withdrawal::RemovedBy(by), .. } => Some((by, "remove")),
            Self::Corrected { by, .. } => Some((by, "correct")),
            Self::Replayed { by, .. } => Some((by, "replay")),
            Self::Paused { by } => Some((by, "pause")),
            Self::Resumed { by } => Some((by, "resume")),
            Self::Cancelled { by } => Some((by?, "cancel")),
            _ => None,
        }
    }
}

impl Tournament {
    /// The ids of the people whom [`view`](Self::view) names.
    pub fn people(&self) -> Vec<Uuid> {
        let entrants = self.entrants.iter().filter_map(|entrant| entrant.who.person());
        entrants.chain(self.acts.iter().filter_map(|entry| Some(entry.event.act()?.0))).collect()
    }

    /// Everything about it at this time.
    pub fn view(
        &self,
        mut summary: TournamentSummary,
        player: &dyn Fn(Who) -> Player,
        now: Timestamp,
    ) -> wire::Tournament {
        summary.rounds = self.rounds();
        let mut view = wire::Tournament::new(summary);
        (view.check_in_at, view.started_at, view.ends_at) =
            (self.settings.check_in_at(), self.started_at, self.ends_at());
        (view.paused, view.open, view.tie_breaks) =
            (self.is_paused, self.is_open(now), self.settings.tie_breaks().to_vec());
        view.standings = self.standings().iter().map(|line| self.standing(line, player)).collect();
        let first_shown = self.pairings.len().saturating_sub(GAMES_SHOWN);
        let shown = self
            .pairings
            .iter()
            .enumerate()
            .filter(|(index, pairing)| *index >= first_shown || pairing.is_open());
        view.games = shown.filter_map(|(index, pairing)| self.game(index, pairing)).collect();
        for table in &self.tables {
            let forfeits = table.pairings.clone().chain(table.decider).filter_map(|pairing| {
                match self.pairings[pairing].progress {
                    Progress::Forfeited(left) => Some((left?, POINT)),
                    _ => None,
                }
            });
            let bye = |(entrant, gained)| Bye::new(table.round, table.number, entrant as u32, points(gained));
            view.byes.extend(self.bye(table).into_iter().chain(forfeits).map(bye));
        }
        for entry in &self.acts {
            let (removed, game) = match entry.event {
                Event::Withdrew { entrant, .. } => (Some(player(self.entrants[entrant].who)), None),
                Event::Corrected { pairing, .. } => (None, self.pairings[pairing].game()),
                Event::Replayed { game, .. } => (None, Some(game)),
                _ => (None, None),
            };
            let act = |(by, action): (Uuid, &str)| {
                Act::new(entry.at, player(Who::Person(by)), action.into(), removed, game)
            };
            view.acts.extend(entry.event.act().map(act));
        }
        view
    }

    fn standing(&self, line: &Line, player: &dyn Fn(Who) -> Player) -> Standing {
        let entrant = &self.entrants[line.entrant];
        let status = match entrant.withdrawal {
            Some(Withdrawal::Own) => EntrantStatus::Withdrawn,
            Some(Withdrawal::Absent) => EntrantStatus::Absent,
            Some(Withdrawal::RemovedBy(_)) => EntrantStatus::Removed,
            None if self.status == Status::Waiting && !entrant.is_checked_in => EntrantStatus::NotCheckedIn,
            None if line.stage > 0 && line.stage.is_multiple_of(2) => EntrantStatus::KnockedOut,
            None => EntrantStatus::In,
        };
        let tie_breaks =
            line.tie_breaks.iter().map(|value| *value as f64 / f64::from(POINT * POINT)).collect();
        Standing::new(
            line.entrant as u32,
            player(entrant.who),
            line.rank,
            points(line.points),
            tie_breaks,
            line.games,
            status,
        )
    }

    fn game(&self, index: usize, pairing: &Pairing) -> Option<TournamentGame> {
        let (table, entrants) = (
            &self.tables[pairing.table],
            Vec::from_iter(pairing.seats.iter().map(|entrant| *entrant as u32)),
        );
        let mut game =
            TournamentGame::new(pairing.game()?, table.round, table.number, entrants, Status::Playing);
        game.decider = table.decider == Some(index);
        match &pairing.progress {
            Progress::Over(_, result) if result.ranks.is_empty() => game.status = Status::Aborted,
            Progress::Over(_, result) => {
                game.status = Status::Finished;
                game.points =
                    Some(pairing.seats.iter().map(|entrant| points(pairing.points_of(*entrant))).collect());
                game.no_shows = result
                    .no_shows
                    .iter()
                    .filter_map(|seat| game.entrants.get(usize::from(*seat)).copied())
                    .collect();
            }
            _ => {}
        }
        Some(game)
    }
}
