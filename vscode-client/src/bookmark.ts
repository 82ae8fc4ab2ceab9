/** A place that follows its line through edits, moved cells and renamed files. */

import { Position, type FileRenameEvent, type NotebookDocumentChangeEvent, type Uri } from "vscode";
import { anchorAt, findAgain, followEdits, type Anchor, type Edit } from "./anchor";
import { sameUri, textAt, type Place } from "./places";

export class Bookmark implements Place {
  private constructor(
    public uri: Uri,
    public cell: number | undefined,
    public anchor: Anchor,
  ) {}

  static async at(place: Place): Promise<Bookmark> {
    return new Bookmark(place.uri, place.cell, anchorAt(place.position, await linesAt(place)));
  }

  get position(): Position {
    return new Position(this.anchor.line, this.anchor.character);
  }

  /** Catches up with changes on disk, which are not reported for a file that is not open. */
  async catchUp(): Promise<void> {
    const lines = await linesAt(this);
    this.anchor = findAgain(this.anchor, lines);
  }

  followEdits(edits: readonly Edit[], lines: string[]): void {
    this.anchor = followEdits(this.anchor, edits, lines);
  }

  followCells({ notebook, contentChanges }: NotebookDocumentChangeEvent): void {
    if (this.cell === undefined || !sameUri(notebook.uri, this.uri)) return;
    for (const { range, addedCells, removedCells } of contentChanges) {
      if (this.cell >= range.end) {
        this.cell += addedCells.length - (range.end - range.start);
      } else if (this.cell >= range.start) {
        // A moved cell is removed and added again, with the same document.
        const document = removedCells[this.cell - range.start]?.document;
        const moved = notebook.getCells().find((cell) => cell.document === document);
        this.cell = moved?.index ?? Math.max(0, range.start - 1);
        this.anchor = { ...this.anchor, lost: !moved };
        return;
      }
    }
  }

  followRenames({ files }: FileRenameEvent): void {
    for (const { oldUri, newUri } of files) {
      if (!`${this.uri.toString()}/`.startsWith(`${oldUri.toString()}/`)) continue;
      this.uri = newUri.with({ path: newUri.path + this.uri.path.slice(oldUri.path.length) });
    }
  }
}

/** A file that is gone has no lines. */
async function linesAt(place: Place): Promise<string[]> {
  return (await textAt(place).catch(() => "")).split("\n");
}
