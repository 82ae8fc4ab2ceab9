/** Think harder, against the model of model.ts. */

import assert from "node:assert/strict";
import fs from "node:fs";
import { eventually } from "../editor";
import { editor, press, requests, type } from "./window";

const button = () => editor.button(/Think harder/);
const title = (text: RegExp) =>
  editor.page.locator(".quick-input-title", { hasText: text }).waitFor();
const prompts = () => fs.readFileSync(`${editor.home}/prompts`, "utf8").split("\n").slice(0, -1);

async function offerModel(): Promise<void> {
  await editor.quickOpen(">Offer the test model");
  await editor.page.locator(".statusbar-item", { hasText: "Parrot is on offer" }).waitFor();
}

async function think(reply: string, expected: RegExp): Promise<void> {
  editor.write("reply", reply);
  await button().click();
  const consent = editor.page.getByRole("button", { name: "Allow" });
  await eventually(async () => {
    if (await consent.isVisible()) await consent.click();
    assert.match(await editor.page.locator(".quick-input-title").innerText(), expected);
  });
}

editor.test("with no model there is no button", async () => {
  await editor.search("coupon discount", /^apply_coupon/);
  await editor.button(/Keep the results/).waitFor();
  assert.equal(await button().count(), 0);
});

editor.test("a click sends only the question, and the search runs again with hints", async () => {
  await offerModel();
  await editor.search("voucher rebate", /:\d/);
  await button().waitFor();
  assert.deepEqual(prompts(), []);

  await think('Sure!\n```json\n["coupon", "discount", 7]\n```', /also: coupon, discount\)/);
  const request = '"query":"voucher rebate","hints":["coupon","discount"]';
  await eventually(() => assert.ok(requests().includes(request)));
  await editor.row(/apply_coupon/).waitFor();
  await editor.screenshot("hints");
  assert.equal(prompts().length, 1);
  assert.match(prompts()[0] ?? "", /JSON array of strings.\\n\\nvoucher rebate"$/);
});

editor.test("a refusal, nonsense or a slow model leaves the list as it was", async () => {
  await offerModel();
  await editor.search("check an email address", /^looksLikeEmail/);
  const rows = await editor.rowTexts();
  for (const [reply, expected] of [
    ["refuse", /Parrot did not answer/],
    ["I cannot help with [that].", /Parrot gave no usable words/],
    ["hang", /asking Parrot/],
  ] as const) {
    await think(reply, expected);
    assert.deepEqual(await editor.rowTexts(), rows);
  }
  await editor.search("coupon discount", /^apply_coupon/);
  await title(/description$/);
});

editor.test("selected code cannot be sent, even with words added", async () => {
  await offerModel();
  await editor.open("basket.py", 20);
  await press("Shift+End");
  await editor.cursor(/selected/);
  await editor.openSearch();
  await editor.firstRow(/^apply_coupon/);
  await press("End");
  await type(" lang:pyhton");
  await editor.firstRow(/pyhton/);
  assert.equal(await button().count(), 0);
  await editor.input.fill("check an email address");
  await button().waitFor();
});
