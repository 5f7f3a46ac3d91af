// The frameworks' own checkers. Each has two functions of a project's root, which ask nothing of Plumbline:
// - `errors` gives `{file, line, code, message}` for each error.
// - `usedByMarkup` gives `{file, line, name, kind, owner?}` for each declaration that markup uses. `kind` is a
//   `target_type` of `rename_symbol`.
//
// Programs are taken from the project's `node_modules`, or else from that of the folder that TOOLS names.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { usedDeclarations } from './used-declarations.mjs';

export const CHECKERS = {
  'vue-tsc': {
    errors: (root) => compilerErrors(run(root, 'vue-tsc', ['--noEmit', '--pretty', 'false'])),
    usedByMarkup: (root) =>
      usedDeclarations(root, 'vue', {
        command: [installed(root, '.bin/typescript-language-server'), '--stdio'],
        options: {
          disableAutomaticTypingAcquisition: true,
          tsserver: { path: installed(root, 'typescript/lib'), useSyntaxServer: 'never' },
          plugins: [
            { name: '@vue/typescript-plugin', location: installed(root, '@vue/typescript-plugin'), languages: ['vue'] },
          ],
        },
      }),
  },
  'svelte-check': {
    errors: (root) => svelteErrors(run(root, 'svelte-check', ['--output', 'machine-verbose'])),
    usedByMarkup: (root) =>
      usedDeclarations(root, 'svelte', { command: [installed(root, '.bin/svelteserver'), '--stdio'] }),
  },
  'astro-check': {
    errors: (root) => astroErrors(run(root, 'astro', ['check', '--minimumSeverity', 'error'])),
    usedByMarkup: (root) =>
      usedDeclarations(root, 'astro', {
        command: [installed(root, '.bin/astro-ls'), '--stdio'],
        options: { typescript: { tsdk: installed(root, 'typescript/lib') } },
      }),
  },
  ngc: {
    errors: (root) => askAngular(root, 'errors'),
    usedByMarkup: (root) =>
      [...new Map(askAngular(root, 'uses').map(({ target }) => [JSON.stringify(target), target])).values()].filter(
        ({ kind }) => kind,
      ),
  },
};

/** Reads the lines of `tsc --pretty false`. An error without a place means that the project was not checked. */
function compilerErrors({ stdout, stderr, status }) {
  const errors = [...stdout.matchAll(/^(\S.*?)\((\d+),\d+\): error (\w+): (.*)/gm)];
  if (status !== 0 && errors.length === 0) throw new Error(`The checker has failed: ${stdout}${stderr}`);
  return errors.map(([, file, line, code, message]) => ({ file, line: Number(line), code, message }));
}

function svelteErrors({ stdout, stderr }) {
  if (!/^\d+ COMPLETED /m.test(stdout)) throw new Error(`The checker has failed: ${stdout}${stderr}`);
  return [...stdout.matchAll(/^\d+ (\{.*)/gm)]
    .map(([, json]) => JSON.parse(json))
    .filter(({ type }) => type === 'ERROR')
    .map(({ filename, start, code, message }) => ({ file: filename, line: start.line + 1, code, message }));
}

function astroErrors({ stdout, stderr }) {
  const report = stripVTControlCharacters(stdout);
  if (!/^Result \(/m.test(report)) throw new Error(`The checker has failed: ${stdout}${stderr}`);
  const errors = [...report.matchAll(/^(\S.*?):(\d+):\d+ - error ([^:]*): (.*)/gm)];
  return errors.map(([, file, line, code, message]) => ({ file, line: Number(line), code, message }));
}

/** The compiler runs in a process of its own, since it holds on to what it has read. */
function askAngular(root, question) {
  const script = fileURLToPath(new URL('angular-compiler.mjs', import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, [script, question], { cwd: root, encoding: 'utf8', maxBuffer: Infinity }),
  );
}

function run(root, program, args) {
  return spawnSync(installed(root, `.bin/${program}`), args, { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
}

function installed(root, name) {
  const places = [root, process.env.TOOLS ?? root].map((folder) => path.resolve(folder, 'node_modules', name));
  const found = places.find((place) => fs.existsSync(place));
  if (!found) throw new Error(`${name} is installed neither in the checkout nor in TOOLS.`);
  return found;
}
