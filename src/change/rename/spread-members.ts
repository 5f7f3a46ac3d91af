// Finds the spreads that carry a member from one type to another under its name, as `<Card {...item} />` and
// `const card: Card = { ...item }` do. If the rename changes only one of the two, the value no longer arrives.
import type { Gap } from '../../graph/gaps/gap';
import type { LiteralSite } from '../../graph/resolution/literals';
import type { RenameContext, SourceReader } from './context';

const HAS_SPREAD = /\.\.\.|v-bind=/;

export function gapsOfSpreads(rename: RenameContext, files: Iterable<string>, host: SourceReader): Gap[] {
  const { graph, view, oldName } = rename;
  return [...new Set(files)]
    .filter((file) => graph.file(file) && HAS_SPREAD.test(host.read(file)))
    .flatMap((file) =>
      view
        .literalsIn(file)
        .filter((literal) => isSplitByRename(rename, literal))
        .map(({ name, line }): Gap => {
          return { kind: 'mention', message: `A spread may give ${oldName} to ${name || 'an object'}.`, file, line };
        }),
    );
}

function isSplitByRename({ group, oldName }: RenameContext, literal: LiteralSite): boolean {
  if (!literal.isPartlyKnown || literal.keys.has(oldName) || !literal.membersNamed) return false;
  const { spread, expected } = literal.membersNamed(oldName);
  const isRenamed = (id: string): boolean => group.some((each) => each.id === id);
  // The keys of an untyped object are classified where they stand, unless only a tag shows that they are props.
  const stays = (id: string): boolean => !isRenamed(id) && (id !== '' || literal.kind === 'tag');
  if (expected.some(isRenamed)) return spread.some(stays);
  return spread.some(isRenamed) && expected.some((id) => id !== '');
}
