// Tells whether a class is a model of its framework, which maps it to a table or checks data against it.
import { libraryTypeNamed } from './registry';

/** The packages whose decorator or annotation of this name makes a class a model. */
const MARKERS = new Map([
  ['Entity', /^((jakarta|javax)\.persistence|typeorm|@mikro-orm\/\w+)\b/],
  ['Document', /^org\.springframework\.data\b/],
  ['Schema', /^@nestjs\/mongoose$/],
  ['Table', /^sequelize-typescript$/],
]);

/** `bases` are the API paths of its bases outside the workspace. `imports` lists the packages that its file imports. */
export function isModelDeclaration(bases: string[], decorators: string[], imports: () => string[]): boolean {
  if (bases.some((base) => libraryTypeNamed(base)?.isModelBase)) return true;
  return decorators.some((name) => {
    const packages = MARKERS.get(name.split('.').at(-1)!);
    return packages !== undefined && imports().some((each) => packages.test(each));
  });
}
