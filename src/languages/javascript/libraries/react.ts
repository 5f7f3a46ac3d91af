// React's hooks and contexts, and the functions of React and other libraries that wrap a component or load one lazily.
//
// See "Hooks" and "APIs" in the React reference, and "Lazy Loading" in the documentation of Next.js.
import type { Library } from './library';

export const REACT: Library = {
  namespace: 'react',
  modules: ['react', 'React', 'preact/compat', 'preact/hooks'],
  declarations: `
/** A component that renders another, but does not take the same props. */
interface Wrapper<C> { __deref__: C }
type Loader<C> = () => Promise<{ default: C }>;

function memo<P, C>(component: C & ((props: P) => unknown), areEqual?: unknown): C;
function forwardRef<R, P, C>(render: C & ((props: P, ref: RefObject<R>) => unknown)): C;
function lazy<Written, C>(load: Loader<C>): C;

interface RefObject<T> { current: T }
type MutableRefObject<T> = RefObject<T>;
function useRef<T>(initial?: T): RefObject<T>;
function createRef<T>(): RefObject<T>;
function useCallback<F>(callback: F, dependencies?: unknown): F;
function cache<F>(compute: F): F;
function useMemo<T>(compute: () => T, dependencies?: unknown): T;
function useDeferredValue<T>(value: T, initial?: T): T;
function useSyncExternalStore<T>(subscribe: unknown, getSnapshot: () => T, getServerSnapshot?: unknown): T;
type SetStateAction<T> = T | ((previous: T) => T);
type Dispatch<A> = (action: A) => void;
function useState<T>(initial?: T | (() => T)): [T, Dispatch<SetStateAction<T>>];

interface Context<T> { Provider(props: { value: T }): unknown; (props: { value: T }): unknown }
function createContext<T>(fallback?: T): Context<T>;
function useContext<T>(context: Context<T>): T;
function use<T>(source: Context<T> | Promise<T>): T;
`,
};

export const DYNAMIC_COMPONENTS: Library = {
  namespace: 'dynamicComponents',
  modules: ['next/dynamic', '@loadable/component'],
  declarations: `
function default_<Props, C>(load: () => Promise<{ default: C } | C>, options?: unknown): C;
`,
};

export const MOBX_REACT: Library = {
  namespace: 'mobxReact',
  modules: ['mobx-react', 'mobx-react-lite'],
  declarations: `
function observer<P, C>(component: C & ((props: P) => unknown)): C;
function useLocalObservable<T>(create: () => T, annotations?: unknown): T;
`,
};

export const STYLED_COMPONENTS: Library = {
  namespace: 'styledComponents',
  modules: [
    'styled-components',
    'styled-components/native',
    '@emotion/styled',
    '@mui/material',
    '@mui/material/styles',
  ],
  declarations: `
interface Styler<C> {
  (...styles: unknown[]): react.Wrapper<C>;
  attrs(attributes: unknown): Styler<C>;
  withConfig(config: unknown): Styler<C>;
}
function styled<C>(component: C, options?: unknown): Styler<C>;
function default_<C>(component: C, options?: unknown): Styler<C>;
`,
};
