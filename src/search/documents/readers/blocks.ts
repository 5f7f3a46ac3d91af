// Cuts the formats whose units begin with a keyword or a name at the start of a line: Prisma, GraphQL, Protocol
// Buffers, Terraform, Dockerfiles and Makefiles.
import { withComments, type DocumentPassage } from './passage';

const DECLARATION =
  /^(?:extend )?(?<kind>model|view|enum|type|input|interface|union|scalar|directive|query|mutation|subscription|fragment|message|service|struct|datasource|generator|resource|data|module|variable|output|provider)[ \t]+(?:"[\w-]+"[ \t]+(?="))?["@]?(?<name>[\w-]+)/gm;
/** Each member of these types is an operation of its own. */
const OPERATIONS = /^(type (Query|Mutation|Subscription)|service .*)$/;
const OPERATION = /^[ \t]+(?:rpc[ \t]+)?(\w+)[ \t]*(?:\([^()]*\)|:).*/gm;
const DOCKER_INSTRUCTION = /^(?<kind>[A-Z]{3,11})[ \t]+(?:(?<=FROM )\S+ [Aa][Ss] |(?<=(?:ENV|ARG) ))?/gm;
const MAKE_RULE =
  /^(?:export )?(?<name>[\w%$][^\s:=?+]*)[ \t]*(?:(?<assigns>[:?+]{0,2}=)|(?<=[^ \t])(?: [^\n:=]*)?:)/gm;
const COMMENT_OR_BLANK = /^\s*(#|\/\/|\/?\*|"""|\.PHONY|$)/;

export function readDeclarations(text: string): DocumentPassage[] {
  const heads = Array.from(text.matchAll(DECLARATION), ({ groups, index }) =>
    headOf(groups!.kind!, groups!.name!, index),
  );
  const declarations = passagesFrom(text, heads);
  return [...declarations, ...declarations.flatMap((each) => operationsIn(text, each))];
}

export function readDockerfile(text: string): DocumentPassage[] {
  const heads = Array.from(text.matchAll(DOCKER_INSTRUCTION), ({ 0: head, groups, index }) => {
    const isStage = / as $/i.test(head);
    const isNamed = isStage || groups!.kind === 'ENV' || groups!.kind === 'ARG';
    const name = isNamed ? /^[\w.-]*/.exec(text.slice(index + head.length))![0] : '';
    return headOf(isStage ? 'stage' : isNamed ? 'variable' : 'instruction', name, index);
  });
  return passagesFrom(text, heads);
}

export function readMakefile(text: string): DocumentPassage[] {
  const heads = Array.from(text.matchAll(MAKE_RULE), ({ groups, index }) =>
    headOf(groups!.assigns ? 'variable' : 'target', groups!.name!, index),
  );
  return passagesFrom(text, heads);
}

/** Cuts a format that has no units of its own, such as a web server's settings, at its blank lines. */
export function readParagraphs(text: string): DocumentPassage[] {
  return Array.from(text.matchAll(/.+(?:\n.+){0,30}/g), ({ 0: lines, index }) => ({
    ...headOf('setting', '', index),
    end: index + lines.length,
  }));
}

function headOf(kind: string, name: string, start: number): DocumentPassage {
  return { kind, name, start, end: start };
}

/** Each passage runs up to the comments above the next. */
function passagesFrom(text: string, heads: readonly DocumentPassage[]): DocumentPassage[] {
  const passages = heads.map((head, at) => {
    const lines = text.slice(head.start, heads[at + 1]?.start).split('\n');
    const closing = lines.findIndex((line) => line.startsWith('}'));
    const last = closing >= 0 ? closing : lines.findLastIndex((line) => !COMMENT_OR_BLANK.test(line));
    return { ...head, end: head.start + lines.slice(0, last + 1).join('\n').length };
  });
  return withComments(text, passages);
}

function operationsIn(text: string, { kind, name, start, end }: DocumentPassage): DocumentPassage[] {
  if (!OPERATIONS.test(`${kind} ${name}`)) return [];
  const operations = Array.from(text.slice(start, end).matchAll(OPERATION), ({ 0: written, 1: own, index }) => ({
    ...headOf(kind === 'service' ? 'rpc' : name.toLowerCase(), own!, start + index),
    end: start + index + written.length,
  }));
  return withComments(text, operations);
}
