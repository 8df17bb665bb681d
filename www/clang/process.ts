// Runs clang once, as a WASI process whose files are in memory.

import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import type { Clang, Language } from "./types.ts";

export const FILE_NAMES = { C: "main.c", "C++": "main.cpp" } as const;

/** These are the flags of the front end itself, since asking the driver for them would take a second process. */
const FLAGS = [
  "-triple x86_64-unknown-linux-gnu -target-cpu x86-64 -fgnuc-version=4.2.1 -fmath-errno -ffp-contract=off",
  // -O0 would mark every function `optnone`, and -O1 alone would mark every loop as not to be unrolled.
  "-O1 -disable-llvm-passes -disable-lifetime-markers -funroll-loops",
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

export function runClang({ module, headers }: Clang, text: string, language: Language): Exit {
  const name = FILE_NAMES[language];
  const flags = [...FLAGS, ...(language === "C++" ? CPP_FLAGS : [])].flatMap((line) => line.split(" "));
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
