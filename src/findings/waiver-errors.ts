// Reports the `plumbline-ignore` comments that name a family which does not exist.
import { FAMILY_NAMES } from '../base/finding-terms';
import type { Gap } from '../graph/gaps/gap';
import type { FindingContext } from './context';

/** A longer word is cut in the message. */
const LONGEST_WORD = 40;

export type WaiverError = Gap & { file: string };

/** They are gaps, so that a gate does not pass while a waiver does something other than its author meant. */
export function waiverErrorsOf({ analysedFiles, graph }: FindingContext): WaiverError[] {
  return analysedFiles.flatMap(({ path: file, profile: { unknownFamilies } }) => {
    const errors: WaiverError[] = [];
    const text = unknownFamilies.length > 0 ? (graph.textOf(file) ?? '') : '';
    for (let i = 0; i < unknownFamilies.length; i += 3) {
      const [line, start, end] = unknownFamilies.subarray(i, i + 3);
      const word = text.slice(start, end).slice(0, LONGEST_WORD);
      const message = `Error in the waiver at ${file}:${line}: "${word}" is an unknown family, and waives nothing. The families are ${FAMILY_NAMES.join(', ')}. A reason goes after "--".`;
      errors.push({ kind: 'not_checked', message, file, line });
    }
    return errors;
  });
}
