// The links and forms of HTML, and what the links of all routers have in common.
import type { Framework } from '../framework';
import { methodsOf, requestsTo } from '../wiring/builders';
import type { Call, Constant } from '../wiring/constant';
import type { Fact, Reach } from '../wiring/facts';
import { textsOf, type TextParts } from '../wiring/texts';
import { hasApiPath, optionOf, textConstant } from '../wiring/values';

export interface LinkOptions {
  reaches?: Reach;
  /** The method of a form. */
  method?: Constant | undefined;
  base?: Constant | undefined;
  isPossible?: boolean;
  /** Changes each written piece of the path. */
  rewrite?: (piece: string) => string;
}

/** The components of routers that others are given to render, as in `<Button component={Link} to="/cart">`. */
const ROUTERS_LINK = '{react-router{,-dom},@remix-run/react,@tanstack/*-router}.{Nav,}Link next/link{,.default}';
const HAS_HOST = /^\s*([a-z][\w+.-]*:|\/\/)/i;

export const LINKS: Framework = {
  name: 'Links',
  platform: 'javascript',
  wiring: {
    elements: [readElement],
    calls: [
      { match: '{,window.,document.}location.{assign,replace}', read: (call) => linkTo(call.arguments.items[0]) },
    ],
  },
};

/** The target may be a URL, or an object with its path. One with a host of its own is not ours. */
export function linkTo(target: Constant | undefined, options: LinkOptions = {}): Fact[] {
  const { method, rewrite = (piece) => piece, ...settings } = options;
  const url = optionOf(target, 'pathname') ?? optionOf(target, 'path') ?? target;
  // A number goes back or forward in the history.
  const values = (url?.kind === 'scalar' ? [] : textsOf(url))
    .filter(mayBePath)
    .map((parts) =>
      textConstant(...withoutDots(parts).map((part) => (typeof part === 'string' ? rewrite(part) : part))),
    );
  if (values.length === 0) return [];
  const sent = method && methodsOf(method)[0] !== 'GET' ? method : 'GET';
  return requestsTo(sent, { kind: 'unknown', values }, { isLink: true, ...settings });
}

/** The value of an element's attribute. */
export function propOf(element: Call, name: string): Constant | undefined {
  return optionOf(element.arguments.items[0], name);
}

/** A component that no rule knows most likely passes its `href` or `to` on to a link, but it need not. */
function readElement(element: Call): Fact[] {
  if (element.name === '<form>') return linkTo(propOf(element, 'action'), { method: propOf(element, 'method') });
  if (element.name === '<a>' || element.name === '<area>') return linkTo(propOf(element, 'href'));
  const target = propOf(element, 'href') ?? propOf(element, 'to');
  const isPath = textsOf(target).some(([start]) => typeof start === 'string' && start.startsWith('/'));
  const isSure = ['as', 'component'].some((name) => hasApiPath(propOf(element, name), ROUTERS_LINK));
  return isPath ? linkTo(target, isSure ? {} : { isPossible: true }) : [];
}

/** A mere query or anchor stays on the page. */
function mayBePath(parts: TextParts): boolean {
  const [start] = parts;
  if (typeof start !== 'string') return parts.some((part) => typeof part === 'string');
  return !HAS_HOST.test(start) && !/^(\?|#(?!!?\/))/.test(start);
}

/** Where a relative path starts is not known, so `../edit` says as much as `edit`. */
function withoutDots([start, ...rest]: TextParts): TextParts {
  return [typeof start === 'string' ? start.replace(/^(\.\.?(\/|$))+/, '') : start!, ...rest];
}
