// Runs clang once, as a WASI process whose files are in memory.

import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import type { Clang, Language, Level } from "./types.ts";

export const FILE_NAMES = { C: "main.c", "C++": "main.cpp" } as const;

/** These are the flags of the front end itself, since asking the driver for them would take a second process. */
const FLAGS = [
  "-triple x86_64-unknown-linux-gnu -target-cpu x86-64 -fgnuc-version=4.2.1 -fmath-errno -ffp-contract=off",
  "-disable-lifetime-markers",
  // The debug information has the names of variables. DWARF 5 would add a checksum of the text.
  "-debug-info-kind=constructor -dwarf-version=4 -fdebug-compilation-dir=. -fno-ident",
  "-fexperimental-assignment-tracking=disabled",
  // A paste from slides has no-break spaces, which clang takes for spaces.
  "-Wall -Wno-unicode-whitespace -ferror-limit 20",
  "-fno-caret-diagnostics -fno-diagnostics-fixit-info -fdiagnostics-print-source-range-info",
  "-fno-diagnostics-use-presumed-location -fdiagnostics-show-note-include-stack",
  "-nostdsysteminc -nobuiltininc -internal-isystem include",
  "-disable-free -disable-llvm-verifier -emit-llvm -o -",
];
/** -O0 would mark every function `optnone`, and -O1 alone would mark every loop as not to be unrolled. */
const NO_PASSES = ["-O1 -disable-llvm-passes -funroll-loops"];

/** What the driver adds at each level. */
const AT_LEVEL: Record<Level, string> = {
  "-O1": "-O1",
  "-O2": "-O2 -funroll-loops -vectorize-loops -vectorize-slp",
  "-O3": "-O3 -funroll-loops -vectorize-loops -vectorize-slp",
  "-Os": "-Os -funroll-loops -vectorize-loops -vectorize-slp",
};

const LOGGING = [
  "-w -mllvm -print-changed -mllvm -print-module-scope",
  // A pass that deletes its loop gets no dump from -print-changed.
  "-mllvm -print-after=loop-deletion,loop-unroll-full,simple-loop-unswitch,loop-idiom,loop-simplifycfg",
  "-Rpass=.* -Rpass-missed=inline|loop-vectorize -Rpass-analysis=loop-vectorize",
];

const CPP_FLAGS = ["-fcxx-exceptions -fexceptions -mconstructor-aliases"];

export interface Exit {
  status: number | "crashed";
  stdout: string;
  stderr: string;
}

function fileOf(text: string): File {
  return new File(new TextEncoder().encode(text), { readonly: true });
}

/** A stream that keeps what is written to it. */
class Output extends ConsoleStdout {
  text = "";

  constructor() {
    const decoder = new TextDecoder();
    super((bytes) => (this.text += decoder.decode(bytes, { stream: true })));
  }
}

/** With a level, LLVM's passes run, and their log is on standard error. */
export function runClang({ module, headers }: Clang, text: string, language: Language, level?: Level): Exit {
  const name = FILE_NAMES[language];
  const passes = level ? [AT_LEVEL[level], ...LOGGING] : NO_PASSES;
  const flags = [...FLAGS, ...passes, ...(language === "C++" ? CPP_FLAGS : [])].flatMap((line) =>
    line.split(" "),
  );
  const include = new Directory(Object.entries(headers).map(([header, text]) => [header, fileOf(text)]));
  const root = new Map<string, File | Directory>().set(name, fileOf(text)).set("include", include);
  const [stdout, stderr] = [new Output(), new Output()];
  const streams = [new OpenFile(fileOf("")), stdout, stderr, new PreopenDirectory("/", root)];
  // The module holds many of LLVM's tools, and its first argument picks one.
  const args = ["llvm", "clang", "-cc1", ...flags, "-main-file-name", name, name];
  const status = start(module, new WASI(args, [], streams, { debug: false }));
  return { status, stdout: stdout.text, stderr: stderr.text };
}

/** Each process has a memory of its own, so a crash does no harm to the next. */
function start(module: WebAssembly.Module, wasi: WASI): Exit["status"] {
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
  try {
    return wasi.start(instance as unknown as Parameters<WASI["start"]>[0]);
  } catch {
    return "crashed";
  }
}
