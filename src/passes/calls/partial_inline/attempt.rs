//! An attempt works on a clone of the function. The clone takes over its calls, has regions extracted, and is discarded
//! in the end.

use super::frequency::Frequency;
use super::options::FREQUENCY_FLOOR;
use super::part::Part;
use super::size::Sizes;
use super::{Inliner, explain};
use crate::analysis::{OrderedSet, Site};
use crate::edit::{Copies, Extracted, ExtractionSettings, Region, clone_function};
use crate::ir::*;
use crate::pass::extraction;
use crate::pass::words::name;
use crate::trace::Subject;

pub(super) struct Attempt {
    pub original: Global,
    pub clone: Global,
    pub copies: Copies,
    pub parts: Vec<Part>,
    /// How often the clone calls its parts.
    pub frequency: Frequency,
    /// The part that an inlined call's variable arguments go to.
    pub varargs_target: Option<Global>,
    /// The clone cannot hand variable arguments on to its part, so it must never run: then the calls stay
    /// with the original until they are inlined.
    takes_calls: bool,
    /// How many globals the module had before.
    global_count: usize,
}

impl Attempt {
    pub fn on_a_clone(pass: &mut Inliner, original: Global) -> Self {
        let global_count = pass.cx.module.globals().count();
        let (clone, copies) = clone_function(pass.cx.module, original);
        let takes_calls = !pass.cx.function(original).signature().variadic;
        let calls = if takes_calls { redirect(pass, original, clone) } else { Vec::new() };
        pass.cx.step(original, "partial.clone", |f| explain::cloned(f, clone, &calls));
        let parts = Vec::new();
        let frequency = Frequency::Cold;
        Self { original, clone, copies, parts, frequency, varargs_target: None, takes_calls, global_count }
    }

    pub fn extract(
        &mut self,
        pass: &mut Inliner,
        region: Region,
        settings: ExtractionSettings,
    ) -> Option<Extracted> {
        let f = pass.cx.function(self.clone);
        if let Some(obstacle) = region.obstacle(f, settings.takes_varargs) {
            let header = region.header;
            pass.cx.decide(self.clone, |f| {
                extraction::refusal(
                    f,
                    Subject::Region { header },
                    &format!("The region at {}", name(f, header)),
                    obstacle,
                )
            });
            return None;
        }
        let mut rows = Sizes::new(f, pass.cx.options).rows(region.blocks.iter().copied());
        let extracted = extraction::extract(pass.cx, self.clone, region, settings);
        for (function, inst) in rows.iter_mut().filter_map(|row| row.inst.as_mut()) {
            if extracted.moved.has(*inst) {
                *function = extracted.function;
                *inst = extracted.moved.inst(*inst);
            }
        }
        self.parts.push(Part { function: extracted.function, call: extracted.call, region: rows });
        Some(extracted)
    }

    pub fn set_body_frequency(&mut self, pass: &Inliner, calls: u64, entry: u64, is_measured: bool) {
        self.frequency =
            Frequency::of_body(calls, entry, is_measured, pass.cx.options.number(&FREQUENCY_FLOOR));
    }

    /// Lists the calls that may be inlined.
    pub fn calls(&self, pass: &mut Inliner) -> Vec<Site> {
        pass.cx.global_uses().calls_to(if self.takes_calls { self.clone } else { self.original })
    }

    /// Lets `look` see the module with every call pointing at the clone.
    pub fn with_calls_taken<T>(&self, pass: &mut Inliner, look: impl FnOnce(&mut Inliner) -> T) -> T {
        if self.takes_calls {
            return look(pass);
        }
        redirect(pass, self.original, self.clone);
        let seen = look(pass);
        redirect(pass, self.clone, self.original);
        seen
    }

    /// Removes the clone. If no call was inlined, all that the attempt added goes too, and the module is as it was.
    pub fn discard_the_clone(self, pass: &mut Inliner, inlined: usize) {
        let mut calls = redirect(pass, self.clone, self.original);
        if !self.takes_calls {
            calls = self.calls(pass);
        }
        let added = pass.cx.module.globals().skip(self.global_count);
        let gone: OrderedSet<Global> = added.filter(|&global| inlined == 0 || global == self.clone).collect();
        for &global in gone.iter().rev() {
            pass.cx.module.remove_global(global);
            pass.cx.analyses.forget(global);
        }
        calls.retain(|(caller, _)| !gone.contains(caller));
        let kind = if inlined == 0 { "partial.abandon" } else { "partial.discard-clone" };
        pass.cx
            .step(self.original, kind, |f| explain::discarded(f, self.clone, &self.parts, inlined, &calls));
    }
}

fn redirect(pass: &mut Inliner, from: Global, to: Global) -> Vec<Site> {
    let calls = pass.cx.global_uses().calls_to(from);
    let callee = pass.cx.module.address_of(to);
    for &(caller, call) in &calls {
        let edit = &mut pass.cx.module.edit(caller);
        edit.set_operand(call, edit[call].operands.len() - 1, callee);
    }
    for in_one in calls.chunk_by(|a, b| a.0 == b.0) {
        pass.cx.analyses.global_uses().note_redirection(pass.cx.module, in_one[0].0, from, to);
    }
    calls
}
