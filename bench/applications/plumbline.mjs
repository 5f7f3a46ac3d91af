// Asks the built Plumbline about a checkout as an agent would: over MCP, with an empty cache.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const CLI = process.env.PLUMBLINE_CLI ?? path.join(import.meta.dirname, '../../dist/cli.js');
const PAGE_SIZE = 50;
const TIMEOUT_MS = 600_000;

/** A tool's own answer that it failed, as opposed to a broken connection. */
export class ToolFailure extends Error {
  constructor(tool, text) {
    super(`${tool}: ${text}`);
    this.text = text;
  }
}

/**
 * Gives `use` two functions. `(tool, input, field)` fetches every page of one list in a tool's answer, and
 * `(tool, input)` makes one call.
 */
export async function withPlumbline(checkout, use) {
  const cache = fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-bench-'));
  const client = new Client({ name: 'bench', version: '1' });
  try {
    const args = [CLI, 'serve', '--root', path.resolve(checkout)];
    const env = { ...process.env, PLUMBLINE_CACHE_DIR: cache };
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    await call(client, 'analyze_repository', {});
    return await use(
      (tool, input, field) => everyPage(client, tool, input, field),
      (tool, input) => call(client, tool, input),
    );
  } finally {
    await client.close();
    fs.rmSync(cache, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** The mean of numbers or the share of true values, to three places. */
export function meanOf(values) {
  return values.length === 0 ? 'n/a' : (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(3);
}

async function everyPage(client, tool, input, field) {
  const items = [];
  for (;;) {
    const { data, metadata } = await call(client, tool, { ...input, limit: PAGE_SIZE, offset: items.length });
    items.push(...data[field]);
    const total = metadata?.truncated?.find((list) => list.field === field)?.total ?? 0;
    if (data[field].length === 0 || items.length >= total) return items;
  }
}

async function call(client, name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: TIMEOUT_MS });
  if (isError) throw new ToolFailure(name, content[0].text);
  return JSON.parse(content[0].text);
}
