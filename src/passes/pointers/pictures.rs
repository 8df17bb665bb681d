//! Names the nodes and the constraints, and draws the points-to graphs.

use crate::analysis::points_to::{Andersen, Constraint, Constraints, Node, Pointer, Steensgaard};
use crate::analysis::{OrderedMap, OrderedSet, callee_name};
use crate::ir::{Global, Module, Opcode, Sort, Value};
use crate::pass::facts::{braced, joined};
use crate::pass::words::{global, name};
use crate::trace::{Accent, FactPiece, Figure, FigureNode};

/// A graph with more nodes than this is not drawn.
const MAX_NODES_DRAWN: usize = 16;

pub struct Names {
    nodes: Vec<String>,
}

/// `is_qualified` asks for the function's name before that of a local.
pub fn node_name(module: &Module, node: Node, is_qualified: bool) -> String {
    let local = |function, value: Value| {
        let own = name(module.body_of(function), value);
        if is_qualified { format!("{}:{own}", global(module, function)) } else { own.to_string() }
    };
    match node {
        Node::Local(function, value) => local(function, value),
        Node::Copy(function, value) => format!("copy({})", local(function, value)),
        Node::Heap(function, call) => {
            let f = module.body_of(function);
            let allocator = Some(callee_name(f, call)).filter(|name| !name.starts_with('_')).unwrap_or("new");
            format!("{allocator}({})", local(function, call.into()))
        }
        Node::Global(variable) => global(module, variable).to_string(),
        Node::Result(function) => format!("{}()", global(module, function)),
        Node::Outside => "outside".into(),
    }
}

impl Names {
    pub fn new(module: &Module, constraints: &Constraints) -> Self {
        // Only a variable whose name no other function uses can do without its function's. Allocations are numbered.
        let stem = |function: Global, value: Value| {
            let f = module.body_of(function);
            let is_variable = f.definition(value).is_none_or(|it| it.opcode == Opcode::Alloca);
            let text = module.symbols.text_of(f.name(value));
            text.split(|it: char| it == '.' || it.is_ascii_digit())
                .next()
                .filter(|_| is_variable)
                .unwrap_or_default()
                .to_owned()
        };
        let mut users: OrderedMap<String, OrderedSet<Global>> = OrderedMap::default();
        for &node in &constraints.nodes {
            if let Node::Local(function, value) = node {
                users.entry(stem(function, value)).or_default().insert(function);
            }
        }
        let mut allocations = 0;
        let mut nodes = Vec::new();
        for &node in &constraints.nodes {
            nodes.push(match node {
                Node::Heap(..) => {
                    allocations += 1;
                    format!("heap#{allocations}")
                }
                Node::Local(function, value) => {
                    node_name(module, node, users[&stem(function, value)].len() > 1)
                }
                _ => node_name(module, node, true),
            });
        }
        Self { nodes }
    }

    pub fn node(&self, node: usize) -> String {
        self.nodes[node].clone()
    }

    pub fn set(&self, nodes: impl IntoIterator<Item = usize>) -> String {
        let mut nodes = Vec::from_iter(nodes);
        nodes.order();
        joined(&braced(nodes.iter().map(|&node| FactPiece::plain(&self.nodes[node])), nodes.len()))
    }

    /// Writes a constraint as the assignment that it stands for, such as `*p = &x`.
    pub fn assignment(&self, Constraint { place, value }: Constraint) -> String {
        let star = if matches!(place, Pointer::AddressOf(_)) { "" } else { "*" };
        let sign = match value {
            Pointer::AddressOf(_) => "&",
            Pointer::In(_) => "",
            Pointer::Behind(_) => "*",
        };
        format!("{star}{} = {sign}{}", self.nodes[place.node()], self.nodes[value.node()])
    }

    /// Draws what `now` knows. The edges that only `last` has keep their room, and those that `before` lacks are marked.
    pub fn andersen_figure(&self, [before, now, last]: [&[[usize; 2]]; 3]) -> Option<Figure> {
        let shown: OrderedSet<usize> = last.iter().flatten().copied().collect();
        let accent = |edge: &[usize; 2]| match (before.contains(edge), now.contains(edge)) {
            (true, _) => Accent::Plain,
            (false, true) => Accent::Focus,
            (false, false) => Accent::Hidden,
        };
        let place = |node| shown.get_index_of(&node).expect("each end is shown");
        let node = |&node: &usize| FigureNode { label: self.node(node), accent: Accent::Plain, colour: None };
        (1..=MAX_NODES_DRAWN).contains(&shown.len()).then(|| Figure {
            title: "Andersen".into(),
            is_directed: true,
            nodes: shown.iter().map(node).collect(),
            edges: last.iter().map(|edge| (edge.map(place), accent(edge))).collect(),
        })
    }

    /// Draws each class as one node, and marks the classes of `subjects`.
    pub fn steensgaard_figure(&self, analysis: &Steensgaard, subjects: &[usize]) -> Option<Figure> {
        let edge = |node| {
            let pointee = analysis.pointee_of(node).filter(|&class| !analysis.members(class).is_empty())?;
            Some([analysis.class_of(node), pointee])
        };
        let edges: OrderedSet<[usize; 2]> = (0..self.nodes.len()).filter_map(edge).collect();
        let classes: OrderedSet<usize> = edges.iter().flatten().copied().collect();
        let size: usize = classes.iter().map(|&class| analysis.members(class).len()).sum();
        let draw = |&class: &usize| {
            let mut members = analysis.members(class).to_vec();
            members.order();
            let is_subject = subjects.iter().any(|&node| analysis.class_of(node) == class);
            FigureNode {
                label: Vec::from_iter(members.into_iter().map(|node| self.node(node))).join(", "),
                accent: if is_subject { Accent::Focus } else { Accent::Plain },
                colour: None,
            }
        };
        let place = |class| classes.get_index_of(&class).expect("each end is shown");
        (1..=MAX_NODES_DRAWN).contains(&size).then(|| Figure {
            title: "Steensgaard".into(),
            is_directed: true,
            nodes: classes.iter().map(draw).collect(),
            edges: edges.iter().map(|edge| (edge.map(place), Accent::Plain)).collect(),
        })
    }

    /// Lists the edges of Andersen's graph. Past what can be drawn, more would only cost time.
    pub fn edges(&self, analysis: &Andersen) -> Vec<[usize; 2]> {
        let edges = (0..self.nodes.len())
            .flat_map(|node| analysis.targets_of(node).map(move |target| [node, target]));
        edges.take(MAX_NODES_DRAWN * MAX_NODES_DRAWN + 1).collect()
    }
}
