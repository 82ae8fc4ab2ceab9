/** Line numbers for a copy whose text starts below some blank lines. */

import {
  Range,
  TextEditorLineNumbersStyle,
  ThemeColor,
  window,
  workspace,
  type Disposable,
  type TextEditor,
} from "vscode";

const { Off } = TextEditorLineNumbersStyle;
/** Enough to fill a screen. */
const NUMBERED_LINES = 200;
const NO_BREAK_SPACE = "\u00a0";
const LINE_NUMBER = window.createTextEditorDecorationType({
  before: { color: new ThemeColor("editorLineNumber.foreground"), margin: "0 3ch 0 0" },
});

let restoring: Disposable | undefined;

/** Draws the numbers that the lines have in their file, in place of the editor's own. */
export function renumberLines(editor: TextEditor, padding: number): void {
  const { lineNumbers } = editor.options;
  if (lineNumbers === Off) return;

  const length = Math.min(editor.document.lineCount - padding, NUMBERED_LINES);
  const numbers = Array.from({ length }, (_, line) => ({
    range: new Range(padding + line, 0, padding + line, 0),
    renderOptions: { before: { contentText: String(line + 1).padStart(3, NO_BREAK_SPACE) } },
  }));
  editor.setDecorations(LINE_NUMBER, numbers);
  editor.options = { lineNumbers: Off };
  restoring?.dispose();
  restoring = window.onDidChangeVisibleTextEditors((editors) => {
    for (const other of editors) {
      if (other !== editor && inheritedOff(other)) other.options = { lineNumbers };
    }
  });
}

/**
 * The option belongs to a widget that VS Code reuses for the later tabs of a group that show no file,
 * such as the next copy or an Untitled tab.
 */
function inheritedOff({ document, options, viewColumn }: TextEditor): boolean {
  return (
    options.lineNumbers === Off &&
    viewColumn !== undefined &&
    !["file", "vscode-notebook-cell"].includes(document.uri.scheme) &&
    workspace.getConfiguration("editor", document).get("lineNumbers") !== "off"
  );
}
