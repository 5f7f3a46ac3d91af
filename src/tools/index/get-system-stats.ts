// get_system_stats: the state of the engine and its index.
import { MEGABYTE } from '../../workspace/files';
import { defineTool } from '../tool';

export const getSystemStats = defineTool({
  name: 'get_system_stats',
  description: "The index's progress and size, memory use and config, even while indexing.",
  set: 'default',
  waits: 'none',
  input: {},
  run(_input, { engine, tools }) {
    const { state, done, total } = engine.indexer.progress.status;
    const { files, symbols, edges, unresolvedCalls } = engine.graph.counts();
    const { file, values, limits } = engine.config;
    // Node gives these times in microseconds, and `maxRSS` in kilobytes.
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    return {
      pid: process.pid,
      root: engine.root,
      index: { state, done, total },
      watching: engine.indexer.isWatching,
      files,
      symbols,
      edges,
      unresolved_calls: unresolvedCalls,
      memory_mb: Math.round(process.memoryUsage.rss() / MEGABYTE),
      peak_memory_mb: Math.round(maxRSS / 1024),
      timings: { ...engine.indexer.timings, cpu_ms: Math.round((userCPUTime + systemCPUTime) / 1000) },
      config: { file, project_name: engine.projectName, tier: values.tier, limits },
      tools: tools.map((tool) => tool.name),
    };
  },
});
