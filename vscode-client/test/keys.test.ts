import assert from "node:assert/strict";
import { test } from "node:test";
import { isReplaced, typedText } from "../src/keys";

test("a key is recognised wherever the caret is, and a deletion types nothing", () => {
  const text = "add all keys";
  for (let caret = 0; caret <= text.length; caret++) {
    const [head, tail] = [text.slice(0, caret), text.slice(caret)];
    for (const key of ["a", "d", " ", "é", "🙂"]) {
      assert.equal(typedText(text, head + key + tail), key);
      assert.equal(isReplaced(text, head + key + tail), false);
    }
    assert.equal(typedText(text, head + tail.slice(1)), "");
    assert.equal(isReplaced(text, head + tail.slice(1)), false);
  }
});

test("the first key replaces a text that is selected", () => {
  assert.equal(typedText("add all keys", "a"), "a");
  assert.ok(isReplaced("add all keys", "a"));
  assert.ok(isReplaced("add all keys", "pasted question"));
});
