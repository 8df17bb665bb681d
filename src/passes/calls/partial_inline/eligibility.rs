//! Rules out the functions that the pass does not look into. LLVM is silent about most of these.

use super::Inliner;
use super::options::DISABLE;
use crate::analysis::{Use, entry_count, is_entry_cold};
use crate::ir::{Attr, Function, Global};
use crate::pass::words::{counted, global, spelt};
use crate::trace::{Decision, Remedy, Subject, Verdict};

#[derive(Clone, Copy)]
enum Refusal {
    Disabled,
    NoCallers,
    AddressTaken(Use),
    AlwaysInline,
    NoInline,
    Cold,
    Interposable,
    Coroutine,
}

pub(super) fn admits(pass: &mut Inliner, function: Global) -> bool {
    let uses = pass.cx.global_uses().of(function);
    let f = pass.cx.function(function);
    let refusal = if pass.cx.options.is_on(&DISABLE) {
        Refusal::Disabled
    } else if uses.is_empty() {
        Refusal::NoCallers
    } else if let Some(&taker) = uses.iter().find(|it| !it.is_call) {
        Refusal::AddressTaken(taker)
    } else if f.has_attr(Attr::AlwaysInline) {
        Refusal::AlwaysInline
    } else if f.has_attr(Attr::NoInline) {
        Refusal::NoInline
    } else if is_entry_cold(f, pass.summary) {
        Refusal::Cold
    } else if f.module.is_interposable(&f.module[function]) || f.string_attr("loader-replaceable").is_some() {
        // LLVM asks only when it prices a call, but it would already be wrong to send the calls to a clone.
        Refusal::Interposable
    } else if f.has_attr(Attr::PresplitCoroutine) {
        Refusal::Coroutine
    } else {
        return true;
    };
    pass.cx.decide(function, |f| refusal.decision(f));
    false
}

impl Refusal {
    fn decision(self, f: Function) -> Decision {
        let label = f.label();
        let (reason, text) = match self {
            Self::Disabled => {
                ("partial.disabled", format!("{label} is not looked at: the pass is switched off."))
            }
            Self::NoCallers => (
                "partial.no-callers",
                format!("Nothing in this module calls {label}, so there is nowhere to inline it."),
            ),
            Self::AddressTaken(Use { user, inst, .. }) => {
                let culprit = inst.map(|inst| format!(", in `{}`", spelt(f.module.body_of(user), inst)));
                let text = format!(
                    "{} takes the address of {label}{}. The pass handles only functions that are called directly.",
                    global(f.module, user),
                    culprit.unwrap_or_default()
                );
                ("partial.address-taken", text)
            }
            Self::AlwaysInline => (
                "partial.alwaysinline",
                format!("{label} is marked alwaysinline, so the inliner will take all of it."),
            ),
            Self::NoInline => {
                ("partial.noinline", format!("{label} is marked noinline, which holds for its parts too."))
            }
            Self::Interposable => (
                "partial.interposable",
                format!(
                    "The linker or the loader may replace {label} by another definition, so a call need not run this body."
                ),
            ),
            Self::Coroutine => (
                "partial.coroutine",
                format!("{label} is a coroutine that is not yet split, so its parts belong together."),
            ),
            Self::Cold => {
                let evidence = match entry_count(f).filter(|_| !f.has_attr(Attr::Cold)) {
                    Some(count) => {
                        format!("The profile saw only {} of {label}", counted(count as usize, "call"))
                    }
                    None => format!("{label} is marked cold"),
                };
                ("partial.cold-function", format!("{evidence}, so faster calls are not worth more code."))
            }
        };
        let remedy = match self {
            Self::Disabled => Some(Remedy::SetOption { option: DISABLE.name, value: 0 }),
            Self::NoInline if f.has_attr(Attr::OptNone) => Some(crate::pass::REMOVE_OPTNONE),
            Self::NoInline => Some(crate::pass::REMOVE_NOINLINE),
            _ => None,
        };
        Decision { remedy, ..Decision::new(Subject::Function, Verdict::LeftAlone, reason, text) }
    }
}
