// Holds a stranger's script, and answers the solver's calls of it. Whatever the script does, a call gets a reply.

import type { QuickJSHandle } from "quickjs-emscripten-core";
import type { Blame, ScriptCall, ScriptReply } from "#engine";
import { insideCode } from "#sandbox";
import { MEMORY_MEBIBYTES, type QuickJs, startQuickJs } from "./quickjs.ts";

const FILE_NAME = "answer.js";
const MAX_FACT_LENGTH = 50_000;
const MAX_LOG_LINES = 200;
const MAX_LOG_LINE_LENGTH = 500;

const TOO_LARGE = `it needs more than ${MEMORY_MEBIBYTES} MiB of memory`;
const TOO_DEEP = "its calls are nested too deeply, as in an endless recursion";

/** A larger function has both more visits and larger facts. */
function stepsFor(instructions: number): number {
  return Math.min(30_000_000 + 3000 * instructions ** 2, 2_000_000_000);
}

/** Lets `load` in `inside/main.ts` run the script anew for each function. The script's lines keep their numbers. */
function wrapped(script: string): string {
  const lookUp = '(name) => eval("typeof " + name) === "undefined" ? undefined : eval(name)';
  return `(fn) => (() => {${script}\n;return ${lookUp};})()`;
}

/** Undoes what a word processor or a mail program does to code. */
function withPlainSigns(script: string): string {
  return script
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[–−]/g, "-")
    .replace(/[\u200B\u2060\u00AD]/g, "");
}

/** The script has thrown this, or could not be compiled. */
class Thrown extends Error {
  constructor(readonly value: QuickJSHandle) {
    super();
  }
}

function failure(blame: Blame, message: string, line: number | null = null): ScriptReply {
  return { fact: null, failure: { blame, message, line } };
}

export class Sandbox {
  /** What the script has printed. */
  readonly log: string[] = [];
  private serve: QuickJSHandle | undefined;
  /** After a limit, QuickJS may be in any state, so every further call gets this. */
  private lastReply: ScriptReply | undefined;

  private constructor(
    private readonly quickJs: QuickJs,
    private readonly script: string,
  ) {}

  static async holding(script: string): Promise<Sandbox> {
    return new Sandbox(await startQuickJs(), script);
  }

  call = (call: ScriptCall): ScriptReply => {
    if (this.lastReply) return this.lastReply;
    if (call.function) {
      const size = call.function.blocks.reduce((sum, block) => sum + block.instructions.length, 0);
      this.quickJs.allow(stepsFor(size));
    }
    let reply: ScriptReply;
    try {
      reply = this.ask(call);
    } catch (error) {
      reply = this.explain(error);
    }
    const excess = this.excess();
    if (excess) reply = failure("limit", excess, reply.failure?.line);
    if (reply.failure?.blame === "limit") this.lastReply = reply;
    return reply;
  };

  private excess(): string | undefined {
    if (this.quickJs.isOutOfMemory()) return TOO_LARGE;
    return this.quickJs.isOutOfSteps()
      ? "it has used up its steps, as one does that loops or allocates without end"
      : undefined;
  }

  private ask(call: ScriptCall): ScriptReply {
    const { context } = this.quickJs;
    this.serve ??= this.load();
    const request = context.newString(JSON.stringify(call));
    const answer = unwrapped(context.callFunction(this.serve, context.undefined, request));
    const json = context.getString(answer);
    request.dispose();
    answer.dispose();
    if (json.length > MAX_FACT_LENGTH)
      return failure("limit", `a fact is longer than ${MAX_FACT_LENGTH} characters`);
    return checked(json) ?? failure("logic", "it has changed what JavaScript's own objects do");
  }

  private load(): QuickJSHandle {
    const { context } = this.quickJs;
    const options = { type: "global", strict: true } as const;
    // By itself first, so that a stray brace is an error at its own line.
    const compile = (text: string) => context.evalCode(text, FILE_NAME, { ...options, compileOnly: true });
    const script = compile(this.script).error ? withPlainSigns(this.script) : this.script;
    unwrapped(compile(script));
    const load = unwrapped(context.evalCode(wrapped(script), FILE_NAME, options));
    const serve = unwrapped(context.evalCode(insideCode, "inside.js", options));
    const print = context.newFunction("print", (text) => {
      // Reading the text takes steps too, and a trap within a callback would be reported on the host's console.
      if (this.log.length >= MAX_LOG_LINES || this.excess())
        this.log[Math.min(this.log.length, MAX_LOG_LINES)] = "…";
      else this.log.push(context.getString(text).slice(0, MAX_LOG_LINE_LENGTH));
    });
    return unwrapped(context.callFunction(serve, context.undefined, load, print));
  }

  private explain(error: unknown): ScriptReply {
    // Only a limit makes the module trap. Where it is neither steps nor memory, it is the host's stack.
    if (!(error instanceof Thrown)) return failure("limit", TOO_DEEP);
    let thrown: unknown;
    try {
      thrown = this.quickJs.context.dump(error.value);
    } catch {
      return failure("limit", TOO_DEEP);
    }
    const { name, message, stack } = Object(thrown) as Record<string, unknown>;
    const digits = typeof stack === "string" ? /answer\.js:(\d{1,7})/.exec(stack)?.[1] : undefined;
    const line =
      digits === undefined ? null : Math.min(Number(digits), this.script.trimEnd().split("\n").length);
    if (message === "stack overflow") return failure("limit", TOO_DEEP, line);
    if (name === "InternalError" && message === "string too long") return failure("limit", TOO_LARGE, line);
    const isError = typeof name === "string" && typeof message === "string";
    const text = isError
      ? `${name}: ${message}`
      : `it throws ${typeof thrown === "string" ? thrown : "a value"}`;
    const hint = /read-only|not extensible/.test(text)
      ? ". Nothing of `fn` can be changed, so use `toReversed()` or a copy"
      : "";
    return failure(this.serve ? "logic" : "text", text + hint, line);
  }
}

function unwrapped(
  result: { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle },
): QuickJSHandle {
  if (result.error) throw new Thrown(result.error);
  return result.value;
}

/** Reads a reply from within the sandbox, where the script may have forged it. */
function checked(json: string): ScriptReply | undefined {
  const isIndex = (value: unknown): boolean => typeof value === "number" && value === value >>> 0;
  try {
    const { fact, failure: own } = JSON.parse(json) as ScriptReply;
    if (own) {
      const isWhole = ["text", "logic"].includes(own.blame) && typeof own.message === "string";
      return isWhole ? failure(own.blame, own.message, isIndex(own.line) ? own.line : null) : undefined;
    }
    const isWhole =
      fact !== null &&
      isIndex(fact.id) &&
      ["set", "map", "list", "atom"].includes(fact.shape) &&
      fact.members.every((member) => typeof member === "string") &&
      Array.isArray(fact.members);
    return isWhole ? { fact, failure: null } : undefined;
  } catch {
    return undefined;
  }
}
