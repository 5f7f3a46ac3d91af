// The registry of all tools, the types that derive from it, and which tools each session may call.
import { PlumblineError } from '../base/errors';
import { nearestNames } from '../base/nearest-names';
import { analyzeCode } from './change/analyze-code';
import { extractCode } from './change/extract-code';
import { finishControlledChange } from './change/finish-controlled-change';
import { listIntents } from './change/list-intents';
import { renameSymbol } from './change/rename-symbol';
import { startControlledChange } from './change/start-controlled-change';
import { updateSymbol } from './change/update-symbol';
import { outline } from './editor/outline';
import { picture } from './editor/picture';
import { usage } from './editor/usage';
import { analyzeRepository, buildIndex } from './index/analyze-repository';
import { facts } from './index/facts';
import { getCapabilities } from './index/get-capabilities';
import { getSystemStats } from './index/get-system-stats';
import { help } from './index/help';
import { updateFile, updateFiles } from './index/update-files';
import { getChecklist, getProcess, listChecklists, listProcesses, searchProcesses } from './knowledge/documents';
import { listOntologyClasses, queryMemory } from './knowledge/query-memory';
import { approveAsPerson, deleteAsPerson, recordAsPerson } from './knowledge/review-memory';
import { recordMemory, updateMemory } from './knowledge/write-memory';
import { getBlastRadius } from './relationships/get-blast-radius';
import { getCallGraph } from './relationships/get-call-graph';
import { getFileContext } from './relationships/get-file-context';
import { getImplementationContext, getImplementationContextPage } from './relationships/get-implementation-context';
import { getProjectMap } from './relationships/get-project-map';
import { getRelationships } from './relationships/get-relationships';
import { listRoutes } from './relationships/list-routes';
import { getSymbolReferences } from './relationships/get-symbol-references';
import { refusalFor } from './rights';
import { explore } from './search/explore';
import { getBiasAnalysis } from './search/get-bias-analysis';
import { queryCode, queryCodeWithContext } from './search/query-code';
import { crossFileSecurityScan } from './security/cross-file-security-scan';
import { scanDependencies } from './security/scan-dependencies';
import { securityScan } from './security/security-scan';
import type { SessionOptions } from './session';
import type { Tool } from './tool';
import { getComplexity } from './triage/get-complexity';
import { getProductionTriage } from './triage/get-production-triage';
import { getRunSummary } from './triage/get-run-summary';
import { listFindings } from './triage/list-findings';
import { analyzeChangedPaths, generatePrSummary } from './triage/reviews';
import { writeBaseline } from './triage/write-baseline';
import { executeWorkflow, getWorkflowStatus, listWorkflows } from './workflows/execute-workflow';
import { generateDocumentation } from './workflows/generate-documentation';
import { refreshEntity } from './workflows/refresh-entity';

/** A new tool is one file and one line here. Then `npm run generate` brings docs/tools.md up to date. */
const REGISTRY = [
  // Search
  explore,
  queryCode,
  queryCodeWithContext,
  getBiasAnalysis,
  // Relationships
  getFileContext,
  getSymbolReferences,
  getBlastRadius,
  getRelationships,
  getCallGraph,
  getProjectMap,
  listRoutes,
  getImplementationContext,
  getImplementationContextPage,
  // Triage
  getProductionTriage,
  getRunSummary,
  listFindings,
  analyzeChangedPaths,
  generatePrSummary,
  getComplexity,
  writeBaseline,
  // Security
  securityScan,
  crossFileSecurityScan,
  scanDependencies,
  // Reading and editing symbols
  analyzeCode,
  extractCode,
  updateSymbol,
  renameSymbol,
  // Change control
  startControlledChange,
  finishControlledChange,
  listIntents,
  // Knowledge
  queryMemory,
  recordMemory,
  updateMemory,
  recordAsPerson,
  approveAsPerson,
  deleteAsPerson,
  listProcesses,
  getProcess,
  searchProcesses,
  listChecklists,
  getChecklist,
  // Workflows
  executeWorkflow,
  getWorkflowStatus,
  listWorkflows,
  listOntologyClasses,
  refreshEntity,
  generateDocumentation,
  // Index
  analyzeRepository,
  buildIndex,
  updateFile,
  updateFiles,
  getSystemStats,
  getCapabilities,
  help,
  facts,
  // Editor
  picture,
  outline,
  usage,
] as const;

