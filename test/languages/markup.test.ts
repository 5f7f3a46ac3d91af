import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseHtml, type HtmlNode } from '../../src/languages/markup/parse';
import { readSource } from '../../src/languages/read-source';

function shapeOf(text: string) {
  const describe = (node: HtmlNode): string => {
    if (node.kind === 'element') return `${node.name.text}(${node.children.map(describe).join(' ')})`;
    return node.kind === 'block' ? '' : `${node.kind}:${text.slice(node.start, node.end)}`;
  };
  return parseHtml(text, { delimiters: 'braces' }).nodes.map(describe).join(' ');
}

describe('markup', () => {
  it('closes void elements and those whose end tag may be left out', () =>
    assert.equal(shapeOf('<ul><li>a<br>b<li><X/></ul></b>c'), 'ul(li(text:a br() text:b) li(X())) text:c'));

  it('reads no markup in scripts, comments or code', () =>
    assert.equal(
      shapeOf('<script>a<b>{</script><!-- <i>{ --><p a=">">{a < b ? "}" : 1} < 2</p>'),
      'script(text:a<b>{) p(code:a < b ? "}" : 1 text: < 2)',
    ));

  it('gives a well-formed tree for any mix of broken markup', () => {
    const pieces =
      `<template> </template> <script> </script> <A </A> > /> " ' \` = { } {{ }} ( ) v-for= v-slot= :a @b #c
      x in a, {#each {#await {#snippet as then {:else} {/each} {@const bind:x let:y <!-- --> $x export default`.split(
        /\s+/,
      );
    const texts = fc.array(fc.constantFrom(...pieces, ' ', '\n'), { maxLength: 40 }).map((all) => all.join(''));
    return fc.assert(
      fc.asyncProperty(texts, fc.constantFrom('vue', 'svelte'), async (body, extension) => {
        const text = extension === 'vue' ? `<template>${body}` : body;
        const { tree, parsedText } = await readSource(`A.${extension}`, text);
        assert.equal(parsedText.length, text.length);
        for (let id = 1; id < tree!.size; id++) {
          const parent = tree!.parents[id]!;
          assert.ok(tree!.starts[id]! >= tree!.starts[id - 1]! && tree!.ends[id]! <= tree!.ends[parent]!);
          assert.ok(parent < id && tree!.after[id]! <= tree!.after[parent]!);
        }
      }),
      { seed: 20, numRuns: 400 },
    );
  });
});
