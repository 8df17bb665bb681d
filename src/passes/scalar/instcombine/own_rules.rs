//! Applies a user's own rules, and nothing else of `instcombine`.

use super::rules::{Mode, apply_first_of};
use crate::analysis::rules::Rule;
use crate::ir::Inst;
use crate::pass::Context;

/// A function may have this many rewrites, and ten more for each of its instructions.
const LEAST_REWRITES: usize = 100;

/// The rules still applied after this many rewrites of one function.
pub struct Endless(pub usize);

/// Sweeps the function until no rule applies. Unlike those of the table, these rules may make the code longer, so
/// nothing but a limit makes sure that they stop.
pub fn apply_own_rules(cx: &mut Context, rules: &[Rule]) -> Result<(), Endless> {
    let dom = cx.dom();
    let most = LEAST_REWRITES + 10 * cx.function().size();
    let mut rewrites = 0;
    loop {
        let rewrites_before = rewrites;
        let insts: Vec<Inst> = dom.reverse_postorder().iter().flat_map(|&block| cx.insts(block)).collect();
        for inst in insts {
            if cx.has_inst(inst) && apply_first_of(cx, &dom, inst, Mode::Own(rules)) {
                rewrites += 1;
            }
            if rewrites > most {
                return Err(Endless(most));
            }
        }
        if rewrites == rewrites_before {
            return Ok(());
        }
    }
}
