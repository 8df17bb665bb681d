//! Debug information of another version, or that contradicts itself, is dropped as `opt` drops it.

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Draft, named_metadata};
use crate::ir::*;
use crate::text::log::is_version;

const VERSION: u64 = 3;

impl Draft {
    /// Drops the debug information if it cannot be used, and then returns a warning that says why.
    pub fn drop_unusable_debug_info(&mut self, has_foreign_fields: bool) -> Option<String> {
        let reason = match self.debug_info_version() {
            _ if has_foreign_fields => "it has the fields of another version of LLVM".into(),
            Some(VERSION) => self.contradiction()?,
            _ => format!("the module flag \"Debug Info Version\" is not {VERSION}"),
        };
        self.strip_debug_info().then(|| format!("the debug information is ignored, since {reason}"))
    }

    fn debug_info_version(&self) -> Option<u64> {
        let module = &self.module;
        named_metadata(module, "llvm.module.flags").iter().find_map(|&flag| {
            match *module.metadata.items(flag) {
                [_, Some(name), Some(value)] if module.metadata_string(name)? == b"Debug Info Version" => {
                    module.metadata_int(value)
                }
                _ => None,
            }
        })
    }

    fn contradiction(&self) -> Option<String> {
        let module = &self.module;
        let defined =
            self.globals.iter().filter(|(_, body)| body.is_some()).map(|&(global, _)| global).collect();
        let mut checker = Checker {
            module,
            defined,
            described: FxHashSet::default(),
            subprograms: IndexSet::default(),
            owners: SecondaryMap::new(),
        };
        let in_code = self.globals.iter().find_map(|(global, body)| {
            let function = Function { module, global: *global, body: body.as_ref()? };
            Some(format!("{} {}", function.label(), checker.function(function).err()?))
        });
        in_code.or_else(|| {
            checker
                .retains_a_foreign_node()
                .then(|| "a subprogram's `retainedNodes` belong to another".into())
        })
    }

    /// Removes all debug information, and returns whether there was any.
    fn strip_debug_info(&mut self) -> bool {
        let module = &mut self.module;
        let named = module.named_metadata.len();
        let symbols = &module.symbols;
        module
            .named_metadata
            .retain(|&name, _| !symbols[name].starts_with(b"llvm.dbg.") && &symbols[name] != b"llvm.gcov");
        let mut had_any = module.named_metadata.len() < named;
        let mut stripped_loops = FxHashMap::default();
        for (global, body) in &mut self.globals {
            if module[*global].metadata.has(MetadataKind::DBG) {
                let mut data = module[*global].clone();
                data.metadata.set(MetadataKind::DBG, None);
                module.set_global(*global, data);
                had_any = true;
            }
            let Some(body) = body else { continue };
            for line in body.all_lines() {
                let attachments = body.metadata_mut(line);
                had_any |= attachments.has(MetadataKind::DBG);
                attachments.retain(|kind| {
                    !matches!(module.metadata.kind_name(kind), b"dbg" | b"DIAssignID" | b"heapallocsite")
                });
                if let Some(id) = attachments.get(MetadataKind::LOOP) {
                    let stripped = *stripped_loops.entry(id).or_insert_with(|| without_locations(module, id));
                    attachments.set(MetadataKind::LOOP, stripped);
                }
                if body[line].opcode.is_debug_record() {
                    body.place_inst(line, None);
                }
            }
        }
        had_any
    }
}

/// Returns a loop's `!llvm.loop` node without its source range. The result is `None` if it says nothing else.
fn without_locations(module: &mut Module, id: Metadata) -> Option<Metadata> {
    let mut items = module.metadata.items(id).to_vec();
    items.retain(|item| !item.is_some_and(|item| module.is_node_of(item, "DILocation")));
    match items.len() {
        len if len == module.metadata.items(id).len() => Some(id),
        0 | 1 => None,
        _ => {
            let stripped = module.metadata.reserve();
            items[0] = Some(stripped);
            Some(module.metadata.define(stripped, MetadataData::Tuple { distinct: true, items }))
        }
    }
}

