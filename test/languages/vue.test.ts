import assert from 'node:assert/strict';
import { readSource } from '../../src/languages/read-source';
import { check, MemoryGraph, outline } from '../support/graph';

const SHOP = `
      //- shop.ts
      export class Item { label() { return ''; } }
      export class Decoy { label() { return ''; } }
      export function price(cents: number) { return cents; }
      export function load(): Item[] { return []; }`;

describe('Vue files', () => {
  it('resolves interpolations, bindings, handlers and styles, and no text, comment or v-pre', () =>
    check(`${SHOP}
      //- Page.vue
      <template>
        <p title="price(1)">price(2) {{ price(3) }}</p> <!-- @calls price -->
        <p :title="1 &lt; 2 &amp;&amp; price(4)" /> <!-- @calls price -->
        <p @click="price(5); load()" /> <!-- @calls price load -->
        <p :[price(6)]="1" v-on="{ down: () => load() }" /> <!-- @calls price load -->
        <!-- {{ price(7) }} -->
        <p v-pre>{{ price(8) }}</p>
      </template>
      <script setup lang="ts">
      import { load, price } from './shop';
      </script>
      <style>
      p { width: v-bind('price(9)'); } /* @calls price */
      /* a { width: v-bind('price(10)'); } */
      </style>
      <docs>{{ price(11) }}</docs>
    `));

  it('gives a loop its variables, which its own condition and its siblings do not see', () =>
    check(`${SHOP}
      //- Page.vue
      <script setup lang="ts">
      import { ref } from 'vue';
      import { Decoy, Item } from './shop';
      const items = ref<Item[]>([]);
      const rows: { item: Item }[] = [];
      let item: Decoy;
      </script>
      <template>
        <li v-for="(item, at) in items" :key="item.label()"> <!-- @calls Item.label -->
          {{ item.label() }} <!-- @calls Item.label -->
        </li>
        <li v-for="{ item } of rows">{{ item.label() }}</li> <!-- @calls Item.label -->
        <li v-if="item.label()" v-for="item in items" /> <!-- @calls Decoy.label -->
        {{ item.label() }} <!-- @calls Decoy.label -->
      </template>
    `));

  it('types the variables of a slot by what the component passes to it', () =>
    check(`${SHOP}
      //- List.vue
      <script setup lang="ts">
      import type { Decoy, Item } from './shop';
      defineProps<{ items: Item[]; other: Decoy }>();
      </script>
      <template><slot v-for="each in items" :row="each" /><slot name="foot" :row="other" /></template>
      //- Page.vue
      <script setup>
      import List from './List.vue';
      </script>
      <template>
        <List v-slot="{ row }">{{ row.label() }}</List> <!-- @calls Item.label -->
        <List><template #foot="foot">{{ foot.row.label() }}</template></List> <!-- @calls Decoy.label -->
      </template>
    `));

  it('finds components and directives under each spelling, and their props', () =>
    check(`
      //- UserCard.vue
      <script setup lang="ts">
      defineProps<{ userName: string; modelValue?: string }>();
      </script>
      //- Tree.vue
      <template><tree /></template> <!-- @renders Tree -->
      //- parts.js
      export function Row() {}
      //- Page.vue
      <script setup>
      import UserCard from './UserCard.vue';
      import * as Table from './parts';
      const vAutoFocus = {};
      const userName = '', input = null, Button = null;
      </script>
      <template>
        <user-card user-name="a" other="b" /> <!-- @renders UserCard @uses UserCard.userName -->
        <UserCard :user-name></UserCard> <!-- @renders UserCard @uses UserCard.userName userName -->
        <component :is="UserCard" :userName="1" /> <!-- @uses UserCard UserCard.userName -->
        <Table.Row /> <!-- @calls Row -->
        <button ref="input" v-auto-focus.now /> <!-- @uses input vAutoFocus -->
        <Transition />
      </template>
    `));

  it('joins the options of a component into the instance that its methods and its template see', () =>
    check(`${SHOP}
      //- mixin.js
      export default { methods: { shared() {} } };
      //- Child.vue
      <script>
      export default { methods: { reset() {} } };
      </script>
      //- Page.vue
      <script>
      import Child from './Child.vue';
      import mixin from './mixin';
      import { Item, load, price } from './shop';
      export default {
        mixins: [mixin],
        components: { 'my-child': Child },
        props: { main: { type: Item, default: () => null } },
        data: () => ({ items: load() }), // @calls load
        computed: { first() { return this.items[0]; } },
        mounted() { this.save(); this.$emit('up'); }, // @calls save
        methods: {
          save() { this.first.label(); this.shared(); }, // @calls Item.label shared
          clear() { this.$refs.child.reset(); }, // @calls reset
        },
      };
      </script>
      <template>
        <my-child ref="child" @click="save()" /> <!-- @calls save @renders Child -->
        {{ main.label() }} <!-- @calls Item.label -->
        {{ price(1) }} <!-- @unknown price -->
      </template>
    `));

  it('lists the component with its props, and leaves the declarations of its script at the top', async () => {
    const text = `<script setup lang="ts">
const props = defineProps<{ title: string }>();
const { total } = useCart();
function save() {}
</script>`;
    assert.deepEqual(await outline('cart/order-form.vue', text), [
      'function OrderForm 1-5',
      'variable props 2-2 private',
      'field OrderForm.title 2-2',
      'variable total 3-3 private',
      'function save 4-4 private',
    ]);
    const { facts } = await readSource('cart/index.vue', text);
    assert.equal(facts.symbols[0]!.signature, 'Cart(props: { title: string })');
  });

  it('confines an error to its expression, whose words become mentions', async () => {
    const { graph } = await MemoryGraph.of(`${SHOP}
      //- Page.vue
      <script setup>
      import { load, price } from './shop';
      </script>
      <template>plain words {{ price(1) }}
      {{ load ) hidden }}</template>`);
    assert.equal(graph.referencesIn('Page.vue').filter(({ type, line }) => type === 'calls' && line === 4).length, 1);
    assert.deepEqual(
      graph
        .unknownsIn('Page.vue')
        .map(({ name }) => name)
        .filter((name) => name !== 'load'),
      ['hidden'],
    );
  });

  it('only searches a template in Pug', async () => {
    const { graph } = await MemoryGraph.of({ 'A.vue': '<template lang="pug">\nuser-card {{ a < b }}\n</template>' });
    const names = graph.unknownsIn('A.vue').map(({ name }) => name);
    assert.deepEqual(names.filter((name) => /user|^a$/i.test(name)).sort(), ['UserCard', 'a', 'user', 'userCard']);
  });

  it('reads a file with a byte order mark and CRLF as it reads a clean one', async () => {
    const clean =
      '<script setup>\nconst 名前 = 1;\n</script>\n<template>\n<p v-if="名前">😀{{ 名前 }}</p>\n</template>\n';
    const [plain, saved] = await Promise.all(
      [clean, `\uFEFF${clean.replaceAll('\n', '\r\n')}`].map(async (text) => {
        const { graph } = await MemoryGraph.of({ 'A.vue': text });
        return graph.referencesIn('A.vue').map(({ line, type, target }) => `${line} ${type} ${target}`);
      }),
    );
    assert.deepEqual(saved, plain);
    assert.equal(plain!.filter((each) => each === '5 uses A.vue::variable::名前').length, 2);
  });
});
