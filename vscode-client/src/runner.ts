/** Runs other programs, and logs what they print. */

import { execFile, type ExecFileOptions } from "node:child_process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const PROBE_TIMEOUT_MS = 30_000;

export class Runner {
  constructor(
    /** Where every process starts: never the project, whose files could stand in for a program. */
    readonly cwd: string,
    private readonly log: (line: string) => void,
  ) {}

  /** What a command prints. If it fails, the error's message ends with its stderr. */
  async run(
    command: string,
    args: string[],
    options: ExecFileOptions,
    onLine?: (line: string) => void,
  ): Promise<string> {
    this.log(`Running ${command} ${args.join(" ")}`);
    const running = promisify(execFile)(command, args, {
      ...options,
      cwd: this.cwd,
      encoding: "utf8",
      windowsHide: true,
    });
    for (const input of [running.child.stdout, running.child.stderr]) {
      if (!input) continue;
      createInterface({ input }).on("line", (line) => {
        this.log(line);
        onLine?.(line);
      });
    }
    return (await running).stdout.trim();
  }

  /** What a command prints, or nothing if it cannot run. */
  async probe(command: string, args: string[]): Promise<string> {
    try {
      return await this.run(command, args, { timeout: PROBE_TIMEOUT_MS });
    } catch (error) {
      this.log(String(error));
      return "";
    }
  }
}
