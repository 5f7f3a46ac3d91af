// RxJS's observables, and the functions and operators through which their values pass.
//
// An operator that keeps the type of its source has two signatures. The first gives its callback the type that `pipe`
// expects, and the second passes that type on even if there is no callback. After an operator that is not declared here,
// the values are unknown.
//
// See the declarations of `rxjs` 7.8.
import type { Library } from './library';

const STEPS = ['T', ...'ABCDEFGHI'];

/** One overload of `pipe` for each number of operators. */
const PIPES = STEPS.map((result, count) => {
  const types = STEPS.slice(1, count + 1);
  const operators = types.map((type, at) => `step${at}: OperatorFunction<${STEPS[at]}, ${type}>`);
  return `pipe${count > 0 ? `<${types.join()}>` : ''}(${operators.join()}): Observable<${result}>;`;
});

/** Declares several functions with the same signature. */
function functions(names: string, signature: string): string {
  return names.replace(/\w+/g, (name) => `function ${name}${signature};`);
}

export const RXJS: Library = {
  namespace: 'rxjs',
  modules: ['rxjs', 'rxjs/operators'],
  declarations: `
interface Observer<T> { next(value: T): void }
interface Listener<T> extends Observer<T> { (value: T): void }
type ObservableInput<T> = Observable<T> | Promise<T> | T[];
type OperatorFunction<T, R> = (source: Observable<T>) => Observable<R>;
interface MonoTypeOperatorFunction<T> { (source: Observable<T>): Observable<T>; <S>(source: Observable<S>): Observable<S> }
interface Latest<D> { __mapped__: D; __mapping__<T>(source: ObservableInput<T>): T }

class Observable<T> {
  constructor(subscribe?: (subscriber: Observer<T>) => unknown);
  subscribe(next?: Listener<T>, error?: unknown, complete?: unknown): Opaque;
  forEach(next: (value: T) => void): Promise<void>;
  toPromise(): Promise<T>;
  ${PIPES.join('\n')}
  pipe(...steps: unknown[]): Observable<unknown>;
}
class Subject<T> extends Observable<T> { constructor(...settings: unknown[]); next(value?: T): void; asObservable(): Observable<T> }
class ReplaySubject<T> extends Subject<T> {}
class AsyncSubject<T> extends Subject<T> {}
class BehaviorSubject<T> extends Subject<T> { constructor(value: T); value: T; getValue(): T }

function of<T>(...values: T[]): Observable<T>;
function defer<T>(make: () => ObservableInput<T>): Observable<T>;
${functions('from merge concat race', '<T>(...sources: ObservableInput<T>[]): Observable<T>')}
${functions('firstValueFrom lastValueFrom', '<T>(source: Observable<T>, settings?: unknown): Promise<T>')}
${functions('combineLatest forkJoin', '<D extends Opaque>(sources: D): Observable<Latest<D>>')}
${functions(
  'combineLatest forkJoin',
  `<A, B, C, D, E, F>(
    sources: [Observable<A>, Observable<B>, Observable<C>, Observable<D>, Observable<E>, Observable<F>],
  ): Observable<[A, B, C, D, E, F]>`,
)}
${functions('combineLatest forkJoin', '(...sources: unknown[]): Observable<unknown>')}

function map<T, R>(project: (value: T, index: number) => R): OperatorFunction<T, R>;
function scan<T, R>(add: (sum: R, value: T) => R, start: R): OperatorFunction<T, R>;
function toArray(): <S>(source: Observable<S>) => Observable<S[]>;
function pairwise(): <S>(source: Observable<S>) => Observable<[S, S]>;
${functions(
  'switchMap mergeMap concatMap exhaustMap',
  '<T, R>(project: (value: T, index: number) => ObservableInput<R>, limit?: number): OperatorFunction<T, R>',
)}
${functions(
  'withLatestFrom combineLatestWith',
  '<A, B, C>(a: Observable<A>, b?: Observable<B>, c?: Observable<C>): <S>(source: Observable<S>) => Observable<[S, A, B, C]>',
)}
function tap<T>(next?: Listener<T>, error?: unknown, complete?: unknown): MonoTypeOperatorFunction<T>;
function distinctUntilChanged<T>(areSame?: (before: T, now: T) => unknown): MonoTypeOperatorFunction<T>;
${functions(
  'filter first last find takeWhile skipWhile distinct debounce throttle delayWhen',
  '<T>(test?: (value: T, index: number) => unknown, setting?: unknown): MonoTypeOperatorFunction<T>',
)}
${functions(
  `take takeLast takeUntil skip skipUntil debounceTime throttleTime auditTime sampleTime delay timeout retry repeat share
  shareReplay finalize catchError startWith defaultIfEmpty distinctUntilKeyChanged observeOn`,
  '<T>(...settings: unknown[]): MonoTypeOperatorFunction<T>',
)}
`,
};
