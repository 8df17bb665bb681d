//! The layout's promises, at every step of real runs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::Write;
use std::process::Command;

use super::*;
use crate::scene::properties::{Arrow, Picture, holds, is_left_of, overlap};
use crate::scene::{Fold, Graph, Rect, Scene, Side, Size};

pub fn picture(graph: &Graph) -> Picture {
    let index: HashMap<u32, usize> =
        graph.blocks.iter().enumerate().map(|(at, block)| (block.id, at)).collect();
    let arrows = graph.edges.iter().map(|edge| Arrow {
        from: index[&edge.from],
        to: index[&edge.to],
        points: edge.points.clone(),
        is_back: edge.is_back,
    });
    Picture {
        blocks: graph.blocks.iter().map(|block| block.rect).collect(),
        edges: arrows.collect(),
        loops: graph.loops.iter().map(|boxed| (index[&boxed.header], boxed.rect)).collect(),
    }
}

fn assert_text_fits(scene: &Scene, name: &str) {
    let (grid, mut keys) = (scene.grid, HashSet::new());
    for graph in &scene.graphs {
        let blocks = graph.blocks.iter().map(|block| (block.rect, &block.rows));
        for (rect, rows) in blocks.chain([(graph.signature.rect, &graph.signature.rows)]) {
            assert!(holds(graph.frame, rect), "{name}: a box is outside its frame");
            for row in rows {
                let columns = text_of(&row.tokens).chars().count() as i32;
                let (x, width) = (rect.x + grid.padding, columns * grid.char_width);
                assert!(
                    holds(rect, Rect { x, y: row.y, width, height: grid.row_height }),
                    "{name}: a row sticks out"
                );
                assert!(columns <= 60, "{name}: `{}` is too long", text_of(&row.tokens));
                assert!(keys.insert(&row.key), "{name}: two rows have the key {}", row.key);
            }
        }
    }
}

/// Two blocks whose edges are the same in both graphs, and that stand side by side in both, keep their order.
fn assert_no_flips(before: &Graph, after: &Graph, name: &str) {
    let [old, new] = [before, after]
        .map(|graph| -> BTreeSet<_> { graph.edges.iter().map(|it| (it.from, it.to)).collect() });
    let touched: HashSet<u32> = old.symmetric_difference(&new).flat_map(|&(from, to)| [from, to]).collect();
    let was_at: HashMap<u32, Rect> = before.blocks.iter().map(|block| (block.id, block.rect)).collect();
    let left_alone = after.blocks.iter().filter(|block| !touched.contains(&block.id));
    let places: Vec<_> =
        left_alone.filter_map(|block| Some((&block.name, *was_at.get(&block.id)?, block.rect))).collect();
    for (index, &(a, old_a, new_a)) in places.iter().enumerate() {
        for &(b, old_b, new_b) in &places[..index] {
            if let (Some(was), Some(is)) = (is_left_of(old_a, old_b), is_left_of(new_a, new_b)) {
                assert_eq!(was, is, "{name}: {a} and {b} swap sides");
            }
        }
    }
}

pub fn assert_step_draws_properly(run: &mut Run, request: &SceneRequest, title: &str) {
    let comparison = run.compare(request);
    let [before, merged, after] =
        [Side::Before, Side::Merged, Side::After].map(|side| comparison.scene(side));
    let name = &format!("{title}, @{}, step {}", merged.graphs[0].function, request.step);
    for scene in [&before, &merged, &after] {
        assert_text_fits(scene, name);
        assert_frames_are_apart(scene, name);
        scene.graphs.iter().for_each(|graph| picture(graph).assert_tidy(name));
    }
    // An excerpt has neither all the edges nor boxes for its loops.
    let is_complete = |graph: &&Graph| graph.fold != Fold::Excerpt;
    after.graphs.iter().filter(is_complete).for_each(|graph| picture(graph).assert_loops_are_natural(name));
    for (old, new) in [(&before, &after), (&before, &merged), (&merged, &after)] {
        for old in old.graphs.iter().filter(is_complete) {
            new.graphs
                .iter()
                .filter(|new| new.function == old.function)
                .for_each(|new| assert_no_flips(old, new, name));
        }
    }
}

fn assert_frames_are_apart(scene: &Scene, name: &str) {
    let whole = Rect { x: 0, y: 0, width: scene.width, height: scene.height };
    for (index, graph) in scene.graphs.iter().enumerate() {
        assert!(holds(whole, graph.frame), "{name}: a frame is outside the scene");
        assert!(
            !scene.graphs[..index].iter().any(|it| overlap(it.frame, graph.frame)),
            "{name}: frames overlap"
        );
    }
}

#[test]
fn every_step_of_every_example_draws_properly() {
    for lesson in lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        for step in 0..=run.outline().step_count {
            let [large, small] = [(110, 64), (40, 30)].map(|(width, height)| Some(Size { width, height }));
            for (room, detail) in [(None, false), (None, true), (large, true), (small, false)] {
                let request = SceneRequest { room, detail, heat: detail, ..at(step) };
                assert_step_draws_properly(&mut run, &request, &lesson.title);
            }
        }
    }
}

