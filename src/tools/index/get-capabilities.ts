// get_capabilities: what this version can do, language by language.
import { VERSION } from '../../base/build';
import { FRAMEWORKS } from '../../frameworks/registry';
import { LANGUAGES } from '../../languages/registry';
import { defineTool } from '../tool';

const ROUTED = FRAMEWORKS.filter(({ wiring }) => wiring?.serves);

export const getCapabilities = defineTool({
  name: 'get_capabilities',
  description: 'The version, limits, tools, languages and frameworks.',
  set: 'default',
  waits: 'none',
  paged: true,
  asides: ['languages'],
  input: {},
  run: (_input, { engine, tools }) => ({
    version: VERSION,
    tier: engine.config.values.tier,
    limits: engine.config.limits,
    tools: tools.map((tool) => tool.name),
    /** The frameworks whose routes are read. */
    route_frameworks: [...new Set(ROUTED.map(({ name }) => name))],
    languages: LANGUAGES.map(({ id, title, extensions, resolution, notes, ...parts }) => ({
      id,
      title,
      extensions,
      resolution,
      // Each feature is derived from what the language's description supplies, so that none can be claimed falsely.
      features: [
        // Only templates are resolved without a grammar. They have nothing to search for.
        ...(parts.syntax || resolution === 'none' ? ['search'] : ['calls']),
        ...(parts.syntax ? ['symbols'] : []),
        ...(parts.semantics ? ['imports', 'calls', 'inheritance'] : []),
        ...(parts.conventions?.entries || parts.conventions?.isMain ? ['entry_points'] : []),
        ...(parts.syntax && ROUTED.some(({ platform }) => platform === parts.platform?.id) ? ['routes'] : []),
        ...(parts.security ? ['security_scan'] : []),
      ],
      notes,
    })),
  }),
});
