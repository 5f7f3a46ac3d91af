import assert from 'node:assert/strict';
import { testsOf } from '../support/affected-tests';
import { check as checkBreakage } from '../support/breakage';
import { check } from '../support/graph';
import { check as checkRename } from '../support/rename';

/** Two classes with the same method, so that no call resolves by its name alone. */
const MODELS = `
      //- models.ts
      export class Item { price() { return 1; } }
      export class Bill { price() { return 2; } }`;

describe('Pinia', () => {
  it('resolves the state, getters and actions of an option store, inside it and outside', () =>
    check(`${MODELS}
      //- cart.ts
      import { defineStore } from 'pinia';
      import type { Item } from './models';
      export const useCart = defineStore('cart', {
        state: () => ({ items: [] as Item[] }),
        getters: {
          first: (state) => state.items[0],
          prices() { return this.items.map((item) => item.price()); }, // @calls Item.price
        },
        actions: {
          add(item: Item) { return this.first.price(); }, // @calls Item.price
          refill() { return this.items.map((item) => this.add(item) + item.price()); }, // @calls useCart.add Item.price
        },
      });
      export const useOld = defineStore({ id: 'old', actions: { add() {}, again() { this.add(); } } }); // @calls useOld.add
      //- use.ts
      import { storeToRefs } from 'pinia';
      import { useCart, useOld } from './cart';
      export function run() {
        const cart = useCart(); // @calls useCart
        cart.add(cart.first); // @calls useCart.add
        useOld().add(); // @calls useOld useOld.add
        storeToRefs(cart).first.value.price(); // @calls Item.price
        cart.$patch((state) => state.items[0].price()); // @calls Item.price
        cart.$reset();
      }
    `));

  const SETUP = `
      //- tax.ts
      export const tax = () => 1;
      export const load = () => [];
      //- cart.ts
      import { defineStore } from 'pinia';
      import { computed, ref } from 'vue';
      import { load, tax } from './tax';
      export const useCart = defineStore('cart', () => {
        const items = ref(load());
        const total = computed(() => tax());
        function add() { items.value.push(1); }
        return { items, total, add };
      });
      //- add.test.ts
      import { useCart } from './cart';
      it('adds', () => useCart().add());
      //- total.test.ts
      import { storeToRefs } from 'pinia';
      import { useCart } from './cart';
      it('sums', () => { const { total } = storeToRefs(useCart()); });
  `;

  it("leads from a setup store's member to its own tests, and from what the setup runs to all", async () => {
    assert.deepEqual(await testsOf('useCart.add', SETUP), ['add.test.ts']);
    assert.deepEqual(await testsOf('tax', SETUP), ['total.test.ts']);
    assert.deepEqual(await testsOf('load', SETUP), ['add.test.ts', 'total.test.ts']);
  });

  it('leads from what the first state needs to every test of an option store', async () => {
    const files = `
      //- cart.js
      import { defineStore } from 'pinia';
      const load = () => [];
      export const useCart = defineStore('cart', { state: () => ({ items: load() }), actions: { add() {}, clear() {} } });
      //- add.test.js
      import { useCart } from './cart';
      it('adds', () => useCart().add());
      //- items.test.js
      import { useCart } from './cart';
      it('lists', () => useCart().items);
    `;
    assert.deepEqual(await testsOf('load', files), ['add.test.js', 'items.test.js']);
    assert.deepEqual(await testsOf('useCart.add', files), ['add.test.js']);
  });

  it("renames a setup store's member for its users too", () =>
    checkRename(
      'cart.ts::variable::useCart.count',
      `
      //- cart.ts
      import { defineStore } from 'pinia';
      import { ref } from 'vue';
      export const useCart = defineStore('cart', () => {
        const «count» = ref(0);
        return { «count», more: () => «count».value++ };
      });
      export const useOther = () => { const count = ref(0); return { count }; }; // @left
      //- use.ts
      import { mapState, storeToRefs } from 'pinia';
      import { useCart, useOther } from './cart';
      export const all = [useCart().«count», storeToRefs(useCart()).«count».value, useOther().count];
      export const mapped = { ...mapState(useCart, ['«count»']), ...mapState(useCart, { n: '«count»', m: (it) => it.«count» }) };
      export const both = [mapped.«count», mapped.n];
      export const loose = (store) => store.count; // @left
    `,
    ));

  it("renames an option store's state", () =>
    checkRename(
      'cart.js::field::useCart.state.count',
      `
      //- cart.js
      import { defineStore } from 'pinia';
      export const useCart = defineStore('cart', {
        state() { return { «count»: 0 }; },
        getters: { twice: (state) => 2 * state.«count» },
        actions: { reset() { this.$patch({ «count»: 0 }); this.$state.«count» = this.«count»; } },
      });
      export const useStock = defineStore('stock', { state: () => ({ count: 0 }), getters: { n: (state) => state.count } });
    `,
    ));

  it('reports the callers of an action that is removed', () =>
    checkBreakage(`
      //- cart.ts
      import { defineStore } from 'pinia';
      export const useCart = defineStore('cart', { actions: { «add() {},¦» clear() {} } });
      //- use.ts
      import { useCart } from './cart';
      useCart().add(); // @broken
      useCart().clear();
      «¦useCart().$persist();»
    `));
});

