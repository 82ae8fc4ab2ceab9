/** The server sees a notebook as the text of its .ipynb file; the editor sees cells. */

import { findNodeAtLocation, getLocation, parse, parseTree } from "jsonc-parser";
import type { Position } from "vscode-languageclient/node";

export interface Cell {
  language: string;
  code: boolean;
  source: string;
}

export interface CellPosition extends Position {
  cell: number;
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

/** The place in a cell that a position in the file holds; outside any source, the nearest top. */
export function toCellPosition(text: string, { line, character }: Position): CellPosition {
  const offset = text.split("\n", line).reduce((sum, row) => sum + row.length + 1, character);
  const { path, previousNode } = getLocation(text, offset);
  const [section, index, field, piece] = path;
  const cell = section === "cells" && typeof index === "number" ? index : 0;
  if (field !== "source" || previousNode?.type !== "string") return { cell, line: 0, character: 0 };
  // A source is a list of lines, or else one string that holds them all.
  const before = end(parse(`${text.slice(previousNode.offset, offset)}"`) as string);
  return {
    cell,
    line: before.line + (typeof piece === "number" ? piece : 0),
    character: before.character,
  };
}

/** The reverse, for text from `serialise`. */
export function toFilePosition(text: string, { cell, line, character }: CellPosition): Position {
  const root = parseTree(text);
  const lines = root && findNodeAtLocation(root, ["cells", cell, "source"])?.children;
  const node = lines?.[line] ?? lines?.at(-1);
  if (!node) return { line: 0, character: 0 };
  const escaped = JSON.stringify((node.value as string).slice(0, character));
  return end(text.slice(0, node.offset + escaped.length - 1));
}

/** The source of one cell of a notebook's file. */
export function cellSource(text: string, cell: number): string {
  const notebook = parse(text) as { cells?: { source?: string | string[] }[] } | undefined;
  return [notebook?.cells?.[cell]?.source ?? ""].flat().join("");
}

function end(text: string): Position {
  const rows = text.split("\n");
  return { line: rows.length - 1, character: rows.at(-1)?.length ?? 0 };
}
