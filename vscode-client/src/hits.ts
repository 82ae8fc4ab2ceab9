/** The server's results, placed where the editor can show them. */

import { Position, Range, Uri, workspace } from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { toCellPosition } from "./ipynb";
import { isNotebook, type NotebookTexts } from "./notebooks";
import type { Answer, Result } from "./protocol";

export interface Hit {
  result: Result;
  uri: Uri;
  /** In a notebook, the index of the cell in which `start` and `range` lie. */
  cell?: number;
  /** Where the name is. */
  start: Position;
  range: Range;
}

export interface Hits {
  hits: Hit[];
  complete: boolean;
}

export async function locate({ results, complete }: Answer, open: NotebookTexts): Promise<Hits> {
  const texts = new Map(open);
  const hits: Hit[] = [];
  for (const result of results) {
    const uri = Uri.parse(result.uri);
    if (isNotebook(uri)) {
      const text = texts.get(uri.toString()) ?? (await read(uri));
      texts.set(uri.toString(), text);
      const { cell, ...inCell } = toCellPosition(text, result.selectionRange.start);
      const start = position(inCell);
      hits.push({ result, uri, cell, start, range: new Range(start, start) });
    } else {
      const range = new Range(position(result.range.start), position(result.range.end));
      hits.push({ result, uri, start: position(result.selectionRange.start), range });
    }
  }
  return { hits, complete };
}

function position({ line, character }: lsp.Position): Position {
  return new Position(line, character);
}

/** A notebook deleted a moment ago must not cost the other results. */
async function read(uri: Uri): Promise<string> {
  return new TextDecoder().decode(
    await workspace.fs.readFile(uri).then(undefined, () => undefined),
  );
}
