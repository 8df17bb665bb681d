//! What unswitching does to the loop nest. A version that has lost its back edge is a loop no more, and
//! one that can no longer get back to its parent's header has left the parent.

use crate::analysis::{Loop, OrderedSet};
use crate::edit::Copies;
use crate::ir::{Block, Function};
use crate::pass::Context;
use crate::pass::words::{name, names};
use crate::passes::loops::lcssa::close_loop;
use crate::passes::loops::loop_simplify::dedicate_exits;
use crate::trace::{Annotation, Explanation};

/// A loop's place in the nest before it was unswitched. Loops are named by their headers.
pub(super) struct Nest {
    header: Block,
    children: Vec<Block>,
    /// Innermost first.
    ancestors: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    StaysPut,
    Lifted,
    LoopNoMore,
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

    fn fate(&self, cx: &Context, header: Block) -> Fate {
        match cx.loops().with_header(header).map(|the_loop| the_loop.parent().map(Loop::header)) {
            None => Fate::LoopNoMore,
            Some(parent) if parent == self.ancestors.first().copied() => Fate::StaysPut,
            Some(_) => Fate::Lifted,
        }
    }

    /// After a trivial unswitch, which can only lift the loop.
    pub fn repair_if_lifted(&self, cx: &mut Context) {
        if self.fate(cx, self.header) == Fate::Lifted {
            self.show(cx, &[self.header], None);
            let loops = cx.loops();
            let left = self
                .ancestors
                .iter()
                .filter(|&&outer| loops.around(self.header).all(|around| around.header() != outer));
            left.for_each(|&outer| restore_form(cx, outer));
        }
    }

    /// After copying. Returns the new loops that stand where the old one stood, and so are visited next.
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
            .filter(|&header| header != self.header && self.fate(cx, header) == Fate::StaysPut)
            .collect();
        for &header in outermost.iter().chain(&self.ancestors) {
            restore_form(cx, header);
        }
        siblings
    }

    fn show(&self, cx: &mut Context, headers: &[Block], mark: Option<&str>) {
        let fates: Vec<(Block, Fate)> =
            headers.iter().map(|&header| (header, self.fate(cx, header))).collect();
        cx.step("unswitch.nest", |f| {
            let mut text = self.describe(f, &fates);
            if let Some(mark) = mark {
                text += &format!(
                    " The original keeps its test, and is marked {mark} so that this is not done again."
                );
            }
            let notes = fates.iter().filter(|(_, fate)| *fate != Fate::StaysPut).map(|&(header, fate)| {
                Annotation::BlockNote(
                    header,
                    if fate == Fate::Lifted { "lifted out" } else { "a loop no more" }.into(),
                )
            });
            Explanation::new("The new loop nest", text).focus(headers.iter().copied()).annotate(notes)
        });
    }

    fn describe(&self, f: Function, fates: &[(Block, Fate)]) -> String {
        let sentence = |fate: Fate| {
            let headers: Vec<Block> =
                fates.iter().filter(|&&(_, other)| other == fate).map(|&(header, _)| header).collect();
            let (at, is_one) = (names(f, headers.iter().copied()), headers.len() == 1);
            (!headers.is_empty()).then(|| match fate {
                Fate::StaysPut if is_one => format!("The loop at {at} stays where it was."),
                Fate::StaysPut => format!(
                    "Where there was one loop there are now {}, at {at}, and only one of them runs.",
                    headers.len()
                ),
                Fate::Lifted => format!(
                    "From {at} no path leads back to {}, so it is lifted out of that loop.",
                    name(f, self.ancestors[0])
                ),
                Fate::LoopNoMore => format!("No edge leads back to {at}: that is a loop no more."),
            })
        };
        [Fate::StaysPut, Fate::Lifted, Fate::LoopNoMore]
            .into_iter()
            .filter_map(sentence)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// A loop that has lost blocks has new exits, which need their phis and must be its own.
fn restore_form(cx: &mut Context, header: Block) {
    if let Some(the_loop) = cx.loops().with_header(header) {
        close_loop(cx, the_loop);
        dedicate_exits(cx, header, true);
    }
}
