/**
 * The rows of the result list.
 *
 * A quick-pick sorts rows whose label matches the typed text above the rest. So a label holds
 * only an icon, which matches nothing, and the server's order stands.
 */

import { ThemeIcon, type QuickPickItem } from "vscode";
import type { Hit } from "./hits";
import { literal, shortPath } from "./text";

export interface Row extends QuickPickItem {
  hit?: Hit;
  /** What Enter runs, on a row that is not a result. */
  command?: string;
}

const ICONS: Record<string, string> = {
  function: "symbol-function",
  method: "symbol-method",
  class: "symbol-class",
  module: "symbol-module",
};
const OPEN_BESIDE = { iconPath: new ThemeIcon("split-horizontal"), tooltip: "Open to the side" };

export function hitRow(hit: Hit): Row {
  const { kind, name, container, summary, signature } = hit.result;
  const cell = hit.cell === undefined ? "" : `, cell ${hit.cell + 1}`;
  const place = `${shortPath(hit.uri)}${cell}:${hit.position.line + 1}`;
  return {
    label: `$(${ICONS[kind] ?? "symbol-misc"})`,
    description: `${literal(container ? `${container}.${name}` : name)}  ·  ${place}`,
    detail: literal(summary || signature) || kind,
    buttons: [OPEN_BESIDE],
    hit,
  };
}

export function messageRow(icon: "info" | "warning", message: string, command?: string): Row {
  const detail = command && "Press Enter to see what you can do.";
  return { label: `$(${icon})`, description: literal(message), detail, alwaysShow: true, command };
}
