/** Finds the Pythons on this machine that are new enough for sencs. */

import type { Runner } from "./runner";

export interface Python {
  executable: string;
  version: string;
}

const VERSIONS = ["3.14", "3.13", "3.12", "3.11"];
const COMMANDS =
  process.platform === "win32"
    ? [["py"], ["python"], ...VERSIONS.map((version) => ["py", `-${version}`])]
    : [["python3"], ["python"], ...VERSIONS.map((version) => [`python${version}`])];

/** Prints nothing in a Python that is too old. Pythons of one build have the same wheels. */
const DESCRIBE = `
import json, platform, sys
if sys.version_info >= (3, 11):
    print(json.dumps(dict(executable=sys.executable, version=platform.python_version(), build=sys.version)))
`;

/** The one that the user chose, or else those on PATH, the default first. There is at least one. */
export async function findPythons(runner: Runner, chosen?: string): Promise<Python[]> {
  const builds = new Map<string, Python>();
  for (const [command = "", ...args] of chosen ? [[chosen]] : COMMANDS) {
    const description = await runner.probe(command, [...args, "-I", "-c", DESCRIBE]);
    if (!description.startsWith("{")) continue;
    const { build, ...python } = JSON.parse(description) as Python & { build: string };
    if (!builds.has(build)) builds.set(build, python);
  }
  if (builds.size > 0) return [...builds.values()];
  throw new Error(
    chosen
      ? `The setting sencs.python names ${chosen}, which is not Python 3.11 or newer. Correct or clear it, then try again.`
      : "sencs needs Python 3.11 or newer, and none is on your PATH. Install one, or name one in the setting sencs.python, then try again.",
  );
}
