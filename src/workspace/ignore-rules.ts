// Decides which paths are left out of the index: what git ignores, what the config excludes, and what is never a
// project's own code, such as `node_modules`. Git's rules are those of
// https://man7.org/linux/man-pages/man5/gitignore.5.html.
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { cacheFolder } from '../base/cache-folder';
import { enclosingCheckout, excludeFile } from './checkout';
import { entryAt, readTextIfPresent, stampOf } from './files';
import { globMatcher } from './globs';
import { folderOf, realPath, relativeInside } from './paths';

const NEVER_INDEXED = new Set(['.git', '.hg', '.svn', 'node_modules', '__pycache__', '.ipynb_checkpoints']);
/** A folder that holds one of these is a Python or conda environment. */
const ENVIRONMENT_MARKERS = ['pyvenv.cfg', 'conda-meta'];
/** The names of the files and folders that decide what is ignored. */
const RULE_NAMES = new Set(['.gitignore', '.git', ...ENVIRONMENT_MARKERS]);

/** What only git itself can tell about ignoring. Without it, the `.gitignore` and `info/exclude` files decide alone. */
export interface GitIgnoreState {
  /** The tracked files and the folders above them, as `gitSpelling` gives them. Git ignores none of these. */
  tracked: ReadonlySet<string>;
  /** The absolute path of the user's global ignore file (`core.excludesFile`). It need not exist. */
  userRules: string;
  /** Git's index file, which lists the tracked files, with the stamp that it had before it was read. */
  index: { file: string; stamp: string };
}

/**
 * Gives one spelling to all the paths that git takes for the same. `git init` makes git ignore letter case where the
 * disk does, as on Windows and macOS by default. On macOS, git also converts names to composed Unicode (NFC).
 */
export function gitSpelling(file: string, platform = process.platform): string {
  if (platform === 'darwin') return file.normalize().toLowerCase();
  return platform === 'win32' ? file.toLowerCase() : file;
}

/** Whether a change of this path may change what is ignored. */
export function affectsIgnoreRules(file: string): boolean {
  return RULE_NAMES.has(gitSpelling(path.posix.basename(file)));
}

/**
 * The rules of one workspace at one time. A folder's `.gitignore` is read when it is first needed and never again, so
 * it takes a new instance to see a change.
 */
export class IgnoreRules {
  private readonly isExcluded: (file: string) => boolean;
  /** The rules in force inside each folder; undefined for a folder that is left out. */
  private readonly folders = new Map<string, Ignore | undefined>();
  /** The stamps of the files that affect the rules but that the watcher does not see, such as `.git/info/exclude`. */
  private readonly unwatched = new Map<string, string>();
  /**
   * The paths, such as `env/pyvenv.cfg` or `lib/.git`, for which a folder was left out as an environment or a nested
   * checkout. The watcher does not look into such a folder, so `isStale` checks that they still exist.
   */
  private readonly markers: string[] = [];
  /** All the patterns and facts that the decisions so far were based on. `signature` is made from them. */
  private readonly inputs: string[];
  /** The path from the top of the checkout to the root, ending in `/`, or ''. Git's rules start at that top. */
  private prefix = '';

  constructor(
    protected readonly root: string,
    excludePatterns: readonly string[] = [],
    protected readonly git?: GitIgnoreState,
    /** True if submodules and other nested checkouts are not left out. */
    private readonly entersCheckouts = false,
  ) {
    if (git) this.unwatched.set(git.index.file, git.index.stamp);
    const matchesPattern = globMatcher(excludePatterns);
    // In CI the cache is often put inside the checkout, where each save would look like a change.
    const cache = relativeInside(root, realPath(cacheFolder()));
    this.isExcluded = (file) => file === cache || matchesPattern(file);
    this.inputs = [...excludePatterns];
    const outer = this.rulesFromAbove();
    this.folders.set('', this.extend(outer, this.prefix, this.readGitignore(root)));
  }

  /**
   * Returns the rules of git alone: the config's patterns do not apply, and submodules are not left out. What git has
   * reported to `known` is reused.
   */
  static ofGit(root: string, known?: IgnoreRules): IgnoreRules {
    return new IgnoreRules(root, [], known?.git, true);
  }

  ignores(file: string, isFolder: boolean): boolean {
    return isFolder ? this.rulesIn(file) === undefined : this.isIgnored(file, '');
  }

