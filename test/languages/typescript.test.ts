import assert from 'node:assert/strict';
import { readSource } from '../../src/languages/read-source';
import { check, outline } from '../support/graph';

/** Two classes with the same method, so that a guess by name shows. */
const STORES = `
      //- stores.ts
      export class Disk { flush() {} }
      export class Net { flush() {} }`;

describe('TypeScript', () => {
  it('makes a method of what is assigned to a prototype through a cast', () =>
    check(`
      //- a.ts
      class Cart {}
      class Order { total() {} }
      (Cart.prototype as any).total = function () {}; // @def total
      new Cart().total(); // @calls Cart @calls total
    `));

  it('lists symbols with their decorators, and overloads as one', async () => {
    const text = `
      //- a.ts
      @sealed
      export class Cart {
        #items = [];
        constructor(private readonly tax: number) {}
        save(): void;
        @logged
        save(force?: boolean) {
          function retry() {}
          const local = 1;
        }
        onClose = () => {};
      }
      interface Priced { price: number }
      export const total = () => 0, rate = 2;
      enum Size { Small }
      type Id = string;
      namespace Legacy { export function old() {} }
    `;
    assert.deepEqual(await outline('a.ts', text), [
      'class Cart 1-12',
      'field Cart.#items 3-3 private',
      'constructor Cart.constructor 4-4',
      'field Cart.tax 4-4 private',
      'method Cart.save 5-10',
      'function Cart.save.retry 8-8 private',
      'method Cart.onClose 11-11',
      'interface Priced 13-13 private',
      'field Priced.price 13-13',
      'function total 14-14',
      'variable rate 14-14',
      'enum Size 15-15 private',
      'field Size.Small 15-15',
      'type Id 16-16 private',
      'namespace Legacy 17-17 private',
      'function Legacy.old 17-17',
    ]);
  });

  it('tells methods of one name apart by the receiver, and counts an unknown one', () =>
    check(`${STORES}
      //- cache.ts
      import { Disk } from './stores';
      export class Cache {
        constructor(private readonly disk: Disk) {}
        flush(other, loose: any, seen: Set<string>) {
          this.disk.flush(); // @calls Disk.flush
          other.flush(); // @unknown flush
          loose.flush(); // @unknown flush
          seen.clear();
        }
      }
    `));

  it('lets a local name hide an import', () =>
    check(`
      //- a.ts
      export function save() {}
      //- b.ts
      import { save } from './a';
      export function one(save: () => void) { save(); }
      export function two() {
        { const save = () => {}; } // @def inner
        save(); // @calls save
        try {} catch (save) { save(); }
      }
    `));

  it('follows unions, optionals, casts and type tests', () =>
    check(`${STORES}
      //- use.ts
      import { Disk, Net } from './stores';
      declare function isNet(x: unknown): x is Net;
      export function run(either: Disk | Net, maybe: Disk | undefined, anything: unknown) {
        either.flush(); // @calls Disk.flush Net.flush
        maybe?.flush(); // @calls Disk.flush
        (anything as Net).flush(); // @calls Net.flush
        if (isNet(anything)) anything.flush(); // @calls isNet Net.flush
        if (either instanceof Disk) return either.flush(); // @calls Disk.flush
        either.flush(); // @calls Net.flush
      }
    `));

  it('applies a non-null assertion to its own operand, which the grammar does not', () =>
    check(`${STORES}
      //- use.ts
      import { Disk, Net } from './stores';
      function size() { return 1; }
      export function run(disk?: Disk, net?: Net, all?: Net[]) {
        size() - disk!.flush(); // @calls size Disk.flush
        disk && !net!.flush(); // @calls Net.flush
        disk ?? all![0].flush(); // @calls Net.flush
        1 + size!(); // @calls size
        (disk ?? net)!.flush(); // @calls Disk.flush Net.flush
      }
    `));

  it('follows values through containers, destructuring and promises', () =>
    check(`${STORES}
      //- use.ts
      import { Disk, Net } from './stores';
      export async function run(byName: Map<string, Disk>, pair: [Disk, Net], later: Promise<Net>, all: Record<string, Net>) {
        byName.get('a')!.flush(); // @calls Disk.flush
        for (const [, disk] of byName) disk.flush(); // @calls Disk.flush
        const [, net] = pair;
        net.flush(); // @calls Net.flush
        const { inner } = { inner: await later };
        inner.flush(); // @calls Net.flush
        later.then((each) => each.flush()); // @calls Net.flush
        Object.values(all).filter(Boolean)[0].flush(); // @calls Net.flush
      }
    `));

  it('infers type arguments, and takes defaults and bounds', () =>
    check(`${STORES}
      //- use.ts
      import { Disk, Net } from './stores';
      class Box<T = Disk, Options = { size: T }> { declare item: T; open() {} }
      function first<T>(items: T[]): T { return items[0]; }
      export function run<S extends Net>(box: Box, nets: Box<Net>[], bound: S) {
        box.open(); // @calls Box.open
        box.item.flush(); // @calls Disk.flush
        first(nets).item.flush(); // @calls first Net.flush
        bound.flush(); // @calls Net.flush
      }
    `));

  it('keeps the receiver through overloads that return this', () =>
    check(`
      //- a.ts
      class Query {
        select(): this;
        select(column: string): this;
        select(column?: string) { return this; }
      }
      class Paged extends Query { limit() {} }
      declare const paged: Paged;
      paged.select('a').limit(); // @calls Query.select Paged.limit
    `));

  it('finds a member by a symbol key, and through a conditional type of two object types', () =>
    check(`${STORES}
      //- use.ts
      import { Disk } from './stores';
      declare const key: unique symbol;
      type Context<T> = T extends string ? { disk: Disk } : { disk: Disk; page: T };
      export function run(holder: { [key]: Disk }, context: Context<number>) {
        holder[key].flush(); // @calls Disk.flush
        context.disk.flush(); // @calls Disk.flush
      }
    `));

  it('calls constructors, decorators and components', () =>
    check(`
      //- a.tsx
      function logged(target: unknown) {}
      function Row(props: { onPick: (item: Item) => void }) {}
      class Item { constructor() {} pick() {} }
      class Plain {}
      @logged // @calls logged
      class Page extends Item {
        constructor() { super(); } // @calls Item.constructor
        render() {
          new Plain(); // @calls Plain
          return <div><Row onPick={(item) => item.pick()} /></div>; // @calls Row Item.pick
        }
      }
    `));

  it('records inheritance and overrides', () =>
    check(`
      //- a.ts
      export interface Saves { save(): void }
      export class Base { save() {} load() {} }
      //- b.ts
      import { Base, type Saves } from './a';
      export class Cart extends Base implements Saves { // @extends Base @implements Saves
        save() {} // @overrides Base.save Saves.save
        own() {}
      }
    `));

  it('reads the valid code that the grammar rejects', async () => {
    const samples = {
      'a.ts': `export type * from './b';\ninterface Box<in out T, /** why */ out U> {}\nclass A { static accessor n = 1 }`,
      'b.ts': `export { a } from './c' with { type: 'json' };\ninterface F {\n  <T>(a: T): T\n  <U>(a: U, b: U): U\n}`,
      'c.tsx': 'const a = <a href="/?a=1&b=2">salt & pepper</a>;',
    };
    for (const [path, text] of Object.entries(samples)) {
      assert.deepEqual([path, (await readSource(path, text)).facts.syntaxErrors], [path, 0]);
    }
  });

  it('gives what can be read of a broken file', () =>
    check(`
      //- a.ts
      export function before() {}
      const broken = (1 + ;
      export function after() { before(); } // @calls before
    `));
});
