/** The server's results, placed where the editor can show them. */

import { Position, Uri } from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { isNotebook, type UnsavedText } from "./buffers";
import { toCellPosition } from "./ipynb";
import { readFile, type Place } from "./places";
import type { Answer, Result } from "./protocol";

export interface Hit extends Place {
  result: Result;
}

export interface Hits extends Omit<Answer, "results"> {
  hits: Hit[];
}

export async function locate(
  { results, ...answer }: Answer,
  buffers: ReadonlyMap<string, UnsavedText>,
): Promise<Hits> {
  const notebooks = new Map<string, string>();
  const hits: Hit[] = [];
  for (const result of results) {
    const uri = Uri.parse(result.uri);
    const { start } = result.focus;
    if (isNotebook(uri)) {
      const key = uri.toString();
      // A notebook deleted a moment ago must not cost the other results.
      const text =
        buffers.get(key)?.text ?? notebooks.get(key) ?? (await readFile(uri).catch(() => ""));
      notebooks.set(key, text);
      const { cell, ...inCell } = toCellPosition(text, start);
      hits.push({ result, uri, cell, position: toPosition(inCell) });
    } else {
      hits.push({ result, uri, position: toPosition(start) });
    }
  }
  return { hits, ...answer };
}

function toPosition({ line, character }: lsp.Position): Position {
  return new Position(line, character);
}
