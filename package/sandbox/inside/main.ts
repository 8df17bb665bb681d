// This folder runs inside QuickJS, between the solver and the script. The build makes one text of it.
// The script can tamper with all of it, and so spoil its own answer. The host trusts nothing that comes out.

import type { ScriptCall, ScriptFailure, ScriptReply } from "#engine";
import type { FunctionView } from "../view.ts";
import { functionView } from "./function-view.ts";
import { copyOf, keyOf, membersOf, shapeOf, textOf } from "./values.ts";

/** Runs the script's text for one function, and gives a way to read its declarations. */
type Load = (fn: FunctionView) => (name: string) => unknown;
/** QuickJS tells where a function was declared. */
type Part = ((...parts: unknown[]) => unknown) & { lineNumber?: number };

/** Longer texts take many steps to hand out, and the host cuts them anyway. */
const MAX_PRINTED = 1000;

/** Takes a call as JSON, and gives the reply as JSON. What the script throws passes through. */
export function serve(load: Load, print: (text: string) => void): (call: string) => string {
  const log = (...values: unknown[]): void =>
    print(
      values
        .map((it) => (typeof it === "string" ? it : textOf(it)))
        .join(" ")
        .slice(0, MAX_PRINTED),
    );
  Object.assign(globalThis, { console: { log, info: log, warn: log, error: log, debug: log } });
  // Its seed comes from the clock.
  Reflect.deleteProperty(Math, "random");

  /** Each distinct fact, by its id. The script only ever gets copies, so it may change what it is given. */
  const facts: unknown[] = [];
  const replies: string[] = [];
  const ids = new Map<string, number>();
  let fn: FunctionView;
  let declared: (name: string) => unknown;

  function replyFor(id: number): string {
    replies[id] ??= asJson({
      fact: { id, shape: shapeOf(facts[id]), members: membersOf(facts[id]) },
      failure: null,
    });
    return replies[id];
  }

  function replyWith(value: unknown, part: string, line: number | null): string {
    if (value === undefined)
      return failure("logic", `\`${part}\` returns nothing; end it with \`return\``, line);
    let key: string;
    try {
      key = keyOf(value);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      return failure("logic", `a fact must be a plain value, but \`${part}\` gives ${error.message}`, line);
    }
    const id = ids.get(key) ?? facts.push(copyOf(value)) - 1;
    ids.set(key, id);
    return replyFor(id);
  }

  function answer({ part, blocks, facts: given, function: begun }: ScriptCall): string {
    if (begun) {
      fn = functionView(begun);
      declared = remembering(load(fn));
      const lack = whatIsLacking(declared);
      if (lack) return failure("text", lack, null);
    }
    const own = declared(part) as Part | undefined;
    // Without `edge` or `widen`, the fact stays as it came.
    if (own === undefined) return replyFor(given.at(-1) ?? 0);
    if (typeof own !== "function") return replyWith(own, part, null);
    const value = own(...blocks.map((place) => fn.blocks[place]), ...given.map((id) => copyOf(facts[id])));
    return replyWith(value, part, own.lineNumber ?? null);
  }

  return (call) => answer(JSON.parse(call) as ScriptCall);
}

function asJson(reply: ScriptReply): string {
  return JSON.stringify(reply);
}

function failure(blame: ScriptFailure["blame"], message: string, line: number | null): string {
  return asJson({ fact: null, failure: { blame, message, line } });
}

/** Reading a declaration compiles some code, which takes many steps. */
function remembering(read: (name: string) => unknown): (name: string) => unknown {
  const known = new Map<string, unknown>();
  return (name) => {
    if (!known.has(name)) known.set(name, read(name));
    return known.get(name);
  };
}

function whatIsLacking(declared: (name: string) => unknown): string | undefined {
  const direction = declared("direction");
  if (direction !== "forward" && direction !== "backward")
    return 'it needs `const direction = "forward"` or `"backward"`';
  const fact = ["boundary", "start"].find((name) => declared(name) === undefined);
  if (fact) return `it needs a fact called \`${fact}\`, as in \`const ${fact} = new Set()\``;
  const isWanted = (name: string): boolean =>
    ["meet", "transfer"].includes(name) || declared(name) !== undefined;
  const part = ["meet", "transfer", "edge", "widen"].find(
    (name) => isWanted(name) && typeof declared(name) !== "function",
  );
  return part && `it needs a function called \`${part}\``;
}
