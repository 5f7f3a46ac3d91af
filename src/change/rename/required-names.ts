// Refuses a rename where the old name or the new one means something to the language, an outside base or a framework.
import { PlumblineError } from '../../base/errors';
import { conventionsFor } from '../../frameworks/registry';
import type { Gap } from '../../graph/gaps/gap';
import { callerUnderName, hookOf, derivedNameReason, withName } from '../../graph/gaps/hooks';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { routesOf } from '../../graph/queries/routes';
import { roleTreeOf } from '../../languages/read-source';
import { languageOf } from '../../languages/registry';
import { nodeAt } from '../source';
import type { RenameContext } from './context';
import type { FileDraft } from './file-draft';
import type { RemainingOccurrence } from './remaining-occurrences';

/** Throws if a hook or a test would stop being one under the new name, or if the new name would make one. */
export function checkRenamable({ graph, group, newName }: RenameContext): void {
  for (const member of group) {
    const hook = hookOf(graph, member);
    if (hook?.isRequired) throw refusal(member, `${hook.reason} It has to keep that name.`);
    const caller = callerUnderName(graph, member, newName);
    if (caller) throw refusal(member, `${caller} gives the name ${newName} a meaning of its own. Choose another.`);
    const [wasTest, isTest] = [member, withName(member, newName)].map((each) => {
      return conventionsFor(each).hooks?.isTest?.(each, each.file, graph.symbolsIn(each.file)) ?? false;
    });
    if (wasTest !== isTest)
      throw refusal(
        member,
        `The test runner would ${isTest ? 'begin' : 'cease'} to run it as ${newName}. Choose another name.`,
      );
  }
}

/** The gaps for code outside the workspace that may depend on the old name. */
export function outsideCallers(graph: Graph, members: readonly GraphSymbol[]): Gap[] {
  return members.flatMap((member) => {
    const message = hookOf(graph, member)?.reason ?? derivedNameReason(graph, member) ?? queryReason(graph, member);
    return message === undefined ? [] : { kind: 'outside_caller', message, file: member.file, line: member.lineStart };
  });
}

/**
 * Throws if the new name would hide the symbol from a confirmed mention. Templates and reflection see only what is
 * exported, and in Go a name's first letter decides that.
 */
export function checkStillReachable(
  { group, newName }: RenameContext,
  confirmed: readonly RemainingOccurrence[],
): void {
  const mention = confirmed.find(({ reason }) => reason === 'mention');
  const symbol = group[0]!;
  // The made-up path stands for any file in another folder.
  const [wasExported, isExported] = [symbol, withName(symbol, newName)].map((each) => {
    return languageOf(each)?.editing?.isAccessible?.(each, each.file, `${each.file}/elsewhere/_`);
  });
  if (mention && wasExported && !isExported)
    throw refusal(
      symbol,
      `As ${newName} it would be hidden from ${mention.file}:${mention.line}. Choose another name.`,
    );
}

/**
 * Throws if name mangling would split or join the renamed occurrences. Python adds the enclosing class's name to a name
 * such as `__total`, so the same word in two classes is two names.
 */
export function checkStoredNames({ group, drafts, oldName, newName }: RenameContext): void {
  const symbol = group[0]!;
  const { storedName } = conventionsFor(symbol).runtimeAccess ?? {};
  if (!storedName) return;
  const classes = [...drafts.values()].flatMap((draft) =>
    [...draft.changes.keys()].map((at) => classAround(draft, at)),
  );
  // Counts how many different names the occurrences have at run time, before the rename and after it.
  const [before, after] = [oldName, newName].map((name) => {
    return new Set(classes.map((each) => (each === undefined ? name : storedName(name, each)))).size;
  });
  if (before === after) return;
  const mangled = before! > after! ? oldName : newName;
  throw refusal(
    symbol,
    `The name ${mangled} is private to each class that it is written in, so its uses would lead elsewhere.`,
  );
}

/** A handler's key may be what a request names in its query, as a form names an action by `?/login`. */
function queryReason(graph: Graph, { id, name, kind, qualifiedName }: GraphSymbol): string | undefined {
  const isNamed = kind === 'method' && routesOf(graph, id).some((route) => route.name?.endsWith(`?/${name}`));
  return isNamed ? `Requests name ${qualifiedName} as ?/${name}.` : undefined;
}

/** The name of the class around an offset. Undefined outside any class, and in a string, which is not mangled. */
function classAround({ source }: FileDraft, offset: number): string | undefined {
  const roles = roleTreeOf(source);
  if (!roles || roles.role(nodeAt(roles.tree, offset).id) !== 'identifier') return undefined;
  const holders = source.facts.symbols.filter(
    ({ kind, nameStart, end }) => kind === 'class' && nameStart < offset && offset < end,
  );
  return holders.at(-1)?.name;
}

export function refusal({ file, lineStart: line }: GraphSymbol, why: string): PlumblineError {
  return new PlumblineError('CONFLICT', `Nothing was changed at ${file}:${line}. ${why}`, { details: { file, line } });
}
