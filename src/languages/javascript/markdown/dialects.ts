// Tells a Markdown file that is a page with code in it from a document that only shows code.
import type { Word } from '../../../syntax/facts-builder';
import type { ContentClaim } from '../../language';
import { frontMatterOf, VERBATIM, withoutCodeBlocks } from '../../markup/markdown';

const HEAD_LENGTH = 50_000;
/** VitePress and VuePress compile a page as a component. */
const VUE_SCRIPT = /^<script\b(?:[^>\n]{0,100}\bsetup\b|[^>\n]{0,100}>\s*import\b[^<]{0,2000}\bexport default\b)/m;
/** Captures the names and the specifier. */
const IMPORT = /^import (?:([\w$\s{},*]{1,1000}) from )?['"]([^'"\n]{1,300})['"];?[ \t\r]*$/gm;
/** Captures the name at the start of a tag or an expression. */
const USED_NAME = /<([A-Z][\w$]*)|\{([\w$]+)/g;
/** See "Markdown Layouts" in Astro's guide. Other generators name a layout without its path. */
const LAYOUT = /^(layout:[ \t]*["']?)([^\s"']{1,300}\.astro)["']?[ \t\r]*(?:#.*)?$/m;

export const MARKDOWN_PAGES: ContentClaim = {
  paths: /\.md$/i,
  // A character has at most four bytes.
  bytes: 4 * HEAD_LENGTH,
  matches: (text) => dialectOf(text) !== undefined || layoutOf(text) !== undefined,
};

/** Undefined for plain Markdown. Docusaurus compiles a `.md` file as MDX. */
export function dialectOf(text: string): 'vue' | 'mdx' | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  if (!/^(import |<script)/m.test(head.replace('\uFEFF', ''))) return undefined;
  const page = withoutCodeBlocks(head.replace('\uFEFF', ''));
  if (VUE_SCRIPT.test(page)) return 'vue';
  const markup = page.replace(new RegExp(`${VERBATIM}|<(script|pre)\\b[^]*?(?:</(?:script|pre)|$)`, 'g'), '');
  // A document may have an import outside a fence by mistake. A page also uses what it imports.
  const body = markup.replace(IMPORT, '').replace(/^(?: {4}|\t)[^\s<].*/gm, '');
  const used = new Set(Array.from(body.matchAll(USED_NAME), ([, tag, variable]) => tag ?? variable));
  const isUsed = ([, names = '', specifier]: RegExpExecArray): boolean =>
    /^@(site|theme)\//.test(specifier!) || names.split(/[^\w$]+/).some((name) => used.has(name));
  return [...markup.matchAll(IMPORT)].some(isUsed) ? 'mdx' : undefined;
}

/** The component that the front matter names as the page's layout. */
export function layoutOf(text: string): Word | undefined {
  const found = LAYOUT.exec(frontMatterOf(text.slice(0, HEAD_LENGTH)));
  return found ? { text: found[2]!, start: found.index + found[1]!.length } : undefined;
}
