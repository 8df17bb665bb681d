//! The part that each block plays in each loop. A loop is named by its header.

use super::{Sheet, naming};
use crate::analysis::{DomTree, LlvmBlockOrder, Loops, OrderedSet};
use crate::scene::TokenKind;
use crate::scene::wrap::words;

pub fn roles(sheet: &mut Sheet) {
    let (f, dom) = (sheet.f, DomTree::new(sheet.f.body));
    let loops = Loops::new(f.body, &dom, &LlvmBlockOrder::new(&dom));
    for each in loops.inner_first().rev() {
        let (header, preheader) = (each.header(), each.preheader(f.body));
        let role = |words| naming(f, words, [header]);
        let lack = if preheader.is_none() { ", no preheader" } else { "" };
        let depth = loops.around(header).count();
        sheet.above(header, words(TokenKind::Note, &format!("header, depth {depth}{lack}")));
        preheader.into_iter().for_each(|block| sheet.below(block, role("preheader of")));
        for latch in OrderedSet::from_iter(each.latches(f.body)) {
            sheet.below(latch, role("latch of"));
            sheet.link(latch, header);
        }
        for exiting in OrderedSet::from_iter(each.exit_edges(f.body).map(|(from, _)| from)) {
            sheet.below(exiting, role("can leave"));
        }
        for exit in each.exits(f.body) {
            sheet.above(
                exit,
                role(if each.is_dedicated(f.body, exit) { "exit of" } else { "shared exit of" }),
            );
        }
    }
    if loops.top_level().next().is_none() {
        sheet.remark(format!("{} has no natural loop.", f.label()));
    }
}
