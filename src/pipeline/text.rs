//! Writes a pipeline as the shortest text that the parser reads back as the same tree.

use std::fmt;

use super::standard::{O2_NAME, O2_PASSES};
use super::tree::{Adaptor, Node, Pipeline};
use crate::pass::Level;

impl fmt::Display for Pipeline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spell_list(&self.roots).replace(O2_PASSES, O2_NAME))
    }
}

impl Pipeline {
    fn spell_list(&self, nodes: &[Node]) -> String {
        let spelt: Vec<String> = nodes.iter().map(|node| self.spell(node)).collect();
        spelt.join(",")
    }

    fn spell(&self, node: &Node) -> String {
        let (adaptor, children) = match node {
            Node::Stage(index) => return self.stages[*index].to_string(),
            Node::Adaptor(adaptor, children) => (*adaptor, children),
        };
        // The parser supplies the adaptor around a single function pass, and around a single `loop(…)`.
        let is_implied = match (adaptor, &children[..]) {
            (Adaptor::Each(Level::Function), [only]) => !matches!(only, Node::Adaptor(Adaptor::Repeat(_), _)),
            (Adaptor::Each(Level::Cgscc), [Node::Stage(_)]) => self.stages.len() == 1,
            _ => false,
        };
        let inner = self.spell_list(children);
        if is_implied { inner } else { format!("{}({inner})", self.spell_adaptor(adaptor, children)) }
    }

    pub(super) fn spell_adaptor(&self, adaptor: Adaptor, children: &[Node]) -> String {
        let has_memory_ssa =
            Node::stages_under(children).into_iter().any(|it| self.stages[it].has_memory_ssa());
        match adaptor {
            Adaptor::Each(Level::Loop) if has_memory_ssa => "loop-mssa".into(),
            _ => adaptor.to_string(),
        }
    }
}
