//! MemorySSA: all of memory as one variable in SSA form. Each write defines a new version, each read
//! uses one, and phis merge versions at joins. After Novillo, "Memory SSA" (2007).

use rustc_hash::FxHashMap;

use super::{
    Aliasing, DomTree, Frontiers, OrderedSet, ReachingDefinitions, Source, closure, memory_access, only,
};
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
    versions_at_end: FxHashMap<Block, MemoryNode>,
    joins: OrderedSet<Block>,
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
            ssa.versions_at_end.insert(block, current);
            let merges = f.successors(block).filter(|successor| reaching.joins.contains(successor));
            ssa.users.entry(current).or_default().extend(merges.map(MemoryNode::Phi));
        }
        Self { joins: reaching.joins, ..ssa }
    }

    /// Returns what `inst` is to memory, if it can run and touches memory at all.
    pub fn access(&self, f: Function, inst: Inst) -> Option<MemoryNode> {
        self.version_seen_by(inst).and(node_of(f, inst))
    }

    pub fn has_phi(&self, block: Block) -> bool {
        self.joins.contains(&block)
    }

    pub fn version_at_end(&self, block: Block) -> MemoryNode {
        self.versions_at_end.get(&block).copied().unwrap_or(MemoryNode::LiveOnEntry)
    }

    /// Returns the version of memory just before `access`, if it touches memory at all.
    pub fn version_seen_by(&self, access: Inst) -> Option<MemoryNode> {
        self.versions_seen.get(&access).copied()
    }

    /// Returns the latest version before `load` that may have changed what it reads. The walk passes a phi if all its
    /// incoming values lead back to one such version.
    pub fn clobber_of(&self, f: Function, dom: &DomTree, load: Inst) -> Option<MemoryNode> {
        /// This many versions are looked at for one load.
        const MAX_VERSIONS_VISITED: usize = 200;
        let aliasing = Aliasing::new(f);
        let mut budget = MAX_VERSIONS_VISITED;
        let mut is_harmless = |version| {
            budget = budget.saturating_sub(1);
            budget > 0
                && match (version, f[load].operands[0].as_inst().map(|address| f.block_of(address))) {
                    (MemoryNode::Def(write), _) => !aliasing.may_clobber(write, load),
                    // An address that is computed after the join is another address on each iteration of a loop.
                    (MemoryNode::Phi(join), home) => {
                        home.is_none_or(|home| home != join && dom.dominates(home, join))
                    }
                    _ => false,
                }
        };
        let mut version = self.version_seen_by(load)?;
        while matches!(version, MemoryNode::Def(_)) {
            if !is_harmless(version) {
                return Some(version);
            }
            version = self.earlier(f, version)[0];
        }
        let mut clobbers = Vec::new();
        closure([version], |version| {
            if clobbers.len() < 2 && is_harmless(version) {
                return self.earlier(f, version);
            }
            clobbers.push(version);
            Vec::new()
        });
        Some(only(clobbers).unwrap_or(version))
    }

    /// Lists the versions that `version` is made from.
    fn earlier(&self, f: Function, version: MemoryNode) -> Vec<MemoryNode> {
        match version {
            MemoryNode::Phi(join) => {
                f.predecessors(join).filter_map(|from| self.versions_at_end.get(&from).copied()).collect()
            }
            MemoryNode::Def(access) | MemoryNode::Use(access) => Vec::from_iter(self.version_seen_by(access)),
            MemoryNode::LiveOnEntry => Vec::new(),
        }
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
