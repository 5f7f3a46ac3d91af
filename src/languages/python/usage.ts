// Tells the search for dead code what may use a Python symbol without a reference in the workspace: other projects that
// install a package, the tools that load a file by its name, and Python itself.
import { oneOf } from '../hooks';
import { nearestManifest } from '../manifests';
import { folderOf, joinPath, pathWithin } from '../paths';
import type { UsageRules } from '../usage';
import { PROJECT_FILES, installablePackages } from './modules';

/** Matches stubs, `setup.py`, and the modules that a WSGI or ASGI server loads. */
const LOADED_BY_TOOLS = /\.(pyi|wsgi|tac)$|(^|\/)(setup|[wa]sgi)\.py$/;
/** The special methods of classes and of enums. */
const SPECIAL_METHOD = /^(__\w+__|_(missing|generate_next_value)_)$/;
/** Matches a manifest that builds a package for others to install. */
const PUBLISHED = /^\[(build-system|tool\.(poetry|flit|hatch))|\bsetup\(|^\[metadata\]/m;
/**
 * A class that has one of a protocol's `core` methods is handed to code that may call any of its `methods`. They are
 * those of `io`, of `collections.abc` and of generators.
 */
const PROTOCOLS = [
  {
    core: oneOf('read readinto readline write writelines'),
    methods: oneOf(`read read1 readall readinto readinto1 readline readlines peek write writelines flush close closed
      seek tell truncate readable writable seekable fileno isatty detach encoding errors newlines buffer mode name`),
  },
  { core: oneOf('__getitem__'), methods: oneOf('keys values items get') },
  { core: oneOf('__next__ __anext__'), methods: oneOf('send throw close asend athrow aclose') },
];

export const USAGE: UsageRules = {
  exposure(path, _, project) {
    const isInstalled = [...installablePackages(project)].some(([name, holders]) =>
      holders.some((holder) => pathWithin(joinPath(holder, name), path) !== undefined),
    );
    const manifest = nearestManifest(folderOf(path), PROJECT_FILES, project);
    if (manifest === undefined) return 'possible';
    const isPublished = project.memo(`published ${manifest}`, () => PUBLISHED.test(project.read(manifest) ?? ''));
    if (!isPublished) return isInstalled ? 'possible' : 'closed';
    // By convention, a module or folder whose name starts with one underscore is private.
    return /(^|\/)_(?!_)/.test(path) ? 'possible' : 'likely';
  },
  isLoaded: (path) => LOADED_BY_TOOLS.test(path),
  isHook: ({ name }) => SPECIAL_METHOD.test(name),
  isInProtocol: ({ name }, members) =>
    PROTOCOLS.some(
      ({ methods, core }) => methods.test(name) && members().some((each) => each.name !== name && core.test(each.name)),
    ),
  plainDecorators:
    /^(staticmethod|classmethod|(cached_|abstract)?property|setter|getter|deleter|abstractmethod|overload|final|dataclass|total_ordering|wraps|(lru_)?cache|(async)?contextmanager|deprecated|no_type_check|runtime_checkable)$/,
  plainBases: /^(object|Generic|ABC|NamedTuple|TypedDict|(Base)?Exception|\w+(Error|Warning))$/,
  isStructural: true,
};
