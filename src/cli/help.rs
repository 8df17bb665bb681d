//! `--help`. The part about passes comes from the pass table.

use std::fmt::Write;

use super::arguments::LOCAL_PAGE;
use crate::passes::{PASSES, Spelling};

pub fn help() -> String {
    let mut out = format!(
        "\
LLVM's opt, step by step.

Usage: stepopt -S -passes=PIPELINE [FLAGS] [-o OUT] [FILE|-]

Flags take one dash or two.
  -passes=PIPELINE, -p  The passes to run: `mem2reg,licm`, or nested as for opt
  --preset=NAME         A ready pipeline: unswitch-O0, partial-inline-O0 and outline-O0 start from clang -O0
  -o OUT                Write the module to OUT, not to standard output
  -S                    Write text, which is all that stepopt writes
  -mtriple=TRIPLE       Use this target in place of the module's
  --dump=N              Of a -print-after-all log, read the Nth dump
  -disable-output       Do not write the module
  -verify-each          Verify after every step, not only the input and the result
  --steps=DIR           Write steps.json, and each step's module as NNNN.ll
  --explain             Print the steps and decisions
  --dot                 Print the result's graphs for Graphviz
  --print=ANALYSIS      Print the result's branch-prob, block-freq or inline-cost, and no module
  --link[=PAGE]         Print a link to this run; PAGE is {LOCAL_PAGE} by default
  --run                 Run the result; print its output, and exit with its status
  --profile             Run the input, and give it branch weights and entry counts before any pass
  --check               Test that each step keeps what the functions do
  --compare A.ll B.ll   Test that B does what A does; exit with 1 if not, and 2 if it cannot tell
  --compare FILE.ll     The same for its @tgt and @src, as Alive2 takes them
  --entry=NAME          The function to run or compare; main by default
  --args=ARGUMENTS      Its arguments, as in '3, [1, 2, 3], \"text\"'
  --fuel=N              The most instructions to run
  --help, --version
With --explain, --dot, --link, --check or --run, the module is written only where -o is given.

Passes, with their options and defaults:
"
    );
    for pass in PASSES {
        _ = writeln!(out, "\n  {}\n    {}", pass.name, pass.summary);
        for option in pass.options {
            let (pass, name, default) = (pass.name, option.name, &option.default);
            let spelt = match option.spelling {
                Spelling::Parameter => format!("{pass}<{name}>, {pass}<no-{name}> ({default})"),
                Spelling::Adaptor => format!("{name}({pass})"),
                Spelling::Flag => format!("-{name}={default}"),
            };
            _ = writeln!(out, "      {spelt}\n          {}", option.help);
        }
    }
    out
}
