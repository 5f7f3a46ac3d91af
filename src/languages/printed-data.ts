// Says which parts of a template's context may be in the text of each of its terms, and so of each of its outputs.
import type { Template, Term } from './template';

/** A part of the context that is in a term's text without having been escaped. */
export interface PrintedData {
  /** A variable and the keys that lead from it to the part. `*` stands for any key. */
  path: string[];
  /** A filter such as `safe` has told the engine not to escape it. */
  isMarkedSafe: boolean;
  /** It has passed through a filter or a function that is not known, and that may have escaped it. */
  isDoubtful: boolean;
}

const MARKS_SAFE = /^(safe|safeseq|raw)$/;
/** These leave alone what is marked as safe already. */
const ESCAPES_UNMARKED = /^(e|escape|escapeseq|linebreaks|linebreaksbr|urlize|urlizetrunc|linenumbers)$/;
/** These filters and functions escape their input, or return none of its text. */
const ESCAPES =
  /escape|saniti[sz]e|purify|bleach|clean|encode|^(tojson|json_script|striptags|slugify|length|count|size|int|float|round|abs|date|time|timesince|floatformat|filesizeformat|wordcount|yesno|pluralize|url_for|url|Number|parseInt)$/i;
/** These return the text of their inputs, perhaps cut or in another case. Markdown lets HTML through. */
const KEEPS_TEXT =
  /^((to)?(lower|upper)(Case)?|title|cap(italize|first)|(l|r)?(trim|strip)|truncate\w*|abbreviate|replace(All)?|join|concat|(string)?format|(to)?string|str|stringify|dump|center|cut|indent|wordwrap|slice|substring|split|markdown|marked|_|gettext)$/i;
const READS_KEY = /^(get|getlist|getParameter)$/;
const COLLECTION_VIEW = /^(items|values|entries|entrySet|all)$/;
const GETTER = /^get([A-Z])(\w*)$/;
const [MAX_ALTERNATIVES, MAX_KEYS] = [8, 6];

/** Returns a list for each term. An operand comes before the terms that use it, so one loop is enough. */
export function printedDataOf({ terms }: Template): PrintedData[][] {
  const known: PrintedData[][] = [];
  for (const term of terms) known.push(dataOf(term, terms, known).slice(0, MAX_ALTERNATIVES));
  return known;
}

function dataOf(term: Term, terms: readonly Term[], known: readonly PrintedData[][]): PrintedData[] {
  const of = (index: number): PrintedData[] => known[index] ?? [];
  // A filter's arguments are read after its own term is made, so only those that are known by now count.
  const inputs = (term.inputs ?? []).flatMap(of);
  switch (term.op) {
    case 'variable':
      return [{ path: [term.name], isMarkedSafe: false, isDoubtful: false }];
    case 'member':
      return COLLECTION_VIEW.test(term.name) ? of(term.object) : withKey(of(term.object), term.name);
    case 'element':
    case 'index':
      return withKey(of(term.collection), '*');
    case 'union':
      return term.alternatives.flatMap(of);
    case 'helper':
      return through(term.name, inputs);
    case 'call': {
      const callee = terms[term.callee]!;
      if (callee.op === 'variable') return through(callee.name, inputs);
      return callee.op === 'member' ? resultOfMethod(callee.name, of(callee.object), inputs, keyOf(term, terms)) : [];
    }
    default:
      return inputs;
  }
}

function resultOfMethod(name: string, receiver: PrintedData[], inputs: PrintedData[], key: string): PrintedData[] {
  if (READS_KEY.test(name)) return withKey(receiver, key);
  if (COLLECTION_VIEW.test(name)) return receiver;
  const [, initial, rest] = GETTER.exec(name) ?? [];
  return initial ? withKey(receiver, initial.toLowerCase() + rest!) : through(name, [...receiver, ...inputs]);
}

/** The text of a call's first argument, if it is written out. */
function keyOf({ inputs = [] }: Term, terms: readonly Term[]): string {
  const first = terms[inputs[0] ?? 0]!;
  return (first.op === 'text' && first.parts.length === 1 && first.parts[0]) || '*';
}

function through(name: string, data: PrintedData[]): PrintedData[] {
  if (MARKS_SAFE.test(name)) return data.map((each) => ({ ...each, isMarkedSafe: true }));
  if (ESCAPES_UNMARKED.test(name)) return data.filter(({ isMarkedSafe }) => isMarkedSafe);
  if (ESCAPES.test(name)) return [];
  return KEEPS_TEXT.test(name) ? data : data.map((each) => ({ ...each, isDoubtful: true }));
}

function withKey(data: PrintedData[], key: string): PrintedData[] {
  return data.map((each) => (each.path.length < MAX_KEYS ? { ...each, path: [...each.path, key] } : each));
}
