import { expect, test } from "./playground.ts";

const returning = (name: string, value: number) => `define i32 @${name}() {\nentry:\n  ret i32 ${value}\n}\n`;

test("a lone function in a Markdown fence is drawn, with a note of what was mended", async ({
  app,
  page,
}) => {
  await app.paste(
    "Why?\n```llvm\ndefine void @f() {\nentry:\n  call void @g(), !dbg !7\n  ret void\n}\n```\n",
  );
  await expect(app.block("entry")).toContainText("call void @g()");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/fence.*metadata.*declared.*@g/s);
});

test("a file opens by the picker or by a drop, and bitcode leaves the text alone", async ({ app, page }) => {
  const pick = (buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "in.ll", mimeType: "text/plain", buffer });
  await pick(Buffer.from(`\ufeff${returning("wide", 16)}`, "utf16le"));
  await expect(app.block("entry")).toContainText("ret i32 16");
  await expect(page.getByRole("alert")).toContainText("UTF-16");

  await pick(Buffer.from([0x42, 0x43, 0xc0, 0xde]));
  await expect(page.getByRole("alert").last()).toContainText("llvm-dis");
  await expect(app.editor).toContainText("@wide");

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.ll"));
      return transfer;
    },
    returning("dropped", 7),
  );
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await expect(app.block("entry")).toContainText("ret i32 7");
  await expect(app.editor).not.toContainText("@wide");
});

test("blocks that rustc's inlining has named read as Rust, unless details are on", async ({ app, page }) => {
  const mangled = '"_ZN4core3ptr13drop_in_place17hb653399c76e58993E.exit"';
  await app.paste(`define void @f() {\nstart:\n  br label %${mangled}\n${mangled}:\n  ret void\n}`);
  await expect(app.block("core::ptr::drop_in_place.exit")).toBeVisible();
  await expect(app.block("start")).toContainText("br label %core::ptr::drop_in_place.exit");
  await app.press("/");
  await page.keyboard.type("ptr::drop");
  await expect(page.locator(".menu-item")).toContainText("%core::ptr::drop_in_place.exit");
  await app.press("Escape", "d");
  await expect(app.block("start")).toContainText("_ZN4core");
});
