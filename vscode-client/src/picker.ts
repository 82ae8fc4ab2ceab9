/** A list of results that previews the highlighted one and keeps up with the index. */

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { CancellationTokenSource, commands, type CancellationToken } from "vscode";
import type { Hits } from "./hits";
import { ResultList } from "./list";
import { hitRow, messageRow, type Row } from "./rows";
import type { Server } from "./server";
import { count, messageOf } from "./text";

export interface Question {
  ask: (token: CancellationToken) => Promise<Hits>;
  /** What to say if the whole index holds no answer. */
  whyNone: string;
}

export interface PickerOptions {
  title: string;
  placeholder: string;
  /** Typed text either asks the server anew, or narrows the rows of one fixed question. */
  question: Question | ((text: string) => Question | undefined);
  text?: string;
}

const TYPING_PAUSE_MS = 50;

export class Picker {
  private readonly results = new ResultList();
  private readonly list = this.results.list;
  private request = new CancellationTokenSource();
  private answered = Promise.resolve();
  private complete = false;

  /** Resolves once the list is gone and the editor has settled. */
  static async show(server: Server, options: PickerOptions): Promise<void> {
    await ResultList.current?.cancel();
    await new Picker(server, options).run();
  }

  private constructor(
    private readonly server: Server,
    private readonly options: PickerOptions,
  ) {
    const { list } = this;
    list.title = options.title;
    list.placeholder = options.placeholder;
    list.value = options.text ?? "";
    if (typeof options.question === "function") {
      this.results.onDidType(() => this.refresh({ typed: true }));
    } else {
      list.matchOnDescription = list.matchOnDetail = true;
    }
    list.onDidAccept(() => void this.accept());
  }

  private async run(): Promise<void> {
    const watching = this.server.onDidChange(() => {
      if (!this.complete && !this.list.busy) this.refresh({ typed: false });
    });
    const closed = this.results.show();
    this.refresh({ typed: false });
    await closed;
    watching.dispose();
    this.request.cancel();
  }

  private refresh({ typed }: { typed: boolean }): void {
    this.request.cancel();
    this.request = new CancellationTokenSource();
    this.list.busy = true;
    this.answered = this.answer(this.request.token, typed);
  }

  private async answer(token: CancellationToken, typed: boolean): Promise<void> {
    if (typed) await sleep(TYPING_PAUSE_MS);
    const condition = this.server.condition;
    const { rows, complete } = await this.ask(token);
    if (token.isCancellationRequested) return; // a newer question has been asked since

    this.complete = complete;
    this.list.busy = false;
    this.list.title = this.options.title + (complete ? "" : this.progress());
    this.setRows(rows, { keepPlace: !typed });
    if (!complete && condition !== this.server.condition) this.refresh({ typed: false });
  }

  private async ask(token: CancellationToken): Promise<{ rows: Row[]; complete: boolean }> {
    const source = this.options.question;
    const live = typeof source === "function";
    const question = live ? source(this.results.text) : source;
    if (!question) return { rows: [], complete: true };
    try {
      const { hits, complete } = await question.ask(token);
      const rows = hits.map((hit) => ({ ...hitRow(hit), alwaysShow: live }));
      return { rows: rows.length > 0 ? rows : [this.whyNone(question, complete)], complete };
    } catch (error) {
      const healthy = ["ready", "indexing"].includes(this.server.condition.state);
      const row = messageRow("warning", messageOf(error), healthy ? undefined : "sencs.showStatus");
      return { rows: [row], complete: false };
    }
  }

  private setRows(rows: Row[], { keepPlace }: { keepPlace: boolean }): void {
    if (keepPlace && isDeepStrictEqual(rows.map(wording), this.list.items.map(wording))) return;
    // New results from the index must not move the highlight off a row that the user went to.
    const [active] = this.list.activeItems;
    const moved = keepPlace && active !== this.list.items[0];
    const same = rows.find((row) => row.description === active?.description);
    this.list.items = rows;
    if (moved && same) this.list.activeItems = [same];
  }

  private progress(): string {
    const condition = this.server.condition;
    return condition.state === "indexing"
      ? ` (partial results: ${count(condition.pending, "file")} left to index)`
      : "";
  }

  private whyNone(question: Question, complete: boolean): Row {
    const condition = this.server.condition;
    if (condition.state === "error") {
      return messageRow("warning", condition.message ?? "Indexing failed.", "sencs.showStatus");
    }
    if (!complete) return messageRow("info", "Nothing yet: the project is still being indexed.");
    if (condition.state === "ready" && condition.units === 0) {
      return messageRow(
        "info",
        "No source files are indexed: this folder has none, or all are ignored.",
      );
    }
    return messageRow("info", question.whyNone);
  }

  private async accept(): Promise<void> {
    this.results.holdKeys();
    // Enter straight after typing means the best answer to the new text, not a row of the old.
    const typing = this.list.busy && this.list.activeItems[0] === this.list.items[0];
    if (typing) await this.answered;
    const [row] = typing ? this.list.items : this.list.activeItems;
    if (row?.hit) {
      await this.results.open(row.hit);
    } else if (row?.command) {
      await this.results.cancel();
      await commands.executeCommand(row.command);
    } else {
      this.results.releaseKeys();
    }
  }
}

function wording({ description, detail }: Row): unknown {
  return [description, detail];
}
