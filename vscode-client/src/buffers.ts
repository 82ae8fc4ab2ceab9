/**
 * Shows the server the text that is not on disk.
 *
 * A saved document is left to the server's own watch of the disk. VS Code can keep one loaded after
 * its file is gone, and the server would go on finding it.
 */

import { NotebookCellKind, workspace, type NotebookDocument, type Uri } from "vscode";
import {
  DidChangeTextDocumentNotification as DidChange,
  DidCloseTextDocumentNotification as DidClose,
  DidOpenTextDocumentNotification as DidOpen,
  type LanguageClient,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import { serialise, toFilePosition } from "./ipynb";
import { loadedNotebook, type Place } from "./places";

export interface UnsavedText {
  text: string;
  languageId: string;
}

export function isNotebook(uri: Uri): boolean {
  return uri.scheme === "file" && uri.path.toLowerCase().endsWith(".ipynb");
}

export class BufferSync {
  private sent = new Map<string, UnsavedText>();
  private version = 0;

  /**
   * Brings the server up to date, and returns what it now holds, by URI. A notebook that is asked
   * about is sent even if it is saved, because `toServerPosition` counts in the text that is sent.
   */
  async send(client: LanguageClient, askedAbout?: Uri): Promise<Map<string, UnsavedText>> {
    const before = this.sent;
    const now = (this.sent = unsavedTexts(askedAbout && loadedNotebook(askedAbout)));
    const version = ++this.version;
    const sending: Promise<void>[] = [];
    // Only an opening names the language, so a change of language closes and opens the buffer.
    const staysOpen = (uri: string) => before.get(uri)?.languageId === now.get(uri)?.languageId;
    for (const uri of before.keys()) {
      if (staysOpen(uri)) continue;
      sending.push(client.sendNotification(DidClose.type, { textDocument: { uri } }));
    }
    for (const [uri, { text, languageId }] of now) {
      if (!staysOpen(uri)) {
        const textDocument = { uri, version, text, languageId };
        sending.push(client.sendNotification(DidOpen.type, { textDocument }));
      } else if (before.get(uri)?.text !== text) {
        const change = { textDocument: { uri, version }, contentChanges: [{ text }] };
        sending.push(client.sendNotification(DidChange.type, change));
      }
    }
    await Promise.all(sending);
    return now;
  }

  /** A new server knows nothing of what the last one was told. */
  forget(): void {
    this.sent = new Map();
  }
}

export function toServerPosition({ uri, cell, position }: Place): TextDocumentPositionParams {
  const { line, character } = position;
  const notebook = loadedNotebook(uri);
  return {
    textDocument: { uri: uri.toString() },
    position:
      notebook && cell !== undefined
        ? toFilePosition(textOf(notebook), { cell, line, character })
        : { line, character },
  };
}

function unsavedTexts(askedAbout?: NotebookDocument): Map<string, UnsavedText> {
  const texts = new Map<string, UnsavedText>();
  for (const document of workspace.textDocuments) {
    const { uri, isDirty, languageId } = document;
    // A notebook can be open as plain text too, but the server holds only one text for a URI.
    if (isDirty && ["file", "untitled"].includes(uri.scheme) && !isNotebook(uri)) {
      texts.set(uri.toString(), { text: document.getText(), languageId });
    }
  }
  for (const notebook of workspace.notebookDocuments) {
    if (isNotebook(notebook.uri) && (notebook.isDirty || notebook === askedAbout)) {
      texts.set(notebook.uri.toString(), { text: textOf(notebook), languageId: "json" });
    }
  }
  return texts;
}

/** A notebook's cells as .ipynb text. */
function textOf(notebook: NotebookDocument): string {
  return serialise(
    notebook.getCells().map(({ kind, document }) => ({
      code: kind === NotebookCellKind.Code,
      language: document.languageId,
      source: document.getText(),
    })),
  );
}
