// What a script sees of a function. All of it is frozen. `www/tasks/script-api.ts` explains each field.

export interface FunctionView {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly variables: readonly string[];
  readonly expressions: readonly string[];
  readonly blocks: readonly BlockView[];
  readonly instructions: readonly InstructionView[];
  readonly variablesOf: (expression: string) => readonly string[];
}

export interface BlockView {
  readonly name: string;
  readonly instructions: readonly InstructionView[];
  readonly predecessors: readonly BlockView[];
  readonly successors: readonly BlockView[];
}

export interface InstructionView {
  readonly opcode: string;
  readonly name: string | null;
  readonly type: string;
  readonly operands: readonly (string | number)[];
  readonly predicate: string | null;
  readonly flags: readonly string[];
  readonly reads: readonly string[];
  readonly writes: string | null;
  readonly isPartial: boolean;
  readonly definition: string | null;
  readonly expression: string | null;
  readonly text: string;
}
