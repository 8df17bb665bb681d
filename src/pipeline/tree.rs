//! A pipeline is a tree, as in LLVM. Its leaves are stages, and its inner nodes are adaptors.
//!
//! ```text
//! cgscc(inline,function(mem2reg,loop(licm))),globaldce
//!
//! ├─ cgscc              for each component of the call graph, callees first:
//! │  ├─ inline
//! │  └─ function        for each function of that component:
//! │     ├─ mem2reg
//! │     └─ loop         for each loop of that function, inner loops first:
//! │        └─ licm
//! └─ globaldce
//! ```

use std::fmt;

use super::stage::Stage;
use crate::pass::{Level, Pass};
use crate::trace::{Excess, MAX_PASSES};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pipeline {
    /// The leaves from left to right. Steps and links name a stage by its index here.
    pub stages: Vec<Stage>,
    pub(super) roots: Vec<Node>,
}

/// Every stage stands at the level of its pass, under as many adaptors as that takes. No adaptor is empty.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Stage(usize),
    Adaptor(Adaptor, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adaptor {
    /// Runs all its children on one unit of this level, and then goes on to the next unit.
    Each(Level),
    /// Runs its children this many times.
    Repeat(usize),
}

/// One adaptor of a pipeline. The id tells `function(a),function(b)` from `function(a,b)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub adaptor: Adaptor,
    pub id: usize,
}

/// A stage with the adaptors around it, outermost first. A list of these is the tree in flat form.
#[derive(Clone, Debug)]
pub struct Leaf {
    pub stage: Stage,
    pub path: Vec<Scope>,
}

impl Pipeline {
    pub fn of_one(pass: &'static Pass) -> Self {
        let leaf = Leaf { stage: Stage::new(pass), path: Vec::new() };
        Self::from_leaves(vec![leaf]).expect("one stage is a pipeline")
    }

    /// Builds the tree. Neighbours share the adaptors with which both their paths begin, and a stage gets any
    /// further adaptors that its pass needs for itself alone.
    pub fn from_leaves(leaves: Vec<Leaf>) -> Result<Self, String> {
        let mut pipeline = Self::default();
        let mut previous: Vec<Scope> = Vec::new();
        let mut runs: usize = 0;
        for (index, leaf) in leaves.into_iter().enumerate() {
            let path = leaf.complete_path(index)?;
            runs = runs.saturating_add(repetitions(&path));
            if runs > MAX_PASSES {
                return Err(Excess::Passes.into());
            }
            let shared = previous.iter().zip(&path).take_while(|(a, b)| a == b).count();
            let mut siblings = &mut pipeline.roots;
            for (depth, scope) in path.iter().enumerate() {
                if depth >= shared {
                    siblings.push(Node::Adaptor(scope.adaptor, Vec::new()));
                }
                let Some(Node::Adaptor(_, children)) = siblings.last_mut() else {
                    unreachable!("an open adaptor is the last of its siblings")
                };
                siblings = children;
            }
            siblings.push(Node::Stage(index));
            pipeline.stages.push(leaf.stage);
            previous = path;
        }
        Ok(pipeline)
    }

