/** Fills a result list: asks the server as the user types, and keeps up with the index. */

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import {
  CancellationTokenSource,
  commands,
  ThemeIcon,
  type CancellationToken,
  type LanguageModelChat,
  type QuickInputButton,
} from "vscode";
import { askForHints, findModel } from "./hints";
import type { History } from "./history";
import type { Hits } from "./hits";
import { ResultList } from "./list";
import type { Place } from "./places";
import { titleOf, type Question } from "./question";
import { answerRows, earlierRow, messageRow, type Row } from "./rows";
import type { Server } from "./server";
import { count, cut, messageOf } from "./text";
import type { ResultsView } from "./view";

export interface Services {
  server: Server;
  history: History;
  view: ResultsView;
}

/** The list starts from a question, from selected code, or from a place to find the like of. */
export type Start = { text: string; isCode: boolean } | { similarTo: Place };

const TYPING_PAUSE_MS = 50;
/** A large unsaved file may still be being parsed, which the status does not report. */
const RETRY_MS = 1000;
const KEEP = {
  iconPath: new ThemeIcon("list-tree"),
  tooltip: "Keep the results in the side bar (Ctrl+Alt+G)",
};
const EARLIER = { iconPath: new ThemeIcon("history"), tooltip: "Earlier questions" };
const THINK = {
  iconPath: new ThemeIcon("sparkle"),
  tooltip: "Think harder: send this question, and no code, to your language model for more words",
};
const LONGEST_SENT_QUESTION = 300;
const LONGEST_REMARK = 50;

export class Picker {
  static current?: Picker;

  readonly results = new ResultList();
  private readonly list = this.results.list;
  private request = new CancellationTokenSource();
  private answered = Promise.resolve();
  /** What the rows show. */
  private shown?: { question: Question; answer: Hits };
  private complete = false;
  /** The text is the user's selection, or what is left of it. */
  private isCode: boolean;
  private model?: LanguageModelChat;
  /** The model's part in the present question, once the user has asked for it. */
  private thought?: { request: CancellationTokenSource; remark: string; hints?: string[] };

  /** Resolves once the list is gone and the editor has settled. */
  static async show(services: Services, start: Start): Promise<void> {
    await Picker.current?.results.cancel();
    const picker = new Picker(services, start);
    Picker.setCurrent(picker);
    await picker.run();
    if (Picker.current === picker) Picker.setCurrent(undefined);
  }

  static setCurrent(picker: Picker | undefined): void {
    Picker.current = picker;
    void commands.executeCommand("setContext", "sencs.listIsOpen", picker !== undefined);
  }

  private constructor(
    private readonly services: Services,
    private readonly start: Start,
  ) {
    const { list, results } = this;
    this.isCode = "text" in start && start.isCode;
    if ("text" in start) {
      list.placeholder = "Describe the code; narrow with lang:python, kind:class or path:src/";
      results.setText(start.text);
      results.onDidType((replaced) => {
        this.isCode &&= !replaced;
        this.forgetThought();
        this.refresh({ typed: true });
      });
    } else {
      list.placeholder = "Type to narrow the list";
      list.matchOnDescription = list.matchOnDetail = true;
    }
    list.onDidAccept(() => void this.accept({ keep: false }));
    list.onDidTriggerButton((button) => void this.press(button));
  }

  /** Acts on the highlighted row. With `keep`, the results move to the side bar as well. */
  async accept({ keep }: { keep: boolean }): Promise<void> {
    const { list, results } = this;
    results.holdKeys();
    // Enter straight after typing means the best answer to the new text, not a row of the old.
    const typing = list.busy && !this.chosenRow();
    if (typing) await this.answered;
    const row = typing ? bestRow(list.items) : list.activeItems[0];
    const { shown } = this;
    if (row?.hit) {
      await results.open(row.hit);
      if (keep && shown) await this.services.view.show(shown.question, shown.answer, row.hit);
    } else if (row?.command) {
      await results.cancel();
      await commands.executeCommand(row.command);
    } else {
      results.releaseKeys();
      if (row?.earlier && !typing) results.setText(row.earlier);
    }
  }

  private async run(): Promise<void> {
    const { server, history } = this.services;
    const catchUp = () => {
      if (!this.complete && !this.list.busy) this.refresh({ typed: false });
    };
    const watching = server.onDidChange(catchUp);
    const retrying = setInterval(() => this.shown && catchUp(), RETRY_MS);
    if ("text" in this.start) void this.lookForModel();
    this.decorate();
    const closed = this.results.show();
    this.refresh({ typed: false });
    await closed;
    watching.dispose();
    clearInterval(retrying);
    this.forgetThought();
    this.request.cancel();
    if ("text" in this.start && !this.isCode) await history.add(this.results.text);
  }

  private async press(button: QuickInputButton): Promise<void> {
    if (button === KEEP) await this.accept({ keep: true });
    if (button === EARLIER) this.results.setText("");
    if (button === THINK) await this.thinkHarder();
  }

