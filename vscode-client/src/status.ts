/** The status bar item, and the menus behind it. */

import {
  commands,
  Disposable,
  QuickPickItemKind,
  StatusBarAlignment,
  ThemeColor,
  Uri,
  window,
  type QuickPickItem,
} from "vscode";
import type { Remark } from "./protocol";
import type { Condition, Server } from "./server";
import { count, literal, shortPath } from "./text";

const ICONS: Record<Condition["state"], string> = {
  idle: "search",
  starting: "sync~spin",
  indexing: "sync~spin",
  ready: "search",
  missing: "cloud-download",
  stopped: "error",
  error: "error",
};

export function createStatusItem(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  item.name = "sencs";
  item.command = "sencs.showStatus";
  const render = (condition: Condition) => {
    const failed = condition.state === "error" || condition.state === "stopped";
    const warned = condition.state === "ready" && condition.message;
    item.text = `$(${warned ? "warning" : ICONS[condition.state]}) sencs${suffix(condition)}`;
    item.tooltip = describe(condition);
    item.accessibilityInformation = { label: `sencs: ${describe(condition)}`, role: "button" };
    item.backgroundColor = failed ? new ThemeColor("statusBarItem.errorBackground") : undefined;
  };
  render(server.condition);
  item.show();
  return Disposable.from(item, server.onDidChange(render));
}

export async function showStatus(condition: Condition): Promise<void> {
  const action = (label: string, name: string, description?: string) => ({
    label,
    description,
    command: `sencs.${name}`,
  });
  const running = "files" in condition;
  const actions = [
    condition.state === "missing" &&
      action("$(cloud-download) Install server", "install", "needs the network"),
    running && action("$(search) Search code by description", "search"),
    running &&
      action(
        "$(eye-closed) Show skipped files",
        "showSkipped",
        `${condition.skipped.length} skipped, ${condition.degraded.length} partly understood`,
      ),
    running && action("$(question) Why is this file not searched?", "why"),
    running && action("$(database) Rebuild index", "rebuild"),
    action("$(debug-restart) Restart server", "restart"),
    action("$(output) Show log", "showLog"),
    action("$(gear) Open settings", "showSettings"),
  ].filter((row) => row !== false);
  const choice = await window.showQuickPick(actions, {
    title: "sencs",
    placeHolder: describe(condition),
  });
  if (choice) await commands.executeCommand(choice.command);
}

export async function showSkipped(condition: Condition): Promise<void> {
  if (!("files" in condition)) return showStatus(condition);
  const rows = [
    ...remarkRows("not searchable", condition.skipped),
    ...remarkRows("searchable, but only partly understood", condition.degraded),
  ];
  const choice = await window.showQuickPick(rows, {
    title: "Skipped files",
    placeHolder: rows.length > 0 ? "Choose a file to open it" : "No file was skipped",
    matchOnDetail: true,
  });
  if (choice?.uri) await commands.executeCommand("vscode.open", choice.uri);
}

function remarkRows(heading: string, remarks: Remark[]): (QuickPickItem & { uri?: Uri })[] {
  const rows = remarks.map((remark) => {
    const uri = Uri.parse(remark.uri);
    return { label: literal(shortPath(uri)), detail: literal(remark.reason), uri };
  });
  return rows.length > 0 ? [{ label: heading, kind: QuickPickItemKind.Separator }, ...rows] : [];
}

function suffix(condition: Condition): string {
  if (condition.state === "missing") return ": not installed";
  return condition.state === "indexing" && condition.pending > 0
    ? `: ${count(condition.pending, "file")} left`
    : "";
}

function describe(condition: Condition): string {
  if (!("files" in condition)) return condition.message;
  const size = `${count(condition.units, "definition")} in ${count(condition.files, "file")}`;
  const summary = {
    indexing: `Indexing: ${size} so far, ${count(condition.pending, "file")} left.`,
    ready: `Ready: ${size}.`,
    error: "Error:",
  }[condition.state];
  return condition.message ? `${summary} ${condition.message}` : summary;
}
