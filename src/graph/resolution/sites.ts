// Turns a file's sites, which are the places where it refers to something, into edges and unknown sites.
import { Flag } from '../../syntax/expressions';
import type { SiteKind } from '../../syntax/facts';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { PackedSite } from '../../syntax/packing';
import type { StoredEdgeType } from '../edge-types';
import type { ImportTiming, UnknownKind } from '../model';
import type { CodeFile, Node } from './code';
import type { Context } from './context';
import { loadedFrom } from './loaded-files';
import { isMissing, type Declarations } from './look-up-result';
import { isOptionalInBuild } from './members';
import { moduleTargetOf } from './modules';
import { isUnknownKeyword } from './orm/keywords';
import { hooksRunBy } from './orm/lifecycle-hooks';
import {
  calleesOf,
  computingFilesOf,
  declarationsOf,
  namesakesOf,
  originsOf,
  symbolsOf,
  type Callees,
} from './targets';
import { alternativesOf, type Value } from './values';

/**
 * The result of resolving one file. A site's `source` is the index of the symbol that it lies in, or -1 for the file.
 */
export interface Resolution {
  edges: ResolvedEdge[];
  unknowns: { site: PackedSite; kind: UnknownKind }[];
}

/** No field is optional, because V8 reads objects that all have the same fields faster. */
export interface ResolvedEdge {
  site: Pick<PackedSite, 'offset' | 'line' | 'source'>;
  type: StoredEdgeType;
  /** A file and the index of one of its symbols, which is -1 for the file itself. Or else an outside package. */
  target: { path: string; symbol: number } | { package: string };
  /** The target is one of several that may be meant. */
  isPossible: boolean;
  /** The call goes through `super`, so it cannot reach an override of the target. */
  isDirect: boolean;
  /** When an import takes effect. It is `load` for any other edge. */
  timing: ImportTiming;
}

/** What one expression refers to. */
interface Referents {
  declarations: Declarations;
  symbols: Node[];
  /** The result of `namesakesOf`, which is computed only when a use needs it. */
  namesakes: Node[] | undefined;
}

const UNKNOWN_KIND_OF: Partial<Record<SiteKind, UnknownKind>> = {
  call: 'call',
  construct: 'call',
  use: 'use',
  extends: 'use',
  implements: 'use',
  import: 'import',
  importName: 'import',
  mention: 'mention',
};

export function resolveSites(context: Context, file: CodeFile): Resolution {
  const resolver = new SiteResolver(context, file);
  for (const site of file.sites()) resolver.resolve(site);
  return resolver.finish();
}

/** The fallback for a file whose resolution threw: its exports, with every reference as an unknown site. */
export function unresolvedSites(file: CodeFile): Resolution {
  const unknowns = file.sites().flatMap((site) => {
    const kind = UNKNOWN_KIND_OF[site.kind];
    return kind && site.name !== '' ? { site, kind } : [];
  });
  return { edges: withoutRepeats(declaredExports(file)), unknowns };
}

class SiteResolver {
  private readonly edges: ResolvedEdge[] = [];
  private readonly unknowns: Resolution['unknowns'] = [];
  private readonly namespaceImports: { site: PackedSite; key: string; timing: ImportTiming }[] = [];
  /** These are cached by expression, since most sites of a file name something that another has named already. */
  private readonly callees = new Map<Node, Callees>();
  private readonly referents = new Map<Node, Referents>();
  /** The timing of the latest import site. The sites of its imported names follow it. */
  private timing: ImportTiming = 'load';

  constructor(
    private readonly context: Context,
    private readonly file: CodeFile,
  ) {}

  resolve(site: PackedSite): void {
    const target = this.file.node(site.target);
    switch (site.kind) {
      case 'call':
      case 'construct':
        return this.call(site, target);
      case 'use':
      case 'omitted':
        return this.refer(site, target, 'uses');
      case 'export':
        return this.refer({ ...site, source: -1 }, target, 'exports');
      case 'extends':
      case 'implements':
      case 'overrides':
        return this.refer(site, target, site.kind);
      case 'import':
        return this.importModule(site, target);
      case 'importName':
        return this.refer(site, target, 'imports_name');
      case 'mention':
        return void this.unknowns.push({ site, kind: 'mention' });
      case 'keyword':
        return this.useField(site, target);
      case 'attribute':
        return this.useIfDeclared(site, target, 'uses');
      case 'render':
        return this.useIfDeclared(site, target, 'renders');
      case 'key':
      case 'literal':
        return;
    }
  }

  finish(): Resolution {
    this.importUsedProviders();
    return { edges: withoutRepeats([...this.edges, ...declaredExports(this.file)]), unknowns: this.unknowns };
  }

