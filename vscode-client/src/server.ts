/** Runs `sencs serve` and forwards questions to it. */

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import {
  EventEmitter,
  workspace,
  type CancellationToken,
  type LogOutputChannel,
  type TextDocument,
  type Uri,
} from "vscode";
import {
  LanguageClient,
  RevealOutputChannelOn,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";
import { BufferSync, toServerPosition } from "./buffers";
import { locate, type Hits } from "./hits";
import { NotInstalled, type Program } from "./program";
import * as protocol from "./protocol";
import type { Question } from "./question";
import { pathSetting, setting } from "./settings";
import { messageOf } from "./text";

/** The server's own status, or why there is none. */
export type Condition =
  protocol.Status | { state: "starting" | "idle" | "missing" | "stopped"; message: string };

const EDIT_PAUSE_MS = 500;
const STARTING: Condition = { state: "starting", message: "sencs is starting." };
const STOPPED: Condition = {
  state: "stopped",
  message: "The sencs server stopped; the log says why.",
};

/** The status item shows the progress, which the library would show a second time. */
const NO_PROGRESS: StaticFeature = {
  fillClientCapabilities: (capabilities) => delete capabilities.window?.workDoneProgress,
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export class Server {
  condition = STARTING;
  private readonly changed = new EventEmitter<Condition>();
  readonly onDidChange = this.changed.event;
  private readonly buffers = new BufferSync();
  private client?: LanguageClient;
  private editTimer?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly program: Program,
    private readonly log: LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.halt(STARTING);
      try {
        await this.launch();
      } catch (error) {
        this.set({
          state: error instanceof NotInstalled ? "missing" : "stopped",
          message: messageOf(error),
        });
        throw error;
      }
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.halt({ state: "idle", message: "The window is closing." }));
  }

  async ask(question: Question, token: CancellationToken): Promise<Hits> {
    const client = await this.running();
    const limit = setting("limit");
    if ("query" in question) {
      const buffers = await this.buffers.send(client);
      const params = { ...question, limit };
      return locate(await client.sendRequest(protocol.queryRequest, params, token), buffers);
    }
    const buffers = await this.buffers.send(client, question.similarTo.uri);
    const params = { ...toServerPosition(question.similarTo), limit };
    const answer = await client.sendRequest(protocol.similarRequest, params, token);
    if (answer.results.length === 0) {
      const { searched, reason } = await this.why(question.similarTo.uri);
      if (!searched) answer.notes.push(`This file is not searched: ${reason}`);
    }
    return locate(answer, buffers);
  }

  /** Once typing pauses, lets the server index the edits, so that no question has to wait for it. */
  noteEdit({ uri }: TextDocument): void {
    if (uri.scheme === "output") return; // such as our own log
    clearTimeout(this.editTimer);
    this.editTimer = setTimeout(() => {
      if (!this.client?.isRunning()) return;
      this.buffers.send(this.client).catch((error: unknown) => this.log.warn(messageOf(error)));
    }, EDIT_PAUSE_MS);
  }

  async why(uri: Uri): Promise<protocol.Verdict> {
    const client = await this.running();
    await this.buffers.send(client);
    return client.sendRequest(protocol.whyRequest, { textDocument: { uri: uri.toString() } });
  }

  async rebuild(): Promise<void> {
    await (await this.running()).sendRequest(protocol.rebuildRequest, {});
  }

  private async running(): Promise<LanguageClient> {
    await this.queue;
    if (!this.client?.isRunning()) throw new Error(this.condition.message ?? undefined);
    return this.client;
  }

  /** Starts and stops take turns, so that two servers never run at once. */
  private enqueue(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = done.catch((error: unknown) => this.log.warn(messageOf(error)));
    return done;
  }

  private async halt(condition: Condition): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.set(condition);
    // The library kills a server that does not stop in time, and then throws.
    await client?.dispose().catch((error: unknown) => this.log.warn(messageOf(error)));
  }

  private async launch(): Promise<void> {
    if (!workspace.workspaceFolders?.length) {
      this.set({ state: "idle", message: "Open a folder to search it." });
      return;
    }
    const client = (this.client = this.createClient(await this.program.find()));
    const update = (condition: Condition) => {
      if (client === this.client) this.set(condition);
    };
    client.registerFeature(NO_PROGRESS);
    client.onNotification(protocol.statusNotification, update);
    // After a crash the library starts the server again, unless it has crashed too often.
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        this.buffers.forget();
        client
          .sendRequest(protocol.statusRequest, {})
          .then(update, (error: unknown) => this.log.warn(messageOf(error)));
      } else {
        update(newState === State.Starting ? STARTING : STOPPED);
      }
    });
    await client.start();
  }

  private createClient(command: string): LanguageClient {
    const initializationOptions: protocol.InitializationOptions = {
      model: pathSetting("model"),
      workers: setting("workers") ?? undefined,
      workspaceSymbols: false,
    };
    // The server logs to stderr, all of which the library would label as errors.
    const toLog = (input: Readable) =>
      createInterface({ input }).on("line", (line) => this.log.info(line));
    return new LanguageClient(
      "sencs",
      { command, args: ["serve"], options: { cwd: this.program.runner.cwd } },
      {
        // With no `documentSelector` the library syncs no document: BufferSync does.
        initializationOptions,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        stdioOptions: { stdout: toLog, stderr: toLog },
      },
    );
  }

  private set(condition: Condition): void {
    this.condition = condition;
    this.changed.fire(condition);
  }
}
