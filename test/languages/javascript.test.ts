import { check } from '../support/graph';

describe('JavaScript', () => {
  it('follows the forms of CommonJS', () =>
    check(`
      //- whole.js
      module.exports = function start() {}; // @def start
      //- parts.js
      exports.stop = function () {}; // @def stop
      module.exports.pause = () => {}; // @def pause
      //- decoy.js
      exports.stop = function () {};
      //- main.js
      const begin = require('./whole');
      const parts = require('./parts');
      const { pause } = require('./parts.js');
      begin(); // @calls start
      parts.stop(); // @calls stop
      pause(); // @calls pause
      require('./parts').stop(); // @calls stop
      require('left-pad').stop();
    `));

  it('follows prototypes and inheritance without classes', () =>
    check(`
      //- a.js
      const util = require('util');
      function Base() { this.log = new Log(); } // @calls Log
      Base.prototype.close = function () { this.log.write(); }; // @def close @calls Log.write
      function Pipe() {}
      util.inherits(Pipe, Base);
      class Log { write() {} close() {} }
      const pipe = new Pipe(); // @calls Pipe
      pipe.close(); // @calls close
    `));

  it('makes a method of a function that is assigned to this', () =>
    check(`
      //- a.js
      function Store() {
        this.load = function () { this.save(); }; // @calls Store.save
        this.save = () => {};
      }
      class Cart {
        constructor() { this.save = () => {}; }
      }
      new Store().load(); // @calls Store Store.load
      new Cart().save(); // @calls Cart.constructor Cart.save
    `));

  it('takes types from JSDoc, and knows nothing of other parameters', () =>
    check(`
      //- a.js
      class Disk { flush() {} }
      class Net { flush() {} }
      /**
       * @param {Disk[]} disks
       * @returns {Net}
       */
      function run(disks, other) {
        disks[0].flush(); // @calls Disk.flush
        other.flush(); // @unknown flush
      }
      run().flush(); // @calls run Net.flush
    `));

  it('follows the value that a variable has at each place', () =>
    check(`
      //- a.js
      class Disk { flush() {} }
      class Net { flush() {} }
      function run(isRemote) {
        let store = new Disk(); // @calls Disk
        store.flush(); // @calls Disk.flush
        if (isRemote) store = new Net(); // @calls Net
        store.flush(); // @calls Disk.flush Net.flush
      }
    `));

  it('reads the scripts of Vue and Svelte files', () =>
    check(`
      //- tax.ts
      export function rate() {}
      //- Cart.vue
      <template><p>{{ 1 < 2 }}</p></template>
      <script setup lang="ts">
      import { rate } from './tax'; // @imports tax.ts
      const shown: void = rate(); // @calls rate
      </script>
      //- Page.svelte
      <script>
        import Cart from './Cart.vue'; // @imports Cart.vue
        import { rate } from './tax'; // @imports tax.ts
        rate(); // @calls rate
      </script>
      <Cart />
    `));

  it('reads a script of an unknown `lang` as JavaScript', () =>
    check({ 'A.vue': '<script lang="constructor">function f() {}\nf(); // @calls f\n</script>' }));
});

describe('JavaScript modules', () => {
  it('follows the imports map and wildcard exports of a pnpm workspace', () =>
    check(`
      //- pnpm-workspace.yaml
      packages:
        - 'libs/*'
      //- libs/dates/package.json
      { "name": "dates", "exports": { "./*": { "types": "./dist/*.d.ts", "import": "./dist/*.js" } } }
      //- libs/dates/src/week.ts
      export function monday() {} // @def monday
      //- fixtures/dates/package.json
      { "name": "dates" }
      //- fixtures/dates/week.ts
      export function monday() {}
      //- libs/web/package.json
      { "name": "web", "imports": { "#own/*": "./src/*.js" } }
      //- libs/web/src/own.ts
      export function own() {}
      //- libs/web/src/main.ts
      import { monday } from 'dates/week'; // @imports libs/dates/src/week.ts
      import { own } from '#own/own'; // @imports libs/web/src/own.ts
      import { other } from 'other/deep'; // @depends_on other
      import { readFile } from 'node:fs';
      monday(); // @calls monday
      own(); // @calls own
    `));

  it('follows an import to its file for each condition and each platform', () =>
    check(`
      //- package.json
      { "imports": { "#open": { "node": "./node.js", "default": "./web.js" } }, "dependencies": { "react-native": "1" } }
      //- node.js
      export function open() {} // @def node
      //- web.js
      export function open() {} // @def web
      //- ring.js
      export function ring() {} // @def usual
      //- ring.ios.js
      export function ring() {} // @def ios
      //- main.js
      import { open } from '#open'; // @imports node.js web.js
      import { ring } from './ring'; // @imports ring.js ring.ios.js
      open(); ring(); // @calls node web usual ios
    `));

  it('takes an undeclared package for an alias if a config or a file has its name', () =>
    check(`
      //- package.json
      { "dependencies": { "logger": "1" } }
      //- webpack.config.js
      module.exports = { resolve: { alias: { '@shop$': './src/a.js', text: './src/b.js' } } };
      //- src/money.js
      //- src/logger.js
      //- src/main.js
      import * as shop from '@shop/cart';
      import * as text from 'text';
      import * as money from 'money';
      import * as logger from 'logger'; // @depends_on logger
      import * as other from 'other'; // @depends_on other
      shop.a(); text.b(); money.c(); logger.d(); other.e(); // @unknown a b c
    `));

  it('follows dynamic imports and rings of barrels', () =>
    check(`
      //- a.ts
      export * from './b';
      export function inA() {}
      //- b.ts
      export * from './a';
      export default function hidden() {}
      //- main.ts
      import { inA, absent } from './b';
      import fallback from './a';
      inA(); // @calls inA
      absent(); // @unknown absent
      fallback(); // @unknown fallback
      (await import('./b')).inA(); // @calls inA
      import('./b').then(({ default: run }) => run()); // @calls hidden
    `));

  it('reads a tsconfig.json that has a byte order mark and CRLF', () =>
    check({
      'tsconfig.json': '\uFEFF{\r\n// paths\r\n"compilerOptions": { "paths": { "~/*": ["./src/*"] } }\r\n}\r\n',
      'src/größe.ts': '\uFEFFexport function größe() {}\r\n',
      'main.ts': "import { größe } from '~/größe';\r\ngröße(); // @calls größe\r\n",
    }));

  it('counts the calls into a module that is missing, or behind a broken config', () =>
    check(`
      //- tsconfig.json
      { "extends": "./tsconfig.json", "compilerOptions": { "paths": 7 }
      //- other/tax.ts
      export function rate() {}
      //- main.ts
      import { rate } from './tax';
      rate(); // @unknown rate
    `));
});
