/** The two searches: by description, and by example. */

import { window, type Memento, type TextEditor } from "vscode";
import { Picker } from "./picker";
import { placeOf } from "./places";
import type { Server } from "./server";
import { shortPath } from "./text";

const FILTER = /(^|\s)(lang|kind|path):/;

export async function searchByDescription(server: Server, memory: Memento): Promise<void> {
  const editor = window.activeTextEditor;
  const selected = editor?.document.getText(editor.selection).replace(/\s+/g, " ").trim() ?? "";
  let query = selected || memory.get("query", "");
  await Picker.show(server, {
    title: "Search code by description",
    placeholder: "Describe the code; narrow with lang:python, kind:class or path:src/",
    text: query,
    question: (text) => {
      query = text;
      if (!text.trim()) return undefined;
      return {
        ask: (token) => server.search(text, token),
        whyNone: FILTER.test(text)
          ? "No results. Check the lang:, kind: and path: filters, and add a description."
          : "No results. Try other words.",
      };
    },
  });
  await memory.update("query", query);
}

export async function searchSimilar(
  server: Server,
  { document, selection }: TextEditor,
): Promise<void> {
  const place = placeOf(document, selection.active);
  await Picker.show(server, {
    title: `Code similar to ${shortPath(place.uri)}:${selection.active.line + 1}`,
    placeholder: "Type to narrow the list",
    question: {
      ask: (token) => server.similar(place, token),
      whyNone: "No results. Put the cursor in a function or class of an indexed file.",
    },
  });
}
