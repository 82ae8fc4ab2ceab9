/** The rows of the result list. */

import { isDeepStrictEqual } from "node:util";
import { ThemeIcon, type QuickPickItem } from "vscode";
import type { Hit, Hits } from "./hits";
import type { Result } from "./protocol";
import type { Question } from "./question";
import type { Condition } from "./server";
import { cut, fileAndFolder, lineLabel, literal } from "./text";

/** What Enter does on a row: go to a hit, run a command, or ask an earlier question again. */
export interface Row extends QuickPickItem {
  hit?: Hit;
  command?: string;
  earlier?: string;
}

/** About as many characters as fit on a row. The name gives way to the file, and the folder to both. */
const ROW_WIDTH = 70;
const SHORTEST_NAME = 20;
const SHORTEST_FOLDER = 16;
const ICONS: Record<string, string> = {
  function: "symbol-function",
  method: "symbol-method",
  class: "symbol-class",
  module: "symbol-module",
  constant: "symbol-constant",
};
const OPEN_BESIDE = { iconPath: new ThemeIcon("split-horizontal"), tooltip: "Open to the side" };

export function nameOf({ container, name }: Result): string {
  return container ? `${container}.${name}` : name;
}

export function iconOf({ kind }: Result): string {
  return ICONS[kind] ?? "symbol-misc";
}

export function answerRows(question: Question, answer: Hits, condition: Condition): Row[] {
  // A typed question has chosen the rows, so the list must not filter them by that text again.
  const alwaysShow = "query" in question;
  const rows = answer.hits.map((hit) => ({ ...hitRow(hit, answer.weak), alwaysShow }));
  const remarks = remarksOn(answer).map((remark) => messageRow("info", remark));
  if (rows.length === 0 && remarks.length === 0) return [whyNone(question, answer, condition)];
  return [...remarks, ...rows];
}

/** What the user should know about an answer as a whole. */
export function remarksOn({ hits, notes, weak }: Hits): string[] {
  return weak && hits.length > 0
    ? [...notes, "Nothing matches well. These are the closest."]
    : notes;
}

export function earlierRow(question: string): Row {
  return { label: `$(history) ${literal(question)}`, alwaysShow: true, earlier: question };
}

/** A row cannot wrap, so the end of a long message goes on its second line. */
export function messageRow(icon: "info" | "warning", message: string, command?: string): Row {
  const space = message.length > ROW_WIDTH ? message.lastIndexOf(" ", ROW_WIDTH) : -1;
  const end = space > 0 ? space : message.length;
  const advice = command ? " Press Enter to see what you can do." : "";
  return {
    label: `$(${icon})`,
    description: literal(message.slice(0, end)),
    detail: literal(message.slice(end) + advice).trim(),
    alwaysShow: true,
    command,
  };
}

function hitRow(hit: Hit, weak: boolean): Row {
  const { result } = hit;
  const file = lineLabel(hit);
  const name = cut(
    nameOf(result),
    Math.max(SHORTEST_NAME, ROW_WIDTH - SHORTEST_FOLDER - file.length),
  );
  const room = Math.max(SHORTEST_FOLDER, ROW_WIDTH - name.length - file.length);
  const folder = cut(fileAndFolder(hit.uri).folder, room);
  const icon = `$(${iconOf(result)})`;
  const place = literal(folder ? `${file} · ${folder}` : file);
  return {
    // A description is drawn in grey, which is how a weak answer's names should look.
    label: weak ? icon : `${icon} ${literal(name)}`,
    description: weak ? `${literal(name)}\u2003${place}` : place,
    detail: literal(matchedLine(result)),
    buttons: [OPEN_BESIDE],
    hit,
  };
}

/** When the name or the doc answered, the doc says more than the line that repeats the name. */
function matchedLine({ focus, selectionRange, summary, text }: Result): string {
  return isDeepStrictEqual(focus, selectionRange) && summary ? summary : text;
}

function whyNone(question: Question, { complete }: Hits, condition: Condition): Row {
  if (condition.state === "error") {
    return messageRow("warning", condition.message ?? "Indexing failed.", "sencs.showStatus");
  }
  if (!complete) return messageRow("info", "Nothing yet: the project is still being indexed.");
  if (condition.state === "ready" && condition.units === 0) {
    const message = "No source files are indexed: this folder has none, or all are ignored.";
    return messageRow("info", condition.message ?? message);
  }
  const advice =
    "query" in question ? "Try other words." : "Put the cursor in a function or class.";
  return messageRow("info", `No results. ${advice}`);
}
