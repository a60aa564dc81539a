//! Checks, handovers, departures and draws, step by step as the rules give them.

use std::collections::BTreeMap;

use hexhall_rules::{Army, ArmyPosition, ChexsPosition, Outcome, Piece, Reason, Seat};

use super::board::{At, Board, Man, cells, forward, name, plus};

#[derive(Clone)]
pub struct Referee {
    board: Board,
    armies: Vec<Standing>,
    turn: usize,
    quiet: u16,
    ranks: Vec<Option<u8>>,
    end: Option<Reason>,
}

#[derive(Clone)]
struct Standing {
    owner: Option<usize>,
    double_stepped: Option<At>,
    checked_by: Vec<usize>,
    contested: bool,
}

#[derive(Clone, Copy)]
pub struct Move {
    man: Man,
    to: At,
    victim: Option<At>,
    promotion: Option<Piece>,
}

impl Referee {
    pub fn load(setup: &ChexsPosition) -> Referee {
        let count = setup.armies.len();
        let named: BTreeMap<_, _> = cells(count).into_iter().map(|at| (name(count, at), at)).collect();
        let mut board = Board { armies: count, men: Vec::new() };
        let mut armies = Vec::new();
        for (army, written) in setup.armies.iter().enumerate() {
            for (cell, &piece) in &written.pieces {
                board.men.push(Man { at: named[cell], army, piece, unmoved: written.unmoved.contains(cell) });
            }
            armies.push(Standing {
                owner: written.owner.map(Seat::index),
                double_stepped: written.double_stepped.as_ref().map(|cell| named[cell]),
                checked_by: written.checked_by.iter().map(|seat| seat.index()).collect(),
                contested: written.contested,
            });
        }
        let (turn, quiet) = (setup.turn.unwrap().index(), setup.quiet);
        let mut referee = Referee { board, armies, turn, quiet, ranks: vec![None; count], end: None };
        let idle: Vec<_> = (0..count).filter(|&seat| referee.owned(seat, |_| true).is_empty()).collect();
        idle.iter().for_each(|&seat| referee.ranks[seat] = Some((count - idle.len() + 1) as u8));
        referee.update_checks();
        referee.start_turn();
        referee
    }

    /// The legal moves by their text, each with the armies that it loses.
    pub fn legal(&self) -> BTreeMap<String, (Move, Vec<Army>)> {
        let describe = |mv: Move| {
            let mut after = self.moved(mv);
            after.forfeit(self.turn, Reason::Mate, Standing::is_exposed);
            let lost = self.owned(self.turn, |_| true).into_iter();
            let lost = lost.filter(|&army| after.armies[army].owner != Some(self.turn));
            let letter = mv.promotion.map(|piece| piece.letter().to_lowercase().to_string());
            let text = self.name(mv.man.at) + &self.name(mv.to) + &letter.unwrap_or_default();
            (text, (mv, lost.map(|army| Army(army as u8)).collect()))
        };
        let mut allowed = if self.end.is_none() { self.allowed() } else { Vec::new() };
        if allowed.iter().any(|(_, freed)| !freed.is_empty()) {
            allowed.retain(|(_, freed)| !freed.is_empty());
        }
        allowed.into_iter().map(|(mv, _)| describe(mv)).collect()
    }

    pub fn play(&mut self, mv: Move) {
        *self = self.moved(mv);
        self.forfeit(self.turn, Reason::Mate, Standing::is_exposed);
        self.turn = (self.turn + 1) % self.armies.len();
        self.start_turn();
    }

    pub fn leave(&mut self, seat: usize, reason: Reason) {
        if self.seats_left() > 2 {
            self.forfeit(seat, reason, Standing::in_check);
            for army in self.owned(seat, |_| true) {
                self.board.men.retain(|man| man.army != army || man.piece != Piece::King);
                (self.armies[army].owner, self.armies[army].double_stepped) = (None, None);
            }
            self.quiet = 0;
            self.update_checks();
        }
        self.retire(seat, reason);
        self.start_turn();
    }

    /// Judges repetition, given the positions that stood before, and adds this one to them.
    pub fn recall(&mut self, earlier: &mut Vec<ChexsPosition>) {
        let now = ChexsPosition::new(Some(Seat(self.turn as u8)), 0, self.position().armies);
        let is_third = earlier.iter().filter(|&position| *position == now).count() >= 2;
        if is_third && matches!(self.end, None | Some(Reason::NoProgress)) && !self.draws_wait() {
            self.end = Some(Reason::Repetition);
        }
        earlier.push(now);
    }

