// node bench/changes/racing-saves.mjs [ROUNDS] [CLI]: a second process saves a file just as Plumbline writes it. Build first.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const FILES = { 'a.py': 'def old():\n    return 1\n', 'b.py': 'from a import old\n\nold()\n' };
const TARGET = { file_path: 'a.py', target_type: 'function', target_name: 'old' };
const EDITS = {
  update_symbol: { ...TARGET, new_code: 'def old():\n    return 2' },
  rename_symbol: { ...TARGET, new_name: 'fresh' },
};
/** Each prepares a save before the edit begins, and gives the function that carries it out. */
const SAVES = {
  'in place': (file, text) => () => fs.writeFileSync(file, text),
  'by rename'(file, text) {
    const temporary = path.join(file, '..', '..', 'save');
    fs.writeFileSync(temporary, text);
    return () => fs.renameSync(temporary, file);
  },
  'open descriptor'(file, text) {
    const descriptor = fs.openSync(file, 'r+');
    return () => (fs.writeSync(descriptor, text, 0), fs.closeSync(descriptor));
  },
};
/** The delay grows by this factor after a save that came too early, and shrinks after one that came too late. */
const AIM_FACTOR = 1.3;
const GIVE_UP_MS = 10_000;

if (process.send) process.on('message', saveOnCue);
else
  await measure(Number(process.argv[2] ?? 100), process.argv[3] ?? path.join(import.meta.dirname, '../../dist/cli.js'));

/** The cue is a staged file that has been given its mode, which is the last step before the files are replaced. */
function saveOnCue({ kind, root, file, text, delayMs }) {
  const save = SAVES[kind](file, text);
  const isStaged = (name) =>
    name.endsWith('.tmp') && fs.statSync(path.join(root, name), { throwIfNoEntry: false })?.mode & 0o044;
  process.send('ready', () => {
    const giveUp = performance.now() + GIVE_UP_MS;
    const isEdited = () => !/old\(\):\n {4}return 1/.test(textOf(path.join(root, 'a.py')));
    while (!fs.readdirSync(root).some(isStaged) && !isEdited() && performance.now() < giveUp);
    for (const due = performance.now() + delayMs; performance.now() < due;);
    save();
    process.send('saved');
  });
}

async function measure(rounds, cli) {
  const saver = fork(import.meta.filename);
  const rows = [];
  for (const tool of Object.keys(EDITS)) {
    for (const kind of Object.keys(SAVES)) {
      for (const links of [1, 2])
        rows.push({ tool, kind, links, ...(await race({ saver, cli, rounds, tool, kind, links })) });
    }
  }
  saver.disconnect();
  console.table(rows);
}

async function race({ saver, cli, rounds, tool, kind, links }) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-bench-')));
  const root = path.join(scratch, 'project');
  const file = path.join(root, 'a.py');
  fs.mkdirSync(root);
  const client = new Client({ name: 'bench', version: '1' });
  const env = { PLUMBLINE_CACHE_DIR: process.env.PLUMBLINE_CACHE_DIR ?? path.join(scratch, 'cache') };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [cli, 'serve', '--root', root], env }),
  );
  const call = async (name, input) => JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);

  const counts = { refused: 0, 'in the file': 0, 'in a named copy': 0, lost: 0 };
  let delayMs = 0.2;
  for (let round = 0; round < rounds; round++) {
    for (const each of [file, path.join(scratch, 'link')]) fs.rmSync(each, { force: true });
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(path.join(root, name), text, { mode: 0o644 });
    if (links > 1) fs.linkSync(file, path.join(scratch, 'link'));
    const text = `${FILES['a.py']}# save ${round}\n`;
    saver.send({ kind, root, file, text, delayMs });
    await once(saver, 'message');
    const [answer] = await Promise.all([call(tool, EDITS[tool]), once(saver, 'message')]);
    if (answer.error && answer.error.code !== 'CONFLICT') throw new Error(answer.error.message);

    const copies = copiesNamedBy(await call('help', {}));
    const holdsSave = (each) => textOf(each) === text;
    counts[holdsSave(file) ? 'in the file' : copies.some(holdsSave) ? 'in a named copy' : 'lost']++;
    for (const copy of copies) fs.rmSync(copy);
    if (answer.error) counts.refused++;
    delayMs *= answer.error ? AIM_FACTOR : 1 / AIM_FACTOR;
  }
  await client.close();
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  return counts;
}

function copiesNamedBy({ metadata }) {
  return (metadata.warnings ?? []).flatMap((warning) => / is kept as (.+)\. Merge/.exec(warning)?.[1] ?? []);
}

function textOf(file) {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
