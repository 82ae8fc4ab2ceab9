/**
 * Shows a result in a read-only copy of its file.
 *
 * The user's own documents are never loaded, scrolled or closed, and VS Code drops a closed copy
 * from the history of Go Back. So closing one tab is all there is to undo.
 */

import path from "node:path";
import {
  commands,
  languages,
  OverviewRulerLane,
  Range,
  TabInputText,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  ThemeColor,
  Uri,
  window,
  workspace,
  type Disposable,
  type Tab,
  type TextEditor,
} from "vscode";
import { renumberLines } from "./gutter";
import type { Hit } from "./hits";
import { loadedDocument, openAsText, sameUri, textAt, type Place } from "./places";

const SCHEME = "sencs-preview";
/** The list hangs over the top of the editor. For a result in these lines, the copy starts lower. */
const COVERED_LINES = 30;
const PADDING_LINES = 60;
/** The middle of the editor can be under the list, so a result is shown a quarter of it lower. */
const FEWEST_LINES_BELOW_MIDDLE = 5;

const FOCUS = window.createTextEditorDecorationType({
  isWholeLine: true,
  backgroundColor: new ThemeColor("editor.findMatchHighlightBackground"),
  overviewRulerColor: new ThemeColor("editorOverviewRuler.findMatchForeground"),
  overviewRulerLane: OverviewRulerLane.Center,
});

interface Copy {
  uri: Uri;
  text: string;
  /** The file or cell that was copied. */
  of: Place;
  /** The number of blank lines above the text. */
  padding: number;
}

export class Preview {
  private static copiesMade = 0;

  readonly column = window.tabGroups.activeTabGroup.viewColumn;
  /** Where the user clicked in the copy, if they did. */
  clicked?: Place;
  private readonly usersTab = this.tabs().findIndex((tab) => tab.isActive);
  /** A group has one tab in italics, which the next such tab replaces. */
  private readonly previewTabIsFree = !this.tabs().some((tab) => tab.isPreview);
  private readonly subscriptions: Disposable[];
  private copy?: Copy;
  private wanted?: Hit;
  private queue = Promise.resolve();

  constructor() {
    this.subscriptions = [
      workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: () => this.copy?.text,
      }),
      window.onDidChangeTextEditorSelection(({ kind, textEditor, selections: [selection] }) => {
        const { copy } = this;
        if (kind !== TextEditorSelectionChangeKind.Mouse || !selection || !copy) return;
        if (!sameUri(textEditor.document.uri, copy.uri)) return;
        const line = Math.max(0, selection.active.line - copy.padding);
        this.clicked = { ...copy.of, position: selection.active.with({ line }) };
      }),
    ];
  }

  /** Leaves the focus alone. Hits that are passed over quickly are never opened. */
  show(hit: Hit): void {
    this.wanted = hit;
    this.queue = this.queue
      .then(() => (hit === this.wanted ? this.reveal(hit) : undefined))
      .catch(() => undefined); // a file that cannot be shown is reported if it is chosen
  }

  /** Resolves once no copy is being opened, and no more will be. */
  async stop(): Promise<void> {
    this.wanted = undefined;
    await this.queue;
  }

  isInFront(): boolean {
    return this.tabs().some((tab) => tab.isActive && copyIn(tab));
  }

  /** Closes the copy. If it was in front, the tab that it covered comes back. */
  async close(): Promise<void> {
    await this.stop();
    for (const subscription of this.subscriptions.splice(0)) subscription.dispose();
    const inFront = this.isInFront();
    await closeCopies();
    const inActiveGroup = window.tabGroups.activeTabGroup.viewColumn === this.column;
    if (inFront && inActiveGroup && this.tabs()[this.usersTab]?.isActive === false) {
      await commands.executeCommand("workbench.action.openEditorAtIndex", this.usersTab);
    }
  }

  private async reveal(hit: Hit): Promise<void> {
    const copy = (this.copy = await this.copyFor(hit));
    await openAsText(copy.uri, {
      viewColumn: this.column,
      preserveFocus: true,
      preview: this.previewTabIsFree,
      selection: lineStart(hit.position.line + copy.padding),
    });
    const editor = window.visibleTextEditors.find(({ document }) =>
      sameUri(document.uri, copy.uri),
    );
    if (editor) mark(editor, hit, copy.padding);
    await closeCopies(copy);
  }

  private async copyFor(hit: Hit): Promise<Copy> {
    const padding = hit.position.line < COVERED_LINES ? PADDING_LINES : 0;
    const { copy } = this;
    if (copy?.padding === padding && sameUri(copy.of.uri, hit.uri) && copy.of.cell === hit.cell) {
      return copy;
    }
    // VS Code asks for the text of a URI only once, so each copy has a URI of its own.
    const cell = hit.cell === undefined ? "" : `, cell ${hit.cell + 1}`;
    const uri = Uri.from({
      scheme: SCHEME,
      path: path.posix.normalize(`/${workspace.asRelativePath(hit.uri)}${cell}`),
      query: String(++Preview.copiesMade),
    });
    return { uri, text: "\n".repeat(padding) + (await textAt(hit)), of: hit, padding };
  }

  private tabs(): readonly Tab[] {
    return window.tabGroups.all.find((group) => group.viewColumn === this.column)?.tabs ?? [];
  }
}

function mark(editor: TextEditor, hit: Hit, padding: number): void {
  const line = hit.position.line + padding;
  editor.setDecorations(FOCUS, [lineStart(line)]);
  if (padding > 0) renumberLines(editor, padding);
  const [visible = lineStart(0)] = editor.visibleRanges;
  const quarter = Math.floor((visible.end.line - visible.start.line) / 4);
  const middle = Math.max(0, line - Math.max(quarter, FEWEST_LINES_BELOW_MIDDLE));
  editor.revealRange(lineStart(middle), TextEditorRevealType.InCenter);

  // The name of a cell or of an Untitled tab does not tell its language.
  const cellLanguage = hit.cell === undefined ? undefined : hit.result.language;
  const language = loadedDocument(hit)?.languageId ?? cellLanguage;
  if (language && language !== editor.document.languageId) {
    // A language that VS Code does not know stays plain text.
    languages.setTextDocumentLanguage(editor.document, language).then(undefined, () => undefined);
  }
}

function lineStart(line: number): Range {
  return new Range(line, 0, line, 0);
}

async function closeCopies(except?: Copy): Promise<void> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  const copies = tabs.filter((tab) => {
    const uri = copyIn(tab);
    return uri && uri.query !== except?.uri.query;
  });
  await window.tabGroups.close(copies, true);
}

function copyIn({ input }: Tab): Uri | undefined {
  return input instanceof TabInputText && input.uri.scheme === SCHEME ? input.uri : undefined;
}