#[test]
fn a_picture_does_not_depend_on_what_was_viewed_before() {
    for lesson in lessons() {
        let fresh = || record(&lesson.source, &lesson.stages).unwrap();
        let mut watched = fresh();
        for step in (0..=watched.outline().step_count).rev() {
            assert_eq!(watched.scene(&at(step)), fresh().scene(&at(step)), "{}, step {step}", lesson.title);
        }
    }
}

/// `None`, and a line on the terminal, where clang 22 or stb is missing. CI must have both.
pub fn stb_image(flags: &str) -> Option<String> {
    let common = "-fno-discard-value-names -S -emit-llvm -o - -DSTB_IMAGE_IMPLEMENTATION -x c /usr/include/stb/stb_image.h";
    let output = Command::new("clang-22").args(flags.split(' ')).args(common.split(' ')).output();
    let ir =
        output.ok().filter(|output| output.status.success()).map(|it| String::from_utf8(it.stdout).unwrap());
    if ir.is_none() {
        assert!(std::env::var_os("CI").is_none(), "CI needs clang-22 and libstb-dev");
        // Unlike `eprintln!`, this is not captured.
        writeln!(std::io::stderr(), "SKIPPED: the layout of stb_image needs clang-22 and libstb-dev")
            .unwrap();
    }
    ir
}

#[test]
fn optimised_real_functions_draw_properly() {
    let Some(source) = stb_image("-O2") else { return };
    let mut run = run(&source, "");
    for function in run.outline().functions {
        let request = SceneRequest { function: Some(function.name), ..at(0) };
        let scene = run.scene(&request);
        let name = &scene.graphs[0].function;
        assert_text_fits(&scene, name);
        picture(&scene.graphs[0]).assert_tidy(name);
        picture(&scene.graphs[0]).assert_loops_are_natural(name);
    }
}

#[test]
fn real_functions_draw_properly_while_they_are_unswitched() {
    let Some(source) = stb_image("-O1 -Xclang -disable-llvm-passes") else { return };
    let prepared = run(&source, "mem2reg,loop-mssa(licm)").module_text(usize::MAX);
    // A generous threshold, so that large loops and nests are cloned too.
    let mut run = run(&prepared, "loop-mssa(simple-loop-unswitch<nontrivial;unswitch-threshold=200>)");
    let mut edits = steps(&run.outline());
    edits.retain(|step| step.changes_ir);
    assert!(edits.len() > 50);
    // An even sample keeps the test quick. ALL_STEPS=1 takes every edit.
    let stride = if std::env::var_os("ALL_STEPS").is_some() { 1 } else { edits.len() / 30 };
    for step in edits.iter().step_by(stride) {
        assert_step_draws_properly(&mut run, &at(step.number), "stb_image");
    }
}

#[test]
fn real_functions_draw_properly_while_they_are_partially_inlined() {
    let Some(source) = stb_image("-O1 -Xclang -disable-llvm-passes") else { return };
    let prepared = run(&source, "mem2reg").module_text(usize::MAX);
    let mut run = run(&prepared, "partial-inliner<skip-partial-inlining-cost-analysis>");
    let steps = steps(&run.outline());
    assert!(steps.len() > 50);
    let stride = if std::env::var_os("ALL_STEPS").is_some() { 1 } else { steps.len() / 20 };
    for step in steps.iter().step_by(stride) {
        let request = SceneRequest { room: Some(Size { width: 110, height: 64 }), ..at(step.number) };
        assert_step_draws_properly(&mut run, &request, "stb_image");
    }
}

#[test]
fn every_block_of_every_step_can_be_folded_by_its_anchor() {
    for lesson in lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        for step in 0..=run.outline().step_count {
            let blocks = |scene: Scene| scene.graphs.into_iter().flat_map(|graph| graph.blocks);
            let folded_blocks =
                blocks(run.scene(&at(step))).map(|it| run.block_anchor(it.id).unwrap()).collect();
            let folded = run.scene(&SceneRequest { folded_blocks, ..at(step) });
            assert!(blocks(folded).all(|block| block.is_folded), "{}, step {step}", lesson.title);
        }
    }
}

#[test]
fn the_dot_of_every_step_is_that_of_its_program() {
    for lesson in lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        for step in 0..=run.outline().step_count {
            // Ids and the numbers of unnamed values differ once the text is read again, so lines are counted.
            let counts = |dot: String| [" -> ", "\\l"].map(|piece| dot.matches(piece).count());
            let program = record(&run.module_text(step), &[]).unwrap().dot(0, &[]);
            assert_eq!(counts(run.dot(step, &[])), counts(program), "{}, step {step}", lesson.title);
        }
    }
}
