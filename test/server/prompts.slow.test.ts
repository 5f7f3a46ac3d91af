import assert from 'node:assert/strict';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { PROMPTS } from '../../src/server/prompts';
import { TOOLS } from '../../src/tools/registry';
import { startServer } from '../support/http';
import { serve } from '../support/product';
import { SHOP, useProjects } from '../support/project';

const ALL = ['explore', 'change_safely', 'review'];

const textOf = async (client: Client, name: string, given = {}) =>
  (await client.getPrompt({ name, arguments: given })).messages[0].content.text as string;
const toolsIn = (text: string) => TOOLS.map(({ name }) => name).filter((name) => text.split(/\W/).includes(name));

/** Checks every call that a prompt shows against the client's own list of tools. Gives the tools that each names. */
async function checkedPrompts(client: Client) {
  const schemas = new Map((await client.listTools()).tools.map(({ name, inputSchema }) => [name, inputSchema]));
  const lacking = (text: string) => toolsIn(text).filter((tool) => !schemas.has(tool));
  assert.deepEqual(lacking(client.getInstructions()!), []);
  const named: Record<string, string[]> = {};
  for (const { name } of (await client.listPrompts()).prompts) {
    const text = await textOf(client, name);
    assert.deepEqual(lacking(text), [], name);
    for (const [call] of text.matchAll(/`\w+\([^`]*`/g)) {
      const [tool, ...parameters] = call.match(/\w+/g)!;
      const { properties, required = [] } = schemas.get(tool) ?? assert.fail(`${call} is no tool`);
      const unknown = parameters.filter((each) => !(each in properties!));
      const missing = required.filter((each) => !parameters.includes(each));
      assert.deepEqual({ unknown, missing }, { unknown: [], missing: [] }, call);
    }
    named[name] = toolsIn(text);
  }
  return named;
}

describe('MCP prompts', () => {
  const project = useProjects();

  it('name only tools and parameters that exist, and lose no step with the default tools', async () => {
    const { client } = await serve(project(SHOP));
    assert.deepEqual(Object.keys(await checkedPrompts(client)), ALL);
    for (const { name, steps } of PROMPTS)
      assert.equal((await textOf(client, name)).match(/^\d+\. /gm)!.length, steps.length, name);
  });

  for (const path of ['/mcp', '/sse']) {
    it(`are cut down to the tools of a small, read-only server at ${path}`, async () => {
      const server = await startServer(project(SHOP), { tools: 'core', readOnly: true });
      assert.deepEqual(await checkedPrompts((await server.mcp(path)).client), {
        explore: ['explore', 'query_code', 'get_file_context', 'get_symbol_references', 'extract_code'],
        change_safely: ['explore', 'get_blast_radius', 'start_controlled_change', 'finish_controlled_change'],
        review: ['get_symbol_references', 'get_blast_radius'],
      });
    });
  }

  it('are withheld, with the cause, where they could not be followed', async () => {
    const shop = project(SHOP);
    const small = (await serve(shop, ['--tools', 'query_code'])).client;
    assert.deepEqual(await checkedPrompts(small), { explore: ['query_code'] });
    await assert.rejects(textOf(small, 'review'), /needs analyze_changed_paths or get_blast_radius in --tools/);

    const untrusted = (await serve(shop, [], { PLUMBLINE_TRUSTED: '0' })).client;
    assert.deepEqual(Object.keys(await checkedPrompts(untrusted)), ['explore']);
    await assert.rejects(textOf(untrusted, 'change_safely'), /the workspace is not trusted/);
  });

  it("take the person's words as text, an empty argument as none, and refuse what they do not know", async () => {
    const { client } = await serve(project(SHOP));
    const opening = async (name: string, given: object) =>
      (await textOf(client, name, given)).split("\n\nUse Plumbline's tools")[0];
    assert.deepEqual(
      [
        await opening('explore', { question: 'Who calls `größe(x)`?' }),
        await opening('change_safely', { change: 'Round the tax.', files: 'src/tax.ts' }),
        await opening('review', { base: ' main ' }),
        await opening('review', { base: '' }),
      ],
      [
        "Answer this about the workspace's code:\n\nWho calls `größe(x)`?",
        'Make this change:\n\nRound the tax.\n\nKeep to these files, and ask before you touch others: src/tax.ts',
        'Review the changes in the working tree. Pass "main" as `git_diff_ref`.',
        'Review the changes in the working tree. Pass "HEAD" as `git_diff_ref`.',
      ],
    );
    await assert.rejects(textOf(client, 'reveiw'), { code: -32602, message: /has explore, change_safely, review/ });
    await assert.rejects(textOf(client, 'review', { ref: 'main' }), /no argument "ref". It takes base/);
  });
});
