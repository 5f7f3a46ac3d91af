// Zustand's stores and middleware. The mutators that middleware adds to a store's type are left out.
//
// See `react.d.ts`, `vanilla.d.ts`, `traditional.d.ts` and `middleware/` in Zustand 5.
import { forEachName, type Library } from './library';

export const ZUSTAND: Library = {
  namespace: 'zustand',
  modules: [
    '',
    '/vanilla',
    '/react',
    '/traditional',
    '/shallow',
    '/react/shallow',
    '/middleware',
    '/middleware/immer',
  ].map((entry) => `zustand${entry}`),
  declarations: `
type SetState<T> = (change: Partial<T> | ((state: T) => Partial<T>), ...more: unknown[]) => void;
type GetState<T> = () => T;
interface StoreApi<T> {
  (): T;
  <U>(selector: (state: T) => U, isEqual?: unknown): U;
  getState(): T;
  getInitialState(): T;
  setState: SetState<T>;
  subscribe(listener: (state: T, previous: T) => void): Opaque;
  subscribe<U>(selector: (state: T) => U, listener: (value: U, previous: U) => void, options?: unknown): Opaque;
}
type UseBoundStore<S> = S;
type Mutate<S, Mutators> = S;
type StateCreator<T, Before, After, U = T> = (set: SetState<T>, get: GetState<T>, store: StoreApi<T>) => U;
/** Without a written type, the state is what the creator itself returns. */
type Creator<T, Own> = Returning<Own> & StateCreator<T & Own, unknown, unknown, T>;

${forEachName(
  'create default_ createStore createWithEqualityFn',
  `function NAME<T>(): (creator: StateCreator<T>, isEqual?: unknown) => StoreApi<T>;
function NAME<T, Mutators, __Own>(creator: Creator<T, __Own>, isEqual?: unknown): StoreApi<T>;`,
)}
${forEachName(
  'useStore useStoreWithEqualityFn',
  `function NAME<Written, T>(store: StoreApi<T>): T;
function NAME<Written, U, T>(store: StoreApi<T>, selector: (state: T) => U, isEqual?: unknown): U;`,
)}
function useShallow<T, U>(selector: (state: T) => U): (state: T) => U;

interface PersistOptions<T> {
  partialize(state: T): unknown;
  merge(stored: unknown, current: T): unknown;
  onRehydrateStorage(before: T): (after: T) => unknown;
}
function persist<T, Before, After, Stored, __Own>(creator: Creator<T, __Own>, options: PersistOptions<T>): StateCreator<T>;
${forEachName(
  'devtools immer subscribeWithSelector',
  'function NAME<T, Before, After, __Own>(creator: Creator<T, __Own>, options?: unknown): StateCreator<T>;',
)}
function combine<T, U, Before, After, __Own>(
  initial: T,
  creator: Returning<__Own> & StateCreator<U & __Own & T, unknown, unknown, U>,
): StateCreator<U & T>;
`,
};
