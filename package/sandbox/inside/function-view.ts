// Builds the frozen view of a function from the engine's plain data.

import type { FunctionFacts, InstructionFacts } from "#engine";
import type { BlockView, FunctionView, InstructionView } from "../view.ts";
import { viewNames } from "./values.ts";

/** Freezes an object and the arrays in it. */
function frozen<T extends object>(view: T, name?: string): T {
  if (name !== undefined) viewNames.set(view, name);
  for (const field of Object.values(view)) if (Array.isArray(field)) Object.freeze(field);
  return Object.freeze(view);
}

function instructionView(facts: InstructionFacts): InstructionView {
  const asNumber = (text: string): string | number =>
    /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : text;
  return frozen({ ...facts, operands: facts.operands.map(asNumber) }, facts.text);
}

export function functionView(facts: FunctionFacts): FunctionView {
  const blocks = facts.blocks.map(({ name, instructions }) => ({
    name,
    instructions: instructions.map(instructionView),
    predecessors: [] as BlockView[],
    successors: [] as BlockView[],
  }));
  const byName = new Map(blocks.map((block) => [block.name, block]));
  for (const { name, successors } of facts.blocks) {
    const from = byName.get(name);
    for (const to of [...new Set(successors)].map((it) => byName.get(it))) {
      if (!from || !to) continue;
      from.successors.push(to);
      to.predecessors.push(from);
    }
  }
  const expressions = new Map(facts.expressions.map(([text, variables]) => [text, Object.freeze(variables)]));
  return frozen({
    name: facts.name,
    parameters: facts.parameters,
    variables: facts.variables,
    expressions: [...expressions.keys()],
    blocks: blocks.map((block) => frozen(block, block.name)),
    instructions: blocks.flatMap((block) => block.instructions),
    variablesOf(expression: string) {
      const variables = expressions.get(expression);
      if (!variables) throw new TypeError(`${expression} is not one of fn.expressions`);
      return variables;
    },
  });
}
