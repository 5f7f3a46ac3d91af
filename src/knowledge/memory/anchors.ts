// Makes anchors, which tie a note to a file or a symbol, and finds out later what has become of the anchored code.
//
// An anchor records a path, perhaps a symbol's key, and a fingerprint of the code. It is fresh while the code at that
// place has the same fingerprint, and stale once the code has changed or is gone. Code that is no longer in its place
// is looked for elsewhere by its fingerprint: if it has only moved, the anchor stays fresh, and a symbol that was
// renamed by hand is followed but counts as changed. Identical code may have existed all along, so an anchor also
// records its `copies` and `twins`, which are never taken for the moved or renamed original.
//
// A fingerprint is a hash of the code that ignores blank lines and trailing spaces (`fingerprints.ts`). Copies are the
// other files with the same code, and twins are the symbols of the same file that differ only in their name.
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { isCredentialFile } from '../../credentials/file-names';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { perRevision } from '../../graph/per-revision';
import { symbolsMatchingName } from '../../graph/queries/find-symbols';
import { entryAt, hashOf, readWorkspaceBytes, stampOf } from '../../workspace/files';
import { codeOf } from '../../workspace/notebooks/script';
import { folderOf, workspacePath } from '../../workspace/paths';
import { fileFingerprint, isComparable, isOfEmptyFile, methodOf, symbolFingerprint } from './fingerprints';
import type { Anchor } from './note';
import { isRenamedFrom } from './renamed-symbols';

/** An anchor records at most this many copies or twins. With a full list there may be more, so it is not followed. */
const MOST_COPIES = 10;

/** Where an anchor's code is now, or else where it last was. */
export interface AnchorTarget {
  anchor: Anchor;
  path: string;
  symbol?: GraphSymbol;
}

export interface CheckedAnchor extends AnchorTarget {
  /** `unknown` means that the code may still exist, but cannot be compared with the fingerprint. */
  state: 'fresh' | 'changed' | 'gone' | 'unknown';
  /** A sentence on why the anchor is not fresh. */
  reason?: string;
}

/** The fingerprints that have been computed for one version of a file. */
interface AnchorFingerprints {
  /** The content's hash for an indexed file, and the size and modification times for any other. */
  version: string;
  /** The whole file's fingerprints are keyed by their method's prefix, and a symbol's by the symbol's key. */
  hashes: Map<string, string>;
}

export class Anchors {
  private readonly known = new Map<string, AnchorFingerprints>();
  private readonly located = perRevision(() => new WeakMap<Anchor, { version: string; located: CheckedAnchor }>());
  private lastRead?: { file: string; version: string; text: string };

  constructor(
    private readonly root: string,
    private readonly graph: Graph,
  ) {}

  /** Makes an anchor for a workspace path that exists. A folder, or an ignored or unreadable file, gets no hash. */
  toPath(file: string): Anchor {
    // Nor does a credential file: the hash gets committed, and guesses at a short password could be tested against it.
    const isPrivate = !this.graph.file(file) && (!this.graph.otherFile(file) || isCredentialFile(file));
    const hash = isPrivate ? undefined : this.hashOfFile(file);
    if (hash === undefined) return { path: file || '.' };
    const anchor = { path: file, hash, lines: this.graph.file(file)?.lines };
    return { ...anchor, copies: this.sameFiles(anchor).slice(0, MOST_COPIES) };
  }

  toSymbol(symbol: GraphSymbol): Anchor {
    const anchor = { path: symbol.file, symbol: symbol.key, hash: this.hashOfSymbol(symbol) };
    const copies = this.sameName(anchor).filter((each) => each.file !== symbol.file && this.matches(each, anchor));
    const twins = this.symbolsWithSameCode(anchor, symbol.file).map(({ key }) => key);
    return {
      ...anchor,
      copies: [...new Set(copies.map(({ file }) => file))].slice(0, MOST_COPIES),
      twins: twins.slice(0, MOST_COPIES),
    };
  }

