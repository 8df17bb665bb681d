//! A scene as Graphviz text: a cluster for each function and loop. Graphviz does its own layout.

use std::fmt::{self, Write};

use super::{BlockBox, CallEdge, Graph, Rect, Scene};

pub fn dot(scene: &Scene) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        writeln!(out, "digraph stepopt {{")?;
        writeln!(out, "  graph [fontname=monospace, labeljust=l];")?;
        writeln!(out, "  node [fontname=monospace, shape=box];")?;
        writeln!(out, "  edge [fontname=monospace];")?;
        scene.graphs.iter().enumerate().try_for_each(|(index, graph)| write_graph(out, index, graph))?;
        scene.calls.iter().try_for_each(|call| write_call(out, scene, call))?;
        writeln!(out, "}}")
    })
}

fn write_graph(out: &mut fmt::Formatter, index: usize, graph: &Graph) -> fmt::Result {
    writeln!(out, "  subgraph cluster_function{index} {{")?;
    writeln!(out, "    label=\"@{}\";", escaped(&graph.function))?;
    graph.blocks.iter().try_for_each(|block| write_block(out, block))?;
    // Loops come before those in them, but not right before: so each names its whole path, and Graphviz
    // merges the clusters of one name.
    for (at, inner) in graph.loops.iter().enumerate() {
        let holds = |outer: Rect, inner: Rect| outer.union(inner) == outer;
        write!(out, "   ")?;
        for outer in graph.loops[..=at].iter().filter(|outer| holds(outer.rect, inner.rect)) {
            write!(out, " subgraph cluster_loop{} {{", outer.header)?;
        }
        write!(out, " label=loop; style=rounded;")?;
        for block in
            graph.blocks.iter().filter(|it| it.loop_depth == inner.depth && holds(inner.rect, it.rect))
        {
            write!(out, " b{};", block.id)?;
        }
        writeln!(out, "{}", " }".repeat(inner.depth as usize))?;
    }
    for edge in &graph.edges {
        let label = edge.label.as_ref().map_or("", |label| &label.text);
        let style = if edge.is_back { ", constraint=false, style=bold" } else { "" };
        writeln!(out, "    b{} -> b{} [label=\"{}\"{style}];", edge.from, edge.to, escaped(label))?;
    }
    writeln!(out, "  }}")
}

/// From the calling block to the callee's entry.
fn write_call(out: &mut fmt::Formatter, scene: &Scene, call: &CallEdge) -> fmt::Result {
    let mut blocks = scene.graphs.iter().flat_map(|graph| &graph.blocks);
    let from = blocks.find(|block| block.rows.iter().any(|row| row.id == Some(call.call)));
    let callee = scene.graphs.iter().find(|graph| graph.function == call.callee);
    let (Some(from), Some(callee)) = (from, callee) else { return Ok(()) };
    writeln!(out, "  b{} -> b{} [style=dashed, constraint=false];", from.id, callee.blocks[0].id)
}

fn write_block(out: &mut fmt::Formatter, block: &BlockBox) -> fmt::Result {
    write!(out, "    b{} [label=\"{}:\\l", block.id, escaped(&block.name))?;
    for row in &block.rows {
        out.write_str("  ")?;
        row.tokens.iter().try_for_each(|token| write!(out, "{}", escaped(&token.text)))?;
        out.write_str("\\l")?;
    }
    writeln!(out, "\"];")
}

/// Graphviz reads escapes and HTML entities in a quoted label.
fn escaped(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        text.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(out, "\\{character}"),
            '&' => out.write_str("&amp;"),
            _ => out.write_char(character),
        })
    })
}
