// Turns a source file's text into its tree and its facts.
import type { FileFacts } from '../syntax/facts';
import { FactsBuilder } from '../syntax/facts-builder';
import { type Lines } from '../syntax/lines';
import { UnreadableSource } from '../syntax/parser';
import { type SyntaxTree } from '../syntax/tree';
import type { Language } from './language';
import { mentionMisreadWords } from './misread';
import { parseFile } from './parse-source';
import { extractMentions } from './plain-text';
import { recordWrittenValues } from './record-values';
import { languageOf } from './registry';
import type { Respellings } from './respellings';
import { RoleTree } from './roles';
import { TEMPLATE } from './templates/language';
import { parseTemplate } from './templates/parse';

export { UnreadableSource };

export interface ParsedSource {
  language: Language;
  text: string;
  /** The text that the grammar was given: of the same length, without directives and markup, and with any repairs. */
  parsedText: string;
  lines: Lines;
  /** Absent for a language without a grammar. */
  tree: SyntaxTree | undefined;
  facts: FileFacts;
  /** The names that markup spells in a way of its own. */
  respellings?: Respellings | undefined;
}

export interface ReadOptions {
  timeLimitMs?: number;
}

/**
 * Broken code gives the facts of the parts that parse. Throws `UnreadableSource` if the file cannot be indexed at all.
 */
export async function readSource(path: string, text: string, options: ReadOptions = {}): Promise<ParsedSource> {
  const language = languageOf(path, text);
  if (!language) throw new UnreadableSource('not a source file of a known language');
  const { syntax } = language;
  const facts = new FactsBuilder(text, syntax ?? { bindsLate: false, merges: false });
  const parsed = syntax && (await parseFile(syntax, path, text, options.timeLimitMs));
  const tree = parsed?.tree;
  try {
    if (syntax && parsed) {
      parsed.extract(facts);
      const roles = new RoleTree(parsed.tree, syntax.roles);
      recordWrittenValues(roles, syntax.roles.literals, facts);
      mentionMisreadWords(roles, parsed, facts);
    } else if (language !== TEMPLATE) extractMentions(text, facts);
    return {
      language,
      text,
      parsedText: parsed?.parsedText ?? text,
      lines: facts.lines,
      tree,
      respellings: parsed?.respellings,
      facts: {
        ...facts.finish(language.id, tree?.errors.length ?? 0),
        ...(parsed?.lineCount !== undefined && { lines: parsed.lineCount }),
        ...(language === TEMPLATE && { template: JSON.stringify(parseTemplate(text)) }),
      },
    };
  } catch (error) {
    throw error instanceof RangeError ? new UnreadableSource('nested too deeply to analyse') : error;
  }
}

/** Parses without extracting facts, which would double the cost. Undefined for a language without a grammar. */
export async function parseOnly(path: string, text: string): Promise<SyntaxTree | undefined> {
  const syntax = languageOf(path, text)?.syntax;
  return syntax && (await parseFile(syntax, path, text)).tree;
}

/** A view of the tree by the roles that all languages share. Undefined for plain text. */
export function roleTreeOf({ language, tree }: ParsedSource): RoleTree | undefined {
  const roles = language.syntax?.roles;
  return tree && roles && new RoleTree(tree, roles);
}