  private async lookForModel(): Promise<void> {
    this.model = await findModel();
    this.decorate();
  }

  /** Searches again with the model's hints. If it gives none, the rows stay as they are. */
  private async thinkHarder(): Promise<void> {
    const { model, list } = this;
    if (!model || !this.maySendText()) return;
    this.forgetThought();
    const request = new CancellationTokenSource();
    this.thought = { request, remark: `asking ${model.name}…` };
    this.decorate();
    list.ignoreFocusOut = true; // the first time, VS Code asks for the user's consent in a dialog
    const outcome = await askForHints(model, this.results.text, request.token).then(
      (hints) => ({ hints, remark: `also: ${hints.join(", ")}` }),
      (error: unknown) => ({ remark: messageOf(error) }),
    );
    if (request.token.isCancellationRequested) return;
    list.ignoreFocusOut = false;
    this.thought = { request, ...outcome };
    this.decorate();
    if (this.thought.hints) this.refresh({ typed: false });
  }

  private forgetThought(): void {
    this.thought?.request.cancel();
    this.thought = undefined;
    this.list.ignoreFocusOut = false;
  }

  /** A selection is code, and long text was pasted and is likely to hold some. */
  private maySendText(): boolean {
    const { text } = this.results;
    return !this.isCode && text.trim() !== "" && text.length <= LONGEST_SENT_QUESTION;
  }

  private question(): Question | undefined {
    if ("similarTo" in this.start) return this.start;
    const query = this.results.text;
    return query.trim() ? { query, hints: this.thought?.hints } : undefined;
  }

  private refresh({ typed }: { typed: boolean }): void {
    this.request.cancel();
    this.request = new CancellationTokenSource();
    this.list.busy = true;
    this.answered = this.answer(this.request.token, typed);
  }

  private async answer(token: CancellationToken, typed: boolean): Promise<void> {
    if (typed) await sleep(TYPING_PAUSE_MS);
    const { server, history } = this.services;
    const condition = server.condition;
    const question = this.question();
    let rows = history.questions.map(earlierRow);
    let answer: Hits | undefined;
    if (question) {
      try {
        answer = await server.ask(question, token);
        rows = answerRows(question, answer, server.condition);
      } catch (error) {
        const healthy = ["ready", "indexing"].includes(server.condition.state);
        rows = [messageRow("warning", messageOf(error), healthy ? undefined : "sencs.showStatus")];
      }
    }
    if (token.isCancellationRequested) return; // a newer question has been asked since

    this.shown = question && answer && { question, answer };
    this.complete = !question || answer?.complete === true;
    this.list.busy = false;
    this.setRows(rows, { keepPlace: !typed });
    this.decorate();
    if (!this.complete && condition !== server.condition) this.refresh({ typed: false });
  }

  private setRows(rows: Row[], { keepPlace }: { keepPlace: boolean }): void {
    const { list } = this;
    if (keepPlace && isDeepStrictEqual(rows.map(wording), list.items.map(wording))) {
      // The rows stay as they are on the screen, but lead to the hits of the newer answer.
      list.items.forEach((row, index) => (row.hit = rows[index]?.hit));
      return;
    }
    // New results from the index must not move the highlight off a row that the user went to.
    const chosen = keepPlace ? this.chosenRow() : undefined;
    const same = chosen && rows.find((row) => wording(row) === wording(chosen));
    const active = same ?? bestRow(rows);
    list.items = rows;
    list.activeItems = active ? [active] : [];
  }

  /** The result that the user has moved the highlight to, if it has left the best one. */
  private chosenRow(): Row | undefined {
    const [active] = this.list.activeItems;
    return active?.hit && active !== bestRow(this.list.items) ? active : undefined;
  }

  /** Sets the title and the buttons beside it. */
  private decorate(): void {
    const { list, start } = this;
    const { condition } = this.services.server;
    const title = "text" in start ? "Search code by description" : titleOf(start);
    const pending = condition.state === "indexing" ? condition.pending : 0;
    const left = pending > 0 ? `: ${count(pending, "file")} left to index` : "";
    const progress = this.shown && !this.complete ? ` (partial results${left})` : "";
    const thought = this.thought ? ` (${cut(this.thought.remark, LONGEST_REMARK)})` : "";
    list.title = title + (progress || thought);
    const buttons = "text" in start ? [EARLIER, KEEP] : [KEEP];
    if (this.model && this.maySendText()) buttons.unshift(THINK);
    // Setting them draws them anew, which would lose a click that has begun.
    if (!isDeepStrictEqual(buttons, list.buttons)) list.buttons = buttons;
  }
}

/** The first result, which notes may stand above. */
function bestRow(rows: readonly Row[]): Row | undefined {
  return rows.find((row) => row.hit) ?? rows[0];
}

function wording({ label, description, detail }: Row): string {
  return [label, description, detail].join("\n");
}
