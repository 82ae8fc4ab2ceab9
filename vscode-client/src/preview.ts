/** Shows results in the editor for a moment, then either stays on one or undoes it all. */

import {
  commands,
  NotebookEditorRevealType,
  NotebookRange,
  Range,
  TabInputNotebook,
  TabInputText,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  ThemeColor,
  ViewColumn,
  window,
  workspace,
  type Tab,
  type TextEditor,
  type Uri,
} from "vscode";
import type { Hit } from "./hits";

export class Preview {
  private readonly column = window.tabGroups.activeTabGroup.viewColumn;
  private readonly activeTab = this.tabs().findIndex((tab) => tab.isActive);
  private readonly usersFiles = new Set(this.tabs().map(fileOf));
  private readonly usersPreviewTab = this.tabs().some((tab) => tab.isPreview);
  private readonly shownFiles = new Set<string | undefined>();
  private readonly highlight = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor("editor.rangeHighlightBackground"),
  });
  private readonly clicks = window.onDidChangeTextEditorSelection(({ kind }) => {
    this.clicked ||= kind === TextEditorSelectionChangeKind.Mouse;
  });
  private clicked = false;
  /** The editor on show, and how to scroll it back. */
  private shown?: { uri: Uri; scrollBack: () => Promise<void> | void };
  private wanted?: Hit;
  private queue = Promise.resolve();

  /** Leaves the focus and the cursor alone. Hits that are passed over quickly are never opened. */
  show(hit: Hit): void {
    this.wanted = hit;
    this.queue = this.queue
      .then(() => (hit === this.wanted ? this.reveal(hit) : undefined))
      .catch(() => undefined); // a file that cannot be shown is reported if it is chosen
  }

  /** Puts the tabs and their scrolling back, unless the user left the list to go somewhere. */
  async undo(): Promise<void> {
    this.wanted = undefined;
    await this.queue;
    this.highlight.dispose();
    this.clicks.dispose();
    if (!this.shown) return;

    const active = window.tabGroups.activeTabGroup.activeTab;
    const file = active && fileOf(active);
    if (this.clicked || file !== this.shown.uri.toString()) return this.closeOurTabs(file);
    await this.shown.scrollBack();
    await this.closeOurTabs();
    if (this.tabs()[this.activeTab]?.isActive === false) {
      await commands.executeCommand("workbench.action.openEditorAtIndex", this.activeTab);
    }
  }

  /** Opens a hit for good. Undoing first makes Go Back return to where the search began. */
  async open(hit: Hit, { beside }: { beside: boolean }): Promise<void> {
    await this.undo();
    const viewColumn = beside ? ViewColumn.Beside : this.column;
    const selection = new Range(hit.start, hit.start);
    const options = { viewColumn, selection, preview: false };
    if (hit.cell === undefined) {
      const editor = await window.showTextDocument(hit.uri, options);
      editor.revealRange(selection, TextEditorRevealType.InCenterIfOutsideViewport);
    } else {
      const notebook = await workspace.openNotebookDocument(hit.uri);
      // Opened by way of a cell, the tab would keep that cell's number in its title.
      const editor = await window.showNotebookDocument(notebook, options);
      const cell = notebook.cellAt(hit.cell).document.uri;
      await commands.executeCommand("vscode.open", cell, {
        ...options,
        viewColumn: editor.viewColumn,
      });
    }
  }

  private async reveal(hit: Hit): Promise<void> {
    const file = hit.uri.toString();
    if (this.shown?.uri.toString() !== file) {
      await this.shown?.scrollBack();
      this.shown = undefined;
    }
    // A group has one preview tab. If that is the user's, ours must not take its place.
    const preview = !this.usersPreviewTab || this.usersFiles.has(file);
    const options = { viewColumn: this.column, preserveFocus: true, preview };
    this.shownFiles.add(file);
    if (hit.cell === undefined) {
      const editor = await window.showTextDocument(hit.uri, options);
      this.shown ??= { uri: hit.uri, scrollBack: this.scrollBack(editor) };
      editor.setDecorations(this.highlight, [hit.range]);
      editor.revealRange(new Range(hit.start, hit.start), TextEditorRevealType.InCenter);
    } else {
      const notebook = await workspace.openNotebookDocument(hit.uri);
      const editor = await window.showNotebookDocument(notebook, options);
      const [top = new NotebookRange(0, 1)] = editor.visibleRanges;
      this.shown ??= {
        uri: hit.uri,
        scrollBack: () => editor.revealRange(top, NotebookEditorRevealType.AtTop),
      };
      editor.revealRange(
        new NotebookRange(hit.cell, hit.cell + 1),
        NotebookEditorRevealType.InCenter,
      );
    }
    await this.closeOurTabs(file);
  }

  /** `revealRange` would leave a margin above the line; `editorScroll` is exact. */
  private scrollBack(editor: TextEditor): () => Promise<void> {
    const top = editor.visibleRanges[0]?.start.line ?? 0;
    return async () => {
      if (window.activeTextEditor?.document !== editor.document) return;
      await commands.executeCommand("editorScroll", { to: "up", by: "editor" });
      if (top > 0)
        await commands.executeCommand("editorScroll", { to: "down", by: "line", value: top });
    };
  }

  private async closeOurTabs(except?: string): Promise<void> {
    const ours = this.tabs().filter((tab) => {
      const file = fileOf(tab);
      return (
        file !== except && this.shownFiles.has(file) && !this.usersFiles.has(file) && !tab.isDirty
      );
    });
    await window.tabGroups.close(ours, true);
  }

  private tabs(): readonly Tab[] {
    return window.tabGroups.all.find((group) => group.viewColumn === this.column)?.tabs ?? [];
  }
}

function fileOf({ input }: Tab): string | undefined {
  return input instanceof TabInputText || input instanceof TabInputNotebook
    ? input.uri.toString()
    : undefined;
}
