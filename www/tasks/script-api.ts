// The types and meanings of what a script sees. The help and the editor's completion are both made from this.

import type { BlockView, FunctionView, InstructionView } from "../../package/sandbox/view.ts";

/** For each field, its type and what it is. */
export type Fields = Record<string, [string, string]>;

export const PARTS = {
  direction: ['"forward" | "backward"', "Which way the facts flow."],
  boundary: ["Fact", "What holds at the entry or, going backward, at each exit."],
  start: ["Fact", "What every other fact starts as."],
  meet: ["(a, b) => Fact", "Joins the facts of two paths."],
  transfer: ["(block, fact) => Fact", "Takes a fact through a whole block."],
  edge: ["(from, to, fact) => Fact", "Optional. Takes a fact along an edge of the graph."],
  widen: [
    "(old, next) => Fact",
    "Optional. At a loop's head, from its second fact on, gives what arrives in the place of `next`.",
  ],
} satisfies Fields;

export const TYPES = {
  Function: {
    name: ["string", 'As in `"@f"`.'],
    parameters: ["string[]", "The names of the arguments."],
    variables: ["string[]", 'All variables. C’s `s` is `"%s"`, and its parameter `n` is `"%n.addr"`.'],
    expressions: ["string[]", 'All arithmetic expressions, as in `"%a + %b"`.'],
    variablesOf: ["(expression) => string[]", "What an expression is computed from."],
    blocks: ["Block[]", "The entry comes first."],
    instructions: ["Instruction[]", "Those of all blocks."],
  } satisfies Record<keyof FunctionView, Fields[string]>,
  Block: {
    name: ["string", 'As in `"%while.cond"`.'],
    instructions: ["Instruction[]", "From the first to the last. `toReversed()` goes backward."],
    predecessors: ["Block[]", "The blocks that lead here."],
    successors: ["Block[]", "Where it leads. A branch’s true side comes first."],
  } satisfies Record<keyof BlockView, Fields[string]>,
  Instruction: {
    reads: ["string[]", "The variables that it reads."],
    writes: ["string | null", "The variable that it assigns."],
    isPartial: ["boolean", "Whether it assigns only a part of that variable."],
    definition: ["string | null", 'The name of that assignment, as in `"d1"`.'],
    expression: ["string | null", "The expression that it computes."],
    opcode: ["string", 'As in `"add"`, `"load"`, `"store"` or `"br"`.'],
    name: ["string | null", "The name of its result, by which other instructions use it."],
    operands: [
      "(string | number)[]",
      "Names and integers. A store has its value first, and a phi each value before its block.",
    ],
    predicate: ["string | null", 'Of a comparison, as in `"slt"`.'],
    flags: ["string[]", 'As in `"nsw"`.'],
    type: ["string", 'Of its result, as in `"i32"`.'],
    text: ["string", "The instruction as LLVM writes it."],
  } satisfies Record<keyof InstructionView, Fields[string]>,
} satisfies Record<string, Fields>;

export const SET = {
  add: ["(member)", "Puts a member in."],
  delete: ["(member)", "Takes a member out."],
  has: ["(member) => boolean", "Tests for a member."],
  union: ["(Set) => Set", "What is in either."],
  intersection: ["(Set) => Set", "What is in both."],
  difference: ["(Set) => Set", "What is not in the other."],
} satisfies Fields;
