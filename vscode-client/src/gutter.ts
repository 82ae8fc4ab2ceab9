/** Line numbers for a copy whose text starts below some blank lines. */

import { Range, TextEditorLineNumbersStyle, ThemeColor, window, type TextEditor } from "vscode";

const { Off } = TextEditorLineNumbersStyle;
/** Enough to fill a screen. */
const NUMBERED_LINES = 200;
const NO_BREAK_SPACE = "\u00a0";
const LINE_NUMBER = window.createTextEditorDecorationType({
  before: { color: new ThemeColor("editorLineNumber.foreground"), margin: "0 3ch 0 0" },
});

/** Draws the numbers that the lines have in their file, in place of the editor's own. */
export function renumberLines(editor: TextEditor, padding: number): void {
  const { viewColumn } = editor;
  const { lineNumbers } = editor.options;
  if (lineNumbers === Off) return;

  const length = Math.min(editor.document.lineCount - padding, NUMBERED_LINES);
  const numbers = Array.from({ length }, (_, line) => ({
    range: new Range(padding + line, 0, padding + line, 0),
    renderOptions: { before: { contentText: String(line + 1).padStart(3, NO_BREAK_SPACE) } },
  }));
  editor.setDecorations(LINE_NUMBER, numbers);
  editor.options = { lineNumbers: Off };

  // The option belongs to a widget that VS Code reuses, as for an Untitled tab in the same group.
  const reuse = window.onDidChangeVisibleTextEditors((editors) => {
    const next = editors.find(
      (other) =>
        other !== editor && other.viewColumn === viewColumn && other.options.lineNumbers === Off,
    );
    if (!next) return;
    next.options = { lineNumbers };
    reuse.dispose();
  });
}
