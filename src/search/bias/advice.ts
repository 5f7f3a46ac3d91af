// The advice for each type of bias indicator (stored-indicators.ts). Documentation is worth having, so the advice is only ever
// to add to it or correct it.
import { counted } from '../../base/plural';
import { INDICATOR_TYPES, type Indicator } from './indicator';
import type { StoredType } from './stored-indicators';

export const ADVICE: Record<StoredType, string> = {
  misleading_text: 'Decide whether the text or the code is right, and correct the other.',
  opaque_code: 'Rename it for what it does, or add a one-line summary.',
  docstring_dependency:
    'Keep the docs, and carry their key words into its name, its parameters and its error messages.',
  comment_over_reliance:
    'Keep the comments, and give each step that they explain a function or a constant of that name.',
  identifier_name_bias:
    'Add a one-line summary in the words that others would search for, and a test whose title says what it does.',
};

/**
 * Returns one suggestion for each type of indicator, naming its worst case. `indicators` must be sorted worst first.
 */
export function suggestionsFor(indicators: readonly Indicator[]): string[] {
  return INDICATOR_TYPES.flatMap((type) => {
    const [worst, ...others] = indicators.filter((each) => each.type === type);
    if (!worst) return [];
    const more = others.length > 0 ? ` This type has ${counted(others.length, 'other indicator')}.` : '';
    return `${worst.symbol} (${worst.file}:${worst.line_start}), ${type}: ${worst.suggestion}${more}`;
  });
}