  /** Makes a new anchor for the code as it is now. The code must not be gone. */
  renew({ anchor, path: file, symbol }: CheckedAnchor): Anchor {
    if (symbol) return this.toSymbol(symbol);
    return anchor.symbol === undefined ? this.toPath(file) : anchor;
  }

  /**
   * Finds the code without checking whether it has changed. Unlike `locate`, this reads no file unless it has moved.
   */
  find(anchor: Anchor): AnchorTarget {
    const symbol = this.symbolInPlace(anchor);
    const isInPlace = anchor.symbol === undefined ? this.graph.file(anchor.path) : symbol;
    return isInPlace ? { anchor, path: anchor.path, symbol } : this.locate(anchor);
  }

  /** Finds the code and says whether it has changed. The result is cached until the graph or the file changes. */
  locate(anchor: Anchor): CheckedAnchor {
    const version = this.versionOf(anchor.path);
    const known = this.located(this.graph).get(anchor);
    if (known?.version === version && known.located.state !== 'unknown') return known.located;
    const located = anchor.symbol === undefined ? this.locatePath(anchor) : this.locateSymbol(anchor);
    this.located(this.graph).set(anchor, { version, located });
    return located;
  }

  private locatePath(anchor: Anchor): CheckedAnchor {
    const at = { anchor, path: anchor.path };
    if (this.exists(anchor.path)) {
      const state = stateByFingerprint(anchor, () => this.hashOfFile(anchor.path, anchor.hash));
      return { ...at, state, reason: reasonFor(state, anchor.path) };
    }
    // All empty files have the same fingerprint, so finding one elsewhere would not show a move.
    const isFollowed = anchor.hash !== undefined && !isOfEmptyFile(anchor.hash);
    const moved = isFollowed ? pickMoveTarget(this.sameFiles(anchor), anchor, (file) => file) : undefined;
    if (moved) return { anchor, path: moved, state: 'fresh' };
    const cause = anchor.hash === undefined ? 'was deleted or moved' : 'was deleted, or moved and changed';
    return { ...at, state: 'gone', reason: `${anchor.path} ${cause}.` };
  }

  /** Tries in turn: the recorded place, an overload beside it, a move to another file, and a rename. */
  private locateSymbol(anchor: Anchor): CheckedAnchor {
    const name = nameInKey(anchor.symbol!);
    const found = (symbol: GraphSymbol): CheckedAnchor => {
      const state = stateByFingerprint(anchor, () => this.hashOfSymbol(symbol));
      return { anchor, path: symbol.file, symbol, state, reason: reasonFor(state, `${name} in ${symbol.file}`) };
    };
    const exact = this.symbolInPlace(anchor);
    if (exact && this.matches(exact, anchor)) return found(exact);
    // An overload's key depends on its position among the others, so the same code may have another key by now.
    const sameName = this.sameName(anchor);
    const here = sameName.filter(({ file }) => file === anchor.path);
    const same = here.find((each) => this.matches(each, anchor));
    if (same ?? exact) return found((same ?? exact)!);

    const isIndexed = this.graph.file(anchor.path) !== undefined;
    const isPresent = isIndexed || this.exists(anchor.path);
    const elsewhere = sameName.filter(({ file }) => file !== anchor.path);
    const moved = pickMoveTarget(
      elsewhere.filter((each) => this.matches(each, anchor)),
      anchor,
      ({ file }) => file,
    );
    const sameFileName = isPresent ? [] : elsewhere.filter(({ file }) => hasSameName(file, anchor.path));
    // Failing an exact match, a single symbol of that name in the same file is taken for the edited original. An anchor
    // without a hash cannot tell overloads apart, and takes the first.
    const successor = moved ?? onlyItem(here) ?? (anchor.hash === undefined ? here[0] : undefined);
    if (successor) return found(successor);
    const renamed = this.renamedTo(anchor);
    if (renamed) {
      const reason = `${name} seems to have been renamed to ${renamed.qualifiedName} in ${renamed.file}.`;
      return { anchor, path: renamed.file, symbol: renamed, state: 'changed', reason };
    }
    const at = { anchor, path: anchor.path };
    if (isPresent && !isIndexed)
      return { ...at, state: 'unknown', reason: `${name} cannot be checked, as ${anchor.path} is not indexed.` };
    const cause = isPresent ? `${name} is no longer in ${anchor.path}.` : `${name} is gone, with ${anchor.path}.`;
    const other = pickMoveTarget(sameFileName, anchor, ({ file }) => file);
    return { ...at, state: 'gone', reason: other ? `${cause} One that differs is in ${other.file}.` : cause };
  }

