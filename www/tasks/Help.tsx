// All that one needs to know to write an answer of each kind, or a task.

import type { JSX } from "preact";
import type { AnswerKind } from "../engine/types.ts";
import { type Fields, PARTS, TYPES } from "./script-api.ts";
import { Feedback } from "./StatusMark.tsx";

interface Section {
  title: string;
  text?: string;
  /** Each is some code, and what it means. */
  entries?: [string, string][];
}

function entriesOf(fields: Fields): [string, string][] {
  return Object.entries(fields).map(([name, [type, meaning]]) => [`${name}: ${type}`, meaning]);
}

const SECTIONS: Record<AnswerKind | "task", Section[]> = {
  task: [
    {
      title: "Writing a task",
      text: "Edit the opening comment in the IR tab. Then try the task as a student, and press Share for its link.",
      entries: [
        ["; task: …", "What students are to do. An indented line continues it."],
        ["; prepare: mem2reg", "Passes that run before students see the program."],
        [
          "; goal: count(mul) == 0",
          "Any opcode, or `instructions`, `blocks` or `branches`. End it in `in @f` for one function.",
        ],
        ["; goal: executed(load) <= 100\n; run: f([1..10], 10)", "How often they run in that call."],
        [
          "; goal: facts == live-variables",
          "For an analysis. Also `reaching-definitions`, `available-expressions`, `very-busy-expressions` and `dominators`.",
        ],
        ["; goal: facts == reference", "For an analysis of your own. Solve the task, and record your facts."],
        ["; starter: …", "One line of the text that an analysis or rules start from."],
      ],
    },
  ],
  transformation: [
    {
      title: "Editing IR",
      text: "Each `%name` is assigned once, before all its uses. Give new values names rather than numbers. Each block ends in `br` or `ret`. Point at a word in the editor to have it explained.",
      entries: [
        [
          "%t = add i32 %a, 1",
          "Also `sub`, `mul`, `sdiv`, `shl`, `lshr`, `ashr`, `and`, `or` and `xor`. `i32` is an `int`.",
        ],
        [
          "add nsw",
          "A promise that the result does not overflow. If it does, it is poison. You may always leave the flag out.",
        ],
        [
          "%c = icmp slt i32 %a, %b",
          "Signed less than. Also `eq`, `ne`, `sle`, `sgt`, `sge`, and `ult` and so on for unsigned.",
        ],
        [
          "br i1 %c, label %yes, label %no",
          "A branch. `br label %next` is a jump, and a line `next:` starts a block.",
        ],
        [
          "%i = phi i32 [ 0, %entry ], [ %next, %body ]",
          "One value for each block that leads here. Phis stand first in their block.",
        ],
        ["%m = select i1 %c, i32 %a, i32 %b", "C’s `c ? a : b`, without a branch."],
        ["%v = load i32, ptr %p", "Reads `*p`. `store i32 %v, ptr %p` writes it."],
      ],
    },
  ],
  analysis: [
    {
      title: "What you declare",
      text: "A fact is a `Set`, or any plain value: an object, a `Map`, an array, a number or a string. Your functions get copies, so they may change them. `console.log` prints under the editor.",
      entries: entriesOf(PARTS),
    },
    { title: "fn, the function", entries: entriesOf(TYPES.Function) },
    { title: "A block", entries: entriesOf(TYPES.Block) },
    { title: "An instruction", entries: entriesOf(TYPES.Instruction) },
  ],
  rules: [
    {
      title: "Writing rules",
      text: "A rule is `pattern -> result`, on one line and without types. It must be right at every width that holds its numbers. Of the rules that fit an instruction, the first is taken.",
      entries: [
        [
          "add %x, 0 -> %x",
          "`%x` is any value, and the same name twice is the same value. Operands that commute match either way.",
        ],
        [
          "sub %x, C -> add %x, -C",
          "`C`, `C1` and so on are any constants. Compute with them by `+ - * & | ^ << >> ~`.",
        ],
        [
          "add (mul %x, %y), %z",
          "Parentheses nest instructions: the binary operators, `icmp slt`, `select`, `trunc`, `zext`, `sext`, `smin`, `smax`, `umin`, `umax` and `abs`.",
        ],
        [
          "add nsw %x, C",
          "A pattern needs the flag, and a result has only the flags that it names. With `nsw`, a signed overflow gives poison.",
        ],
        [
          "… if C1 <s C2 and C1 != MIN",
          "Conditions: `==`, `!=`, and `<`, `<=`, `>`, `>=` with `s` for signed or `u` for unsigned.",
        ],
        ["is_power_of_2(C), log2(C)", "Whether only one bit is set, and the place of the highest."],
        ["fits_signed(C1 + C2)", "Whether that does not overflow. Also `fits_unsigned`."],
        [
          "is_non_negative(%x), width(%x)",
          "What is known of a value. Also `known_zeros`, `known_ones` and `is_not_poison`.",
        ],
        ["; words", "A comment. After a rule, its steps give it as the reason."],
      ],
    },
  ],
};

export function Help({ kind }: { kind: keyof typeof SECTIONS }): JSX.Element {
  return (
    <div class="task-help" tabIndex={0}>
      {SECTIONS[kind].map(({ title, text, entries = [] }) => (
        <section key={title}>
          <h3 class="eyebrow">{title}</h3>
          {text && (
            <p>
              <Feedback text={text} />
            </p>
          )}
          <dl>
            {entries.map(([code, meaning]) => (
              <div key={code}>
                <dt>
                  <code>{code}</code>
                </dt>
                <dd>
                  <Feedback text={meaning} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
