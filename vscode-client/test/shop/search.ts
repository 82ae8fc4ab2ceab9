/** Questions, and the rows that answer them. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import type { Answer } from "../../src/protocol";
import { eventually } from "../editor";
import { editor, onDisk, press } from "./window";

editor.test("rows stand in the server's order", async () => {
  // Several names start with "basket", and a quick-pick would sort those to the top.
  for (const query of ["basket", "retry a failed request, doubling the delay"]) {
    const json = execFileSync("sencs", ["search", "--json", "-k", "5", query, editor.project], {
      env: editor.env,
      encoding: "utf8",
    });
    const expected = (JSON.parse(json) as Answer).results.map(({ container, name }) =>
      container ? `${container}.${name}` : name,
    );
    assert.ok(expected.length > 1);
    await editor.search(query, /:\d/);
    await eventually(async () => {
      const names = (await editor.rowTexts()).map((row) => row.split(" ")[0]);
      assert.deepEqual(names.slice(0, 5), expected);
    });
  }
  await editor.firstRow(/^with_backoff network.py:26 · shop Retry a failed request/);
  await editor.tabs("*~network.py");
  await editor.screenshot("search");
});

editor.test("Enter jumps to the name, and the next search starts from the last", async () => {
  await editor.search("add the bearer token", /^Client.authorise/);
  await editor.leave("Enter");
  await editor.tabs("*network.py");
  await editor.cursor(/Ln 14, Col 9/);
  await editor.openSearch();
  assert.equal(await editor.input.inputValue(), "add the bearer token");
});

editor.test("Enter straight after typing waits for the new answer", async () => {
  await editor.search("add the bearer token", /^Client.authorise/);
  await editor.input.fill("check an email address");
  await editor.leave("Enter");
  await editor.tabs("*forms.ts");
  await editor.cursor(/Ln 2, Col 17/);
});

editor.test("a search starts from the selection", async () => {
  await editor.open("basket.py", 20);
  await press("Shift+End");
  await editor.cursor(/selected/);
  await editor.openSearch();
  assert.match(await editor.input.inputValue(), /^"""Take a coupon's discount/);
  await editor.firstRow(/^apply_coupon/);
});

editor.test("an unsaved function is found, and is gone once the edit is dropped", async () => {
  await editor.open("basket.py");
  await press("Control+End");
  await editor.page.keyboard.insertText("def gift_wrap_parcel(parcel): return parcel.ribbon");
  await editor.search("wrap a parcel as a gift", /^gift_wrap_parcel basket.py:29/);
  assert.doesNotMatch(onDisk("shop/basket.py"), /gift/);
  await editor.leave("Escape");
  await editor.quickOpen(">File: Revert File");
  await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });
  await editor.search("wrap a parcel as a gift", /^(?!gift_wrap_parcel).+/);
});

editor.test("filters narrow a search, and the server's notes are shown", async () => {
  await editor.search("show a price in a currency lang:typescript", /^localAmount/);
  assert.ok((await editor.rowTexts()).every((row) => row.includes("forms.ts")));
  await editor.search("price path:nowhere/", /nowhere/);
  await editor.search("price lang:pyhton", /pyhton.*python/i);
});

editor.test(
  "a row shows the line that matched, the preview marks it, and Enter goes there",
  async () => {
    await editor.search(
      '"Authorization"',
      /^Client.authorise network.py:16 · shop request.add_header\("Auth/,
    );
    await eventually(async () => {
      const line = await editor.line(/"Authorization"/).boundingBox({ timeout: 1000 });
      const marks = await editor.page
        .locator('.view-overlays [class*="TextEditorDecorationType"]')
        .all();
      const tops = await Promise.all(marks.map(async (mark) => (await mark.boundingBox())?.y));
      assert.deepEqual(tops, [line?.y]);
    });
    await editor.leave("Enter");
    await editor.tabs("*network.py");
    await editor.cursor(/Ln 16,/);
  },
);

editor.test("a weak answer says so, and Enter still takes its best result", async () => {
  await editor.search("request the orbital velocity of jupiter's volcanic moons", /:\d/);
  await editor.row(/Nothing matches well/).waitFor();
  await eventually(async () => assert.match(await editor.highlighted.innerText(), /:\d/));
  await editor.screenshot("weak");
  await editor.leave("Enter");
  await editor.page.locator(".monaco-editor.focused").waitFor();
});

editor.test("code in an Untitled tab is searched", async () => {
  await editor.quickOpen(">File: New Untitled Text File");
  await editor.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await editor.quickOpen(">Change Language Mode");
  await editor.page.getByPlaceholder("Select Language Mode").fill("Python");
  await editor.firstRow(/^Python/);
  await editor.leave("Enter");
  await editor.page.keyboard.insertText("x = 1\ndef juggle_pineapples(crate): return crate\n");
  await editor.search("juggle pineapples", /^juggle_pineapples Untitled-1:2/);
  await editor.leave("Enter");
  await editor.cursor(/Ln 2, Col 5/);
  await eventually(async () => assert.equal(await editor.page.locator(".tab").count(), 1));
});

editor.test("the reason why a file is not searched is given, by Find similar too", async () => {
  await editor.open("sketch.py");
  await editor.quickOpen(">sencs: Find similar code");
  await editor.firstRow(/^This file is not searched: .*sencsignore/);
  await editor.leave("Escape");
  await editor.quickOpen(">sencs: Why is this file not searched?");
  await editor.notification(/drafts\/sketch.py is not searched: .*sencsignore/).waitFor();
  await editor.quickOpen(">Notifications: Clear All Notifications");
});

editor.test("code that looks like an icon stays text", async () => {
  await editor.search("format cents for the shelf", /^price_tag .* such as \$\(alert\) 4.99/);
});

editor.test("the context menu finds similar code", async () => {
  await editor.open("network.py");
  await editor.page
    .locator(".view-line span span", { hasText: "with_backoff" })
    .click({ button: "right" });
  const item = editor.page.getByRole("menuitem", { name: "Find similar code" });
  await item.hover();
  await press("Enter");
  await editor.firstRow(/:\d/);
  assert.equal(
    await editor.page.locator(".quick-input-title").innerText(),
    "Code similar to network.py:26",
  );
  assert.ok((await editor.rowTexts()).every((row) => !row.startsWith("with_backoff")));
  await editor.screenshot("similar");
});

editor.test("Go to Symbol in Workspace is left alone", async () => {
  await press("F1");
  await editor.input.fill("#coupon");
  await editor.firstRow(/^No matching workspace symbols/);
});

editor.test("the status item leads to skipped files and to a rebuild", async () => {
  await editor.statusItem.click();
  await editor.rows.getByText("Rebuild index").waitFor();
  await editor.screenshot("status");
  await editor.rows.getByText("Show skipped files").click();
  await editor.firstRow(/shop\/blob.c.*binary/i);
  await editor.leave("Escape");
  await editor.statusItem.click();
  await editor.rows.getByText("Rebuild index").click();
  await editor.input.waitFor({ state: "hidden" });
  await editor.search("coupon discount", /^apply_coupon/);
  await editor.status(/Ready/);
  assert.equal(await editor.notification(/sencs/).count(), 0);
});

editor.test("a notebook's result opens at its name, and unsaved cells are searched", async () => {
  await editor.search("average revenue of each month", /^monthly_revenue sales.ipynb, cell 3:4/);
  await editor.tabs("*~sales.ipynb, cell 3");
  await editor.leave("Enter");
  await editor.tabs("*sales.ipynb");
  const cell = editor.page.locator(".cell-editor-part .monaco-editor.focused");
  await cell.waitFor();
  await editor.page.keyboard.insertText("forecast_demand(sales): return sales[-1]\ndef ");
  await editor.search("forecast demand", /^forecast_demand sales.ipynb, cell 3:4/);
  await editor.screenshot("notebook");
  await editor.search("average revenue of each month", /^monthly_revenue sales.ipynb, cell 3:5/);
  await editor.leave("Escape");
  await cell.waitFor();
  await editor.quickOpen(">sencs: Find similar code");
  await editor.firstRow(/:\d/);
  assert.ok((await editor.rowTexts()).every((row) => !row.startsWith("monthly_revenue")));
});

editor.test("a cancelled search from a selection leaves the last question", async () => {
  await editor.search("coupon discount", /^apply_coupon/);
  await editor.leave("Escape");
  await editor.open("ledger.py");
  await press("Control+a");
  await editor.cursor(/selected/);
  await editor.openSearch();
  await editor.firstRow(/ledger.py:\d/);
  await editor.leave("Escape");
  await editor.open("forms.ts");
  await editor.openSearch();
  assert.equal(await editor.input.inputValue(), "coupon discount");
});

editor.test("earlier questions can be asked again", async () => {
  for (const [query, name] of [
    ["check an email address", /^looksLikeEmail/],
    ["coupon discount", /^apply_coupon/],
  ] as const) {
    await editor.search(query, name);
    await editor.leave("Escape");
  }
  await editor.openSearch();
  await editor.button(/Earlier questions/).click();
  await editor.firstRow(/^coupon discount$/);
  await editor.row(/check an email address/).click();
  await editor.firstRow(/^looksLikeEmail/);
  assert.equal(await editor.input.inputValue(), "check an email address");
});

editor.test("a long name and a deep folder leave the file in sight", async () => {
  const name = "reconcile_the_quarterly_flamingo_inventory_against_all_warehouse_manifests_by_hand";
  editor.write(`project/${"department/".repeat(9)}flamingo_inventory.py`, `def ${name}(): pass\n`);
  await editor.searchUntil(
    "reconcile quarterly flamingo",
    /^reconcile.*….*_by_hand flamingo_inventory.py:1 ·/,
  );
  const label = editor
    .row(/reconcile_the/)
    .locator(".monaco-icon-label-container")
    .first();
  assert.ok(await label.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth));
});

editor.test("as results arrive from the index, the highlight stays on the best", async () => {
  const title = editor.page.locator(".quick-input-title");
  for (let file = 0; file < 300; file++) {
    editor.write(
      `project/aviary/kiwi${file}.py`,
      `def count_kiwis_${file}(nest): return ${file}\n`,
    );
  }
  await editor.quickOpen(">sencs: Rebuild index");
  await editor.openSearch();
  await editor.input.fill("count kiwis");
  await editor.firstRow(/^count_kiwis/);
  await editor.status(/Ready: .* in 3\d\d files/);
  await title.filter({ hasText: /description$/ }).waitFor();
  const [best = ""] = await editor.rowTexts();
  await editor.highlighted.filter({ hasText: /kiwi\d+.py/.exec(best)?.[0] ?? "none" }).waitFor();
  fs.rmSync(`${editor.project}/aviary`, { recursive: true });
});
