/** Shows the server the open notebooks, unsaved edits included, as .ipynb text. */

import {
  NotebookCellKind,
  workspace,
  type NotebookDocument,
  type Position,
  type TextDocument,
  type Uri,
} from "vscode";
import {
  DidChangeTextDocumentNotification as DidChange,
  DidCloseTextDocumentNotification as DidClose,
  DidOpenTextDocumentNotification as DidOpen,
  type LanguageClient,
  type Middleware,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import { serialise, toFilePosition } from "./ipynb";

/** The text that the server holds for each open notebook, by URI. */
export type NotebookTexts = ReadonlyMap<string, string>;

export function isNotebook(uri: Uri): boolean {
  return uri.scheme === "file" && uri.path.toLowerCase().endsWith(".ipynb");
}

/** A notebook can be open as plain text too, but the server holds only one text for a URI. */
export const leaveNotebooksAlone: Middleware = {
  didOpen: async (document, next) => (isNotebook(document.uri) ? undefined : next(document)),
  didChange: async (event, next) => (isNotebook(event.document.uri) ? undefined : next(event)),
  didClose: async (document, next) => (isNotebook(document.uri) ? undefined : next(document)),
};

export class NotebookSync {
  private sent: NotebookTexts = new Map();
  private version = 0;

  /** Brings the server up to date. Once before each question is cheaper than on every key. */
  async send(client: LanguageClient): Promise<NotebookTexts> {
    const before = this.sent;
    const now = new Map(
      openNotebooks().map((notebook) => [notebook.uri.toString(), textOf(notebook)]),
    );
    this.sent = now;
    const version = ++this.version;
    const closed = [...before.keys()].filter((uri) => !now.has(uri));
    const changed = [...now].filter(([uri, text]) => before.get(uri) !== text);
    await Promise.all([
      ...closed.map((uri) => client.sendNotification(DidClose.type, { textDocument: { uri } })),
      ...changed.map(([uri, text]) =>
        before.has(uri)
          ? client.sendNotification(DidChange.type, {
              textDocument: { uri, version },
              contentChanges: [{ text }],
            })
          : client.sendNotification(DidOpen.type, {
              textDocument: { uri, version, text, languageId: "json" },
            }),
      ),
    ]);
    return now;
  }

  /** A new server knows nothing of what the last one was told. */
  forget(): void {
    this.sent = new Map();
  }
}

/** Where the server sees a position in a cell; undefined if the document is not a cell. */
export function rawPosition(
  document: TextDocument,
  { line, character }: Position,
): TextDocumentPositionParams | undefined {
  const cell = openNotebooks()
    .flatMap((notebook) => notebook.getCells())
    .find((cell) => cell.document === document);
  if (!cell) return undefined;
  const position = toFilePosition(textOf(cell.notebook), { cell: cell.index, line, character });
  return { textDocument: { uri: cell.notebook.uri.toString() }, position };
}

function openNotebooks(): NotebookDocument[] {
  return workspace.notebookDocuments.filter((notebook) => isNotebook(notebook.uri));
}

function textOf(notebook: NotebookDocument): string {
  return serialise(
    notebook.getCells().map(({ kind, document }) => ({
      code: kind === NotebookCellKind.Code,
      language: document.languageId,
      source: document.getText(),
    })),
  );
}
