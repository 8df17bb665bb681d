//! The part that each block plays in each loop. A loop is named by its header.

use super::{FactWriter, naming};
use crate::analysis::{DomTree, LlvmBlockOrder, Loops, OrderedSet};
use crate::scene::TokenKind;
use crate::scene::wrap::words;

pub fn roles(writer: &mut FactWriter) {
    let f = writer.f;
    let speller = writer.speller;
    let dom = DomTree::new(writer.f.body);
    let loops = Loops::new(f.body, &dom, &LlvmBlockOrder::new(&dom));
    for each in loops.inner_first().rev() {
        let header = each.header();
        let preheader = each.preheader(f.body);
        let role = |words| naming(f, speller, words, [header]);
        let lack = if preheader.is_none() { ", no preheader" } else { "" };
        let depth = loops.around(header).count();
        writer.above(header, words(TokenKind::Note, &format!("header, depth {depth}{lack}")));
        if let Some(block) = preheader {
            writer.below(block, role("preheader of"));
        }
        for latch in OrderedSet::from_iter(each.latches(f.body)) {
            writer.below(latch, role("latch of"));
            writer.link(latch, header);
        }
        for exiting in OrderedSet::from_iter(each.exit_edges(f.body).map(|(from, _)| from)) {
            writer.below(exiting, role("can leave"));
        }
        for exit in each.exits(f.body) {
            writer.above(
                exit,
                role(if each.is_dedicated(f.body, exit) { "exit of" } else { "shared exit of" }),
            );
        }
    }
    if loops.top_level().next().is_none() {
        writer.remark(format!("{} has no natural loop.", f.label()));
    }
}
