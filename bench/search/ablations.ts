// Ways to search with some of the evidence switched off, by setting its weights to nothing for a moment.
import { FIELD_WEIGHTS, FIT, SIGNALS, TRUST } from '../../src/search/weights';

type Setting = [weights: Record<string, number>, values: Record<string, number>];

export interface Ablation {
  name: string;
  settings: Setting[];
}

const NO_FILE = { file: 0, overview: 0, furtherMatches: 0, linkedFiles: 0 };
const BEHAVIOURS: Setting[] = [[FIT, { names: 0, related: 0 }]];
const FUNCTIONAL: Setting[] = [[FIELD_WEIGHTS, { Code: 0, String: 0, Behaviour: 0 }]];
const SEMANTIC: Setting[] = [
  [FIELD_WEIGHTS, { Owner: 0 }],
  [SIGNALS, { wholeDescription: 0, callers: 0, inherited: 0, ...NO_FILE }],
];

/** The first switches nothing off. */
export const ABLATIONS: Ablation[] = [
  { name: 'all', settings: [] },
  { name: 'textual only', settings: [...FUNCTIONAL, ...SEMANTIC, ...BEHAVIOURS] },
  { name: 'textual and functional', settings: SEMANTIC },
  { name: 'textual and semantic', settings: FUNCTIONAL },
  { name: 'without behaviours', settings: BEHAVIOURS },
  { name: 'without the description', settings: [[SIGNALS, { wholeDescription: 0 }]] },
  { name: "without callers' names", settings: [[FIELD_WEIGHTS, { CallerName: 0 }]] },
  { name: "without tests' titles", settings: [[FIELD_WEIGHTS, { CallerTitle: 0 }]] },
  { name: 'without the enclosing name', settings: [[FIELD_WEIGHTS, { Owner: 0 }]] },
  { name: 'without the rest of the file', settings: [[SIGNALS, NO_FILE]] },
  {
    name: 'without synonyms and parts of words',
    settings: [[FIT, { synonym: 0, agentNoun: 0, acronym: 0, abbreviation: 0, longer: 0 }]],
  },
  { name: 'without the factors against bias', settings: [[TRUST, { unbacked: 1, misleading: 1, undocumented: 1 }]] },
];

export function without<T>({ settings }: Ablation, measure: () => T): T {
  const saved = settings.map(([weights]) => ({ ...weights }));
  for (const [weights, values] of settings) Object.assign(weights, values);
  const result = measure();
  settings.forEach(([weights], at) => Object.assign(weights, saved[at]));
  return result;
}
