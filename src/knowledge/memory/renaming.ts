// Updates anchors after a rename that Plumbline makes itself. Such a rename keeps the code's meaning, so an anchor that
// was fresh stays fresh.
import type { Graph } from '../../graph/graph';
import type { Anchors } from './anchors';
import { notesOf, placeKeyOf } from './entities';
import { isUntouched } from './generated';
import type { Anchor, StoredNote } from './note';
import type { MemorySnapshot, MemoryEdits } from './store';

export interface RenamedFile {
  file: string;
  /** The file's content after the rename. */
  after: string;
  movedTo?: string;
}

interface PositionBeforeRename {
  edit: RenamedFile;
  isFresh: boolean;
  /** The symbol's index in its file, and the number of symbols there. A rename changes neither. */
  symbol?: { index: number; among: number };
}

export class AnchorMover {
  private readonly positions = new Map<string, PositionBeforeRename>();

  /** Notes where each anchor is, so it has to be called before the renamed files are written. */
  constructor(
    snapshot: MemorySnapshot,
    renamed: readonly RenamedFile[],
    private readonly anchors: Anchors,
    private readonly graph: Graph,
  ) {
    const editOf = new Map(renamed.map((edit) => [edit.file, edit]));
    for (const anchor of handMaintainedNotes(snapshot).flatMap((note) => note.anchors)) {
      const edit = editOf.get(anchors.find(anchor).path);
      const located = edit && anchors.locate(anchor);
      if (!edit || !located || (anchor.symbol !== undefined && !located.symbol)) continue;
      const symbols = graph.symbolsIn(edit.file);
      const index = symbols.findIndex(({ id }) => id === located.symbol?.id);
      const symbol = located.symbol && { index, among: symbols.length };
      this.positions.set(keyOf(anchor), { edit, isFresh: located.state === 'fresh', symbol });
    }
  }

  get isEmpty(): boolean {
    return this.positions.size === 0;
  }

  /** Call this once the renamed files have been indexed. */
  moveAnchors(snapshot: MemorySnapshot, edits: MemoryEdits): void {
    for (const note of handMaintainedNotes(snapshot)) {
      const anchors = note.anchors.map((anchor) => this.movedAnchor(anchor) ?? anchor);
      if (anchors.some((anchor, at) => anchor !== note.anchors[at])) edits.change(note, { anchors });
    }
  }

  /** An anchor that was stale keeps its hash, and so stays stale in its new place. */
  private movedAnchor(anchor: Anchor): Anchor | undefined {
    const position = this.positions.get(keyOf(anchor));
    const present = position && this.anchorAt(position);
    if (!present) return undefined;
    const isRenewed = position.isFresh && anchor.hash !== undefined;
    return isRenewed ? present : { ...anchor, path: present.path, symbol: present.symbol };
  }

  private anchorAt({ edit, symbol }: PositionBeforeRename): Anchor | undefined {
    const file = edit.movedTo ?? edit.file;
    // If someone has saved the file since the rename, it has other changes too, which must not be marked as fresh.
    if (!this.graph.file(file) || this.graph.textOf(file) !== edit.after) return undefined;
    if (!symbol) return this.anchors.toPath(file);
    const symbols = this.graph.symbolsIn(file);
    return symbols.length === symbol.among ? this.anchors.toSymbol(symbols[symbol.index]!) : undefined;
  }
}

/**
 * Untouched generated records are left out: they quote the old name, so they should go stale and be generated again.
 */
function handMaintainedNotes({ entities }: MemorySnapshot): StoredNote[] {
  const notes = entities.flatMap((entity) => [...notesOf(entity), ...entity.proposals]);
  return notes.filter((note) => !note.problem && !isUntouched(note));
}

function keyOf(anchor: Anchor): string {
  return `${placeKeyOf(anchor)} ${anchor.hash}`;
}
