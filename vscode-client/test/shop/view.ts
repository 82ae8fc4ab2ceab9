/** Results that stay in the side bar. */

import assert from "node:assert/strict";
import { eventually, type Element } from "../editor";
import { editor, press, type } from "./window";

const view = () =>
  editor.page.locator(".pane", { has: editor.page.locator(".tree-explorer-viewlet-tree-view") });
const item = (name: string) => view().locator(".monaco-list-row", { hasText: name });

/** The results from top to bottom, each as a screen reader would say it. */
async function results(): Promise<string[]> {
  const rows = await view()
    .locator('.monaco-list-row[aria-level="2"]')
    .evaluateAll((rows: Element[]) =>
      rows.map((row) => [row.getAttribute("data-index"), row.getAttribute("aria-label")]),
    );
  return rows.sort((a, b) => Number(a[0]) - Number(b[0])).map((row) => row[1] ?? "");
}
const names = async () => (await results()).map((result) => result.split(",")[0] ?? "");
const shows = (expected: RegExp) =>
  eventually(async () => assert.match((await results()).join("\n"), expected));

/** Writes three functions in two files, and keeps the search that finds them. */
async function keepPenguins(folder: string): Promise<void> {
  const source = (...names: string[]) =>
    names.map((name) => `def ${name}_penguin(bird):\n    return bird.${name}()\n`).join("\n\n");
  editor.write(`project/${folder}/care.py`, source("wash", "weigh"));
  editor.write(`project/${folder}/show.py`, source("parade"));
  await eventually(async () => {
    await editor.searchUntil(`"penguin" kind:function path:${folder}/`, /_penguin/);
    assert.equal(await editor.row(/_penguin/).count(), 3);
  });
  await press("Control+Alt+g");
  await eventually(async () => assert.equal((await results()).length, 3));
}

async function clear(): Promise<void> {
  await editor.quickOpen(">sencs: Clear results");
  await view().waitFor({ state: "hidden" });
}

editor.test("kept results are gone through with F4, and marked as visited", async () => {
  await keepPenguins("north");
  const order = await names();
  assert.equal(await view().locator('.monaco-list-row[aria-level="1"]').count(), 2);
  const visited = async () => (await results()).map((result) => result.endsWith(", visited"));
  await eventually(async () => assert.deepEqual(await visited(), [true, false, false]));

  const isAt = async (index: number) => {
    const name = order[index] ?? "";
    await item(name).and(view().locator(".selected")).waitFor();
    const file = name === "parade_penguin" ? "show.py" : "care.py";
    await editor.page.locator(`.monaco-editor.focused[data-uri$="/${file}"]`).waitFor();
    await editor.cursor(name === "weigh_penguin" ? /Ln 5,/ : /Ln 1,/);
  };
  await press("F4");
  await isAt(1);
  assert.deepEqual(await visited(), [true, true, false]);
  await editor.screenshot("view");
  await press("Shift+F4");
  await isAt(0);
  await press("Shift+F4");
  await isAt(2);

  await item(order[1] ?? "").hover();
  await item(order[1] ?? "")
    .getByLabel("Dismiss result")
    .click();
  await eventually(async () => assert.deepEqual(await names(), [order[0], order[2]]));
  await press("Shift+F4");
  await isAt(0);
  await clear();
});

editor.test("kept results follow their lines, and refresh keeps the marks", async () => {
  await keepPenguins("south");
  const order = await names();
  // A file that is not open changes on disk without a word to the extension.
  await editor.quickOpen(">View: Close All Editors");
  await editor.tabs();
  editor.write(
    "project/south/show.py",
    "\n\ndef parade_penguin(bird):\n    return bird.parade()\n",
  );
  await item("parade_penguin").click();
  await editor.page.locator('.monaco-editor.focused[data-uri$="/show.py"]').waitFor();
  await editor.cursor(/Ln 3,/);

  await item("weigh_penguin").click();
  await editor.page.locator('.monaco-editor.focused[data-uri$="/care.py"]').waitFor();
  await editor.cursor(/Ln 5,/);
  await press("Control+Home");
  await editor.page.keyboard.insertText("def tickle_penguin(bird): pass\n\n");
  await shows(/weigh_penguin, 7: def weigh_penguin\(bird\):, visited/);
  await item("weigh_penguin").click();
  await editor.cursor(/Ln 7,/);
  await press("End");
  await type(" # heavy");
  await press("Alt+ArrowUp");
  await shows(/weigh_penguin, 6: def weigh_penguin\(bird\): # heavy/);
  await press("Alt+ArrowDown");
  assert.deepEqual(await names(), order);
  await item("weigh_penguin").and(view().locator(".selected")).waitFor();

  await editor.quickOpen(">sencs: Refresh results");
  await shows(/tickle_penguin, 1: .*pass$/m);
  await shows(/weigh_penguin, 7: .*, visited/);
  await clear();
});

editor.test("kept results follow a renamed file", async () => {
  await keepPenguins("east");
  await editor.quickOpen(">File: Reveal Active File in Explorer View");
  await editor.page
    .locator(".explorer-folders-view .monaco-list:focus .selected", { hasText: ".py" })
    .waitFor();
  await press("F2");
  await editor.page.locator(".explorer-item input").fill("renamed.py");
  await press("Enter");
  await editor.tabs("*renamed.py");
  await editor.page.locator(".activitybar").getByLabel("sencs").first().click();
  await item("renamed.py").waitFor();
  assert.equal((await results()).length, 3);
  await clear();
});

editor.test("a kept result follows its cell", async () => {
  await editor.search("average revenue of each month", /^monthly_revenue/);
  await press("Control+Alt+g");
  await shows(/^monthly_revenue, cell 3:/);
  await editor.quickOpen(">Notebook: Move Cell Up");
  await shows(/^monthly_revenue, cell 2:\d: (?!\(changed)/);
  await editor.quickOpen(">Notebook: Insert Code Cell Above");
  await shows(/^monthly_revenue, cell 3:\d: (?!\(changed)/);
  await clear();
});

editor.test("the button keeps similar code too", async () => {
  await editor.open("network.py", 26);
  await editor.quickOpen(">sencs: Find similar code");
  await editor.firstRow(/:\d/);
  await editor.button(/Keep the results/).click();
  await view()
    .getByText(/Code similar to network.py:26 · \d+ results in \d+ files/)
    .waitFor();
  await clear();
});
