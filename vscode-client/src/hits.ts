/** The server's results, placed where the editor can show them. */

import { Position, Range, Uri } from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { isNotebook, type UnsavedText } from "./buffers";
import { toCellPosition } from "./ipynb";
import { readFile, type Place } from "./places";
import type { Answer, Result } from "./protocol";

export interface Hit extends Place {
  result: Result;
  /** The definition, or in a notebook only the line of `position`. */
  range: Range;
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
      const position = toPosition(inCell);
      hits.push({ result, uri, cell, position, range: new Range(position, position) });
    } else {
      const range = new Range(toPosition(result.range.start), toPosition(result.range.end));
      hits.push({ result, uri, position: toPosition(start), range });
    }
  }
  return { hits, ...answer };
}

function toPosition({ line, character }: lsp.Position): Position {
  return new Position(line, character);
}
