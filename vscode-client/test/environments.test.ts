/** Installing with real venv and pip, offline, from tiny wheels that stand for the real ones. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { Environments } from "../src/environments";
import { findPythons } from "../src/pythons";
import { Runner } from "../src/runner";
import { which } from "./editor";

const home = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "sencs-install-")));
after(() => fs.rmSync(home, { recursive: true }));

const runner = new Runner(home, () => undefined);
const PYTHON = which("python3");
const PIP_FOLDER = execFileSync(PYTHON, ["-c", "import pip; print(pip.__path__[0], end='')"]);
process.env.PIP_NO_INDEX = "1";
delete process.env.PIP_FIND_LINKS;
delete process.env.PIP_CONFIG_FILE;
delete process.env.PYTHONPATH;

function write(name: string, text: string): string {
  const file = path.join(home, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode: 0o700 });
  return file;
}

function wheel(folder: string, name: string, code: string, requires = ""): string {
  const info = `${name}-1.0.dist-info`;
  const metadata = `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n${requires}`;
  write(`${folder}/${name}.py`, code);
  write(`${folder}/${info}/METADATA`, metadata);
  write(`${folder}/${info}/WHEEL`, "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n");
  write(`${folder}/${info}/RECORD`, "");
  write(`${folder}/${info}/entry_points.txt`, `[console_scripts]\n${name} = ${name}:main\n`);
  const file = path.join(home, folder, `${name}-1.0-py3-none-any.whl`);
  const cwd = path.dirname(file);
  execFileSync(PYTHON, ["-m", "zipfile", "-c", file, `${name}.py`, info], { cwd });
  return file;
}

const SENCS = wheel(
  "ours",
  "sencs",
  "def main(): print('sencs 1.0')",
  "Requires-Dist: onnxruntime",
);

/**
 * A Python whose pip finds an onnxruntime with this code, or none. It borrows pip to save time.
 * With `redirect` it acts as the Microsoft Store's does, which alone sees its files where it put them.
 */
function python(version: string, onnxruntime?: string, redirect = "") {
  if (onnxruntime !== undefined) wheel(version, "onnxruntime", onnxruntime);
  const script = `#!/bin/sh
    [ "$2" = -c ] && exec '${PYTHON}' -I -c "$3" "${redirect}$4"
    '${PYTHON}' -m venv --without-pip "${redirect}$4" && cd "${redirect}$4" || exit
    ln -s '${PIP_FOLDER.toString()}' lib/python*/site-packages/
    printf '[install]\\nfind-links = ${home}/${version}\\n' > pip.conf`;
  return { version, executable: write(`${version}/python`, script) };
}

const GOOD = python("3.12", "");
const NO_WHEEL = python("3.14");
const NO_RUNTIME = python("3.13", "raise ImportError('DLL load failed while importing')");
const UNWATCHED = { report: () => undefined, signal: new AbortController().signal };

function environments() {
  const folder = fs.mkdtempSync(path.join(home, "environments-"));
  const all = new Environments(folder, "1.0", runner);
  const version = async () => runner.probe((await all.program()) ?? "", ["--version"]);
  return { all, version, size: () => fs.readdirSync(folder).length };
}

test("a Python with no onnxruntime gives way to the next", async () => {
  const { all, version, size } = environments();
  await all.install(SENCS, [NO_WHEEL, GOOD], UNWATCHED);
  assert.equal(await version(), "sencs 1.0");
  assert.equal(size(), 1);
});

test("if no Python will do, the message gives the cause for each", async () => {
  const { all, size } = environments();
  await assert.rejects(
    all.install(SENCS, [NO_WHEEL, NO_RUNTIME], UNWATCHED),
    /Python 3.14 has no build of onnxruntime .* Python 3.13 cannot load onnxruntime, .*Visual C\+\+/,
  );
  assert.equal(size(), 0);
});

test("an environment that the Store's Python redirects is found", async () => {
  const { all, version } = environments();
  await all.install(SENCS, [python("3.11", "", path.join(home, "LocalCache"))], UNWATCHED);
  assert.match((await all.program()) ?? "", /LocalCache/);
  assert.equal(await version(), "sencs 1.0");
});

test("an installation stays until a newer one works, and old ones do not pile up", async () => {
  const { all, size } = environments();
  await all.install(SENCS, [GOOD], UNWATCHED);
  const first = await all.program();

  const cancel = new AbortController();
  const report = (step: string) => {
    if (step === "checking") cancel.abort();
  };
  await assert.rejects(all.install(SENCS, [GOOD, GOOD], { report, signal: cancel.signal }));
  assert.equal(await all.program(), first);
  assert.equal(size(), 1);

  await all.install(SENCS, [GOOD], UNWATCHED);
  assert.notEqual(await all.program(), first);
  await all.install(SENCS, [GOOD], UNWATCHED);
  assert.equal(size(), 2);
});

test("one Python under several names is tried once", async (context) => {
  for (const name of ["python3", "python", "python3.12"]) {
    write(`bin/${name}`, `#!/bin/sh\nexec '${PYTHON}' "$@"\n`);
  }
  write(
    "bin/python3.14",
    `#!/bin/sh\necho '{"executable": "other", "version": "3.14.0", "build": "b"}'`,
  );
  const { PATH } = process.env;
  context.after(() => (process.env.PATH = PATH));
  process.env.PATH = path.join(home, "bin");
  const pythons = await findPythons(runner);
  assert.deepEqual(
    pythons.map(({ executable }) => executable),
    [PYTHON, "other"],
  );
});
