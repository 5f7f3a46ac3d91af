import assert from 'node:assert/strict';
import { check } from '../../support/rename';

describe('renames in markup', () => {
  it('renames a prop of Vue in each spelling, and where a test gives it', () =>
    check(
      'Card.vue::field::Card.userName',
      `
      //- Card.vue
      <script setup lang="ts">
      const props = withDefaults(defineProps<{ «userName»?: string }>(), { «userName»: '' });
      </script>
      <template><p>userName {{ «userName» }} {{ props.«userName» }}</p></template>
      //- Page.vue
      <script setup>
      import Card from './Card.vue';
      import { Other } from 'kit';
      const userName = '';
      </script>
      <template>
        <Card «user-name¦full-name»="a" /><Card :«userName»="userName" /><Card :«user-name¦full-name="userName"» />
        <Other user-name="a" /><p :user-name />
      </template>
      //- Card.test.ts
      import Card from './Card.vue';
      const userName = '';
      mount(Card, options({ props: { «userName¦fullName: userName» } }));
      `,
      'fullName',
    ));

  it('renames what a kebab-case tag, a directive, a shorthand, a ref and a style name', async () => {
    await check(
      'parts.js::function::StatusDot',
      `
      //- parts.js
      export function «StatusDot»() {}
      //- A.vue
      <script setup>import { «StatusDot» } from './parts';</script>
      <template><«status-dot¦state-light»>status-dot</«status-dot¦state-light»><«StatusDot»>
      </«StatusDot»></template>
      `,
      'StateLight',
    );
    await check(
      'A.vue::variable::vOld',
      '//- A.vue\n<script setup>const «vOld» = {};</script><template><p «v-old¦v-fresh».a /></template>',
      'vFresh',
    );
    await check(
      'A.vue::variable::old',
      `
      //- A.vue
      <script setup>const { «old¦old: fresh» } = useThing();</script>
      <template><p :«old¦old="fresh"» ref="«old»" title="old" /></template>
      <style>.old { top: v-bind(«old») }</style>
      `,
    );
  });

  it('renames a member of the Options API with its watcher', () =>
    check(
      'A.vue::field::A.old',
      `
      //- A.vue
      <script>
      export default {
        data() { return { «old»: 1 }; },
        watch: { «old»() {}, '«old».deep'() {} },
        methods: { add(old) { this.«old» += old; } },
      };
      </script>
      <template><input v-model="«old»"></template>
      `,
    ));

  it("spells out Svelte's shorthands, and follows a store", async () => {
    const text = (variable: boolean) => `
      //- Card.svelte
      <script>let { ${variable ? 'old' : '«old»'} } = $props();</script>
      {${variable ? 'old' : '«old»'}}
      //- Page.svelte
      <script>
        import Card from './Card.svelte';
        let ${variable ? '«old»' : 'old'};
      </script>
      <Card «{old}¦${variable ? 'old={fresh}' : 'fresh={old}'}» /><Card bind:«old¦${variable ? 'old={fresh}' : 'fresh={old}'}» />
      <p class:${variable ? '«old¦old={fresh}»' : 'old'}>{$${variable ? '«old»' : 'old'}}</p>
      `;
    await check('Page.svelte::variable::old', text(true));
    await check('Card.svelte::field::Card.old', text(false));
  });

  it('keeps the variable of a typed prop, also where it is passed on under the same prop', () =>
    check(
      'Tree.svelte::field::Props.old',
      `
      //- Tree.svelte
      <script lang="ts">
        import Tree from './Tree.svelte';
        interface Props { «old»: number }
        let { «old¦fresh: old» }: Props = $props();
      </script>
      {old}<Tree «{old}¦fresh={old}» />
      `,
    ));

  it('holds a prop back where it may be set through a wrapper, a spread or an event', () =>
    check(
      'Card.vue::field::Card.old',
      `
      //- Card.vue
      <script setup lang="ts">
      defineProps<{ «old»?: string }>();
      defineEmits(['update:old']); // @left
      </script>
      //- Frame.vue
      <script setup>import Card from './Card.vue'; import { all } from 'kit'; const size = { wide: 1 };</script>
      <template><Card v-bind="all" /> <!-- @gap -->
      <Card v-bind="size" /><Card v-bind="{ «old»: 'a' }" /></template>
      //- Page.vue
      <script setup>import Frame from './Frame.vue';</script>
      <template><Frame old="a" /></template> <!-- @left -->
      //- Elsewhere.vue
      <template><v-button old="a" /></template>
      `,
    ));

  it("holds a prop back for a story's arguments, and where an unknown function hands it back", () =>
    check(
      'Card.vue::field::Card.old',
      `
      //- Card.vue
      <script setup lang="ts">
      import { split } from 'kit';
      const props = defineProps<{ «old»: string; size: number }>();
      const { old } = split(props); // @left
      </script>
      //- Card.stories.ts
      import type { Meta } from '@storybook/vue3';
      import Card from './Card.vue';
      export default { component: Card, argTypes: { old: { control: 'text' } } } satisfies Meta; // @left
      `,
    ));

  it('renames the variable of a prop that SvelteKit fills, which keeps its value', () =>
    check(
      'routes/+page.svelte::variable::data',
      `
      //- routes/+page.ts
      export const load = () => ({ data: 1 });
      //- routes/+page.svelte
      <script>let { «data¦data: fresh» } = $props();</script>
      {«data».data}
      `,
    ));

  it('refuses a prop that SvelteKit fills', () =>
    assert.rejects(
      check('routes/+page.svelte::variable::data', '//- routes/+page.svelte\n<script>export let data;</script>'),
      /SvelteKit uses data by its name/,
    ));

  it('moves the file of a component, and keeps the names that importers chose', async () => {
    const moved = await check(
      'ui/OldCard.vue::function::OldCard',
      `
      //- ui/OldCard.vue
      <template><«old-card¦new-card» /></template>
      //- other/OldCard.vue
      <template><p /></template>
      //- A.vue
      <script setup>import «OldCard» from './ui/«OldCard».vue';</script>
      <template><«OldCard»></«OldCard»></template>
      //- B.vue
      <script setup>import Mine from './ui/«OldCard».vue'; import OldCard from './other/OldCard.vue';</script>
      <template><Mine /><OldCard /></template>
      //- lazy.js
      export const load = () => import('./ui/«OldCard».vue');
      `,
      'NewCard',
    );
    assert.deepEqual(moved, ['ui/OldCard.vue -> ui/NewCard.vue']);
    await assert.rejects(
      check('card/index.vue::function::Card', '//- card/index.vue\n<p />', 'Tile'),
      /after a folder/,
    );
  });
});
