// The security rules that Go's web frameworks share: the request of `net/http`, and the writer of a response.
import { SETS_LOCATION, type SinkRule, type SourceRule } from '../../languages/security-rules';

/** Matches text with a common tag of HTML. The tags of a feed or of other XML are not among them. */
const HTML_TEXT =
  /<(?:!doctype html|html|head|body|script|h[1-6]|div|span|p|a|b|i|em|strong|br|ul|li|table|t[rdh]|img|form|input|pre|section|main|meta)[\s>/]/i;

/** Matches code that declares its response to be a page. */
export const SETS_HTML = /content-?type.{0,20}text\/?html/i;

/** The parts of the `*http.Request` at an API path. */
export function requestSources(request: string): SourceRule[] {
  return [
    uploadSource(request),
    {
      match: `${request}.{FormValue,PostFormValue,PathValue,Form,PostForm,MultipartForm,MultipartReader,Body,Header,Cookie,Cookies,UserAgent,BasicAuth}
        ${request}.URL.{Query,RawQuery}`,
    },
    {
      match: `${request}.{RequestURI,Referer} ${request}.URL.{Path,RawPath,EscapedPath,String,RequestURI}`,
      clears: ['redirect', 'request'],
    },
  ];
}

/** `mime/multipart` keeps only the base name of an uploaded file (`go doc mime/multipart.Part.FileName`). */
export function uploadSource(owner: string): SourceRule {
  return { match: `${owner}.FormFile`, clears: ['path'] };
}

/**
 * The sinks of the `http.ResponseWriter` at an API path. Without a `Content-Type`, the server infers one from the first
 * bytes (`go doc net/http.ResponseWriter`), so data that starts a response can make it a page.
 */
export function writerSinks(writer: string): SinkRule[] {
  const match = `${writer}{,.Write,.WriteString}`;
  return [
    { kind: 'xss', match, after: HTML_TEXT, unlessFunction: /text\/plain/ },
    { kind: 'xss', match, inFunction: SETS_HTML, unlessFunction: /text\/plain|application\/|image\// },
    { kind: 'xss', match, after: /^$/, unlessFile: /content-?type/i, confidence: 0.8 },
    { kind: 'redirect', match: `${writer}.Header().{Set,Add}`, when: SETS_LOCATION, takes: '1' },
  ];
}
