/** The commands that ask the server something about the editor's text. */

import { window } from "vscode";
import { Picker, type Services } from "./picker";
import { placeOf } from "./places";

/** The most that the server takes. */
const LONGEST_QUERY = 10_000;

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
