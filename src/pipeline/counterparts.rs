//! For a pass that `opt` has or had and stepopt lacks: what does its job here.

/// Each row has names with spaces between them, and the advice for all of them.
#[rustfmt::skip]
const COUNTERPARTS: &[(&str, &str)] = &[
    // Printers and viewers.
    ("dot-cfg dot-cfg-only view-cfg view-cfg-only print-cfg print-cfg-sccs",
        "`--dot` prints the graphs for Graphviz, and `--link` gives a link to the page that draws them"),
    ("print<domtree> domtree dot-dom dot-dom-only view-dom view-dom-only",
        "`--link` gives a link to the page, whose Dominators overlay draws the dominator tree"),
    ("print<postdomtree> postdomtree dot-post-dom dot-post-dom-only view-post-dom view-post-dom-only \
      dot-postdom dot-postdom-only view-postdom view-postdom-only",
        "`--link` gives a link to the page, whose Post-dominators overlay draws that tree"),
    ("print<domfrontier> domfrontier",
        "`--link` gives a link to the page, whose Dominance frontiers overlay shows them"),
    ("print<loops> print<loopnest> print<cycles> loops",
        "`--link` gives a link to the page, whose Loop nest overlay shows the loops"),
    ("print<memoryssa> print<memoryssa-walker> print-memoryssa memoryssa",
        "`--link` gives a link to the page, whose MemorySSA overlay shows it"),
    ("print<live-vars> print<live-intervals> livevars",
        "`--link` gives a link to the page, whose Liveness overlay shows the live values"),
    ("dot-callgraph view-callgraph print-callgraph print-callgraph-sccs print-lcg print-lcg-dot",
        "`--link` gives a link to the page, whose Call graph overlay draws it"),
    ("print<branch-prob> branch-prob", "`--print=branch-prob` prints the probabilities"),
    ("print<block-freq> block-freq", "`--print=block-freq` prints the frequencies"),
    ("print<inline-cost> print<inline-advisor>", "`--print=inline-cost` prints what each call would cost"),
    ("print<scalar-evolution> print<iv-users> scalar-evolution",
        "`-passes=loop-unroll --explain` names the induction variables and trip counts that it finds"),
    ("print-ir-similarity", "`-passes=iroutliner --explain` names the similar regions"),
    ("print print-module print-function", "`--steps=DIR` writes the module after every step"),
    ("lint", "`--run` reports the undefined behavior that a run meets"),
    ("pgo-instr-gen pgo-instr-use instrprof sample-profile",
        "`--profile` runs the input and gives it that run's profile"),
    // Passes under another name.
    ("loop-unswitch", "LLVM has replaced it too, by `simple-loop-unswitch<nontrivial>`"),
    ("extra-simple-loop-unswitch-passes", "use `simple-loop-unswitch`"),
    ("loop-extract-single", "use `loop-extract<single>`"),
    ("early-cse-memssa", "use `early-cse`"),
    ("loop-unroll-full", "`loop-unroll` unrolls fully where the trip count is known"),
    ("forceattrs", "`strip-optnone` removes `optnone`, and `strip-optnone<noinline>` every `noinline`"),
    // Passes of which one here does a part.
    ("scalarrepl scalarrepl-ssa memcpyopt", "the nearest is `sroa`"),
    ("aggressive-instcombine loop-instsimplify", "the nearest are `instcombine` and `instsimplify`"),
    ("constprop ipconstprop", "the nearest are `sccp` and `ipsccp`"),
    ("functionattrs rpo-function-attrs attributor", "the nearest is `function-attrs`"),
    ("nary-reassociate", "the nearest is `reassociate`"),
    ("correlated-propagation constraint-elimination dfa-jump-threading",
        "the nearest are `jump-threading` and `gvn`, which learn from branches"),
    ("newgvn gcse", "the nearest is `gvn`"),
    ("die bdce", "the nearest are `dce` and `adce`"),
    ("loop-simplifycfg unreachableblockelim flatten-cfg flattencfg", "the nearest is `simplifycfg`"),
    ("lnicm", "the nearest is `licm`"),
    ("always-inline inliner-wrapper module-inline scc-oz-module-inliner", "the nearest is `inline`"),
    ("globalopt strip-dead-prototypes", "the nearest is `globaldce`"),
    ("mergefunc", "the nearest is `iroutliner`"),
    ("extract-blocks", "the nearest are `loop-extract` and `hotcoldsplit`"),
    ("default lto lto-pre-link thinlto thinlto-pre-link function-simplification O0 O1 O2 O3 Os Oz Og O",
        "the one standard pipeline here is `default<O2>`, which `-O2` asks for too"),
    // These are listed so that none is taken for a misspelling.
    ("aa-eval alignment-from-assumptions alloc-token annotation-remarks annotation2metadata argpromotion asan \
      called-value-propagation callsite-splitting cg-profile chr codegenprepare consthoist \
      constmerge coro-annotation-elide coro-cleanup coro-early coro-elide coro-split deadargelim debugify \
      div-rem-pairs drop-unnecessary-assumes ee-instrument elim-avail-extern fix-irreducible float2int \
      globalsplit gvn-hoist gvn-sink infer-alignment inferattrs \
      inject-tli-mappings instcount instnamer internalize irce libcalls-shrinkwrap loop-distribute \
      loop-flatten loop-fusion loop-idiom loop-interchange loop-load-elim loop-predication loop-reduce \
      loop-sink loop-unroll-and-jam loop-vectorize loop-versioning lower-atomic lower-constant-intrinsics \
      lower-invoke lower-switch lowerswitch memprof-remove-attributes mergereturn metarenamer \
      mldst-motion move-auto-init msan openmp-opt openmp-opt-cgscc \
      recompute-globalsaa reg2mem rel-lookup-table-converter scalarizer sink \
      slp-vectorizer slsr speculative-execution strip structurizecfg transform-warning tsan \
      unify-loop-exits vector-combine",
        "no pass here does its job, so run it in `opt` first and give stepopt the result"),
];

const OTHER_PRINTERS: &str = "`--print` prints `branch-prob`, `block-freq` and `inline-cost`, and `--link` gives \
    a link to the page, whose overlays draw dominators, loops, liveness, MemorySSA and the call graph";

/// Says what does the job of a pass that stepopt lacks. `element` is a name of `opt`'s with any parameters, as in
/// `print<domtree>` or `loop-vectorize<interleave-forced-only>`.
pub fn counterpart(element: &str) -> Option<&'static str> {
    let advice_for = |wanted: &str| {
        let row = COUNTERPARTS.iter().find(|(names, _)| names.split(' ').any(|name| name == wanted));
        row.map(|&(_, advice)| advice)
    };
    // A printer's first brackets are part of its name.
    let name = match element.find('>') {
        Some(end) if element.starts_with("print<") => &element[..=end],
        _ => element.split_once('<').map_or(element, |(name, _)| name),
    };
    let is_printer = ["print<", "print-", "dot-", "view-"].iter().any(|start| name.starts_with(start));
    advice_for(name).or(is_printer.then_some(OTHER_PRINTERS))
}