    pub fn position(&self) -> ChexsPosition {
        let seat = |seat: usize| Seat(seat as u8);
        let write = |(army, standing): (usize, &Standing)| {
            let men = || self.board.men.iter().filter(move |man| man.army == army);
            let mut unmoved: Vec<_> = men().filter(|man| man.unmoved).map(|man| self.name(man.at)).collect();
            unmoved.sort();
            ArmyPosition::new(
                standing.owner.map(seat),
                men().map(|man| (self.name(man.at), man.piece)).collect(),
                unmoved,
                standing.double_stepped.map(|at| self.name(at)),
                standing.checked_by.iter().copied().map(seat).collect(),
                standing.contested,
            )
        };
        let armies = self.armies.iter().enumerate().map(write).collect();
        ChexsPosition::new(self.end.is_none().then_some(seat(self.turn)), self.quiet, armies)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let survivor = self.ranks.iter().position(Option::is_none).map(|seat| Seat(seat as u8));
        let ranks = self.ranks.iter().map(|rank| rank.unwrap_or(1)).collect();
        Some(Outcome::new(self.end?, survivor.filter(|_| self.seats_left() == 1), ranks, None))
    }

    fn start_turn(&mut self) {
        let mut skipped = 0;
        while self.end.is_none() {
            for army in self.owned(self.turn, |_| true) {
                self.armies[army].double_stepped = None;
            }
            let allowed = self.allowed();
            let mut mated = self.owned(self.turn, Standing::is_exposed);
            mated.retain(|army| allowed.iter().all(|(_, freed)| !freed.contains(army)));
            if !mated.is_empty() {
                self.hand_over(self.turn, &mated, Reason::Mate);
                continue;
            }
            if !allowed.is_empty() {
                return self.judge_draws();
            }
            if self.ranks[self.turn].is_none() {
                skipped += 1;
                if self.seats_left() == 2 || skipped >= self.seats_left() {
                    self.end = Some(Reason::Stalemate);
                }
            }
            self.turn = (self.turn + 1) % self.armies.len();
        }
    }

    fn judge_draws(&mut self) {
        let is_harmless = |man: &Man| man.piece == Piece::King || self.armies[man.army].owner.is_none();
        if self.board.men.iter().all(is_harmless) {
            self.end = Some(Reason::BareKings);
        } else if usize::from(self.quiet) >= 50 * self.seats_left() && !self.draws_wait() {
            self.end = Some(Reason::NoProgress);
        }
    }

    fn draws_wait(&self) -> bool {
        self.armies.iter().any(|army| army.is_exposed() && army.owner != Some(self.turn))
    }

    /// Each allowed move, with the armies whose kings it frees.
    fn allowed(&self) -> Vec<(Move, Vec<usize>)> {
        let own = self.owned(self.turn, |_| true);
        let judge = |mv: Move| {
            let after = self.shifted(mv);
            let mut freed = Vec::new();
            for &army in &own {
                let standing = &self.armies[army];
                let checked = after.besiegers(army).into_iter().any(|other| self.is_hostile(other));
                if checked && (!standing.in_check() || standing.contested && mv.man.army == army) {
                    return None;
                }
                freed.extend((standing.in_check() && !checked).then_some(army));
            }
            Some((mv, freed))
        };
        let men = self.board.men.iter().filter(|man| own.contains(&man.army));
        men.flat_map(|&man| self.moves_of(man)).filter_map(judge).collect()
    }

    fn moves_of(&self, man: Man) -> Vec<Move> {
        let is_pawn = man.piece == Piece::Pawn;
        let ahead = |army, from, steps| plus(from, forward(self.armies.len(), army, 0), steps);
        let mut landings = Vec::new();
        for to in self.board.attacks(man) {
            let in_passing = (0..self.armies.len())
                .filter(|&army| self.is_hostile(army))
                .find_map(|army| self.armies[army].double_stepped.filter(|&pawn| pawn == ahead(army, to, 1)));
            match self.board.man(to) {
                Some(other) if self.may_take(man, other) => landings.push((to, Some(to))),
                None if !is_pawn => landings.push((to, None)),
                None if in_passing.is_some() => landings.push((to, in_passing)),
                _ => {}
            }
        }
        if is_pawn {
            let path = (1..=1 + i32::from(man.unmoved)).map(|steps| ahead(man.army, man.at, steps));
            let is_free = |&to: &At| self.board.has(to) && self.board.man(to).is_none();
            landings.extend(path.take_while(is_free).map(|to| (to, None)));
            landings.push((man.at, None));
        }
        let mut moves = Vec::new();
        for (to, victim) in landings {
            let choices = if is_pawn { self.board.promotions(man.army, to) } else { Vec::new() };
            if choices.is_empty() && to != man.at {
                moves.push(Move { man, to, victim, promotion: None });
            }
            moves.extend(choices.into_iter().map(|piece| Move { man, to, victim, promotion: Some(piece) }));
        }
        moves
    }

