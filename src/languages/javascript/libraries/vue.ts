// Vue's reactivity and injection. A ref also has the members, elements and calls of its content, because templates,
// `reactive` and Pinia unwrap it.
//
// See "Reactivity API", "Dependency Injection" and "Utility Types" in Vue's API reference.
import type { Library } from './library';

export const VUE: Library = {
  namespace: 'vue',
  modules: ['vue', 'vue-demi', '@vue/reactivity', '@vue/runtime-core', '@vue/composition-api'],
  declarations: `
interface Ref<T> { value: T; __deref__: T }
type ShallowRef<T> = Ref<T>;
type ComputedRef<T> = Ref<T>;
type WritableComputedRef<T> = Ref<T>;
type ModelRef<T> = Ref<T>;
type MaybeRef<T> = T | Ref<T>;
type MaybeRefOrGetter<T> = T | Ref<T> | (() => T);
type WatchSource<T> = Ref<T> | (() => T);
type Reactive<T> = T; type ShallowReactive<T> = T; type DeepReadonly<T> = T; type Raw<T> = T;
type UnwrapRef<T> = T; type UnwrapNestedRefs<T> = T;
interface ToRefs<T> { __mapped__: T; __mapping__<V>(member: MaybeRef<V>): Ref<V> }
interface ShallowUnwrapRef<T> { __mapped__: T; __mapping__<V>(member: MaybeRef<V>): V }
interface InjectionKey<T> {}
type PropType<T> = new () => T;

function ref<T>(value?: MaybeRef<T>): Ref<T>;
function shallowRef<T>(value?: MaybeRef<T>): Ref<T>;
function computed<T>(getter: (previous: T) => T): Ref<T>;
function computed<T>(options: { get(): T; set(value: T): void }): Ref<T>;
function reactive<T>(target: T): T;
function shallowReactive<T>(target: T): T;
function readonly<T>(target: T): T;
function shallowReadonly<T>(target: T): T;
function markRaw<T>(target: T): T;
function toRaw<T>(target: T): T;
function unref<T>(source: MaybeRef<T>): T;
function toValue<T>(source: MaybeRefOrGetter<T>): T;
function toRef<T>(source: MaybeRefOrGetter<T>): Ref<T>;
function toRef(object: unknown, key: string, fallback?: unknown): Ref<unknown>;
function toRefs<T>(object: T): ToRefs<T>;
function useTemplateRef<T>(key: string): Ref<T>;

type WatchCallback<T> = (value: T, previous: T, onCleanup: Opaque) => void;
function watch<T>(source: WatchSource<T>, callback: WatchCallback<T>, options?: Opaque): Opaque;
function watch<A, B, C, D, E, F>(
  sources: [WatchSource<A>, WatchSource<B>, WatchSource<C>, WatchSource<D>, WatchSource<E>, WatchSource<F>],
  callback: WatchCallback<[A, B, C, D, E, F]>,
  options?: Opaque,
): Opaque;

type AsyncComponentLoader<C> = () => Promise<{ default: C } | C>;
function defineAsyncComponent<Written, C>(source: AsyncComponentLoader<C> & { loader: AsyncComponentLoader<C> }): C;

function provide<T>(key: InjectionKey<T>, value: T): void;
function inject<T>(key: InjectionKey<T>, ...fallback: unknown[]): T;
`,
};
