/** Finds the `sencs` program, or installs the wheel that the extension carries. */

import { execFile, type ExecFileOptions } from "node:child_process";
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import { programSetting } from "./settings";
import { messageOf } from "./text";

const WINDOWS = process.platform === "win32";
const PYTHONS = WINDOWS
  ? ["py", "python"]
  : ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
const PROBE_TIMEOUT_MS = 30_000;

/** No usable `sencs` was found, and installing one would help. */
export class NotInstalled extends Error {}

export class Program {
  readonly version: string;
  /** Where every process starts: never the project, whose files could stand in for a program. */
  readonly cwd: string;
  private readonly environment: string;
  private readonly wheel: string;

  constructor(
    context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.version = (context.extension.packageJSON as { version: string }).version;
    this.cwd = context.globalStorageUri.fsPath;
    this.environment = path.join(this.cwd, "environments", this.version);
    this.wheel = context.asAbsolutePath(`dist/sencs-${this.version}-py3-none-any.whl`);
    mkdirSync(this.cwd, { recursive: true });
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
    const own = this.script("sencs");
    if (this.fits(await this.versionOf(own))) return own;
    const version = await this.versionOf("sencs");
    if (this.fits(version)) return "sencs";
    throw new NotInstalled(
      version
        ? `The sencs on your PATH is version ${version}, and this extension needs ${this.version}.`
        : "The sencs server is not installed yet.",
    );
  }

  /** Makes the extension's own environment, in place of any earlier one. */
  async install(report: (step: string) => void, signal: AbortSignal): Promise<void> {
    const python = await this.findPython();
    const clear = () =>
      rm(path.dirname(this.environment), { recursive: true, force: true, maxRetries: 3 });
    await clear();
    try {
      report("making an environment");
      await this.makeEnvironment(python, signal);
      await this.installWheel(report, signal);
    } catch (error) {
      await clear();
      throw error;
    }
  }

  private async findPython(): Promise<string> {
    const chosen = programSetting("python");
    for (const python of chosen ? [chosen] : PYTHONS) {
      const check = "import sys; print(sys.version_info >= (3, 11))";
      if ((await this.probe(python, ["-I", "-c", check])) === "True") return python;
    }
    throw new Error(
      chosen
        ? `The setting sencs.python names ${chosen}, which is not Python 3.11 or newer. Correct or clear it, then try again.`
        : "sencs needs Python 3.11 or newer, and none is on your PATH. Install one, or name one in the setting sencs.python, then try again.",
    );
  }

  private async makeEnvironment(python: string, signal: AbortSignal): Promise<void> {
    try {
      await this.run(python, ["-I", "-m", "venv", this.environment], { signal });
    } catch (cause) {
      throw new Error(
        `${python} could not make an environment; the log says why. On Debian or Ubuntu, install python3-venv and try again.`,
        { cause },
      );
    }
  }

  private async installWheel(report: (step: string) => void, signal: AbortSignal): Promise<void> {
    const pip = ["-I", "-u", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"];
    try {
      await this.run(
        this.script("python"),
        [...pip, "--prefer-binary", this.wheel],
        { signal },
        (line) => {
          const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
          if (name) report(`fetching ${name}`);
          if (line.startsWith("Installing")) report("unpacking");
        },
      );
    } catch (cause) {
      throw new Error(
        /connection|timed out/i.test(messageOf(cause))
          ? "pip could not reach its package index. Only this step needs the network: check your connection or proxy, then try again."
          : "pip could not install sencs; the log says why. To try another Python, name it in the setting sencs.python.",
        { cause },
      );
    }
  }

  private script(name: string): string {
    return path.join(this.environment, WINDOWS ? `Scripts/${name}.exe` : `bin/${name}`);
  }

  /** Patch releases keep the protocol, so any of them will do. */
  private fits(version: string | undefined): boolean {
    return version?.split(".", 2).join() === this.version.split(".", 2).join();
  }

  private async versionOf(command: string): Promise<string | undefined> {
    return /^sencs (\S+)/.exec(await this.probe(command, ["--version"]))?.[1];
  }

  /** What a command prints, or nothing if it cannot run. */
  private async probe(command: string, args: string[]): Promise<string> {
    try {
      return await this.run(command, args, { timeout: PROBE_TIMEOUT_MS });
    } catch (error) {
      this.log.info(messageOf(error));
      return "";
    }
  }

  private async run(
    command: string,
    args: string[],
    options: ExecFileOptions,
    onLine?: (line: string) => void,
  ): Promise<string> {
    this.log.info(`Running ${command} ${args.join(" ")}`);
    const running = promisify(execFile)(command, args, {
      ...options,
      cwd: this.cwd,
      encoding: "utf8",
      windowsHide: true,
    });
    for (const input of [running.child.stdout, running.child.stderr]) {
      if (!input) continue;
      createInterface({ input }).on("line", (line) => {
        this.log.info(line);
        onLine?.(line);
      });
    }
    return (await running).stdout.trim();
  }
}
