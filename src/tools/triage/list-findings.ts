// list_findings: all findings, filtered and paged.
import * as z from 'zod';
import { CERTAINTIES, FAMILY_NAMES, SEVERITIES } from '../../base/finding-terms';
import { toShownFinding, touchesFile } from '../../findings/finding';
import { findingsWithin, gapsWithin } from '../../findings/run';
import { gapsField } from '../../graph/gaps/gap';
import { globMatcher } from '../../workspace/globs';
import { isWithin, workspacePath } from '../../workspace/paths';
import { SOURCE_KINDS } from '../../workspace/source-kind';
import { pathParameter } from '../lookup';
import { defineTool } from '../tool';
import { savedOrPresentRun, runParameter } from './runs';

const DEFAULT_LIMIT = 20;

export const listFindings = defineTool({
  name: 'list_findings',
  description: 'All findings, worst first. `path` is a file, folder or glob.',
  set: 'default',
  waits: 'verdict',
  input: {
    run_id: runParameter,
    family: z.enum(FAMILY_NAMES).optional(),
    severity: z.enum(SEVERITIES).optional(),
    confidence: z.enum(CERTAINTIES).optional(),
    source_kind: z.enum(SOURCE_KINDS).optional(),
    novelty: z.enum(['new', 'known']).optional(),
    path: pathParameter.optional(),
    // The default is only advertised here, and applied in `run`.
    limit: z.int().min(1).optional().meta({ default: DEFAULT_LIMIT }),
    offset: z.int().min(0).default(0),
  },
  async run({ run_id, path, limit, offset, ...filters }, context) {
    const isWanted = path === undefined ? () => true : pathMatcher(context.engine.root, path);
    const wanted = Object.entries(filters) as [keyof typeof filters, string][];
    const run = await savedOrPresentRun(run_id, context);
    const all = findingsWithin(run, context.folder).filter(
      (finding) => wanted.every(([field, value]) => finding[field] === value) && touchesFile(finding, isWanted),
    );
    const items = all.slice(offset, offset + (limit ?? DEFAULT_LIMIT)).map(toShownFinding);
    context.noteCut({ field: 'items', shown: items.length, total: all.length });
    const end = offset + items.length;
    // Only the gaps in the files and the family that were asked for are reported.
    const within = (file: { path: string }): boolean => isWanted(file.path);
    const asked = { ...run, files: run.files.filter(within), skipped: run.skipped.filter(within) };
    const families = run.families.filter((family) => family === (filters.family ?? family));
    const gaps = gapsWithin(asked, context.folder, families);
    return { items, total: all.length, next_offset: end < all.length ? end : null, ...gapsField(gaps) };
  },
});

/** Matches `given` both as a path and as a glob, because a path such as `app/[id]/page.tsx` looks like a glob. */
function pathMatcher(root: string, given: string): (file: string) => boolean {
  const path = workspacePath(root, given);
  const matches = globMatcher(/[*?[{]/.test(path) ? [path] : []);
  return (file) => isWithin(path, file) || matches(file);
}
