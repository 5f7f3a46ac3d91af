// Finds what templates print without escaping it, with all that they take in, and which templates a name stands for.
import { posix } from 'node:path';
import type { Graph } from '../graph/graph';
import type { FileRecord, OtherFile } from '../graph/model';
import { TemplateNames } from '../graph/wiring/templates/names';
import type { Inclusion, TextParts } from '../languages/template';
import { hasTemplateEngine, parseForOutputs, rawOutputIn } from '../languages/template-engines';
import { printedDataOf, type PrintedData } from '../languages/printed-data';
import { ScannedFile } from './scanned-file';

/** A part of a context that some template prints. `isMarkedSafe` also holds if the output itself is raw. */
export interface PrintedPart extends PrintedData {
  template: ScannedFile;
  at: number;
}

/** A template with all that it takes in keeps this many parts, the raw ones first. */
const MAX_PARTS = 500;
const MAX_INCLUSION_DEPTH = 8;
/** The folders in which Express and the engines for it look, besides those that the graph knows. */
const VIEWS = /(^|\/)(views|partials|layouts)\/$/;

/** A file gets a new record whenever it changes, so this cannot go stale. */
const rawOutputs = new WeakMap<FileRecord | OtherFile, ReturnType<typeof rawOutputIn>>();

/** The templates whose text suggests raw output: those of the engines that are `read`, or the others. */
export function templatesWithRawOutput(graph: Graph, wanted: 'read' | 'unread'): string[] {
  return templateFilesOf(graph).flatMap((file) => {
    if (!rawOutputs.has(file)) rawOutputs.set(file, rawOutputIn(file.path, graph.textOf(file.path) ?? ''));
    return rawOutputs.get(file) === wanted ? file.path : [];
  });
}

export class Templates {
  private raw?: string[];
  private readonly parts = new Map<string, PrintedPart[]>();
  private all?: string[];
  private names?: TemplateNames;

  constructor(private readonly graph: Graph) {}

  /** The templates that are read, and whose text suggests raw output. */
  withRawOutput(): string[] {
    return (this.raw ??= templatesWithRawOutput(this.graph, 'read'));
  }

  /** The templates that a file may mean by a name. The engines for JavaScript leave the extension out. */
  named(names: readonly TextParts[], file: string, suffix?: string): string[] {
    const found = (this.names ??= new TemplateNames(this.paths())).find(names, file, suffix);
    if (found.length > 0) return found.map(({ path }) => path);
    return names.flatMap((parts) => (parts.includes(null) ? [] : this.withoutExtension(parts.join(''), file)));
  }

  /** What a template prints, in terms of its own context. */
  printedBy(path: string, open: readonly string[] = []): PrintedPart[] {
    if (open.includes(path) || open.length > MAX_INCLUSION_DEPTH) return [];
    if (!this.parts.has(path)) this.parts.set(path, this.read(path, [...open, path]));
    return this.parts.get(path)!;
  }

  private paths(): string[] {
    return (this.all ??= templateFilesOf(this.graph).map(({ path }) => path));
  }

  private withoutExtension(written: string, file: string): string[] {
    const stemOf = (path: string): string => path.replace(/\.\w+$/, '');
    const beside = posix.join(posix.dirname(file), written);
    const near = this.paths().filter((path) => path === beside || stemOf(path) === beside);
    const name = posix.normalize(written).replace(/^\//, '');
    const fitting = this.paths().filter((path) => `/${stemOf(path)}`.endsWith(`/${name}`));
    const inViews = fitting.filter((path) => VIEWS.test(stemOf(path).slice(0, -name.length)));
    return [near, inViews, fitting].find((each) => each.length > 0) ?? [];
  }

  private read(path: string, open: readonly string[]): PrintedPart[] {
    const text = this.graph.textOf(path);
    const parsed = text === undefined ? undefined : parseForOutputs(path, text);
    if (!parsed) return [];
    const [template, data] = [new ScannedFile(path, text!, this.graph), printedDataOf(parsed)];
    const parts = parsed.outputs.flatMap(({ term, offset: at, isRaw }) =>
      data[term]!.map((each) => ({ ...each, isMarkedSafe: isRaw || each.isMarkedSafe, template, at })),
    );
    const seen = new Set<string>();
    for (const inclusion of parsed.inclusions.slice(0, MAX_PARTS)) {
      const included = this.named(inclusion.names, path, inclusion.suffix).flatMap((each) =>
        this.printedBy(each, open),
      );
      for (const part of included.flatMap((each) => inOuterTerms(each, inclusion, data))) {
        const key = `${part.template.file} ${part.at} ${part.path.join()} ${part.isMarkedSafe}`;
        if (!seen.has(key)) parts.push(part);
        seen.add(key);
      }
    }
    return parts.sort((a, b) => Number(b.isMarkedSafe) - Number(a.isMarkedSafe)).slice(0, MAX_PARTS);
  }
}

function templateFilesOf(graph: Graph): (FileRecord | OtherFile)[] {
  return [...graph.files(), ...graph.otherFiles()].filter(({ path }) => hasTemplateEngine(path));
}

/** Restates what an included template prints in terms of the context of the template that takes it in. */
function inOuterTerms(part: PrintedPart, { locals, inherits }: Inclusion, data: PrintedData[][]): PrintedPart[] {
  const [name, ...keys] = part.path;
  const local = locals.find(([each]) => each === name);
  if (!local) return inherits === 'nothing' ? [] : [part];
  return data[local[1]]!.map(({ path, isMarkedSafe, isDoubtful }) => ({
    ...part,
    path: [...path, ...keys],
    isMarkedSafe: isMarkedSafe || part.isMarkedSafe,
    isDoubtful: isDoubtful || part.isDoubtful,
  }));
}
