//! The finished layout of one region.

use rustc_hash::FxHashMap;

use super::{Rect, Route};

/// Coordinates are from the region's top left corner.
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// There is one rectangle for each item.
    pub rects: Vec<Rect>,
    /// There is one route for each passage.
    pub routes: Vec<Route>,
    /// Where each arc that enters or leaves crosses the border.
    pub ports: FxHashMap<usize, i32>,
}