  private call(site: PackedSite, callee: Node): void {
    let callees = this.callees.get(callee);
    if (!callees) this.callees.set(callee, (callees = calleesOf(this.context, callee)));
    const { called, used, withHooks, isUnknown, isUncertain } = callees;
    for (const node of called) {
      const type = hasModifier(node.symbol!, Modifier.FileComponent) ? 'renders' : 'calls';
      this.addEdge(site, type, node, isUncertain || isSecondChoice(node, called), isThroughSuper(callee));
    }
    for (const node of used) this.addEdge(site, 'uses', node);
    this.useTopLevel(site, called.length + withHooks.length > 0 ? 'uses' : 'calls', callees.files);
    for (const value of withHooks) this.runHooks(site, value);
    if (isUnknown && site.name !== '') this.unknowns.push({ site, kind: 'call' });
  }

  private runHooks(site: PackedSite, callee: Value): void {
    const written = site.written < 0 ? undefined : this.file.node(site.written);
    for (const { node, isPossible } of hooksRunBy(this.context, callee, written))
      this.addEdge(site, 'calls', node, isPossible);
  }

  private useField(site: PackedSite, keyword: Node): void {
    const found = this.context.find(keyword);
    for (const node of [...symbolsOf(found.members), ...originsOf(found)]) this.addEdge(site, 'uses', node);
    if (isUnknownKeyword(found)) this.unknowns.push({ site, kind: 'use' });
  }

  private useIfDeclared(site: PackedSite, target: Node, type: StoredEdgeType): void {
    const { symbols, declarations } = this.referentsOf(target);
    for (const node of symbols) this.addEdge(site, type, node, declarations.isUncertain);
  }

  private refer(site: PackedSite, target: Node, type: StoredEdgeType): void {
    const referents = this.referentsOf(target);
    const { symbols, declarations } = referents;
    const { members, otherValues, isUnknown, isUncertain } = declarations;
    // C# writes a base class and interfaces in one list, so only the target's kind tells which it is.
    const isOfClass = type === 'extends' && this.file.symbols[site.source]?.kind === 'class';
    for (const node of symbols) {
      // An object literal may be its own expected type.
      if (type === 'overrides' && node.file === this.file && node.number === site.source) continue;
      const edgeType = isOfClass && node.symbol?.kind === 'interface' ? 'implements' : type;
      this.addEdge(site, edgeType, node, isUncertain || isSecondChoice(node, symbols));
    }
    if (type === 'uses')
      for (const node of (referents.namesakes ??= namesakesOf(this.context, members))) this.addEdge(site, type, node);
    if (type === 'uses' || type === 'extends') this.useTopLevel(site, 'uses', computingFilesOf(declarations));
    if (type === 'imports_name' || type === 'exports') {
      const modules = [
        ...otherValues,
        ...members.flatMap(({ node }) =>
          node.op === 'module' || node.op === 'shape' ? [this.context.evaluate(node)] : [],
        ),
      ];
      for (const path of modules.flatMap(pathOfModule))
        this.addFileEdge(site, type === 'exports' ? type : 'imports', path);
    }
    if (!isUnknown || type === 'overrides' || type === 'exports') return;
    this.unknowns.push({ site, kind: type === 'imports_name' ? 'import' : 'use' });
  }

  private referentsOf(target: Node): Referents {
    let referents = this.referents.get(target);
    if (referents) return referents;
    const found = this.context.find(target);
    const declarations = declarationsOf(this.context, found, this.file);
    const symbols = symbolsOf(declarations.members);
    if (found.origins) symbols.push(...originsOf(found));
    referents = { declarations, symbols, namesakes: undefined };
    this.referents.set(target, referents);
    return referents;
  }

  private importModule(site: PackedSite, node: Node): void {
    const { context } = this;
    const target = moduleTargetOf(context, node.operand);
    const timing = (this.timing = this.timingOf(node));
    if (!target) this.unknowns.push({ site, kind: 'import' });
    else if (target.kind === 'namespace') this.namespaceImports.push({ site, key: target.key, timing });
    else if (target.kind === 'files') for (const path of target.paths) this.loadFile(site, node, path);
    else if (target.kind === 'file') {
      for (const path of pathOfModule(context.evaluate(node.operand))) this.addFileEdge(site, 'imports', path);
    } else if (target.package) {
      this.edges.push(fileEdge(site, 'depends_on', { package: target.package }, timing));
    }
  }

  private loadFile(site: PackedSite, load: Node, path: string): void {
    const targets = loadedFrom(this.context, path, load);
    if (targets.length > 0) this.addFileEdge(site, 'imports', path);
    for (const target of this.timing === 'types' ? [] : targets)
      this.edges.push({ site, type: 'loads', target, isPossible: true, isDirect: false, timing: 'load' });
  }

