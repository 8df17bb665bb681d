use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::properties::{Arrow, Picture, holds, is_left_of};
use super::*;

type Successors = Vec<Vec<usize>>;

fn admit(sides: &mut Sides<usize>, successors: &Successors) {
    sides.admit(&successors.iter().cloned().enumerate().collect::<Vec<_>>());
}

fn digraph(successors: &Successors, sides: &Sides<usize>) -> Digraph {
    let node = |index: usize| Node {
        width: 60 + (index * 97 % 300) as i32,
        height: 30 + (index * 53 % 90) as i32,
        side: sides.side(index).unwrap(),
    };
    let mut arcs = Vec::new();
    for (from, targets) in successors.iter().enumerate() {
        let label_width = if targets.len() > 1 { 40 } else { 0 };
        let distinct: indexmap::IndexSet<usize> = targets.iter().copied().collect();
        arcs.extend(distinct.into_iter().map(|to| Arc { from, to, label_width, is_ghost: false }));
    }
    Digraph { nodes: (0..successors.len()).map(node).collect(), arcs }
}

fn fresh(successors: &Successors) -> Digraph {
    let mut sides = Sides::default();
    admit(&mut sides, successors);
    digraph(successors, &sides)
}

fn picture(graph: &Digraph) -> Picture {
    let layout = lay_out(graph);
    let whole = Rect { x: 0, y: 0, width: layout.width, height: layout.height };
    assert!(layout.nodes.iter().all(|node| holds(whole, node.rect)));
    let arrow = |(arc, route): (&Arc, Route)| Arrow {
        from: arc.from,
        to: arc.to,
        points: route.points,
        is_back: route.is_back,
    };
    Picture {
        blocks: layout.nodes.iter().map(|node| node.rect).collect(),
        edges: graph.arcs.iter().zip(layout.routes).map(arrow).collect(),
        loops: layout.loops.iter().map(|placed| (placed.header, placed.rect)).collect(),
    }
}

fn checked(successors: &[&[usize]]) -> Picture {
    let picture = picture(&fresh(&successors.iter().map(|list| list.to_vec()).collect()));
    picture.assert_tidy("graph");
    picture.assert_loops_are_natural("graph");
    picture
}

/// Mostly short hops, which make nests of loops, and some jumps to anywhere.
fn graphs() -> impl Strategy<Value = Successors> {
    let hop = prop_oneof![6 => 1..4isize, 2 => -4..1isize, 1 => -30..30isize];
    let hops =
        prop_oneof![8 => prop::collection::vec(hop.clone(), 1..3), 1 => prop::collection::vec(hop, 0..6)];
    prop::collection::vec(hops, 1..40).prop_map(|all| {
        let target = |from: usize, hop| from.saturating_add_signed(hop).min(all.len() - 1);
        all.iter()
            .enumerate()
            .map(|(from, hops)| hops.iter().map(|&hop| target(from, hop)).collect())
            .collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_graph_draws_properly(successors in graphs()) {
        let graph = fresh(&successors);
        let picture = picture(&graph);
        picture.assert_tidy("graph");
        picture.assert_loops_are_natural("graph");
        prop_assert_eq!(lay_out(&graph), lay_out(&graph));
    }

    #[test]
    fn ghosts_draw_properly(successors in graphs(), ghosts in any::<[u64; 2]>()) {
        let mut graph = fresh(&successors);
        for (index, arc) in graph.arcs.iter_mut().enumerate() {
            arc.is_ghost = (ghosts[0] & ghosts[1]) >> (index % 64) & 1 == 1;
        }
        picture(&graph).assert_tidy("graph");
    }

    #[test]
    fn no_edit_changes_the_order_of_old_blocks(before in graphs(), after in graphs()) {
        let mut sides = Sides::default();
        admit(&mut sides, &before);
        let sorted = |sides: &Sides<usize>| {
            let mut blocks: Vec<usize> = (0..before.len()).collect();
            blocks.sort_by_key(|&block| sides.side(block).unwrap());
            blocks
        };
        let order = sorted(&sides);
        admit(&mut sides, &after);
        prop_assert_eq!(sorted(&sides), order);
        picture(&digraph(&after, &sides)).assert_tidy("graph");
    }
}

#[test]
fn the_true_successor_is_on_the_left() {
    let diamond = checked(&[&[2, 1], &[3], &[3], &[]]);
    assert_eq!(is_left_of(diamond.blocks[2], diamond.blocks[1]), Some(true));
}

#[test]
fn a_self_loop_gets_a_box() {
    assert_eq!(checked(&[&[1], &[1, 2], &[]]).loops.len(), 1);
}

#[test]
fn an_irreducible_cycle_has_a_back_edge_and_no_box() {
    let picture = checked(&[&[1, 2], &[2], &[1, 3], &[]]);
    assert!(picture.loops.is_empty());
    assert_eq!(picture.edges.iter().filter(|edge| edge.is_back).count(), 1);
}

#[test]
fn an_unreachable_loop_gets_a_box_and_may_jump_into_another() {
    let picture = checked(&[&[1], &[2], &[1, 3], &[], &[5], &[4, 2]]);
    let (_, dead) = *picture.loops.iter().find(|(header, _)| *header == 4).unwrap();
    assert!(holds(dead, picture.blocks[5]) && dead.y < picture.blocks[4].y);
    assert_eq!(picture.loops.len(), 2);
}

#[test]
fn a_long_edge_is_straight() {
    let picture = checked(&[&[1, 6], &[2], &[3], &[4], &[5], &[6], &[]]);
    let long = picture.edges.iter().find(|edge| (edge.from, edge.to) == (0, 6)).unwrap();
    let top = picture.blocks[1].y;
    let bottom = picture.blocks[5].bottom();
    assert!(long.points.array_windows().any(|[a, b]| a.x == b.x && a.y <= top && b.y >= bottom));
}

#[test]
fn a_lane_changes_sides_to_avoid_crossings() {
    // Block 0 leaves for block 5 on the right, blocks 1, 2 and 3 on the left; block 4 is a dead end.
    assert_eq!(checked(&[&[1, 5], &[5, 2], &[5, 3], &[5, 4], &[6], &[6], &[]]).crossings(), 0);
}

#[test]
fn a_second_clone_stands_beside_its_original() {
    let mut sides = Sides::default();
    admit(&mut sides, &vec![vec![1], vec![2], vec![]]);
    admit(&mut sides, &vec![vec![3, 1], vec![2], vec![], vec![4], vec![2]]);
    let last = vec![vec![3, 1], vec![2], vec![], vec![4, 5], vec![2], vec![6], vec![2]];
    admit(&mut sides, &last);
    assert!([4, 5, 1].map(|block| sides.side(block)).is_sorted());
    assert_eq!(picture(&digraph(&last, &sides)).crossings(), 0);
}

#[test]
fn huge_graphs_need_no_deep_stack() {
    let chain: Successors = (1..100_000).map(|next| vec![next]).chain([vec![]]).collect();
    let cases = std::iter::repeat_n(vec![10_001], 10_000);
    let switch: Successors = [(1..=10_000).collect()].into_iter().chain(cases).chain([vec![]]).collect();
    let latches = (200..400).map(|latch| vec![399 - latch, latch + 1]);
    let nest: Successors = (1..=200).map(|next| vec![next]).chain(latches).chain([vec![]]).collect();
    let count_loops = move || [chain, switch, nest].map(|graph| lay_out(&fresh(&graph)).loops.len());
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(count_loops).unwrap();
    assert_eq!(thread.join().unwrap(), [0, 0, 200]);
}
