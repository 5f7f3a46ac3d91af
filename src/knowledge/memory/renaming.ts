// Carries anchors through a rename that Plumbline makes itself. That keeps the code's meaning, so what was fresh stays so.
import type { Graph } from '../../graph/graph';
import { hashOf } from '../../workspace/files';
import type { Anchors } from './anchors';
import { notesOf, placeOf } from './entities';
import { isUntouched } from './generated';
import type { Anchor, StoredNote } from './note';
import type { Contents, Edits } from './store';

export interface RenamedFile {
  file: string;
  after: string;
  movedTo?: string;
}

interface Position {
  edit: RenamedFile;
  isFresh: boolean;
  /** A rename adds and removes no symbol, so each is known afterwards by its place among those of its file. */
  symbol?: { index: number; among: number };
}

export class AnchorPositions {
  private readonly positions = new Map<string, Position>();

  /** Must be made before the files are written. */
  constructor(
    contents: Contents,
    renamed: readonly RenamedFile[],
    private readonly anchors: Anchors,
    private readonly graph: Graph,
  ) {
    const editOf = new Map(renamed.map((edit) => [edit.file, edit]));
    for (const anchor of keptByHand(contents).flatMap((note) => note.anchors)) {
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

  /** Once the index has the renamed files. */
  moveAnchors(contents: Contents, edits: Edits): void {
    for (const note of keptByHand(contents)) {
      const anchors = note.anchors.map((anchor) => this.moved(anchor) ?? anchor);
      if (anchors.some((anchor, at) => anchor !== note.anchors[at])) edits.change(note, { anchors });
    }
  }

  /** An anchor that was stale keeps its hash, and so stays stale in its new place. */
  private moved(anchor: Anchor): Anchor | undefined {
    const position = this.positions.get(keyOf(anchor));
    const present = position && this.anchorAt(position);
    if (!present) return undefined;
    const isRenewed = position.isFresh && anchor.hash !== undefined;
    return isRenewed ? present : { ...anchor, path: present.path, symbol: present.symbol };
  }

  private anchorAt({ edit, symbol }: Position): Anchor | undefined {
    const file = edit.movedTo ?? edit.file;
    // Someone has saved the file since, and nobody has vouched for that.
    if (this.graph.file(file)?.hash !== hashOf(edit.after)) return undefined;
    if (!symbol) return this.anchors.toPath(file);
    const symbols = this.graph.symbolsIn(file);
    return symbols.length === symbol.among ? this.anchors.toSymbol(symbols[symbol.index]!) : undefined;
  }
}

/** A generated record quotes the old name, so it should go stale and be written anew. */
function keptByHand({ entities }: Contents): StoredNote[] {
  const notes = entities.flatMap((entity) => [...notesOf(entity), ...entity.proposals]);
  return notes.filter((note) => !note.problem && !isUntouched(note));
}

function keyOf(anchor: Anchor): string {
  return `${placeOf(anchor)} ${anchor.hash}`;
}
