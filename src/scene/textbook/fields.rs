//! Finds the names of the fields of structs, which IR knows by their numbers alone.

use rustc_hash::FxHashMap;

use crate::analysis::closure;
use crate::ir::{FieldValue, Metadata, MetadataKind, Module, Payload, Type, TypeData};

/// For the name of each struct of the debug information, its members' names by their offsets in bits.
pub struct Fields(FxHashMap<String, Option<FxHashMap<i64, String>>>);

impl Fields {
    pub fn of(module: &Module) -> Self {
        let mut structs = FxHashMap::default();
        for node in debug_nodes(module) {
            // A struct without a tag goes by the name of its typedef.
            let base = module.node_field(node, "baseType").filter(|&base| name_of(module, base).is_none());
            let Some(elements) = module.node_field(base.unwrap_or(node), "elements") else { continue };
            let Some(name) = name_of(module, node) else { continue };
            let members = members(module, elements);
            // Where two different structs have one name, neither's fields can be told.
            let known = structs.entry(name).or_insert_with(|| Some(members.clone()));
            known.take_if(|known| *known != members);
        }
        Self(structs)
    }

    /// Names field number `index` of the struct type `ty`.
    pub fn name(&self, module: &Module, ty: Type, index: usize) -> String {
        let known = || {
            let TypeData::Named(name) = module.types[ty] else { return None };
            let name = module.symbols.text_of(name);
            let tag = name.strip_prefix("struct.").or(name.strip_prefix("class."))?;
            let offset = 8 * module.field_offset(ty, index)? as i64;
            self.0.get(tag)?.as_ref()?.get(&offset).cloned()
        };
        known().unwrap_or_else(|| format!("field{index}"))
    }
}

fn debug_nodes(module: &Module) -> impl IntoIterator<Item = Metadata> {
    let mut roots: Vec<Metadata> = module.named_metadata.values().flatten().copied().collect();
    for f in module.functions() {
        roots.extend(module[f.global].metadata.get(MetadataKind::DBG));
        for line in f.all_lines() {
            if let Payload::Debug(record) = &f[line].payload {
                roots.push(record.variable);
            }
        }
    }
    closure(roots, |node| Vec::from_iter(module.metadata[node].children()))
}

/// Bit fields share a field of the IR, so they give it no name. Nor do methods and static members.
fn members(module: &Module, elements: Metadata) -> FxHashMap<i64, String> {
    let member = |&node: &Metadata| {
        if module.field(node, "size").is_none() || module.field(node, "extraData").is_some() {
            return None;
        }
        Some((module.int_field(node, "offset").unwrap_or(0), name_of(module, node)?))
    };
    module.metadata.items(elements).iter().flatten().filter_map(member).collect()
}

fn name_of(module: &Module, node: Metadata) -> Option<String> {
    let &FieldValue::String(name) = module.field(node, "name")? else { return None };
    Some(String::from_utf8_lossy(&module.symbols[name]).into())
}
