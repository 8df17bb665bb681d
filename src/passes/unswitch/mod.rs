//! Loop unswitching.

mod options;

use super::context::Context;
use super::driver::LoopVisit;
pub(super) use options::OPTIONS;

pub(super) fn run(_: &mut Context, _: &mut LoopVisit) {}