/** The public tools. Every list of tools derives from this one, so that none can name a private tool. */
export const TOOLS: readonly Tool[] = REGISTRY.filter((tool) => !tool.isPrivate);

export const PRIVATE_TOOLS: readonly Tool[] = REGISTRY.filter((tool) => tool.isPrivate);

type RegisteredTool = (typeof REGISTRY)[number];
type ToolNamed<Name> = Extract<RegisteredTool, { name: Name }>;
type OwnInput<Name> = NonNullable<ToolNamed<Name>['accepts']>;
type OwnData<Name> = NonNullable<ToolNamed<Name>['answers']>;

/** The name of a public tool. */
export type ToolName = Extract<RegisteredTool, { isPrivate?: false }>['name'];

/** The arguments that a caller may pass, in the advertised spelling. */
export type ToolInput<Name extends ToolName> = (string extends keyof OwnInput<Name> ? unknown : OwnInput<Name>) & {
  root?: string;
  repositoryPath?: string;
  limit?: number;
  offset?: number;
};

/** The `data` of a tool's answer. */
export type ToolData<Name extends ToolName> = OwnData<Name>;

export type PrivateToolName = Exclude<RegisteredTool['name'], ToolName>;
export type PrivateToolInput<Name extends PrivateToolName> = OwnInput<Name>;
export type PrivateToolData<Name extends PrivateToolName> = OwnData<Name>;

const SETS = ['core', 'default', 'all'];

/** The public tools that a session may call. Throws if the session names a tool or a set that does not exist. */
export function toolsFor(session: SessionOptions): Tool[] {
  const wanted = (session.editor ? 'all' : (session.tools ?? 'default')).split(',').map((name) => name.trim());
  for (const name of wanted) if (!SETS.includes(name)) toolNamed(name, SETS);
  const widestSet = Math.max(...wanted.map((name) => SETS.indexOf(name)));
  return TOOLS.filter(
    (tool) => (SETS.indexOf(tool.set) <= widestSet || wanted.includes(tool.name)) && !refusalFor(tool, session),
  );
}

/** The public tool of this name. Throws unless this session may call it. */
export function findTool(name: string, session: SessionOptions): Tool {
  const tool = toolNamed(name);
  checkIsAllowed(tool, session);
  if (toolsFor(session).includes(tool)) return tool;
  throw new PlumblineError(
    'NOT_FOUND',
    `${name} is not among the tools that this server was started with. Add it to --tools.`,
  );
}

/** The private tool of this name. Only the handler of `privateToolRequest` may use this in place of `findTool`. */
export function findPrivateTool(name: string, session: SessionOptions): Tool {
  const tool = PRIVATE_TOOLS.find((each) => each.name === name);
  if (!tool)
    throw new PlumblineError('NOT_FOUND', `There is no private tool named ${JSON.stringify(name.slice(0, 100))}.`);
  checkIsAllowed(tool, session);
  return tool;
}

/** Throws if the tool writes, or asks an outside service, and the session may not. */
function checkIsAllowed(tool: Tool, session: SessionOptions): void {
  const refusal = refusalFor(tool, session);
  if (refusal) throw refusal;
}

function toolNamed(name: string, otherChoices: string[] = []): Tool {
  const tool = TOOLS.find((each) => each.name === name);
  if (tool) return tool;
  throw new PlumblineError('NOT_FOUND', `There is no tool named ${JSON.stringify(name.slice(0, 100))}.`, {
    suggestions: nearestNames(name, [...TOOLS.map((each) => each.name), ...otherChoices]),
  });
}
