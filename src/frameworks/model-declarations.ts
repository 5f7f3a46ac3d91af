// Tells whether a class is a model of its framework, which maps it to a table or checks data against it.
import { listsBase, type SymbolDetails } from '../syntax/symbols';
import { libraryTypeNamed } from './registry';

/** The packages whose decorator or annotation of this name makes a class a model. */
const MARKERS = new Map([
  ['Entity', /^((jakarta|javax)\.persistence|typeorm|@mikro-orm\/\w+)\b/],
  ['Document', /^org\.springframework\.data\b/],
  ['Schema', /^@nestjs\/mongoose$/],
  ['Table', /^sequelize-typescript$/],
]);

/** `bases` are the API paths of its bases outside the workspace. `imports` lists the packages that its file imports. */
export function isModelDeclaration(type: SymbolDetails, bases: string[], imports: () => string[]): boolean {
  if (bases.some((base) => libraryTypeNamed(base)?.isModelBase)) return true;
  // Flask-SQLAlchemy makes its base at run time, so that has no API path, and is known by the name that its docs give it.
  if (bases.includes('') && listsBase(type, 'db.Model')) return true;
  return (type.decorators ?? []).some((name) => {
    const packages = MARKERS.get(name.split('.').at(-1)!);
    return packages !== undefined && imports().some((each) => packages.test(each));
  });
}
