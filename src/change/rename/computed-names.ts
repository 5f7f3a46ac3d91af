// Finds the look-ups by a computed name, such as `getattr(self, "on_" + event)`, that may lead to the renamed symbol.
import { conventionsFor } from '../../frameworks/registry';
import type { Gap } from '../../graph/gaps/gap';
import type { GraphSymbol } from '../../graph/model';
import { ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import { Lines } from '../../syntax/lines';
import type { RenameContext } from './context';
import { relatedClasses } from './related-members';

export interface ComputedLookUp {
  file: string;
  line: number;
  /** Whether a string near the look-up is a prefix or a suffix of the old name. */
  buildsName: boolean;
}

const OWN_OBJECT = /^(self|cls|this)$/;
/** How many characters before a look-up, and after it, are searched for the strings that its name is made of. */
const [CHARACTERS_BEFORE, CHARACTERS_AFTER] = [400, 100];
/** These match the fixed part of a string that is built from pieces: `on_` in `"on_" + x`, `_id` in `f"{x}_id"`. */
const PREFIX = /["'`](\w{2,})(?:\$?\{|%s|["'`]\s*\+)/g;
const SUFFIX = /(?:\}|%s|\+\s*["'`])(\w{2,})["'`]/g;

/** Makes the function that gives the look-ups of one file that can reach the symbol. */
export function computedLookUpFinder(rename: RenameContext): (file: string, text: string) => ComputedLookUp[] {
  const { graph, group, oldName } = rename;
  const pattern = conventionsFor(group[0]).runtimeAccess?.computedLookUp;
  const owners = group.flatMap((each) => [ownerOf(graph, each) ?? [], relatedClasses(graph, each)].flat());
  const users = usersOf(rename, owners);
  const isOtherClass = (name: string): boolean =>
    graph.symbolsNamed(name).some(isType) && !owners.some((each) => each.name === name);
  return (file, text) => {
    if (!pattern || !users.has(file)) return [];
    const lines = new Lines(text);
    return [...text.matchAll(pattern)].flatMap(({ index, groups }) => {
      const isInOwner = owners.some((each) => each.file === file && each.start <= index && index < each.end);
      const isInOther = !isInOwner && graph.symbolsIn(file).some((each) => isClassAround(each, index));
      // A look-up on `self` can reach only a method, and only that of its own class or a related one.
      if (OWN_OBJECT.test(groups?.receiver ?? '') && (isInOther || group[0]!.kind !== 'method')) return [];
      if (isOtherClass(groups?.receiver ?? '')) return [];
      const near = text.slice(Math.max(0, index - CHARACTERS_BEFORE), index + CHARACTERS_AFTER);
      const buildsName =
        [...near.matchAll(PREFIX)].some(([, prefix]) => oldName.startsWith(prefix!) && oldName !== prefix) ||
        [...near.matchAll(SUFFIX)].some(([, suffix]) => oldName.endsWith(suffix!) && oldName !== suffix);
      return { file, line: lines.at(index), buildsName };
    });
  };
}

/**
 * Reports the look-ups that may build the name. If no other use of the symbol is known (`hasKnownUse` is false), then
 * any computed look-up is reported, since something presumably reaches the symbol.
 */
export function computedNameGaps(lookUps: readonly ComputedLookUp[], name: string, hasKnownUse: boolean): Gap[] {
  const building = lookUps.filter(({ buildsName }) => buildsName);
  const [first, ...others] = building.length > 0 || hasKnownUse ? building : lookUps;
  if (!first) return [];
  const message = `A name is computed here, and may be ${name}.`;
  const count = others.length > 0 ? { count: others.length + 1 } : {};
  return [{ kind: 'unknown_target', message, file: first.file, line: first.line, ...count }];
}

/** The files that declare the symbol, import such a file, or refer to a class that has it. */
function usersOf({ graph, group }: RenameContext, owners: readonly GraphSymbol[]): Set<string> {
  const declaringFiles = [...group, ...owners].map(({ file }) => file);
  const importers = group.flatMap(({ file }) => graph.fileLinks(file, 'incoming').map((link) => link.file));
  const referrers = owners.flatMap((owner) => linksAt(graph, owner, 'incoming').map(({ sourceFile }) => sourceFile));
  return new Set([...declaringFiles, ...importers, ...referrers]);
}

function isClassAround({ kind, start, end }: GraphSymbol, offset: number): boolean {
  return kind === 'class' && start <= offset && offset < end;
}
