/**
 * A list that previews its highlighted result, and the ways out of it.
 *
 * After Enter or Escape the list keeps the keyboard until the editor is in the right place, so no
 * key can land anywhere else. What was typed meanwhile is then passed on to the editor.
 */

import { commands, EventEmitter, TextEditorCursorStyle, ViewColumn, window } from "vscode";
import { isReplaced, typedText } from "./keys";
import { goTo, loadedDocument, placeOf, type Place } from "./places";
import { Preview } from "./preview";
import type { Row } from "./rows";
import { setting } from "./settings";
import { explain } from "./setup";

/** An edit is refused if the user types another key while it is on its way. */
const EDIT_ATTEMPTS = 100;

export class ResultList {
  readonly list = window.createQuickPick<Row>();
  private readonly typed = new EventEmitter<boolean>();
  /** Fires when the text changes, with true if nothing is left of the text before. */
  readonly onDidType = this.typed.event;
  /** The text of the list, without the keys that came after Enter or Escape. */
  text = "";
  private value = "";
  private heldKeys?: string;
  private readonly preview = new Preview();
  private readonly origin = cursorPlace();
  private readonly hidden = new Promise((resolve) => this.list.onDidHide(resolve));
  private leaving?: Promise<void>;

  /** Resolves once the list is gone and the editor has settled. */
  async show(): Promise<void> {
    const { list } = this;
    // Else rows whose name resembles the typed text go to the top. The typings lack this property.
    Object.assign(list, { sortByLabel: false });
    list.onDidChangeValue((value) => {
      const before = this.value;
      this.value = value;
      if (this.heldKeys === undefined) this.updateText();
      else this.heldKeys += typedText(before, value);
    });
    list.onDidChangeActive(([row]) => {
      if (row?.hit && !this.leaving && setting("preview")) this.preview.show(row.hit);
    });
    list.onDidTriggerItemButton(({ item }) => {
      if (item.hit) void this.open(item.hit, ViewColumn.Beside);
    });
    list.show();
    await this.hidden;
    await this.leave(() => this.followClick());
    list.dispose();
  }

  setText(text: string): void {
    this.list.value = this.value = this.text = text;
    this.typed.fire(true);
  }

  /** From now on, what is typed is meant for the editor. */
  holdKeys(): void {
    this.heldKeys ??= "";
  }

  /** The list stays after all, so what was typed belongs to its text. */
  releaseKeys(): void {
    if (this.leaving) return;
    this.heldKeys = undefined;
    this.updateText();
  }

  open(place: Place, viewColumn = this.preview.column): Promise<void> {
    return this.leave(async () => {
      await this.preview.stop();
      if (viewColumn !== this.preview.column) await this.preview.close();
      await goTo(place, { viewColumn, preview: false });
      return place;
    });
  }

  cancel(): Promise<void> {
    return this.leave(async () => {
      await this.preview.close();
      return this.origin;
    });
  }

  private updateText(): void {
    if (this.text === this.value) return;
    const replaced = isReplaced(this.text, this.value);
    this.text = this.value;
    this.typed.fire(replaced);
  }

  /** The list has lost the focus. A click in the preview means that place in the real file. */
  private async followClick(): Promise<undefined> {
    await this.preview.stop();
    const { clicked, column } = this.preview;
    if (clicked) {
      await goTo(clicked, { viewColumn: column, preview: false });
    } else if (this.preview.isInFront() && (await focusFellToPreview())) {
      await this.preview.close();
      await commands.executeCommand("workbench.action.focusActiveEditorGroup");
    }
  }

  /** Only the first way out counts. `move` returns the place where the cursor is then. */
  private leave(move: () => Promise<Place | undefined>): Promise<void> {
    this.holdKeys();
    return (this.leaving ??= (async () => {
      const place = await move().catch((error: unknown) => void explain(error));
      this.list.hide();
      await this.hidden;
      if (place && this.heldKeys) await insert(this.heldKeys, place);
      await this.preview.close();
    })());
  }
}

/**
 * Whether the list closed with no other part of the window taking the focus, which is then lost
 * with the preview. VS Code does not tell. It is so when the user leaves the window, and likely in
 * older versions, where Escape closes a list before any key binding sees it.
 */
async function focusFellToPreview(): Promise<boolean> {
  return !window.state.focused || !(await commands.getCommands()).includes("quickInput.hide");
}

function cursorPlace(): Place | undefined {
  const editor = window.activeTextEditor;
  return editor && placeOf(editor.document, editor.selection.start);
}

/** Puts text where it would have been typed: before any keys that reached the editor directly. */
async function insert(text: string, place: Place): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor || editor.document !== loadedDocument(place)) return;
  // A block cursor is the sign of a Vim mode, where keys are commands and not text.
  if (editor.options.cursorStyle === TextEditorCursorStyle.Block) return;
  for (let attempt = 0; attempt < EDIT_ATTEMPTS; attempt++) {
    if (await editor.edit((edit) => edit.insert(place.position, text))) return;
  }
}
