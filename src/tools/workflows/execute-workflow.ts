// execute_workflow, get_workflow_status and list_workflows. A workflow fills the memory from the code and its history.
import * as z from 'zod';
import { messageOf, PlumblineError } from '../../base/errors';
import { nearestNames } from '../../base/nearest-names';
import { catalogOf, findWorkflow } from '../../knowledge/workflows/catalog';
import { planOf } from '../../knowledge/workflows/plan';
import type { RunStatus } from '../../knowledge/workflows/status';
import type { StartedWorkflow } from '../../services/workflows';
import { guardFor, whyReadOnlyNow } from '../rights';
import { defineTool, type ToolContext } from '../tool';

const LONGEST_NAME = 200;
const LONGEST_RUN_ID = 100;

export const executeWorkflow = defineTool({
  name: 'execute_workflow',
  title: 'Run a workflow',
  description:
    'Fills the memory from the code and its history. The workflow `wave-analysis` reads everything, and `incremental-analysis` only what is new. It writes drafts to .plumbline/memory, and never changes what a person or an agent wrote.',
  set: 'all',
  waits: 'complete',
  writes: 'changes',
  usesNetwork: true,
  input: {
    workflow_name: z.string().trim().min(1).max(LONGEST_NAME),
    parameters: z
      .record(z.string(), z.unknown())
      .default({})
      .describe("The workflow's parameters, as list_workflows names them, and `processOverrides`."),
    async_mode: z
      .boolean()
      .default(false)
      .describe('Return without waiting for the run to end. get_workflow_status gives its progress.'),
  },
  freshness: () => ({ everything: true }),
  async run({ workflow_name, parameters, async_mode }, context): Promise<RunStatus> {
    const { engine, models, session } = context;
    const { name, workflow } = findWorkflow(engine.guard(), workflow_name);
    const started = engine.workflows.start({ plan: planOf(name, workflow, parameters), models }, session.sources);
    for (const problem of models.problems) context.warn(problem);
    if (!async_mode) await waitForRun(started, context);
    return structuredClone(started.run.status);
  },
});

type StatusData = (RunStatus | { workflow_id: null; message: string }) & { runs?: RunStatus[] };

export const getWorkflowStatus = defineTool({
  name: 'get_workflow_status',
  description:
    "A workflow run's steps and progress. Without workflow_id, gives the latest run and those before it. Set `cancel` to stop a run, which then writes nothing.",
  set: 'all',
  waits: 'none',
  asides: ['runs'],
  input: { workflow_id: z.string().trim().min(1).max(LONGEST_RUN_ID).optional(), cancel: z.boolean().default(false) },
  async run({ workflow_id, cancel }, { engine, session }): Promise<StatusData> {
    const { workflows } = engine;
    const cause = cancel && whyReadOnlyNow(session, engine);
    if (cause) throw new PlumblineError('READ_ONLY', `Only a client that may write may cancel a run, and ${cause}.`);
    if (cancel) await workflows.cancel(workflow_id);
    const { runs } = workflows;
    if (workflow_id === undefined)
      return {
        ...(runs[0] ?? { workflow_id: null, message: 'No workflow has run here. execute_workflow starts one.' }),
        runs,
      };
    const run = runs.find((each) => each.workflow_id === workflow_id);
    if (run) return run;
    throw new PlumblineError(
      'NOT_FOUND',
      `There is no run ${workflow_id}. Leave workflow_id out to see the latest ones.`,
      {
        suggestions: nearestNames(
          workflow_id,
          runs.map((each) => each.workflow_id),
        ),
      },
    );
  },
});

export interface ListedWorkflow {
  name: string;
  /** The file that defines the workflow. A built-in workflow has none. */
  file?: string;
  description?: string;
  /** Each parameter with its default, or with null if it has to be given. */
  parameters?: Record<string, unknown>;
  steps?: string[];
  /** Why it cannot be run. */
  problem?: string;
}

export const listWorkflows = defineTool({
  name: 'list_workflows',
  description: 'The workflows that execute_workflow can run, with their parameters and steps.',
  set: 'all',
  waits: 'none',
  paged: true,
  input: {},
  run: async (_input, context) => ({
    workflows: catalogOf(await guardFor(context)).map((entry): ListedWorkflow => {
      const { name, file } = entry;
      try {
        const { description, parameters, steps } = entry.read();
        return { name, file, description, parameters, steps: steps.map((step) => step.name) };
      } catch (error) {
        return { name, file, problem: messageOf(error) };
      }
    }),
  }),
});

/**
 * Waits for a workflow's run to end, and passes on its progress. If the caller cancels or leaves, the run is cancelled.
 */
export async function waitForRun(
  { run, ended }: StartedWorkflow,
  { engine, signal, report }: ToolContext,
): Promise<void> {
  const cancel = (): void => run.cancel();
  const stopListening = engine.listen((event) => {
    if (event.type !== 'workflow') return;
    const running = event.run.steps.filter(({ status }) => status === 'running').map(({ name }) => name);
    if (running.length > 0) report({ ...event.run.progress, message: running.join(', ') });
  });
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  await ended;
  signal.removeEventListener('abort', cancel);
  stopListening();
}
