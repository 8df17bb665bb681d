//! A region as rows of vertices, in which every segment joins one row to the next.
//!
//! A vertex is an item, or the point at which a lane crosses a row. The first and the last row hold lanes
//! only: they are the region's top and bottom border.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Rows {
    pub vertices: Vec<Vertex>,
    /// Each row's vertices, from left to right.
    pub rows: Vec<Vec<usize>>,
    /// The segments below each row.
    pub gaps: Vec<Vec<Segment>>,
    /// Each lane's vertices, from top to bottom.
    pub lanes: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub row: usize,
    /// Its index in its row.
    pub slot: usize,
    pub width: i32,
    pub is_lane: bool,
    /// For a loop, how far from its left side the middle of its header is.
    pub spine: Option<i32>,
}

#[derive(Clone, Copy)]
pub struct Segment {
    pub upper: End,
    pub lower: End,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct End {
    pub vertex: usize,
    /// The distance from the vertex's left side.
    pub offset: i32,
}

impl End {
    pub fn of_lane(vertex: usize) -> Self {
        Self { vertex, offset: 0 }
    }
}

impl Rows {
    pub fn new(count: usize) -> Self {
        Self { rows: vec![Vec::new(); count], gaps: vec![Vec::new(); count], ..Self::default() }
    }

    /// Puts a vertex at the right end of its row.
    pub fn add_vertex(&mut self, vertex: Vertex) -> usize {
        let row = &mut self.rows[vertex.row];
        self.vertices.push(Vertex { slot: row.len(), ..vertex });
        row.push(self.vertices.len() - 1);
        self.vertices.len() - 1
    }

    /// Returns the segment's index in its gap.
    pub fn add_segment(&mut self, upper: End, lower: End) -> usize {
        let gap = &mut self.gaps[self.vertices[upper.vertex].row];
        gap.push(Segment { upper, lower });
        gap.len() - 1
    }

    /// Returns the lane's vertices, one for each of `rows`.
    pub fn add_lane(&mut self, rows: Range<usize>) -> Range<usize> {
        let first = self.vertices.len();
        for row in rows {
            let vertex = self.add_vertex(Vertex { row, is_lane: true, ..Vertex::default() });
            if vertex > first {
                self.add_segment(End::of_lane(vertex - 1), End::of_lane(vertex));
            }
        }
        let lane = first..self.vertices.len();
        if !lane.is_empty() {
            self.lanes.push(lane.clone());
        }
        lane
    }

    /// Orders the ends in one row from left to right.
    pub fn position(&self, end: End) -> (usize, i32) {
        (self.vertices[end.vertex].slot, end.offset)
    }

    pub fn cross(&self, a: &Segment, b: &Segment) -> bool {
        let above = self.position(a.upper).cmp(&self.position(b.upper));
        above.is_ne() && above.reverse() == self.position(a.lower).cmp(&self.position(b.lower))
    }

    /// Updates the slots of a row's vertices. Call this after changing the order of the row.
    pub fn renumber(&mut self, row: usize) {
        for (slot, &vertex) in self.rows[row].iter().enumerate() {
            self.vertices[vertex].slot = slot;
        }
    }
}
