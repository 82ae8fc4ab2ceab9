import assert from "node:assert/strict";
import { test } from "node:test";
import { serialise, toCellPosition, toFilePosition } from "../src/ipynb";

const SOURCES = ["# Title", "", 'print("a\\tb")\n\n\tdef café(): pass\r\nx = "\\\\"', "last = 1\n"];

test("every place in a cell survives the trip to the file and back", () => {
  const text = serialise(
    SOURCES.map((source, cell) => ({ source, code: cell > 0, language: "python" })),
  );
  for (const [cell, source] of SOURCES.entries()) {
    for (const [line, row] of source.split("\n").entries()) {
      for (let character = 0; character < row.length; character++) {
        const place = { cell, line, character };
        assert.deepEqual(toCellPosition(text, toFilePosition(text, place)), place);
      }
    }
  }
});

test("a notebook on one line, with a source that is one string", () => {
  const text = JSON.stringify({
    cells: [{ source: [] }, { source: 'x = "1"\n\ndef name(): pass' }],
  });
  const place = toCellPosition(text, { line: 0, character: text.indexOf("name") });
  assert.deepEqual(place, { cell: 1, line: 2, character: 4 });
});

test("a file that has changed since it was indexed still gives a place", () => {
  for (const text of ["", "not json", '{"cells": [{"source": ["\\u00e9"]}]}']) {
    for (let character = 0; character < 40; character++) {
      assert.equal(toCellPosition(text, { line: 0, character }).cell, 0);
    }
  }
});
