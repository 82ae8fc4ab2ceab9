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

export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  return workspace.getConfiguration("sencs")[name] as Settings[Name];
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
