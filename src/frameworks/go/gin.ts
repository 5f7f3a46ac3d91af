// Gin's engines and groups of routes.
//
// The rules follow `routergroup.go` and `joinPaths` of Gin 1.8.
import { SETS_LOCATION } from '../../languages/security-rules';
import type { Framework } from '../framework';
import { afterColons, pathsOf } from '../wiring/paths';
import type { ObjectRule } from '../wiring/rules';
import { groupMethods } from './groups';
import { GIN_PACKAGE, middleware, served } from './handlers';
import { SETS_HTML, requestSources, uploadSource, writerSinks } from './responses';

const CONTEXT = `${GIN_PACKAGE}.Context(){,.Copy()}`;

const ROUTER: ObjectRule = {
  created: `${GIN_PACKAGE}.{New,Default}`,
  typed: `${GIN_PACKAGE}.{Engine,RouterGroup,IRouter,IRoutes}()`,
  derives: 'Group',
  isFluent: true,
  isRouter: true,
  parameterType: /Engine|Router|IRoutes/,
  create: served,
  methods: {
    ...groupMethods({
      root: `${GIN_PACKAGE}.Engine()`,
      takingMethods: 'Handle Match',
      handler: 'last',
      // A path is joined to its group's with a slash, unless it is empty.
      pathsOf: (value) => pathsOf(value, afterColons).map((path) => (path.length > 0 ? ['/', ...path] : path)),
    }),
    Use: middleware(true),
  },
};

export const GIN: Framework = {
  name: 'Gin',
  platform: 'go',
  wiring: { packages: /^github\.com\/gin-gonic\/gin$/, serves: true, objects: [ROUTER] },
  security: {
    hint: /gin\.Context/i,
    sources: [
      {
        match: `${CONTEXT}.{Param,Params,{,Default,Get}{Query,PostForm}{,Array,Map},GetHeader,Cookie,MultipartForm,GetRawData}`,
      },
      uploadSource(CONTEXT),
      ...requestSources(`${CONTEXT}.Request`),
    ],
    fillers: [{ match: `${CONTEXT}.{,Should,Must}Bind*`, fills: 0, from: 'request' }],
    sinks: [
      ...writerSinks(`${CONTEXT}.Writer`),
      { kind: 'redirect', match: `${CONTEXT}.Redirect`, takes: '1' },
      { kind: 'redirect', match: `${CONTEXT}.Header`, when: SETS_LOCATION, takes: '1' },
      { kind: 'path', match: `${CONTEXT}.{File,FileAttachment}` },
      { kind: 'path', match: `${CONTEXT}.SaveUploadedFile`, takes: '1' },
      { kind: 'xss', match: `${CONTEXT}.Data`, when: /^1=.*html/im, takes: '2' },
      { kind: 'xss', match: `${CONTEXT}.HTML`, takes: '2', template: { name: '1' } },
      // `String` sends plain text, unless a type has been set before.
      { kind: 'xss', match: `${CONTEXT}.String`, inFunction: SETS_HTML, takes: '*' },
    ],
  },
};
