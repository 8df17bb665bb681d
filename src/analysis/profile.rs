//! Reads hints from metadata: branch weights, entry counts, the profile summary and the options of a loop.

use super::{Loop, unanimous};
use crate::ir::{Attr, Function, Inst, Metadata, MetadataKind, Module};

/// Returns the items after the name, if `node` is a tuple that starts with `name`.
fn tagged<'a>(module: &'a Module, node: Metadata, name: &str) -> Option<&'a [Option<Metadata>]> {
    let (first, rest) = module.metadata.items(node).split_first()?;
    (module.metadata_string((*first)?)? == name.as_bytes()).then_some(rest)
}

/// Returns one weight for each successor of a terminator, or for each arm of a select.
pub fn branch_weights(f: Function, inst: Inst) -> Option<Vec<u64>> {
    let items = tagged(f.module, f[inst].metadata.get(MetadataKind::PROF)?, "branch_weights")?;
    // A second string may say where the weights came from.
    Some(items.iter().filter_map(|&item| f.module.metadata_int(item?)).collect())
}

/// Returns how often a profile saw the function called.
pub fn entry_count(f: Function) -> Option<u64> {
    let items =
        tagged(f.module, f.module[f.global].metadata.get(MetadataKind::PROF)?, "function_entry_count")?;
    f.module.metadata_int((*items.first()?)?).filter(|&count| count != u64::MAX)
}

/// Returns how often a profile saw a header of an irreducible cycle run.
pub fn header_weight(f: Function, terminator: Inst) -> Option<u64> {
    let items = tagged(f.module, f[terminator].metadata.get(MetadataKind::IRR_LOOP)?, "loop_header_weight")?;
    f.module.metadata_int((*items.first()?)?)
}

/// What counts as hot and as cold in the whole program, from the module flag `ProfileSummary`.
#[derive(Clone, Copy, Debug)]
pub struct ProfileSummary {
    /// Whether the counts come from counters in the code.
    pub is_instrumentation: bool,
    pub is_sampled: bool,
    /// The blocks that ran at least this often did 99% of the work.
    pub least_hot_count: u64,
    /// The blocks that ran less often than this did a millionth of the work.
    pub greatest_cold_count: u64,
}

impl ProfileSummary {
    pub fn of(module: &Module) -> Option<Self> {
        let summary = module.flag("CSProfileSummary").or(module.flag("ProfileSummary"))?;
        let field = |name| {
            let mut fields = module.metadata.items(summary).iter().flatten();
            *fields.find_map(|&field| tagged(module, field, name))?.first()?
        };
        let format = module.metadata_string(field("ProfileFormat")?)?;
        let cutoffs = module.metadata.items(field("DetailedSummary")?);
        let count_at = |millionths: u64| {
            cutoffs.iter().flatten().find_map(|&cutoff| {
                let &[Some(share), Some(count), _] = module.metadata.items(cutoff) else { return None };
                module.metadata_int(count).filter(|_| module.metadata_int(share) >= Some(millionths))
            })
        };
        Some(Self {
            is_instrumentation: format == b"InstrProf",
            is_sampled: format == b"SampleProfile",
            least_hot_count: count_at(990_000)?,
            greatest_cold_count: count_at(999_999)?,
        })
    }

    pub fn is_hot_count(self, count: u64) -> bool {
        count >= self.least_hot_count
    }

    pub fn is_cold_count(self, count: u64) -> bool {
        count <= self.greatest_cold_count
    }
}

/// Tells whether the function is marked `cold`, or a profile says that it is.
pub fn is_entry_cold(f: Function, summary: Option<ProfileSummary>) -> bool {
    f.has_attr(Attr::Cold) || summary.zip(entry_count(f)).is_some_and(|(it, count)| it.is_cold_count(count))
}

/// Returns the options in the `!llvm.loop` node on which the loop's latches agree.
pub fn loop_options<'a>(f: Function<'a>, the_loop: Loop) -> &'a [Option<Metadata>] {
    let nodes = the_loop.latches(&f).map(|latch| f[f.terminator(latch)].metadata.get(MetadataKind::LOOP));
    let node = unanimous(nodes).flatten();
    match node.map(|node| f.module.metadata.items(node)) {
        Some([itself, options @ ..]) if *itself == node => options,
        _ => &[],
    }
}

pub fn loop_has_option(f: Function, the_loop: Loop, name: &str) -> bool {
    loop_options(f, the_loop).iter().flatten().any(|&option| tagged(f.module, option, name).is_some())
}

pub fn loop_option_number(f: Function, the_loop: Loop, name: &str) -> Option<u64> {
    let items =
        loop_options(f, the_loop).iter().flatten().find_map(|&option| tagged(f.module, option, name))?;
    f.module.metadata_int((*items.first()?)?)
}
