// MyBatis, which implements the methods of an interface from statements in XML files or in annotations. It binds a
// `#{name}`, and splices a `${name}` into the statement as text.
import type { MappedMethod, Splice } from '../../languages/security-rules';
import { attributesOf, elementsIn, type XmlElement } from '../../syntax/settings/xml';
import type { SymbolFact } from '../../syntax/symbols';
import type { Framework } from '../framework';

const SPLICE = /<!--[^]*?(?:-->|$)|\$\{\s*([\w.]+)(?![\w.])[^{}]*\}/g;
const STATEMENT = /^(select|insert|update|delete)$/i;
/** The names by which a statement may mean a method's only parameter. */
const WHOLE_PARAMETER = /^(_parameter|list|array|collection)$/;
/** Fragments are taken in to this depth, and a statement keeps this many splices. */
const [MAX_INCLUDES, MAX_SPLICES] = [3, 100];

export const MYBATIS: Framework = {
  name: 'MyBatis',
  platform: 'java',
  security: { sinks: [{ kind: 'sql', match: '**::**', mapper: { files: /\.xml$/i, readFile, readMethod } }] },
};

function readFile(text: string): Map<string, Splice[]> {
  const mapper =
    text.includes('${') && text.includes('<mapper') ? elementsIn(text).find(({ tag }) => tag === 'mapper') : undefined;
  if (!mapper) return new Map();
  const namespace = attributesOf(mapper).get('namespace');
  const idOf = (element: XmlElement): string => `${namespace}.${attributesOf(element).get('id')}`;
  let fragments = new Map<string, Splice[]>();
  const included = (id = ''): Splice[] => fragments.get(id) ?? fragments.get(`${namespace}.${id}`) ?? [];
  const splicesById = (tags: RegExp): Map<string, Splice[]> =>
    new Map(
      mapper.children
        .filter(({ tag }) => tags.test(tag))
        .map((each) => [idOf(each), splicesWithin(each, text, included)]),
    );
  for (let depth = 0; depth < MAX_INCLUDES; depth++) fragments = splicesById(/^sql$/);
  return splicesById(STATEMENT);
}

function splicesWithin(element: XmlElement, text: string, included: (id?: string) => Splice[]): Splice[] {
  const { tag, content, children } = element;
  const attributes = attributesOf(element);
  if (tag === 'include') {
    // A property of an inclusion is put in before the statement runs.
    const properties = children.map((each) => attributesOf(each).get('name'));
    return included(attributes.get('refid')).filter(({ path }) => !properties.includes(path[0]));
  }
  const starts = [content.start, ...children.map(({ end }) => end)];
  const splices = [
    ...starts.flatMap((start, at) => splicesIn(text, start, children[at]?.start ?? content.end)),
    ...children.flatMap((child) => splicesWithin(child, text, included)),
  ].slice(0, MAX_SPLICES);
  if (tag !== 'foreach') return splices;
  const item = [...(attributes.get('collection') ?? '').split('.'), '*'];
  return splices.map(({ at, path }) => ({
    at,
    path: path[0] === attributes.get('item') ? [...item, ...path.slice(1)] : path,
  }));
}

function splicesIn(text: string, start: number, end: number): Splice[] {
  const found = [...text.slice(start, end).matchAll(SPLICE)];
  return found.flatMap(({ 1: name, index }) => (name ? { at: start + index, path: name.split('.') } : []));
}

function readMethod(text: string, method: SymbolFact): MappedMethod {
  const { qualifiedName, start, nameStart, end, decorators = [] } = method;
  const names = parameterNamesIn(text.slice(nameStart, end));
  return {
    id: `${/^package\s+([\w.]+)/m.exec(text)?.[1]?.concat('.') ?? ''}${qualifiedName}`,
    splices: decorators.some((each) => STATEMENT.test(each.split('.').at(-1)!))
      ? splicesIn(text, start, nameStart)
      : [],
    bind([first = '', ...rest]) {
      const position = names.findIndex((name, at) => [name, `arg${at}`, `param${at + 1}`].includes(first));
      if (position >= 0) return [String(position), ...rest];
      // Any other name is a property of the only parameter, or stands for it if it is a string.
      return names.length === 1 ? ['0', ...(WHOLE_PARAMETER.test(first) ? [] : [first]), ...rest] : [];
    },
  };
}

/** A parameter goes by the name in its `@Param`, or else by its own. */
function parameterNamesIn(declaration: string): string[] {
  const list = declaration.slice(declaration.indexOf('(') + 1, declaration.lastIndexOf(')'));
  const withoutTypeArguments = list.replace(/<[^<>]*>/g, '').replace(/<[^<>]*>/g, '');
  return withoutTypeArguments
    .split(',')
    .map((each) => /Param\([^"()]*"([^"]*)"/.exec(each)?.[1] ?? each.trim().split(/\s+/).at(-1)!);
}
