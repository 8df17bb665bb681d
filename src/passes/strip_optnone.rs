//! Removes the marks with which `clang -O0` keeps passes away from a function.
//!
//! ```text
//! define void @f() noinline nounwind optnone   →   define void @f() nounwind
//! ```

use super::context::Context;
use crate::ir::Attr;
use crate::trace::{Ruling, Story, Subject, Verdict};

pub(super) fn run(cx: &mut Context) {
    if !cx.function().has_attr(Attr::OptNone) {
        return cx.decide(|f| {
            let text = format!("{} is not marked optnone, so passes already work on it.", f.label());
            Ruling::new(Subject::Function, Verdict::LeftAlone, "strip-optnone.not-marked", text)
        });
    }
    let (function, attributes) = (cx.function().global, cx.function().header().attributes.function);
    let module = &mut *cx.edit.module;
    let marks = [Attr::OptNone, Attr::NoInline];
    let attributes = module.attributes.without(attributes, &marks);
    module.update_header(function, |header| header.attributes.function = attributes);
    cx.step("strip-optnone.remove", |f| {
        let text = format!(
            "clang -O0 marks {} optnone and noinline, which tells passes to leave it alone. \
             Remove both marks; the code itself stays as it is.",
            f.label()
        );
        Story::new("Remove optnone and noinline", text).focus([f.entry()])
    });
}
