//! Rewrites the debug information of code that moves to another function. LLVM's verifier demands that every location
//! lead, through the calls that it was inlined at and then through its scopes, to the function that holds it.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::{edit_node, node};
use crate::analysis::OrderedSet;
use crate::ir::*;

pub struct Rehoming {
    home: Home,
    /// This maps each node that has been met to its new form.
    rewritten: FxHashMap<Metadata, Metadata>,
}

#[derive(Clone, Copy)]
enum Home {
    /// The outermost scope becomes this one.
    Subprogram { node: Metadata, keeps_parameters: bool },
    /// The code keeps its scopes, and is marked as inlined at this location.
    InlinedAt(Metadata),
}

impl Rehoming {
    /// Prepares for a copy of the whole of `function`. Returns `None` if that has no debug information.
    pub fn into_copy(module: &mut Module, function: Global) -> Option<Self> {
        let original = subprogram_of(module, function)?;
        // What a subprogram retains names it as its scope, so two cannot share that list.
        let node = edit_node(module, original, &[("retainedNodes", None)]);
        Some(Self::new(Home::Subprogram { node, keeps_parameters: true }))
    }

    /// Prepares for a part of `function` that becomes a function called `name`.
    pub fn into_part(module: &mut Module, function: Global, name: Name) -> Option<Self> {
        let original = subprogram_of(module, function)?;
        let no_types = module.metadata.intern(MetadataData::Tuple { distinct: false, items: Vec::new() });
        let signature =
            node(module, "DISubroutineType", false, &[("types", Some(FieldValue::Node(no_types)))]);
        let flags = module.symbols.intern("DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized");
        let name = if let Name::Text(name) = name { Some(FieldValue::String(name)) } else { None };
        let fields = [
            ("name", name.clone()),
            ("linkageName", name),
            ("scope", Some(FieldValue::Null)),
            ("file", module.field(original, "file").cloned()),
            ("type", Some(FieldValue::Node(signature))),
            ("spFlags", Some(FieldValue::Word(flags))),
            ("unit", module.field(original, "unit").cloned()),
            ("keyInstructions", module.field(original, "keyInstructions").cloned()),
        ];
        let node = node(module, "DISubprogram", true, &fields);
        Some(Self::new(Home::Subprogram { node, keeps_parameters: false }))
    }

    /// Prepares for code that is inlined in place of a call at `location`.
    pub fn inlined_at(module: &mut Module, location: Metadata) -> Self {
        // The location is distinct, so that a debugger can tell two calls on one line apart.
        Self::new(Home::InlinedAt(distinct_copy(module, location)))
    }

    fn new(home: Home) -> Self {
        Self { home, rewritten: FxHashMap::default() }
    }

    pub fn subprogram(&self) -> Metadata {
        let (Home::Subprogram { node, .. } | Home::InlinedAt(node)) = self.home;
        node
    }

    pub fn apply(&mut self, module: &mut Module, instruction: &mut Instruction) {
        let location = instruction.metadata.get(MetadataKind::DBG);
        let was_inlined = location.is_some_and(|location| module.node_field(location, "inlinedAt").is_some());
        if let Payload::Debug(record) = &mut instruction.payload {
            if !was_inlined {
                record.variable = self.scoped(module, record.variable);
            }
            if let Some((assignment, _)) = &mut record.assignment {
                *assignment = self.fresh(module, *assignment);
            }
        }
        for (kind, node) in instruction.metadata.iter().collect::<Vec<_>>() {
            let node = match kind {
                MetadataKind::DBG => self.location(module, node),
                MetadataKind::LOOP => self.loop_options(module, node),
                MetadataKind::ASSIGN_ID => self.fresh(module, node),
                _ => continue,
            };
            instruction.metadata.set(kind, Some(node));
        }
    }

    pub fn location(&mut self, module: &mut Module, location: Metadata) -> Metadata {
        let (chain, mut outer) = self.unseen_chain(module, location, "inlinedAt");
        for &link in chain.iter().rev() {
            let change = match (outer, self.home) {
                (Some(call), _) | (None, Home::InlinedAt(call)) => ("inlinedAt", Some(call)),
                (None, _) => ("scope", module.node_field(link, "scope").map(|it| self.scoped(module, it))),
            };
            let new = edit_node(module, link, &[(change.0, change.1.map(FieldValue::Node))]);
            self.rewritten.insert(link, new);
            outer = Some(new);
        }
        outer.unwrap_or(location)
    }

    /// Moves a scope, variable or label into the new subprogram.
    fn scoped(&mut self, module: &mut Module, scoped: Metadata) -> Metadata {
        let Home::Subprogram { node, keeps_parameters } = self.home else { return scoped };
        let (chain, outer) = self.unseen_chain(module, scoped, "scope");
        let mut outer = outer.unwrap_or(node);
        for link in chain.into_iter().rev() {
            let changes = [("scope", Some(FieldValue::Node(outer))), ("arg", None)];
            outer = edit_node(module, link, &changes[..if keeps_parameters { 1 } else { 2 }]);
            self.rewritten.insert(link, outer);
        }
        outer
    }

    /// Follows `field` from `start` up to a subprogram, or to a node whose new form is known and is returned.
    fn unseen_chain(
        &self,
        module: &Module,
        start: Metadata,
        field: &str,
    ) -> (Vec<Metadata>, Option<Metadata>) {
        let mut chain = OrderedSet::default();
        for link in successors(Some(start), |&link| module.node_field(link, field)) {
            let known = self.rewritten.get(&link).copied();
            // Broken debug information may run in a circle.
            if known.is_some() || module.is_node_of(link, "DISubprogram") || !chain.insert(link) {
                return (chain.into_iter().collect(), known);
            }
        }
        (chain.into_iter().collect(), None)
    }

    /// Rewrites a loop's node. A loop's node names itself, and may hold the locations of the loop's start and end.
    fn loop_options(&mut self, module: &mut Module, options: Metadata) -> Metadata {
        if let Some(&known) = self.rewritten.get(&options) {
            return known;
        }
        let new = module.metadata.reserve();
        let mut data = module.metadata[options].clone();
        data.make_distinct();
        data.map_children(|item| match item {
            _ if item == options => new,
            _ if module.is_node_of(item, "DILocation") => self.location(module, item),
            _ => item,
        });
        self.rewritten.insert(options, new);
        module.metadata.define(new, data)
    }

    fn fresh(&mut self, module: &mut Module, node: Metadata) -> Metadata {
        *self.rewritten.entry(node).or_insert_with(|| distinct_copy(module, node))
    }
}

pub fn subprogram_of(module: &Module, function: Global) -> Option<Metadata> {
    module[function].metadata.get(MetadataKind::DBG)
}

/// Returns line 0 of `subprogram`, which is the location of code that the compiler made up.
pub fn artificial_location(module: &mut Module, subprogram: Metadata) -> Metadata {
    let fields = [("line", Some(FieldValue::Int(0))), ("scope", Some(FieldValue::Node(subprogram)))];
    node(module, "DILocation", false, &fields)
}

fn distinct_copy(module: &mut Module, original: Metadata) -> Metadata {
    let mut data = module.metadata[original].clone();
    data.make_distinct();
    module.metadata.add(data)
}
