//! MemorySSA: all of memory as one variable in SSA form. Each write defines a new version, each read
//! uses one, and phis merge versions at joins. After Novillo, "Memory SSA" (2007).

use rustc_hash::FxHashMap;

use super::{DomTree, Frontiers, ReachingDefinitions, Source, memory_access};
use crate::ir::{Access, Block, Function, Inst, Intrinsic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryNode {
    /// Memory as the caller left it.
    LiveOnEntry,
    Phi(Block),
    Def(Inst),
    Use(Inst),
}

impl MemoryNode {
    pub fn block(self, f: Function) -> Block {
        match self {
            Self::LiveOnEntry => f.entry(),
            Self::Phi(block) => block,
            Self::Def(inst) | Self::Use(inst) => f.block_of(inst),
        }
    }
}

#[derive(Default)]
pub struct MemorySsa {
    versions_seen: FxHashMap<Inst, MemoryNode>,
    users: FxHashMap<MemoryNode, Vec<MemoryNode>>,
}

impl MemorySsa {
    pub fn new(f: Function, dom: &DomTree, frontiers: &Frontiers) -> Self {
        let nodes_in = |block| f.insts(block).filter_map(|inst| Some((inst, node_of(f, inst)?)));
        let last_def = |block| {
            nodes_in(block).map(|(_, node)| node).filter(|node| matches!(node, MemoryNode::Def(_))).last()
        };
        let blocks = dom.reverse_postorder().iter().copied();
        let last_defs: FxHashMap<Block, MemoryNode> =
            blocks.clone().filter_map(|block| Some((block, last_def(block)?))).collect();
        let reaching = ReachingDefinitions::new(
            dom,
            frontiers,
            blocks.clone().filter(|block| last_defs.contains_key(block)),
        );
        let version = |source| match source {
            Source::DefinitionIn(block) => last_defs[&block],
            Source::PhiIn(block) => MemoryNode::Phi(block),
            Source::Nowhere => MemoryNode::LiveOnEntry,
        };

        let mut ssa = Self::default();
        for block in blocks {
            let mut current = version(reaching.at_start(block));
            for (inst, node) in nodes_in(block) {
                ssa.versions_seen.insert(inst, current);
                ssa.users.entry(current).or_default().push(node);
                if let MemoryNode::Def(_) = node {
                    current = node;
                }
            }
            let merges = f.successors(block).filter(|successor| reaching.joins.contains(successor));
            ssa.users.entry(current).or_default().extend(merges.map(MemoryNode::Phi));
        }
        ssa
    }

    /// The version of memory just before `access`, if it touches memory at all.
    pub fn version_seen_by(&self, access: Inst) -> Option<MemoryNode> {
        self.versions_seen.get(&access).copied()
    }

    pub fn users(&self, version: MemoryNode) -> &[MemoryNode] {
        self.users.get(&version).map_or(&[], Vec::as_slice)
    }
}

fn node_of(f: Function, inst: Inst) -> Option<MemoryNode> {
    let access = memory_access(f, inst);
    let is_marker = || {
        matches!(
            f.intrinsic(inst),
            Some(Intrinsic::Assume | Intrinsic::NoAliasScopeDecl | Intrinsic::PseudoProbe)
        )
    };
    if access.is_empty() || is_marker() {
        return None;
    }
    Some(if access.contains(Access::WRITE) { MemoryNode::Def(inst) } else { MemoryNode::Use(inst) })
}
