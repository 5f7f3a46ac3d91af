// Loads files as a scan needs them. Their flow forms (syntax/flow.ts) are cached from one scan to the next.
import type { Config } from '../config/config-schema';
import { securityFor } from '../frameworks/registry';
import type { Graph } from '../graph/graph';
import { parseOnly, UnreadableSource, type ParsedSource } from '../languages/read-source';
import type { Security } from '../languages/security-rules';
import type { FlowProgram } from '../syntax/flow';
import { rootOf } from '../syntax/tree';
import { hashOf } from '../workspace/files';
import { FlowFile, type ApiPaths } from './flow-file';
import { Rulebook } from './rulebook';
import type { ScanReport } from './vulnerabilities';

/** The cache holds the flow forms of at most this many characters of source. */
const MAX_CACHED_CHARACTERS = 4_000_000;

/** The cache, keyed by content hash and path. The least recently used entry comes first. */
const programs = new Map<string, { program: FlowProgram; size: number }>();
let cachedCharacters = 0;

/** A file that is scanned by itself, without its callers. */
export interface SingleFile {
  file: string;
  source: ParsedSource;
}

/** Interrupts the synchronous interpreter, so that the file can be read and the interpreter started again. */
export class FileNeeded extends Error {
  constructor(readonly file: string) {
    super(`${file} has yet to be read`);
  }
}

export class FlowFiles {
  private readonly flowFiles = new Map<string, FlowFile | undefined>();
  private readonly rulebooks = new Map<Security, Rulebook>();

  constructor(
    private readonly graph: Graph,
    private readonly apiPaths: ApiPaths,
    private readonly settings: Config['security'],
    private readonly report: ScanReport,
    /** A file that has been parsed already, and may not be on disk. */
    private readonly preparsed?: SingleFile,
  ) {}

  get(file: string): FlowFile | undefined {
    if (!this.flowFiles.has(file)) throw new FileNeeded(file);
    return this.flowFiles.get(file);
  }

  /** Returns undefined if the file's language has no security rules, or the file cannot be read. */
  async read(file: string): Promise<FlowFile | undefined> {
    if (!this.flowFiles.has(file)) this.flowFiles.set(file, await this.load(file));
    return this.flowFiles.get(file);
  }

  private async load(file: string): Promise<FlowFile | undefined> {
    const security = securityFor(this.graph.file(file) ?? file);
    if (!security) return undefined;
    const preparsed = file === this.preparsed?.file ? this.preparsed.source : undefined;
    const text = preparsed?.text ?? this.graph.textOf(file);
    const program = preparsed?.tree
      ? security.lower(rootOf(preparsed.tree))
      : text !== undefined && (await programOf(file, text, security));
    if (text === undefined || !program)
      return void this.report.addCutoff({ file, line: 1, reason: 'The file could not be read.' });
    if (!this.rulebooks.has(security)) this.rulebooks.set(security, new Rulebook(security.rules, this.settings));
    return new FlowFile(file, text, program, this.rulebooks.get(security)!, this.graph, this.apiPaths);
  }
}

async function programOf(file: string, text: string, security: Security): Promise<FlowProgram | undefined> {
  const key = `${hashOf(text)} ${file}`;
  const cached = programs.get(key);
  // Deleting the entry and setting it again moves it to the end, as the most recently used.
  if (cached) programs.delete(key);
  const program = cached?.program ?? (await parseAndLower(file, text, security));
  if (!program) return undefined;
  if (!cached && !programs.has(key)) cachedCharacters += text.length;
  programs.set(key, { program, size: text.length });
  for (const [oldest, { size }] of programs) {
    if (cachedCharacters <= MAX_CACHED_CHARACTERS) break;
    programs.delete(oldest);
    cachedCharacters -= size;
  }
  return program;
}

async function parseAndLower(file: string, text: string, security: Security): Promise<FlowProgram | undefined> {
  try {
    const tree = await parseOnly(file, text);
    return tree && security.lower(rootOf(tree));
  } catch (error) {
    if (error instanceof UnreadableSource) return undefined;
    throw error;
  }
}