  /** Whether an import runs at load time, later, or never because it brings only types. */
  private timingOf(node: Node): ImportTiming {
    const isNeeded = (binding: Node): boolean => {
      if (!binding.has(Flag.Used)) return false;
      const found = this.context.find(binding.operand);
      const { members, otherValues } = declarationsOf(this.context, found);
      return !isMissing(found) && members.length + otherValues.length > 0;
    };
    if (node.has(Flag.TypesOnly) || (node.has(Flag.Elidable) && !node.of.slice(1).some(isNeeded))) return 'types';
    return node.has(Flag.Lazy) ? 'lazy' : 'load';
  }

  /** The import of a package or a namespace gets an edge to each of its files that this file uses. */
  private importUsedProviders(): void {
    if (this.namespaceImports.length === 0) return;
    const used = new Set(this.edges.flatMap(({ target }) => ('path' in target ? [target.path] : [])));
    const imported = new Set<string>();
    for (const { site, key, timing } of this.namespaceImports) {
      this.timing = timing;
      const named = this.edges.filter((edge) => edge.type === 'imports_name' && edge.site.line === site.line);
      // An import that names symbols leads to their files. A wildcard import leads to all used files that provide it.
      const paths = named.length > 0 ? named.flatMap(({ target }) => ('path' in target ? [target.path] : [])) : used;
      for (const path of paths) {
        const isProvider = this.context.sources.code(path)?.roots('namespace', key).length;
        if (!isProvider || (named.length === 0 && imported.has(path))) continue;
        imported.add(path);
        this.addFileEdge(site, 'imports', path);
      }
    }
  }

  private addEdge(site: PackedSite, type: StoredEdgeType, node: Node, isPossible = false, isDirect = false): void {
    const target = { path: node.file.path, symbol: node.number };
    this.edges.push({ site, type, target, isPossible, isDirect, timing: 'load' });
  }

  private useTopLevel(site: PackedSite, type: 'calls' | 'uses', paths: readonly string[]): void {
    for (const path of paths) {
      if (path === this.file.path && site.source < 0) continue;
      this.edges.push({ ...fileEdge(site, type, { path, symbol: -1 }, 'load'), site });
    }
  }

  private addFileEdge(site: PackedSite, type: 'imports' | 'exports', path: string): void {
    if (path === this.file.path) return;
    this.edges.push(fileEdge(site, type, { path, symbol: -1 }, type === 'imports' ? this.timing : 'load'));
  }
}

/** An edge whose source is the file itself, whichever symbol holds the site. */
function fileEdge(
  { offset, line }: Pick<PackedSite, 'offset' | 'line'>,
  type: StoredEdgeType,
  target: ResolvedEdge['target'],
  timing: ImportTiming,
): ResolvedEdge {
  return { site: { offset, line, source: -1 }, type, target, isPossible: false, isDirect: false, timing };
}

function declaredExports({ path, symbols }: CodeFile): ResolvedEdge[] {
  return symbols.flatMap(({ parent, name, qualifiedName, exported, nameStart, lineStart }, symbol) => {
    if (parent >= 0 || name !== qualifiedName || !exported) return [];
    return fileEdge({ offset: nameStart, line: lineStart }, 'exports', { path, symbol }, 'load');
  });
}

function isThroughSuper(callee: Node): boolean {
  if (callee.op === 'overload') return isThroughSuper(callee.operand);
  return callee.op === 'member' && callee.operand.op === 'super';
}

/** Whether a declaration is built only on request while another of its name is in the default build. */
function isSecondChoice(node: Node, all: readonly Node[]): boolean {
  return isOptionalInBuild(node) && !all.every(isOptionalInBuild);
}

/** The paths of the files that a value is the module of. A module may have one file for each platform. */
function pathOfModule(module: Value): string[] {
  return alternativesOf(module).flatMap((each) => {
    return each.kind === 'instance' && each.shape === each.shape.file.module ? each.shape.file.path : [];
  });
}

/** A name can reach one symbol in several ways, and a symbol can be exported by its declaration and by a list. */
function withoutRepeats(edges: ResolvedEdge[]): ResolvedEdge[] {
  const seen = new Set<string>();
  const sorted = edges.sort((a, b) => a.site.offset - b.site.offset);
  return sorted.filter((edge, i) => {
    const { site, type, target } = edge;
    const isFileLevel = type === 'exports' || type === 'imports';
    // Most edges are the only one at their offset, and are kept without building a key.
    const isAlone = sorted[i - 1]?.site.offset !== site.offset && sorted[i + 1]?.site.offset !== site.offset;
    if (isAlone && !isFileLevel) return true;
    // An export counts once for each file, an import once for each line, and any other edge once for each site.
    const place = type === 'exports' ? '' : type === 'imports' ? site.line : site.offset;
    const key = `${place} ${site.source} ${type} ${'path' in target ? `${target.symbol} ${target.path}` : target.package}`;
    return !seen.has(key) && seen.add(key);
  });
}
