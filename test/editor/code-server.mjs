// Runs the suite in code-server, which is VS Code with its window in a browser.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { pathToFileURL } from 'node:url';
import envPaths from 'env-paths';
import { openBrowser } from './chromium.mjs';
import { findOnPath } from './programs.mjs';
import { writeProfile } from './settings.mjs';

const VERSION = '4.114.0';
/** The suite starts each message of its report with this. */
const REPORT_MARK = '[suite]';
/** These only end a run that hangs, so they allow for a very busy machine. */
const START_TIMEOUT_MS = 3 * 60_000;
const SUITE_TIMEOUT_MS = 15 * 60_000;

const prefix = path.join(envPaths('plumbline-test', { suffix: '' }).cache, `code-server-${VERSION}`);
const installed = path.join(prefix, 'installed');

/** The Node that came with the pinned version, if that is installed. */
export function editorsNode() {
  return fs.existsSync(installed) ? `${prefix}/bin/node` : undefined;
}

/** The command that starts code-server, as a list. The pinned version is preferred, and installed if need be. */
export function findCodeServer() {
  if (!fs.existsSync(installed) && findOnPath('micromamba')) {
    console.log(`Installing code-server ${VERSION} into ${prefix}…`);
    fs.rmSync(prefix, { recursive: true, force: true });
    const source = ['--override-channels', '-c', 'conda-forge', `code-server=${VERSION}`];
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, ...source], { stdio: 'inherit' });
    fs.writeFileSync(installed, '');
  }
  // The package's own wrapper script would take whichever Node is on PATH.
  if (fs.existsSync(installed)) return [editorsNode(), `${prefix}/share/code-server/out/node/entry.js`];
  const onPath = findOnPath('code-server');
  return onPath && [onPath];
}

export async function runInCodeServer(command, { scratch, extension, suite, workspace, env }) {
  const server = await startCodeServer(command, { scratch, env });
  try {
    const { browser, page } = await openBrowser(server.origin);
    try {
      const remote = (file) => `vscode-remote://${new URL(server.origin).host}${pathToFileURL(file).pathname}`;
      const payload = JSON.stringify([
        ['extensionDevelopmentPath', remote(extension)],
        ['extensionTestsPath', remote(suite)],
      ]);
      const url = `${server.origin}/?${new URLSearchParams({ workspace, payload })}`;
      await showSuite(page, url, path.join(scratch, 'window.log'));
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}

/** Starts code-server on a free port of the loopback interface, with all its state in `scratch`. */
export async function startCodeServer([program, ...entry], { scratch, env, settings, extensions = [], asksForTrust }) {
  const home = path.join(scratch, 'home');
  fs.mkdirSync(home, { recursive: true });
  const config = path.join(scratch, 'code-server.yaml');
  fs.writeFileSync(config, 'auth: none\nbind-addr: 127.0.0.1:0\n');
  const args = [...entry, `--config=${config}`, ...writeProfile(scratch, settings)];
  // PORT and CODE_SERVER_HOST would override the address above. The scratch home keeps the user's own untouched.
  const ownEnv = {
    ...process.env,
    ...env,
    HOME: home,
    EXTENSIONS_GALLERY: '{}',
    PORT: undefined,
    CODE_SERVER_HOST: undefined,
  };
  for (const vsix of extensions)
    execFileSync(program, [...args, `--install-extension=${vsix}`], { env: ownEnv, stdio: 'pipe' });

  const disabled = ['telemetry', 'update-check', 'proxy', ...(asksForTrust ? [] : ['workspace-trust'])];
  const server = spawn(program, [...args, ...disabled.map((name) => `--disable-${name}`)], {
    env: ownEnv,
    stdio: ['ignore', 'pipe', 'pipe'],
    // A process group of its own, so that its extension hosts can be stopped with it.
    detached: true,
  });
  const log = fs.createWriteStream(path.join(scratch, 'code-server.log'));
  for (const output of [server.stdout, server.stderr]) output.pipe(log, { end: false });

  const exited = once(server, 'exit');
  const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const stop = async () => {
    kill();
    await exited;
  };

  const listening = new Promise((resolve, reject) => {
    readline.createInterface(server.stdout).on('line', (line) => {
      const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (origin) resolve(origin);
    });
    exited.then(() => reject(new Error('code-server stopped at its start. See code-server.log.')), reject);
    failAfter(START_TIMEOUT_MS, 'code-server did not start', reject);
  });
  try {
    return { origin: await listening, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Opens the window that runs the suite, prints its report, and returns when the extension host is done. */
async function showSuite(page, url, logFile) {
  let finish;
  const finished = new Promise((resolve, reject) => {
    finish = resolve;
    page.on('crash', () => reject(new Error('The browser crashed.')));
    failAfter(SUITE_TIMEOUT_MS, 'The suite did not finish', reject);
  });
  await page.exposeFunction('codeAutomationLog', (type, args) => {
    const text = args.join(' ');
    // The window's own messages, such as of the missing network, would bury the suite's report.
    if (text.startsWith(REPORT_MARK)) console.log(text.slice(REPORT_MARK.length));
    else fs.appendFileSync(logFile, `${type}: ${text}\n`);
  });
  await page.exposeFunction('codeAutomationExit', finish);
  await Promise.all([page.goto(url, { timeout: START_TIMEOUT_MS }), finished]);
}

function failAfter(milliseconds, message, reject) {
  setTimeout(() => reject(new Error(`${message} within ${milliseconds / 60_000} minutes.`)), milliseconds).unref();
}
