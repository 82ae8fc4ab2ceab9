/** What a user is told when the server is missing, unfit or cannot be installed. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import fs from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { Editor, PATH_WITHOUT_SENCS, which } from "./editor";

const editor = new Editor();
const unreachableIndex = createServer((socket) => socket.resetAndDestroy());
const oldSencs = editor.write("bin/sencs", "#!/bin/sh\necho sencs 0.0.3\n");

before(async () => {
  await once(unreachableIndex.listen(0, "127.0.0.1"), "listening");
  Object.assign(editor.env, {
    PATH: [path.dirname(oldSencs), PATH_WITHOUT_SENCS].join(path.delimiter),
    PIP_CONFIG_FILE: "/dev/null",
    PIP_INDEX_URL: `http://127.0.0.1:${(unreachableIndex.address() as AddressInfo).port}`,
    PIP_EXTRA_INDEX_URL: "",
    PIP_FIND_LINKS: "",
    PIP_RETRIES: "1",
  });
  await editor.start();
});
after(async () => {
  unreachableIndex.close();
  await editor.stop();
});

editor.test("the offer to install comes once unasked, and again on a search", async () => {
  const offer = editor.notification(/on your PATH is version 0.0.3.*Install it/);
  await offer.getByRole("button", { name: "Not now" }).click();
  await editor.page.reload();
  await editor.status(/version 0.0.3/);
  await editor.page.waitForTimeout(1000);
  assert.equal(await offer.count(), 0);
  await editor.page.keyboard.press("Control+Alt+g");
  await offer.waitFor();
});

editor.test("a server that another window installed starts, and the list opens", async () => {
  await editor.page.getByRole("button", { name: "Not now" }).click();
  const { version } = JSON.parse(fs.readFileSync("package.json", "utf8")) as { version: string };
  const installation = `data/User/globalStorage/sencs.sencs/environments/1-${version}`;
  editor.write(`${installation}/venv/bin/sencs`, `#!/bin/sh\nexec '${which("sencs")}' "$@"\n`);
  editor.write(`${installation}/location`, path.join(editor.home, installation, "venv"));
  await editor.search("coupon discount", /^apply_coupon/);
  await editor.leave("Escape");
});

editor.test(
  "without the network, installing says so and leaves the server that works",
  async () => {
    await editor.quickOpen(">sencs: Install server");
    await editor.notification(/Installing sencs/).waitFor();
    await editor.notification(/could not reach its package index/).waitFor();
    await editor.screenshot("no-network");
    await editor.quickOpen(">sencs: Restart server");
    await editor.search("check an email address", /^looksLikeEmail/);
    await editor.leave("Escape");
  },
);

editor.test("a wrong setting gets one message that names it", async () => {
  await editor.quickOpen(">Notifications: Clear All Notifications");
  editor.configure({ "sencs.workers": -1 });
  await editor.notified(/The setting sencs.workers is -1, but must be a whole number/);
  assert.equal(await editor.page.locator(".notifications-center .codicon-error").count(), 1);
});

editor.test("without a fit Python, installing says so", async () => {
  editor.configure({ "sencs.python": "/no/python", "sencs.path": "/no/sencs" });
  await editor.notified(/names \/no\/sencs, which does not run as sencs/);
  await editor.quickOpen(">sencs: Install server");
  await editor.notified(/names \/no\/python, which is not Python 3.11 or newer/);
});

editor.test("a setting that names the wrong version says so", async () => {
  editor.configure({ "sencs.path": oldSencs });
  await editor.notified(/which is sencs 0.0.3. Point it at sencs \d/);
  await editor.screenshot("wrong-version");
});
