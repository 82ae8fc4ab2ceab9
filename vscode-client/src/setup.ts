/** The conversation around a server that cannot start: the offer, the progress, what went wrong. */

import { commands, ProgressLocation, window, type Memento } from "vscode";
import { NotInstalled, type Program } from "./program";
import type { Server } from "./server";
import { messageOf, unlinked } from "./text";

export class Setup {
  private installing?: Promise<void>;

  constructor(
    private readonly program: Program,
    private readonly server: Server,
    private readonly memory: Memento,
  ) {}

  /** Starts the server afresh. Unasked, it offers to install only once for each version. */
  async start({ asked }: { asked: boolean }): Promise<void> {
    try {
      await this.server.restart();
    } catch (error) {
      if (!(error instanceof NotInstalled)) {
        void explain(error, { "Open settings": "sencs.showSettings" });
      } else if (asked || this.memory.get("offered") !== this.program.version) {
        await this.memory.update("offered", this.program.version);
        void this.offer(error.message);
      }
    }
  }

  /** Whether there is a server to ask. Another window may have installed one since we looked. */
  async ensureInstalled(): Promise<boolean> {
    const isMissing = () => this.server.condition.state === "missing";
    if (isMissing() && !this.installing) await this.start({ asked: true });
    return !isMissing();
  }

  install(): Promise<void> {
    return (this.installing ??= this.installWithProgress().finally(
      () => (this.installing = undefined),
    ));
  }

  private async offer(reason: string): Promise<void> {
    const offer = `${reason} Install it into an environment of the extension's own? This one step needs Python 3.11 or newer and the network.`;
    const choice = await window.showInformationMessage(unlinked(offer), "Install", "Not now");
    if (choice !== "Install") return;
    // Another window may have installed it while the offer stood.
    await this.server.restart().catch(() => this.install());
  }

  private async installWithProgress(): Promise<void> {
    const cancel = new AbortController();
    try {
      await window.withProgress(
        { location: ProgressLocation.Notification, title: "Installing sencs", cancellable: true },
        (progress, token) => {
          token.onCancellationRequested(() => cancel.abort());
          return this.program.install({
            report: (message) => progress.report({ message }),
            signal: cancel.signal,
          });
        },
      );
    } catch (error) {
      if (!cancel.signal.aborted) {
        void explain(error, {
          "Try again": "sencs.install",
          "Open settings": "sencs.showSettings",
        });
      }
      return;
    }
    void window.showInformationMessage(
      "sencs is installed. Press Ctrl+Alt+G and describe the code you are looking for.",
    );
    await this.start({ asked: false });
  }
}

/** Shows an error, with a button for each of the commands that may mend it. */
export async function explain(
  error: unknown,
  remedies: Record<string, string> = {},
): Promise<void> {
  const buttons = Object.entries({ ...remedies, "Show log": "sencs.showLog" }).map(
    ([title, command]) => ({ title, command }),
  );
  const choice = await window.showErrorMessage(unlinked(messageOf(error)), ...buttons);
  if (choice) await commands.executeCommand(choice.command);
}
