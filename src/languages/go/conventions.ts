// Where Go programs start, and the methods that the standard library calls through its own interfaces.
import type { Conventions } from '../conventions';
import { HOOKS } from './hooks';
import { USAGE } from './usage';

const IMPLICITLY_CALLED =
  /^(String|GoString|Format|Error|Unwrap|ServeHTTP|Len|Less|Swap|(Un)?[Mm]arshal(JSON|Text|Binary|XML))$/;

export const CONVENTIONS: Conventions = {
  usage: USAGE,
  hooks: HOOKS,
  runtimeAccess: {
    computedLookUp: /\.MethodByName\((?!\s*"\w*"\s*\))/g,
    // A method of an interface, which a type may implement without naming the interface.
    declaresMember: ({ parent }) => parent?.type === 'method_elem',
  },
  docsStartWithName: true,
  isMain: ({ qualifiedName }) => qualifiedName === 'main',
  isCalledImplicitly: ({ name }) => IMPLICITLY_CALLED.test(name),
};
