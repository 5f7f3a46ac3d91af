// The security rules for Node and browsers: where untrusted data enters (sources), where it does harm (sinks), and what
// makes it safe (sanitisers). Frameworks add their own rules, and `../security-rules.ts` explains the notation.
import { lowerFile } from '../lowering';
import { SHELL_WITH_COMMAND, type Security, type SinkRule, type SourceTraits } from '../security-rules';
import { FLOW } from './flow';

const GLOBAL = '{,window.,globalThis.,self.}';
/** A browser sends requests from the visitor's own machine, so they are no forgery on a server. */
export const IN_BROWSER: SourceTraits = { clears: ['request'] };
const CHILD = '{child_process,child_process.promises}';

/** The sinks for a function that takes a program and a list of arguments, as Node's `spawn` does. */
export function nodeSpawnSinks(match: string): SinkRule[] {
  return [
    { kind: 'command', match },
    { kind: 'command', match, takes: '1', when: /^shell=(?!false)/m },
    { kind: 'command', match, takes: '1.1', when: SHELL_WITH_COMMAND },
  ];
}

/** The sinks for the functions that take a path, in Node's `fs` or in a module with the same API. */
export function nodeFileSinks(module: string): SinkRule[] {
  return [
    {
      kind: 'path',
      match: `${module}.{readFile,writeFile,appendFile,unlink,rm,rmdir,readdir,mkdir,opendir,open,remove,emptyDir,ensureDir,output{File,Json},{read,write}{Json,JSON},chmod,truncate}{,Sync} ${module}.create{Read,Write}Stream`,
    },
    { kind: 'path', match: `${module}.{rename,copyFile,cp,copy,move,symlink}{,Sync}`, takes: '0 1' },
  ];
}

/** The sinks for a constructor that takes a body and headers, as `Response` does. A string alone is plain text. */
export function webResponseSinks(match: string): SinkRule[] {
  return [
    { kind: 'xss', match, when: /^headers\.content-type=(text\/html|image\/svg)/im },
    { kind: 'redirect', match, takes: '1.headers.location', when: /^headers\.location=/m },
  ];
}

const sinks: SinkRule[] = [
  {
    kind: 'sql',
    match: '**.{query,execute,exec,run,all,get,each,prepare,raw}',
    takes: '0 0.text 0.sql',
    needsSqlText: true,
    confidence: 0.95,
  },
  { kind: 'command', match: `${CHILD}.{exec,execSync,fork}` },
  ...nodeSpawnSinks(`${CHILD}.{spawn,spawnSync,execFile,execFileSync}`),
  { kind: 'code', match: `${GLOBAL}eval vm.{runInContext,runInNewContext,runInThisContext,Script,compileFunction}` },
  { kind: 'code', match: `${GLOBAL}Function`, takes: '*' },
  ...nodeFileSinks('{fs,fs.promises,fs/promises}'),
  { kind: 'xss', match: `${GLOBAL}document.write{,ln}` },
  { kind: 'path', match: 'Bun.{file,write} Deno.{open,remove,{read,write}{,Text}File}' },
  { kind: 'xss', match: '**.insertAdjacentHTML', takes: '1' },
  { kind: 'xss', match: '**.{createContextualFragment,setHTMLUnsafe}' },
  ...webResponseSinks('Response'),
  { kind: 'xss', match: '**.{innerHTML,outerHTML,srcdoc}', isAssignment: true },
  { kind: 'request', match: `${GLOBAL}fetch http{,s}.{get,request}`, takes: '0 0.url 0.host 0.hostname' },
  { kind: 'redirect', match: 'Response.redirect', takes: '0 1' },
  { kind: 'redirect', match: `${GLOBAL}{,document.}location.{assign,replace}` },
  { kind: 'redirect', match: `${GLOBAL}{,document.}location{,.href}`, isAssignment: true },
  { kind: 'redirect', match: '**.Location', isAssignment: true, confidence: 0.9 },
  { kind: 'xpath', match: `${GLOBAL}document.evaluate` },
];

export const SECURITY: Security = {
  lower: (root) => lowerFile(root, FLOW),
  rules: {
    hint: /\blocation\b|\bdocument\.|searchParams|create(?:Hash|Hmac|Cipher|Decipher)|md5|sha-?1|rejectUnauthorized|NODE_TLS/i,
    sources: [
      { match: 'Request(){,.clone()}.json', isStructured: true },
      { match: 'Request(){,.clone()}.{text,formData,headers,cookies}' },
      { match: 'Request(){,.clone()}.{url,nextUrl}', isOwnAddress: true },
      { match: `${GLOBAL}{,document.}location.{hash,search}`, ...IN_BROWSER },
      {
        match: `${GLOBAL}{,document.}location.{href,pathname} ${GLOBAL}document.{URL,documentURI,referrer}`,
        ...IN_BROWSER,
        isOwnAddress: true,
      },
    ],
    handlers: [],
    replacesOnce: true,
    sinks,
    patterns: [
      { kind: 'secret', match: 'crypto.{createHmac,createCipheriv,createDecipheriv}', secretAt: '1' },
      {
        kind: 'weak_crypto',
        isHash: true,
        match: 'crypto.{createHash,hash} **.subtle.digest',
        when: /^0=(md[245]|sha-?1)$/im,
      },
      { kind: 'weak_crypto', match: 'crypto.create{Cipher,Decipher}iv', when: /^0=(des|rc[24]|bf|.*-ecb)/im },
      { kind: 'weak_crypto', match: 'crypto.create{Cipher,Decipher}' },
      {
        kind: 'no_certificate_check',
        match: '**.rejectUnauthorized',
        isAssignment: true,
        // Code that reads the outcome of the check, as a monitor does, makes its own decision.
        unlessFile: /getPeerCertificate|authorizationError/,
        when: /^value=false$/,
      },
      { kind: 'no_certificate_check', match: '**.NODE_TLS_REJECT_UNAUTHORIZED', isAssignment: true, when: /^value=0$/ },
    ],
    sanitisers: [
      { match: `${GLOBAL}{parseInt,parseFloat,Number,Boolean,BigInt,Date,isNaN} Number.* Math.*` },
      {
        match: `${GLOBAL}encodeURIComponent querystring.{escape,stringify} qs.stringify ${GLOBAL}{URLSearchParams(),**.searchParams}.toString`,
        clears: ['xss', 'path', 'request', 'redirect'],
      },
      { match: `${GLOBAL}String`, clears: ['nosql'] },
      { match: 'path{,.posix,.win32}.{basename,extname}', clears: ['path'] },
      { match: 'path{,.posix,.win32}.parse().{base,name,ext}', clears: ['path'], isProperty: true },
    ],
    carriers: `${GLOBAL}{decodeURI,decodeURIComponent,encodeURI,unescape,atob,URL,URLSearchParams,structuredClone} JSON.{parse,stringify} Buffer.{from,concat}
      Object.{assign,values,entries,keys,fromEntries} Array.from path{,.posix,.win32}.{join,resolve,normalize,format,parse} util.format {url,querystring}.{parse,URL} {fs,fs.promises,fs/promises}.realpath{,Sync}
      url.{resolve,format,fileURLToPath} querystring.unescape Promise.resolve Array.of Request zlib.{gunzip,inflate}Sync`,
    exits: 'process.exit',
  },
};
