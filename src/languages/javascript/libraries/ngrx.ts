// NgRx's store and selectors, through which the state gets to templates.
//
// `createFeatureSelector` takes the feature's type as its first or its second type argument.
//
// See `store.d.ts` of `@ngrx/store` 20.1.
import type { Library } from './library';

const INPUTS = [...'ABCDEF'];

/** One overload for each number of selectors before the projector. */
const CREATE_SELECTOR = INPUTS.map((_, last) => {
  const types = INPUTS.slice(0, last + 1);
  const [selectors, values] = [
    types.map((type) => `s${type}: () => ${type}`),
    types.map((type) => `v${type}: ${type}`),
  ];
  return `function createSelector<S, ${types.join()}, R>(${selectors.join()}, project: (${values.join()}) => R): Selector<S, R>;`;
});

export const NGRX: Library = {
  namespace: 'ngrx',
  modules: ['@ngrx/store'],
  declarations: `
type Selector<S, R> = (state: S) => R;
type MemoizedSelector<S, R> = Selector<S, R>;
interface Store<S> extends rxjs.Observable<S> {
  select<R>(selector: (state: S) => R, props?: unknown): rxjs.Observable<R>;
  selectSignal<R>(selector: (state: S) => R, options?: unknown): angular.Signal<R>;
}
function select<S, R>(selector: (state: S) => R, props?: unknown): rxjs.OperatorFunction<S, R>;
function createFeatureSelector<S, T = S>(name: string): Selector<unknown, T>;
${CREATE_SELECTOR.join('\n')}
`,
};
