// A step of the engine's release build, which rewrites the module in the file that it is given.
//
// There a panic is a plain trap: the page restarts the engine either way, and the messages with their places in the
// source would be a thirtieth of the download. `npm run dev` and the command keep them.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { fail } from "../shell.ts";

/** The functions of Rust's library that do nothing but panic. A crate's name may have a hash after it. */
const PANICS =
  /^core(\[\w+\])?::(panicking::|\w+::(unwrap_failed|expect_failed|panic_already)|slice::.*_fail$|str::slice_error_fail)/;

/** A `core::panic::Location` is four words: the address and the length of a path, a line and a column. */
const LOCATION_BYTES = 16;

/** Makes the locations in a data segment zero, which compresses to nothing. Only a panic reads one. */
function eraseLocations(data: Buffer, address: number): void {
  for (let at = 0; at + LOCATION_BYTES <= data.length; at += 4) {
    const [path = 0, length = 0, line = 0, column = 0] = [0, 4, 8, 12].map((word) =>
      data.readUInt32LE(at + word),
    );
    const end = path - address + length;
    const isPath =
      path >= address &&
      length < 300 &&
      end <= data.length &&
      data.toString("latin1", end - 3, end + 1) === ".rs\0";
    if (isPath && line > 0 && line < 100_000 && column > 0 && column < 1000)
      data.fill(0, at, at + LOCATION_BYTES);
  }
}

// Binaryen's declarations lack these two parts of it.
interface DataSegments {
  getDataSegmentInfo(segment: binaryen.DataSegmentRef): { data: ArrayBuffer; offset: number };
}
const { Function: functions } = binaryen as unknown as {
  Function: { setBody: (own: number, body: number) => void };
};

const file = process.argv[2] ?? fail("name the module");
const module = binaryen.readBinary(readFileSync(file)) as binaryen.Module & DataSegments;
for (let index = 0; index < module.getNumFunctions(); index++) {
  const own = module.getFunctionByIndex(index);
  if (PANICS.test(binaryen.getFunctionInfo(own).name)) functions.setBody(own, module.unreachable());
}
// The next step orders the functions by their names.
binaryen.setDebugInfo(true);
const bytes = Buffer.from(module.emitBinary());
const { data, offset } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
const start = bytes.indexOf(new Uint8Array(data));
eraseLocations(bytes.subarray(start, start + data.byteLength), offset);
writeFileSync(file, bytes);
