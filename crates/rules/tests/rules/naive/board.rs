//! Cells, pieces and how they move, in cube coordinates.

use hexhall_rules::Piece::{self, Bishop, King, Knight, Pawn, Queen, Rook};

/// x grows to the right and y upward, and the three sum to zero.
pub type At = [i32; 3];

/// Clockwise from straight up.
const EDGES: [At; 6] = [[0, 1, -1], [1, 0, -1], [1, -1, 0], [0, -1, 1], [-1, 0, 1], [-1, 1, 0]];

#[derive(Clone, Copy, PartialEq)]
pub struct Man {
    pub at: At,
    pub army: usize,
    pub piece: Piece,
    pub unmoved: bool,
}

#[derive(Clone)]
pub struct Board {
    pub armies: usize,
    pub men: Vec<Man>,
}

pub fn plus(at: At, step: At, times: i32) -> At {
    std::array::from_fn(|axis| at[axis] + step[axis] * times)
}

fn radius(armies: usize) -> i32 {
    if armies <= 3 { 5 } else { 8 }
}

pub fn cells(armies: usize) -> Vec<At> {
    let r = radius(armies);
    let square = (-r..=r).flat_map(|x| (-r..=r).map(move |y| [x, y, -x - y]));
    square.filter(|at| at[2].abs() <= r).collect()
}

pub fn name(armies: usize, [x, y, _]: At) -> String {
    let r = radius(armies);
    let file = ('a'..='r').filter(|&file| file != 'j').nth((x + r) as usize).unwrap();
    format!("{file}{}", y - (-r).max(-r - x) + 1)
}

/// The army's forward step, turned clockwise by some sixths.
pub fn forward(armies: usize, army: usize, sixths: usize) -> At {
    let corners: [&[usize]; 5] = [&[0, 3], &[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4], &[0, 1, 2, 3, 4, 5]];
    EDGES[(corners[armies - 2][army] + sixths) % 6]
}

pub fn pawn_homes(armies: usize, army: usize) -> Vec<At> {
    let ahead = forward(armies, army, 0);
    let from_corner = |steps| plus([0; 3], ahead, steps - radius(armies));
    let wing = |side| (1..=3).map(move |out| plus(from_corner(3 - out), forward(armies, army, side), out));
    wing(1).chain(wing(5)).chain([from_corner(2), from_corner(3)]).collect()
}

impl Board {
    pub fn has(&self, at: At) -> bool {
        at.iter().all(|axis| axis.abs() <= radius(self.armies))
    }

    pub fn man(&self, at: At) -> Option<Man> {
        self.men.iter().copied().find(|man| man.at == at)
    }

    /// The cells that a piece attacks, whatever stands on them.
    pub fn attacks(&self, man: Man) -> Vec<At> {
        let edge = |n: usize| EDGES[n % 6];
        let diagonals: [At; 6] = std::array::from_fn(|n| plus(edge(n), edge(n + 1), 1));
        let (steps, slides) = match man.piece {
            King => (EDGES.to_vec(), false),
            Queen => ([EDGES, diagonals].concat(), true),
            Rook => (EDGES.to_vec(), true),
            Bishop => (diagonals.to_vec(), true),
            Knight => {
                ((0..6).flat_map(|n| [1, 5].map(|turn| plus(edge(n + turn), edge(n), 2))).collect(), false)
            }
            Pawn => ([1, 5].map(|side| forward(self.armies, man.army, side)).to_vec(), false),
        };
        let mut found = Vec::new();
        for step in steps {
            for at in (1..).map(|times| plus(man.at, step, times)).take_while(|&at| self.has(at)) {
                found.push(at);
                if !slides || self.man(at).is_some() {
                    break;
                }
            }
        }
        found
    }

    /// The other armies that attack this one's king.
    pub fn besiegers(&self, army: usize) -> Vec<usize> {
        let Some(king) = self.men.iter().find(|man| man.army == army && man.piece == King) else {
            return Vec::new();
        };
        let attacks_king = |man: &&Man| man.army != army && self.attacks(**man).contains(&king.at);
        self.men.iter().filter(attacks_king).map(|man| man.army).collect()
    }

    /// What a pawn of the army must choose from on reaching this cell.
    pub fn promotions(&self, army: usize, at: At) -> Vec<Piece> {
        if self.has(plus(at, forward(self.armies, army, 0), 1)) {
            return Vec::new();
        }
        let count = |piece| self.men.iter().filter(|man| man.army == army && man.piece == piece).count();
        let lacks = |&piece: &Piece| count(piece) < if piece == Queen { 1 } else { 2 };
        [Queen, Rook, Bishop, Knight].into_iter().filter(lacks).collect()
    }
}
