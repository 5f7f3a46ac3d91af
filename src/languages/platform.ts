// A platform is a group of languages that can call each other by name, such as those of the JVM.
import type { TemplateSyntax } from './template';

export interface Platform {
  /** The id by which a `Framework` names its platform. */
  id: string;
  /** The ids of the platform's languages that have no grammar. The others set `Language.platform` instead. */
  plainTextLanguages?: readonly string[];
  /** Whether a file can use another's declaration only by naming its module. */
  needsImports?: boolean;
  /** Whether the platform runs in browsers, where a page's scripts and event handlers can call its code. */
  runsInPages?: boolean;
  /** Whether a module is a folder, whatever the files in it are called. */
  hasPackages?: boolean;
  /** Whether templates name a member only after a dot. If not, a bare name may be a member of the current object. */
  needsReceiverInTemplates?: boolean;
  /** The other name by which templates and settings know a member: `total` for `getTotal`. */
  propertyName?(member: string): string | undefined;
  /** The reverse of `propertyName`: the methods by which a template reads and writes a property. */
  accessorsOf?(property: string): { getters: string[]; setters: string[] };
  /** The syntax of the templates that the platform's known frameworks render. */
  templateSyntax?: TemplateSyntax;
}
