// Reads Bundler's Gemfile.lock. Each source has a section, in which a gem is indented by four spaces, and the gems that
// it needs by six.
import path from 'node:path';
import { folderOf, isWithin } from '../../workspace/paths';
import {
  NOT_FROM_REGISTRY,
  UnreadableFileError,
  type DependencyEntry,
  type LockedPackage,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { isPublicRegistry } from './registries';

const SOURCES = new Set(['GEM', 'GIT', 'PATH', 'PLUGIN SOURCE']);
/** A platform may follow the version, as in `nokogiri (1.16.0-x86_64-linux)`. */
const GEM = /^ {4}([^\s(]+) \((\d[^-)]*)(?:-[^)]*)?\)$/;

interface Section {
  title: string;
  remotes: string[];
  rows: { text: string; line: number }[];
}

interface LockedGem {
  name: string;
  version: string;
  line: number;
  source: Section;
  needs: string[];
}

export function readGemfileLock(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const folder = folderOf(file);
  const sections = sectionsOf(read(file));
  if (!sections.some(({ title }) => SOURCES.has(title) || title === 'DEPENDENCIES'))
    throw new UnreadableFileError('has no GEM section, so it is not a lock file of Bundler');
  const gems = sections.filter(({ title }) => SOURCES.has(title)).flatMap(gemsOf);
  const homeOf = ({ source }: LockedGem): string => path.posix.join(folder, source.remotes[0] ?? '..');
  const isOwn = (gem: LockedGem): boolean =>
    gem.source.title === 'PATH' && !/^[/~]|:/.test(gem.source.remotes[0] ?? '') && !isWithin('..', homeOf(gem));
  const [own, outside] = [gems.filter(isOwn), gems.filter((gem) => !isOwn(gem))];
  const asked = sections.flatMap(({ title, rows }) => (title === 'DEPENDENCIES' ? rows : []));
  const direct = [...asked.map(({ text }) => nameIn(text)), ...own.flatMap(({ needs }) => needs)];
  const gemfile = file.replace(/\.lock$/i, '').replace(/\.locked$/i, '.rb');
  const unlocked = files.includes(gemfile) ? unlockedGems(gemfile, read(gemfile), direct) : [];
  return {
    ecosystem: 'RubyGems',
    entries: outside
      .map(({ name, version, line, source }): DependencyEntry => {
        const isFromRegistry = source.title === 'GEM';
        return {
          name,
          file,
          line,
          ...(isFromRegistry ? { version, ecosystem: 'RubyGems' } : { reason: NOT_FROM_REGISTRY }),
        };
      })
      .concat(unlocked),
    // An old lock file may have several remotes in one section, and does not say which has a gem.
    origins: gems.map(({ name, version, source: { title, remotes } }) => ({
      name,
      version,
      isPublic: title === 'GEM' && remotes.length > 0 && remotes.every(isPublicRegistry),
    })),
    direct: direct.map((name) => ({ folder, name })),
    lock: {
      manifests: [gemfile, ...own.map((gem) => path.posix.join(homeOf(gem), `${gem.name}.gemspec`))],
      ownPackages: own.map(({ name }) => name),
      needs: outside.flatMap(({ name, needs }) =>
        needs.map((each): [LockedPackage, LockedPackage] => [{ name }, { name: each }]),
      ),
    },
  };
}

/** A Gemfile or a gemspec stays unchecked unless a lock file covers it. */
export function readRubyManifest(file: string): ParsedManifest {
  const reason = 'The file is a program, which is not run. Its gems are read from Gemfile.lock.';
  return { ecosystem: 'RubyGems', entries: [{ name: null, file, line: 1, reason }], needsLock: false };
}

/** The gems that the Gemfile asks for outside any block or condition, and that its lock file does not know. */
function unlockedGems(file: string, text: string, locked: string[]): DependencyEntry[] {
  const reason = 'The lock file does not have it. Run bundle install.';
  return text.split('\n').flatMap((row, index) => {
    const name = /^\uFEFF?gem[ (]+["']([\w.-]+)["']/.exec(row)?.[1];
    return name && !locked.includes(name) && !/\s(if|unless)\s/.test(row)
      ? { name, file, line: index + 1, reason }
      : [];
  });
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  for (const [index, written] of text.split('\n').entries()) {
    const [row, line, section] = [written.trimEnd(), index + 1, sections.at(-1)];
    if (row === '' || row.trimStart().startsWith('#')) continue;
    if (/^[A-Z][A-Z ]*$/.test(row)) sections.push({ title: row, remotes: [], rows: [] });
    else if (!section || !row.startsWith('  ')) throw notInFormat(line);
    else if (row.startsWith('  remote: ')) section.remotes.push(row.slice('  remote: '.length));
    else section.rows.push({ text: row, line });
  }
  return sections;
}

function gemsOf(source: Section): LockedGem[] {
  const gems: LockedGem[] = [];
  for (const { text, line } of source.rows) {
    const [, name, version] = GEM.exec(text) ?? [];
    if (name && version) gems.push({ name, version, line, source, needs: [] });
    else if (/^ {6}\S/.test(text)) gems.at(-1)?.needs.push(nameIn(text));
    else if (!/^ {2}\w+:/.test(text)) throw notInFormat(line);
  }
  return gems;
}

function nameIn(row: string): string {
  return row.trim().split(/[ !]/, 1)[0]!;
}

function notInFormat(line: number): UnreadableFileError {
  return new UnreadableFileError(`is not in Bundler's format at line ${line}`, line);
}
