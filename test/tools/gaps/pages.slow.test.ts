import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openEngine } from '../../support/engine';
import { filesOf } from '../../support/graph';
import { useProjects } from '../../support/project';

const SITE = filesOf(`
  //- package.json
  { "private": true, "dependencies": { "astro": "5" } }
  //- src/lib.ts
  export function niceDate() { return ''; }
  export function forDocs() { return ''; }
  export function openMenu() {}
  export function unusedHelper() { return ''; }
  //- src/lib.test.ts
  import { forDocs } from './lib';
  test('docs', () => forDocs());
  //- src/Card.astro
  ---
  interface Props { heading: string; wide?: boolean }
  const { heading, wide } = Astro.props;
  ---
  <h2 class:list={{ wide }}>{heading} Out of stock</h2>
  //- src/Post.astro
  <b x-on:click="openMenu()"><slot /></b>
  //- src/Unused.astro
  <p />
  //- src/pages/index.astro
  ---
  import Card from '../Card.astro';
  import { niceDate } from '../lib';
  const heading = niceDate();
  ---
  <Card {heading} />
  {[1].map((heading) => <Card {heading} wide>{niceDate()} niceDate</Card>)}
  //- src/pages/guide.mdx
  import Card from '../Card.astro';
  import { forDocs, niceDate } from '../lib';

  Some prose about \`niceDate()\` and unusedHelper.

  <Card heading={niceDate()}>{forDocs()}</Card>
  //- src/pages/post.md
  ---
  layout: ../Post.astro
  ---
  Plain words.
  //- public/shop.html
  <!doctype html>
  <script src="shop.js"></script>
  <script>function forgotten() {}</script>
  <button onclick="addToCart()">Buy</button>
  //- public/shop.js
  function addToCart() {}
`);

/** A title, the file, the text to replace, its replacement, and the outcome. Without a replacement the file is deleted. */
const CHANGES: [string, string, string, string | undefined, string][] = [
  ['the prose of MDX', 'src/pages/guide.mdx', 'Some prose', "Other `{words}`, it's a < b", 'stable'],
  ['the prose of Markdown', 'src/pages/post.md', 'Plain', '{Plain} <Words>', 'stable'],
  ['the text of HTML', 'public/shop.html', 'Buy', 'Order', 'stable'],
  ['a required prop', 'src/Card.astro', 'wide?', 'wide', 'regressed src/pages/guide.mdx:6 src/pages/index.astro:6'],
  [
    'a name in nested markup',
    'src/pages/index.astro',
    '{niceDate()}',
    '{niceDat()}',
    'regressed src/pages/index.astro:7',
  ],
  [
    'an import of MDX',
    'src/pages/guide.mdx',
    "import Card from '../Card.astro';",
    '',
    'unverified src/pages/guide.mdx:6',
  ],
  ['a layout', 'src/Post.astro', '', undefined, 'regressed src/pages/post.md:2'],
  ["a handler's function", 'public/shop.js', 'addToCart', 'add', 'unverified public/shop.html:4'],
];

describe('the pages of a site', () => {
  const project = useProjects();

  it('finds what no page uses, and the text that a component shows', async () => {
    const { call, find } = await openEngine(project(SITE));
    const { items } = await call('list_findings');
    assert.deepEqual(items.map(({ symbol }) => symbol).sort(), ['Unused', 'forgotten', 'unusedHelper']);
    assert.deepEqual(await find('Out of stock'), ['src/Card.astro::function::Card']);
    assert.deepEqual((await call('get_blast_radius', { files: ['src/pages/guide.mdx'] })).tests, []);
  });

  it('renames in markup and handlers, but not in prose', async () => {
    const site = project(SITE);
    const { call, refusal } = await openEngine(site);
    for (const [file_path, target_name, new_name] of [
      ['src/Card.astro', 'Props.heading', 'title'],
      ['src/pages/index.astro', 'heading', 'head'],
      ['src/lib.ts', 'niceDate', 'longDate'],
      ['public/shop.js', 'addToCart', 'buy'],
    ])
      await call('rename_symbol', { file_path, target_name, new_name });
    const endOf = (file: string, lines: number): string[] =>
      fs.readFileSync(site.path(file), 'utf8').trim().split('\n').slice(-lines);
    assert.deepEqual(
      [...endOf('src/pages/index.astro', 2), ...endOf('src/pages/guide.mdx', 3), ...endOf('public/shop.html', 1)],
      [
        '<Card title={head} />',
        '{[1].map((heading) => <Card title={heading} wide>{longDate()} niceDate</Card>)}',
        'Some prose about `niceDate()` and unusedHelper.',
        '',
        '<Card title={longDate()}>{forDocs()}</Card>',
        '<button onclick="buy()">Buy</button>',
      ],
    );
    const { message } = await refusal('rename_symbol', {
      file_path: 'src/Card.astro',
      target_name: 'Props',
      new_name: 'P',
    });
    assert.match(message, /Astro uses Props by its name/);
  });

  it('reviews changes of code, and lets prose pass', async () => {
    const site = project(SITE);
    site.commit();
    const { call } = await openEngine(site);
    for (const [title, file, from, to, outcome] of CHANGES) {
      if (to === undefined) site.remove(file);
      else site.write({ [file]: SITE[file]!.replace(from, to) });
      const { verdict, broken_references, gaps = [] } = await call('analyze_changed_paths');
      const places = [...broken_references, ...gaps].map((each) => `${each.file}:${each.line}`);
      assert.equal([verdict, ...places].join(' '), outcome, title);
      site.write({ [file]: SITE[file]! });
    }
  });
});
