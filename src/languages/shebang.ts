// Reads the `#!` line by which a script names its interpreter.
import { posix } from 'node:path';

/** Kernels read at most 256 or 512 bytes of the line. */
const LONGEST_LINE = 512;

/** No extension, a version in its place as in `pip3.11`, or one that says what starts the file and not what is in it. */
const SCRIPT_EXTENSION = /^(\.(\d+|f?cgi|command))?$/i;

/** Whether a file is named as scripts are whose language only their first line tells. */
export function hasScriptName(path: string): boolean {
  return SCRIPT_EXTENSION.test(posix.extname(path));
}

export function hasShebang(text: string): boolean {
  return /^\uFEFF?#!/.test(text);
}

/**
 * The programs that a shebang may name, in order, without their folders and versions. The interpreter may come after
 * launchers and their options, so `#!/usr/bin/env -S poetry run python3.12` gives `env`, `poetry`, `run` and `python`.
 */
export function programsInShebang(text: string): string[] {
  // `#![deny(warnings)]` is an attribute of Rust's.
  const line = /^\uFEFF?#!(?!\[)(.*)/.exec(text.slice(0, LONGEST_LINE))?.[1] ?? '';
  return line
    .replace(/\s(-\w*S|--split-string=)/, ' ')
    .split(/[\s"']+/)
    .filter((word) => !word.startsWith('-') && !word.includes('='))
    .flatMap((word) => /^[a-z]+(-[a-z]+)*/i.exec(word.split(/[\\/]/).at(-1)!)?.[0] ?? []);
}
