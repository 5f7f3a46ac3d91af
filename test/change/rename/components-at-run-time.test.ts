import assert from 'node:assert/strict';
import { check } from '../../support/rename';

describe('renames of what a component is given or called by name at run time', () => {
  it('follows the strings that name a member', async () => {
    await check(
      'A.vue::field::A.query',
      `
      //- A.vue
      <script>
      export default {
        model: { prop: '«query»' },
        props: ['«query»'],
        created() { this.$watch('«query».text', () => {}); this.$t('query'); },
      };
      </script>
      `,
    );
    await check(
      'A.vue::field::A.open',
      `
      //- A.vue
      <script setup>
      const props = defineProps(['«open»']);
      const [a, b] = [toRef(props, '«open»'), useVModel(props, '«open»')];
      track('open');
      </script>
      `,
    );
    await check(
      'A.vue::method::load',
      `
      //- A.vue
      <script>
      export default { watch: { a: { handler: '«load»' }, b: ['«load»'] }, methods: { «load»() {} } };
      </script>
      `,
    );
  });

  it('keeps the key of useTemplateRef', () =>
    check(
      'A.vue::variable::box',
      `//- A.vue\n<script setup>const «box» = useTemplateRef('box');</script><template><p ref="box" /></template>`,
    ));

  it('is held back by v-model, and by a listener that gives the prop', async () => {
    const files = (prop: string, attribute: string): string => `
      //- Field.vue
      <script setup>defineProps(['«${prop}»']);</script>
      //- A.vue
      <script setup>import Field from './Field.vue';</script>
      <template><Field ${attribute}="a" /> <!-- @gap -->
      <Field /></template>
      `;
    await check('Field.vue::field::Field.modelValue', files('modelValue', 'v-model'));
    await check('Field.vue::field::Field.onSave', files('onSave', '@save'));
    await check(
      'A.vue::field::A.value',
      `//- A.vue\n<script>export default { props: ['«value»'], created() { this.$emit('input'); } };</script> <!-- @gap -->`,
    );
  });

  it('is held back by a listener that gives a prop with the type of a function', () =>
    check(
      'Field.vue::method::Field.onSave',
      `
      //- Field.vue
      <script setup lang="ts">defineProps<{ «onSave»: () => void }>();</script> <!-- @gap -->
      //- A.vue
      <script setup>import Field from './Field.vue';</script>
      <template><Field @save="a" /> <!-- @gap -->
      <Field @other="a" /></template>
      `,
    ));

  it('is held back by a route, and by a template that is not parsed', () =>
    check(
      'User.vue::field::User.userId',
      `
      //- User.vue
      <script setup>defineProps(['«userId»']);</script>
      //- router.js
      import { createRouter } from 'vue-router';
      createRouter({ routes: [
        { path: '/a/:userId', props: true, component: () => import('./User.vue') }, // @gap
        { path: '/b', props: (route) => ({ userId: route.query.id }), component: () => import('./User.vue') }, // @gap
        { path: '/c', meta: { userId: 1 }, component: () => import('./User.vue') },
      ] });
      //- widget.js
      export const a = { template: '<user user-id="1" />' }; // @gap
      export const b = { template: '<user /><other user-id="1" />' };
      //- part.html
      <user :user-id="1"></user> <!-- @gap -->
      `,
    ));

  it('is held back where a cache or a stub knows the component by its name', () =>
    check(
      'TabOne.vue::function::TabOne',
      `
      //- TabOne.vue
      <template><p /></template>
      //- A.vue
      <template><KeepAlive include="TabOne,TabTwo" /></template> <!-- @gap -->
      //- A.test.js
      describe('TabOne', () => {});
      mount(A, { stubs: { TabOne: true } }); // @gap
      `,
      'TabFirst',
    ));

  it('is held back by a key in kebab case, a tag with the name of an option, and a mixin that watches', () =>
    check(
      'Btn.vue::field::Btn.btnSize',
      `
      //- Btn.vue
      <script>import sized from './sized'; export default { name: 'AppButton', mixins: [sized], props: ['«btnSize»'] };</script>
      //- sized.js
      export default { watch: { btnSize() {} } }; // @gap
      //- draw.jsx
      import Btn from './Btn.vue';
      export const a = () => h(Btn, { 'btn-size': 1 }); // @gap
      //- A.vue
      <template><app-button btn-size="1" /></template> <!-- @left -->
      //- B.vue
      <template><el-button btn-size="1" /></template>
      `,
    ));

  it('is held back where tags find a component by the name that it gives itself', () =>
    check(
      'Tree.vue::function::Tree',
      `
      //- Tree.vue
      <template><«Tree» /></template>
      <script>export default { name: 'Tree' };</script> <!-- @gap -->
      `,
      'Branch',
    ));

  it('renames a component in components.d.ts, and the tags that it declares', () =>
    check(
      'src/Card.vue::function::Card',
      `
      //- components.d.ts
      export {};
      declare module 'vue' { export interface GlobalComponents { «Card»: typeof import('./src/«Card».vue')['default'] } }
      //- src/Card.vue
      <template><p /></template>
      //- src/A.vue
      <template><«Card» /></template>
      `,
      'Tile',
    ));

  it('is held back for an action that forms name', () =>
    check(
      'src/routes/+page.server.ts::method::actions.login',
      `
      //- package.json
      { "devDependencies": { "@sveltejs/kit": "2" } }
      //- src/routes/+page.server.ts
      export const actions = { «login»() {} }; // @gap
      //- src/routes/+page.svelte
      <form method="POST" action="?/login"></form>
      `,
    ));

  it("refuses the files that are Nuxt's shell", async () => {
    const files = `
      //- package.json
      { "dependencies": { "nuxt": "3" } }
      //- nuxt.config.ts
      export default defineNuxtConfig({});
      //- error.vue
      <template><p /></template>
      //- layouts/default.vue
      <template><p /></template>
      `;
    for (const id of ['error.vue::function::Error', 'layouts/default.vue::function::Default'])
      await assert.rejects(check(id, files, 'Other'), /Nuxt uses/);
  });

  it('refuses a name that would capture a tag', () =>
    assert.rejects(
      check(
        'A.vue::variable::total',
        `//- A.vue\n<script setup>import Kid from './Kid.vue'; const total = 1;</script><template><kid /></template>\n//- Kid.vue\n<p />`,
        'kid',
      ),
      /collides/,
    ));

  it("follows Svelte's $$props, leaves the parent's variable, and doubts what an instance is given", async () => {
    const files = (open: string, reset: string, marks: [string, string]): string => `
      //- Kid.svelte
      <script>export let ${open}; export function ${reset}() {}</script>{$$props.${open}}
      //- A.svelte
      <script>
        import Kid from './Kid.svelte';
        let kid, open;
        kid.$set({ open: true }); // ${marks[0]}
        kid.reset(); // ${marks[1]}
      </script>
      <Kid bind:this={kid} bind:${open === 'open' ? open : '«open¦fresh={open}»'} />
      `;
    await check('Kid.svelte::variable::open', files('«open»', 'reset', ['@left', '']));
    await check('Kid.svelte::function::reset', files('open', '«reset»', ['', '@left']));
  });
});
