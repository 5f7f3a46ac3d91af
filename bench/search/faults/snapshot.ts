// The files and the index of one commit, kept in a folder, since a large repository takes a minute to index.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Corpus } from '../corpus';
import { git } from './tasks';

/** Delete `snapshots` after a change in what the index stores. */
export async function snapshotOf(snapshots: string, gitDir: string, commit: string): Promise<Corpus> {
  const [root, database, blobs, index] = ['tree', 'database', 'blobs', 'index'].map((name) =>
    path.resolve(snapshots, commit, name),
  ) as [string, string, string, string];
  if (fs.existsSync(blobs))
    return Corpus.empty(root, { database: fs.readFileSync(database), blobs: new Uint8Array(fs.readFileSync(blobs)) });

  fs.mkdirSync(root, { recursive: true });
  const env = { ...process.env, GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_INDEX_FILE: index };
  // The status is ignored, because a partial clone lacks its largest files, and git still writes the rest.
  spawnSync('git', ['read-tree', '--reset', '-u', commit], { cwd: root, env });
  const corpus = await Corpus.of(root, git(gitDir, 'ls-tree', '-r', '-z', '--name-only', commit));
  const image = corpus.graph.export();
  fs.writeFileSync(database, image.database);
  fs.writeFileSync(blobs, Buffer.concat(image.blobs));
  return corpus;
}
