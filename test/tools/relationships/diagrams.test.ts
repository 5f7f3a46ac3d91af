import assert from 'node:assert/strict';
import type { ToolData, ToolName } from '../../../src/tools/registry';
import { openEngine } from '../../support/engine';
import { useProjects } from '../../support/project';

const COUNT = 70;
/** Each function calls the two before it, and the hub. */
const FILES = Object.fromEntries([
  ['hub.py', 'def hub(): ...\n'],
  ...Array.from({ length: COUNT }, (_, n) => {
    const before = [n - 1, n - 2].filter((each) => each >= 0);
    const imports = before.map((each) => `from part${each}.code import step${each}\n`).join('');
    const calls = before.map((each) => `    step${each}()\n`).join('');
    return [
      `part${n}/code.py`,
      `from hub import hub\n${imports}def step${n}():\n    """Takes a step."""\n${calls}    hub()\n`,
    ];
  }),
]) as Record<string, string>;

const nameOf = (id: string) => id.replace(/^.*::/, '');

/** Reads a diagram back, and fails on a line that is neither a node nor an arrow between declared nodes. */
function drawn(diagram: string) {
  const [head, ...lines] = diagram.split('\n');
  assert.equal(head, 'graph LR');
  const labels = new Map(
    lines
      .flatMap((line) => [.../^ {2}(n\d+)\["([^"]+)"\]$/g[Symbol.matchAll](line)])
      .map(([, id, label]) => [id!, label!.replace('#42;', '*')]),
  );
  const arrows = lines.slice(labels.size).map((line) => {
    const [, from, to] = /^ {2}(n\d+) -\.?-+>(?:\|"[^"]+"\|)? (n\d+)$/.exec(line) ?? assert.fail(line);
    return [labels.get(from!), labels.get(to!)].join(' ');
  });
  return { nodes: [...labels.values()].sort(), arrows: arrows.sort() };
}

function expected(nodes: string[], arrows: string[][]) {
  return {
    nodes: [...new Set([...nodes, ...arrows.flat()].map(nameOf))].sort(),
    arrows: [...new Set(arrows.map((ends) => ends.map(nameOf).join(' ')))].sort(),
  };
}

describe('a diagram', () => {
  const project = useProjects();

  /** Pages through one list of a tool's answers, each of which must be within the bound. */
  async function pagesOf<Name extends ToolName>(tool: Name, input: object, field: keyof ToolData<Name>) {
    const { envelope } = await openEngine(project(FILES));
    const pages: ToolData<Name>[] = [];
    for (let offset = 0, total = 1; offset < total;) {
      const answer = await envelope(tool, { ...input, offset });
      assert.ok(Buffer.byteLength(JSON.stringify(answer)) <= 8192);
      pages.push(answer.data as ToolData<Name>);
      offset += (pages.at(-1)![field] as unknown[]).length;
      total = answer.metadata.truncated?.find((cut) => cut.field === field)?.total ?? 0;
    }
    return pages;
  }

  it('of a call graph has the nodes and edges of its page, and the pages have each of them once', async () => {
    const pages = await pagesOf('get_call_graph', { entry_point: 'hub', direction: 'callers' }, 'nodes');
    const seen = new Set<string>();
    for (const { nodes, edges, mermaid_diagram } of pages) {
      const arrows = edges.map(({ source, target }) => [source, target]);
      for (const { id } of nodes) seen.add(id);
      assert.ok(arrows.flat().every((id) => seen.has(id)));
      assert.deepEqual(
        drawn(mermaid_diagram),
        expected(
          nodes.map(({ id }) => id),
          arrows,
        ),
      );
    }
    assert.deepEqual(
      [pages.length > 1, seen.size, pages.flatMap(({ edges }) => edges).length],
      [true, COUNT + 1, 3 * COUNT - 3],
    );
  });

  it("of a file's relationships has the related files of its page", async () => {
    const pages = await pagesOf(
      'get_relationships',
      { filePath: 'part30/code.py', maxDepth: 10 },
      'related_components',
    );
    assert.ok(pages.length > 1);
    for (const { file: start, related_components, mermaid_diagram } of pages) {
      const arrows = related_components.map(({ file, via = start, direction }) =>
        direction === 'outgoing' ? [via, file] : [file, via],
      );
      assert.deepEqual(drawn(mermaid_diagram), expected([start], arrows));
    }
  });

  it('of a project map has the modules of its page, with the dependencies that they list', async () => {
    for (const { modules, mermaid_diagram } of await pagesOf('get_project_map', {}, 'modules')) {
      const arrows = modules.flatMap(({ path, dependencies }) => dependencies.map((to) => [path, to]));
      assert.deepEqual(
        drawn(mermaid_diagram),
        expected(
          modules.map(({ path }) => path),
          arrows,
        ),
      );
    }
  });

  it('of search results has those of its page, with their neighbours', async () => {
    for (const { results, mermaid_diagram } of await pagesOf(
      'query_code_with_context',
      { query: 'takes a step' },
      'results',
    )) {
      const arrows = results.flatMap(({ id, related_components }) =>
        related_components.map((each) => (each.relationship === 'callee' ? [id, each.id] : [each.id, id])),
      );
      assert.deepEqual(
        drawn(mermaid_diagram),
        expected(
          results.map(({ id }) => id),
          arrows,
        ),
      );
    }
  });
});
