// Records a write in the cache folder before it begins, so that one that is cut short can be undone.
import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { entryAt, readTextIfPresent } from './files';
import { onceReleased } from './held-files';
import { storageFolders, stored } from './spare';

/** One file's change. A file that does not exist, before or after, has no bytes. */
export interface Write {
  /** A workspace path. Its last part is not followed if it is a link. */
  file: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** The file whose mode and owner it gets, if not its own. */
  like?: string;
}

/** How many finished journals stay for people to restore files from. */
const MOST_KEPT = 100;
const PENDING = path.join('edits', 'pending');
const INDEX = 'journal.json';
const SIDES = ['before', 'after'] as const;
const indexSchema = z.object({
  version: z.literal(1),
  files: z.array(z.object({ file: z.string(), before: z.boolean(), after: z.boolean(), like: z.string().optional() })),
});

export function holdsUnfinishedWrite(folder: string): boolean {
  return entryAt(path.join(folder, PENDING)) !== undefined;
}

/** Its `before` and `after` folders mirror the workspace. The index comes last, so without one nothing has begun. */
export class Journal {
  private pending: string;

  constructor(private readonly root: string) {
    const folders = storageFolders(root);
    this.pending = path.join(folders.find(holdsUnfinishedWrite) ?? folders[0]!, PENDING);
  }

  get isPending(): boolean {
    return entryAt(this.pending) !== undefined;
  }

  begin(writes: readonly Write[]): Promise<void> {
    return stored(this.root, async (folder) => {
      this.pending = path.join(folder, PENDING);
      try {
        await this.record(writes);
      } catch (error) {
        if (this.isPending) await this.discard();
        throw error;
      }
    });
  }

  async read(): Promise<Write[]> {
    const text = readTextIfPresent(path.join(this.pending, INDEX));
    const writes: Write[] = [];
    for (const entry of text === undefined ? [] : indexSchema.parse(JSON.parse(text)).files) {
      const [before, after] = await Promise.all(
        SIDES.map(async (side) => (entry[side] ? fs.readFile(path.join(this.pending, side, entry.file)) : undefined)),
      );
      writes.push({ ...entry, before, after });
    }
    return writes;
  }

  async discard(): Promise<void> {
    await remove(path.join(this.pending, INDEX));
    await remove(this.pending);
  }

  /** Ends the write, and gives the folder that holds the files as they were. */
  async keep(): Promise<string> {
    const folder = path.dirname(this.pending);
    const numbers = (await fs.readdir(folder)).filter((name) => /^\d+$/.test(name)).map(Number);
    const next = Math.max(0, ...numbers) + 1;
    await onceReleased(() => fs.rename(this.pending, path.join(folder, String(next))));
    for (const old of numbers.filter((number) => number <= next - MOST_KEPT))
      await remove(path.join(folder, String(old)));
    return path.join(folder, String(next), 'before');
  }

  private async record(writes: readonly Write[]): Promise<void> {
    for (const write of writes) {
      for (const side of SIDES) if (write[side]) await this.save(path.join(side, write.file), write[side]);
    }
    const files = writes.map(({ file, before, after, like }) => ({ file, before: !!before, after: !!after, like }));
    await this.save(`${INDEX}.new`, JSON.stringify({ version: 1, files }));
    await fs.rename(path.join(this.pending, `${INDEX}.new`), path.join(this.pending, INDEX));
  }

  private async save(name: string, content: Buffer | string): Promise<void> {
    const file = path.join(this.pending, name);
    await fs.mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await fs.writeFile(file, content, { mode: 0o600, flush: true });
  }
}

function remove(entry: string): Promise<void> {
  return onceReleased(() => fs.rm(entry, { recursive: true, force: true }));
}
