// Merges the descriptions of frameworks into the rules of their language.
import { anyPattern } from '../base/patterns';
import { patternForName, type Checking } from '../languages/checking';
import type { Hooks } from '../languages/hooks';
import type { Language } from '../languages/language';
import type { RuntimeAccess } from '../languages/runtime-access';
import type { SecurityRules } from '../languages/security-rules';
import type { UsageRules } from '../languages/usage';
import type { Framework } from './framework';
import { isLoaded } from './loading';

export function withFrameworks(language: Language, frameworks: readonly Framework[]): Language {
  const { conventions = {}, editing, security } = language;
  const { hooks, usage, runtimeAccess = {} } = conventions;
  return {
    ...language,
    conventions: {
      ...conventions,
      hooks: hooks && mergeHooks(hooks, frameworks),
      usage: usage && mergeUsage(usage, frameworks),
      runtimeAccess: mergeRuntimeAccess(runtimeAccess, frameworks),
    },
    editing: editing && { ...editing, checking: editing.checking && mergeChecking(editing.checking, frameworks) },
    security: security && { ...security, rules: mergeSecurity(security.rules, frameworks) },
  };
}

/** A message names the caller of the first rule that matches, so the order matters. The language's rules come first. */
function mergeHooks(own: Hooks, frameworks: readonly Framework[]): Hooks {
  return {
    ...own,
    rules: [...own.rules, ...collectField(frameworks, 'hooks').flat()],
    namedAfter: [...collectField(frameworks, 'namedAfter').flat(), ...(own.namedAfter ?? [])],
    knownBases: anyPattern([own.knownBases, ...collectField(frameworks, 'knownBases')]),
  };
}

function mergeUsage(own: UsageRules, frameworks: readonly Framework[]): UsageRules {
  const [loaded, hookTests] = [collectField(frameworks, 'loads'), collectField(frameworks, 'isHook')];
  return {
    ...own,
    isLoaded: (path, project) =>
      loaded.some((files) => isLoaded(files, path, project)) || own.isLoaded?.(path, project) === true,
    isHook: (symbol) => hookTests.some((isHook) => isHook(symbol)) || own.isHook?.(symbol) === true,
    plainDecorators: anyPattern([own.plainDecorators, ...collectField(frameworks, 'plainDecorators')]),
  };
}

function mergeRuntimeAccess(own: RuntimeAccess, frameworks: readonly Framework[]): RuntimeAccess {
  const injectors = collectField(frameworks, 'isInjected');
  return {
    ...own,
    // A language without this pattern has no API paths to match it against.
    openValues: own.openValues && anyPattern([own.openValues, ...collectField(frameworks, 'openValues')]),
    setsUpAllTests: anyPattern(collectField(frameworks, 'setsUpAllTests')),
    moduleMock: anyPattern([own.moduleMock, ...collectField(frameworks, 'moduleMock')]),
    beforeCodeInString: anyPattern([own.beforeCodeInString, ...collectField(frameworks, 'beforeCodeInString')]),
    isInjected: (symbol) => injectors.some((isInjected) => isInjected(symbol)) || own.isInjected?.(symbol) === true,
  };
}

function mergeChecking(own: Checking, frameworks: readonly Framework[]): Checking {
  const models = collectField(frameworks, 'models').flat();
  const addsMember = anyPattern(collectField(frameworks, 'addsMember'));
  return {
    ...own,
    // Resolution skips the fields of models in a language that has no `knownBase` at all.
    knownBase:
      models.length === 0
        ? own.knownBase
        : (name) => models.find(({ base }) => base.test(name)) ?? own.knownBase?.(name),
    mayAddMember: (name, text) =>
      patternForName(addsMember, name).test(text) || own.mayAddMember?.(name, text) === true,
  };
}

/** A framework's rules come first, since they are more exact than the language's guesses by a method's name. */
function mergeSecurity(own: SecurityRules, frameworks: readonly Framework[]): SecurityRules {
  const all = [...collectField(frameworks, 'security'), own];
  return {
    hint: anyPattern(collectField(all, 'hint')),
    sources: collectField(all, 'sources').flat(),
    handlers: collectField(all, 'handlers').flat(),
    sinks: collectField(all, 'sinks').flat(),
    patterns: collectField(all, 'patterns').flat(),
    sanitisers: collectField(all, 'sanitisers').flat(),
    replacesOnce: own.replacesOnce ?? false,
    declarations: collectField(all, 'declarations').flat(),
    schemas: collectField(all, 'schemas').flat(),
    fillers: collectField(all, 'fillers').flat(),
    types: own.types,
    carriers: collectField(all, 'carriers').join(' '),
    exits: collectField(all, 'exits').join(' '),
  };
}

/** Collects one optional field from all the descriptions that have it. */
export function collectField<Description, Key extends keyof Description>(
  descriptions: readonly Description[],
  key: Key,
): NonNullable<Description[Key]>[] {
  return descriptions.map((each) => each[key]).filter((value) => value !== undefined && value !== null);
}
