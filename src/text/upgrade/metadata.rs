//! Upgrades older forms of `!tbaa` tags and of module flags.

use rustc_hash::FxHashSet;

use super::{Draft, named_metadata};
use crate::ir::*;

/// How the linker merges a module flag.
const MERGE_ERROR: u64 = 1;
const MERGE_MAX: u64 = 7;
const MERGE_MIN: u64 = 8;

impl Draft {
    /// A tag was once a bare type. Now it is a base type, an accessed type and an offset.
    pub fn upgrade_access_tags(&mut self, tags: &FxHashSet<Metadata>) {
        let module = &mut self.module;
        if !tags.iter().any(|&tag| is_bare_type(module, tag)) {
            return;
        }
        for body in self.globals.iter_mut().filter_map(|(_, body)| body.as_mut()) {
            let tag_of = |line: Inst| Some((line, body[line].metadata.get(MetadataKind::TBAA)?));
            let lines = body.blocks().flat_map(|block| body.lines(block));
            let old: Vec<_> =
                lines.filter_map(tag_of).filter(|&(_, tag)| is_bare_type(module, tag)).collect();
            for (line, tag) in old {
                let (ty, is_constant) = match *module.metadata.items(tag) {
                    [name, parent, is_constant] => (tuple(module, vec![name, parent]), Some(is_constant)),
                    _ => (tag, None),
                };
                let mut items = vec![Some(ty), Some(ty), Some(integer(module, Type::I64, 0))];
                items.extend(is_constant);
                body.metadata_mut(line).set(MetadataKind::TBAA, Some(tuple(module, items)));
            }
        }
    }

    /// Some flags that once had to agree between modules are merged now.
    pub fn upgrade_module_flags(&mut self) {
        let module = &mut self.module;
        let mut flags = named_metadata(module, "llvm.module.flags").to_vec();
        for flag in &mut flags {
            let &[Some(merge), Some(name), value] = module.metadata.items(*flag) else { continue };
            let merge = match (module.metadata_string(name).unwrap_or_default(), module.metadata_int(merge)) {
                (b"PIC Level", Some(MERGE_ERROR | MERGE_MAX)) => MERGE_MIN,
                (b"PIE Level", Some(MERGE_ERROR)) => MERGE_MAX,
                (b"branch-target-enforcement", Some(MERGE_ERROR)) => MERGE_MIN,
                (name, Some(MERGE_ERROR)) if name.starts_with(b"sign-return-address") => MERGE_MIN,
                _ => continue,
            };
            let merge = integer(module, Type::I32, merge);
            *flag = tuple(module, vec![Some(merge), Some(name), value]);
        }
        if !flags.is_empty() {
            module.named_metadata.insert(module.symbols.intern("llvm.module.flags"), flags);
        }
    }
}

fn is_bare_type(module: &Module, tag: Metadata) -> bool {
    matches!(*module.metadata.items(tag), [Some(first), ..] if module.metadata_string(first).is_some())
}

fn tuple(module: &mut Module, items: Vec<Option<Metadata>>) -> Metadata {
    module.metadata.intern(MetadataData::Tuple { distinct: false, items })
}

fn integer(module: &mut Module, ty: Type, value: u64) -> Metadata {
    let constant = module.constants.intern(ty, ConstantKind::Int(value.into()));
    module.metadata.intern(MetadataData::Const(constant))
}
