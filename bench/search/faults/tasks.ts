// A task in fault localisation: a report, the commit to search, and the lines that the fix changed there.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { MEGABYTE } from '../../../src/workspace/files';

export interface FaultTask {
  id: string;
  /** Such as `psf/requests`. */
  repo: string;
  commit: string;
  text: string;
  file: string;
  lines: number[];
  /** The text of one of those lines. */
  marker: string;
  /** What the task counts in fitting the weights. The default is 1. */
  weight?: number;
}

/** The file has one task on each line, as JSON. */
export function readTasks(file: string): FaultTask[] {
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as FaultTask);
}

/** `gitDirs` has a git directory for each repository, at `OWNER+NAME/repo`. */
export function gitDirOf(gitDirs: string, repo: string): string {
  return path.resolve(gitDirs, repo.replace('/', '+'), 'repo');
}

export function git(gitDir: string, ...args: string[]): string {
  const options = { encoding: 'utf8', maxBuffer: 256 * MEGABYTE, stdio: 'pipe' } as const;
  return execFileSync('git', ['--git-dir', gitDir, ...args], options);
}
