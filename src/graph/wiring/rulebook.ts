// Chooses the frameworks whose wiring a workspace uses, and indexes their rules.
import { isAnyLoaded } from '../../frameworks/loading';
import { FRAMEWORKS } from '../../frameworks/registry';
import type {
  CallRule,
  ElementRule,
  FileRule,
  MethodReader,
  ObjectRule,
  ReverseRule,
  Wiring,
} from '../../frameworks/wiring/rules';
import { apiPathPattern, lastNamesOf } from '../../languages/api-path-patterns';
import { languageOf, type FileOrPath } from '../../languages/registry';
import type { Project } from '../../languages/semantics';
import { addTo } from '../resolution/code';

/** A rule with the name of its framework. */
export interface Ruled<Rule> {
  framework: string;
  rule: Rule;
}

/** The rules for the files of one platform. */
export interface PlatformRules {
  calls: Ruled<CallRule>[];
  elements: Ruled<ElementRule>[];
  objects: Ruled<ObjectRule>[];
  files: Ruled<FileRule>[];
  reverses: Ruled<ReverseRule>[];
  /** By the name of the method. */
  methods: Map<string, (Ruled<ObjectRule> & { read: MethodReader })[]>;
}

export class WiringRulebook {
  /** Differs between any two rulebooks that have different rules. */
  readonly signature: string;
  /** Whether a framework that serves routes is among them. */
  readonly serves: boolean;
  private readonly byPlatform = new Map<string, PlatformRules>();

  constructor(packages: readonly string[], paths: readonly string[], project: Project) {
    const wired = FRAMEWORKS.flatMap(({ name, platform, wiring }) => (wiring ? { name, platform, wiring } : []));
    const used = wired.filter(({ wiring }) => isUsed(wiring, packages, paths, project));
    this.serves = used.some(({ wiring }) => wiring.serves);
    const enabled = wired.filter((each) => used.includes(each) || (this.serves && appliesWithServers(each.wiring)));
    this.signature = enabled.map(({ name, platform }) => `${platform} ${name}`).join();
    for (const { name, platform, wiring } of enabled) this.add(name, platform, wiring);
  }

  rulesFor(file: FileOrPath): PlatformRules | undefined {
    return this.byPlatform.get(languageOf(file)?.platform?.id ?? '');
  }

  private add(
    framework: string,
    platform: string,
    { calls = [], elements = [], objects = [], files = [], reverses = [] }: Wiring,
  ): void {
    const rules: PlatformRules = this.byPlatform.get(platform) ?? {
      calls: [],
      elements: [],
      objects: [],
      files: [],
      reverses: [],
      methods: new Map(),
    };
    this.byPlatform.set(platform, rules);
    const ruled = <Rule>(rule: Rule): Ruled<Rule> => ({ framework, rule });
    rules.calls.push(...calls.map(ruled));
    rules.elements.push(...elements.map(ruled));
    rules.objects.push(...objects.map(ruled));
    rules.files.push(...files.map(ruled));
    rules.reverses.push(...reverses.map(ruled));
    for (const rule of objects) {
      for (const [names, read] of Object.entries(rule.methods))
        for (const name of names.split(/\s+/)) addTo(rules.methods, name, { framework, rule, read });
    }
  }
}

const nameTests = new WeakMap<PlatformRules, RegExp>();
const lastNames = new Map<string, string[]>();

/** Whether a rule may match an API path that ends in this name. It is far quicker to tell than whether one does. */
export function hasRuleNamed(rules: PlatformRules, name: string): boolean {
  let test = nameTests.get(rules);
  if (!test) {
    const patterns = [...rules.calls, ...rules.reverses].map(({ rule }) => rule.match);
    patterns.push(...rules.objects.flatMap(({ rule }) => (rule.create ? rule.created! : [])));
    const names = patterns.flatMap((each) => lastNames.get(each) ?? lastNames.set(each, lastNamesOf(each)).get(each)!);
    nameTests.set(rules, (test = apiPathPattern(names.join(' '))));
  }
  return rules.methods.has(name) || test.test(name);
}

function appliesWithServers(wiring: Wiring): boolean {
  return wiring.appliesWithServers ?? (!wiring.packages && !wiring.enabledBy);
}

function isUsed(wiring: Wiring, packages: readonly string[], paths: readonly string[], project: Project): boolean {
  const { enabledBy } = wiring;
  if (packages.some((name) => wiring.packages?.test(name))) return true;
  return enabledBy !== undefined && isAnyLoaded(enabledBy, paths, project);
}
