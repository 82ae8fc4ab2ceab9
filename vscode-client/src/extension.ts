/** Wires the commands, the settings and the status item to one server. */

import { commands, window, workspace, type ExtensionContext } from "vscode";
import { History } from "./history";
import { Picker } from "./picker";
import { Program } from "./program";
import { explainFile, searchByDescription, searchSimilar } from "./search";
import { Server } from "./server";
import { SERVER_SETTINGS } from "./settings";
import { explain, Setup } from "./setup";
import { createStatusItem, showSkipped, showStatus } from "./status";
import { ResultsView, type Node } from "./view";

let active: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("sencs", { log: true });
  const program = new Program(context, log);
  const server = (active = new Server(program, log));
  const setup = new Setup(program, server, context.globalState);
  const view = new ResultsView(server);
  const services = { server, view, history: new History(context.workspaceState) };
  const start = () => void setup.start({ asked: false });

  const handlers: Record<string, (argument: never) => unknown> = {
    search: async () => (await setup.ensureInstalled()) && searchByDescription(services),
    similar: async () => (await setup.ensureInstalled()) && searchSimilar(services),
    "list.cancel": () => Picker.current?.results.cancel(),
    "list.keep": () => Picker.current?.accept({ keep: true }),
    "results.visit": (id: string) => view.visit(id),
    "results.next": () => view.step(1),
    "results.previous": () => view.step(-1),
    "results.refresh": () => view.refresh().catch(explain),
    "results.dismiss": (node?: Node) => view.dismiss(node),
    "results.clear": () => view.clear(),
    history: async () =>
      (await setup.ensureInstalled()) && Picker.show(services, { text: "", isCode: false }),
    why: async () => (await setup.ensureInstalled()) && explainFile(server).catch(explain),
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
    view,
    createStatusItem(server),
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`sencs.${name}`, handler),
    ),
    workspace.onDidChangeConfiguration((change) => {
      if (SERVER_SETTINGS.some((name) => change.affectsConfiguration(name))) start();
    }),
    workspace.onDidChangeTextDocument(({ document }) => server.noteEdit(document)),
    workspace.onDidGrantWorkspaceTrust(start),
    // A running server is told of new roots by the language client.
    workspace.onDidChangeWorkspaceFolders(() => {
      if (server.condition.state === "idle") start();
    }),
  );
  // Context keys outlive a restart of the extension.
  Picker.setCurrent(undefined);
  void view.clear();
  start();
}

export function deactivate(): Promise<void> | undefined {
  return active?.stop();
}
