/** The commands that ask the server something about the editor's text. */

import { Uri, window } from "vscode";
import { Picker, type Services } from "./picker";
import { placeOf } from "./places";
import type { Server } from "./server";
import { shortPath, unlinked } from "./text";

/** The most that the server takes. */
const LONGEST_QUERY = 100_000;

/** Starts from the selection, or else from the last question. */
export async function searchByDescription(services: Services): Promise<void> {
  const editor = window.activeTextEditor;
  const selected = editor?.document.getText(editor.selection).replace(/\s+/g, " ").trim() ?? "";
  const [last = ""] = services.history.questions;
  const text = selected.slice(0, LONGEST_QUERY) || last;
  await Picker.show(services, { text, isCode: selected !== "" });
}

export async function searchSimilar(services: Services): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  await Picker.show(services, { similarTo: placeOf(editor.document, editor.selection.active) });
}

/** Says whether the file in front is searched, and why. It need not be a text file. */
export async function explainFile(server: Server): Promise<void> {
  const { uri } = (window.tabGroups.activeTabGroup.activeTab?.input ?? {}) as { uri?: unknown };
  const file = uri instanceof Uri ? uri : window.activeTextEditor?.document.uri;
  if (!file) return void window.showInformationMessage("Open the file first.");
  const { searched, reason } = await server.why(file);
  const verdict = `${shortPath(file)} is ${searched ? "searched" : "not searched"}: ${reason}`;
  void window.showInformationMessage(unlinked(verdict));
}
