import assert from "node:assert/strict";
import { test } from "node:test";
import { anchorAt, findAgain, followEdits, type Anchor } from "../src/anchor";

const CODE = "def one():\n    return 1\n\ndef two():\n    return @2\n";

function positionAt(text: string, offset: number) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
}

/** A text with an anchor at its `@`. */
class Marked {
  anchor: Anchor;

  constructor(public text: string) {
    this.anchor = anchorAt(positionAt(text, text.indexOf("@")), text.split("\n"));
  }

  replace(start: number, end: number, text: string): void {
    const range = { start: positionAt(this.text, start), end: positionAt(this.text, end) };
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.anchor = followEdits(this.anchor, [{ range, text }], this.text.split("\n"));
  }

  check(): void {
    assert.deepEqual(this.anchor, new Marked(this.text).anchor, JSON.stringify(this.text));
  }
}

test("an anchor stays on its character through any edits that spare it", () => {
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const insertions = ["", "x", "\n", "\r\n", "a\nbb\n  c", "    return 1\n"];
  const marked = new Marked(CODE);
  for (let step = 0; step < 2000; step++) {
    const start = below(marked.text.length + 1);
    const end = Math.min(marked.text.length, start + below(12));
    if (marked.text.slice(start, end).includes("@")) continue;
    marked.replace(start, end, insertions[below(insertions.length)] ?? "");
    marked.check();
  }
});

test("a line that is cut is lost, and is found where it is pasted", () => {
  const marked = new Marked(CODE);
  marked.replace(CODE.indexOf("def two"), CODE.length, "");
  assert.ok(marked.anchor.lost);
  marked.replace(0, 0, CODE.slice(CODE.indexOf("def two")));
  marked.check();
});

test("an anchor survives the replacement of the whole text", () => {
  const marked = new Marked(CODE);
  marked.replace(0, CODE.length, `import os\n\n${CODE}`);
  marked.check();
});

test("of two lines with the same text, the nearer is taken", () => {
  const anchor = { line: 3, character: 0, text: "pass", lost: false };
  assert.equal(findAgain(anchor, ["pass", "", "", "", "", "  pass"]).line, 5);
  assert.equal(findAgain(anchor, ["pass"]).line, 0);
});
