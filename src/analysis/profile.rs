//! Reading hints from metadata: branch weights, entry counts and the options of a loop.

use super::{Loop, unanimous};
use crate::ir::{Function, Inst, Metadata, MetadataKind, Module};

/// The items after the name, if `node` is a tuple that starts with `name`.
fn tagged<'a>(module: &'a Module, node: Metadata, name: &str) -> Option<&'a [Option<Metadata>]> {
    let (first, rest) = module.metadata.items(node).split_first()?;
    (module.metadata_string((*first)?)? == name.as_bytes()).then_some(rest)
}

/// One weight for each successor of a terminator, or for each arm of a select.
pub fn branch_weights(f: Function, inst: Inst) -> Option<Vec<u64>> {
    let items = tagged(f.module, f[inst].metadata.get(MetadataKind::PROF)?, "branch_weights")?;
    // A second string may say where the weights came from.
    Some(items.iter().filter_map(|&item| f.module.metadata_int(item?)).collect())
}

/// How often a profile saw the function called.
pub fn entry_count(f: Function) -> Option<u64> {
    let items =
        tagged(f.module, f.module[f.global].metadata.get(MetadataKind::PROF)?, "function_entry_count")?;
    f.module.metadata_int((*items.first()?)?).filter(|&count| count != u64::MAX)
}

/// The options in the `!llvm.loop` node on which the loop's latches agree.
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
