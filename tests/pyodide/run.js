// Usage: node run.js PROJECT_ROOT WHEEL_DIRECTORY OUTPUT_FILE. Writes the result of scenarios.py under Pyodide.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const [projectRoot, wheelDirectory, outputFile] = argv.slice(2);
const pyodide = await loadPyodide();
for (const name of await readdir(wheelDirectory)) {
  const wheel = new Uint8Array(await readFile(join(wheelDirectory, name)));
  pyodide.unpackArchive(wheel, "wheel", { extractDir: "/packages" });
}
pyodide.mountNodeFS("/project", projectRoot);
const summary = pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/project", "/packages"]
from tests.pyodide.scenarios import summarise_lessons
summarise_lessons()
`);
await writeFile(outputFile, summary);
