// The hosts that call an exported function with a request: AWS Lambda, Cloudflare, Vercel, Netlify, Firebase and Azure.
//
// https://docs.aws.amazon.com/apigateway/latest/developerguide/http-api-develop-integrations-lambda.html
// https://developers.cloudflare.com/workers/runtime-apis/handlers/fetch
// https://firebase.google.com/docs/functions/callable
import { LAMBDA_EVENT, LAMBDA_HINT } from '../aws-lambda';
import type { Framework } from '../framework';
import { nodeRequestParts, webRequestParts } from './requests';

export const SERVERLESS_JAVASCRIPT: Framework = {
  name: 'Serverless functions in JavaScript',
  platform: 'javascript',
  security: {
    hint: new RegExp(`${LAMBDA_HINT.source}|\\bonRequest|firebase-functions|functions-framework|@azure/functions`, 'i'),
    handlers: [
      { on: 'first parameter', match: '?event', within: LAMBDA_HINT, fills: LAMBDA_EVENT, confidence: 0.9 },
      { on: 'name', match: '**.handler', within: LAMBDA_HINT, fills: LAMBDA_EVENT, confidence: 0.9 },
      { on: 'name', match: '{,default}.fetch', fills: webRequestParts('0'), confidence: 0.9 },
      {
        on: 'name',
        match: 'onRequest*',
        fills: [{ at: '0.params' }, ...webRequestParts('0.request')],
        confidence: 0.9,
      },
      {
        on: 'name',
        match: 'default {GET,POST,PUT,PATCH,DELETE}',
        inFile: (path) => /^api\/|(^|\/)netlify\/(edge-)?functions\//.test(path),
        within: /\bRe(quest|sponse)\b/,
        fills: [...webRequestParts('0'), { at: '1.params' }],
        confidence: 0.85,
      },
      { on: 'callback', match: '{Deno,Bun}.serve', fills: webRequestParts('0') },
      {
        on: 'callback',
        match: 'firebase-functions**.onRequest @google-cloud/functions-framework.http',
        fills: nodeRequestParts('0'),
      },
      {
        on: 'callback',
        match: 'firebase-functions/{v2**,https}.onCall',
        fills: [{ at: '0.data', isStructured: true }],
      },
      {
        on: 'callback',
        match: 'firebase-functions**.onCall',
        fills: [{ at: '0', isStructured: true }],
        confidence: 0.85,
      },
      {
        on: 'name',
        match: '**.handler',
        within: /@azure\/functions/,
        fills: [...webRequestParts('0'), { at: '0.query 0.params' }],
      },
    ],
    sources: [{ match: '@azure/functions.HttpRequest().{query,params,body,json,text,formData,headers}' }],
  },
};
