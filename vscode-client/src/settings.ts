/** The user's settings. Their defaults and descriptions are in package.json. */

import { homedir } from "node:os";
import path from "node:path";
import { workspace } from "vscode";

interface Settings {
  path: string;
  python: string;
  model: string;
  workers: number | null;
  limit: number;
  preview: boolean;
}

/** The server reads these as it starts. */
export const SERVER_SETTINGS = ["sencs.path", "sencs.model", "sencs.workers"];

const isText = (value: unknown) => typeof value === "string";
const isWhole = (value: unknown, least: number, most = Infinity) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

/** VS Code underlines a wrong value in settings.json, but passes it on all the same. */
const RULES: Record<keyof Settings, [expected: string, isValid: (value: unknown) => boolean]> = {
  path: ["a path", isText],
  python: ["a path", isText],
  model: ["a path", isText],
  workers: ["a whole number of 1 or more, or null", (value) => value === null || isWhole(value, 0)],
  limit: ["a whole number from 1 to 1000", (value) => isWhole(value, 1, 1000)],
  preview: ["true or false", () => true], // any other value counts as on or off
};

/** Throws an error that names the setting if its value is wrong. */
export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  const value: unknown = workspace.getConfiguration("sencs").get(name);
  const [expected, isValid] = RULES[name];
  if (isValid(value)) return value as Settings[Name];
  throw new Error(
    `The setting sencs.${name} is ${JSON.stringify(value)}, but must be ${expected}.`,
  );
}

/** A setting that names a program: a path, or a bare name to look up on PATH. */
export function programSetting(name: "path" | "python"): string | undefined {
  const value = setting(name);
  return value && value === path.basename(value) ? value : pathSetting(name);
}

/** A setting that names a path, made absolute. */
export function pathSetting(name: "path" | "python" | "model"): string | undefined {
  const value = setting(name).replace(/^~(?=[/\\])/, homedir);
  if (path.isAbsolute(value)) return value;
  // Even in the user's own settings, a relative path names a file that the project supplies.
  const root = workspace.isTrusted ? workspace.workspaceFolders?.[0] : undefined;
  return value && root ? path.resolve(root.uri.fsPath, value) : undefined;
}
