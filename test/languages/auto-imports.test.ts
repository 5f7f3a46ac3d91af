import assert from 'node:assert/strict';
import fs from 'node:fs';
import { check as checkBreakage } from '../support/breakage';
import { openEngine } from '../support/engine';
import { check, filesOf, MemoryGraph } from '../support/graph';
import { useProjects } from '../support/project';

const NUXT = `
      //- package.json
      { "private": true, "dependencies": { "nuxt": "4.1.0", "@pinia/nuxt": "0.11.0" } }`;

/** Lists the uses that lead from one file to another, as `file:line target`. A `?` marks a possible one. */
async function usesAcrossFiles(files: string | MemoryGraph) {
  const { graph } = typeof files === 'string' ? await MemoryGraph.of(files) : files;
  const uses = graph.files().flatMap(({ path }) =>
    graph
      .referencesIn(path)
      .filter(
        ({ type, target }) =>
          !/^(exports|imports_name|depends_on|runs_with)$/.test(type) && !target.startsWith(`${path}::`),
      )
      .map(
        ({ line, target, confidence }) =>
          `${path}:${line} ${target.replace(/::\w+::/, ' ')}${confidence === 'possible' ? '?' : ''}`,
      ),
  );
  return uses.filter((each) => /^\S+\.vue:/.test(each)).sort();
}

