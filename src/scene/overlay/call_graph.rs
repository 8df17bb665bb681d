//! Which function calls which. Intrinsics are left out, and calls through pointers share one node.

use super::{Diagram, DiagramNode, FactWriter, listing};
use crate::analysis::{OrderedSet, postorder};
use crate::ir::{Function, Global};
use crate::scene::{Token, TokenKind, function_name};

/// Of a larger graph, only the leading function's neighbours are drawn.
const MOST_NODES: usize = 24;

/// `None` is whatever a pointer leads to.
type Callee = Option<Global>;

pub fn calls(writer: &mut FactWriter) {
    let f = writer.f;
    let module = writer.f.module;
    let own = Some(f.global);
    let calls_by = |caller| callees(caller).map(move |callee| [Some(caller.global), callee]);
    let mut calls: OrderedSet<[Callee; 2]> = module.functions().flat_map(calls_by).collect();
    let sigil = if writer.speller.is_textbook() { "" } else { "@" };
    let label =
        |it: Callee| it.map_or("(pointer)".into(), |it| format!("{sigil}{}", function_name(module, it)));
    let callers = calls.iter().filter(|[_, callee]| *callee == own);
    let callers = callers.map(|&[caller, _]| Token::new(TokenKind::Global, label(caller)));
    writer.above(f.entry(), listing("called by:", callers));

    let defined = module.functions().map(|it| Some(it.global));
    let mut nodes: OrderedSet<Callee> = defined.chain(calls.iter().map(|call| call[1])).collect();
    if nodes.len() > MOST_NODES {
        writer.remark(format!("Of {} functions, these are next to {}.", nodes.len(), f.label()));
        calls.retain(|call| call.contains(&own));
        nodes = calls.iter().flatten().copied().chain([own]).collect();
    }
    writer.diagram(|| {
        // What one function calls stands together.
        let next = |caller| calls.iter().filter(move |call| call[0] == caller).map(|call| call[1]);
        let nodes = postorder(nodes, next);
        let node = |&it: &Callee| DiagramNode {
            label: label(it),
            function: it.filter(|&it| module.function(it).is_some()).map(|it| function_name(module, it)),
            is_subject: it == own,
            ..DiagramNode::default()
        };
        let place = |it: Callee| nodes.get_index_of(&it).expect("both ends of a call are nodes");
        let edges = Vec::from_iter(calls.iter().map(|call| call.map(place)));
        Diagram::new("Call graph".into(), nodes.iter().map(node).collect(), &edges)
    });
}

fn callees(f: Function<'_>) -> impl Iterator<Item = Callee> {
    let insts = f.body.blocks().flat_map(move |block| f.body.insts(block));
    insts.filter_map(move |inst| {
        let target = f[inst].callee()?;
        match f.module.as_global(target) {
            Some(callee) if function_name(f.module, callee).starts_with("llvm.") => None,
            Some(callee) => Some(Some(callee)),
            // Another constant is inline assembly, or no function at all.
            None => (!target.is_const()).then_some(None),
        }
    })
}
