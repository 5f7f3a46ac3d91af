import assert from 'node:assert/strict';
import { LIBRARY_DECLARATIONS } from '../../src/languages/javascript/libraries/registry';
import { readSource } from '../../src/languages/read-source';
import { check as checkBreakage } from '../support/breakage';
import { check } from '../support/graph';
import { check as checkRename } from '../support/rename';

/** Two classes with the same method, so that no call resolves by its name alone. */
const MODELS = `
      //- models.ts
      export class Cart { total() { return 1; } }
      export class Bill { total() { return 2; } }`;

describe('the declarations of libraries', () => {
  it('parse without errors', async () =>
    assert.equal((await readSource('libraries.d.ts', LIBRARY_DECLARATIONS)).facts.syntaxErrors, 0));
});

describe("Vue's reactivity", () => {
  it('passes values through refs, computed values and reactive objects', () =>
    check(`${MODELS}
      //- use.ts
      import { computed, reactive, readonly, ref, shallowRef, toRef, toRefs, toValue, unref } from 'vue';
      import type { ComputedRef, MaybeRef, Ref } from 'vue';
      import { ref as other } from 'firebase/database';
      import { Bill, Cart } from './models';
      export function run(cart: Cart, bill: Bill, typed: Ref<Cart>, maybe: MaybeRef<Bill>, sum: ComputedRef<Bill[]>) {
        ref(cart).value.total(); // @calls Cart.total
        ref(typed).value.total(); // @calls Cart.total
        shallowRef<Bill | null>(null).value?.total(); // @calls Bill.total
        computed(() => bill).value.total(); // @calls Bill.total
        computed({ get: () => cart, set(next) {} }).value.total(); // @calls Cart.total
        readonly(typed).value.total(); // @calls Cart.total
        unref(maybe).total(); // @calls Bill.total
        toValue(() => cart).total(); // @calls Cart.total
        toRef(() => bill).value.total(); // @calls Bill.total
        sum.value[0].total(); // @calls Bill.total
        const state = reactive({ cart: typed, bill });
        state.cart.total(); // @calls Cart.total
        const refs = toRefs(state);
        refs.cart.value.total(); // @calls Cart.total
        refs.bill.value.total(); // @calls Bill.total
        ref(null).value.total(); // @unknown total
        other(cart).value.total(); // @unknown total
        ref('').value.trim();
      }
    `));

  it('gives a ref the members, elements, subscripts and calls of its content', () =>
    check(`${MODELS}
      //- use.js
      import { computed, ref } from 'vue';
      import { Cart } from './models';
      function open() { return new Cart(); } // @calls Cart
      const carts = ref([open()]); // @calls open
      carts[0].total(); // @calls Cart.total
      for (const cart of carts) cart.total(); // @calls Cart.total
      carts.map((cart) => cart.total()); // @calls Cart.total
      const opener = computed(() => open);
      opener().total(); // @calls open Cart.total
    `));

  it('types the callbacks of watch, and what is injected', () =>
    check(`${MODELS}
      //- use.ts
      import * as Vue from 'vue';
      import { inject, watch, type InjectionKey, type Ref } from 'vue';
      import { Bill, Cart } from './models';
      const KEY: InjectionKey<Bill> = Symbol();
      export function run(cart: Ref<Cart>, bill: Bill) {
        watch(cart, (now, before) => before.total()); // @calls Cart.total
        Vue.watch(() => bill, (now) => now.total(), { deep: true }); // @calls Bill.total
        watch([cart, () => bill], ([first, second]) => {
          first.total(); // @calls Cart.total
          second.total(); // @calls Bill.total
        });
        inject(KEY)!.total(); // @calls Bill.total
        inject<Cart>('cart')!.total(); // @calls Cart.total
        inject('cart', {}).total(); // @unknown total
      }
    `));
});

describe("Svelte's stores and runes", () => {
  it('passes values through stores', () =>
    check(`${MODELS}
      //- use.ts
      import { derived, get, readable, writable, type Writable } from 'svelte/store';
      import { Bill, Cart } from './models';
      export function run(cart: Cart, bills: Writable<Bill[]>) {
        const store = writable(cart);
        store.subscribe((now) => now.total()); // @calls Cart.total
        bills.update((all) => all.filter((bill) => bill.total())); // @calls Bill.total
        get(readable(cart)).total(); // @calls Cart.total
        get(derived(bills, (all) => all[0])).total(); // @calls Bill.total
        derived([store, bills], ([one, all]) => one.total() + all[0].total()); // @calls Cart.total Bill.total
        const { subscribe } = store;
        get({ subscribe }).total(); // @calls Cart.total
      }
    `));

  it('passes values through runes', () =>
    check(`${MODELS}
      //- use.svelte.ts
      import { Bill, Cart } from './models';
      export function run(cart: Cart, bill: Bill) {
        const carts = $state<Cart[]>([]);
        carts[0].total(); // @calls Cart.total
        $state.raw(bill).total(); // @calls Bill.total
        $derived(cart).total(); // @calls Cart.total
        $derived.by(() => bill).total(); // @calls Bill.total
        $bindable(cart).total(); // @calls Cart.total
      }
    `));
});

describe('the keys of Pick and Omit', () => {
  it('are renamed with their member', () =>
    checkRename(
      'use.ts::field::Mail.to',
      `
      //- use.ts
      interface Mail { «to»: string; body: string }
      interface Range { from: number; to: number }
      export interface Head extends Pick<Mail, | '«to»' | "body"> {}
      export type Draft = Omit<Mail, '«to»'> & { to: string[]; copy: string[] };
      export type End = Pick<Range, 'to'>;
      export const read = (draft: Draft, head: Head) => [draft.to, head.«to»];
    `,
    ));

  it('break when their member is removed, unless they omit it', () =>
    checkBreakage(`
      //- mail.ts
      export interface Mail { «to: string;¦» body: string }
      //- use.ts
      import type { Mail } from './mail';
      export type Head = Pick<Mail, 'to'>; // @broken
      export type Draft = Omit<Mail, 'to'>;
    `));
});

describe('a function that returns a named inner function', () => {
  it('uses it, and a call of its result calls it', () =>
    check(`
      //- guard.js
      export function auth() { return function guard() {}; } // @uses auth.guard
      export const log = () => wrap(async function logger() {}); // @uses log.logger @unknown wrap
      export const run = () => auth()(); // @calls auth auth.guard
      //- timer.py
      def timed():
          def timer(): ...
          return timer  # @uses timed.timer
      timed()()  # @calls timed timed.timer
    `));
});
