/** An extension that provides a language model, whose replies the tests write to a file. */

import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import type { Editor } from "../editor";

const MANIFEST = {
  name: "model",
  publisher: "test",
  version: "1.0.0",
  engines: { vscode: "^1.104.0" },
  main: "main.js",
  files: ["main.js"],
  activationEvents: [],
  contributes: {
    languageModelChatProviders: [{ vendor: "test", displayName: "Test" }],
    commands: [{ command: "test.offer", title: "Offer the test model" }],
  },
};

const source = (home: string) => `
  const fs = require("fs");
  const vscode = require("vscode");
  const model = { id: "parrot", name: "Parrot", family: "parrot", version: "1",
                  maxInputTokens: 1000, maxOutputTokens: 1000, capabilities: {} };
  let offered = false;
  const changed = new vscode.EventEmitter();
  exports.activate = () => {
    vscode.commands.registerCommand("test.offer", () => {
      offered = true;
      changed.fire();
      vscode.window.setStatusBarMessage("Parrot is on offer");
    });
    vscode.lm.registerLanguageModelChatProvider("test", {
      onDidChangeLanguageModelChatInformation: changed.event,
      provideLanguageModelChatInformation: () => (offered ? [model] : []),
      provideTokenCount: async () => 1,
      async provideLanguageModelChatResponse(_model, messages, _options, progress) {
        const text = messages.flatMap((message) => message.content).map((part) => part.value);
        fs.appendFileSync("${home}/prompts", JSON.stringify(text.join()) + "\\n");
        const reply = fs.readFileSync("${home}/reply", "utf8");
        if (reply === "refuse") throw vscode.LanguageModelError.Blocked("no");
        if (reply === "hang") await new Promise(() => {});
        progress.report(new vscode.LanguageModelTextPart(reply));
      },
    });
  };`;

export async function installModel(editor: Editor): Promise<void> {
  editor.write("prompts", "");
  editor.write("model/main.js", source(editor.home));
  const cwd = path.dirname(editor.write("model/package.json", MANIFEST));
  const packagePath = path.join(editor.home, "model.vsix");
  const leniency = { allowMissingRepository: true, skipLicense: true, dependencies: false };
  await createVSIX({ cwd, packagePath, ...leniency });
  editor.packages.push(packagePath);
}
