// Pinia's stores. A store has the members of its state, getters and actions, or those that its setup function returns.
// `../stores.ts` makes symbols of them, and reads the names that `mapActions` and its like are given.
//
// See `defineStore`, `storeToRefs` and `_StoreWithState` in Pinia's API reference.
import type { Library } from './library';

export const PINIA: Library = {
  namespace: 'pinia',
  modules: ['pinia'],
  declarations: `
type State<S> = vue.ShallowUnwrapRef<S>;
interface Getters<G> { __mapped__: G; __mapping__<V>(getter: () => V): V }
interface StoreProperties<S> {
  __mapped__: never;
  $id: string;
  $state: S;
  $patch(change: Partial<S> | ((state: S) => void)): void;
  $reset(): void;
  $subscribe(listener: (mutation: unknown, state: S) => void, options?: Opaque): Opaque;
  $onAction(listener: unknown, detached?: boolean): Opaque;
  $dispose(): void;
}
type Store<Id, S, G, A> = A & Getters<G> & State<S> & StoreProperties<State<S>>;
type StoreDefinition<Id, S, G, A> = (pinia?: unknown) => Store<Id, S, G, A>;
interface Bound<This, Method> { __this__: This; [name: string]: Method }
interface Options<S, G, A> {
  state: Returning<S> & (() => unknown);
  getters: Bound<Store<string, S, G, A>, (state: Store<string, S, G, never>) => unknown> & G;
  actions: Bound<Store<string, S, G, A>, (...given: unknown[]) => unknown> & A;
}

function defineStore<Id, S>(id: unknown, setup: () => S, options?: unknown): StoreDefinition<Id, S, never, never>;
function defineStore<Id, __S = never, __G = never, __A = never>(
  id: unknown,
  options: Options<__S, __G, __A>,
): StoreDefinition<Id, __S, __G, __A>;
function defineStore<Id, __S = never, __G = never, __A = never>(
  options: Options<__S, __G, __A>,
): StoreDefinition<Id, __S, __G, __A>;
function storeToRefs<T>(store: T): vue.ToRefs<T>;
`,
};