  /**
   * Looks for the symbol under a new name in its own file. If that file is gone, it looks in the files of the same
   * folder that are named after one of their symbols.
   */
  private renamedTo(anchor: Anchor): GraphSymbol | undefined {
    if ((anchor.twins?.length ?? 0) >= MOST_COPIES) return undefined;
    const files = this.exists(anchor.path)
      ? [anchor.path]
      : (filesNamedAfterSymbols(this.graph).get(folderOf(anchor.path)) ?? []).map(({ file }) => file);
    const candidates = files.flatMap((file) => this.symbolsWithSameCode(anchor, file));
    return onlyItem(candidates.filter(({ key }) => !anchor.twins?.includes(key)));
  }

  /** The symbols of `file` that have another name than the anchor's symbol, but otherwise its code. */
  private symbolsWithSameCode({ symbol = '', hash }: Anchor, file: string): GraphSymbol[] {
    const text = this.graph.file(file) && this.textOf(file);
    if (hash === undefined || text === undefined) return [];
    const recorded = { kind: symbol.split('::', 1)[0]!, qualifiedName: nameInKey(symbol), hash };
    return this.graph.symbolsIn(file).filter((each) => isRenamedFrom(recorded, each, text));
  }

  private symbolInPlace({ path: file, symbol }: Anchor): GraphSymbol | undefined {
    return this.graph.symbolsIn(file).find(({ key }) => key === symbol);
  }

  private sameName({ symbol = '' }: Anchor): GraphSymbol[] {
    return symbolsMatchingName(this.graph, nameInKey(symbol), () => true);
  }

  private matches(symbol: GraphSymbol, { hash }: Anchor): boolean {
    return hash !== undefined && this.hashOfSymbol(symbol) === hash;
  }

  /**
   * Returns the other files that have the anchor's fingerprint. To save reading, only files with the same name or
   * number of lines are tried. For a file that is not indexed, the extension takes the place of the number of lines.
   */
  private sameFiles({ path: file, hash, lines }: Anchor): string[] {
    const groups = fileGroups(this.graph);
    const keys = [`name ${path.posix.basename(file)}`, lines ? `lines ${lines}` : `kind ${path.posix.extname(file)}`];
    const candidates = new Set(keys.flatMap((key) => groups.get(key) ?? []).map((each) => each.file));
    return [...candidates].filter((each) => each !== file && this.hashOfFile(each, hash) === hash);
  }

  /** `like` is a stored fingerprint, whose method is used so that the two can be compared. */
  private hashOfFile(file: string, like?: string): string | undefined {
    return this.fingerprint(file, methodOf(like), (text) => fileFingerprint(text, like));
  }

  private hashOfSymbol(symbol: GraphSymbol): string | undefined {
    return this.fingerprint(symbol.file, symbol.key, (text) => symbolFingerprint(text, symbol));
  }

  private fingerprint(file: string, key: string, compute: (text: string) => string): string | undefined {
    const version = this.versionOf(file);
    if (this.known.get(file)?.version !== version) this.known.set(file, { version, hashes: new Map() });
    const { hashes } = this.known.get(file)!;
    const text = hashes.has(key) ? undefined : this.textOf(file);
    if (text !== undefined) hashes.set(key, compute(text));
    return hashes.get(key);
  }

