// node bench/extension-host.mjs CHECKOUT FILE [RUNS]: how long the editor's extension host stalls while a folder is indexed.
// The packed extension runs in code-server beside a probe, which notes each late tick of a timer. Linux only.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openWindow, pack } from '../test/editor/browser/window.mjs';

const TICK_MS = 5;
const INDEXING_TIMEOUT_MS = 20 * 60_000;

/** The kernel says how long the thread ran, which tells its own work from its wait for a busy core. */
const PROBE = `
const fs = require('node:fs');
const ran = () => Number(fs.readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[0]) / 1e6;
exports.activate = () => {
  let last = { at: Date.now(), ran: ran() };
  setInterval(() => {
    const now = { at: Date.now(), ran: ran() };
    const stall = { at: last.at, clock: now.at - last.at - ${TICK_MS}, cpu: Math.round(now.ran - last.ran) };
    if (stall.clock > ${TICK_MS}) fs.appendFileSync(process.env.PROBE_LOG, JSON.stringify(stall) + '\\n');
    last = now;
  }, ${TICK_MS});
};`;

const [checkout, file, runs = 3] = process.argv.slice(2);
if (!file) {
  console.error('Usage: node bench/extension-host.mjs CHECKOUT FILE [RUNS]');
  process.exit(2);
}
const rows = [];
for (let run = 1; run <= Number(runs); run++) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-bench-')));
  for (const row of await measure(scratch)) rows.push({ run, ...row });
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 20, retryDelay: 500 });
}
console.table(rows);

async function measure(scratch) {
  const log = path.join(scratch, 'stalls.jsonl');
  const options = { scratch, env: { PROBE_LOG: log }, others: [await packProbe(scratch)] };
  const editor = await openWindow(path.resolve(checkout), options);
  const phases = [];
  async function phase(name, work) {
    const start = phases.at(-1)?.end ?? Date.now();
    await work();
    phases.push({ name, start, end: Date.now() });
  }
  try {
    await phase('extensions load', () => editor.status.waitFor());
    await phase('indexing', async () => {
      await editor.run('Plumbline: Show Relationships');
      await editor.open(file);
      editor.page.setDefaultTimeout(INDEXING_TIMEOUT_MS);
      await editor.indexed();
    });
    await phase('views and graph fill', async () => {
      await editor.view('Triage').getByText('Hotspots').waitFor();
      await editor.view('Relationships').getByText('Callers').first().waitFor();
      await editor.run('Plumbline: Show Graph');
      await editor.graph.locator('.card').first().waitFor();
    });
  } finally {
    await editor.close();
  }
  const stalls = fs.readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  return phases.map(({ name, start, end }) => {
    const own = stalls.filter(({ at }) => start <= at && at < end);
    const longest = (field) => Math.max(0, ...own.map((stall) => stall[field]));
    return {
      phase: name,
      seconds: Math.round((end - start) / 1000),
      'longest ms': longest('clock'),
      'most CPU ms': longest('cpu'),
    };
  });
}

function packProbe(scratch) {
  const folder = path.join(scratch, 'probe');
  const identity = { name: 'probe', publisher: 'plumbline', version: '1.0.0', engines: { vscode: '^1.101.0' } };
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'probe.js'), PROBE);
  fs.writeFileSync(
    path.join(folder, 'package.json'),
    JSON.stringify({ ...identity, main: 'probe.js', activationEvents: ['*'] }),
  );
  return pack(folder, path.join(scratch, 'probe.vsix'));
}