describe('auto-imports', () => {
  const project = useProjects();

  it('finds the exports of the folders that Nuxt scans, for each side', () =>
    check(`${NUXT}
      //- nuxt.config.ts
      export default defineNuxtConfig({ modules: ['@pinia/nuxt'], imports: { dirs: ['~/extra/**'] } });
      //- app/composables/cart.ts
      export class Cart { save() {} }
      export const useCart = () => ref(new Cart()); // @calls Cart
      export * from 'kit';
      export * from './more/passed';
      //- app/composables/more/passed.ts
      export function passed() {}
      //- app/composables/more/nested.ts
      export function nested() {}
      //- app/composables/use-theme.ts
      export default function theme() {}
      //- app/utils/format.ts
      export function format() {} // @def appFormat
      function hidden() {}
      //- app/extra/deep/extra.ts
      export function extra() {}
      //- app/stores/user.ts
      export function useUser() {}
      //- shared/utils/slug.ts
      export function slug() {}
      //- server/utils/text/format.ts
      export function format() {} // @def serverFormat
      //- server/api/list.ts
      format(); slug(); // @calls serverFormat slug
      useCart(); getQuery(); // @unknown useCart
      //- app/plugins/all.ts
      import { extra as more, useState } from '#imports';
      useCart().value.save(); // @calls useCart Cart.save
      format(); slug(); useTheme(); passed(); useUser(); // @calls appFormat slug theme passed useUser
      more(); useState(); useFetch(); // @calls extra
      nested(); hidden(); // @unknown nested hidden
      function typed(cart: Cart, slug) { cart.save(); slug(); } // @calls Cart.save
      //- app/plugins/own.ts
      import { useCart } from 'cart-kit';
      useCart();
      //- tools/package.json
      { "name": "tools" }
      //- tools/run.ts
      useCart(); // @unknown useCart
    `));

  it('lets an application override its layers, and gives a shared layer the names of each', () =>
    check(`
      //- base/nuxt.config.ts
      export default {};
      //- base/utils/all.ts
      export function title() {} // @def baseTitle
      //- base/utils/price.ts
      export function price() { title(); } // @maybe baseTitle shopTitle
      //- shop/nuxt.config.ts
      export default { extends: ['../base'], srcDir: 'client' };
      //- shop/layers/sale/nuxt.config.ts
      export default {};
      //- shop/layers/sale/utils/sale.ts
      export function sale() { price(); } // @calls price
      //- shop/client/utils/title.ts
      export function title() {} // @def shopTitle
      //- shop/client/main.ts
      title(); price(); sale(); // @calls shopTitle price sale
      //- wiki/nuxt.config.ts
      export default { extends: [['../base', {}]] };
      //- blog/nuxt.config.ts
      export default { extends: '../base', imports: { autoImport: false } };
      //- blog/main.ts
      import { title } from '#imports';
      title(); price(); sale(); // @calls baseTitle @unknown price sale
    `));

  it('reads the options of unplugin-auto-import, and else its declarations', () =>
    check(`
      //- web/package.json
      { "devDependencies": { "unplugin-auto-import": "19.0.0" } }
      //- web/vite.config.ts
      import Imports from 'unplugin-auto-import/vite';
      import other from 'other';
      const imports = ['vue', { './src/api': [['default', 'request']], kit: ['toast'] }];
      export default { plugins: [[Imports({ imports, dirs: ['src/hooks', '!src/hooks/old.ts'] })], other({ dirs: ['src'] })] };
      //- web/src/hooks/dark.ts
      export function useDark() {} // @def webDark
      //- web/src/hooks/old.ts
      export function useOld() {}
      //- web/src/api.ts
      export default function send() {}
      //- web/src/main.ts
      useDark(); request(); ref(); toast(); // @calls webDark send
      useOld(); useMenu(); // @unknown useOld useMenu
      //- admin/package.json
      {}
      //- admin/auto-imports.d.ts
      export {};
      declare global {
        const useDark: typeof import('./dark')['useDark']
        const useMenu: typeof import('./dark').useMenu
        const all: typeof import('kit')
        const useMouse: (typeof import('kit'))['useMouse']
      }
      //- admin/dark.ts
      export function useDark() {} // @def adminDark
      export function useMenu() {} // @def menu
      //- admin/main.ts
      useDark(); useMenu(); useMouse(); // @calls adminDark menu
    `));

  it('names the components, layouts and middleware of Nuxt by their paths', async () => {
    const uses = await usesAcrossFiles(`${NUXT}
      //- nuxt.config.ts
      export default { components: [{ path: '~/components/flat', pathPrefix: false, prefix: 'X' }, '~/components'] };
      //- components/base/form/FormInput.vue
      <script setup lang="ts">defineProps<{ label: string }>()</script>
      //- components/menu/index.vue
      //- components/Chart.client.vue
      //- components/Chart.server.vue
      //- components/flat/deep/Tab.vue
      //- layouts/WideScreen.vue
      //- middleware/signedIn.ts
      //- middleware/other.ts
      //- pages/index.vue
      <script setup>
      import { LazyMenu } from '#components';
      definePageMeta({ layout: 'wide-screen', middleware: ['signed-in'], title: 'other' });
      resolveComponent('XTab');
      </script>
      <template>
        <base-form-input label="a" />
        <LazyMenu />
        <LazyChart />
        <NuxtLayout name="wide-screen" />
        <FormInput /><FlatDeepTab /><NuxtLink />
      </template>
    `);
    assert.deepEqual(uses, [
      'pages/index.vue:10 layouts/WideScreen.vue',
      'pages/index.vue:3 layouts/WideScreen.vue',
      'pages/index.vue:3 middleware/signedIn.ts',
      'pages/index.vue:4 components/flat/deep/Tab.vue Tab',
      'pages/index.vue:7 components/base/form/FormInput.vue FormInput',
      'pages/index.vue:7 components/base/form/FormInput.vue FormInput.label',
      'pages/index.vue:8 components/menu/index.vue Menu',
      'pages/index.vue:9 components/Chart.client.vue ChartClient',
      'pages/index.vue:9 components/Chart.server.vue ChartServer',
    ]);
  });

  it('finds the components that unplugin-vue-components scans or declares', async () => {
    const uses = await usesAcrossFiles(`
      //- package.json
      { "devDependencies": { "unplugin-vue-components": "28.0.0" } }
      //- vite.config.js
      import Components from 'unplugin-vue-components/vite';
      export default () => ({ plugins: [Components({ directoryAsNamespace: true })] });
      //- components.d.ts
      export {};
      declare module 'vue' { export interface GlobalComponents { 'Ask': typeof import('./src/Ask.vue')['default'] } }
      declare module 'other' { export interface GlobalComponents { Note: typeof import('./src/Note.vue')['default'] } }
      //- src/Ask.vue
      //- src/Note.vue
      //- src/components/user/name-tag.vue
      //- src/App.vue
      <template><UserNameTag /><ask /><NameTag /><Note /></template>
    `);
    assert.deepEqual(uses, ['src/App.vue:1 src/Ask.vue Ask', 'src/App.vue:1 src/components/user/name-tag.vue NameTag']);
  });

  it('finds what an application of Vue registers, and nothing that another object or a test does', async () => {
    const uses = await usesAcrossFiles(`
      //- main.js
      import Vue, { createApp, defineAsyncComponent } from 'vue';
      import angular from 'angular';
      import Pill from './Pill.vue';
      import * as icons from './icons';
      const app = createApp({}).use({});
      app.component('StatusPill', Pill).component('late-note', defineAsyncComponent(() => import('./Note.vue')));
      for (const [name, icon] of Object.entries(icons)) app.component(name, icon);
      Vue.directive('auto-focus', { mounted() {} });
      app.config.globalProperties.$money = (amount) => amount;
      Vue.prototype.$log = function () {};
      angular.component('Foreign', Pill);
      ({ component() {} }).component('Own', Pill);
      //- icons.js
      export { default as StarIcon } from './Star.vue';
      //- main.test.js
      export const install = (app) => app.component('StatusPill', {});
      //- other/package.json
      {}
      //- other/Apart.vue
      <template><StatusPill /></template>
      //- Pill.vue
      //- Note.vue
      //- Star.vue
      //- Home.vue
      <script>export default { mounted() { this.$log(); } };</script>
      <template>
        <status-pill v-auto-focus>{{ $money(1) }}</status-pill>
        <LateNote /><StarIcon /><Foreign /><Own />
      </template>
      //- Local.vue
      <script setup>import StatusPill from 'kit';</script>
      <template><StatusPill /></template>
    `);
    assert.deepEqual(uses, [
      'Home.vue:1 main.js Vue.$log',
      'Home.vue:3 Pill.vue Pill',
      'Home.vue:3 main.js $money',
      'Home.vue:3 main.js v-auto-focus',
      'Home.vue:4 Note.vue Note',
      'Home.vue:4 Star.vue Star',
    ]);
  });

  it('finds what a loop over an array or an object registers', async () => {
    const uses = await usesAcrossFiles(`
      //- plugin.js
      import Pill from './Pill.vue';
      import Note from './Note.vue';
      const components = [Pill];
      const directives = { autoFocus() {}, 'click-away'() {} };
      export function install(app) {
        components.forEach((item) => app.component(item.name, item));
        for (const key in directives) app.directive(key, directives[key]);
      }
      //- Pill.vue
      //- Note.vue
      //- Home.vue
      <template><Pill v-auto-focus v-click-away /><Note /><Item /></template>
    `);
    assert.deepEqual(uses, [
      'Home.vue:1 Pill.vue Pill',
      'Home.vue:1 plugin.js directives.autoFocus',
      'Home.vue:1 plugin.js directives.click-away',
    ]);
  });

  it("finds Nuxt's components in JSX, and not in other code", async () => {
    const { graph } = await MemoryGraph.of(`${NUXT}
      //- components/shop/Card.vue
      //- pages/list.tsx
      export default () => <ShopCard />;
      //- utils/make.ts
      export const make = () => ShopCard();
    `);
    const users = graph
      .referencesTo('components/shop/Card.vue::function::Card')
      .filter(({ type }) => type !== 'exports');
    assert.deepEqual(
      users.map(({ file }) => file),
      ['pages/list.tsx'],
    );
  });

  const PROVIDING = `${NUXT}
      //- plugins/hello.ts
      export default defineNuxtPlugin(() => ({ provide: { hello() {} }, other: { bye() {} } }));
      //- plugins/track.ts
      function track() {}
      export default defineNuxtPlugin((nuxtApp) => { nuxtApp.provide('track', track); });
      //- app.vue
      <script setup>const { $track } = useNuxtApp(); $track();</script>
      <template>{{ $hello() }}{{ $bye() }}</template>
  `;

  it('finds what a plugin of Nuxt provides', async () => {
    const uses = new Set(await usesAcrossFiles(PROVIDING));
    assert.deepEqual([...uses], ['app.vue:1 plugins/track.ts track', 'app.vue:2 plugins/hello.ts hello']);
  });

  it('refuses a rename that would lose a name which is made from the old one', async () => {
    const { call } = await openEngine(project(filesOf(PROVIDING)));
    const target = { file_path: 'plugins/hello.ts', target_type: 'method', target_name: 'hello' };
    await assert.rejects(call('rename_symbol', { ...target, new_name: 'greet' }), /app\.vue:2: \$hello is made from/);
  });

  it('renames the uses of an export, and its lines in a file of declarations', async () => {
    const textsFor = (name: string) =>
      filesOf(`
        //- auto-imports.d.ts
        export {};
        declare global { const ${name}: typeof import('./dark')['${name}'] }
        declare module 'vue' {
          interface ComponentCustomProperties { readonly ${name}: UnwrapRef<typeof import('./dark')['${name}']> }
        }
        //- dark.ts
        export function ${name}() {}
        //- App.vue
        <script setup>${name}();</script><template>{{ ${name}() }}</template>
        //- own.ts
        export const run = (useDark) => useDark();
      `);
    const files = project(textsFor('useDark'));
    const { call } = await openEngine(files);
    await call('rename_symbol', {
      file_path: 'dark.ts',
      target_type: 'function',
      target_name: 'useDark',
      new_name: 'useNight',
    });
    for (const [file, text] of Object.entries(textsFor('useNight')))
      assert.equal(fs.readFileSync(files.path(file), 'utf8'), text);
  });

  it('follows updates of the files and the config', async () => {
    const workspace = await MemoryGraph.of(`${NUXT}
      //- nuxt.config.ts
      export default {};
      //- app.vue
      <template><Card v-tip />{{ total() }}</template>
    `);
    const after = async (files: Record<string, string | undefined>) => {
      await workspace.change(files);
      return (await usesAcrossFiles(workspace)).map((each) => each.split(' ')[2]);
    };
    assert.deepEqual(await after({ 'components/Card.vue': '', 'utils/sum.ts': 'export function sum() {}' }), ['Card']);
    assert.deepEqual(await after({ 'utils/sum.ts': 'export function total() {}' }), ['Card', 'total']);
    assert.deepEqual(await after({ 'nuxt.config.ts': 'export default { components: false };' }), ['total']);
    assert.deepEqual(await after({ 'utils/sum.ts': undefined, 'tip.ts': "app.directive('tip', {});" }), ['v-tip']);
  });

  it('reports what a change has taken away, and is sure only if no module can supply it', async () => {
    const change = (modules: string, marker: string) => `${NUXT}
      //- nuxt.config.ts
      export default defineNuxtConfig({ modules: [${modules}] });
      //- composables/cart.ts
      export function «useCart¦useBasket»() {}
      //- components/Card.vue
      «<template><b /></template>¦»
      //- pages/index.vue
      <script setup>
      useCart(); // ${marker}
      «¦useBasket(); useFetch('/a'); computed(() => 1);»
      </script>
      <template><Card /></template><!-- ${marker} -->
      //- pages/other.vue
      <template><p>«¦<NuxtLink />»</p></template>
    `;
    await checkBreakage(change("'@pinia/nuxt'", '@broken'));
    await checkBreakage(change("'some-module'", '@doubtful'));
  });

  it('reports what nothing uses as dead code, but not a global component', async () => {
    const files = filesOf(`${NUXT}
      //- nuxt.config.ts
      export default {};
      //- composables/all.ts
      export function useCart() {}
      export function useOld() {}
      //- components/shop/Card.vue
      <template>{{ useCart() }}</template>
      //- components/shop/Banner.vue
      <template><b /></template>
      //- components/global/Icon.vue
      <template><b /></template>
      //- pages/index.vue
      <template><ShopCard /></template>
      //- app.vue
      <template><NuxtPage /></template>
    `);
    const { call } = await openEngine(project(files));
    const { items } = await call('list_findings', { family: 'dead_code' });
    assert.deepEqual(items.map(({ symbol }) => symbol).sort(), ['Banner', 'useOld']);
  });
});
