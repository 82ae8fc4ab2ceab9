/** Results that stay in the side bar, by file, while the user works through them. */

import {
  CancellationTokenSource,
  commands,
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
  type TreeDataProvider,
} from "vscode";
import { Bookmark } from "./bookmark";
import type { Hit, Hits } from "./hits";
import { goTo, loadedDocument } from "./places";
import type { Result } from "./protocol";
import { titleOf, type Question } from "./question";
import { iconOf, nameOf, remarksOn } from "./rows";
import type { Server } from "./server";
import { count, cut, fileAndFolder, lineNumber } from "./text";

const VIEW = "sencs.results";
const LONGEST_LINE = 200;
const VISITED = new ThemeIcon("check", new ThemeColor("disabledForeground"));

export interface Entry {
  /** The same for a definition from one answer to the next. */
  id: string;
  result: Result;
  bookmark: Bookmark;
}

/** A file is its URI. */
export type Node = Entry | string;

export class ResultsView implements TreeDataProvider<Node> {
  private readonly changed = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree = window.createTreeView(VIEW, { treeDataProvider: this });
  private readonly subscriptions = Disposable.from(
    this.tree,
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      let lines: string[] | undefined;
      this.follow((mark) => {
        if (loadedDocument(mark) !== document) return;
        mark.followEdits(contentChanges, (lines ??= document.getText().split("\n")));
      });
    }),
    workspace.onDidChangeNotebookDocument((edit) => this.follow((mark) => mark.followCells(edit))),
    workspace.onDidRenameFiles((renames) => this.follow((mark) => mark.followRenames(renames))),
  );
  private question?: Question;
  /** What the user should know about the answer as a whole. */
  private remarks: string[] = [];
  /** In the order on the screen: files by their best result, then results by rank. */
  private entries: Entry[] = [];
  private readonly visited = new Set<string>();
  /** Where next and previous start from. */
  private current?: Entry;

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Replaces the results. `opened` is the one that the user is at. */
  async show(question: Question, answer: Hits, opened: Hit): Promise<void> {
    this.question =
      "similarTo" in question ? { similarTo: await Bookmark.at(question.similarTo) } : question;
    this.visited.clear();
    await this.setAnswer(answer);
    await this.markVisited(this.entries.find(({ result }) => result === opened.result));
  }

  /** Asks again, and keeps the marks and the user's place. */
  async refresh(): Promise<void> {
    const { question } = this;
    if (!question) return;
    const answer = await window.withProgress({ location: { viewId: VIEW } }, () =>
      this.server.ask(question, new CancellationTokenSource().token),
    );
    if (question !== this.question) return;
    await this.setAnswer(answer);
    this.current = this.entries.find(({ id }) => id === this.current?.id);
  }

  async visit(id: string): Promise<void> {
    const entry = this.entries.find((entry) => entry.id === id);
    if (!entry) return;
    this.current = entry;
    await entry.bookmark.catchUp();
    await this.markVisited(entry);
    await goTo(entry.bookmark, { preview: true });
  }

  /** Visits the next result or the previous one, going round at the ends. */
  async step(direction: 1 | -1): Promise<void> {
    const { entries, current } = this;
    const fromEnd = direction === 1 ? 0 : -1;
    const next = entries.at(
      current ? (entries.indexOf(current) + direction) % entries.length : fromEnd,
    );
    if (next) await this.visit(next.id);
  }

  /** Takes a result or a file off the list: the given one, or else the selected one. */
  async dismiss(node = this.tree.selection[0]): Promise<void> {
    const stays = (entry: Entry) => entry !== node && fileOf(entry) !== node;
    if (this.current) {
      const upToCurrent = this.entries.slice(0, this.entries.indexOf(this.current) + 1);
      this.current = upToCurrent.findLast(stays);
    }
    this.entries = this.entries.filter(stays);
    await (this.entries.length > 0 ? this.render() : this.clear());
  }

  async clear(): Promise<void> {
    this.question = this.current = undefined;
    this.entries = [];
    await this.render();
  }

  getChildren(node?: Node): Node[] {
    if (node === undefined) return [...new Set(this.entries.map(fileOf))];
    return this.entries.filter((entry) => fileOf(entry) === node);
  }

  getParent(node: Node): Node | undefined {
    return typeof node === "string" ? undefined : fileOf(node);
  }

  getTreeItem(node: Node): TreeItem {
    return typeof node === "string" ? fileItem(node) : entryItem(node, this.visited.has(node.id));
  }

  private async setAnswer(answer: Hits): Promise<void> {
    const files = new Map<string, Entry[]>();
    for (const hit of answer.hits) {
      const { result } = hit;
      const file = files.get(result.uri) ?? [];
      const namesakes = file.filter((other) => nameOf(other.result) === nameOf(result));
      const id = `${result.uri} ${nameOf(result)} ${namesakes.length}`;
      files.set(result.uri, [...file, { id, result, bookmark: await Bookmark.at(hit) }]);
    }
    this.entries = [...files.values()].flat();
    this.remarks = [...remarksOn(answer)];
    if (!answer.complete) this.remarks.push("Indexing had not finished: refresh to see more.");
    await this.render();
  }

  private async markVisited(entry: Entry | undefined): Promise<void> {
    this.current = entry;
    if (!entry) return;
    this.visited.add(entry.id);
    this.changed.fire(undefined);
    await this.tree.reveal(entry, { select: true });
  }

  private follow(change: (bookmark: Bookmark) => void): void {
    const origin = this.question && "similarTo" in this.question && this.question.similarTo;
    if (origin instanceof Bookmark) change(origin);
    const bookmarks = this.entries.map((entry) => entry.bookmark);
    const before = JSON.stringify(bookmarks);
    bookmarks.forEach(change);
    if (JSON.stringify(bookmarks) !== before) this.changed.fire(undefined);
  }

  private async render(): Promise<void> {
    const { question, entries, tree } = this;
    const size = `${count(entries.length, "result")} in ${count(this.getChildren().length, "file")}`;
    const title = question && cut(titleOf(question), LONGEST_LINE);
    tree.message = title && [title, size, ...this.remarks].join(" · ");
    this.changed.fire(undefined);
    await commands.executeCommand("setContext", "sencs.hasResults", question !== undefined);
  }
}

function fileOf(entry: Entry): string {
  return entry.bookmark.uri.toString();
}

function fileItem(file: string): TreeItem {
  const uri = Uri.parse(file);
  const item = new TreeItem(uri, TreeItemCollapsibleState.Expanded);
  item.id = file;
  item.iconPath = ThemeIcon.File;
  item.description = fileAndFolder(uri).folder;
  return item;
}

function entryItem({ id, result, bookmark }: Entry, visited: boolean): TreeItem {
  const { text, lost } = bookmark.anchor;
  const line = `${lineNumber(bookmark)}: ${lost ? "(changed or deleted)" : cut(text, LONGEST_LINE)}`;
  const name = nameOf(result);
  const item = new TreeItem(result.name);
  item.id = id;
  item.description = line;
  item.tooltip = `${name}\n${line}`;
  item.iconPath = visited ? VISITED : new ThemeIcon(iconOf(result));
  item.accessibilityInformation = { label: `${name}, ${line}${visited ? ", visited" : ""}` };
  item.command = { command: "sencs.results.visit", title: "Go to result", arguments: [id] };
  return item;
}