describe('Zustand', () => {
  it('resolves selectors, getState and the creator of a typed store, through middleware and slices', () =>
    check(`${MODELS}
      //- store.ts
      import { create, type StateCreator } from 'zustand';
      import { devtools, persist } from 'zustand/middleware';
      import type { Bill, Item } from './models';
      interface Cart { item: Item; add: (item: Item) => void }
      interface Till { bill: Bill; pay(): void }
      const till: StateCreator<Cart & Till, [], [], Till> = (set, get) => ({
        bill: null!,
        pay: () => get().add(get().item), // @calls Cart.add @overrides Till.pay
      });
      export const useShop = create<Cart & Till>()(devtools(persist((set, get, api) => ({
        ...till(set, get, api), // @calls till
        add: (item) => set((state) => ({ sum: item.price() + state.bill.price() })), // @calls Item.price Bill.price @overrides Cart.add
      }), { name: 'shop', partialize: (state) => state.bill.price() }))); // @calls Bill.price
      //- use.ts
      import { useStore } from 'zustand';
      import { useShallow } from 'zustand/react/shallow';
      import { useShop } from './store';
      export function run() {
        const pay = useShop((state) => state.pay); // @calls useShop
        pay(); // @calls Till.pay
        useShop().bill.price(); // @calls useShop Bill.price
        useShop.getState().pay(); // @calls Till.pay
        useShop(useShallow((state) => ({ one: state.item }))).one.price(); // @calls useShop Item.price
        useStore(useShop, (state) => state.item).price(); // @calls Item.price
      }
    `));

  it('takes the type of an untyped store from what its creator returns', () =>
    check(`${MODELS}
      //- store.js
      import create from 'zustand';
      import { combine, persist } from 'zustand/middleware';
      import { Item } from './models';
      export const useCart = create(persist((set, get) => ({
        items: [new Item()], // @calls Item
        add() {},
        prices: () => get().items.map((item) => get().add(item.price())), // @calls useCart.add Item.price
      }), { name: 'cart' }));
      export const useStock = create(combine({ item: new Item() }, (set, get) => ({ // @calls Item
        add: () => get().item.price(), // @calls Item.price
      })));
      useCart.getState().add(); // @calls useCart.add
      useStock.getState().add(); // @calls useStock.add
    `));

  it('renames a field of the state wherever it is set', () =>
    checkRename(
      'store.ts::field::Cart.count',
      `
      //- store.ts
      import { create } from 'zustand';
      interface Cart { «count»: number; more(): void }
      export const useCart = create<Cart>((set) => ({ «count»: 0, more: () => set((it) => ({ «count»: it.«count» + 1 })) }));
      useCart.setState({ «count»: 1 });
      export const log = () => console.log({ count: 1 });
    `,
    ));
});

describe('Redux Toolkit', () => {
  it('leads from an action to its reducer, and types the state', () =>
    check(`${MODELS}
      //- cart.ts
      import { createAsyncThunk, createSlice, type PayloadAction } from '@reduxjs/toolkit';
      import type { Bill, Item } from './models';
      const initialState = { items: [] as Item[] };
      export const pay = createAsyncThunk('pay', async (bill: Bill) => bill);
      export const cart = createSlice({
        name: 'cart',
        initialState,
        reducers: {
          add(state, action: PayloadAction<Bill>) { state.items[0].price(action.payload.price()); }, // @calls Item.price Bill.price
          put: { reducer: (state) => state.items[0].price(), prepare: () => ({}) }, // @calls Item.price
        },
        extraReducers: (builder) => builder.addCase(pay.fulfilled, (state, { payload }) => payload.price()), // @calls Bill.price
      });
      export const stock = createSlice({ name: 'stock', initialState, reducers: (create) => ({ add: create.reducer(() => {}) }) });
      export const { add, put } = cart.actions;
      //- use.ts
      import { configureStore, createEntityAdapter } from '@reduxjs/toolkit';
      import { useSelector } from 'react-redux';
      import { add, cart, pay, put, stock } from './cart';
      import type { Bill } from './models';
      const store = configureStore({ reducer: { cart: cart.reducer } });
      const useAppSelector = useSelector.withTypes<ReturnType<typeof store.getState>>();
      export function run() {
        add(); // @calls cart.add
        put(); // @calls cart.put
        stock.actions.add(); // @calls stock.reducers.add
        pay(); // @calls pay
        createEntityAdapter<Bill>().getSelectors().selectAll({})[0].price(); // @calls Bill.price
        useAppSelector((state) => state.cart.items)[0].price(); // @calls useAppSelector Item.price
      }
    `));

  it('leads from a reducer to the tests of the default export', async () => {
    const files = `
      //- cart.js
      import { createSlice } from '@reduxjs/toolkit';
      const cart = createSlice({ name: 'cart', initialState: [], reducers: { add() {} } });
      export default cart.reducer;
      export const label = () => 'Cart';
      //- run.js
      import reducer from './cart';
      export const run = (type) => reducer([], { type });
      //- run.test.js
      import { run } from './run';
      it('adds', () => run('cart/add'));
      //- label.test.js
      import { label } from './cart';
      it('labels', () => label());
    `;
    assert.deepEqual(await testsOf('cart.add', files), ['run.test.js?']);
  });

  const API = `
      //- api.ts
      import { createApi } from '@reduxjs/toolkit/query/react';
      export const base = createApi({ endpoints: (build) => ({ getBills: build.query({ query: () => '/bills' }) }) });
      export const api = base.injectEndpoints({
        endpoints: (build) => ({ «getItems»: build.query({ query: () => '/items' }) }),
      });
      export const { useGetItemsQuery, useGetBillsQuery } = api; // @gap
      //- items.test.ts
      import { api, useGetItemsQuery } from './api'; // @gap
      it('loads', () => useGetItemsQuery()); // @gap
      it('starts', () => api.endpoints.«getItems».initiate());
      //- bills.test.ts
      import { useGetBillsQuery } from './api';
      it('loads', () => useGetBillsQuery());
  `;

  it("leads from an endpoint to the users of RTK Query's hooks", async () =>
    assert.deepEqual(await testsOf('api.endpoints.getItems', API.replace(/[«»]/g, '')), ['items.test.ts']));

  it('says that the hooks of a renamed endpoint have to be edited', () =>
    checkRename('api.ts::method::api.endpoints.getItems', API));
});

