import assert from 'node:assert/strict';
import { readSource } from '../../../src/languages/read-source';
import { languageOf } from '../../../src/languages/registry';
import { MemoryGraph } from '../../support/graph';

const FILES = {
  'package.json': '{ "dependencies": { "@docusaurus/core": "3" } }',
  'src/ui.jsx': 'export function Chart() {}\nexport function total() {}',
  'src/theme/Tabs/index.jsx': 'export default function Tabs() {}',
  'src/Post.astro': '<slot />',
};
const FENCE = '```';

/** Each reference from a page as `line type name`, and each unknown site as `line ? name`. */
async function referencesOf(path: string, lines: string[]): Promise<string[]> {
  const { graph } = await MemoryGraph.of({ ...FILES, [path]: lines.join('\r\n') });
  assert.equal(graph.file(path)!.syntaxErrors, 0);
  const known = graph.referencesIn(path).filter(({ type }) => /^(calls|renders|imports)$/.test(type));
  return [
    ...known.map(({ line, type, target }) => `${line} ${type} ${target.split('::').at(-1)}`),
    ...graph.unknownsIn(path).map(({ line, name }) => `${line} ? ${name}`),
  ].sort((a, b) => parseInt(a) - parseInt(b) || a.localeCompare(b));
}

describe('MDX and Markdown pages', () => {
  for (const path of ['docs/a.mdx', 'docs/a.md']) {
    it(`resolves the code of ${path}, and nothing that it only shows`, async () => {
      const page = [
        '\uFEFF---',
        'title: {total()}',
        '---',
        "import { Chart, total } from '@site/src/ui';",
        'export const sums = [',
        '',
        '  total(),',
        '];',
        '',
        "# It's `<Chart />` or ``{total()} ` `` {#chart}",
        'You can',
        'import it. \\{total()} $x^{n}$ <https://example.com> a < b <!-- <Chart /> -->',
        '<Chart title="{total()}" label={`a ${total()}`}>',
        `  ${FENCE}jsx`,
        '  <Chart />',
        `  ${FENCE}`,
        "  {sums.map((sum) => <Chart key={sum}>Don't</Chart>)}",
        '</Chart>',
        `${FENCE}mdx-code-block`,
        "import Tabs from '@theme/Tabs';",
        FENCE,
        '<Tabs /><Provided />',
      ];
      assert.deepEqual(await referencesOf(path, page), [
        '4 imports src/ui.jsx',
        '7 calls total',
        '13 calls Chart',
        '13 calls total',
        '17 calls Chart',
        '20 imports src/theme/Tabs/index.jsx',
        '22 ? Provided',
        '22 calls Tabs',
      ]);
    });
  }

  it('reads a page with a script as a Vue component', async () => {
    const page = [
      '# `{{ total() }}` and <b>{{ total() }}',
      `${FENCE}vue`,
      '<script setup>total()</script>',
      FENCE,
      '::: v-pre',
      '{{ total() }}',
      ':::',
      '<script setup lang="ts">',
      "import { Chart, total } from '../src/ui';",
      'const text: string = `${total()}`;',
      '</script>',
      '<Chart :sum="total()" />',
    ];
    assert.deepEqual(await referencesOf('docs/a.md', page), [
      '1 calls total',
      '9 imports src/ui.jsx',
      '10 calls total',
      '12 calls Chart',
      '12 calls total',
    ]);
  });

  it("renders the layout that Astro's front matter names, and leaves the body alone", async () => {
    const page = ['---', "layout: '../Post.astro'", '---', '{total(} <Chart />'];
    assert.deepEqual(await referencesOf('src/pages/a.md', page), ['2 imports src/Post.astro', '2 renders Post']);
  });

  it('leaves a document that only shows code alone', () => {
    const documents = [
      `${FENCE}js\nimport X from 'x';\n\n<X />\n${FENCE}`,
      "~~~~\n~~~\nimport X from 'x';\n<X />\n~~~~",
      "Write import X from 'x' and then <X />.",
      "import X from 'x';\n\nThen write `<X />`.",
      "    import X from 'x';\n    <X />",
      `${FENCE}vue\n<script setup>\n</script>\n${FENCE}`,
      '<script src="a.js"></script>',
      '---\nlayout: post\n---\n',
    ];
    assert.deepEqual(
      documents.filter((text) => languageOf('README.md', text)),
      [],
    );
  });

  it('counts an error in an import or an attribute, but none in the braces of prose', async () => {
    const texts = ["import { a from 'a';", '<A b={1 +} />', 'A set {1 2} of {a: b}.'];
    const sources = await Promise.all(texts.map((text) => readSource('a.mdx', text)));
    assert.deepEqual(
      sources.map(({ facts }) => facts.syntaxErrors > 0),
      [true, true, false],
    );
  });
});
