//! Turns a region's rows into pixels: the height of each row and gap, the margins, and the routes.
//!
//! Within a row a route runs straight down its own vertex, and it moves sideways only in a gap, where
//! there are no items. That is why no route passes through a block.

use super::plan::{Direction, Path};
use super::rows::{End, Rows};
use super::{Point, Rect, Route};

/// An arc runs straight for this long below its start, beside its label.
pub const STUB: i32 = 18;
/// An arc runs straight for this long before its end, to make room for its arrowhead.
const TIP: i32 = 8;
const MIN_SLOPE: i32 = 12;
const MAX_SLOPE: i32 = 120;
/// The space between a loop's border and its contents.
const MARGIN: i32 = 16;
const CAPTION: i32 = 22;
/// The space that a loop's back edges take, on one side and at the bottom.
const GUTTER: i32 = 20;

pub struct Frame<'a> {
    pub width: i32,
    pub height: i32,
    rows: &'a Rows,
    lefts: Vec<i32>,
    heights: Vec<i32>,
    /// For each row, its top and its bottom.
    bands: Vec<(i32, i32)>,
    header: Option<usize>,
    is_gutter_on_right: bool,
}

impl<'a> Frame<'a> {
    /// `lefts` and `heights` are by vertex; `header` is the header's vertex if the region is a loop.
    pub fn new(
        rows: &'a Rows,
        mut lefts: Vec<i32>,
        heights: Vec<i32>,
        paths: &[Path],
        header: Option<usize>,
    ) -> Self {
        let is_gutter_on_right = crosses_fewer_exits_on_right(rows, paths);
        let (margin, gutter) = if header.is_some() { (MARGIN, GUTTER) } else { (0, 0) };
        let content = rows.vertices.iter().zip(&lefts).map(|(vertex, left)| left + vertex.width).max();
        for left in &mut lefts {
            *left += margin + if is_gutter_on_right { 0 } else { gutter };
        }
        let width = content.unwrap_or(0) + 2 * margin + gutter;
        let mut frame =
            Self { width, height: 0, rows, lefts, heights, bands: Vec::new(), header, is_gutter_on_right };

        let mut y = 0;
        for (index, row) in rows.rows.iter().enumerate() {
            let bottom = y + row.iter().map(|&vertex| frame.heights[vertex]).max().unwrap_or(0);
            frame.bands.push((y, bottom));
            y = bottom + frame.gap_below(index);
        }
        frame.height = y + margin;
        frame
    }

    /// The farther a segment moves sideways, the more height it gets to do so.
    fn gap_below(&self, row: usize) -> i32 {
        let shifts = self.rows.gaps[row].iter().map(|it| (self.x(it.upper) - self.x(it.lower)).abs());
        let is_at_border = row == 0 || row + 2 == self.rows.rows.len();
        match shifts.max() {
            // Nothing enters an unreachable loop, but it has a caption too.
            None if self.header.is_some() => CAPTION,
            None => 0,
            Some(0) if is_at_border => CAPTION,
            Some(shift) => STUB + (MIN_SLOPE + shift / 12).min(MAX_SLOPE) + TIP,
        }
    }

    pub fn rect(&self, vertex: usize) -> Rect {
        let (y, _) = self.band(vertex);
        Rect {
            x: self.lefts[vertex],
            y,
            width: self.rows.vertices[vertex].width,
            height: self.heights[vertex],
        }
    }

    pub fn route(&self, path: &Path) -> Route {
        let mut route = Route { points: Vec::new(), is_back: path.direction != Direction::Down };
        let start = path.start.map(|start| Point::new(self.x(start), self.rect(start.vertex).bottom()));
        route.points.extend(start);
        if path.direction == Direction::Up {
            self.route_upwards(path, &mut route);
            return route;
        }
        let stops = path.start.into_iter().chain(path.lane.clone().map(End::of_lane)).chain(path.end);
        let mut previous: Option<End> = None;
        for stop in stops {
            let x = self.x(stop);
            let (top, _) = self.band(stop.vertex);
            if let Some(previous) = previous.filter(|&previous| self.x(previous) != x) {
                route.push(Point::new(self.x(previous), self.band(previous.vertex).1 + STUB));
                route.push(Point::new(x, top - TIP));
            }
            if Some(stop) != path.start {
                route.push(Point::new(x, top));
            }
            previous = Some(stop);
        }
        match (path.end, self.header, route.points.last().copied()) {
            (None, Some(header), Some(last)) if path.direction == Direction::Back => {
                self.route_back_edge(last, header, &mut route)
            }
            (None, _, Some(last)) => route.push(Point::new(last.x, self.height)),
            _ => {}
        }
        route
    }

    /// Routes a back edge along the bottom, up the gutter and into the header's side. No other item shares
    /// the header's row.
    fn route_back_edge(&self, from: Point, header: usize, route: &mut Route) {
        let header = self.rect(header);
        let (gutter, side) =
            if self.is_gutter_on_right { (self.width - MARGIN, header.right()) } else { (MARGIN, header.x) };
        let y = header.y + (header.height / 2).min(12);
        route.points.extend([Point::new(gutter, from.y), Point::new(gutter, y), Point::new(side, y)]);
    }

    /// Routes an edge of an irreducible cycle. It turns in the gap below the start, runs up the lane, and
    /// turns again in the gap above the end.
    fn route_upwards(&self, path: &Path, route: &mut Route) {
        let (Some(start), Some(end)) = (path.start, path.end) else { return };
        let mut y = self.band(start.vertex).1 + STUB;
        route.push(Point::new(self.x(start), y));
        for vertex in path.lane.clone().rev() {
            let x = self.lefts[vertex];
            route.push(Point::new(
                x,
                if vertex + 1 == path.lane.end { y } else { self.band(vertex).1 + STUB },
            ));
            y = self.band(vertex).0 - if vertex == path.lane.start { 2 * TIP } else { TIP };
            route.push(Point::new(x, y));
        }
        route.push(Point::new(self.x(end), y));
        route.push(Point::new(self.x(end), self.band(end.vertex).0));
    }

    fn x(&self, end: End) -> i32 {
        self.lefts[end.vertex] + end.offset
    }

    fn band(&self, vertex: usize) -> (i32, i32) {
        self.bands[self.rows.vertices[vertex].row]
    }
}

/// On its way to the gutter, the back edge crosses every exit on that side of it.
fn crosses_fewer_exits_on_right(rows: &Rows, paths: &[Path]) -> bool {
    let back = paths
        .iter()
        .find(|path| path.direction == Direction::Back)
        .map(|path| rows.vertices[path.lane.end - 1]);
    back.is_some_and(|back| rows.rows[back.row].len() - 1 - back.slot < back.slot)
}
