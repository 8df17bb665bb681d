//! The form that loop passes rely on: each loop is simplified, and closed in LCSSA form.

use super::{lcssa, loop_simplify};
use crate::pass::Context;

/// Puts every loop into canonical form. The steps that this takes count as preparation, not as a pass's work.
pub fn canonicalize_loops(cx: &mut Context) {
    cx.recorder.is_preparing = true;
    loop_simplify::simplify_all_loops(cx);
    lcssa::close_all_loops(cx);
    cx.recorder.is_preparing = false;
}