    fn may_take(&self, man: Man, other: Man) -> bool {
        let army = &self.armies[other.army];
        other.piece != Piece::King
            && other.army != man.army
            && (army.owner != Some(self.turn) || army.contested)
    }

    fn shifted(&self, mv: Move) -> Board {
        let mut board = self.board.clone();
        board.men.retain(|man| man.at != mv.man.at && Some(man.at) != mv.victim);
        let piece = mv.promotion.unwrap_or(mv.man.piece);
        board.men.push(Man { at: mv.to, piece, unmoved: false, ..mv.man });
        board
    }

    fn moved(&self, mv: Move) -> Referee {
        let mut next = Referee { board: self.shifted(mv), ..self.clone() };
        let is_pawn = mv.man.piece == Piece::Pawn;
        for army in &mut next.armies {
            army.double_stepped.take_if(|pawn| Some(*pawn) == mv.victim);
        }
        if is_pawn && mv.to == plus(mv.man.at, forward(self.armies.len(), mv.man.army, 0), 2) {
            next.armies[mv.man.army].double_stepped = Some(mv.to);
        }
        next.quiet = if is_pawn || mv.victim.is_some() { 0 } else { self.quiet + 1 };
        next.update_checks();
        next
    }

    /// Hands over the seat's armies that pass the test, until none does.
    fn forfeit(&mut self, seat: usize, reason: Reason, test: fn(&Standing) -> bool) {
        while let lost @ [_, ..] = &self.owned(seat, test)[..] {
            self.hand_over(seat, lost, reason);
        }
    }

    fn hand_over(&mut self, seat: usize, armies: &[usize], reason: Reason) {
        for &army in armies {
            let army = &mut self.armies[army];
            (army.owner, army.double_stepped, army.contested) = (Some(army.checked_by[0]), None, true);
        }
        self.quiet = 0;
        self.update_checks();
        if self.owned(seat, |_| true).is_empty() {
            self.retire(seat, reason);
        }
    }

    fn retire(&mut self, seat: usize, reason: Reason) {
        self.ranks[seat] = self.ranks[seat].or(Some(self.seats_left() as u8));
        self.end = (self.seats_left() == 1).then_some(reason);
    }

    fn update_checks(&mut self) {
        let count = self.armies.len();
        for army in 0..count {
            let besiegers = self.board.besiegers(army).into_iter();
            let seats: Vec<_> = besiegers.filter_map(|other| self.armies[other].owner).collect();
            let Standing { owner, checked_by, contested, .. } = &mut self.armies[army];
            let checks = |seat: &usize| seats.contains(seat) && Some(*seat) != *owner;
            checked_by.retain(checks);
            for seat in (0..count).map(|later| (self.turn + later) % count).filter(checks) {
                if !checked_by.contains(&seat) {
                    checked_by.push(seat);
                }
            }
            *contested &= !checked_by.is_empty() && owner.is_some_and(|owner| seats.contains(&owner));
        }
        for seat in 0..count {
            if self.owned(seat, |army| !army.contested).is_empty() {
                self.owned(seat, |_| true).into_iter().for_each(|army| self.armies[army].contested = false);
            }
        }
    }

    fn owned(&self, seat: usize, test: fn(&Standing) -> bool) -> Vec<usize> {
        let passes = |army: &Standing| army.owner == Some(seat) && test(army);
        (0..self.armies.len()).filter(|&army| passes(&self.armies[army])).collect()
    }

    fn is_hostile(&self, army: usize) -> bool {
        self.armies[army].owner.is_some_and(|owner| owner != self.turn)
    }

    fn seats_left(&self) -> usize {
        self.ranks.iter().filter(|rank| rank.is_none()).count()
    }

    fn name(&self, at: At) -> String {
        name(self.armies.len(), at)
    }
}

impl Move {
    pub fn is_en_passant(&self) -> bool {
        self.victim.is_some_and(|victim| victim != self.to)
    }
}

impl Standing {
    fn in_check(&self) -> bool {
        !self.checked_by.is_empty()
    }

    fn is_exposed(&self) -> bool {
        self.in_check() && !self.contested
    }
}