describe('tRPC', () => {
  const APP = `${MODELS}
      //- trpc.ts
      import { initTRPC } from '@trpc/server';
      import { Bill } from './models';
      const createContext = async () => ({ bill: new Bill() }); // @calls Bill
      const t = initTRPC.context<typeof createContext>().create();
      export const { router, mergeRouters, createCallerFactory } = t;
      export const open = t.procedure.use(({ next }) => next());
      //- routers.ts
      import { Item } from './models';
      import { mergeRouters, open, router } from './trpc';
      const post = router({ // @calls trpc.ts
        «byId»: open.input({}).query(async () => new Item()), // @calls Item
        pay: open.mutation(({ ctx }) => ctx.bill.price()), // @calls Bill.price
      });
      const user = { byId: open.query(() => 1) };
      export const app = mergeRouters(router({ post }), router({ admin: { user } })); // @calls trpc.ts trpc.ts trpc.ts
      export type App = typeof app;
      //- hooks.ts
      import { createTRPCReact } from '@trpc/react-query';
      import type { App } from './routers';
      export const trpc = createTRPCReact<App>();
      //- post.test.ts
      import { trpc } from './hooks';
      it('reads', () => trpc.post.«byId».useQuery().data.price()); // @calls Item.price
      //- user.test.ts
      import { trpc } from './hooks';
      it('reads', () => trpc.admin.user.byId.useQuery());
      //- caller.test.ts
      import { app } from './routers';
      import { createCallerFactory } from './trpc';
      it('reads', async () => (await app.createCaller({}).post.«byId»()).price()); // @calls post.byId Item.price
      it('reads', () => createCallerFactory(app)({}).post.«byId»()); // @calls trpc.ts post.byId
      //- other-clients.ts
      import { createTRPCClient } from '@trpc/client';
      import type { inferRouterOutputs } from '@trpc/server';
      import { createTRPCContext } from '@trpc/tanstack-react-query';
      import { trpc } from './hooks';
      import type { App } from './routers';
      export function run(item: inferRouterOutputs<App>['post']['«byId»']) {
        item.price(); // @calls Item.price
        createTRPCClient<App>({}).post.«byId».query();
        createTRPCContext<App>().useTRPC().post.«byId».queryOptions();
        trpc.useUtils().post.«byId».invalidate();
        trpc.useUtils().post.invalidate();
      }
  `;
  const plain = APP.replace(/[«»]/g, '');

  it('resolves the context and the results of procedures', () => check(plain));

  it('leads from a procedure to the tests of its own clients', async () => {
    assert.deepEqual((await testsOf('post.byId', plain)).sort(), ['caller.test.ts', 'post.test.ts']);
    assert.deepEqual(await testsOf('user.byId', plain), ['user.test.ts']);
  });

  it('renames a procedure in every kind of client', () => checkRename('routers.ts::method::post.byId', APP));

  it('reports the clients of a procedure that is removed', () =>
    checkBreakage(`
      //- app.ts
      import { initTRPC } from '@trpc/server';
      const t = initTRPC.create();
      export const app = t.router({ post: t.router({ «byId: t.procedure.query(() => 1),¦» all: t.procedure.query(() => 2) }) });
      //- use.ts
      import { createTRPCClient } from '@trpc/client';
      import type { app } from './app';
      const client = createTRPCClient<typeof app>({});
      client.post.byId.query(); // @broken
      client.post.all.query();
    `));
});
