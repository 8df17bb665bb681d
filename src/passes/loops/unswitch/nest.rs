//! Repairs the loop nest after unswitching. A version that has lost its back edge is no longer a loop, and one that can
//! no longer reach its parent's header has left the parent.

use crate::analysis::{Loop, OrderedSet};
use crate::edit::Copies;
use crate::ir::{Block, Function};
use crate::pass::Context;
use crate::pass::words::{name, names};
use crate::passes::loops::lcssa::close_loop;
use crate::passes::loops::loop_simplify::dedicate_exits;
use crate::trace::{Annotation, Explanation};

/// A loop's position in the nest before it was unswitched. Loops are named by their headers.
pub(super) struct Nest {
    header: Block,
    children: Vec<Block>,
    /// The innermost comes first.
    ancestors: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    SameParent,
    Hoisted,
    NotALoop,
}

impl Nest {
    pub fn before(cx: &mut Context, header: Block) -> Self {
        let ancestors = cx.loops().around(header).skip(1).map(Loop::header).collect();
        Self {
            header,
            ancestors,
            children: cx.with_loop(header, |_, the_loop| the_loop.children().map(Loop::header).collect()),
        }
    }

    fn nesting(&self, cx: &Context, header: Block) -> Nesting {
        match cx.loops().with_header(header).map(|the_loop| the_loop.parent().map(Loop::header)) {
            None => Nesting::NotALoop,
            Some(parent) if parent == self.ancestors.first().copied() => Nesting::SameParent,
            Some(_) => Nesting::Hoisted,
        }
    }

    /// Repairs the nest after a trivial unswitch, which can at most hoist the loop out of its parents.
    pub fn repair_if_hoisted(&self, cx: &mut Context) {
        if self.nesting(cx, self.header) == Nesting::Hoisted {
            self.show(cx, &[self.header], None);
            let loops = cx.loops();
            for &outer in &self.ancestors {
                if loops.around(self.header).all(|around| around.header() != outer) {
                    restore_form(cx, outer);
                }
            }
        }
    }

    /// Repairs the nest after copying. Returns the new siblings of the old loop, which are visited next.
    pub fn repair(&self, cx: &mut Context, versions: &[&Copies], mark: Option<&str>) -> Vec<Block> {
        let headers: Vec<Block> =
            versions.iter().map(|copies| copies.block(self.header)).chain([self.header]).collect();
        self.show(cx, &headers, mark);

        let old = || [self.header].into_iter().chain(self.children.iter().copied());
        let copied = versions.iter().flat_map(|copies| old().map(|header| copies.block(header)));
        let loops = cx.loops();
        let is_outermost =
            |the_loop: &Loop| the_loop.parent().is_none_or(|parent| !headers.contains(&parent.header()));
        let survivors = copied
            .chain(self.children.iter().copied())
            .chain([self.header])
            .filter_map(|header| loops.with_header(header));
        let outermost: OrderedSet<Block> = survivors.filter(is_outermost).map(Loop::header).collect();
        let siblings = outermost
            .iter()
            .copied()
            .filter(|&header| header != self.header && self.nesting(cx, header) == Nesting::SameParent)
            .collect();
        for &header in outermost.iter().chain(&self.ancestors) {
            restore_form(cx, header);
        }
        siblings
    }

    fn show(&self, cx: &mut Context, headers: &[Block], mark: Option<&str>) {
        let nestings: Vec<(Block, Nesting)> =
            headers.iter().map(|&header| (header, self.nesting(cx, header))).collect();
        cx.step("unswitch.nest", |f| {
            let mut text = self.describe(f, &nestings);
            if let Some(mark) = mark {
                text += &format!(
                    " The original keeps its branch, and is marked {mark} so that this is not done again."
                );
            }
            let notes = nestings.iter().filter(|(_, nesting)| *nesting != Nesting::SameParent).map(
                |&(header, nesting)| {
                    Annotation::BlockNote(
                        header,
                        if nesting == Nesting::Hoisted { "hoisted out" } else { "no longer a loop" }.into(),
                    )
                },
            );
            Explanation::new("Update the loop nest", text).focus(headers.iter().copied()).annotate(notes)
        });
    }

    fn describe(&self, f: Function, nestings: &[(Block, Nesting)]) -> String {
        let sentence = |nesting: Nesting| {
            let headers: Vec<Block> =
                nestings.iter().filter(|&&(_, other)| other == nesting).map(|&(header, _)| header).collect();
            let at = names(f, headers.iter().copied());
            let is_one = headers.len() == 1;
            (!headers.is_empty()).then(|| match nesting {
                Nesting::SameParent if is_one => format!("The loop at {at} stays where it was."),
                Nesting::SameParent => format!(
                    "Where there was one loop there are now {}, at {at}, and only one of them runs.",
                    headers.len()
                ),
                Nesting::Hoisted => format!(
                    "From {at} no path leads back to {}, so it is hoisted out of that loop.",
                    name(f, self.ancestors[0])
                ),
                Nesting::NotALoop if is_one => {
                    format!("No back edge leads to {at}, so that is no longer a loop.")
                }
                Nesting::NotALoop => format!("No back edge leads to {at}, so those are no longer loops."),
            })
        };
        let sentences: Vec<String> = [Nesting::SameParent, Nesting::Hoisted, Nesting::NotALoop]
            .into_iter()
            .filter_map(sentence)
            .collect();
        sentences.join(" ")
    }
}

/// Restores canonical form. A loop that has lost blocks has new exits, which need LCSSA phis and must be dedicated.
fn restore_form(cx: &mut Context, header: Block) {
    if let Some(the_loop) = cx.loops().with_header(header) {
        close_loop(cx, the_loop);
        cx.with_loop(header, |cx, the_loop| dedicate_exits(cx, the_loop, true));
    }
}
