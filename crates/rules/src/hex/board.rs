//! The stones, kept as a union-find forest so that a win shows as the stone is placed.

use std::collections::VecDeque;

use super::Point;

const NEAR_SIDE: u8 = 1;
const FAR_SIDE: u8 = 2;

/// The colour of a stone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    /// Moves first, and joins the top row to the bottom.
    Red,
    /// Joins the left column to the right.
    Blue,
}

impl Colour {
    /// The other colour.
    pub fn rival(self) -> Colour {
        match self {
            Colour::Red => Colour::Blue,
            Colour::Blue => Colour::Red,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Board {
    size: u8,
    nodes: Box<[Node]>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    stone: Option<Colour>,
    /// At the root of a chain, which of its colour's sides the chain touches.
    sides: u8,
    parent: u16,
}

impl Board {
    pub fn new(size: u8) -> Board {
        Board { size, nodes: vec![Node::default(); usize::from(size).pow(2)].into() }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    /// Every cell, column by column.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |column| (0..size).map(move |row| Point { column, row }))
    }

    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.nodes[self.index(point)].stone
    }

    pub fn stones(&self, colour: Colour) -> impl Iterator<Item = Point> {
        self.points().filter(move |&point| self.stone(point) == Some(colour))
    }

    /// Puts a stone on an empty cell, and says whether it wins.
    pub fn place(&mut self, point: Point, colour: Colour) -> bool {
        let here = self.index(point);
        self.nodes[here] =
            Node { stone: Some(colour), sides: self.sides(point, colour), parent: here as u16 };
        let mut root = here;
        for neighbour in point.neighbours(self.size) {
            if self.stone(neighbour) == Some(colour) {
                // The older chain keeps its root, so adding a stone to a chain never deepens it.
                let older = self.root(self.index(neighbour));
                self.nodes[older].sides |= self.nodes[root].sides;
                self.nodes[root].parent = older as u16;
                root = older;
            }
        }
        self.nodes[root].sides == NEAR_SIDE | FAR_SIDE
    }

    /// A shortest chain between the colour's sides, from the top or the left.
    pub fn shortest_chain(&self, colour: Colour) -> Option<Vec<Point>> {
        // Searching from the far side lets the links be followed forwards.
        let mut queue: VecDeque<_> =
            self.stones(colour).filter(|&p| self.sides(p, colour) & FAR_SIDE != 0).collect();
        let mut onward = vec![None; self.nodes.len()];
        for &point in &queue {
            onward[self.index(point)] = Some(point);
        }
        while let Some(point) = queue.pop_front() {
            if self.sides(point, colour) & NEAR_SIDE != 0 {
                let next = |&point: &Point| onward[self.index(point)].filter(|&next| next != point);
                return Some(std::iter::successors(Some(point), next).collect());
            }
            for neighbour in point.neighbours(self.size) {
                let link = &mut onward[self.index(neighbour)];
                if link.is_none() && self.stone(neighbour) == Some(colour) {
                    *link = Some(point);
                    queue.push_back(neighbour);
                }
            }
        }
        None
    }

    fn root(&mut self, mut index: usize) -> usize {
        while usize::from(self.nodes[index].parent) != index {
            let grandparent = self.nodes[usize::from(self.nodes[index].parent)].parent;
            self.nodes[index].parent = grandparent;
            index = grandparent.into();
        }
        index
    }

    fn sides(&self, point: Point, colour: Colour) -> u8 {
        let along = if colour == Colour::Red { point.row } else { point.column };
        (u8::from(along == 0) * NEAR_SIDE) | (u8::from(along == self.size - 1) * FAR_SIDE)
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.column) * usize::from(self.size) + usize::from(point.row)
    }
}
