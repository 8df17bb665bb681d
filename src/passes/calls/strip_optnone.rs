//! Removes the marks with which `clang -O0` keeps passes away from a function.
//!
//! ```text
//! define void @f() noinline nounwind optnone   →   define void @f() nounwind
//! ```

use crate::ir::Attr;
use crate::pass::{Context, InOpt, Pass, PassOption, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass {
    preparation: Some("The mark that keeps passes away from a function is removed."),
    options: &[&NOINLINE],
    in_opt: InOpt::Other {
        pass: "forceattrs",
        flags: &["-force-remove-attribute=optnone", "-force-remove-attribute=noinline"],
    },
    ..Pass::new(
        "strip-optnone",
        "Remove the optnone and noinline marks that clang -O0 puts on every function. Not in LLVM.",
        Topic::Ssa,
        Run::RequiredFunction(run),
    )
};

const NOINLINE: PassOption =
    PassOption::own_parameter("noinline", false, "Remove noinline also from a function that has no optnone.");

fn run(cx: &mut Context) {
    let is_optnone = cx.function().has_attr(Attr::OptNone);
    if !(is_optnone || cx.is_on(&NOINLINE) && cx.function().has_attr(Attr::NoInline)) {
        return cx.decide(|f| {
            let text = format!("{} is not marked optnone, so passes already work on it.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "strip-optnone.not-marked", text)
        });
    }
    let function = cx.function().global;
    let attributes = cx.function().header().attributes.function;
    let module = &mut *cx.edit.module;
    let marks = [Attr::OptNone, Attr::NoInline];
    let attributes = module.attributes.without(attributes, &marks);
    module.update_header(function, |header| header.attributes.function = attributes);
    cx.step("strip-optnone.remove", |f| {
        if !is_optnone {
            let text = format!("{} is marked noinline. Remove the mark; the code stays as it is.", f.label());
            return Explanation::new("Remove noinline", text).focus([f.entry()]);
        }
        let text = format!(
            "{} is marked optnone and noinline, as clang -O0 marks every function, so passes leave it alone. \
             Remove both marks; the code itself stays as it is.",
            f.label()
        );
        Explanation::new("Remove optnone and noinline", text).focus([f.entry()])
    });
}
