/** The preview, and leaving the list: the user's documents and keys come to no harm. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { eventually } from "../editor";
import { editor, onDisk, press, type } from "./window";

const lineNumbers = async () =>
  (await editor.page.locator(".editor-instance .line-numbers").allInnerTexts()).map(Number);
const topLine = async () => Math.min(...(await lineNumbers()));

editor.test("keys typed straight after Enter land at the result", async () => {
  await editor.open("network.py", 3);
  await editor.search("add the bearer token", /^Client.authorise/);
  await press("Enter");
  await type("quickly_now_");
  await editor.line(/def quickly_now_authorise\(/).waitFor();
  await editor.tabs("*network.py");

  // Here neither the answer nor the file is there yet when the keys come.
  await editor.openSearch();
  await editor.input.fill("check an email address");
  await press("Enter");
  await type("soon");
  await editor.line(/function soonlooksLikeEmail\(/).waitFor();
  await editor.tabs("network.py", "*forms.ts");
});

editor.test("keys typed straight after Escape land where the search began", async () => {
  await editor.open("ledger.py", 5);
  await editor.search("check an email address", /^looksLikeEmail/);
  await editor.tabs("ledger.py", "*~forms.ts");
  await press("Escape");
  await type("back_again");
  await editor.line(/^back_again\s+ledger.append\(3\)/).waitFor();
  await editor.tabs("*ledger.py");
});

editor.test("a notebook's edit that was not saved does not come back", async () => {
  const saved = onDisk("sales.ipynb").replace(/monthly_revenue|Average.*month/g, "count_walruses");
  editor.write("project/walruses.ipynb", saved);
  await editor.searchUntil("count walruses", /^count_walruses/);
  await press("Enter");
  await type("odd_");
  await editor.line(/def odd_count_walruses/).waitFor();
  await editor.quickOpen(">Notebook: Delete Cell");
  await editor.line(/def odd_count_walruses/).waitFor({ state: "hidden" });
  await editor.quickOpen(">View: Close Editor");
  await editor.page.getByRole("button", { name: "Don't Save" }).click();
  await editor.tabs();

  await editor.search("count walruses", /^count_walruses/);
  await editor.leave("Escape");
  await editor.quickOpen("walruses.ipynb");
  await editor.line(/def count_walruses/).waitFor();
  assert.equal(onDisk("walruses.ipynb"), saved);
});

editor.test("a file that a branch switch removes is gone, previewed or open", async () => {
  const git = (...words: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], {
      cwd: editor.project,
    });
  git("init", "--quiet", "--initial-branch", "main");
  git("commit", "--quiet", "--allow-empty", "--message", "Start");
  git("switch", "--quiet", "--create", "zoo");
  editor.write("project/zoo/axolotl.py", "def feed_axolotl(tank):\n    pass\n");
  editor.write("project/zoo/quokka.py", "def photograph_quokka(camera):\n    pass\n");
  git("add", "zoo");
  git("commit", "--quiet", "--message", "Add a zoo");
  await editor.searchUntil("photograph quokka", /^photograph_quokka/);
  await editor.leave("Enter");
  await editor.searchUntil("feed axolotl", /^feed_axolotl/);
  await editor.tabs("quokka.py", "*~axolotl.py");
  await editor.leave("Escape");

  git("switch", "--quiet", "main");
  await editor.searchUntil("feed axolotl", /^(?!feed_axolotl|photograph_quokka)./);
  await editor.searchUntil("photograph quokka", /^(?!feed_axolotl|photograph_quokka)./);
});

editor.test("Escape leaves no tab for a file that is dirty in another group", async () => {
  await editor.open("basket.py", 19);
  await editor.page.keyboard.insertText("# not saved\n");
  await editor.quickOpen(">View: New Editor Group to the Right");
  await editor.open("forms.ts");
  await editor.tabs("*basket.py", "*forms.ts");
  await editor.search("coupon discount", /^apply_coupon/);
  await editor.tabs("*basket.py", "forms.ts", "*~basket.py");
  await eventually(async () => assert.equal(await editor.line(/# not saved/).count(), 2));
  await editor.leave("Escape");
  await editor.tabs("*basket.py", "*forms.ts");
  assert.equal(await editor.page.locator(".tab.dirty").count(), 1);
});

editor.test("Escape puts back the tabs, the cursor and the scrolling", async () => {
  await editor.open("ledger.py", 90);
  await editor.page.locator(".explorer-item", { hasText: "basket.py" }).click();
  await editor.tabs("ledger.py", "*~basket.py");
  await editor.page.locator(".tab", { hasText: "ledger.py" }).click();
  await editor.cursor(/Ln 90,/);
  await press("End");
  await editor.cursor(/Ln 90, Col 421/);
  const scroll = async () => [await topLine(), (await editor.line(/1 \+ 1/).boundingBox())?.x];
  await eventually(async () => assert.ok(Number((await scroll())[1]) < 0));
  const before = await scroll();

  await editor.search("audit balance", /^audit_balance/);
  await eventually(async () => assert.ok((await lineNumbers()).includes(204)));
  await editor.search("coupon discount", /^apply_coupon/);
  await editor.tabs("ledger.py", "*basket.py", "~basket.py");
  await editor.leave("Escape");

  await editor.tabs("*ledger.py", "~basket.py");
  await eventually(async () => assert.deepEqual(await scroll(), before));
  await press("Home");
  await editor.cursor(/Ln 90, Col 5/);
});

for (const key of ["Enter", "Escape"] as const) {
  editor.test(`after ${key}, Go Back passes over the previewed files`, async () => {
    await editor.open("network.py");
    await editor.open("ledger.py", 90);
    await editor.search("coupon discount", /^apply_coupon/);
    await editor.tabs("network.py", "ledger.py", "*~basket.py");
    await editor.search("check an email address", /^looksLikeEmail/);
    await editor.tabs("network.py", "ledger.py", "*~forms.ts");
    await editor.leave(key);
    if (key === "Enter") {
      await editor.tabs("network.py", "ledger.py", "*forms.ts");
      await editor.quickOpen(">Go Back");
      await editor.tabs("network.py", "*ledger.py", "forms.ts");
      await editor.cursor(/Ln 90,/);
    } else {
      await editor.tabs("network.py", "*ledger.py");
      await editor.quickOpen(">Go Back");
      await editor.tabs("*network.py", "ledger.py");
    }
  });
}

editor.test("a result at the top of its file is not covered by the list", async () => {
  await editor.quickOpen(">File: New Untitled Text File");
  await editor.tabs("*Untitled-1");
  await editor.search("check an email address", /^looksLikeEmail/);
  await eventually(async () => {
    const list = await editor.page.locator(".quick-input-widget").boundingBox();
    const line = await editor.line(/function looksLikeEmail/).boundingBox({ timeout: 1000 });
    assert.ok(list && line && line.y > list.y + list.height);
  });
  await editor.screenshot("top-of-file");
  await editor.leave("Escape");
  await eventually(async () => assert.deepEqual(await lineNumbers(), [1]));
});

editor.test(
  "a result in a file of another encoding is previewed as the editor would show it",
  async () => {
    const source = "\ufeff\r\ndef stir_crème_brûlée(ramekin):\r\n    return ramekin\r\n";
    fs.writeFileSync(`${editor.project}/shop/dessert.py`, source, "utf16le");
    await editor.searchUntil('"ramekin"', /^stir_crème_brûlée/);
    await editor.line(/def stir_crème_brûlée\(ramekin\):$/).waitFor();
  },
);

editor.test("a click in the preview goes to that place in the file", async () => {
  await editor.search("delay a call until typing has paused", /^debounce/);
  await editor.page.locator(".view-line span span", { hasText: "clearTimeout" }).click();
  await editor.tabs("*forms.ts");
  await editor.cursor(/Ln 11,/);
  await press("ArrowDown");
  await editor.cursor(/Ln 12,/);
});

editor.test("the button opens a result to the side", async () => {
  await editor.open("basket.py");
  await editor.search("check an email address", /^looksLikeEmail/);
  await editor
    .row(/looksLikeEmail/)
    .getByLabel("Open to the side")
    .click();
  await editor.tabs("*basket.py", "*forms.ts");
});
