// Echo's instances and groups of routes. A group's prefix and a path are joined as they are written.
//
// The rules follow `group.go` of Echo 4.16.
import type { Framework } from '../framework';
import { afterColons, pathsOf } from '../wiring/paths';
import type { ObjectRule } from '../wiring/rules';
import { hasApiPath } from '../wiring/values';
import { groupMethods } from './groups';
import { ECHO_PACKAGE, middleware, served } from './handlers';
import { requestSources, uploadSource, writerSinks } from './responses';

const CONTEXT = `${ECHO_PACKAGE}.Context()`;

const ROUTER: ObjectRule = {
  created: `${ECHO_PACKAGE}.New`,
  typed: `${ECHO_PACKAGE}.{Echo,Group}()`,
  derives: 'Group',
  isRouter: true,
  parameterType: /Echo|Group/,
  create: served,
  methods: {
    ...groupMethods({
      root: `${ECHO_PACKAGE}.Echo()`,
      takingMethods: 'Add Match',
      handler: 'first',
      pathsOf: (value) => pathsOf(value, afterColons),
    }),
    // A group copies its middleware into each route as that is added. The instance applies its own to all routes.
    'Use Pre': (call, router, context) => {
      const isGroup = router.creation
        ? router.creation.name === 'Group'
        : hasApiPath(call.receiver, `${ECHO_PACKAGE}.Group()`);
      return middleware(isGroup)(call, router, context);
    },
  },
};

export const ECHO: Framework = {
  name: 'Echo',
  platform: 'go',
  wiring: { packages: /^github\.com\/labstack\/echo\b/, serves: true, objects: [ROUTER] },
  security: {
    hint: /echo\.Context/i,
    sources: [
      {
        match: `${CONTEXT}.{Param,ParamValues,QueryParam,QueryParams,QueryString,FormValue,FormParams,MultipartForm,Cookie,Cookies}`,
      },
      uploadSource(CONTEXT),
      ...requestSources(`${CONTEXT}.Request()`),
    ],
    fillers: [{ match: `${CONTEXT}.Bind`, fills: 0, from: 'request' }],
    sinks: [
      ...writerSinks(`${CONTEXT}.Response(){,.Writer}`),
      { kind: 'redirect', match: `${CONTEXT}.Redirect`, takes: '1' },
      { kind: 'path', match: `${CONTEXT}.{File,Attachment,Inline}` },
      { kind: 'xss', match: `${CONTEXT}.{HTML,HTMLBlob}`, takes: '1' },
      { kind: 'xss', match: `${CONTEXT}.Render`, takes: '2', template: { name: '1' } },
      { kind: 'xss', match: `${CONTEXT}.Blob`, when: /^1=.*html/im, takes: '2' },
    ],
  },
};
