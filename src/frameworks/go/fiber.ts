// Fiber: what a handler reads from its context, and what it sends.
import { SETS_LOCATION } from '../../languages/security-rules';
import type { Framework } from '../framework';
import { uploadSource } from './responses';

const CONTEXT = 'github.com/gofiber/fiber{,/v*}.Ctx()';

export const FIBER: Framework = {
  name: 'Fiber',
  platform: 'go',
  security: {
    hint: /fiber\.Ctx/i,
    sources: [
      uploadSource(CONTEXT),
      {
        match: `${CONTEXT}.{Query,Queries,Params,AllParams,FormValue,MultipartForm,Body,BodyRaw,Cookies,Get}`,
      },
      { match: `${CONTEXT}.{Path,OriginalURL}`, clears: ['redirect', 'request'] },
    ],
    fillers: [{ match: `${CONTEXT}.{*Parser,Bind().*}`, fills: 0, from: 'request' }],
    sinks: [
      { kind: 'redirect', match: `${CONTEXT}.{Redirect,Location,Redirect().To}` },
      { kind: 'redirect', match: `${CONTEXT}.Set`, when: SETS_LOCATION, takes: '1' },
      { kind: 'path', match: `${CONTEXT}.{SendFile,Download}` },
      { kind: 'xss', match: `${CONTEXT}.Render`, takes: '1', template: { name: '0' } },
      { kind: 'path', match: `${CONTEXT}.SaveFile`, takes: '1' },
      {
        kind: 'xss',
        match: `${CONTEXT}{,.*()}.{Send,SendString,WriteString}`,
        inFunction: /text\/html|TextHTML|Type\("\.?html"/,
      },
    ],
  },
};
