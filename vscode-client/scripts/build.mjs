// Fills dist/ with all that the .vsix carries: the bundle, its licences and the server's wheel.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { build } from "esbuild";

fs.rmSync("dist", { recursive: true, force: true });
fs.copyFileSync("../LICENSE", "LICENSE");

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  mainFields: ["module", "main"], // jsonc-parser's "main" is a UMD module, which cannot be bundled
});

const bundled = Object.keys(metafile.inputs).flatMap(
  (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
const notices = [...new Set(bundled)].map((folder) => {
  const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
});
fs.writeFileSync("dist/third-party-licences.txt", notices.join("\n\n"));

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".."], {
  stdio: "inherit",
});

const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
if (!fs.existsSync(`dist/sencs-${version}-py3-none-any.whl`)) {
  throw new Error(`The wheel's version must be the extension's, ${version}.`);
}
