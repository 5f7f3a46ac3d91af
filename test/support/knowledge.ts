// An engine with the short ways that tests of the memory need.
import fs from 'node:fs';
import { findAct } from '../../src/tools/acts';
import { callTool } from '../../src/tools/call';
import { dataOf } from '../../src/tools/envelope';
import { openEngine } from './engine';
import type { Project } from './project';

export const TAX = { 'src/tax.py': 'def rate():\n    return 0.2\n\ndef total(net):\n    return net * (1 + rate())\n' };
export const LAW = 'The rate is fixed by law; ask finance before changing it.';

export async function openMemory(project: Project) {
  const opened = await openEngine(project);
  const { engine, call } = opened;
  const records = async (input = {}) => (await call('query_memory', { limit: 100, ...input })).records;
  return {
    ...opened,
    project,
    records,
    record: async (text: string, more = {}) => (await call('record_memory', { text, ...more })).id,
    texts: async (input = {}) => (await records(input)).map(({ text }) => text),
    /** As the editor and `plumbline memory` do. */
    async act(name: string, input: object, session = {}) {
      return dataOf(await callTool(name, input, { engine, session, signal: new AbortController().signal }, findAct));
    },
    /** Changes files, deleting those that are null, and has the index take that in. */
    async change(files: Record<string, string | null>) {
      for (const [file, text] of Object.entries(files)) {
        if (text === null) project.remove(file);
        else project.write({ [file]: text });
      }
      await engine.indexer.update(['', ...Object.keys(files)], 'content');
    },
    file: (id: string) => fs.readFileSync(project.path(`.plumbline/memory/${id}.md`), 'utf8'),
    ids: () => fs.readdirSync(project.path('.plumbline/memory')).flatMap((name) => /^(.*)\.md$/.exec(name)?.[1] ?? []),
  };
}
