//! What each analysis lays over the graph.

use std::io::Write;
use std::process::{Command, Stdio};

use super::pictures::assert_step_draws_properly;
use super::*;
use crate::scene::{Analysis, RowRole, Scene};

const ANALYSES: [Analysis; 8] = {
    use Analysis::*;
    [Dominators, PostDominators, Frontiers, Loops, Liveness, DefUse, MemorySsa, CallGraph]
};

const COUNT: &str = "
define i32 @count(ptr noalias %p, ptr noalias %q, i32 %n) {
entry:
  store i32 0, ptr %q
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %old = load i32, ptr %p
  %new = add i32 %old, %i
  store i32 %new, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
done:
  %zero = load i32, ptr %q
  ret i32 %zero
}";

fn overlaid(source: &str, analysis: Analysis) -> Scene {
    run(source, "dce").scene(&SceneRequest { analysis: Some(analysis), ..at(0) })
}

/// A line for each block that has facts.
fn facts(scene: &Scene) -> Vec<String> {
    let lines = scene.graphs[0].blocks.iter().filter_map(|block| {
        let rows = block.rows.iter().filter(|row| row.role == RowRole::Fact);
        let texts = Vec::from_iter(rows.map(|row| text_of(&row.tokens)));
        (!texts.is_empty()).then(|| format!("{} | {}", block.name, texts.join(" | ")))
    });
    lines.collect()
}

fn diagram_edges(scene: &Scene) -> Vec<String> {
    let diagram = scene.findings.diagram.as_ref().unwrap();
    let label = |node: usize| &diagram.nodes[node].label;
    let mut edges =
        Vec::from_iter(diagram.edges.iter().map(|it| format!("{} {}", label(it.from), label(it.to))));
    edges.sort();
    edges
}

#[test]
fn dominance() {
    let edges = |analysis| diagram_edges(&overlaid(COUNT, analysis));
    assert_eq!(edges(Analysis::Dominators), ["%body %latch", "%entry %loop", "%loop %body", "%loop %done"]);
    assert_eq!(
        edges(Analysis::PostDominators),
        ["%done %loop", "%latch %body", "%loop %entry", "%loop %latch"]
    );
    assert_eq!(
        facts(&overlaid(COUNT, Analysis::Frontiers)),
        [
            "entry | frontier: none",
            "loop | frontier: %loop",
            "body | frontier: %loop",
            "latch | frontier: %loop",
            "done | frontier: none"
        ]
    );
}

#[test]
fn the_parts_of_a_loop() {
    assert_eq!(
        facts(&overlaid(COUNT, Analysis::Loops)),
        [
            "entry | preheader of %loop",
            "loop | header, depth 1 | can leave %loop",
            "latch | latch of %loop",
            "done | exit of %loop"
        ]
    );
}

#[test]
fn a_phis_operand_is_live_out_and_its_result_is_not_live_in() {
    let end = overlaid(COUNT, Analysis::Liveness);
    assert_eq!(
        facts(&end),
        [
            "entry | live in: %p, %q, %n | live out: %p, %q, %n",
            "loop | live in: %p, %q, %n | live out: %p, %q, %n, %i",
            "body | live in: %p, %q, %n, %i | live out: %p, %q, %n, %i",
            "latch | live in: %p, %q, %n, %i | live out: %p, %q, %n, %next",
            "done | live in: %q | live out: none"
        ]
    );
}

#[test]
fn each_use_has_an_arrow_from_its_definition() {
    assert_eq!(overlaid(COUNT, Analysis::DefUse).graphs[0].arrows.len(), 13);
}

#[test]
fn memory_ssa_reads_as_llvm_prints_it() {
    let ours = facts(&overlaid(COUNT, Analysis::MemorySsa));
    let expected = [
        "entry | 1 = MemoryDef(liveOnEntry)",
        "loop | 3 = MemoryPhi({entry,1}, {latch,2})",
        "body | MemoryUse(3) | 2 = MemoryDef(3)",
        "done | MemoryUse(1)",
    ];
    assert_eq!(ours, expected);

    let mut opt = Command::new("opt-22");
    opt.args(["-passes=print<memoryssa>", "-disable-output"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let Ok(mut opt) = opt.spawn() else {
        assert!(std::env::var_os("CI").is_none(), "CI must have opt-22");
        _ = writeln!(std::io::stderr(), "skipped: opt-22 is not installed");
        return;
    };
    opt.stdin.take().unwrap().write_all(COUNT.as_bytes()).unwrap();
    let printed = String::from_utf8(opt.wait_with_output().unwrap().stderr).unwrap();
    let theirs = Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("; ")));
    let ours = ours.iter().flat_map(|line| line.split(" | ").skip(1)).map(|fact| fact.replace(", ", ","));
    assert_eq!(Vec::from_iter(ours), theirs);
}

#[test]
fn the_call_graph_has_cycles_declarations_and_pointers_but_no_intrinsics() {
    let source = "
        define void @a(ptr %f) { call void @b() \n call void @b() \n call void %f() \n ret void }
        define void @b() { call void @b() \n call void @a(ptr null) \n call void @c() \n call void @llvm.trap() \n ret void }
        declare void @c()
        declare void @llvm.trap()";
    let scene = overlaid(source, Analysis::CallGraph);
    assert_eq!(diagram_edges(&scene), ["@a (pointer)", "@a @b", "@b @a", "@b @b", "@b @c"]);
    assert_eq!(facts(&scene), ["0 | called by: @b"]);
}

#[test]
fn every_example_draws_properly_under_the_analyses() {
    for lesson in lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        let last = run.outline().step_count;
        // Each step gets an analysis, and each analysis a step.
        for (turn, &analysis) in ANALYSES.iter().cycle().enumerate().take(last.max(ANALYSES.len()) + 1) {
            let request = SceneRequest { analysis: Some(analysis), ..at(turn % (last + 1)) };
            assert_step_draws_properly(&mut run, &request, &format!("{}, {analysis:?}", lesson.title));
        }
    }
}
