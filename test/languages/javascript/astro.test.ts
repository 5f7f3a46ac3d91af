import assert from 'node:assert/strict';
import { readSource } from '../../../src/languages/read-source';
import { check, outline } from '../../support/graph';

const LIBRARY = `
      //- src/lib.ts
      export class Post { title() {} }
      export function posts(): Post[] {}
      export function format() {}
`;

async function errorsIn(text: string): Promise<number> {
  return (await readSource('a.astro', text)).facts.syntaxErrors;
}

describe('Astro components', () => {
  it('resolves markup inside expressions in its own scope', () =>
    check(`${LIBRARY}
      //- src/pages/index.astro
      ---
      import { format, posts } from '../lib';
      const sample = \`
      ---
      \`;
      ---
      <ul class:list={[format()]} x-data="{ a: format() }"> <!-- @calls format -->
        {posts().map((post) => ( // @calls posts
          <!-- it's {format()} -->
          <li @click="a" title=\`a \${post.title()} b\`>Don't // \` {post.title()}<br></li> <!-- @calls Post.title Post.title -->
          <>{1 < 2 && <img {...format()}>}</> <!-- @calls format -->
        ))}
      </ul>
      <p is:raw>{format()}</p><p set:html={format()} /> <!-- @calls format -->
      <style>a { color: format() }</style>
    `));

  it('gives scripts a scope of their own', () =>
    check(`${LIBRARY}
      //- src/Menu.astro
      ---
      import { posts } from './lib'; // @imports src/lib.ts
      const shown = true;
      ---
      <script>
        import { format } from './lib'; // @imports src/lib.ts
        format(); posts(); // @calls format @unknown posts
      </script>
      {shown && <script is:inline>function toggle() {}</script>}
      {shown && <a onclick="toggle(); format()" />} <!-- @calls toggle @unknown format -->
      {shown && <script define:vars={{ a: posts() }} a={1}>go(a)</script>} <!-- @calls go posts -->
      <script is:inline src="/theme.js"></script> <!-- @imports public/theme.js -->
      <script type="application/ld+json">{"a": format()}</script>
      //- public/theme.js
      function go() {}
    `));

  for (const [form, script] of Object.entries({
    'an interface': 'interface Props { post: Post }\n      const { post } = Astro.props;',
    'an alias': 'type Props = { post: Post };\n      const post = Astro.props.post;',
    'a cast': 'const { post } = Astro.props as { post: Post };',
    'an annotation': 'const { post }: { post: Post } = Astro.props;',
    'the destructured global': 'interface Props { post: Post }\n      const { props: { post } } = Astro;',
  })) {
    it(`takes the props from ${form}`, () =>
      check(`${LIBRARY}
      //- src/Card.astro
      ---
      import type { Post } from './lib';
      ${script}
      ---
      {post.title()} <!-- @calls Post.title -->
    `));
  }

  it('lists the component with its props', async () => {
    const text = '\uFEFF---\r\nconst { size = 1, title: text } = Astro.props;\r\n---\r\n<p />';
    assert.deepEqual(
      (await outline('post-card.astro', text)).filter((each) => !each.startsWith('variable')),
      ['function PostCard 1-4', 'field PostCard.size 2-2', 'field PostCard.title 2-2'],
    );
  });

  it('counts errors in code, and none in markup', async () => {
    const texts = [
      '---\n---',
      '{// note\n}<a href=/a>{a ? <b /> : <i>"</i>}',
      '{a && <b>{1 +}</b>}',
      '{a && <b>',
      '---\nlet a',
    ];
    const errors = await Promise.all(texts.map(errorsIn));
    assert.deepEqual(errors.map(Boolean), [false, false, true, true, true]);
  });

  it('survives markup that is nested too deeply', async () => {
    assert.ok((await errorsIn('{<a>'.repeat(20_000))) > 0);
  });
});
