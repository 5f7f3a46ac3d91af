// Lists the places where the old name stays after a rename although it may mean the symbol.
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import { languageOf } from '../../languages/registry';
import type { Role } from '../../languages/roles';
import { Lines } from '../../syntax/lines';
import type { SyntaxNode } from '../../syntax/tree';
import { pacer } from '../../workspace/pace';
import { nodeAt } from '../source';
import type { Renaming, Sources } from './trial';

export interface Leftovers {
  /** Code that may refer to the symbol. */
  possible: { file: string; line: number; reason: Doubt }[];
  /** Strings and comments that hold the name. */
  mentions: { file: string; line: number }[];
}

/** As for references. A `key` is a member's name that nothing ties to a declaration, as in an object literal. */
type Doubt = 'override' | 'uncertain' | 'unknown_target' | 'mention' | 'key';

/** The offsets at which a name stands as a whole word. */
export function occurrences(text: string, name: string): number[] {
  if (!text.includes(name)) return [];
  const word = new RegExp(`(?<![\\p{ID_Continue}$])${name.replaceAll('$', '\\$')}(?![\\p{ID_Continue}$])`, 'gu');
  return Array.from(text.matchAll(word), ({ index }) => index);
}

export async function leftovers(renaming: Renaming, doubtful: ReadonlySet<string>, host: Sources): Promise<Leftovers> {
  const { graph, drafts, oldName, family } = renaming;
  const result: Leftovers = { possible: [], mentions: [] };
  const { semantics } = languageOf(family[0]!.file)!;
  const pace = pacer(host.signal);
  for (const { path: file } of graph.files()) {
    await pace();
    const language = languageOf(file)!;
    if (language.semantics && language.semantics !== semantics) continue;
    const draft = drafts.get(file);
    const text = draft?.source.text ?? host.read(file);
    const kept = occurrences(text, oldName).filter((offset) => !draft?.changes.has(offset));
    if (kept.length === 0) continue;
    const source = draft?.source ?? (await host.parse(file, text));
    const [lines, classify] = [new Lines(text), classifier(renaming, doubtful, file, source)];
    const seen = new Set<string>();
    for (const offset of kept) {
      const [reason, line] = [classify(offset), lines.at(offset)];
      const key = `${line} ${reason === 'text'}`;
      if (!reason || seen.has(key)) continue;
      seen.add(key);
      if (reason === 'text') result.mentions.push({ file: draft?.path ?? file, line });
      else result.possible.push({ file: draft?.path ?? file, line, reason });
    }
  }
  return result;
}

/** Makes the function that says what a word that keeps the old name is. Undefined if it surely is something else. */
function classifier(
  renaming: Renaming,
  doubtful: ReadonlySet<string>,
  file: string,
  source: ParsedSource,
): (offset: number) => Doubt | 'text' | undefined {
  const { graph, family, oldName } = renaming;
  const roles = roleTreeOf(source);
  if (!roles) return () => 'mention';
  const ids = new Set(family.map(({ id }) => id));
  const isMember = family.some(({ name, qualifiedName }) => name !== qualifiedName);
  const sites = renaming.view.outcomesIn(file).filter(({ name }) => name === oldName);
  const symbols = graph.symbolsIn(file).filter(({ name }) => name === oldName);
  // A name in quotes begins at the quote.
  const isAt = (start: number, offset: number): boolean => [0, 1].includes(offset - start);
  return (offset) => {
    const declared = symbols.find(({ nameStart }) => isAt(nameStart, offset));
    if (declared) return doubtful.has(declared.id) ? 'override' : undefined;
    const site = sites.find((each) => isAt(each.offset, offset));
    const node = nodeAt(roles.tree, offset);
    if (site?.kind === 'mention') return 'mention';
    const own = site?.targets.filter(({ id }) => ids.has(id)) ?? [];
    if (site && own.length > 0 && (own.length < site.targets.length || site.mayBeOutside)) return 'uncertain';
    if (site?.state === 'unknown' || site?.state === 'missing') return site.kind === 'key' ? 'key' : 'unknown_target';
    const around = ancestry(node).map(({ id }) => roles.role(id));
    const literal = around.find((role: Role) => ['comment', 'string', 'interpolation'].includes(role));
    const isKey = isMember && source.language.editing?.isKey?.(node);
    // A shorthand key is a member's name too, whatever variable it reads.
    if (isKey && site?.way === 'scope' && roles.role(roles.parent(node.id)) === 'map') return 'key';
    if (site && (site.targets.length > 0 || literal)) return undefined;
    if (literal === 'string' && around.includes('type') && node.text === oldName) return 'key';
    if (literal === 'string' || literal === 'comment') return 'text';
    const isAdded = site?.state === 'outside' && around[2] === 'assignment' && node.parent?.previous === undefined;
    return isKey && (!site || site.way === 'scope' || isAdded) ? 'key' : undefined;
  };
}

function ancestry(node: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (let each: SyntaxNode | undefined = node; each; each = each.parent) nodes.push(each);
  return nodes;
}
