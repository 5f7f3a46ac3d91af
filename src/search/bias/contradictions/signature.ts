// Compares the parameters, defaults, result and errors in a function's docs with those in its code.
import { nearestNames } from '../../../base/nearest-names';
import type { SymbolFact } from '../../../syntax/symbols';
import { asCode, type Contradiction } from './contradiction';
import type { DeclaredFunction } from './declared-function';
import type { DocTag } from './doc-tags';

const LITERAL = String.raw`-?\d+(?:\.\d+)?|true|false|"[^"]*"|'[^']*'`;
const WHOLE_LITERAL = new RegExp(`^(?:${LITERAL})$`, 'i');
/** `[size=10]`, `Defaults to 10.` or `(default: 10)`. A unit or a condition after the value leaves it open. */
const STATED_DEFAULT = new RegExp(
  String.raw`(?:^=\s?|\bdefault(?:s to| is| value is|s?:| ?=)?\s?)\x60{0,2}(${LITERAL})\x60{0,2}(?=[\])]|[.,;]?$|\.\s)`,
  'i',
);
const NO_RESULT = /\b(void|none|nothing|undefined|never|null|noreturn|unit)\b|^promise$|^\W*(<\/returns>)?$/i;
/** The parameters of a method's receiver, and of a decorator or a template, which are in no list of parameters. */
const NOT_A_NAME = /^(self|cls|this|none|args|kwargs)$|[.*\\]/i;
/** Any error is one of these, and the language raises the others without a call. */
const IMPLICIT_ERROR =
  /^(Base|Runtime)?(Error|Exception)$|^(Throwable|(Key|Index|Lookup|Type|Attribute|Assertion|ZeroDivision|Arithmetic|NullPointer|NullReference|ClassCast|\w*IndexOutOf\w+)(Error|Exception))$/;
/** Types of different rows cannot be meant for each other. Any other type may be an alias, and is not compared. */
const BASIC_TYPES = [
  /^bool(ean)?$/i,
  /^(int(eger)?|float|number|double|long)$/i,
  /^str(ing)?$/i,
  /^(list|array|tuple|set)([[<][^|]*[\]>])?$|^\w+\[\]$/i,
  /^(dict|record|map)([[<][^|]*[\]>])?$/i,
];

export function signatureContradictions(
  symbol: SymbolFact,
  tags: readonly DocTag[],
  declared: DeclaredFunction,
): Contradiction[] {
  const parameters = tags.filter(({ kind }) => kind === 'parameter');
  return [
    ...missingParameters(symbol, parameters, declared),
    ...parameters.flatMap((tag) => otherDefault(tag, declared)),
    ...missingResult(symbol, tags, declared),
    ...otherError(symbol, tags, declared),
    ...tags.flatMap((tag) => otherType(symbol, tag, declared)),
  ];
}

function missingParameters(symbol: SymbolFact, tags: DocTag[], declared: DeclaredFunction): Contradiction[] {
  const { parameters, parameterNames, isVariadic } = declared;
  const isDeclared = (name: string): boolean => [name, `_${name}`].some((each) => parameterNames.has(each));
  const missing = tags.filter(({ name }) => !NOT_A_NAME.test(name) && !isDeclared(name));
  // The docs may call a pattern what they like. Fields of an object are often listed as if they were parameters.
  if (missing.length === 0 || isVariadic || parameters.some(({ name }) => name === '')) return [];
  const names = parameters.map(({ name }) => name);
  const undocumented = names.filter((name) => !tags.some((tag) => tag.name.split('.')[0] === name));
  const written = missing.map(({ name }) => name);
  // In `@param id the user's id` with the name left out, the first word of the text only seems to be one.
  if (undocumented.length > 0 && written.every((name) => /^([A-Z][a-z]*|the|an?)$/.test(name))) return [];
  const isUnpacked = (name: string): boolean =>
    new RegExp(`[{,.]\\s*${name.replaceAll('$', '')}\\s*[,}=]`).test(declared.body);
  if (written.length > undocumented.length && undocumented.length > 0 && written.every(isUnpacked)) return [];
  const [nearest] = written.length === 1 ? nearestNames(written[0]!, undocumented) : [];
  const renamed = nearest ? [nearest] : undocumented.length === written.length ? undocumented : [];
  const actual = names.length > 0 ? `takes ${asCode(names)}` : 'takes no parameters';
  const add = undocumented.length > 0 ? `, and describe ${asCode(undocumented)}` : '';
  return [
    {
      isSerious: !nearest,
      line: missing[0]!.line,
      description: `The docs describe ${asCode(written)}, but ${symbol.name} ${actual}.`,
      suggestion:
        renamed.length > 0
          ? `Describe ${asCode(renamed)} in place of ${asCode(written)}.`
          : `Remove ${asCode(written)} from the docs${add}.`,
    },
  ];
}

