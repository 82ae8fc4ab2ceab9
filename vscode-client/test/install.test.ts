/** The first run of a user who has only Python. This downloads the server's dependencies. */

import assert from "node:assert/strict";
import { after } from "node:test";
import { Editor, eventually, PATH_WITHOUT_SENCS } from "./editor";

const INSTALL_PATIENCE_MS = 600_000;
const editor = new Editor();
after(() => editor.stop());

editor.test("one click installs the server, and search works", async () => {
  editor.env.PATH = PATH_WITHOUT_SENCS;
  await editor.start();
  const install = editor.notification(/not installed yet/).getByRole("button", { name: "Install" });
  await install.hover();
  await editor.screenshot("offer");
  await install.click();
  const progress = editor.notification(/Installing sencs/);
  await progress.getByText(/fetching/).waitFor();
  await editor.screenshot("installing");
  await eventually(async () => assert.equal(await progress.count(), 0), INSTALL_PATIENCE_MS);
  await editor.status(/Ready/);
  await editor.search("coupon discount", /^apply_coupon/);
});