  private textOf(file: string): string | undefined {
    const version = this.versionOf(file);
    if (this.lastRead?.file === file && this.lastRead.version === version) return this.lastRead.text;
    const indexed = this.graph.file(file)?.hash;
    const bytes = readWorkspaceBytes(this.root, file);
    // The graph's offsets are of no use in a file that has changed since it was indexed.
    if (!bytes || (indexed !== undefined && hashOf(bytes) !== indexed)) return undefined;
    this.lastRead = { file, version, text: codeOf(file, bytes.toString('utf8')) };
    return this.lastRead.text;
  }

  private versionOf(file: string): string {
    return this.graph.file(file)?.hash ?? stampOf(entryAt(path.join(this.root, file)));
  }

  /**
   * A path that leads outside the workspace counts as missing, so that a committed note cannot probe for files there.
   */
  private exists(file: string): boolean {
    if (this.graph.file(file)) return true;
    if (!entryAt(path.join(this.root, file))) return false;
    try {
      return entryAt(path.join(this.root, workspacePath(this.root, file))) !== undefined;
    } catch {
      return false;
    }
  }
}

/** Extracts the qualified name from a symbol's key, without the kind and the suffix that tells overloads apart. */
export function nameInKey(key: string): string {
  return key.replace(/^[a-z]+::/, '').replace(/(?<=[^.])(?:(?<!operator)\[.*\])?(?:#\d+)?$/s, '');
}

/** Groups all files by name, and by number of lines or extension, for `sameFiles`. */
const fileGroups = perRevision((graph) => {
  const indexed = graph.files().map(({ path: file, lines }) => ({ file, key: `lines ${lines}` }));
  const others = graph.otherFiles().map(({ path: file }) => ({ file, key: `kind ${path.posix.extname(file)}` }));
  const all = [...indexed, ...others];
  return groupBy(
    [...all, ...all.map(({ file }) => ({ file, key: `name ${path.posix.basename(file)}` }))],
    ({ key }) => key,
  );
});

/**
 * The files that are named after one of their symbols, by folder. Such a file, like that of a Java class or a UI
 * component, is renamed together with its symbol.
 */
const filesNamedAfterSymbols = perRevision((graph) => {
  const files = graph.files().map(({ path: file }) => ({ file, stem: path.posix.parse(file).name }));
  const named = files.filter(({ file, stem }) => graph.symbolsIn(file).some(({ name }) => name === stem));
  return groupBy(named, ({ file }) => folderOf(file));
});

function stateByFingerprint({ hash, symbol }: Anchor, present: () => string | undefined): CheckedAnchor['state'] {
  if (hash === undefined) return 'fresh';
  const now = isComparable(hash, symbol === undefined ? 'file' : 'symbol') ? present() : undefined;
  return now === undefined ? 'unknown' : now === hash ? 'fresh' : 'changed';
}

function reasonFor(state: CheckedAnchor['state'], subject: string): string | undefined {
  if (state === 'fresh') return undefined;
  return state === 'changed' ? `${subject} has changed.` : `${subject} cannot be compared with what was recorded.`;
}

/**
 * Picks where the code has moved to: the only match that was not a copy before or, if there are several, the only one
 * in a file of the same name.
 */
function pickMoveTarget<Match>(matches: Match[], anchor: Anchor, fileOf: (match: Match) => string): Match | undefined {
  if ((anchor.copies?.length ?? 0) >= MOST_COPIES) return undefined;
  const moved = matches.filter((each) => !anchor.copies?.includes(fileOf(each)));
  return onlyItem(moved) ?? onlyItem(moved.filter((each) => hasSameName(fileOf(each), anchor.path)));
}

function hasSameName(a: string, b: string): boolean {
  return path.posix.basename(a) === path.posix.basename(b);
}

function onlyItem<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
