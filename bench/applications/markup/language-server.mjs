// A client of the Language Server Protocol that can only ask where a name is defined.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Gives `use` a function from a place, `{file, line, character}`, to the places of its definitions. */
export async function withLanguageServer(root, { command: [program, ...args], options }, use) {
  const server = spawn(program, args, { cwd: root, stdio: ['pipe', 'pipe', 'ignore'] });
  const { request, notify } = connect(server);
  const opened = new Set();
  async function definitionsAt({ file, line, character }) {
    const uri = pathToFileURL(path.join(root, file)).href;
    if (!opened.has(uri)) {
      const text = fs.readFileSync(path.join(root, file), 'utf8');
      notify('textDocument/didOpen', {
        textDocument: { uri, text, version: 1, languageId: path.extname(file).slice(1) },
      });
      opened.add(uri);
    }
    const found = await request('textDocument/definition', { textDocument: { uri }, position: { line, character } });
    return [found ?? []].flat().map((each) => ({
      file: path.relative(root, fileURLToPath(each.targetUri ?? each.uri)),
      ...(each.targetSelectionRange ?? each.range).start,
    }));
  }
  try {
    const rootUri = pathToFileURL(root).href;
    await request('initialize', { processId: process.pid, rootUri, capabilities: {}, initializationOptions: options });
    notify('initialized', {});
    return await use(definitionsAt);
  } finally {
    server.kill();
  }
}

function connect(server) {
  const waiting = new Map();
  let lastId = 0;
  function send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }
  onMessages(server.stdout, ({ id, method, result, error }) => {
    if (method && id !== undefined) send({ id, result: null });
    if (method) return;
    if (error) waiting.get(id).reject(new Error(error.message));
    else waiting.get(id).resolve(result);
    waiting.delete(id);
  });
  server.on('exit', () => waiting.forEach(({ reject }) => reject(new Error('The language server has exited.'))));
  return {
    notify: (method, params) => send({ method, params }),
    request: (method, params) =>
      new Promise((resolve, reject) => {
        waiting.set(++lastId, { resolve, reject });
        send({ id: lastId, method, params });
      }),
  };
}

function onMessages(stream, handle) {
  let buffer = Buffer.alloc(0);
  stream.on('data', (chunk) => {
    buffer = Buffer.concat([buffer, chunk]);
    for (let end; (end = buffer.indexOf('\r\n\r\n')) >= 0;) {
      const next = end + 4 + Number(/Content-Length: (\d+)/i.exec(buffer.toString('ascii', 0, end))[1]);
      if (buffer.length < next) return;
      handle(JSON.parse(buffer.toString('utf8', end + 4, next)));
      buffer = buffer.subarray(next);
    }
  });
}
