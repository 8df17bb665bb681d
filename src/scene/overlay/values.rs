//! From definitions to their uses: of values, and of versions of memory.

use super::FactWriter;
use crate::analysis::{DomTree, Frontiers, MemoryNode, MemorySsa, OrderedSet};
use crate::ir::{Opcode, Sort, Value};
use crate::scene::TokenKind;
use crate::scene::wrap::words;

pub fn def_use(writer: &mut FactWriter) {
    let f = writer.f;
    for user in f.blocks().flat_map(|block| f.body.insts(block)) {
        let operands = f[user].operands.iter().filter(|it| matches!(it, Value::Arg(_) | Value::Inst(_)));
        OrderedSet::from_iter(operands).into_iter().for_each(|&definition| writer.link(definition, user));
    }
}

/// In the notation of `opt -passes='print<memoryssa>'`.
pub fn memory_ssa(writer: &mut FactWriter) {
    let f = writer.f;
    let dom = DomTree::new(writer.f.body);
    let ssa = MemorySsa::new(f, &dom, &Frontiers::new(f.body, &dom));
    let accesses = f.blocks().flat_map(|block| f.body.insts(block)).filter_map(|inst| ssa.access(f, inst));
    let (writes, reads): (Vec<_>, Vec<_>) = accesses.partition(|it| matches!(it, MemoryNode::Def(_)));
    if writes.is_empty() && reads.is_empty() {
        return writer.remark(format!("{} touches no memory.", f.label()));
    }
    let phis = f.blocks().filter(|&block| ssa.has_phi(block)).map(MemoryNode::Phi);
    let versions: OrderedSet<MemoryNode> = writes.into_iter().chain(phis).collect();
    let number = |version: MemoryNode| match versions.get_index_of(&version) {
        Some(index) => (index + 1).to_string(),
        None => "liveOnEntry".into(),
    };

    for &node in versions.iter().chain(&reads) {
        let (text, sources) = match node {
            MemoryNode::Phi(join) => {
                let mut predecessors: Vec<_> = f.predecessors(join).collect();
                predecessors.order_by_key(|&from| dom.place(from));
                let entry = |&from: &_| {
                    format!("{{{},{}}}", writer.speller.label(f, from), number(ssa.version_at_end(from)))
                };
                let spelt = Vec::from_iter(predecessors.iter().map(entry)).join(", ");
                let sources = predecessors.iter().map(|&from| ssa.version_at_end(from)).collect();
                (format!("{} = MemoryPhi({spelt})", number(node)), sources)
            }
            MemoryNode::Def(write) => {
                let seen = ssa.version_seen_by(write).unwrap_or(MemoryNode::LiveOnEntry);
                (format!("{} = MemoryDef({})", number(node), number(seen)), OrderedSet::from_iter([seen]))
            }
            MemoryNode::Use(read) => {
                let is_load = f[read].opcode == Opcode::Load;
                let seen = if is_load { ssa.clobber_of(f, &dom, read) } else { ssa.version_seen_by(read) };
                let seen = seen.unwrap_or(MemoryNode::LiveOnEntry);
                (format!("MemoryUse({})", number(seen)), OrderedSet::from_iter([seen]))
            }
            MemoryNode::LiveOnEntry => continue,
        };
        let Some(own) = place(node) else { continue };
        writer.above(own, words(TokenKind::Note, &text));
        for source in sources.into_iter().filter_map(place) {
            writer.link(source, own);
        }
    }
}

fn place(node: MemoryNode) -> Option<Value> {
    match node {
        MemoryNode::LiveOnEntry => None,
        MemoryNode::Phi(block) => Some(block.into()),
        MemoryNode::Def(inst) | MemoryNode::Use(inst) => Some(inst.into()),
    }
}
