//! Pictures of several functions, and what is laid over them.

use super::*;
use crate::scene::{AlignedTable, AlignedWord, BlockBox, Counts, Fold, Graph, RowRole, Scene, Size};
use crate::trace::Mark;

const LOG: &str = "
define void @log(i1 %loud, i32 %x) {
entry:
  br i1 %loud, label %body, label %done
body:
  call void @show(i32 %x)
  call void @show(i32 %x)
  br label %done
done:
  ret void
}
declare void @show(i32)
";

const PROJECTOR: Size = Size { width: 110, height: 64 };

/// The callers come after @log in the text.
fn with_callers(count: usize) -> Run {
    let caller =
        |n| format!("define void @c{n}(i1 %b) {{\nentry:\ncall void @log(i1 %b, i32 {n})\nret void\n}}\n");
    run(&(LOG.to_owned() + &String::from_iter((0..count).map(caller))), "partial-inliner")
}

/// The first step whose title starts so.
fn step(run: &mut Run, title: &str) -> SceneRequest {
    let number = steps(&run.outline()).iter().find(|step| step.title.starts_with(title)).unwrap().number;
    SceneRequest { room: Some(PROJECTOR), ..at(number) }
}

fn scene(run: &mut Run, title: &str) -> Scene {
    let request = step(run, title);
    run.scene(&request)
}

fn names(scene: &Scene) -> Vec<&str> {
    scene.graphs.iter().map(|graph| &graph.function[..]).collect()
}

fn graph<'a>(scene: &'a Scene, name: &str) -> &'a Graph {
    scene.graphs.iter().find(|graph| graph.function == name).unwrap()
}

fn block<'a>(scene: &'a Scene, function: &str, name: &str) -> &'a BlockBox {
    graph(scene, function).blocks.iter().find(|block| block.name == name).unwrap()
}

#[test]
fn callers_stand_to_the_left_and_the_order_holds_through_the_run() {
    let mut run = with_callers(1);
    let mut seen: Vec<Vec<String>> = Vec::new();
    for number in 0..=run.outline().step_count {
        let scene = run.scene(&SceneRequest { room: Some(PROJECTOR), ..at(number) });
        seen.push(names(&scene).into_iter().map(String::from).collect());
        assert!(graph(&scene, "c0").frame.right() < graph(&scene, "log").frame.x);
    }
    seen.dedup();
    let all = ["c0", "log", "log.1", "log.1.body"];
    assert_eq!(seen, [&all[..2], &all[..3], &all[..]]);
}

#[test]
fn an_extracted_block_is_the_same_block_and_leaves_no_ghost() {
    let mut run = with_callers(1);
    let request = step(&mut run, "Extract");
    let (Sides { before, after }, merged) = (run.sides(&request), run.scene(&request));
    let moved = block(&merged, "log.1.body", "body");
    assert_eq!((moved.mark, moved.id), (Mark::Moved, block(&before, "log.1", "body").id));
    assert!(graph(&merged, "log.1").blocks.iter().all(|block| block.id != moved.id));
    // %x is now a parameter of the same name, so only the jump has changed.
    let marks = Vec::from_iter(moved.rows.iter().map(|row| row.mark));
    assert_eq!(marks, [Mark::Kept, Mark::Kept, Mark::Changed, Mark::Changed]);
    assert_eq!([&before, &after].map(|side| names(side).contains(&"log.1.body")), [false, true]);
    assert_eq!(moved.source.map(|lines| lines.first), Some(5));
}

#[test]
fn a_redirected_call_has_an_arrow_to_each_callee() {
    let scene = scene(&mut with_callers(1), "Clone");
    let arrows = scene.calls.iter().map(|call| (&call.callee[..], call.mark));
    assert_eq!(Vec::from_iter(arrows), [("log", Mark::Removed), ("log.1", Mark::Added)]);
    for (call, row) in scene.calls.iter().zip(&block(&scene, "c0", "entry").rows) {
        assert_eq!(call.points[0].y, row.y + scene.grid.row_height / 2);
        assert_eq!(call.points.last().unwrap().x, graph(&scene, &call.callee).frame.x);
    }
}

#[test]
fn an_inlined_block_knows_its_original_in_the_clone() {
    let scene = scene(&mut with_callers(1), "Inline");
    assert_eq!(block(&scene, "c0", "codeRepl.i").origin, Some(block(&scene, "log.1", "codeRepl").id));
}

