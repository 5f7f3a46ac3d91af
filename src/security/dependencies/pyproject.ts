// Reads pyproject.toml: the standard tables, and those of Poetry, uv and PDM.
import {
  isPinned,
  NOT_FROM_REGISTRY,
  notPinned,
  possiblyPrivateOrigins,
  type DependencyEntry,
  type ManifestLine,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { hasPrivateIndexNearby, privateByPyproject } from './python-indexes';
import { pythonName, requirementEntry } from './python-requirement';
import { lineFinder, listOf, parseToml, tableAt, type TomlTable } from './toml';

const OTHER_ORIGINS = ['git', 'path', 'url', 'file', 'workspace'];

export function readPyproject(file: string, read: ReadFile): ParsedManifest {
  const text = read(file);
  const document = parseToml(text);
  const [lineOfString, lineOfKey] = [lineFinder(text, 'string'), lineFinder(text, 'key')];
  const project = tableAt(document, 'project');
  const poetry = poetryDependencies(document).flatMap(([name, constraint]) => {
    const place = { file, line: lineOfKey(name) };
    return [constraint].flat().map((each) => poetryEntry(pythonName(name), each, place));
  });
  const redirected = redirectedByUv(document);
  const standard = requirementsOf(document)
    .map((requirement) => requirementEntry(requirement, { file, line: lineOfString(requirement) }))
    .map((entry) => (redirected.has(entry.name) ? fromElsewhere(entry.name, entry) : entry))
    // An extra may require other extras of the same project.
    .filter((entry) => isPinned(entry) || typeof project.name !== 'string' || entry.name !== pythonName(project.name));
  const computed = listOf(project.dynamic).flatMap((field): DependencyEntry[] => {
    if (poetry.length > 0 || (field !== 'dependencies' && field !== 'optional-dependencies')) return [];
    return [{ name: null, file, line: lineOfString(field), reason: `Its ${field} are worked out by the build.` }];
  });
  const entries = [...standard, ...poetry, ...computed];
  const [isNearby, isAssigned] = [
    hasPrivateIndexNearby(file, read),
    privateByPyproject(document, poetryDependencies(document)),
  ];
  const name = project.name ?? tableAt(document, 'tool', 'poetry').name;
  return {
    ecosystem: 'PyPI',
    entries,
    origins: possiblyPrivateOrigins(entries, (each) => isNearby || isAssigned(each)),
    project: typeof name === 'string' ? pythonName(name) : undefined,
  };
}

function requirementsOf(document: TomlTable): string[] {
  const lists = [
    tableAt(document, 'project').dependencies,
    ...Object.values(tableAt(document, 'project', 'optional-dependencies')),
    ...Object.values(tableAt(document, 'dependency-groups')),
    tableAt(document, 'tool', 'uv')['dev-dependencies'],
    ...Object.values(tableAt(document, 'tool', 'pdm', 'dev-dependencies')),
    tableAt(document, 'build-system').requires,
  ];
  // A dependency group's items that are not strings include another group, which is read anyway (PEP 735).
  return lists.flat().filter((item) => typeof item === 'string');
}

/** The packages that `[tool.uv.sources]` takes from somewhere other than an index. */
function redirectedByUv(document: TomlTable): Set<string | null> {
  const sources = Object.entries(tableAt(document, 'tool', 'uv', 'sources'));
  return new Set(sources.filter(([, source]) => [source].flat().every(isElsewhere)).map(([name]) => pythonName(name)));
}

function poetryDependencies(document: TomlTable): [string, unknown][] {
  const poetry = tableAt(document, 'tool', 'poetry');
  const groups = Object.values(tableAt(poetry, 'group')).map((group) => tableAt(group, 'dependencies'));
  return [tableAt(poetry, 'dependencies'), tableAt(poetry, 'dev-dependencies'), ...groups]
    .flatMap((table) => Object.entries(table))
    .filter(([name]) => name.toLowerCase() !== 'python');
}

/** For Poetry, a version without an operator is an exact pin. */
function poetryEntry(name: string, constraint: unknown, place: ManifestLine): DependencyEntry {
  if (isElsewhere(constraint)) return fromElsewhere(name, place);
  const given = typeof constraint === 'string' ? constraint : tableAt(constraint).version;
  const range = typeof given === 'string' ? given.trim() : '';
  const exact = /^(?:==?\s*)?(v?\d[\w.+!-]*)$/.exec(range)?.[1];
  return exact ? requirementEntry(`${name}==${exact}`, place) : { name, ...place, reason: notPinned(range) };
}

function isElsewhere(source: unknown): boolean {
  return OTHER_ORIGINS.some((origin) => origin in tableAt(source));
}

function fromElsewhere(name: string | null, { file, line }: ManifestLine): DependencyEntry {
  return { name, file, line, reason: NOT_FROM_REGISTRY };
}
