// The slips that are commonly made in applications, each chosen by how the code is spelt rather than by resolution.
import type { GraphSymbol } from '../../src/graph/model';
import { languageOf } from '../../src/languages/registry';
import { hashOf } from '../../src/workspace/files';
import type { Copy } from './checkout';

/** A file's new text. The file may be new too. */
export interface Plant {
  id: string;
  file: string;
  text: string;
}

interface Source {
  file: string;
  language: string;
  text: string;
  /** The text without its comments and its strings on one line. */
  code: string;
  symbols: readonly GraphSymbol[];
}

type Slip = (source: Source, others: Source[]) => Plant[];

const COMMENTS_AND_STRINGS = /"""[^]*?"""|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?:\/\/|# ).*/g;
const SEVERAL_WORDS = /[a-z]_?[A-Z]|[a-z]_[a-z]/;
/** A line that imports one name. */
const IMPORTS: Record<string, RegExp> = {
  python: /^(?:from [\w.]+ )?import (?!annotations)(\w+)$/gm,
  typescript: /^import (?:type )?(?:\{ )?(\w+)(?: \})? from .*$/gm,
  go: /^\t"(?:.*\/)?([a-z]+)"$/gm,
  java: /^import [\w.]+\.(\w+);$/gm,
  rust: /^use [\w:]+::(\w+);$/gm,
};
const FIRST_PARAMETER = /^[^(]*\((?:self, |&self, )?(?:[A-Z][\w<>]* )?([a-z]\w{2,})(?<!self)[:,) ]/d;

const SLIPS: Record<string, Slip> = {
  'import dropped': (source) =>
    importsOf(source).map((line) => splice(source, line[1]!, line.index, line.index + line[0].length, '')),
  'function moved without its imports': movedFunctions,
  'parameter renamed in the head only': renamedParameters,
  'field renamed': renamedFields,
  'prop renamed': renamedProps,
  'required key added': addedKeys,
};

/** For each kind, all the places where it can be made, in an order that `SEED` settles. */
export function slipsIn({ engine: { graph }, read }: Copy): [kind: string, plants: Plant[]][] {
  const sources = graph
    .files()
    .filter(({ path, sourceKind }) => sourceKind === 'production' && languageOf(path)?.resolution === 'full')
    .map(({ path: file, language }): Source => {
      const text = read(file);
      const code = text.replace(COMMENTS_AND_STRINGS, (match) => ' '.repeat(match.length));
      return { file, language, text, code, symbols: graph.symbolsIn(file) };
    });
  const rank = ({ id }: Plant): string => hashOf(`${process.env.SEED ?? ''}${id}`);
  return Object.entries(SLIPS).map(([kind, slip]) => {
    const othersOf = (source: Source): Source[] =>
      sources.filter((other) => other !== source && other.language === source.language);
    const plants = sources.flatMap((source) => slip(source, othersOf(source)));
    return [kind, plants.sort((a, b) => (rank(a) < rank(b) ? -1 : 1))];
  });
}

function uses(code: string, name: string): boolean {
  return new RegExp(`(?<![\\w.])${name}\\b(?![:=] ?[^:])`).test(code);
}

function splice({ file, text }: Source, name: string, start: number, end: number, fresh: string): Plant {
  return { id: `${file} ${name}`, file, text: text.slice(0, start) + fresh + text.slice(end) };
}

/** Those whose name is used further down. */
function importsOf({ language, text, code }: Source): RegExpExecArray[] {
  const lines = IMPORTS[language] ? [...text.matchAll(IMPORTS[language])] : [];
  return lines.filter((line) => uses(code.slice(line.index + line[0].length), line[1]!));
}

/** The function stays where it is too, so that only the missing imports are at fault. */
function movedFunctions(source: Source): Plant[] {
  const { file, text, code, language } = source;
  const imported = importsOf(source).map((line) => line[1]!);
  const head = language === 'go' ? `${/^package \w+/m.exec(text)?.[0]}\n\n` : '';
  return source.symbols
    .filter(({ kind, parent }) => kind === 'function' && parent < 0)
    .filter(({ start, end }) => imported.some((name) => uses(code.slice(start, end), name)))
    .map(({ name, start, nameStart, end }) => ({
      id: `${file} ${name}`,
      file: file.replace(/\.\w+$/, '_moved$&'),
      text: `${head}${text.slice(start, nameStart)}moved${text.slice(nameStart, end)}\n`,
    }));
}

function renamedParameters(source: Source): Plant[] {
  return source.symbols.flatMap(({ kind, qualifiedName, nameStart, end }) => {
    const code = kind === 'function' || kind === 'method' ? source.code.slice(nameStart, end) : '';
    const match = FIRST_PARAMETER.exec(code);
    const [name, [, after] = [0, 0]] = [match?.[1], match?.indices?.[1]];
    const isAssigned = new RegExp(`\\b${name} :?= |\\bfor ${name}\\b`).test(code);
    if (!name || isAssigned || !uses(code.slice(after), name)) return [];
    return splice(source, qualifiedName, nameStart + after, nameStart + after, 'Planted');
  });
}

/** The name has several words, is declared once, and follows a dot in another file. */
function renamedFields(source: Source, others: Source[]): Plant[] {
  return source.symbols.flatMap(({ kind, name, qualifiedName, nameStart }) => {
    if (kind !== 'field' || !SEVERAL_WORDS.test(name) || !/^\w+$/.test(name)) return [];
    const access = new RegExp(`\\.${name}\\b`);
    if (!others.some(({ code }) => code.includes(name) && access.test(code))) return [];
    const namesakes = [source, ...others].flatMap(({ symbols }) => symbols.filter((each) => each.name === name));
    const end = nameStart + name.length;
    return namesakes.length === 1 ? splice(source, qualifiedName, end, end, 'Planted') : [];
  });
}

/** The first prop of a component is renamed throughout its file, and another file passes it. */
function renamedProps({ file, text, code }: Source, others: Source[]): Plant[] {
  return [...code.matchAll(/^export (?:default )?function ([A-Z]\w+)\(\{\s*(\w+)/gm)].flatMap(([, component, prop]) => {
    const passing = new RegExp(`<${component}\\b[^<>]*\\s${prop}=`);
    if (!others.some((other) => passing.test(other.code))) return [];
    return {
      id: `${file} ${component}`,
      file,
      text: text.replace(new RegExp(`(?<![\\w/-])${prop}\\b`, 'g'), `${prop}Planted`),
    };
  });
}

/** To the props of a component, or to a model, which another file fills in without a spread. */
function addedKeys(source: Source, others: Source[]): Plant[] {
  const forms = [
    {
      head: /^(?:export )?(?:interface|type) (\w+)Props (?:= )?\{\n/gm,
      key: '  planted: number;\n',
      use: '<NAME\\b[^<>.]*>',
    },
    { head: /^export function ([A-Z]\w+)\(\{[^{}]*\}: \{/gm, key: ' planted: number;', use: '<NAME\\b[^<>.]*>' },
    {
      head: /^class (\w+)\((?:BaseModel|SQLModel)\):\n/gm,
      key: '    planted: int\n',
      use: '\\bNAME\\(\\s*\\w+=[^*]*?\\)',
    },
    { head: /^pub struct (\w+) \{\n/gm, key: '    pub planted: u8,\n', use: '= NAME \\{[^.]*?\\}' },
  ];
  return forms.flatMap(({ head, key, use }) =>
    [...source.code.matchAll(head)].flatMap((match) => {
      const [filling, end] = [new RegExp(use.replace('NAME', match[1]!)), match.index + match[0].length];
      return others.some(({ code }) => filling.test(code)) ? splice(source, match[1]!, end, end, key) : [];
    }),
  );
}