/// Checks the rules that tie debug information to code, which are the ones that editing IR by hand breaks.
struct Checker<'a> {
    module: &'a Module,
    defined: FxHashSet<Global>,
    described: FxHashSet<Metadata>,
    /// Every subprogram that has been met, including inlined ones.
    subprograms: IndexSet<Metadata, FxBuildHasher>,
    /// The subprogram that each location or scope lies in, after inlining.
    owners: SecondaryMap<Metadata, Option<Option<Metadata>>>,
}

impl Checker<'_> {
    fn function(&mut self, function: Function) -> Result<(), &'static str> {
        let module = self.module;
        let require = |holds: bool, problem| if holds { Ok(()) } else { Err(problem) };
        let subprogram = module[function.global].metadata.get(MetadataKind::DBG);
        if let Some(subprogram) = subprogram {
            let is_own = module.metadata[subprogram].is_distinct()
                && (is_version(module, function.global) || self.described.insert(subprogram));
            require(
                is_own && module.is_node_of(subprogram, "DISubprogram"),
                "has no distinct subprogram of its own",
            )?;
            let unit = module.node_field(subprogram, "unit");
            require(
                unit.is_some_and(|unit| module.is_node_of(unit, "DICompileUnit")),
                "is in no compile unit",
            )?;
            self.subprograms.insert(subprogram);
        }
        for line in function.blocks().flat_map(|block| function.body.lines(block)) {
            let Some(location) = function[line].metadata.get(MetadataKind::DBG) else {
                require(!function[line].opcode.is_debug_record(), "has a debug record without a location")?;
                let needs_location = subprogram.is_some()
                    && function.called_function(line).is_some_and(|it| self.is_inlinable(it));
                require(!needs_location, "has a call without a location")?;
                continue;
            };
            require(module.is_node_of(location, "DILocation"), "has a `!dbg` that is no location")?;
            self.owner(module.node_field(location, "scope").unwrap_or(location));
            require(
                subprogram.is_none() || self.owner(location) == subprogram,
                "has a location in another function",
            )?;
            if let Payload::Debug(record) = function[line].payload {
                let is_local = ["DILocalVariable", "DILabel"]
                    .iter()
                    .any(|kind| module.is_node_of(record.variable, kind));
                require(is_local, "has a debug record without a variable")?;
                let [declared, located] =
                    [record.variable, location].map(|node| self.owner(module.node_field(node, "scope")?));
                require(
                    declared.zip(located).is_none_or(|(a, b)| a == b),
                    "has a debug record for another function's variable",
                )?;
            }
        }
        Ok(())
    }

    fn retains_a_foreign_node(&mut self) -> bool {
        let module = self.module;
        for subprogram in std::mem::take(&mut self.subprograms) {
            let Some(retained) = module.node_field(subprogram, "retainedNodes") else { continue };
            for node in module.metadata[retained].children() {
                if self.owner(node).is_some_and(|owner| owner != subprogram) {
                    return true;
                }
            }
        }
        false
    }

    fn is_inlinable(&self, callee: Global) -> bool {
        let data = &self.module[callee];
        let may_be_replaced = matches!(data.linkage, Linkage::Weak | Linkage::LinkOnce);
        self.defined.contains(&callee) && !may_be_replaced && data.metadata.has(MetadataKind::DBG)
    }

    fn owner(&mut self, start: Metadata) -> Option<Metadata> {
        let module = self.module;
        let mut path = smallvec::SmallVec::<[Metadata; 8]>::new();
        let mut next = Some(start);
        let owner = loop {
            let Some(node) = next else { break None };
            if let Some(known) = self.owners[node] {
                break known;
            }
            if module.is_node_of(node, "DISubprogram") {
                self.subprograms.insert(node);
                break Some(node);
            }
            // Should the scopes form a cycle, the walk ends here on its second time round.
            self.owners[node] = Some(None);
            path.push(node);
            next = module.node_field(node, "inlinedAt").or_else(|| module.node_field(node, "scope"));
        };
        for node in path {
            self.owners[node] = Some(owner);
        }
        owner
    }
}
