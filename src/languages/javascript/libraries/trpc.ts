// tRPC's routers, and the clients that are derived from a router's type. A client has the router's members, so that
// `trpc.post.byId` refers to the procedure on the server. `../stores.ts` makes a symbol of each procedure.
//
// See "Backend Usage" and "Client Usage" in the documentation of tRPC 11. Version 10 has the same forms.
import { forEachName, type Library } from './library';

export const TRPC_SERVER: Library = {
  namespace: 'trpc',
  modules: ['@trpc/server'],
  declarations: `
interface Procedure<Output> {}
/** The context's type may be that of the function that makes it, and middleware may add to it. */
interface ResolverOptions<C> {
  __mapped__: { ctx: C };
  __mapping__<V>(context: (() => V | Promise<V>) | V): V & unknown;
}
interface ProcedureBuilder<C> {
  ${forEachName('input output meta concat unstable_concat', 'NAME(given: unknown): ProcedureBuilder<C>;')}
  use(middleware: (options: ResolverOptions<C>) => unknown): ProcedureBuilder<C>;
  ${forEachName('query mutation', 'NAME<O>(resolve: (options: ResolverOptions<C>) => O | Promise<O>): Procedure<O>;')}
  subscription(resolve: (options: ResolverOptions<C>) => unknown): Procedure<unknown>;
}
interface Router<R> { __mapped__: R; _def: unknown; createCaller(...context: unknown[]): Caller<R> }
interface Root<C> {
  procedure: ProcedureBuilder<C>;
  middleware(middleware: (options: ResolverOptions<C>) => unknown): unknown;
  router<R>(procedures: R): Router<R>;
  mergeRouters<R>(...routers: R[]): Router<R>;
  createCallerFactory<R>(router: R): (...context: unknown[]) => Caller<R>;
}
interface Builder<C> { context<D>(): Builder<D>; meta(): Builder<C>; create(options?: unknown): Root<C> }
namespace initTRPC {
  function context<C>(): Builder<C>;
  function meta(): Builder<unknown>;
  function create(options?: unknown): Root<unknown>;
}
function lazy<R>(load: () => Promise<{ default: R } | R>): R;

interface Caller<R> {
  __mapped__: R;
  __mapping__<O>(procedure: Procedure<O>): Called<O>;
  __mapping__<Inner>(router: Inner): Caller<Inner>;
}
interface Called<O> { (input?: unknown): Promise<O>; prefetch: unknown }
interface inferRouterOutputs<R> {
  __mapped__: R;
  __mapping__<O>(procedure: Procedure<O>): O;
  __mapping__<Inner>(router: Inner): inferRouterOutputs<Inner>;
}
interface inferRouterInputs<R> {
  __mapped__: R;
  __mapping__(procedure: Procedure<unknown>): unknown;
  __mapping__<Inner>(router: Inner): inferRouterInputs<Inner>;
}
`,
};

export const TRPC_CLIENTS: Library = {
  namespace: 'trpcClient',
  modules: [
    '@trpc/client',
    '@trpc/next',
    '@trpc/react-query',
    '@trpc/react-query/rsc',
    '@trpc/react-query/server',
    '@trpc/react-query/ssg',
    '@trpc/tanstack-react-query',
    'trpc-nuxt/client',
    'trpc-sveltekit',
  ],
  declarations: `
interface Result<O> { data: O }
/** The methods of a procedure in all kinds of client. */
interface Operations<O> {
  ${forEachName('query mutate fetch ensureData', 'NAME(...given: unknown[]): Promise<O>;')}
  useQuery(...given: unknown[]): Result<O & unknown>;
  useSuspenseQuery(...given: unknown[]): [O & unknown, Result<O>];
  useMutation(...given: unknown[]): Result<O> & { mutateAsync(...given: unknown[]): Promise<O> };
  __mapped__: never;
  ${forEachName(
    `useInfiniteQuery useSuspenseInfiniteQuery useSubscription subscribe queryOptions infiniteQueryOptions mutationOptions
    subscriptionOptions queryKey queryFilter mutationKey invalidate refetch reset cancel prefetch prefetchInfinite getData
    setData getInfiniteData setInfiniteData`,
    'NAME: unknown;',
  )}
}
interface Proxy<R> {
  __mapped__: R;
  __mapping__<O>(procedure: trpc.Procedure<O>): Operations<O>;
  __mapping__<Inner>(router: Inner): Proxy<Inner> & Invalidation;
}
interface Invalidation { __mapped__: never; invalidate: unknown; pathKey: unknown; pathFilter: unknown }
interface Hooks<R> {
  __mapped__: never;
  ${forEachName('useUtils useContext', 'NAME(): Proxy<R> & Invalidation & { client: Proxy<R> };')}
  ${forEachName('useQueries useSuspenseQueries', 'NAME(list: (procedures: trpc.Caller<R>) => unknown): unknown;')}
  createClient(options: unknown): Proxy<R>;
  Provider: unknown;
  withTRPC: unknown;
}
type TRPCClient<R> = Proxy<R>;
type CreateTRPCClient<R> = Proxy<R>;
type TRPCOptionsProxy<R> = Proxy<R> & Invalidation;
type CreateTRPCReact<R> = Proxy<R> & Hooks<R>;

${forEachName('createTRPCReact createTRPCNext', 'function NAME<R>(options?: unknown): CreateTRPCReact<R>;')}
${forEachName(
  `createTRPCClient createTRPCProxyClient createTRPCNuxtClient createTRPCOptionsProxy createTRPCQueryUtils
  createServerSideHelpers createProxySSGHelpers`,
  'function NAME<R>(options?: { router: R }): Proxy<R> & Invalidation;',
)}
function createTRPCContext<R>(): { useTRPC(): TRPCOptionsProxy<R>; useTRPCClient(): Proxy<R>; TRPCProvider: unknown };
function createHydrationHelpers<R>(...given: unknown[]): { trpc: trpc.Caller<R>; HydrateClient: unknown };
`,
};
