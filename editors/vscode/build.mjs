// Bundles the extension, and packs it with its licences as build/vscode/cvarc-VERSION.vsix.
// package.json holds back vsce's cheerio, whose later versions fail on Debian 12's Node.js 18.

import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const SOURCE = dirname(fileURLToPath(import.meta.url));
const ROOT = join(SOURCE, "../..");
const OUTPUT = join(ROOT, "build/vscode");
const STAGE = join(OUTPUT, "extension");

/** @param {string[]} path */
function readJson(...path) {
    return JSON.parse(readFileSync(join(...path), "utf8"));
}

/** @param {string} folder An npm package's. */
function licenceOf(folder) {
    const { name, version } = readJson(folder, "package.json");
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file)
        throw new Error(`${name} is bundled, but has no licence file`);
    return `==== ${name} ${version} ====\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

/** From the lock file and not from the bundler, which cannot see what a library has bundled itself. */
function bundledLicences() {
    const { packages } = readJson(SOURCE, "package-lock.json");
    const shipped = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
    return shipped.map((folder) => licenceOf(join(SOURCE, folder))).join("\n");
}

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(STAGE, { recursive: true });
await build({
    absWorkingDir: SOURCE,
    entryPoints: ["src/extension.mjs"],
    outfile: join(STAGE, "extension.js"),
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
});
writeFileSync(join(STAGE, "THIRD-PARTY-LICENSES.txt"), bundledLicences());
copyFileSync(join(ROOT, "LICENSE"), join(STAGE, "LICENSE"));
for (const name of ["package.json", "grammar.json", "language.json", "README.md"])
    copyFileSync(join(SOURCE, name), join(STAGE, name));
await createVSIX({
    cwd: STAGE,
    packagePath: join(OUTPUT, `cvarc-${readJson(SOURCE, "package.json").version}.vsix`),
    dependencies: false,
    allowMissingRepository: true,
});
