/** Finds the `sencs` program, or installs the wheel that the extension carries. */

import { mkdirSync } from "node:fs";
import path from "node:path";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import { Environments, type Progress } from "./environments";
import { findPythons } from "./pythons";
import { Runner } from "./runner";
import { programSetting } from "./settings";

/** No usable `sencs` was found, and installing one would help. */
export class NotInstalled extends Error {}

export class Program {
  readonly version: string;
  readonly runner: Runner;
  private readonly environments: Environments;
  private readonly wheel: string;

  constructor(context: ExtensionContext, log: LogOutputChannel) {
    const storage = context.globalStorageUri.fsPath;
    mkdirSync(storage, { recursive: true });
    this.version = (context.extension.packageJSON as { version: string }).version;
    this.runner = new Runner(storage, (line) => log.info(line));
    this.environments = new Environments(
      path.join(storage, "environments"),
      this.version,
      this.runner,
    );
    this.wheel = context.asAbsolutePath(`dist/sencs-${this.version}-py3-none-any.whl`);
  }

  /** The command that runs a `sencs` of our release. An error's message says what to do. */
  async find(): Promise<string> {
    const chosen = programSetting("path");
    if (chosen) {
      const version = await this.versionOf(chosen);
      if (this.fits(version)) return chosen;
      const fault = version ? `is sencs ${version}` : "does not run as sencs";
      throw new Error(
        `The setting sencs.path names ${chosen}, which ${fault}. ` +
          `Point it at sencs ${this.version}, or clear it and let the extension install its own.`,
      );
    }
    const own = await this.environments.program();
    if (own && this.fits(await this.versionOf(own))) return own;
    const version = await this.versionOf("sencs");
    if (this.fits(version)) return "sencs";
    throw new NotInstalled(
      version
        ? `The sencs on your PATH is version ${version}, and this extension needs ${this.version}.`
        : "The sencs server is not installed yet.",
    );
  }

  async install(progress: Progress): Promise<void> {
    const pythons = await findPythons(this.runner, programSetting("python"));
    await this.environments.install(this.wheel, pythons, progress);
  }

  /** Patch releases keep the protocol, so any of them will do. */
  private fits(version: string | undefined): boolean {
    return version?.split(".", 2).join() === this.version.split(".", 2).join();
  }

  private async versionOf(command: string): Promise<string | undefined> {
    return /^sencs (\S+)/.exec(await this.runner.probe(command, ["--version"]))?.[1];
  }
}