    /// Gives the flat form, with the adaptors numbered from left to right.
    pub fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.collect_leaves(&self.roots, &[], &mut 0, &mut leaves);
        leaves
    }

    fn collect_leaves(&self, nodes: &[Node], path: &[Scope], next_id: &mut usize, leaves: &mut Vec<Leaf>) {
        for node in nodes {
            match *node {
                Node::Stage(index) => {
                    leaves.push(Leaf { stage: self.stages[index].clone(), path: path.into() })
                }
                Node::Adaptor(adaptor, ref children) => {
                    let inner = [path, &[Scope { adaptor, id: *next_id }]].concat();
                    *next_id += 1;
                    self.collect_leaves(children, &inner, next_id, leaves);
                }
            }
        }
    }

    /// Has `new` run just before the stage at `index`, or before the walk over the loops that this is part of.
    /// Returns the new pipeline, and the index of `new` in it.
    pub fn with_stage_before(&self, index: usize, new: Stage) -> Result<(Self, usize), String> {
        let mut leaves = self.leaves();
        let path = leaves[index].path.clone();
        let outside_loops =
            path.iter().take_while(|scope| scope.adaptor != Adaptor::Each(Level::Loop)).count();
        let walk = path.get(outside_loops);
        let is_in_walk = |leaf: &Leaf| walk.is_some_and(|walk| leaf.path.contains(walk));
        let at = leaves.iter().position(is_in_walk).unwrap_or(index);
        // The new stage joins only those adaptors that hold other stages too, so a flat list stays flat.
        let holds_others = |scope: &&Scope| {
            let mut others =
                leaves.iter().enumerate().filter(|&(other, leaf)| other != index && !is_in_walk(leaf));
            matches!(scope.adaptor, Adaptor::Repeat(_)) || others.any(|(_, leaf)| leaf.path.contains(scope))
        };
        let path = path[..outside_loops].iter().take_while(holds_others).copied().collect();
        leaves.insert(at, Leaf { stage: new, path });
        Ok((Self::from_leaves(leaves)?, at))
    }

    pub fn with_first_stage(&self, new: Stage) -> Result<Self, String> {
        let mut leaves = self.leaves();
        leaves.insert(0, Leaf { stage: new, path: Vec::new() });
        Self::from_leaves(leaves)
    }

    /// Applies `-name=value` to every stage whose pass has that option.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_flag(&mut self, flag: &crate::pass::PassOption, value: crate::pass::OptionValue) {
        for stage in &mut self.stages {
            if stage.pass.option(flag.name).is_some() {
                stage.options.set(flag, value.clone());
            }
        }
    }
}

impl Node {
    /// Lists the indices of the stages under `nodes`.
    pub fn stages_under(nodes: &[Self]) -> Vec<usize> {
        let under = |node: &Self| match node {
            Self::Stage(index) => vec![*index],
            Self::Adaptor(_, children) => Self::stages_under(children),
        };
        nodes.iter().flat_map(under).collect()
    }
}

impl Leaf {
    /// Drops the adaptors that change nothing, and adds those that lead down to the level of the pass.
    fn complete_path(&self, index: usize) -> Result<Vec<Scope>, String> {
        let mut path: Vec<Scope> = Vec::new();
        let mut level = Level::Module;
        // No written adaptor has this id, so the last one here is the stage's own.
        let own = Scope { adaptor: Adaptor::Each(self.stage.pass.level()), id: usize::MAX - index };
        for &scope in self.path.iter().chain([&own]) {
            match scope.adaptor {
                Adaptor::Repeat(1) => {}
                Adaptor::Repeat(_) => path.push(scope),
                Adaptor::Each(inner) if inner == level => {}
                Adaptor::Each(inner) if inner < level => {
                    return Err(self.misplaced(scope == own, inner, level));
                }
                Adaptor::Each(inner) => {
                    if inner == Level::Loop && level != Level::Function {
                        path.push(Scope { adaptor: Adaptor::Each(Level::Function), ..scope });
                    }
                    path.push(scope);
                    level = inner;
                }
            }
        }
        Ok(path)
    }

    fn misplaced(&self, is_the_pass: bool, inner: Level, around: Level) -> String {
        let around = Adaptor::Each(around);
        if !is_the_pass {
            return format!("`{}(…)` cannot stand inside a {around} pipeline", Adaptor::Each(inner));
        }
        let unit = match inner {
            Level::Module => "the whole module",
            Level::Cgscc => "the call graph",
            Level::Function | Level::Loop => "whole functions",
        };
        format!("`{}` works on {unit}, so it cannot stand inside {around}(…)", self.stage.pass.name)
    }
}

/// Returns how often a stage runs under the adaptors of `path`.
fn repetitions(path: &[Scope]) -> usize {
    let mut product: usize = 1;
    for scope in path {
        if let Adaptor::Repeat(count) = scope.adaptor {
            product = product.saturating_mul(count);
        }
    }
    product
}

impl fmt::Display for Adaptor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Each(Level::Module) => out.write_str("module"),
            Self::Each(Level::Cgscc) => out.write_str("cgscc"),
            Self::Each(Level::Function) => out.write_str("function"),
            Self::Each(Level::Loop) => out.write_str("loop"),
            Self::Repeat(count) => write!(out, "repeat<{count}>"),
        }
    }
}
