/** The packaged extension in a real code-server, seen through a browser. */

import assert from "node:assert/strict";
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type Page } from "playwright-core";

const CLIENT = path.resolve(__dirname, "..");
const PATIENCE_MS = Number(process.env.SENCS_E2E_PATIENCE_MS ?? 60_000);
const START_PATIENCE_MS = 180_000;
const FOLDERS = (process.env.PATH ?? "").split(path.delimiter);

/** PATH as it is for a user who has never installed sencs. */
export const PATH_WITHOUT_SENCS = FOLDERS.filter(
  (folder) => !fs.existsSync(path.join(folder, "sencs")),
).join(path.delimiter);

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "security.workspace.trust.enabled": false,
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** As much of the DOM as the code that runs in the browser needs. */
export interface Element {
  textContent: string;
  getAttribute: (name: string) => string;
  querySelectorAll: (selector: string) => Element[];
}

export function which(...names: string[]): string {
  const candidates = names.flatMap((name) => FOLDERS.map((folder) => path.join(folder, name)));
  return (
    candidates.find((file) => fs.existsSync(file)) ??
    assert.fail(`${names.join(" or ")} must be on PATH`)
  );
}

/** Repeats a check until it passes, since nothing in an editor happens at once. */
export async function eventually(
  check: () => Promise<void> | void,
  patience = PATIENCE_MS,
): Promise<void> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export class Editor {
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "sencs-e2e-")));
  readonly project = path.join(this.home, "project");
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    VSCODE_CLI: "1", // or a login shell's PATH would replace ours
    SENCS_CACHE_DIR: path.join(this.home, "cache"),
  };
  /** The extensions to install. */
  readonly packages = [path.join(CLIENT, "sencs.vsix")];
  page!: Page;
  private server?: ChildProcess;
  private browser?: Browser;

  constructor() {
    fs.cpSync(path.join(CLIENT, "test/sample"), this.project, { recursive: true });
    this.configure({});
  }

  /** A test that leaves a screenshot if it fails. */
  test(name: string, steps: () => Promise<void>): void {
    test(name, () =>
      steps().catch(async (error: unknown) => {
        await this.screenshot(`failed-${name.replace(/\W+/g, "-")}`);
        throw error;
      }),
    );
  }

  /** Writes a file below the test's own folder, and returns its path. */
  write(name: string, content: string | object): string {
    const file = path.join(this.home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), {
      mode: 0o700,
    });
    return file;
  }

  /** Replaces the user's settings. */
  configure(settings: object): void {
    // code-server is a remote window, where settings that name paths belong to the machine.
    for (const scope of ["User", "Machine"]) {
      this.write(`data/${scope}/settings.json`, { ...QUIET, ...settings });
    }
  }

  async start(target: Record<string, string> = { folder: this.project }): Promise<void> {
    const program = which("code-server");
    const folders = [
      ...["--config", this.write("config.yaml", "auth: none")],
      ...["--user-data-dir", path.join(this.home, "data")],
      ...["--extensions-dir", path.join(this.home, "extensions")],
    ];
    const installs = this.packages.flatMap((file) => ["--install-extension", file]);
    execFileSync(program, [...folders, ...installs], { env: this.env });
    const flags = ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
    const server = spawn(program, [...folders, ...flags], {
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.server = server;
    let url: string | undefined;
    createInterface({ input: server.stdout }).on("line", (line) => {
      url ??= /listening on (http:\S+)/.exec(line)?.[1];
    });
    await eventually(() => assert.ok(url, "code-server did not start"), START_PATIENCE_MS);

    this.browser = await chromium.launch({
      executablePath: which("chromium", "chromium-browser", "google-chrome"),
    });
    this.page = await this.browser.newPage({ viewport: { width: 1200, height: 760 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${url ?? ""}?${new URLSearchParams(target).toString()}`);
    await this.statusItem.waitFor({ timeout: START_PATIENCE_MS });
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  get statusItem() {
    return this.page.locator('[id="sencs.sencs.status"] a');
  }

  get input() {
    return this.page.locator(".quick-input-box input");
  }

  get rows() {
    return this.page.locator(".quick-input-list .monaco-list-row");
  }

  get highlighted() {
    return this.page.locator(".quick-input-list .monaco-list-row.focused");
  }

  /** A button in the title of the list. */
  button(label: RegExp) {
    return this.page.locator(".quick-input-titlebar").getByLabel(label);
  }

  row(text: RegExp) {
    return this.rows.filter({ hasText: text });
  }

  /** A line of code on the screen, where a space is drawn as a no-break space. */
  line(text: RegExp) {
    const hasText = new RegExp(text.source.replaceAll(" ", "\\s"));
    return this.page.locator(".view-line", { hasText }).filter({ visible: true });
  }

  async status(expected: RegExp): Promise<void> {
    await eventually(async () =>
      assert.match((await this.statusItem.getAttribute("aria-label")) ?? "", expected),
    );
  }

  /**
   * The rows from top to bottom, which is not their order in the DOM. The note on a weak answer is
   * left out, so that tests do not depend on how sure the model is.
   */
  async rowTexts(): Promise<string[]> {
    if (!(await this.input.isVisible())) return [];
    const rows = await this.rows.evaluateAll((rows: Element[]) =>
      rows.map((row) => ({
        index: Number(row.getAttribute("data-index")),
        parts: [...row.querySelectorAll(".label-name, .label-description")].map(
          (part) => part.textContent,
        ),
      })),
    );
    return rows
      .sort((a, b) => a.index - b.index)
      .map((row) => row.parts.join(" ").replace(/\s+/g, " ").trim())
      .filter((text) => !text.startsWith("Nothing matches well"));
  }

  async firstRow(expected: RegExp): Promise<void> {
    await eventually(async () => assert.match((await this.rowTexts())[0] ?? "", expected));
  }

  async openSearch(): Promise<void> {
    await this.page.keyboard.press("Control+Alt+g");
    await this.page.locator(".quick-input-title", { hasText: "Search code by" }).waitFor();
  }

  /** Types a query, waits for the expected first row and leaves the list open. */
  async search(query: string, expected: RegExp): Promise<void> {
    if (!(await this.input.isVisible())) await this.openSearch();
    await this.input.fill(query);
    await this.firstRow(expected);
  }

  /** Asks again and again, until a change on disk has reached the index. */
  async searchUntil(query: string, expected: RegExp): Promise<void> {
    if (!(await this.input.isVisible())) await this.openSearch();
    await eventually(async () => {
      await this.input.fill("");
      await eventually(async () => assert.doesNotMatch((await this.rowTexts()).join(), /:\d/));
      await this.input.fill(query);
      await this.firstRow(/:\d|^No results/);
      assert.match((await this.rowTexts())[0] ?? "", expected);
    });
  }

  /** Closes the list with a key. */
  async leave(key: "Enter" | "Escape"): Promise<void> {
    await this.page.keyboard.press(key);
    await this.input.waitFor({ state: "hidden" });
  }

  /** Picks from Go to File: a file's name, or `>` and a command. */
  async quickOpen(text: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.input.fill(text);
    const name = text.replace(/^>|:\d+$/g, "");
    await this.rows.locator(".highlight").getByText(name, { exact: true }).first().click();
  }

  /** Opens a text file by hand, and waits until it takes keys. */
  async open(name: string, line = 1): Promise<void> {
    await this.quickOpen(`${name}:${line}`);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    await this.cursor(new RegExp(`Ln ${line},`));
  }

  /** Waits for these tabs: `*` marks the active one of a group and `~` a preview tab. */
  async tabs(...expected: string[]): Promise<void> {
    await eventually(async () => {
      const tabs = await this.page.locator(".tabs-container .tab").all();
      const names = tabs.map(async (tab) => {
        const active = (await tab.getAttribute("aria-selected", { timeout: 1000 })) === "true";
        const preview = (await tab.locator(".italic").count()) > 0;
        const name = await tab.locator(".label-name").innerText({ timeout: 1000 });
        return `${active ? "*" : ""}${preview ? "~" : ""}${name}`;
      });
      assert.deepEqual(await Promise.all(names), expected);
    });
  }

  async cursor(expected: RegExp): Promise<void> {
    await this.page.locator('[id="status.editor.selection"]', { hasText: expected }).waitFor();
  }

  notification(text: RegExp) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** Looks in the list of notifications, as VS Code shows no toast for one that follows a burst. */
  async notified(text: RegExp): Promise<void> {
    await this.quickOpen(">Notifications: Show Notifications");
    const items = this.page.locator(".notifications-center .notification-list-item");
    await items.filter({ hasText: text }).first().waitFor();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: path.join(CLIENT, "screenshots", `${name}.png`) });
  }
}
