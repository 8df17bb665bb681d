//! Builds and edits the specialised nodes of debug information.

use crate::ir::*;

/// Each field's name, and its value or `None` to leave it out.
pub type Fields<'a> = &'a [(&'a str, Option<FieldValue>)];

pub fn node(module: &mut Module, kind: &str, distinct: bool, fields: Fields) -> Metadata {
    let kind = module.symbols.intern(kind);
    let mut field = |(name, value): &(&str, Option<FieldValue>)| {
        Some(Field { name: Some(module.symbols.intern(name)), value: value.clone()? })
    };
    let fields = fields.iter().filter_map(&mut field).collect();
    module.metadata.add(MetadataData::Special { distinct, kind, fields })
}

/// Returns `original` with some fields changed. If it is distinct, the result is a node of its own.
pub fn edit_node(module: &mut Module, original: Metadata, changes: Fields) -> Metadata {
    let mut data = module.metadata[original].clone();
    let MetadataData::Special { fields, .. } = &mut data else { return original };
    for (name, value) in changes {
        let name = Some(module.symbols.intern(name));
        let index = fields.iter().position(|field| field.name == name);
        let range = index.map_or(fields.len()..fields.len(), |index| index..index + 1);
        fields.splice(range, value.clone().map(|value| Field { name, value }));
    }
    module.metadata.add(data)
}
