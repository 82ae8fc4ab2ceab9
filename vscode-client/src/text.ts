/** Keeps names, code and error messages from being read as VS Code's markup. */

import { workspace, type Uri } from "vscode";

/** One line for a list or the status bar, where `$(name)` would turn into an icon. */
export function literal(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/\$\([\w-]+(~\w+)?\)/g, "\\$&");
}

/** Text for a notification, where `[label](target)` would turn into a link. */
export function unlinked(text: string): string {
  return text.replaceAll("](", "] (");
}

/** The path from the root, after the root's name if there are several. */
export function shortPath(uri: Uri): string {
  return literal(workspace.asRelativePath(uri));
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
