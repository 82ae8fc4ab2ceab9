/** Wires the commands, the settings and the status item to one server. */

import { commands, window, workspace, type ExtensionContext } from "vscode";
import { ResultList } from "./list";
import { Program } from "./program";
import { searchByDescription, searchSimilar } from "./search";
import { Server } from "./server";
import { SERVER_SETTINGS } from "./settings";
import { explain, Setup } from "./setup";
import { createStatusItem, showSkipped, showStatus } from "./status";

let active: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("sencs", { log: true });
  const program = new Program(context, log);
  const server = (active = new Server(program, log));
  const setup = new Setup(program, server, context.globalState);
  const start = () => void setup.start({ asked: false });
  ResultList.setCurrent(undefined); // a context key outlives a restart of the extension

  const handlers: Record<string, () => unknown> = {
    search: () =>
      server.condition.state === "missing"
        ? setup.start({ asked: true })
        : searchByDescription(server, context.workspaceState),
    similar: () => window.activeTextEditor && searchSimilar(server, window.activeTextEditor),
    "list.cancel": () => ResultList.current?.cancel(),
    showStatus: () => showStatus(server.condition),
    showSkipped: () => showSkipped(server.condition),
    showLog: () => log.show(),
    showSettings: () =>
      commands.executeCommand("workbench.action.openSettings", `@ext:${context.extension.id}`),
    rebuild: () => server.rebuild().catch(explain),
    restart: () => setup.start({ asked: true }),
    install: () => setup.install(),
  };

  context.subscriptions.push(
    log,
    createStatusItem(server),
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`sencs.${name}`, handler),
    ),
    workspace.onDidChangeConfiguration((change) => {
      if (SERVER_SETTINGS.some((name) => change.affectsConfiguration(name))) start();
    }),
    workspace.onDidGrantWorkspaceTrust(start),
    // A running server is told of new roots by the language client.
    workspace.onDidChangeWorkspaceFolders(() => {
      if (server.condition.state === "idle") start();
    }),
  );
  start();
}

export function deactivate(): Promise<void> | undefined {
  return active?.stop("The window is closing.");
}
