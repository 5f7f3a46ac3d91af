// The names of libraries that tools import automatically, by the specifier that they would be imported from.
//
// The lists follow `defaultPresets` of Nuxt 4.1, the presets of unimport 5, and the exports of h3 1.15 and Nitro 2.
import { wordSet } from '../../word-lists';

export interface Preset {
  specifier: string;
  names: ReadonlySet<string>;
}

const VUE = preset(
  'vue',
  `computed createApp customRef defineAsyncComponent defineComponent effect effectScope getCurrentInstance getCurrentScope
  getCurrentWatcher h hasInjectionContext inject isProxy isReactive isReadonly isRef isShallow markRaw mergeModels nextTick
  onActivated onBeforeMount onBeforeUnmount onBeforeUpdate onDeactivated onErrorCaptured onMounted onRenderTracked
  onRenderTriggered onScopeDispose onServerPrefetch onUnmounted onUpdated onWatcherCleanup provide proxyRefs reactive
  readonly ref resolveComponent shallowReactive shallowReadonly shallowRef toRaw toRef toRefs toValue triggerRef unref
  useAttrs useCssModule useCssVars useId useModel useShadowRoot useSlots useTemplateRef useTransitionState watch
  watchEffect watchPostEffect watchSyncEffect withCtx withDirectives withKeys withMemo withModifiers withScopeId
  Component ComponentPublicInstance ComputedRef DirectiveBinding EffectScope ExtractDefaultPropTypes ExtractPropTypes
  ExtractPublicPropTypes InjectionKey MaybeRef MaybeRefOrGetter PropType Ref ShallowRef VNode WritableComputedRef`,
);

const VUE_ROUTER = preset('vue-router', 'onBeforeRouteLeave onBeforeRouteUpdate useLink useRoute useRouter');

export const PINIA = preset(
  'pinia',
  `acceptHMRUpdate createPinia defineStore getActivePinia mapActions mapGetters mapState mapStores mapWritableState
  setActivePinia setMapStoreSuffix storeToRefs usePinia`,
);

const REACT = preset(
  'react',
  `createRef forwardRef lazy memo startTransition useCallback useContext useDebugValue useDeferredValue useEffect useId
  useImperativeHandle useInsertionEffect useLayoutEffect useMemo useReducer useRef useState useSyncExternalStore
  useTransition`,
);

const NUXT = preset(
  'nuxt/app',
  `abortNavigation addRouteMiddleware callOnce clearError clearNuxtData clearNuxtState createError defineAppConfig
  defineLazyHydrationComponent defineNuxtComponent defineNuxtConfig defineNuxtLink defineNuxtPlugin
  defineNuxtRouteMiddleware definePageMeta definePayloadPlugin definePayloadReducer definePayloadReviver defineRouteRules
  getAppManifest getRouteRules injectHead isNuxtError isPrerendered isVue2 isVue3 loadPayload navigateTo onNuxtReady
  onPrehydrate prefetchComponents preloadComponents preloadPayload preloadRouteComponents prerenderRoutes refreshCookie
  refreshNuxtData reloadNuxtApp setPageLayout setResponseStatus showError tryUseNuxtApp updateAppConfig useAppConfig
  useAsyncData useCookie useError useFetch useHead useHeadSafe useHydration useLazyAsyncData useLazyFetch
  useLoadingIndicator useNuxtApp useNuxtData usePreviewMode useRequestEvent useRequestFetch useRequestHeader
  useRequestHeaders useRequestURL useResponseHeader useRoute useRouteAnnouncer useRouter useRuntimeConfig useRuntimeHook
  useSeoMeta useServerHead useServerHeadSafe useServerSeoMeta useState`,
);

const H3 = preset(
  'h3',
  `appendCorsHeaders appendCorsPreflightHeaders appendHeader appendHeaders appendResponseHeader appendResponseHeaders
  assertMethod callNodeListener clearResponseHeaders clearSession createApp createAppEventHandler createError createEvent
  createEventStream createRouter defaultContentType defineEventHandler defineLazyEventHandler defineNodeListener
  defineNodeMiddleware defineRequestMiddleware defineResponseMiddleware defineWebSocket defineWebSocketHandler
  deleteCookie dynamicEventHandler eventHandler fetchWithEvent fromNodeMiddleware fromPlainHandler fromWebHandler
  getCookie getHeader getHeaders getMethod getProxyRequestHeaders getQuery getRequestFingerprint getRequestHeader
  getRequestHeaders getRequestHost getRequestIP getRequestPath getRequestProtocol getRequestURL getRequestWebStream
  getResponseHeader getResponseHeaders getResponseStatus getResponseStatusText getRouterParam getRouterParams getSession
  getValidatedQuery getValidatedRouterParams handleCacheHeaders handleCors isCorsOriginAllowed isError isEvent
  isEventHandler isMethod isPreflightRequest isStream isWebResponse lazyEventHandler parseCookies promisifyNodeListener
  proxyRequest readBody readFormData readMultipartFormData readRawBody readValidatedBody removeResponseHeader
  sanitizeStatusCode sanitizeStatusMessage sealSession send sendError sendIterable sendNoContent sendProxy sendRedirect
  sendStream sendWebResponse serveStatic setCookie setHeader setHeaders setResponseHeader setResponseHeaders
  setResponseStatus splitCookiesString toEventHandler toNodeListener toPlainHandler toWebHandler toWebRequest
  unsealSession updateSession useBase useSession writeEarlyHints
  EventHandler EventHandlerObject EventHandlerRequest EventHandlerResponse H3Error H3Event H3EventContext`,
);

const NITRO = preset(
  'nitropack/runtime',
  `cachedEventHandler cachedFunction defineCachedEventHandler defineCachedFunction defineNitroErrorHandler
  defineNitroPlugin defineRenderHandler defineRouteMeta defineTask getRouteRules nitroPlugin runTask useAppConfig
  useDatabase useEvent useNitroApp useRuntimeConfig useStorage`,
);

export const NUXT_APP_PRESETS = [NUXT, VUE, VUE_ROUTER];
export const NUXT_SERVER_PRESETS = [H3, NITRO];

export const NUXT_COMPONENTS = preset(
  '#components',
  `Base Body ClientOnly DevOnly Head Html Link Meta NoScript NuxtClientFallback NuxtErrorBoundary NuxtImg NuxtIsland
  NuxtLayout NuxtLink NuxtLoadingIndicator NuxtPage NuxtPicture NuxtRouteAnnouncer NuxtTime NuxtWelcome Style Title`,
);

/** The presets that the `imports` of unplugin-auto-import can have: by a string, or by the API path of a value. */
export const NAMED_PRESETS = new Map([
  ...[VUE, VUE_ROUTER, PINIA, REACT].map((each): [string, Preset] => [each.specifier, each]),
  ['unplugin-vue-router.VueRouterAutoImports', VUE_ROUTER],
  ['vue-router/unplugin.VueRouterAutoImports', VUE_ROUTER],
]);

function preset(specifier: string, names: string): Preset {
  return { specifier, names: wordSet(names) };
}
