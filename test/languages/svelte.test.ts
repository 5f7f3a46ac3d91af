import assert from 'node:assert/strict';
import { check, outline } from '../support/graph';

const SHOP = `
      //- shop.ts
      export class Item { label() { return ''; } }
      export class Decoy { label() { return ''; } }
      export function price(cents: number) { return cents; }
      export async function fetchItem(): Promise<Item> { return null!; }`;

describe('Svelte files', () => {
  it('resolves tags and attributes, whatever braces their strings hold', () =>
    check(`${SHOP}
      //- Page.svelte
      <script>
        import { price } from './shop';
      </script>
      <p title="price(1) {price(2)}">price(3)</p> <!-- @calls price -->
      <p onclick={() => price('}' + \`\${price(4)}}\` + /}/)} /> <!-- @calls price price -->
      {@html price(5)} <!-- @calls price -->
      <p {...price(6)} {@attach price(7)} /> <!-- @calls price price -->
      <!-- {price(8)} -->
      <style>p { color: price(9) }</style>
    `));

  it('gives each block its variables', () =>
    check(`${SHOP}
      //- Page.svelte
      <script lang="ts">
        import { fetchItem, type Decoy, type Item } from './shop';
        let items: Item[] = $state([]);
        let item: Decoy;
      </script>
      <ul>{#each items as item, at (item.label())} <!-- @calls Item.label -->
        {@const same = item}
        <li>{same.label()} <!-- @calls Item.label -->
      {:else}
        {item.label()} <!-- @calls Decoy.label -->
      {/each}{item.label()}</ul> <!-- @calls Decoy.label -->
      {#await fetchItem()} <!-- @calls fetchItem -->
        {item.label()} <!-- @calls Decoy.label -->
      {:then item}
        {item.label()} <!-- @calls Item.label -->
      {:catch item}
        {item.label()} <!-- @unknown label -->
      {/await}
      {#await fetchItem() then item}{item.label()}{/await} <!-- @calls fetchItem Item.label -->
      {@render row(items[0])}
      {#snippet row(item: Item)}{item.label()}{/snippet} <!-- @calls Item.label -->
    `));

  it('reads stores and reactive declarations, but no parameter that is named like a store', () =>
    check(`${SHOP}
      //- Page.svelte
      <script lang="ts">
        import { writable } from 'svelte/store';
        import type { Decoy, Item } from './shop';
        const current = writable<Item>();
        $: same = $current;
        const other = ($current: Decoy) => $current.label(); // @calls Decoy.label
      </script>
      {$current.label()} {same.label()} <!-- @calls Item.label Item.label -->
    `));

  it('leads attributes to props, however those are declared', () =>
    check(`
      //- Old.svelte
      <script>
        export let size;
      </script>
      //- New.svelte
      <script>
        let { title, row } = $props(); // @uses New.title New.row
      </script>
      //- Page.svelte
      <script>
        import New from './New.svelte';
        import Old from './Old.svelte';
        let title, open;
        function tip() {}
      </script>
      <New {title} other="a" /> <!-- @renders New @uses New.title title -->
      <New>{#snippet row()}{/snippet}</New> <!-- @renders New @uses New.row -->
      <Old bind:size={open} /> <!-- @renders Old @uses size open -->
      <p title="a" class:open use:tip on:tip /> <!-- @uses open tip -->
    `));

  it("gives a page the data of its own and its layouts' load functions", () =>
    check(`${SHOP}
      //- routes/+layout.server.ts
      import { Decoy } from '../shop';
      export function load() { return { other: new Decoy() }; } // @calls Decoy @def layoutLoad
      //- routes/cart/+page.ts
      import { fetchItem } from '../../shop';
      export async function load() { return { item: await fetchItem() }; } // @calls fetchItem @def pageLoad
      //- routes/help/+page.ts
      export function load() {}
      //- routes/cart/+page.svelte
      <script lang="ts"> // @calls pageLoad layoutLoad
        import type { PageProps } from './$types';
        let { data }: PageProps = $props();
      </script>
      {data.item.label()} {data.other.label()} <!-- @calls Item.label Decoy.label -->
    `));

  it('lists the props of the component', async () =>
    assert.deepEqual(await outline('Note.svelte', '<script>\nlet { text, children } = $props();\n</script>'), [
      'function Note 1-3',
      'field Note.text 2-2',
      'variable children 2-2 private',
    ]));
});
