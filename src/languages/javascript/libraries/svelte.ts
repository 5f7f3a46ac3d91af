// Svelte's stores, and the runes that pass a value on.
//
// The unused `S` of `derived` keeps `T` in the place in which a caller writes it.
//
// See "svelte/store" and "Runes" in Svelte's documentation.
import type { Library } from './library';

export const SVELTE_STORES: Library = {
  namespace: 'svelteStore',
  modules: ['svelte/store'],
  declarations: `
type Subscriber<T> = (value: T) => void;
type Updater<T> = (value: T) => T;
type StartStopNotifier<T> = (set: Subscriber<T>, update: (change: Updater<T>) => void) => unknown;
interface Readable<T> { subscribe(run: Subscriber<T>, invalidate?: unknown): Opaque }
interface Writable<T> extends Readable<T> { set(value: T): void; update(change: Updater<T>): void }

function writable<T>(value?: T, start?: StartStopNotifier<T>): Writable<T>;
function readable<T>(value?: T, start?: StartStopNotifier<T>): Readable<T>;
function readonly<T>(store: Readable<T>): Readable<T>;
function get<T>(store: Readable<T>): T;
function toStore<T>(get: () => T, set?: Subscriber<T>): Writable<T>;
function fromStore<T>(store: Readable<T>): { current: T };
function derived<S, T, A>(store: Readable<A>, compute: (value: A, set: Opaque) => T, initial?: T): Readable<T>;
function derived<S, T, A, B, C, D, E, F>(
  stores: [Readable<A>, Readable<B>, Readable<C>, Readable<D>, Readable<E>, Readable<F>],
  compute: (values: [A, B, C, D, E, F], set: Opaque) => T,
  initial?: T,
): Readable<T>;
`,
};

export const SVELTE_RUNES: Library = {
  namespace: 'svelteRunes',
  modules: [],
  globals: ['$state', '$derived', '$bindable'],
  declarations: `
function $state<T>(initial?: T): T;
namespace $state { function raw<T>(initial?: T): T; function snapshot<T>(state: T): T }
function $derived<T>(expression: T): T;
namespace $derived { function by<T>(compute: () => T): T }
function $bindable<T>(fallback?: T): T;
`,
};
