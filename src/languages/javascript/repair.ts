// Valid TypeScript that the grammar rejects. Each rule changes the text at equal length, so that offsets hold.
// Each also matches its own text before it looks behind, or a long run of spaces would take quadratic time.
import { blanking, respelling, type Repair } from '../repairs';

const BLANKED = [
  /type(?<=\bexport\s+type)(?=\s+\*)/g,
  // Variance: `<in T>`, `<out T>`, `<in out T>`.
  /\b(?=in\s|out\s)(?<=(?:[<,]|\*\/)\s*)(?:in\s+out|in|out)(?=\s+[A-Z_]\w*\s*(?:[,>=]|extends\b))/g,
  /accessor(?<=\bstatic\s+accessor)(?=\s+[\w#])/g,
  /\b(?=with|assert)(?<=\bfrom\s*['"][^'"\n]{1,300}['"]\s*)\w+\s*\{[^{}]*\}/g,
  /<(?<=\bimport\([^()\n]{1,300}\)[\w.]{1,100}<)[^<>\n]*>(?=\[)/g,
  // A bare ampersand in a JSX attribute, and in JSX text.
  /&(?<=\w="[^"\n]{0,500})/g,
  /&(?<=>[^<>{}();=]{0,200})(?<!&&)(?![&\w#])(?=[^<>{}();=]{0,200}<\/)/g,
];

/** The last space before a generic call signature that only a line end parts from the member before it. */
const BEFORE_SIGNATURE =
  / (?=<\s*[A-Z]\w*(?:\s+extends\b|\s*[,=]|>\s*\())(?<=[\w>\])}]\r?\n(?:\s*\/\/.*\n|\s*\/\*(?:[^*]|\*(?!\/))*\*\/)*\s*)/g;

export const REPAIRS: readonly Repair[] = [
  ...BLANKED.map(blanking),
  respelling(/accessor(?<=(?<![\w$])accessor)(?=\s*[(<?!:=;])/g),
  (text) => text.replace(BEFORE_SIGNATURE, ';'),
];
