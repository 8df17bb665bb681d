#!/usr/bin/env node
// The npm package's command.

import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { messageOf } from "./message.ts";
import { serve } from "./serve.ts";

const USAGE = "stepopt-playground [--port 4173]: serves the stepopt page on 127.0.0.1";

try {
  const { values } = parseArgs({
    options: { port: { type: "string", default: "4173" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(USAGE);
  } else {
    if (!/^\d+$/.test(values.port)) throw new Error(`a port is a number, not \`${values.port}\``);
    const server = await serve(fileURLToPath(new URL("../dist", import.meta.url)), Number(values.port));
    console.log(`stepopt is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  }
} catch (error) {
  console.error(`error: ${messageOf(error)}\n${USAGE}`);
  process.exitCode = 1;
}