#[test]
fn a_temporary_function_is_listed_and_drawn_only_while_it_exists() {
    let mut run = with_callers(1);
    let outline = run.outline();
    let listed = outline.functions.iter().map(|it| (&it.name[..], it.source.is_some()));
    assert_eq!(
        Vec::from_iter(listed),
        [("log", true), ("c0", true), ("log.1", false), ("log.1.body", false)]
    );
    let asked = |step| SceneRequest { function: Some("log.1".into()), ..at(step) };
    assert_eq!(run.scene(&asked(0)).graphs, []);
    assert_eq!(graph(&run.scene(&asked(outline.step_count)), "log.1").mark, Mark::Removed);
    for step in steps(&outline) {
        assert_eq!(run.find_step(&step.anchor).step, step.number);
    }
    let dot = run.dot(usize::MAX, &[]);
    assert!(dot.contains("\"@log.1.body\"") && !dot.contains("\"@log.1\""), "{dot}");
    assert_eq!(dot.matches("style=dashed").count(), 1);
}

#[test]
fn forty_callers_fit_the_window_and_the_text_diff_has_them_all() {
    let mut run = with_callers(40);
    let request = step(&mut run, "Clone");
    let scene = run.scene(&request);
    assert_eq!(scene.graphs.len() + scene.omitted.len(), 42);
    assert_eq!(graph(&scene, "log.1").fold, Fold::Whole);
    let em = scene.grid.font_size;
    assert!(scene.width <= PROJECTOR.width * em && scene.height <= PROJECTOR.height * em);
    let lines = run.text_diff(&request).lines;
    assert_eq!(lines.iter().filter(|it| text_of(&it.tokens).contains("call void @log.1(")).count(), 40);
}

#[test]
fn a_small_window_folds_the_bystanders_unless_they_are_asked_for() {
    let mut run = with_callers(1);
    let small = SceneRequest { room: Some(Size { width: 70, height: 36 }), ..step(&mut run, "Decide") };
    let scene = run.scene(&small);
    let folded = graph(&scene, "log.1.body");
    assert_eq!((folded.is_bystander, folded.blocks.len(), folded.hidden_blocks), (true, 0, 3));
    assert!(block(&scene, "c0", "entry").rows[0].in_focus);
    let asked = run.scene(&SceneRequest { unfolded_functions: vec!["log.1.body".into()], ..small });
    assert_eq!(graph(&asked, "log.1.body").blocks.len(), 3);
}

fn labels(scene: &Scene) -> Vec<&str> {
    scene.graphs[0].edges.iter().filter_map(|edge| Some(&edge.label.as_ref()?.text[..])).collect()
}

fn gauges(scene: &Scene) -> Vec<&str> {
    scene.graphs[0].blocks.iter().filter_map(|block| Some(&block.gauge.as_ref()?.text[..])).collect()
}

#[test]
fn heat_shows_the_weights_and_the_profiles_counts() {
    let source =
        LOG.replace("%x) {", "%x) !prof !0 {").replace("%body, label %done", "%body, label %done, !prof !1")
            + r#"!0 = !{!"function_entry_count", i64 200} !1 = !{!"branch_weights", i32 1, i32 3}"#;
    let mut run = run(&source, "");
    assert_eq!(labels(&run.scene(&at(0))), ["true", "false"]);
    let scene = run.scene(&SceneRequest { heat: true, ..at(0) });
    assert_eq!(labels(&scene), ["true 25%", "false 75%"]);
    assert_eq!(gauges(&scene), ["×1 ≈ 200", "×0.25 ≈ 50", "×1 ≈ 200"]);
    let odds = block(&scene, "log", "entry").rows.last().unwrap();
    assert_eq!((odds.role, &text_of(&odds.tokens)[..]), (RowRole::Odds, "odds from weights 1 : 3"));
}

#[test]
fn counts_take_the_place_of_probabilities() {
    let mut run = run(LOG, "");
    let [entry, done] = ["entry", "done"].map(|name| block(&run.scene(&at(0)), "log", name).id);
    let counts = Counts { blocks: vec![(entry, 7), (done, 7)], edges: vec![(entry, done, 7)], earlier: None };
    let scene = run.scene(&SceneRequest { heat: true, counts: Some(counts), ..at(0) });
    assert_eq!((labels(&scene), gauges(&scene)), (vec!["true 0×", "false 7×"], vec!["7×", "0×", "7×"]));
}

