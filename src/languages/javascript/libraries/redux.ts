// Redux Toolkit's slices, thunks and stores, RTK Query's endpoints, and the hooks of React Redux. An action creator
// stands for its reducer, so that to dispatch an action counts as a call of that reducer.
//
// See the API references of Redux Toolkit 2 and React Redux 9.
import { forEachName, type Library } from './library';

export const REDUX: Library = {
  namespace: 'redux',
  modules: ['redux', '@reduxjs/toolkit', '@reduxjs/toolkit/react'],
  declarations: `
interface PayloadAction<P, Type, Meta, Failure> { payload: P; type: string; meta: Meta; error: Failure }
interface Reducer<S> { (state: S, action: unknown): S }
type Draft<T> = T;
interface ActionCreator<P> { (...given: unknown[]): PayloadAction<P>; type: string }
function createAction<P>(type: string, prepare?: unknown): ActionCreator<P>;
interface AsyncThunk<R, A> {
  (argument?: A, options?: unknown): unknown;
  fulfilled: ActionCreator<R>;
  pending: ActionCreator<never>;
  rejected: ActionCreator<unknown>;
}
function createAsyncThunk<R, A>(
  type: string,
  run: (argument: A, api: unknown) => R | Promise<R>,
  options?: unknown,
): AsyncThunk<R, A>;

type CaseReducer<S, A> = (state: S, action: A) => unknown;
interface ActionReducerMapBuilder<S> {
  addCase<P>(action: ActionCreator<P>, reducer: CaseReducer<S, PayloadAction<P>>): ActionReducerMapBuilder<S>;
  addMatcher(matches: unknown, reducer: CaseReducer<S>): ActionReducerMapBuilder<S>;
  addDefaultCase(reducer: CaseReducer<S>): ActionReducerMapBuilder<S>;
}
function createReducer<S>(initial: S | (() => S), build: (builder: ActionReducerMapBuilder<S>) => void): Reducer<S>;
interface ReducerCreators<S> {
  reducer<P>(reducer: CaseReducer<S, PayloadAction<P>>): unknown;
  preparedReducer(prepare: unknown, reducer: CaseReducer<S>): unknown;
  asyncThunk(run: unknown, reducers?: { [outcome: string]: CaseReducer<S> }): unknown;
}
interface Actions<R> { __mapped__: R; __mapping__(reducer: unknown): ActionCreator<unknown> }
interface Slice<S, R, Name, Path, Selectors> {
  actions: Actions<R>;
  caseReducers: R;
  reducer: Reducer<S>;
  selectors: Selectors;
  getSelectors(selectSlice?: unknown): Selectors;
  getInitialState(): S;
  selectSlice(state: unknown): S;
}
function createSlice<__S, R, Name, Selectors, Path, Made = never>(options: {
  initialState: __S | (() => __S);
  reducers: { [name: string]: CaseReducer<__S> & { reducer: CaseReducer<__S> } } & R & ((create: ReducerCreators<__S>) => Made);
  extraReducers(builder: ActionReducerMapBuilder<__S>): void;
  selectors: { [name: string]: (state: __S, ...given: unknown[]) => unknown } & Selectors;
}): Slice<__S, Made & R, Name, Path, Selectors>;

interface EntityState<T> { entities: Record<string, T> }
interface EntityAdapter<T> {
  getInitialState<More = never>(more?: More): More & EntityState<T>;
  getSelectors(selectState?: unknown): {
    selectAll(state: unknown): T[];
    selectById(state: unknown, id: unknown): T;
    selectEntities(state: unknown): Record<string, T>;
  };
}
function createEntityAdapter<T>(options?: { selectId(entity: T): unknown; sortComparer(a: T, b: T): unknown }): EntityAdapter<T>;

interface StateOf<R> { __mapped__: R; __mapping__<S>(reducer: Reducer<S> | (() => S)): S }
interface Store<S> { getState(): S; dispatch: unknown }
type EnhancedStore<S> = Store<S>;
function combineReducers<S = never, R = never>(reducers: R): Reducer<S & StateOf<R>>;
function configureStore<S = never, Action, Middleware, Enhancers, Preloaded, R = never>(options: {
  reducer: Reducer<S> | (() => S) | R;
}): Store<S & StateOf<R>>;
`,
};

export const RTK_QUERY: Library = {
  namespace: 'rtkQuery',
  modules: ['@reduxjs/toolkit/query', '@reduxjs/toolkit/query/react'],
  declarations: `
interface Result<R> { data: R; currentData: R }
type Trigger<R, A> = (argument?: A, ...more: unknown[]) => Promise<Result<R>> & { unwrap(): Promise<R> };
interface Endpoint<R, A> {
  useQuery(argument?: A): Result<R>;
  useQuery(argument: A, options: unknown): Result<R> & unknown;
  useLazyQuery(options?: unknown): [Trigger<R, A>, Result<R>, unknown];
  useMutation(options?: unknown): [Trigger<R, A>, Result<R>];
  useInfiniteQuery: unknown;
}
interface EndpointBuilder {
  ${forEachName('query mutation', 'NAME<R, A>(definition: { query(argument: A): unknown; queryFn(argument: A): unknown }): Endpoint<R, A>;')}
  infiniteQuery(definition: unknown): Endpoint<unknown, unknown>;
}
type Definitions<D> = { endpoints(build: EndpointBuilder): D };
/** The hooks are members of the definitions, as \`../stores.ts\` declares them. */
interface Api<D> {
  __mapped__: D;
  endpoints: D;
  injectEndpoints<Added>(options: Definitions<Added>): Api<Added & D>;
  enhanceEndpoints(options: unknown): Api<D>;
  reducerPath: string;
  ${forEachName('reducer middleware util internalActions usePrefetch', 'NAME: unknown;')}
}
function createApi<BaseQuery, D>(options: Definitions<D>): Api<D>;
`,
};

export const REACT_REDUX: Library = {
  namespace: 'reactRedux',
  modules: ['react-redux'],
  declarations: `
type TypedUseSelectorHook<S> = <U>(selector: (state: S) => U, isEqual?: unknown) => U;
function useSelector<S, U>(selector: (state: S) => U, isEqual?: unknown): U;
namespace useSelector { function withTypes<S>(): TypedUseSelectorHook<S> }
function connect(...mappers: unknown[]): <C>(component: C) => react.Wrapper<C>;
`,
};
