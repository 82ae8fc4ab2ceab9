/** The server sees a notebook as the text of its .ipynb file; the editor sees cells. */

import { findNodeAtLocation, getLocation, parseTree } from "jsonc-parser";
import type { Position } from "vscode-languageclient/node";

export interface Cell {
  language: string;
  code: boolean;
  source: string;
}

export interface CellLine {
  cell: number;
  line: number;
}

/** A notebook without its outputs, one source line to a line, as Jupyter writes it. */
export function serialise(cells: Cell[]): string {
  const language = cells.find((cell) => cell.code)?.language;
  const notebook = {
    cells: cells.map(({ code, source }) => ({
      cell_type: code ? "code" : "markdown",
      source: source.split(/(?<=\n)/),
    })),
    metadata: { language_info: { name: language } },
    nbformat: 4,
  };
  return JSON.stringify(notebook, null, 1);
}

/** The source line that a position in the file holds; outside any source, the nearest top. */
export function toCellLine(text: string, { line, character }: Position): CellLine {
  const offset = text.split("\n", line).reduce((sum, row) => sum + row.length + 1, character);
  const [section, cell, field, index] = getLocation(text, offset).path;
  return {
    cell: section === "cells" && typeof cell === "number" ? cell : 0,
    line: field === "source" && typeof index === "number" ? index : 0,
  };
}

/** The position in the file of the start of a source line. */
export function toPosition(text: string, { cell, line }: CellLine): Position {
  const root = parseTree(text);
  const lines = root && findNodeAtLocation(root, ["cells", cell, "source"])?.children;
  const node = lines?.[line] ?? lines?.at(-1);
  const rows = text.slice(0, node ? node.offset + 1 : 0).split("\n");
  return { line: rows.length - 1, character: rows.at(-1)?.length ?? 0 };
}