function otherDefault({ name, text, type, line }: DocTag, { parameters }: DeclaredFunction): Contradiction[] {
  const value = parameters.find((each) => each.name === name)?.value ?? '';
  const stated = (STATED_DEFAULT.exec(text) ?? STATED_DEFAULT.exec(type))?.[1];
  if (stated === undefined || !WHOLE_LITERAL.test(value)) return [];
  const [inDocs, inCode] = [meaningOf(stated), meaningOf(value)];
  // An empty string or a negative number often stands for a default that the body works out.
  if (inDocs === inCode || typeof inDocs !== typeof inCode || inCode === '' || Number(inCode) < 0) return [];
  const description = `The docs give \`${name}\` the default ${stated}, but it is ${value}.`;
  return [{ isSerious: true, line, description, suggestion: `Write ${value} in the docs, or correct the code.` }];
}

function meaningOf(literal: string): string | number | boolean {
  if (/^(true|false)$/i.test(literal)) return literal.toLowerCase() === 'true';
  const text = literal.replace(/^["']|["']$/g, '');
  return text !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}

function missingResult(symbol: SymbolFact, tags: readonly DocTag[], declared: DeclaredFunction): Contradiction[] {
  const results = tags.filter(({ kind }) => kind === 'result');
  const said = results.map(({ type, text }) => `${type} ${text}`.trim()).join(' ');
  const isTypedWithResult = symbol.resultTypes?.some((type) => !NO_RESULT.test(type));
  if (!declared.returnsNothing || symbol.kind === 'constructor' || isTypedWithResult || NO_RESULT.test(said)) return [];
  if (/\b(promise|task|future)\b/i.test(said)) return [];
  const description = `The docs describe a result, but ${symbol.name} returns nothing.`;
  const suggestion = 'Remove the result from the docs, or return it.';
  return [{ isSerious: true, line: results[0]!.line, description, suggestion }];
}

function otherError(symbol: SymbolFact, tags: readonly DocTag[], { onlyThrows }: DeclaredFunction): Contradiction[] {
  const errors = tags.filter(({ kind }) => kind === 'error');
  const undocumented = onlyThrows.filter((name) => !errors.some((tag) => tag.name === name));
  const tag = errors.find(({ name }) => !onlyThrows.includes(name) && !IMPLICIT_ERROR.test(name));
  if (!tag || undocumented.length === 0 || undocumented.some((name) => name.startsWith('NotImplemented'))) return [];
  const description = `The docs name the error \`${tag.name}\`, but ${symbol.name} throws only ${asCode(onlyThrows)}.`;
  const suggestion = `Name ${asCode(undocumented)} in the docs, or correct the code.`;
  return [{ isSerious: true, line: tag.line, description, suggestion }];
}

function otherType(
  symbol: SymbolFact,
  { kind, name, type, line }: DocTag,
  declared: DeclaredFunction,
): Contradiction[] {
  const { parameterTypes = [], resultTypes = [] } = symbol;
  if (kind === 'error' || (kind === 'parameter' && parameterTypes.length !== declared.parameters.length)) return [];
  const position = declared.parameters.findIndex((each) => each.name === name);
  const written = (kind === 'result' ? resultTypes[0] : parameterTypes[position]) ?? '';
  const [inDocs, inCode] = [type.replace(/, optional$/, ''), written].map((each) =>
    BASIC_TYPES.findIndex((row) => row.test(each)),
  );
  if (inDocs === inCode || inDocs === -1 || inCode === -1) return [];
  const description = `The docs give ${kind === 'result' ? 'the result' : asCode([name])} the type \`${type}\`, but it is \`${written}\`.`;
  return [{ isSerious: true, line, description, suggestion: `Write \`${written}\` in the docs.` }];
}
