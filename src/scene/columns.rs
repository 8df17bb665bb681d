//! Sets functions side by side, and routes the calls between them through the gutters.

use super::{Point, Rect, Size};

/// Between columns. Calls run up and down here.
const GUTTER: i32 = 38;
const BETWEEN_STACKED: i32 = 26;
/// Above and beside the columns, for calls that pass over one.
const MARGIN: i32 = 20;
const BETWEEN_LANES: i32 = 6;
const LANES: i32 = 3;

pub struct Arrangement {
    pub size: Size,
    /// For each function, its column and its frame.
    places: Vec<(usize, Rect)>,
}

/// Takes each function's depth and size, from left to right. Those of one depth share a column while
/// there is room.
pub fn arrange(functions: &[(usize, Size)], room: Option<Size>) -> Arrangement {
    let margin = if functions.len() > 1 { MARGIN } else { 0 };
    let mut columns: Vec<Vec<(usize, Size)>> = Vec::new();
    for &function @ (depth, size) in functions {
        let has_room = |column: &&mut Vec<(usize, Size)>| {
            let heights = column.iter().map(|(_, size)| size.height + BETWEEN_STACKED).chain([size.height]);
            // Beside a function that is too tall anyway, a small one is not worth a column.
            let tallest = heights.clone().max().unwrap_or(0);
            column[0].0 == depth
                && room.is_some_and(|room| {
                    heights.sum::<i32>() <= (room.height - 2 * margin).max(tallest * 5 / 4)
                })
        };
        match columns.last_mut().filter(has_room) {
            Some(column) => column.push(function),
            None => columns.push(vec![function]),
        }
    }
    let mut places = Vec::new();
    let mut x = margin;
    for (index, column) in columns.iter().enumerate() {
        let width = column.iter().map(|(.., size)| size.width).max().unwrap_or(0);
        let mut y = margin;
        for &(.., Size { height, .. }) in column {
            places.push((index, Rect { x, y, width, height }));
            y += height + BETWEEN_STACKED;
        }
        x += width + GUTTER;
    }
    let all = places.iter().map(|&(_, frame)| frame).fold(Rect::default(), Rect::union);
    Arrangement { size: Size { width: all.right() + margin, height: all.bottom() + margin }, places }
}

impl Arrangement {
    pub fn frame(&self, function: usize) -> Rect {
        self.places[function].1
    }

    /// From `start` in the caller to the callee's side at height `y`. Calls of one callee share a lane.
    pub fn route_call(&self, caller: usize, start: Point, callee: usize, y: i32) -> Vec<Point> {
        let [(from_column, from), (to_column, to)] = [caller, callee].map(|it| self.places[it]);
        let lane = callee as i32 % LANES * BETWEEN_LANES;
        let up = from.right() + BETWEEN_LANES;
        let over = 2 + lane;
        let down = (to.x - 16 - lane).max(2);
        let corners = if to_column == from_column {
            let beside = to.right() + MARGIN - 2;
            vec![(beside, start.y), (beside, y), (to.right(), y)]
        } else if to_column == from_column + 1 {
            vec![(down, start.y), (down, y), (to.x, y)]
        } else {
            vec![(up, start.y), (up, over), (down, over), (down, y), (to.x, y)]
        };
        let mut points = vec![start];
        points.extend(corners.into_iter().map(|(x, y)| Point::new(x, y)));
        points.dedup();
        points
    }
}
