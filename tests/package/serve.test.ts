import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { serve } from "../../package/serve.ts";

// npx installs below a hidden folder.
const home = mkdtempSync(join(tmpdir(), ".stepopt-"));
const site = join(home, "site");
mkdirSync(join(site, "assets"), { recursive: true });
writeFileSync(join(home, "outside.txt"), "private");
writeFileSync(join(site, "index.html"), "0123456789");
writeFileSync(join(site, "empty.js"), "");
writeFileSync(join(site, "gone.js"), "soon");
writeFileSync(join(site, "engine.wasm"), Buffer.alloc(8 << 20));

const server = await serve(site, 0);
const { port } = server.address() as AddressInfo;
after(() => {
  server.close();
  rmSync(home, { recursive: true });
});

/** A socket sends what `fetch` would refuse or correct. */
function send(line: string, header = "Accept: */*") {
  const socket = connect(port, "127.0.0.1");
  socket.write(`${line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n${header}\r\n\r\n`);
  return socket;
}

async function ask(line: string, header?: string) {
  const [head, body] = (await text(send(line, header))).split("\r\n\r\n");
  return { status: Number(head.split(" ")[1]), head, body };
}

test("files are served with their types", async () => {
  assert.equal((await ask("GET /?embed")).body, "0123456789");
  assert.match((await ask("HEAD /engine.wasm")).head, /content-type: application\/wasm/i);
});

test("a range gets its bytes, and a bad one a refusal or the whole file", async () => {
  for (const [range, status, body] of [
    ["bytes=2-5", 206, "2345"],
    ["bytes=0-0", 206, "0"],
    ["bytes=-3", 206, "789"],
    ["bytes=5-2", 416, ""],
    ["bytes=99-", 416, ""],
    ["nonsense", 200, "0123456789"],
  ] as const) {
    const answer = await ask("GET /", `Range: ${range}`);
    assert.deepEqual([answer.status, answer.body], [status, body], range);
  }
  assert.equal((await ask("GET /empty.js", "Range: bytes=0-")).status, 416);
});

test("a bad request is refused, and the next one is answered", async () => {
  rmSync(join(site, "gone.js"));
  const paths = ["/%", "/%E0%A4%A", "/%00", "/../outside.txt", "/%2e%2e/outside.txt", "/gone.js", "/assets"];
  const others = ["/__proto__", "/index.html/x", `/${"a".repeat(5000)}`, "http://[", "http://a:b/", "*"];
  for (const line of [...[...paths, ...others].map((path) => `GET ${path}`), "POST /", "WHAT /"]) {
    const { status } = await ask(line);
    assert.ok(status >= 400 && status < 500, `${line}: ${status}`);
  }
  assert.equal((await ask("GET /")).status, 200);
});

test("a client may leave in the middle of a file", async () => {
  const socket = send("GET /engine.wasm");
  await once(socket, "data");
  await once(socket.resetAndDestroy(), "close");
  assert.equal((await ask("GET /")).status, 200);
});

test("a missing folder is an error at once", async () => {
  await assert.rejects(serve(join(home, "missing"), 0), /ENOENT/);
});
