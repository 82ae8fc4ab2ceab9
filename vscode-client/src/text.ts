/** Words for the screen: short names for places, and users' text kept from being read as markup. */

import path from "node:path";
import { workspace, type Uri, type WorkspaceFolder } from "vscode";
import type { Place } from "./places";

/** One line for a list or the status bar, where `$(name)` would turn into an icon. */
export function literal(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/\$\([\w-]+(~\w+)?\)/g, "\\$&");
}

/** Text for a notification, where `[label](target)` would turn into a link. */
export function unlinked(text: string): string {
  return text.replaceAll("](", "] (");
}

/** Text that is too long loses its middle, since both ends of a name or a path tell most. */
export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = Math.floor(length / 3);
  return `${text.slice(0, head)}…${text.slice(text.length - (length - head - 1))}`;
}

/** The path from the root, after the root's name if there are several. */
export function shortPath(uri: Uri): string {
  const roots = workspace.workspaceFolders ?? [];
  const root = workspace.getWorkspaceFolder(uri);
  const relative = workspace.asRelativePath(uri, false);
  return root && roots.length > 1 ? `${rootName(root, roots)}/${relative}` : relative;
}

/** Roots with one name are told apart by as many of their parent folders as it takes. */
function rootName(root: WorkspaceFolder, roots: readonly WorkspaceFolder[]): string {
  const namesakes = roots.filter(({ name, index }) => name === root.name && index !== root.index);
  if (namesakes.length === 0) return root.name;
  const parts = root.uri.path.split("/");
  const endings = parts.map((_, length) => parts.slice(-length - 1).join("/"));
  const isOwn = (ending: string) => !namesakes.some(({ uri }) => uri.path.endsWith(`/${ending}`));
  return endings.find(isOwn) ?? root.uri.path;
}

export function fileAndFolder(uri: Uri): { file: string; folder: string } {
  const { base, dir } = path.parse(shortPath(uri));
  return { file: base, folder: dir };
}

/** As `12`, or in a notebook `cell 3:12`. */
export function lineNumber({ cell, position }: Place): string {
  return `${cell === undefined ? "" : `cell ${cell + 1}:`}${position.line + 1}`;
}

/** As `basket.py:12` or `sales.ipynb, cell 3:12`. */
export function lineLabel(place: Place): string {
  const { file } = fileAndFolder(place.uri);
  return `${file}${place.cell === undefined ? ":" : ", "}${lineNumber(place)}`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
