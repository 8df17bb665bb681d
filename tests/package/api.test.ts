import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import * as api from "../../lib/node.js";
import { cargoTargetFolder } from "../../scripts/toolchain.ts";

const returning = (value: string) => `define i32 @f(i32 %x) {\n  ret i32 ${value}\n}\n`;

test("the API is these four functions", () => {
  assert.deepEqual(Object.keys(api), ["compare", "grade", "link", "run"]);
});

test("native and wasm give the same bytes at every step of every example", () => {
  const native = join(cargoTargetFolder(), "debug/stepopt");
  for (const name of readdirSync("www/examples")) {
    const text = readFileSync(`www/examples/${name}`, "utf8");
    // The command would else name the module after its file.
    const source = text.includes("source_filename") ? text : `source_filename = "a"\n${text}`;
    const [, passes] = /^; pipeline: (.*)/m.exec(text)!;
    const folder = mkdtempSync(join(tmpdir(), "stepopt-"));
    execFileSync(native, [`-passes=${passes}`, `--steps=${folder}`, "-disable-output"], { input: source });
    const read = (file: string) => readFileSync(join(folder, file), "utf8");
    const { stepCount, stages } = JSON.parse(read("steps.json"));
    const { steps, decisions, ir } = api.run(source, passes);
    assert.equal(steps.length, stepCount, name);
    for (let step = 0; step <= stepCount; step++)
      assert.equal(ir(step), read(`${String(step).padStart(4, "0")}.ll`), name);
    for (const stage of stages) {
      for (const { number, text } of stage.steps) assert.equal(steps[number - 1].text, text, name);
      for (const { index, text } of stage.decisions) assert.equal(decisions[index].text, text, name);
    }
    rmSync(folder, { recursive: true });
  }
});

test("a decision has its reason and its ledger", () => {
  const { decisions } = api.run(
    readFileSync("www/examples/07k-too-costly.ll", "utf8"),
    "mem2reg,licm,simple-loop-unswitch<nontrivial>",
  );
  const { verdict, ledgers } = decisions.find(({ reason }) => reason === "unswitch.too-costly")!;
  assert.ok(verdict === "leftAlone" && ledgers[0].total >= ledgers[0].limit);
});

test("bad input throws, and says where", () => {
  assert.throws(() => api.run(returning("%y"), ""), /2:11: there is no value named `%y`/);
  assert.throws(() => api.run("", "dcee"), /did you mean `dce`/);
  assert.throws(() => api.run("", "").ir(1), RangeError);
});

test("a parameter of opt's is accepted, and named if it has no effect", () => {
  const { warnings } = api.run(returning("0"), "gvn<no-pre>,loop-unroll<O2>");
  assert.deepEqual(warnings, ["`gvn<no-pre>`: what stands in the brackets has no effect here"]);
});

test("two modules are compared", () => {
  assert.equal(api.compare(returning("%x"), returning("%x"))[0].agreement, "same");
  assert.deepEqual(
    api.compare(returning("%x"), returning("0")).map((it) => [it.function, it.agreement]),
    [["f", "differs"]],
  );
});

test("one module is compared as Alive2 does it", () => {
  const both = (result: string) =>
    `${returning("%x").replace("@f", "@src")}\n${returning(result).replace("@f", "@tgt")}`;
  assert.deepEqual(
    [both("%x"), both("0")].map((it) => api.compare(it)[0].agreement),
    ["same", "differs"],
  );
  assert.throws(() => api.compare(returning("%x")), /@src and @tgt/);
});

test("a link holds the text and the passes", () => {
  const [page, fragment] = api.link(returning("0"), "dce", "https://example.org/").split("#");
  const { source, stages } = JSON.parse(
    inflateSync(Buffer.from(fragment.split(".")[2], "base64url")).toString(),
  );
  assert.deepEqual([page, source, stages[0].pass], ["https://example.org/", returning("0"), "dce"]);
});

test("a link has one fragment, even if the page's address has its own", () => {
  const linkFor = (page: string) => api.link(returning("0"), "dce", page);
  assert.equal(linkFor("https://example.org/?embed#old"), linkFor("https://example.org/?embed"));
});
