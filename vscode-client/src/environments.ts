/**
 * The Python environments into which the extension installs its wheel.
 *
 * An environment cannot be moved, so each installation has a folder of its own. It counts only once
 * it works, and until then the one before it stays in use, in every window.
 */

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Python } from "./pythons";
import type { Runner } from "./runner";

/** The file, written last, that says where an installation's environment really is. */
const LOCATION = "location";
const REAL_PATH = "import json, os, sys; print(json.dumps(os.path.realpath(sys.argv[1])))";
const PIP_INSTALL = ["-I", "-u", "-m", "pip", "install"];
const PIP_OPTIONS = ["--disable-pip-version-check", "--no-input", "--prefer-binary"];
const MISSING_WHEEL = /no matching distributions? (?:found for|available .*:)\s+([\w.-]+)/i;

export interface Progress {
  report: (step: string) => void;
  signal: AbortSignal;
}

/** A failure that another Python may not have. Its message follows the Python's name. */
class UnfitPython extends Error {}

export class Environments {
  constructor(
    private readonly folder: string,
    private readonly version: string,
    private readonly runner: Runner,
  ) {}

  /** The `sencs` of the latest installation of this version that worked. */
  async program(): Promise<string | undefined> {
    for (const name of await this.installations()) {
      const location = name.endsWith(`-${this.version}`) && (await this.locationOf(name));
      if (location) return script(location, "sencs");
    }
    return undefined;
  }

  /** Tries each Python until one can run the wheel. An error's message says why none could. */
  async install(wheel: string, pythons: Python[], progress: Progress): Promise<void> {
    const failures: string[] = [];
    for (const python of pythons) {
      try {
        await this.installWith(python, wheel, progress);
        return;
      } catch (error) {
        if (progress.signal.aborted || !(error instanceof UnfitPython)) throw error;
        failures.push(`Python ${python.version} ${error.message}.`);
      }
    }
    const advice = "To try another Python, install it or name it in the setting sencs.python.";
    throw new Error(["sencs could not be installed.", ...failures, advice].join(" "));
  }

  private async installWith(python: Python, wheel: string, progress: Progress): Promise<void> {
    const name = `${Date.now()}-${this.version}`;
    const folder = path.join(this.folder, name);
    await mkdir(folder, { recursive: true });
    let location: string | undefined;
    try {
      location = await this.makeEnvironment(python, path.join(folder, "venv"), progress);
      await this.installWheel(location, wheel, progress);
      await this.check(location, progress);
      await writeFile(path.join(folder, LOCATION), location);
    } catch (error) {
      await remove(folder, location);
      throw error;
    }
    await this.removeOlderThan(name);
  }

  /** Returns where it is: the Microsoft Store's Python redirects what it writes below AppData. */
  private async makeEnvironment(
    { executable, version }: Python,
    target: string,
    { report, signal }: Progress,
  ): Promise<string> {
    report(`making an environment with Python ${version}`);
    try {
      await this.runner.run(executable, ["-I", "-m", "venv", target], { signal });
      const location = await this.runner.run(executable, ["-I", "-c", REAL_PATH, target], {
        signal,
      });
      return JSON.parse(location) as string;
    } catch {
      throw new UnfitPython(
        "could not make an environment; on Debian or Ubuntu, install python3-venv",
      );
    }
  }

  private async installWheel(location: string, wheel: string, progress: Progress): Promise<void> {
    const { report, signal } = progress;
    const args = [...PIP_INSTALL, ...PIP_OPTIONS, wheel];
    try {
      await this.runner.run(script(location, "python"), args, { signal }, (line) => {
        const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
        if (name) report(`fetching ${name}`);
        if (line.startsWith("Installing")) report("unpacking");
      });
    } catch (cause) {
      if (/connection|timed out/i.test(String(cause))) {
        throw new Error(
          "pip could not reach its package index. Only this step needs the network: check your connection or proxy, then try again.",
          { cause },
        );
      }
      const missing = MISSING_WHEEL.exec(String(cause))?.[1];
      throw new UnfitPython(
        missing
          ? `has no build of ${missing} for this system`
          : "could not install the dependencies; the log says why",
      );
    }
  }

  /** onnxruntime can install well and yet not load. */
  private async check(location: string, { report, signal }: Progress): Promise<void> {
    report("checking");
    const env = { ...process.env, ORT_DISABLE_TELEMETRY: "1" };
    const args = ["-I", "-c", "import onnxruntime"];
    await this.runner
      .run(script(location, "python"), args, { signal, env })
      .catch((error: unknown) => {
        throw new UnfitPython(
          String(error).includes("DLL load failed")
            ? "cannot load onnxruntime, which needs the Microsoft Visual C++ Redistributable"
            : "cannot load onnxruntime; the log says why",
        );
      });
    await this.runner.run(script(location, "sencs"), ["--version"], { signal }).catch(() => {
      throw new UnfitPython("cannot run sencs; the log says why");
    });
  }

  /** Keeps the one that worked before this one, from which other windows may still be running. */
  private async removeOlderThan(name: string): Promise<void> {
    const names = await this.installations();
    let keptOne = false;
    for (const older of names.slice(names.indexOf(name) + 1)) {
      const location = await this.locationOf(older);
      if (location && !keptOne) keptOne = true;
      else await remove(path.join(this.folder, older), location);
    }
  }

  /** The latest first. */
  private async installations(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    return names.sort().reverse();
  }

  private locationOf(name: string): Promise<string | undefined> {
    return readFile(path.join(this.folder, name, LOCATION), "utf8").catch(() => undefined);
  }
}

function script(environment: string, name: string): string {
  const windows = process.platform === "win32";
  return path.join(environment, windows ? `Scripts/${name}.exe` : `bin/${name}`);
}

/** Windows refuses to remove a program that is running. The next installation tries again. */
async function remove(folder: string, location: string | undefined): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  for (const target of location ? [location, folder] : [folder]) {
    await rm(target, options).catch(() => undefined);
  }
}
