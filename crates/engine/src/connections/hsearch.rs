//! Anshelevich's H-search, which builds virtual connections from smaller ones.
//!
//! Two things keep it quick. Small carriers are used first, so the limited lists hold the best. And two
//! empty cells are joined only at short range: a long connection needs a side or a chain at one end.

use hexhall_rules::internal::Colour;

use super::Connection;
use super::carriers::Carriers;
use super::ends::{End, Ends};
use crate::bit_set::BitSet;
use crate::{Board, Cell};

/// The largest carrier of a connection between two empty cells.
const SHORT_RANGE: usize = 2;

/// A full connection, seen from one of its ends.
#[derive(Clone, Copy)]
struct Link<const W: usize> {
    far_end: End,
    carrier: BitSet<W>,
    /// The carrier, and the far end if that is an empty cell.
    cells: BitSet<W>,
}

/// The links from one end that have been through the AND rule.
#[derive(Clone, Default)]
struct Links<const W: usize> {
    to_solid: Vec<Link<W>>,
    to_near_cells: Vec<Link<W>>,
    to_far_cells: Vec<Link<W>>,
}

struct HSearch<const W: usize> {
    ends: Ends,
    /// For each pair of ends, a place in `carriers`, or 0 before it has one.
    places: Vec<u32>,
    carriers: Vec<Carriers<W>>,
    /// Full connections that wait for the AND rule, by the size of their carriers.
    waiting: Vec<Vec<(End, End, BitSet<W>)>>,
    smallest_waiting: usize,
    /// The connections between the sides, with their keys.
    found: Vec<(Option<Cell>, BitSet<W>)>,
    /// The cells that all of those need. The search is over when there are none.
    must_play: BitSet<W>,
}

/// Connections between a colour's sides. If it is to move, the search stops at the first.
pub fn search<const W: usize>(board: &Board, colour: Colour) -> Vec<Connection> {
    let mut ends = Ends::new(board, colour);
    let touching = std::mem::take(&mut ends.touching);
    let mut links = vec![Links::default(); ends.count()];
    let mut search = HSearch::<W> {
        places: vec![0; ends.count().pow(2)],
        ends,
        carriers: vec![Carriers::NONE],
        waiting: vec![Vec::new(); 64 * W + 1],
        smallest_waiting: 0,
        found: Vec::new(),
        must_play: BitSet::ALL,
    };
    touching.into_iter().for_each(|(first, second)| search.add_full(first, second, BitSet::EMPTY));
    while !search.must_play.is_empty()
        && (colour != board.to_move() || search.found.is_empty())
        && let Some((first, second, carrier)) = search.next_waiting()
    {
        for (middle, far_end) in [(first, second), (second, first)] {
            if !Ends::is_side(middle) {
                search.extend(middle, far_end, carrier, &mut links[middle]);
            }
        }
    }
    search.found.iter().map(|&(key, carrier)| Connection { key, carrier: carrier.to_cells() }).collect()
}

impl<const W: usize> HSearch<W> {
    fn next_waiting(&mut self) -> Option<(End, End, BitSet<W>)> {
        loop {
            match self.waiting.get_mut(self.smallest_waiting)?.pop() {
                None => self.smallest_waiting += 1,
                Some((first, second, carrier)) => {
                    // A smaller one may have replaced it.
                    if self.between(first, second).full.as_slice().contains(&carrier) {
                        return Some((first, second, carrier));
                    }
                }
            }
        }
    }

    /// The AND rule: two connections that meet at `middle` and share no cell make one. It is full if the
    /// middle is a chain, and otherwise a semi-connection whose key is the middle.
    fn extend(&mut self, middle: End, far_end: End, carrier: BitSet<W>, links: &mut Links<W>) {
        let far_cell = self.ends.empty_cell(far_end);
        let new =
            Link { far_end, carrier, cells: far_cell.map_or(carrier, |cell| carrier | BitSet::of(cell)) };
        let key = self.ends.empty_cell(middle);
        let key_cells = key.map_or(BitSet::EMPTY, BitSet::of);
        // A semi-connection between cells must leave room for the one that it will be combined with.
        let range = if key.is_some() { SHORT_RANGE - 2 } else { SHORT_RANGE };
        let is_near = carrier.len() <= range;
        let partners = match (far_cell, is_near) {
            (None, _) => [&links.to_solid[..], &links.to_near_cells, &links.to_far_cells],
            (Some(_), true) => [&links.to_solid[..], &links.to_near_cells, &[]],
            (Some(_), false) => [&links.to_solid[..], &[], &[]],
        };
        for (list, others) in partners.into_iter().enumerate() {
            let joins_two_cells = far_cell.is_some() && list > 0;
            for other in
                others.iter().filter(|other| other.cells.is_disjoint(new.cells) && other.far_end != far_end)
            {
                let joined = carrier | other.carrier;
                if joins_two_cells && joined.len() > range {
                    continue;
                }
                match key {
                    _ if Ends::is_side(far_end) && Ends::is_side(other.far_end) => {
                        self.add_found(key, joined | key_cells)
                    }
                    None => self.add_full(far_end, other.far_end, joined),
                    Some(_) => self.add_semi(far_end, other.far_end, joined | key_cells),
                }
            }
        }
        match (far_cell, is_near) {
            (None, _) => links.to_solid.push(new),
            (Some(_), true) => links.to_near_cells.push(new),
            (Some(_), false) => links.to_far_cells.push(new),
        }
    }

    fn add_found(&mut self, key: Option<Cell>, carrier: BitSet<W>) {
        if key.is_none() {
            (self.found, self.must_play) = (vec![(key, carrier)], BitSet::EMPTY);
        } else if !self.must_play.is_subset(carrier) {
            self.found.push((key, carrier));
            self.must_play = self.must_play & carrier;
        }
    }

    fn add_full(&mut self, first: End, second: End, carrier: BitSet<W>) {
        if self.between(first, second).add_full(carrier) {
            self.waiting[carrier.len()].push((first, second, carrier));
            self.smallest_waiting = self.smallest_waiting.min(carrier.len());
        }
    }

    fn add_semi(&mut self, first: End, second: End, carrier: BitSet<W>) {
        if let Some(full) = self.between(first, second).add_semi(carrier) {
            self.add_full(first, second, full);
        }
    }

    fn between(&mut self, first: End, second: End) -> &mut Carriers<W> {
        let place = &mut self.places[first.min(second) * self.ends.count() + first.max(second)];
        if *place == 0 {
            *place = self.carriers.len() as u32;
            self.carriers.push(Carriers::NONE);
        }
        &mut self.carriers[*place as usize]
    }
}
