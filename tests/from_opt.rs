//! What people who come from `opt` type: its parameters, its other passes and its other flags.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::{Outcome, has_llvm, llvm, stepopt};

/// Each copy of its body costs a few units, so `trips` sets what unrolling it costs.
fn counting_loop(trips: u32) -> String {
    format!(
        "define void @f(ptr %p) {{
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, {trips}
  br i1 %more, label %body, label %exit
body:
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}}"
    )
}

fn passes(pipeline: &str, source: &str) -> Outcome {
    stepopt(&["-S", "-passes", pipeline], source)
}

#[test]
fn a_parameter_with_a_matching_option_is_honoured() {
    let source = counting_loop(40);
    let result = |pipeline| {
        let outcome = passes(pipeline, &source);
        assert_eq!(outcome.stderr, "", "{pipeline}");
        outcome.success()
    };
    let unchanged = result("verify");
    assert_ne!(result("loop-rotate<header-duplication>"), unchanged);
    assert_eq!(result("loop-rotate<no-header-duplication>"), unchanged);
    assert_eq!(result("loop-unroll<O2>"), unchanged);
    assert_eq!(result("loop-unroll<O3>").matches("store volatile").count(), 40);
}

#[test]
fn parameters_without_effect_are_named_once() {
    let source = counting_loop(4);
    let pipeline = "function<eager-inv>(gvn<no-pre>,simplifycfg<speculate-blocks;bonus-inst-threshold=1>,gvn<no-pre;memdep>)";
    let outcome = passes(pipeline, &source);
    let named: Vec<&str> = outcome.stderr.lines().map(|line| line.split('`').nth(1).unwrap()).collect();
    assert_eq!(named, ["function<eager-inv>", "gvn<no-pre;memdep>", "simplifycfg<bonus-inst-threshold=1>"]);
    assert!(outcome.stderr.lines().all(|line| line.starts_with("warning: ") && line.contains("no effect")));
    assert_eq!(outcome.success(), passes("gvn,simplifycfg,gvn", &source).success());
}

#[test]
fn a_parameter_that_opt_refuses_is_refused() {
    let pipelines = "early-cse<no-memssa> gvn<prf> gvn<pre=1> loop-unroll<Os> loop-unroll<no-O2> \
        loop-unroll<full-unroll-max=many> simplifycfg<bonus-inst-threshold> simplifycfg<bonus-inst-threshold=-1> \
        inline<no-only-mandatory> dce<memssa> function<lazy>(dce) loop<eager-inv>(loop-rotate) devirt(inline)";
    for pipeline in pipelines.split_whitespace() {
        assert!(passes(pipeline, "").refusal().contains("takes"), "{pipeline}");
        if has_llvm() {
            assert_eq!(
                llvm("opt", &["-disable-output", "-passes", pipeline], "").status,
                Some(1),
                "{pipeline}"
            );
        }
    }
}

#[test]
fn all_that_opt_lists_for_a_pass_here_is_accepted() {
    if !has_llvm() {
        return;
    }
    let help = stepopt(&["--help"], "").success();
    let is_ours = |name: &str| help.lines().any(|line| line.strip_prefix("  ") == Some(name));
    let listed = llvm("opt", &["--print-passes"], "").success();
    let with_parameters =
        listed.lines().map(str::trim).filter(|it| it.split_once('<').is_some_and(|it| is_ours(it.0)));
    let pipeline = with_parameters.collect::<Vec<_>>().join(",").replace("=N", "=2");
    assert!(pipeline.contains("simplifycfg<"));
    passes(&pipeline, "").success();
}

#[test]
fn each_pass_of_the_standard_pipeline_is_accepted_or_gets_advice() {
    if !has_llvm() {
        return;
    }
    let printed = llvm("opt", &["-O2", "-print-pipeline-passes", "-disable-output"], "").success();
    let leaves = printed.trim().split([',', ')']).filter_map(|piece| piece.rsplit('(').next());
    for element in std::collections::BTreeSet::from_iter(leaves) {
        let Outcome { status, stderr, .. } = passes(element, "");
        assert!(status == Some(0) || stderr.contains("here; "), "{element}: {stderr}");
    }
}

#[test]
fn what_is_lacking_gets_what_does_its_job() {
    for (flag, advice) in [
        ("-passes=dot-cfg", "`--dot`"),
        ("-passes=mem2reg,view-cfg-only", "`--dot`"),
        ("-dot-cfg", "`--dot`"),
        ("-passes=loop(loop-unswitch)", "`simple-loop-unswitch<nontrivial>`"),
        ("-loop-unswitch", "`simple-loop-unswitch<nontrivial>`"),
        ("-passes=print<domtree>", "Dominators overlay"),
        ("-passes=print<memoryssa><no-ensure-optimized-uses>", "MemorySSA overlay"),
        ("-passes=print<block-freq>", "`--print=block-freq`"),
        ("-passes=print<demanded-bits>", "`--print`"),
        ("-passes=memcpyopt", "`sroa`"),
        ("-passes=loop-vectorize<no-interleave-forced-only>", "no pass here does its job"),
        ("-passes=default<O3>", "`default<O2>`"),
        ("-O1", "`-O2`"),
        ("-print-after-all", "`--steps=DIR`"),
        ("-print-after=licm", "`--steps=DIR`"),
        ("-debug-only=licm", "`--explain`"),
    ] {
        let message = stepopt(&[flag], "").refusal();
        assert!(message.contains(advice), "{flag}: {message}");
    }
}

#[test]
fn skipping_for_optnone_is_said_in_one_line() {
    let marked = |count: usize| -> String {
        (0..count).map(|n| format!("define void @f{n}() noinline optnone {{ ret void }}\n")).collect()
    };
    let advice = "marked optnone; run the pass `strip-optnone` first to remove the mark\n";
    for (pipeline, count, skipped) in [
        ("mem2reg,dce", 1, "mem2reg skips @f0, which is"),
        ("globaldce,iroutliner,strip-optnone", 2, "iroutliner skips @f0 and @f1, which are"),
        ("licm", 9, "licm skips @f0, @f1, @f2 and 6 more, which are"),
    ] {
        assert_eq!(passes(pipeline, &marked(count)).stderr, format!("warning: {skipped} {advice}"));
    }
    for (pipeline, count) in [("strip-optnone,mem2reg", 1), ("globaldce", 1), ("verify", 1), ("mem2reg", 0)] {
        assert_eq!(passes(pipeline, &marked(count)).stderr, "", "{pipeline}");
    }
}
