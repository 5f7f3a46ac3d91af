// Collects small workspaces in every language as seeds for fuzzing. They are read from the template literals in the
// tests of the languages and of the security scan.
import fs from 'node:fs';
import { shippedFile } from '../../src/base/installation';
import { languageOf } from '../../src/languages/registry';
import { filesOf } from './graph';
import { notebook } from './notebooks';

const FOLDERS = ['test/languages', 'test/security'];
const TEMPLATE = /`(?:\$\{[A-Z]+\})?(\n +\/\/- (?:[^`\\]|\\.)*)`/gs;

const PAGE = `---
title: Sums
---
import { Chart, total } from './ui';

# It's \`<Chart />\` {total()}

<Chart label={\`a \${total()}\`}>{[1].map((sum) => <b key={sum}>Don't</b>)}</Chart>
`;

/** The languages whose tests build their files in code. */
const FURTHER_SAMPLES: Record<string, string>[] = [
  { 'ui.jsx': 'export function Chart() {}\nexport function total() {}', 'a.mdx': PAGE, 'b.md': PAGE },
  {
    'data.py': 'def load(): ...',
    'a.ipynb': notebook('from data import load\n%time load()', 'def f():\n    load("a")'),
  },
];

/** The workspaces that have at least one file in the language. */
export function samplesOf(language: string) {
  const tests = FOLDERS.map(shippedFile).flatMap((folder) =>
    fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.test.ts'))
      .sort()
      .map((name) => fs.readFileSync(`${folder}/${name}`, 'utf8')),
  );
  const written = tests
    .flatMap((test) => [...test.matchAll(TEMPLATE)])
    .map(([, text]) => filesOf(text.replace(/\\([`$\\])/g, '$1')));
  return [...written, ...FURTHER_SAMPLES].filter((files) =>
    Object.entries(files).some(([file, text]) =>
      [languageOf(file), languageOf(file, text)].some((each) => each?.id === language),
    ),
  );
}
