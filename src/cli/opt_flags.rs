//! Tells the user what to use in place of a flag that `opt` has, or once had, and that stepopt lacks.

use crate::passes::pass_named;
use crate::pipeline::counterpart;

/// Each row has names with spaces between them, and the advice for all of them.
#[rustfmt::skip]
const COUNTERPARTS: &[(&str, &str)] = &[
    ("print-after-all print-before-all print-after print-before print-changed print-module-scope \
      print-pass-numbers print-after-pass-number print-before-pass-number print-on-crash filter-print-funcs \
      filter-passes ir-dump-directory",
        "`--steps=DIR` writes the module after every step, and `--explain` says what each step did"),
    ("debug debug-only debug-pass debug-pass-manager stats stats-json pass-remarks pass-remarks-missed \
      pass-remarks-analysis pass-remarks-output pass-remarks-filter",
        "`--explain` prints each pass's steps, and its reasons for what it leaves alone"),
    ("opt-bisect-limit", "`--steps=DIR` writes every step, and `--check` finds the first that changes behavior"),
    ("print-passes help-hidden help-list", "`--help` lists the passes with their options"),
    ("print-pipeline-passes", "`--steps=DIR` writes the pipeline into `steps.json`"),
    ("analyze",
        "`--print=ANALYSIS` prints an analysis, and `--link` gives a link to the page, whose overlays draw more"),
    ("cfg-func-name cfg-dot-filename-prefix cfg-heat-colors cfg-weights", "`--dot` prints the graphs for Graphviz"),
    ("march mcpu mattr data-layout", "`-mtriple=TRIPLE` sets the target"),
    ("force-remove-attribute", "the pass `strip-optnone` removes `optnone`"),
    ("pgo-kind profile-file pgo-test-profile-file", "`--profile` runs the input and gives it that run's profile"),
    ("load load-pass-plugin",
        "plugins need LLVM, so run yours in `opt`; `--compare A.ll B.ll` then tests its result"),
    ("std-compile-opts std-link-opts", "use `-O2`, name the passes with `-passes=`, or take a `--preset`"),
    ("verify", "leave it out, since the input and the result are always verified"),
    ("enable-new-pm bugpoint-enable-legacy-pm", "leave it out, and name the passes with `-passes=`"),
    ("opaque-pointers", "leave it out, since typed pointers are read as `ptr`"),
    ("aa-pipeline basic-aa basicaa tbaa scoped-noalias-aa",
        "leave it out, since there is one alias analysis, which is always on"),
    ("emit-llvm", "leave it out, since the result is always IR as text"),
    ("time-passes time-trace", "time the command with the shell's `time`"),
];

/// Older versions of `opt` had a flag for each pass, so `flag` may be the name of a pass.
pub fn advice(flag: &str) -> Option<String> {
    if pass_named(flag).is_some() {
        return Some(format!("did you mean `-passes={flag}`?"));
    }
    let row = COUNTERPARTS.iter().find(|(names, _)| names.split(' ').any(|name| name == flag));
    row.map(|&(_, advice)| advice).or_else(|| counterpart(flag)).map(String::from)
}
