// Reports what a scan of dependencies has not checked, as gaps like those of every other answer.
import { counted } from '../../base/plural';
import { gapAt, type Gap } from '../../graph/gaps/gap';
import type { Inventory } from './inventory';

export function gapsOf({ unchecked, unlocked }: Inventory): Gap[] {
  const [unread, named] = [
    unchecked.filter(({ name }) => name === null),
    unchecked.filter(({ name }) => name !== null),
  ];
  return [
    ...gapAt('not_checked', unread, (places) => `Dependencies could not be read in ${places}. unchecked says why.`),
    ...gapAt(
      'not_checked',
      named,
      (places) => `${counted(named.length, 'package')} in ${places} could not be looked up. unchecked says why.`,
    ),
    ...gapAt(
      'not_checked',
      unlocked.map((file) => ({ file })),
      (places) => `No lock file was read for ${places}, so what its packages pull in is unknown.`,
    ),
  ];
}
