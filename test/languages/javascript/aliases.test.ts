import assert from 'node:assert/strict';
import { filesOf, MemoryGraph } from '../../support/graph';

const SOURCES = ['src/cart.js', 'src/ui/index.js', 'app/pages/cart.js', 'lib/cart.js', 'legacy/cart.js', 'cart.js'];
const MANIFEST = '{ "dependencies": { "vue": "3", "axios": "1" } }';

/** Where each specifier leads from `src/main.js`: a path, a package in brackets, or `?`. */
function targetsIn({ graph }: MemoryGraph, specifiers: string[]) {
  const references = graph.referencesIn('src/main.js');
  return Object.fromEntries(
    specifiers.map((specifier, at) => {
      const found = references.filter(({ line }) => line === at + 1);
      return [specifier, found.map(({ type, target }) => (type === 'imports' ? target : `(${target})`)).join() || '?'];
    }),
  );
}

function workspaceWith(configs: Record<string, string>, specifiers: string[]) {
  return MemoryGraph.of({
    'package.json': MANIFEST,
    ...Object.fromEntries(SOURCES.map((path) => [path, ''])),
    ...configs,
    'src/main.js': specifiers.map((each) => `import '${each}';\n`).join(''),
  });
}

async function leads(configs: string, expected: Record<string, string>) {
  const specifiers = Object.keys(expected);
  const files = Object.entries(filesOf(configs));
  for (const save of [(text: string) => text, (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const workspace = await workspaceWith(Object.fromEntries(files.map(([at, text]) => [at, save(text)])), specifiers);
    assert.deepEqual(targetsIn(workspace, specifiers), expected);
    workspace.graph.close();
  }
}

describe('the aliases of bundlers', () => {
  it("reads Vite's object, with each way of writing a path", () =>
    leads(
      `
      //- vite.config.ts
      import path, { dirname } from 'node:path';
      import { fileURLToPath, URL } from 'node:url';
      import { defineConfig, type UserConfig } from 'vite';
      const here = dirname(fileURLToPath(import.meta.url));
      export default defineConfig(async ({ mode }): Promise<UserConfig> => {
        const alias = {
          '@': fileURLToPath(new URL('./src', import.meta.url)), // '@': './legacy'
          '~/': \`\${path.resolve(__dirname, 'lib')}/\`,
          pages: under('app', 'pages'),
          old: '/legacy',
          http: 'stream-http',
          client: 'axios',
          vue: 'vue/dist/vue.esm.js',
        };
        return { resolve: { alias }, define: { alias: { decoy: under('lib') } } } satisfies UserConfig;
      });
      function under(...steps: string[]) { return path.join(here, ...steps); }`,
      {
        '@/cart': 'src/cart.js',
        '@/ui': 'src/ui/index.js',
        '~/cart': 'lib/cart.js',
        'pages/cart': 'app/pages/cart.js',
        'old/cart': 'legacy/cart.js',
        '/lib/cart.js': 'lib/cart.js',
        '@/gone': '?',
        'decoy/cart': '?',
        client: '(axios)',
        vue: '(vue)',
        '@scope/kit': '(@scope/kit)',
      },
    ));

  it("reads Vite's array, its root, and tables that other files build", () =>
    leads(
      `
      //- vite.config.js
      import { mergeConfig } from 'vite';
      import base from './tools/base.js';
      export default mergeConfig(base, { root: 'app', resolve: { alias: [{ find: /^#\\/(.+)$/, replacement: '/pages/$1' }] } });
      //- tools/base.js
      import { resolve } from 'path';
      const folders = ['lib', 'legacy'].map((name) => ({ find: '@' + name, replacement: resolve(process.cwd(), name) }));
      export default { resolve: { alias: [...folders, { find: /@@\\//, replacement: resolve('src') + '/' }] } };`,
      {
        '#/cart': 'app/pages/cart.js',
        '/pages/cart': 'app/pages/cart.js',
        '@legacy/cart': 'legacy/cart.js',
        '@@/cart': 'src/cart.js',
      },
    ));

  it("reads webpack's exact aliases and module folders from a folder of configs", () =>
    leads(
      `
      //- build/webpack.base.conf.js
      const { src, at } = require('./paths');
      module.exports = (env) => [{ resolve: { alias: { Cart$: at('lib/cart.js'), Src: src }, modules: [at('app'), 'node_modules'] } }];
      //- build/paths.js
      const path = require('path');
      exports.at = (name) => path.join(__dirname, '..', name);
      exports.src = exports.at('src');`,
      {
        Cart: 'lib/cart.js',
        'Cart/more': '(Cart)',
        'raw-loader!Src/cart': 'src/cart.js',
        'pages/cart': 'app/pages/cart.js',
      },
    ));

  it('reads what a callback sets, in Vue CLI and in Next.js', () =>
    leads(
      `
      //- vue.config.js
      const resolve = (folder) => require('path').join(__dirname, folder);
      module.exports = { chainWebpack(config) { config.resolve.alias.set('_l', resolve('lib')).set('_o', resolve('legacy')); } };
      //- next.config.js
      const path = require('path');
      module.exports = require('analyzer')({ enabled: true })({
        webpack: (config, { isServer }) => {
          if (!isServer) config.resolve.alias['@p'] = path.resolve('app/pages');
          config.resolve.alias = { ...config.resolve.alias, '@top': __dirname };
          return config;
        },
      });`,
      {
        '@/cart': 'src/cart.js',
        '_l/cart': 'lib/cart.js',
        '_o/cart': 'legacy/cart.js',
        '@p/cart': 'app/pages/cart.js',
        '@top/cart': 'cart.js',
        undeclared: '(undeclared)',
      },
    ));

  it("reads Jest's settings, but lets no stub replace a dependency", () =>
    leads(
      `
      //- package.json
      { "dependencies": { "axios": "1" }, "jest": { "modulePaths": ["<rootDir>/app"], "moduleNameMapper": {
        "\\\\.css$": "<rootDir>/cart.js", "^axios$": "<rootDir>/cart.js", "^@(lib|legacy)/(.*)$": "<rootDir>/$1/$2" } } }
      //- test/jest.config.js
      module.exports = { rootDir: '../src', moduleNameMapper: { '^~/(.*)$': ['<rootDir>/$1'] } };`,
      {
        '@lib/cart': 'lib/cart.js',
        '~/cart': 'src/cart.js',
        'pages/cart': 'app/pages/cart.js',
        axios: '(axios)',
        '~/gone.css': '?',
      },
    ));

  it('reads SvelteKit, Astro, CRACO and Babel', () =>
    leads(
      `
      //- svelte.config.js
      const config = { kit: { files: { lib: 'lib' }, alias: { '$old/*': 'legacy/*', $ui: './src/ui' } } };
      export default config;
      //- astro.config.mjs
      export default { vite: { resolve: { alias: { '@a': '/app' } } } };
      //- craco.config.js
      module.exports = { webpack: { alias: { '@c': require('path').resolve('lib') } } };
      //- .babelrc
      { "plugins": [["module-resolver", { "root": ["./app"], "alias": { "^@b/(.+)": "./legacy/\\\\1" } }],
        ["other", { "alias": { "@x": "./lib" } }]] }`,
      {
        '$lib/cart': 'lib/cart.js',
        '$old/cart': 'legacy/cart.js',
        $ui: 'src/ui/index.js',
        '@a/pages/cart': 'app/pages/cart.js',
        '@c/cart': 'lib/cart.js',
        '@b/cart': 'legacy/cart.js',
        'pages/cart': 'app/pages/cart.js',
        '@x/cart': '?',
      },
    ));

  it("knows Nuxt's aliases, with its sources in app or in srcDir", async () => {
    await leads('//- nuxt.config.ts\nexport default defineNuxtConfig({})', {
      '~/pages/cart': 'app/pages/cart.js',
      '~~/cart': 'cart.js',
    });
    await leads("//- nuxt.config.ts\nexport default defineNuxtConfig({ srcDir: 'lib/' })", {
      '@/cart': 'lib/cart.js',
      '@@/cart': 'cart.js',
    });
  });

  it('leaves unresolved what an unreadable alias may mean, and does not use the config of another folder', () =>
    leads(
      `
      //- vite.config.js
      export default { resolve: { alias: { kit: process.env.KIT, ...require('./gone').aliases } } };
      //- legacy/vite.config.js
      export default { resolve: { alias: { '@': __dirname } } };`,
      { kit: '?', anything: '?', '@/cart': '?', vue: '(vue)' },
    ));

  it('ends on a config that never would, and on a costly pattern', () =>
    leads(
      `
      //- vite.config.js
      const grow = (text) => [grow(text + text), grow(text + text)];
      export default { resolve: { alias: [{ find: /^(a+)+$/, replacement: '/lib' }] }, more: grow('a') };`,
      { [`${'a'.repeat(60)}-b`]: '?', vue: '(vue)' },
    ));

  it('follows a config that is added, edited through a file that it imports, or deleted', async () => {
    const workspace = await workspaceWith({}, ['@/cart']);
    const after = async (files: Record<string, string | undefined>) => {
      await workspace.change(files);
      return targetsIn(workspace, ['@/cart'])['@/cart'];
    };
    const config = "import to from './to.js';\nexport default { resolve: { alias: { '@': to } } };";
    assert.equal(await after({ 'vite.config.js': config, 'to.js': "export default '/lib';" }), 'lib/cart.js');
    await workspace.restart();
    assert.equal(await after({ 'to.js': "export default '/legacy';" }), 'legacy/cart.js');
    assert.equal(await after({ 'vite.config.js': undefined }), '?');
  });
});
