/** A position that stays on its line of code while the text around it changes. */

import type { Position, Range } from "vscode-languageclient/node";

export interface Anchor extends Position {
  /** The line, trimmed, by which it can be recognised. */
  text: string;
  /** The line was deleted or replaced. It may come back by a paste or an undo. */
  lost: boolean;
}

export interface Edit {
  range: Range;
  text: string;
}

export function anchorAt({ line, character }: Position, lines: readonly string[]): Anchor {
  return { line, character, text: lines[line]?.trim() ?? "", lost: false };
}

/** The anchor after some edits, made one after the other. `lines` is the text that they left. */
export function followEdits(
  anchor: Anchor,
  edits: readonly Edit[],
  lines: readonly string[],
): Anchor {
  const moved = edits.reduce(shift, anchor);
  const lineIsEmpty = !lines[moved.line]?.trim();
  return moved.lost || lineIsEmpty ? findAgain(moved, lines) : anchorAt(moved, lines);
}

/** Moves an anchor to the nearest line with its text, after a change that was not seen as edits. */
export function findAgain(anchor: Anchor, lines: readonly string[]): Anchor {
  for (let distance = 0; distance < lines.length + anchor.line; distance++) {
    for (const line of [anchor.line + distance, anchor.line - distance]) {
      if (lines[line]?.trim() === anchor.text) return { ...anchor, line, lost: false };
    }
  }
  return { ...anchor, lost: true };
}

function shift(anchor: Anchor, { range: { start, end }, text }: Edit): Anchor {
  if (isBefore(anchor, start)) return anchor;
  if (isBefore(anchor, end)) {
    if (start.line === end.line) return { ...anchor, character: start.character };
    return { ...anchor, line: start.line, lost: true };
  }
  const added = text.split("\n");
  const line = anchor.line - (end.line - start.line) + added.length - 1;
  if (anchor.line > end.line) return { ...anchor, line };
  const newEnd = (added.length === 1 ? start.character : 0) + (added.at(-1)?.length ?? 0);
  return { ...anchor, line, character: newEnd + anchor.character - end.character };
}

function isBefore(one: Position, other: Position): boolean {
  return one.line < other.line || (one.line === other.line && one.character < other.character);
}
