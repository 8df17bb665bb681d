//! What a scene and a text diff say about an edit.

use super::*;
use crate::ir::{At, Block, BlockAt, Editor, Inst, Instruction, NewName};
use crate::scene::{
    BlockBox, Graph, Provenance, Relevance, Row, RowRole, Scene, SceneBuilder, SceneSpec, ShownFunction,
    Side, TokenKind,
};
use crate::trace::{Annotation, Explanation, Mark, Recorder};

const LOOP: &str = "\
define i32 @f(i32 noundef %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %twice = add i32 %n, %n
  %unused = load i32, ptr %p, align 4
  %next = add i32 %i, %twice
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}
";

/// A run of one step, made by `edit` from the function's blocks and instructions.
fn one_step(source: &str, edit: impl FnOnce(&mut Editor, &[Block], &[Inst]) -> Explanation) -> SceneBuilder {
    let crate::text::Parsed { mut module, source_map, .. } = verify::read(source, None).unwrap();
    let mut recorder = Recorder::on(&mut module);
    let mut editor = module.edit(module.global_named("f").unwrap());
    let blocks: Vec<Block> = editor.blocks().collect();
    let insts: Vec<Inst> = blocks.iter().flat_map(|&block| editor.insts(block)).collect();
    let explanation = edit(&mut editor, &blocks, &insts);
    recorder.step(editor.function(), "test", |_| explanation);
    let provenance = Provenance::new(&module, source_map, source);
    SceneBuilder::new(recorder.finish(module), provenance)
}

fn spec(scenes: &SceneBuilder) -> SceneSpec {
    let functions = vec![ShownFunction {
        function: scenes.trace.steps[0].function,
        relevance: Relevance::Lead,
        depth: 0,
    }];
    SceneSpec { steps: [0, 1], functions, reveal: Some(Vec::new()), ..SceneSpec::default() }
}

fn graph(scenes: &mut SceneBuilder, side: Side) -> Graph {
    scenes.compare(spec(scenes)).scene(side).graphs.remove(0)
}

fn block<'a>(graph: &'a Graph, name: &str) -> &'a BlockBox {
    graph.blocks.iter().find(|block| block.name == name).unwrap()
}

fn described(rows: &[Row]) -> Vec<String> {
    rows.iter().map(|row| format!("{:?} {:?} {}", row.mark, row.role, text_of(&row.tokens))).collect()
}

fn edited_loop() -> SceneBuilder {
    one_step(LOOP, |editor, blocks, insts| {
        editor.move_inst(insts[2], editor.before_terminator(blocks[0]));
        editor.remove(insts[3]);
        editor.set_operand(insts[5], 0, insts[1]);
        Explanation::default().focus([insts[2]])
    })
}

#[test]
fn lines_are_marked_by_identity_and_leave_ghosts() {
    let merged = graph(&mut edited_loop(), Side::Merged);
    let (entry, body) = (block(&merged, "entry"), block(&merged, "loop"));
    assert_eq!(described(&entry.rows), ["Moved Code %twice = add i32 %n, %n", "Kept Code br label %loop"]);
    assert_eq!(
        described(&body.rows[1..6]),
        [
            "Moved Ghost %twice = add i32 %n, %n",
            "Removed Ghost %unused = load i32, ptr %p",
            "Kept Code %next = add i32 %i, %twice",
            "Changed Ghost %more = icmp slt i32 %next, %n",
            "Changed Code %more = icmp slt i32 %i, %n",
        ]
    );
    assert_eq!(Vec::from_iter(body.rows[5].tokens.iter().filter(|it| it.differs).map(|it| &it.text)), ["%i"]);
    assert_eq!(
        [entry.mark, body.mark, block(&merged, "exit").mark],
        [Mark::Changed, Mark::Changed, Mark::Kept]
    );
    assert!(entry.rows[0].in_focus && !body.rows[1].in_focus);
    assert_eq!(
        (entry.rows[0].source_line, body.source.map(|it| (it.first, it.last))),
        (Some(6), Some((4, 10)))
    );
}

#[test]
fn a_moved_line_keeps_its_key_and_a_use_knows_its_definition() {
    let [before, after] = [Side::Before, Side::After].map(|side| graph(&mut edited_loop(), side));
    let moved = &block(&after, "entry").rows[0];
    assert_eq!(moved.key, block(&before, "loop").rows[1].key);
    let used = block(&after, "loop").rows[1].tokens.last().unwrap();
    assert_eq!(
        [(moved.tokens[0].kind, moved.tokens[0].id), (used.kind, used.id)],
        [(TokenKind::Definition, moved.id), (TokenKind::Value, moved.id)]
    );
    let mut rows =
        [&before, &after].into_iter().flat_map(|graph| &graph.blocks).flat_map(|block| &block.rows);
    assert!(rows.all(|row| row.role == RowRole::Code));
}

#[test]
fn the_text_diff_numbers_both_versions() {
    let mut scenes = edited_loop();
    let lines = scenes.compare(spec(&scenes)).text_diff().lines;
    let changed = lines.iter().filter(|line| line.mark != Mark::Kept);
    assert_eq!(
        Vec::from_iter(changed.map(|line| (line.before, line.after, line.mark))),
        [
            (None, Some(3), Mark::Moved),
            (Some(6), None, Mark::Moved),
            (Some(7), None, Mark::Removed),
            (Some(9), None, Mark::Changed),
            (None, Some(8), Mark::Changed),
        ]
    );
}

