//! IR outlining: code that occurs several times moves into one function, to make the module smaller.
//!
//! ```text
//! @f: %a = mul %x, 3                @f: call @outlined_ir_func_0(%x, 3, %p)
//!     store %a, %p                  @g: call @outlined_ir_func_0(%y, 5, %q)
//! @g: %b = mul %y, 5         →      define @outlined_ir_func_0(%0, %1, %2)
//!     store %b, %q                      %a = mul %0, %1
//!                                       store %a, %2
//! ```
//!
//! All groups of similar regions are priced and chosen first. Then each chosen group's regions are extracted
//! one by one, and the functions that this makes are folded into one.

mod agreement;
mod alignment;
mod border;
mod build;
mod choice;
mod compat;
mod cost;
mod exits;
mod explain;
mod group;
mod isolate;
mod legality;
mod options;
mod outputs;
mod part;
mod price;
mod refusal;
mod report;
mod shared;

use crate::analysis::{Numbering, Similarities};
use crate::pass::{ModuleContext, Pass, Run, Topic};
use choice::Choice;
use group::Group;
use report::Report;
use shared::Shared;

pub static PASS: Pass = Pass {
    options: options::OPTIONS,
    is_main: true,
    ..Pass::new(
        "iroutliner",
        "Replace code that occurs several times by calls to one function.",
        Topic::Size,
        Run::Module(run),
    )
};

fn run(cx: &mut ModuleContext) {
    let numbering = Numbering::new(cx.module, options::rules(cx.options));
    let Similarities { groups, near_misses, is_cut_short } = Similarities::find(cx.module, &numbering);
    let Choice { chosen, lost } =
        choice::choose(cx.module, cx.options, cx.analyses, groups, numbering.numbers.len());
    let mut report = Report::begin(cx, &numbering, &chosen, lost, near_misses, is_cut_short);
    let mut made = 0;
    for (rank, planned) in chosen.iter().enumerate() {
        // The groups before it have changed its surroundings.
        let group = planned.review(cx.module, cx.analyses);
        report.present(cx, rank, planned, group.as_ref());
        if let Some(group) = group {
            outline(cx, &group, made);
            made += 1;
        }
    }
}

fn outline(cx: &mut ModuleContext, group: &Group, number: usize) {
    let regions = isolate::split(cx, group);
    let parts = isolate::extract(cx, group, regions);
    let mut shared = Shared::build(cx, group, &parts, number);
    for index in 0..parts.len() {
        shared.fold_in(cx, index);
        shared.store_outputs(cx, index);
    }
    shared.add_switch(cx);
    shared.redirect_calls(cx);
    shared.delete_parts(cx);
}