fn table_of(title: &str, request: impl FnOnce(&Outline) -> AlignmentRequest) -> AlignedTable {
    let lesson = lessons().into_iter().find(|lesson| lesson.title == title).unwrap();
    let mut run = record(&lesson.source, &lesson.stages).unwrap();
    let request = request(&run.outline());
    run.alignment(&request)
}

fn last_aligned_step(outline: &Outline) -> AlignmentRequest {
    let step = steps(outline).iter().rfind(|step| step.is_aligned && !step.changes_ir).unwrap().number;
    AlignmentRequest { step, ..AlignmentRequest::default() }
}

/// A row of each column, with `#n` after a word that has a role, and brackets round one that differs.
fn marked_row(table: &AlignedTable, row: usize) -> Vec<String> {
    let marked = |AlignedWord { token, role }: &AlignedWord| {
        let word = format!("{}{}", token.text, role.map(|role| format!("#{role}")).unwrap_or_default());
        if token.differs { format!("[{word}]") } else { word }
    };
    table.columns.iter().map(|column| column.lines[row].words.iter().map(marked).collect()).collect()
}

#[test]
fn aligned_regions_mark_what_corresponds_and_what_differs() {
    let table = table_of("Constants that differ", last_aligned_step);
    assert_eq!(marked_row(&table, 0), ["%d#1 = udiv i32 %t#2, [24#3]", "%h#1 = udiv i32 %t#2, [60#3]"]);
    assert_eq!(marked_row(&table, 4), ["%part#5 = lshr i32 %h#4, 2", "%part#5 = lshr i32 %m#4, 2"]);
    assert_eq!(marked_row(&table, 6), ["%all#6 = add i32 %d#1, %h#4", "%all#6 = add i32 %m#4, %h#1"]);
    let table = table_of("Flags that differ", last_aligned_step);
    assert_eq!(marked_row(&table, 1), ["%next#2 = add [nsw] i32 %x#1, 1", "%next#2 = add i32 %u#1, 1"]);
}

#[test]
fn a_folded_loop_is_one_block_that_keeps_its_exit_and_shows_a_change() {
    let lesson = &lessons()[0];
    let mut run = record(&lesson.source, &lesson.stages).unwrap();
    let header = run.scene(&at(0)).graphs[0].loops[0].header;
    let header = run.block_anchor(header).unwrap();
    assert_eq!(header.block, "loop");
    let graph = run.scene(&SceneRequest { folded_loops: vec![header.clone()], ..at(0) }).graphs.remove(0);
    let blocks: Vec<_> = graph.blocks.iter().map(|it| (&it.name[..], it.stands_for)).collect();
    assert_eq!(
        (blocks, graph.edges.len(), graph.loops.len()),
        (vec![("entry", 0), ("loop", 4), ("exit", 0)], 3, 1)
    );
    for step in 1..=run.outline().step_count {
        let folded = run.scene(&SceneRequest { folded_loops: vec![header.clone()], ..at(step) });
        assert_eq!(folded.focus.is_some(), run.scene(&at(step)).focus.is_some());
    }
}

#[test]
fn a_large_function_opens_on_the_neighbourhood_of_the_step() {
    let dead = |index| if index == 150 { "%dead = add i32 1, 2" } else { "" };
    let blocks = (0..300).map(|index| format!("b{index}: {} br label %b{}\n", dead(index), index + 1));
    let mut run = run(&format!("define void @f() {{ {} b300: ret void }}", String::from_iter(blocks)), "dce");
    let request = SceneRequest { room: Some(crate::scene::Size { width: 60, height: 40 }), ..at(usize::MAX) };
    let near = run.scene(&request).graphs.remove(0);
    assert!(
        near.hidden_blocks > 250
            && ["b149", "b150", "b151"].iter().all(|name| near.blocks.iter().any(|it| it.name == *name))
    );
    assert_eq!(
        run.scene(&SceneRequest { unfolded_functions: vec!["f".into()], ..request }).graphs[0].blocks.len(),
        301
    );
}
