import assert from 'node:assert/strict';
import { check } from '../../support/breakage';

describe('broken references in markup', () => {
  it('finds what a template names and its script no longer has', () =>
    check(`
      //- UserCard.vue
      <template><p /></template>
      //- A.vue
      <script setup lang="ts">
      «import UserCard from './UserCard.vue';¦»
      «const total = 1;¦»
      defineProps<{ «title¦heading»: string; rows: string[] }>();
      function save(«¦id: number») {}
      </script>
      <template>
        <user-card /> <!-- @broken -->
        {{ total }} <!-- @broken -->
        {{ title }} <!-- @broken -->
        <p @click="save()" /> <!-- @broken -->
        <p v-for="total in rows" title="title">total {{ total }}</p>
        «¦{{ titel }}» <!-- @broken -->
      </template>
      `));

  it('finds a member that a type has lost, where a checker would', () =>
    check(`
      //- shop.ts
      export interface Item { «name¦label»: string }
      //- A.svelte
      <script lang="ts">
        import type { Item } from './shop';
        let { items }: { items: Item[] } = $props();
      </script>
      {#each items as item}{item.name}{/each} <!-- @broken -->
      `));

  it('finds the tags that lack a new prop, unless it has a default or a spread may give it', async () => {
    const reasons = await check(`
      //- Card.vue
      <script setup lang="ts">
      withDefaults(defineProps<{ title: string«¦; pageSize: number; wide: boolean» }>(), { «¦wide: true» });
      </script>
      //- Row.svelte
      <script>export let a«¦, b, c = 1»;</script>
      //- A.vue
      <script setup>import Card from './Card.vue';</script>
      <template>
        <card title="a > b" /> <!-- @broken -->
        <Card title="a" :page-size="1" other="b" />
        <Card v-bind="all" />
      </template>
      //- B.svelte
      <script>import Row from './Row.svelte';</script>
      <Row a /> <!-- @broken -->
      <Row a b />
      `);
    assert.deepEqual(reasons, ['Card is given nothing for pageSize.', 'Row is given nothing for b.']);
  });

  it('doubts an attribute whose prop has another name now', () =>
    check(`
      //- Card.svelte
      <script>let { «size¦width» = 1 } = $props();</script>
      //- Tile.vue
      <script setup>defineProps({ «size¦width»: Number });</script>
      //- Plain.vue
      <script setup>defineProps({ a: Number«, size: Number¦» });</script>
      //- A.svelte
      <script>import Card from './Card.svelte';</script>
      <Card size={1} /> <!-- @doubtful -->
      //- B.vue
      <script setup>import Tile from './Tile.vue'; import Plain from './Plain.vue';</script>
      <template><Tile :size="1" /> <!-- @doubtful -->
      <Plain :size="1" /></template> <!-- @doubtful -->
      `));

  it('accepts a prop that defineModel declares, and one that a listener gives', () =>
    check(`
      //- Field.vue
      <script setup lang="ts">defineProps<{ a?: 1, «modelValue: string¦onSave: () => void» }>();«¦ defineModel();»</script>
      <template>{{ modelValue }}</template>
      //- A.vue
      <script setup lang="ts">import Field from './Field.vue';</script>
      <template><Field model-value="a" @save="1" /></template>
      `));

  it('only doubts a new tag that a package may register', () =>
    check(`
      //- kit/package.json
      { "dependencies": { "vue": "3", "element-plus": "2" } }
      //- kit/A.vue
      <template>«¦<router-link />»
      «¦<el-button />» <!-- @doubtful -->
      </template>
      //- plain/package.json
      { "dependencies": { "vue": "3" } }
      //- plain/A.vue
      <template>«¦<el-table />»</template> <!-- @broken -->
      `));
});
