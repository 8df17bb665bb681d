//! Looks up module flags, metadata fields and string attributes by name.

use super::Module;
use crate::ir::{AttrSet, Attribute, Field, FieldValue, Metadata, MetadataData};

impl Module {
    /// Returns the value of an entry in `!llvm.module.flags`.
    pub fn flag(&self, name: &str) -> Option<Metadata> {
        let flags = self.named_metadata.get(&self.symbols.find("llvm.module.flags")?)?;
        flags.iter().find_map(|&flag| {
            let &[_, Some(key), value] = self.metadata.items(flag) else { return None };
            value.filter(|_| self.metadata_string(key) == Some(name.as_bytes()))
        })
    }

    /// Returns the text of a metadata string.
    pub fn metadata_string(&self, node: Metadata) -> Option<&[u8]> {
        match self.metadata[node] {
            MetadataData::String(symbol) => Some(&self.symbols[symbol]),
            _ => None,
        }
    }

    /// Returns the value of an integer wrapped as metadata.
    pub fn metadata_int(&self, node: Metadata) -> Option<u64> {
        match self.metadata[node] {
            MetadataData::Const(constant) => self.constants.int(constant)?.try_into().ok(),
            _ => None,
        }
    }

    /// Returns a field of a specialised node, such as the `line` of a `!DILocation`.
    pub fn field(&self, node: Metadata, name: &str) -> Option<&FieldValue> {
        let MetadataData::Special { fields, .. } = &self.metadata[node] else { return None };
        let is_wanted = |field: &&Field| field.name.is_some_and(|own| self.symbols[own] == *name.as_bytes());
        fields.iter().find(is_wanted).map(|field| &field.value)
    }

    pub fn int_field(&self, node: Metadata, name: &str) -> Option<i64> {
        match *self.field(node, name)? {
            FieldValue::Int(number) => Some(number),
            _ => None,
        }
    }

    /// Returns whether `node` is a specialised node without fields, such as `!DIExpression()`.
    pub fn is_empty_node(&self, node: Metadata) -> bool {
        matches!(&self.metadata[node], MetadataData::Special { fields, .. } if fields.is_empty())
    }

    pub fn node_field(&self, node: Metadata, name: &str) -> Option<Metadata> {
        self.field(node, name)?.as_node()
    }

    /// Returns whether `node` is a specialised node of `kind`, such as `DILocation`.
    pub fn is_node_of(&self, node: Metadata, kind: &str) -> bool {
        matches!(self.metadata[node], MetadataData::Special { kind: own, .. } if self.symbols[own] == *kind.as_bytes())
    }

    /// Returns the value of `"key"="value"` in `set`.
    pub fn string_attribute(&self, set: AttrSet, wanted: &str) -> Option<&[u8]> {
        self.attributes[set].iter().find_map(|attribute| match *attribute {
            Attribute::String { key, value } if self.symbols[key] == *wanted.as_bytes() => {
                Some(&self.symbols[value])
            }
            _ => None,
        })
    }
}
