/** An untrusted workspace of several roots, and a server that crashes. */

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, beforeEach } from "node:test";
import { Editor, eventually, which } from "./editor";

const editor = new Editor();
const pidFile = path.join(editor.home, "pid");
const marker = path.join(editor.home, "ran");
const serverPid = () => Number(fs.readFileSync(pidFile, "utf8"));

function writeWorkspace(...roots: string[]): string {
  const settings = { "sencs.path": path.join(editor.project, "sencs"), "sencs.model": "no-model" };
  return editor.write("shop.code-workspace", {
    folders: roots.map((root) => ({ path: root })),
    settings,
  });
}

before(async () => {
  const sencs = which("sencs");
  editor.write("bin/sencs", `#!/bin/sh\necho $$ > '${pidFile}'\nexec '${sencs}' "$@"\n`);
  editor.env.PATH = [path.join(editor.home, "bin"), editor.env.PATH].join(path.delimiter);
  editor.write("project/sencs", `#!/bin/sh\ntouch '${marker}'\n`);
  editor.write("project/src/util.ts", "export function shuffleDeck(cards) {}\n");
  editor.write("café #1%/src/util.ts", "\n\nexport function brewEspresso(beans) {}\n");
  editor.write("中文/src/util.ts", "export function steepTea(leaves) {}\n");
  editor.configure({
    "security.workspace.trust.enabled": true,
    "security.workspace.trust.startupPrompt": "never",
    "sencs.path": "./sencs",
  });
  await editor.start({ workspace: writeWorkspace("project", "café #1%") });
});
after(() => editor.stop());
beforeEach(() => editor.leave("Escape"));

editor.test("an untrusted project cannot name the program or the model", async () => {
  await editor.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  await editor.status(/Ready/);
  await editor.search("shuffle a deck", /^shuffleDeck util.ts:1 · project\/src/);
  assert.equal(fs.existsSync(marker), false);
});

editor.test("each result opens in its own root", async () => {
  await editor.search("brew espresso", /^brewEspresso util.ts:3 · café #1%\/src/);
  await editor.leave("Enter");
  await editor.cursor(/Ln 3, Col 17/);
  await editor.page.locator(".view-line", { hasText: "brewEspresso" }).waitFor();
});

editor.test("a root added later is searched", async () => {
  writeWorkspace("project", "café #1%", "中文");
  await editor.page.locator(".explorer-item", { hasText: "中文" }).waitFor();
  await editor.search("steep tea", /^steepTea util.ts:1 · 中文\/src/);
});

editor.test("two roots with one name are told apart", async () => {
  for (const side of ["north", "south"]) {
    editor.write(`${side}/app/pond.ts`, "export function countTadpoles(pond) {}\n");
  }
  writeWorkspace("project", "north/app", "south/app");
  await editor.page.locator(".explorer-item", { hasText: "pond.ts" }).first().waitFor();
  await editor.openSearch();
  await editor.input.fill("count tadpoles");
  await editor.row(/countTadpoles.*pond.ts:1 · north\/app/).waitFor();
  await editor.row(/countTadpoles.*pond.ts:1 · south\/app/).waitFor();
});

editor.test("a crashed server comes back, and knows the unsaved edits", async () => {
  await editor.open("basket.py");
  await editor.page.keyboard.insertText("def gift_wrap_parcel(parcel): pass\n");
  await crash();
  await editor.search("wrap a parcel as a gift", /^gift_wrap_parcel/);
});

editor.test("a server that keeps crashing is reported, and can be restarted", async () => {
  for (let again = 0; again < 3; again++) await crash();
  process.kill(serverPid(), "SIGKILL");
  await editor.status(/server stopped/);
  await editor.search("shuffle a deck", /^The sencs server stopped/);
  await editor.screenshot("stopped");
  await editor.page.keyboard.press("Enter");
  await editor.rows.getByText("Restart server").click();
  await editor.status(/Ready/);
  await editor.search("shuffle a deck", /^shuffleDeck/);
});

async function crash(): Promise<void> {
  const pid = serverPid();
  process.kill(pid, "SIGKILL");
  await eventually(() => assert.ok(![0, pid].includes(serverPid())));
  await editor.status(/Ready/);
}
