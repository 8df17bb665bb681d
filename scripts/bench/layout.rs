//! Our layout beside Graphviz's, on the graphs that `stepopt --dot` prints to this program's input. Both get boxes
//! of the same sizes and no text, and one routine counts the crossings of both.
#![allow(dead_code, unused_imports, reason = "the crate has no public API, so this compiles its layout anew")]

// Of the IR, the layout needs only its sort.
#[path = "../../src/ir/sorting.rs"]
mod ir;

#[path = "../../src/scene/layout/crossings.rs"]
mod crossings;
#[path = "../../src/scene/geometry.rs"]
mod geometry;
#[path = "../../src/scene/layout/mod.rs"]
mod layout;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use geometry::{Point, Rect};
use layout::{Arc, Digraph, Node, Sides};

const LARGE: usize = 300;
/// Graphviz's points, in hundredths.
const UNITS_PER_INCH: f64 = 7200.0;

fn read_graph(cluster: &str) -> Digraph {
    let (mut graph, mut names) = (Digraph::default(), indexmap::IndexSet::new());
    for line in cluster.lines().filter(|line| line.starts_with("    b")) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [from, "->", to, ..] => {
                let [from, to] = [from, to].map(|name| names.get_index_of(name).unwrap());
                graph.arcs.push(Arc { from, to, label_width: 0, is_ghost: false });
            }
            [name, ..] => {
                let rows: Vec<usize> = line.split("\\l").map(str::len).collect();
                let width = 9 * *rows.iter().max().unwrap() as i32;
                graph.nodes.push(Node { width, height: 20 * rows.len().min(17) as i32, side: 0 });
                names.insert(name);
            }
            [] => {}
        }
    }
    graph
}

/// Milliseconds and crossings.
fn ours(mut graph: Digraph) -> (f64, usize) {
    let start = Instant::now();
    let mut successors: Vec<(usize, Vec<usize>)> =
        (0..graph.nodes.len()).map(|node| (node, Vec::new())).collect();
    graph.arcs.iter().for_each(|arc| successors[arc.from].1.push(arc.to));
    let mut sides = Sides::default();
    sides.admit(&successors);
    graph.nodes.iter_mut().enumerate().for_each(|(index, node)| node.side = sides.side(index).unwrap());
    let routes = layout::lay_out(&graph).routes;
    let time = start.elapsed().as_secs_f64() * 1000.0;
    let edges = graph.arcs.iter().zip(&routes).map(|(arc, route)| (arc.to, &route.points[..]));
    (time, crossings::crossings(&Vec::from_iter(edges)))
}

fn theirs(graph: &Digraph, flags: &[&str]) -> (f64, usize) {
    let mut text = String::from("digraph { node [shape=box, fixedsize=true, label=\"\"];\n");
    for (index, node) in graph.nodes.iter().enumerate() {
        let [width, height] = [node.width, node.height].map(|pixels| f64::from(pixels) / 72.0);
        text += &format!("{index} [width={width}, height={height}];\n");
    }
    text.extend(graph.arcs.iter().map(|arc| format!("{} -> {};\n", arc.from, arc.to)).chain(["}".into()]));
    let start = Instant::now();
    let mut dot = Command::new("dot");
    let mut dot =
        dot.arg("-Tplain").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    dot.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let plain = String::from_utf8(dot.wait_with_output().unwrap().stdout).unwrap();
    let time = start.elapsed().as_secs_f64() * 1000.0;
    let edges: Vec<_> =
        plain.lines().filter_map(|line| line.strip_prefix("edge ")).map(read_spline).collect();
    (time, crossings::crossings(&Vec::from_iter(edges.iter().map(|(to, points)| (*to, &points[..])))))
}

/// An edge's target, and points along its Bézier curves.
fn read_spline(line: &str) -> (usize, Vec<Point>) {
    let numbers: Vec<f64> = line.split(' ').map_while(|word| word.parse().ok()).collect();
    let curves = numbers[3..].windows(8).step_by(6);
    let points = curves.flat_map(|curve| {
        (0..=4).map(move |quarter| {
            let (t, s) = (f64::from(quarter) / 4.0, f64::from(4 - quarter) / 4.0);
            let along = |axis: usize| {
                let [a, b, c, d] = [0, 2, 4, 6].map(|at| curve[at + axis]);
                ((s * s * s * a + 3.0 * s * s * t * b + 3.0 * s * t * t * c + t * t * t * d) * UNITS_PER_INCH)
                    as i32
            };
            Point::new(along(0), along(1))
        })
    });
    (numbers[1] as usize, points.collect())
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut totals = [0, 0];
    for cluster in input.split("subgraph cluster_function").skip(1) {
        let (name, graph) = (cluster.split('"').nth(1).unwrap(), read_graph(cluster));
        let ((time, crossed), (_, crossed_by_dot)) =
            (ours(graph.clone()), theirs(&graph, &["-Gordering=out"]));
        totals = [totals[0] + crossed, totals[1] + crossed_by_dot];
        if graph.nodes.len() >= LARGE {
            let (blocks, (time_of_dot, _)) = (graph.nodes.len(), theirs(&graph, &[]));
            println!(
                "{name}, {blocks} blocks: {time:.1} ms, dot {time_of_dot:.0} ms: {:.0}× as fast",
                time_of_dot / time
            );
        }
    }
    println!("crossings in all functions: {}, dot -Gordering=out {}", totals[0], totals[1]);
}