  /** Whether rules outside the watcher's sight have changed since they were read. */
  isStale(): boolean {
    const hasNewStamp = [...this.unwatched].some(([file, stamp]) => stampOf(entryAt(file)) !== stamp);
    return hasNewStamp || this.markers.some((marker) => !entryAt(marker));
  }

  /** After a full scan, two instances with the same signature ignore the same paths. */
  get signature(): string {
    return this.inputs.toSorted().join('\n');
  }

  /** `ending` is `/` for a folder, because a rule that ends in `/` matches only folders. */
  private isIgnored(file: string, ending: '' | '/'): boolean {
    const rules = this.rulesIn(folderOf(file));
    const spelt = gitSpelling(file);
    if (!rules || NEVER_INDEXED.has(path.posix.basename(spelt)) || this.isExcluded(file)) return true;
    return !this.git?.tracked.has(spelt) && rules.ignores(gitSpelling(this.prefix + file + ending));
  }

  private rulesIn(folder: string): Ignore | undefined {
    if (!this.folders.has(folder)) this.folders.set(folder, this.readRulesIn(folder));
    return this.folders.get(folder);
  }

  private readRulesIn(folder: string): Ignore | undefined {
    const outer = this.rulesIn(folderOf(folder));
    if (!outer || this.isIgnored(folder, '/')) return undefined;
    const absolute = path.join(this.root, folder);
    const names = this.entersCheckouts ? ENVIRONMENT_MARKERS : ['.git', ...ENVIRONMENT_MARKERS];
    const marker = names.map((name) => path.join(absolute, name)).find((each) => entryAt(each));
    if (marker) {
      this.markers.push(marker);
      this.inputs.push(folder);
      return undefined;
    }
    // A folder that a rule ignores is entered only because git tracks files in it. That fact belongs in the signature.
    if (outer.ignores(gitSpelling(`${this.prefix}${folder}/`))) this.inputs.push(`tracked ${folder}`);
    return this.extend(outer, `${this.prefix}${folder}/`, this.readGitignore(absolute));
  }

  /** Collects the rules from outside the workspace: the user's, the checkout's, and those of the folders above. */
  private rulesFromAbove(): Ignore {
    const top = enclosingCheckout(this.root);
    if (!top) return noRules();
    let rules = noRules();
    for (const file of [...(this.git ? [this.git.userRules] : []), excludeFile(top)]) {
      this.unwatched.set(file, stampOf(entryAt(file)));
      rules = this.extend(rules, '', readTextIfPresent(file));
    }
    let prefix = '';
    for (const name of relativeInside(top, this.root)?.split('/').filter(Boolean) ?? []) {
      const gitignore = path.join(top, prefix, '.gitignore');
      this.unwatched.set(gitignore, stampOf(entryAt(gitignore)));
      rules = this.extend(rules, prefix, this.readGitignore(path.join(top, prefix)));
      prefix += `${name}/`;
    }
    // If the checkout ignores the workspace itself, its rules are dropped: the user who opened it wants it indexed.
    if (prefix && rules.ignores(gitSpelling(prefix))) return noRules();
    this.prefix = prefix;
    return rules;
  }

  private readGitignore(folder: string): string | undefined {
    const file = path.join(folder, '.gitignore');
    // Git does not follow a link here either.
    return entryAt(file)?.isFile() ? readTextIfPresent(file) : undefined;
  }

  /** Appends the rules in `text` to `outer`. They form one list, so that an inner `!` can negate an outer rule. */
  private extend(outer: Ignore, prefix: string, text: string | undefined): Ignore {
    if (!text) return outer;
    const lines = gitSpelling(text)
      .split(/\r?\n/)
      .flatMap((line) => rebase(line, gitSpelling(prefix)));
    this.inputs.push(lines.join('\n'));
    return noRules().add(outer).add(lines);
  }
}

/** Matching is case-sensitive, because `gitSpelling` has already folded the case of rules and paths where needed. */
function noRules(): Ignore {
  return ignore({ ignoreCase: false, allowRelativePaths: true });
}

/**
 * Rewrites a line of the `.gitignore` in the folder `prefix` so that it means the same at the top of the checkout. In
 * `lib/`, the line `/out` becomes `/lib/out`. A pattern without an inner `/` is made to match at any depth below.
 */
function rebase(line: string, prefix: string): string[] {
  if (prefix === '') return [line];
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  if (line.startsWith('#') || /^\/?\s*$/.test(pattern)) return [];
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  const folder = prefix.replace(/[\\*?[\]]/g, '\\$&');
  return [`${negation}/${folder}${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`];
}
