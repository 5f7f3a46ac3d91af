// Angular's injection, signals, queries, test bed and HTTP client, and the pipes that pass a value on.
//
// A token is a class or an `InjectionToken`. `ProviderToken` is written as both at once, so that `T` is inferred from
// whichever the argument is.
//
// See the declarations of `@angular/core` and `@angular/common` 21.2.
import type { Library } from './library';

const QUERY = '<T, R = T>(locator: ProviderToken<T>, options?: { read: ProviderToken<R> })';

export const ANGULAR_CORE: Library = {
  namespace: 'angular',
  modules: ['@angular/core', '@angular/core/rxjs-interop', '@angular/core/testing'],
  declarations: `
type Type<T> = new () => T;
type ProviderToken<T> = Type<T> & { __provided__: T };
class InjectionToken<T> { constructor(description: string, options?: { factory: () => T }); __provided__: T }
interface Injector { get<T>(token: ProviderToken<T>, otherwise?: unknown, options?: unknown): T }
interface EnvironmentInjector extends Injector {}
function inject<T>(token: ProviderToken<T>, options?: unknown): T;
function forwardRef<T>(get: () => T): T;
function runInInjectionContext<T>(injector: unknown, run: () => T): T;

interface Signal<T> { (): T }
interface WritableSignal<T> extends Signal<T> { set(value: T): void; update(change: (value: T) => T): void; asReadonly(): Signal<T> }
interface InputSignal<T> extends Signal<T> {}
interface ModelSignal<T> extends WritableSignal<T>, OutputRef<T> {}
function signal<T>(initial: T, options?: unknown): WritableSignal<T>;
function computed<T>(compute: () => T, options?: unknown): Signal<T>;
function untracked<T>(read: () => T): T;
function linkedSignal<T>(compute: () => T, options?: unknown): WritableSignal<T>;
function linkedSignal<S, T>(options: { source: () => S; computation: (source: S) => T }): WritableSignal<T>;
function input<T>(initial?: T, options?: unknown): InputSignal<T>;
namespace input { function required<T>(options?: unknown): InputSignal<T> }
function model<T>(initial?: T, options?: unknown): ModelSignal<T>;
namespace model { function required<T>(options?: unknown): ModelSignal<T> }
interface ResourceRef<T> { value: WritableSignal<T> }
function resource<T>(options: { loader: () => Promise<T> }): ResourceRef<T>;

interface OutputRef<T> { subscribe(listen: (value: T) => void): Opaque }
interface OutputEmitterRef<T> extends OutputRef<T> { emit(value?: T): void }
class EventEmitter<T> extends rxjs.Subject<T> { emit(value?: T): void }
function output<T>(options?: unknown): OutputEmitterRef<T>;

interface QueryList<T> extends Array<T> { first: T; last: T; get(index: number): T; toArray(): T[] }
function viewChild${QUERY}: Signal<R>;
namespace viewChild { function required${QUERY}: Signal<R> }
function contentChild${QUERY}: Signal<R>;
namespace contentChild { function required${QUERY}: Signal<R> }
function viewChildren${QUERY}: Signal<R[]>;
function contentChildren${QUERY}: Signal<R[]>;

interface ComponentRef<T> { instance: T }
interface ViewContainerRef { createComponent<T>(component: Type<T>, options?: unknown): ComponentRef<T> }
function createComponent<T>(component: Type<T>, options: unknown): ComponentRef<T>;

function toSignal<T>(source: rxjs.Observable<T>, options?: unknown): Signal<T>;
function toObservable<T>(source: Signal<T>, options?: unknown): rxjs.Observable<T>;
function outputFromObservable<T>(source: rxjs.Observable<T>, options?: unknown): OutputRef<T>;
function rxResource<T>(options: { stream: () => rxjs.Observable<T> }): ResourceRef<T>;
function takeUntilDestroyed<T>(destroyRef?: unknown): rxjs.MonoTypeOperatorFunction<T>;

interface ComponentFixture<T> { componentInstance: T; componentRef: ComponentRef<T> }
namespace TestBed {
  function inject<T>(token: ProviderToken<T>, otherwise?: unknown, options?: unknown): T;
  function get<T>(token: ProviderToken<T>, otherwise?: unknown): T;
  function createComponent<T>(component: Type<T>, options?: unknown): ComponentFixture<T>;
  function runInInjectionContext<T>(run: () => T): T;
}
`,
};

export const ANGULAR_COMMON: Library = {
  namespace: 'angularCommon',
  modules: ['@angular/common', '@angular/common/http'],
  declarations: `
class AsyncPipe { transform<T>(source: rxjs.Observable<T> | Promise<T>): T }
class SlicePipe { transform<T>(items: T, start?: number, end?: number): T }
class KeyValuePipe { transform<K, V>(entries: Map<K, V> & { __any__: V }, compare?: unknown): { key: K; value: V }[] }
class HttpClient {
  ${'get delete head options post put patch request'.replace(/\w+/g, '$&<T>(...request: unknown[]): rxjs.Observable<T>;')}
}
function httpResource<T>(request: unknown, options?: unknown): angular.ResourceRef<T>;
`,
};
