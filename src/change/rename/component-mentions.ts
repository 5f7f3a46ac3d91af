// Finds the text that may name a renamed component file or one of its props although no tag that is parsed does: a
// template in a string or in HTML, a route that passes its parameters, a mixin, and the options that list components.
import type { Gap } from '../../graph/gaps/gap';
import type { GraphSymbol } from '../../graph/model';
import { componentIn } from '../../graph/queries/nesting';
import { linksAt, wholeFile } from '../../graph/queries/nodes';
import { routesOf } from '../../graph/queries/routes';
import { kebabCaseOf } from '../../base/name-case';
import { Lines } from '../../syntax/lines';
import type { RenameContext, SourceReader } from './context';

/** How many characters of a tag or an option are searched. */
const LONGEST_TAG = 1000;
const CACHES_BY_NAME = /<keep-?alive\b[^<>]{0,300}?(in|ex)clude\b/i;
/** Matches where a test begins to name components, up to the end of the list. */
const LISTED_BY_TEST = /\bstubs\s*[:=]\s*[[{](?:[^[\]{}]|\{[^{}]{0,200}\}){0,500}|Components?\(\{[^{}]{0,200}/g;

/** `components` have the renamed symbol as a prop. */
export function gapsOfUnparsedTags(rename: RenameContext, components: GraphSymbol[], host: SourceReader): Gap[] {
  if (components.length === 0) return [];
  const { graph, view, oldName } = rename;
  const tag = new RegExp(`<(?:${components.map(({ name }) => spellingsOf(name)).join('|')})(?=\\s)`, 'g');
  const attribute = new RegExp(`[\\s:](?:${spellingsOf(oldName)})[\\s=/>.]`);
  return graph.files().flatMap(({ path }) => {
    const text = host.read(path);
    const tags = Array.from(text.matchAll(tag), ({ index }) => index + 1);
    const parsed = new Set(
      tags.length > 0 ? view.outcomesIn(path).flatMap(({ kind, offset }) => (kind === 'call' ? offset : [])) : [],
    );
    const setsProp = (start: number): boolean => attribute.test(text.slice(start, start + LONGEST_TAG).split('<')[0]!);
    const found = tags.filter((start) => !parsed.has(start) && setsProp(start) && !isInComment(text, start));
    return gapsAt(path, text, found, `A template that is not parsed may set ${oldName}.`);
  });
}

/** JSX and the object of a render function may spell a prop in kebab case, which no site there resolves. */
export function gapsOfKebabKeys(
  { graph, oldName }: RenameContext,
  components: GraphSymbol[],
  host: SourceReader,
): Gap[] {
  const kebab = kebabCaseOf(oldName);
  const links = kebab.includes('-') ? components.flatMap((each) => linksAt(graph, each, 'incoming')) : [];
  return [...new Set(links.map(({ sourceFile }) => sourceFile))].flatMap((file) => {
    const text = host.read(file);
    // In markup such a key is nearly always the name of a class.
    if (componentIn(graph, file) && !/\b(h|createElement)\(/.test(text)) return [];
    const quoted = `["']${escaped(kebab)}["']\\s*:`;
    const key = new RegExp(/\.[jt]sx$/.test(file) ? `${quoted}|(?<=\\s)${escaped(kebab)}[=\\s/>]` : quoted, 'g');
    const offsets = Array.from(text.matchAll(key), ({ index }) => index);
    return gapsAt(file, text, offsets, `${kebab} may stand for ${oldName}.`);
  });
}

/** A mixin may watch a member of the component that takes it, or name one as a handler. */
export function gapsOfMixins({ graph, group, oldName, drafts }: RenameContext, host: SourceReader): Gap[] {
  const { file, kind } = group[0]!;
  const isMember = kind === 'field' || kind === 'method';
  if (!isMember || !componentIn(graph, file) || !/\b(mixins|extends)\s*:/.test(host.read(file))) return [];
  const key = new RegExp(`(?<=[{,]\\s{0,80})${escaped(oldName)}\\s*[(:]|["']${escaped(oldName)}["'.]`, 'g');
  const imported = graph.fileLinks(file, 'outgoing').filter((link) => graph.file(link.file) !== undefined);
  return [...new Set(imported.map((link) => link.file))].flatMap((mixin) => {
    const text = host.read(mixin);
    const start = text.search(/\bwatch\s*:\s*\{/);
    const found = Array.from(start < 0 ? [] : text.matchAll(key), ({ index }) => index);
    const offsets = found.filter(
      (at) => at > start && ![at, at + 1].some((each) => drafts.get(mixin)?.changes.has(each)),
    );
    return gapsAt(mixin, text, offsets, `A mixin may name ${oldName} here.`);
  });
}

/** A router may pass a page its parameters, and a file that loads a component lazily may give it an object. */
export function gapsOfLoaders(rename: RenameContext, components: GraphSymbol[], host: SourceReader): Gap[] {
  const { graph, oldName, drafts } = rename;
  const key = new RegExp(`(?<=[{,]\\s{0,80})${escaped(oldName)}(?=\\s*[:,}])`, 'g');
  return components.flatMap((component) => {
    const routes = routesOf(graph, component.id).filter(({ file }) => file !== component.file);
    const naming = new Set(
      linksAt(graph, component, 'incoming').flatMap((each) => (each.type === 'imports_name' ? each.sourceFile : [])),
    );
    const lazy = linksAt(graph, wholeFile(component.file), 'incoming').flatMap(({ type, sourceFile }) =>
      type === 'imports' && !naming.has(sourceFile) ? sourceFile : [],
    );
    const message = `${component.name} may be given ${oldName} here.`;
    const parameters = routes.filter(({ path }) => path.split(/[^\p{ID_Continue}$]/u).includes(oldName));
    return [
      ...parameters.map(({ file, line }): Gap => ({ kind: 'mention', message, file, line })),
      ...[...new Set([...routes.map(({ file }) => file), ...lazy])].flatMap((file) => {
        const text = host.read(file);
        // The `name` and `path` of a route are no props, so a table of routes counts only where it sets `props`.
        const isTable = routes.some((route) => route.file === file);
        const offsets = Array.from(text.matchAll(key), ({ index }) => index).filter(
          (at) => !drafts.get(file)?.changes.has(at) && (!isTable || isInPropsOption(text, at)),
        );
        return gapsAt(file, text, offsets, message);
      }),
    ];
  });
}

/** A component that does not name itself is known at run time by the name of its file. */
export function gapsOfComponentName(rename: RenameContext, own: string, host: SourceReader): Gap[] {
  const { graph, oldName } = rename;
  if (!own.endsWith('.vue')) return [];
  const option = host.read(own).search(new RegExp(`\\bname:\\s*["'](?:${spellingsOf(oldName)})["']`));
  if (option >= 0)
    return gapsAt(
      own,
      host.read(own),
      isFoundByName(rename, own) ? [option] : [],
      'Tags may find the component by this name.',
    );
  const isCached = graph.files().some(({ path }) => CACHES_BY_NAME.test(host.read(path)));
  const listed = new RegExp(`(?<=["',]\\s?)${escaped(oldName)}(?=["',])`, 'g');
  const word = new RegExp(`(?<![\\w$-])(?:${spellingsOf(oldName)})(?![\\w$-])`);
  return graph.files().flatMap(({ path, sourceKind }) => {
    const text = host.read(path);
    const found =
      sourceKind === 'test'
        ? [...text.matchAll(LISTED_BY_TEST)].filter(([list]) => word.test(list))
        : [...(isCached ? text.matchAll(listed) : [])].filter(({ index }) => isQuoted(text, index));
    const offsets = found.map(({ index }) => index);
    return gapsAt(path, text, offsets, `The component may be known here by the name ${oldName}.`);
  });
}

/** Whether the component renders itself, or is registered under the name that it gives itself. */
function isFoundByName({ graph, group, drafts }: RenameContext, own: string): boolean {
  const links = linksAt(graph, group[0]!, 'incoming');
  const readsName = (file: string): boolean =>
    /\bcomponent\(\s*[\w$]+\.(name|__name)\b/.test(drafts.get(file)?.source.text ?? '');
  return links.some(({ type, sourceFile }) => (type === 'renders' ? sourceFile === own : readsName(sourceFile)));
}

function gapsAt(file: string, text: string, offsets: readonly number[], message: string): Gap[] {
  const lines = offsets.length > 0 ? new Lines(text) : undefined;
  return offsets.map((offset) => ({ kind: 'mention', message, file, line: lines!.at(offset) }));
}

function textBefore(text: string, offset: number): string {
  return text.slice(Math.max(0, offset - LONGEST_TAG), offset);
}

function isInComment(text: string, offset: number): boolean {
  const before = textBefore(text, offset);
  const line = before.slice(before.lastIndexOf('\n') + 1).trimStart();
  return before.lastIndexOf('<!--') > before.lastIndexOf('-->') || /^(\/\/|\/?\*)/.test(line);
}

function isInPropsOption(text: string, offset: number): boolean {
  const before = textBefore(text, offset);
  const start = before.lastIndexOf('props');
  const option = before.slice(start);
  return (
    start >= 0 &&
    !/^props:\s*(true|false)/.test(option) &&
    option.split('{').length > option.split('}').length &&
    !/\bpath:/.test(option)
  );
}

/** Whether only other names and commas stand between a quote and the offset. */
function isQuoted(text: string, offset: number): boolean {
  const before = textBefore(text, offset);
  const quote = Math.max(before.lastIndexOf('"'), before.lastIndexOf("'"));
  return quote >= 0 && /^[\w, -]*$/.test(before.slice(quote + 1));
}

/** The pattern for a name and its kebab case. */
function spellingsOf(name: string): string {
  return [name, kebabCaseOf(name)].map(escaped).join('|');
}

function escaped(name: string): string {
  return name.replaceAll('$', '\\$');
}