#[test]
fn a_removed_back_edge_is_a_ghost_and_its_loop_is_marked() {
    let mut scenes = one_step(LOOP, |editor, blocks, insts| {
        editor.update(insts[6], |branch| *branch = Instruction::jump(blocks[2]));
        editor.retain_incoming(insts[1], |from| from == blocks[0]);
        Explanation::default()
    });
    let merged = graph(&mut scenes, Side::Merged);
    let edges = merged.edges.iter().map(|edge| (edge.mark, edge.label.as_ref().map(|label| &label.text[..])));
    assert_eq!(
        Vec::from_iter(edges),
        [(Mark::Kept, None), (Mark::Changed, None), (Mark::Removed, Some("true"))]
    );
    assert_eq!(graph(&mut scenes, Side::Before).loops[0].mark, Mark::Removed);
    assert!(graph(&mut scenes, Side::After).loops.is_empty());
}

#[test]
fn a_planned_edge_puts_an_unreachable_clone_where_it_will_end_up() {
    for slot in [0, 1] {
        let mut scenes = one_step(LOOP, |editor, blocks, _| {
            let clone = editor.clone_block(blocks[1], BlockAt::End, ".us");
            editor.insert(At::EndOf(clone), NewName::Unnamed, Instruction::jump(clone));
            let edge = Annotation::PlannedEdge { from: blocks[0], to: clone, slot };
            Explanation::default().annotate([
                edge,
                Annotation::PlannedPhi { block: clone, name: "%i.us".into(), entries: Vec::new() },
            ])
        });
        let merged = graph(&mut scenes, Side::Merged);
        let (original, clone) = (block(&merged, "loop"), block(&merged, "loop.us"));
        assert_eq!(
            (clone.mark, clone.origin, clone.source),
            (Mark::Cloned, Some(original.id), original.source)
        );
        assert_eq!((clone.is_reachable, clone.loop_depth, clone.rows[0].role), (false, 1, RowRole::Planned));
        assert_eq!((clone.rect.y, clone.rect.x < original.rect.x), (original.rect.y, slot == 0));
        assert_eq!(merged.edges.iter().filter(|edge| edge.is_planned).count(), 1);
    }
}

fn row_texts(scene: &Scene) -> Vec<String> {
    scene.graphs[0].blocks.iter().flat_map(|block| &block.rows).map(|row| text_of(&row.tokens)).collect()
}

#[test]
fn noise_shows_on_request() {
    let mut run = run(LOOP, "");
    for detail in [false, true] {
        let scene = run.scene(&SceneRequest { detail, ..at(0) });
        assert_eq!(row_texts(&scene).concat().contains("align 4"), detail);
        assert_eq!(text_of(&scene.graphs[0].signature.rows[0].tokens).contains("noundef"), detail);
    }
}

#[test]
fn noise_shows_where_it_is_all_that_changed() {
    let scene = run("define void @f() noinline nounwind optnone { ret void }", "strip-optnone").scene(&at(1));
    assert_eq!(
        described(&scene.graphs[0].signature.rows),
        ["Changed Ghost define void @f() noinline optnone", "Changed Code define void @f()"]
    );
}

#[test]
fn a_huge_block_shows_its_ends_and_what_is_asked_for() {
    let lines: String = (0..100).map(|index| format!("%v{index} = add i32 {index}, 1\n")).collect();
    let mut run = run(&format!("define void @f() {{\n{lines}ret void\n}}"), "");
    let short = run.scene(&at(0));
    assert_eq!(row_texts(&short)[3..6], ["%v3 = add i32 3, 1", "… 93 more lines", "%v97 = add i32 97, 1"]);
    let whole = run.scene(&SceneRequest { reveal: vec![short.graphs[0].blocks[0].id], ..at(0) });
    assert_eq!(row_texts(&whole).len(), 101);
    let middle = whole.graphs[0].blocks[0].rows[50].id.unwrap();
    let partly = row_texts(&run.scene(&SceneRequest { reveal: vec![middle], ..at(0) }));
    assert_eq!((partly.len(), &partly[6][..]), (13, "%v50 = add i32 50, 1"));
}

#[test]
fn a_huge_switch_is_cut_short_and_its_cases_share_an_edge() {
    let cases: String = (0..50).map(|case| format!("i8 {case}, label %a ")).collect();
    let source =
        format!("define void @f(i8 %x) {{ switch i8 %x, label %b [ {cases}] a: ret void b: ret void }}");
    let scene = run(&source, "").scene(&at(0));
    assert_eq!(row_texts(&scene)[9..11], ["  i8 8, label %a", "… 42 more rows"]);
    let labels = scene.graphs[0].edges.iter().map(|edge| &edge.label.as_ref().unwrap().text);
    assert_eq!(Vec::from_iter(labels), ["default", "0, 1, 2 and 47 more"]);
}

#[test]
fn a_long_line_wraps_between_operands_and_a_long_name_is_shortened() {
    let name = format!("@start{}end", "x".repeat(80));
    let source = format!(
        "declare void {name}(i64, i64) define void @f() {{ call void {name}(i64 1, i64 2) ret void }}"
    );
    let rows = row_texts(&run(&source, "").scene(&at(0)));
    assert_eq!(rows[..2], ["call void @startxxxxxxxxxxxxxxxxxxxxx…xxxxxxxxxend(i64 1, ", "    i64 2)"]);
}

#[test]
fn graphviz_text_has_a_cluster_for_each_loop_and_escapes_names() {
    let dot = run(&LOOP.replace("%twice", r#"%"a&b\22""#), "").dot(usize::MAX, &[]);
    assert_eq!(dot.matches("subgraph cluster_loop").count(), 1);
    assert_eq!(dot.matches(" -> ").count(), 3);
    assert!(dot.contains(r#"%\"a&amp;b\\22\" = add"#), "{dot}");
}
