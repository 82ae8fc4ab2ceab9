/** A window on the sample shop, with the `sencs` on PATH. Each test starts with no tab open. */

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, beforeEach } from "node:test";
import { Editor, eventually, which } from "../editor";
import { installModel } from "./model";

export const editor = new Editor();
export const press = (key: string) => editor.page.keyboard.press(key);
export const type = (text: string) => editor.page.keyboard.type(text);
export const onDisk = (name: string) => fs.readFileSync(path.join(editor.project, name), "utf8");
/** All that the server has been sent. */
export const requests = () => fs.readFileSync(`${editor.home}/requests`, "utf8");

before(async () => {
  const recorder = `#!/bin/sh
    [ "$1" = serve ] || exec '${which("sencs")}' "$@"
    tee '${editor.home}/requests' | '${which("sencs")}' "$@"`;
  editor.configure({ "sencs.path": editor.write("recorder", recorder) });
  editor.write("project/.sencsignore", "drafts/\n");
  editor.write("project/drafts/sketch.py", "def sketch(pencil):\n    pass\n");
  const steps = Array.from({ length: 200 }, (_, step) => `    ledger.append(${step})\n`);
  steps[88] = `    ledger.append(${"1 + ".repeat(100)}1)\n`;
  editor.write(
    "project/shop/ledger.py",
    `def fill(ledger):\n${steps.join("")}\n\ndef audit_balance(ledger):\n    return sum(ledger)\n`,
  );
  editor.write("project/shop/blob.c", "\0\u0001".repeat(100));
  await installModel(editor);
  await editor.start();
  await editor.status(/Ready/);
});
after(() => editor.stop());
beforeEach(async () => {
  await editor.leave("Escape");
  await eventually(async () => {
    if ((await editor.page.locator(".tab").count()) === 0) return;
    const discard = editor.page.getByRole("button", { name: "Don't Save" });
    if (await discard.isVisible()) {
      await discard.click();
    } else {
      await press("Control+k");
      await press("Control+w");
    }
    assert.fail("a tab is still open");
  });
});
