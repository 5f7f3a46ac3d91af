// What a template is reduced to, whatever its engine: its expressions, the templates that it takes in, and its links.
//
// The expressions are one flat list of terms, in which an operand is the index of an earlier term. So they can be
// evaluated in one loop. A local name is replaced by the term that it is bound to, so each `variable` that remains
// comes from the context. `{% for book in shelf.books %}{{ book.title }}` gives `variable shelf`, `member books`,
// `element`, and `member title`.
import { countLeading } from '../base/sorted';
import type { Span } from '../syntax/symbols';

export interface Template {
  /** `jinja` stands for Django's syntax too. It is `none` if no tag or attribute shows an engine. */
  syntax: TemplateSyntax | 'none';
  terms: Term[];
  outputs: Output[];
  inclusions: Inclusion[];
  links: TemplateLink[];
  /** The names in Django's `{% load %}`. */
  libraries: NameAt[];
  /** What the engine does not evaluate because it is commented out. */
  comments: Span[];
}

export interface ParsedTemplate extends Template {
  /** The offset at which each line begins. */
  lineStarts: number[];
}

export type TemplateSyntax = 'jinja' | 'thymeleaf';

export interface NameAt {
  name: string;
  offset: number;
}

/** A string in pieces, of which a computed one is null. */
export type TextParts = (string | null)[];

export type HelperKind = 'filter' | 'tag' | 'test';

/** `inputs` are the terms whose text may end up in the value, where no other field says so. */
export type Term = Operation & { inputs?: number[] };

type Operation =
  | { op: 'unknown' }
  /** A value that is none of the workspace's, such as a number or a loop's counter. */
  | { op: 'plain' }
  | { op: 'text'; parts: TextParts }
  /** The offset is -1 if the name is not written, as that of `SELECTION` is not. */
  | ({ op: 'variable' } & NameAt)
  /**
   * `receiver` is the name before the dot, or is empty. `access` is `bound` for the field of a form, which is both read
   * and written. It is `quoted` for a string that may name such a field.
   */
  | ({ op: 'member'; object: number; receiver: string; access: 'read' | 'called' | 'bound' | 'quoted' } & NameAt)
  /** A function that is registered with the engine, or is built into it. The term's value is its result. */
  | ({ op: 'helper'; kind: HelperKind } & NameAt)
  | { op: 'call'; callee: number }
  /** What a loop over the collection yields. */
  | { op: 'element'; collection: number }
  /** `position` is -1 unless the key is a literal position. */
  | { op: 'index'; collection: number; position: number }
  | { op: 'union'; alternatives: number[] };

/** An expression that the template prints. It is raw if the engine is told not to escape it. */
export interface Output {
  term: number;
  offset: number;
  isRaw: boolean;
}

/** An `include`, an `extends`, an import of macros, or the insertion of a fragment. */
export interface Inclusion {
  /** The names that may be meant. */
  names: TextParts[];
  /** What the engine adds to a name. */
  suffix?: string;
  offset: number;
  /** The local names that the other template sees, each with its term. */
  locals: [name: string, term: number][];
  /** What else it sees: this template's `context`, `nothing`, or names that are `unknown` here. */
  inherits: 'context' | 'nothing' | 'unknown';
}

/** A URL that is made from a route's name, or is written as a path. */
export type TemplateLink = { offset: number } & ({ routeName: string } | { path: TextParts; method: string });

/** Spring Boot's default for `spring.thymeleaf.suffix`. */
export const THYMELEAF_SUFFIX = '.html';

/** The name of the variable that holds Thymeleaf's `th:object`. No template can spell it. */
export const SELECTION = '*';

const FOLDER = /(?<=^|\/)(templates|jinja2)(?=\/)/g;

export function lineAt({ lineStarts }: ParsedTemplate, offset: number): number {
  return countLeading(lineStarts.length, (index) => lineStarts[index]! <= offset);
}

/** Whether a template was read in the syntax of the engines that a platform's frameworks render with. */
export function suits({ syntax }: Template, platform: { templateSyntax?: TemplateSyntax } | undefined): boolean {
  return (syntax === 'none' ? 'jinja' : syntax) === platform?.templateSyntax;
}

/** The folders of templates that a file lies in. A loader finds the file by its path from one of them. */
export function templateFoldersOf(path: string): string[] {
  return Array.from(path.matchAll(FOLDER), ({ 0: name, index }) => path.slice(0, index + name.length));
}
