/** Places in files and notebooks: reading the text there, and going there. */

import { setTimeout as sleep } from "node:timers/promises";
import {
  commands,
  NotebookEditorRevealType,
  NotebookRange,
  Selection,
  TextEditorRevealType,
  version,
  window,
  workspace,
  type TextEditor,
  type NotebookDocument,
  type Position,
  type TextDocument,
  type TextDocumentShowOptions,
  type Uri,
} from "vscode";
import { cellSource } from "./ipynb";

const CELL_PATIENCE_MS = 1500;
/** From version 1.100 on, VS Code can decode a file as its editor would. Before, it throws. */
const CAN_DECODE = version.localeCompare("1.100", "en", { numeric: true }) >= 0;

interface Decoder {
  decode: (bytes: Uint8Array, options: { uri: Uri }) => Promise<string>;
}

export interface Place {
  uri: Uri;
  /** In a notebook, the index of the cell in which `position` lies. */
  cell?: number;
  position: Position;
}

/** The place that a position in a document stands for, where the document may be a cell. */
export function placeOf(document: TextDocument, position: Position): Place {
  const cell = workspace.notebookDocuments
    .flatMap((notebook) => notebook.getCells())
    .find((cell) => cell.document === document);
  return { uri: cell?.notebook.uri ?? document.uri, cell: cell?.index, position };
}

/**
 * Opens a place as if the user had done so.
 *
 * This goes through commands because `openTextDocument` and `openNotebookDocument` keep a document
 * loaded for minutes after its tab has closed, along with edits that the user chose not to save.
 * Opening a cell by its own URI can keep its notebook loaded too.
 */
export async function goTo(place: Place, options: TextDocumentShowOptions): Promise<void> {
  const { uri, cell, position } = place;
  const selection = new Selection(position, position);
  if (cell === undefined) return openAsText(uri, { ...options, selection });

  // A notebook takes keys as commands, so it gets the focus only once the cursor is in the cell.
  await openAsNotebook(uri, { ...options, preserveFocus: true });
  const view = [window.activeNotebookEditor, ...window.visibleNotebookEditors].find(
    (view) => view && sameUri(view.notebook.uri, uri),
  );
  if (!view) return;
  view.selection = new NotebookRange(cell, cell + 1);
  view.revealRange(view.selection, NotebookEditorRevealType.InCenterIfOutsideViewport);
  const editor = await editorOf(loadedDocument(place));
  if (editor) {
    editor.selection = selection;
    editor.revealRange(selection, TextEditorRevealType.InCenterIfOutsideViewport);
  }
  if (options.preserveFocus) return;
  if (view !== window.activeNotebookEditor) {
    await openAsNotebook(uri, { ...options, viewColumn: view.viewColumn });
  }
  await commands.executeCommand("notebook.cell.edit");
  await commands.executeCommand("workbench.action.focusActiveEditorGroup");
}

async function openAsNotebook(uri: Uri, options: TextDocumentShowOptions): Promise<void> {
  await commands.executeCommand("vscode.openWith", uri, "jupyter-notebook", options);
}

/** Waits for a cell to be drawn. One that is folded, or is rendered Markdown, has no editor. */
async function editorOf(cell: TextDocument | undefined): Promise<TextEditor | undefined> {
  const deadline = Date.now() + CELL_PATIENCE_MS;
  for (;;) {
    const editor = window.visibleTextEditors.find(({ document }) => document === cell);
    if (editor || Date.now() > deadline) return editor;
    await sleep(10);
  }
}

/** Opens the text editor, even for a kind of file that has another editor by default. */
export async function openAsText(uri: Uri, options: TextDocumentShowOptions): Promise<void> {
  await commands.executeCommand("vscode.openWith", uri, "default", options);
}

/** The text of a place's file or cell, unsaved edits included, without loading its document. */
export async function textAt(place: Place): Promise<string> {
  const document = loadedDocument(place);
  if (document && (loadedNotebook(place.uri) ?? document).isDirty) return document.getText();
  if (document?.isUntitled) return document.getText();
  const text = await readFile(place.uri);
  return place.cell === undefined ? text : cellSource(text, place.cell);
}

export async function readFile(uri: Uri): Promise<string> {
  const bytes = await workspace.fs.readFile(uri);
  if (!CAN_DECODE) return new TextDecoder().decode(bytes);
  return (workspace as unknown as Decoder).decode(bytes, { uri });
}

/** The document of a place's file or cell, if the editor holds one. */
export function loadedDocument({ uri, cell }: Place): TextDocument | undefined {
  return cell === undefined
    ? workspace.textDocuments.find((document) => sameUri(document.uri, uri))
    : loadedNotebook(uri)?.getCells()[cell]?.document;
}

export function loadedNotebook(uri: Uri): NotebookDocument | undefined {
  return workspace.notebookDocuments.find((notebook) => sameUri(notebook.uri, uri));
}

export function sameUri(one: Uri, other: Uri): boolean {
  return one.toString() === other.toString();
}
