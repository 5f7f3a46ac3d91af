// Sends each call to the engine of the workspace that it is about.
import path from 'node:path';
import { failure, type Envelope } from '../tools/envelope';
import { rootArgument } from '../tools/input';
import { findTool } from '../tools/registry';
import { servedFolderOf, workspaceOf } from '../tools/roots';
import { workspaceTag } from '../workspace/cache';
import { enclosingCheckout } from '../workspace/checkout';
import { PlumblineError } from '../workspace/errors';
import { entryAt } from '../workspace/files';
import { userModelSettings } from '../workspace/model-settings';
import { userOsvSetting } from '../workspace/osv-setting';
import { isTooBroad, realFolder } from '../workspace/paths';
import { userWorkflowSources } from '../workspace/workflow-sources';
import { EngineClient, type CallOptions, type EngineClientOptions } from './client';

/** The parameters that hold paths or symbols' ids, in either spelling. */
const NAMES_A_PLACE = /path|file|symbol|project_?root|entry_?point|scope|^id$/i;

export interface RouterOptions extends Omit<EngineClientOptions, 'root'> {
  /** With none, the folder that `analyze_repository` names is served. */
  roots: string[];
}

/** The checkout that holds `folder`, or else the folder itself. Nothing, if that is too broad to be a project. */
export function defaultRoots(folder = process.cwd()): string[] {
  const real = realFolder(folder);
  return isTooBroad(real) ? [] : [enclosingCheckout(real) ?? real];
}

export class Router {
  roots: string[];
  private readonly followsAnalysis: boolean;
  private readonly clients = new Map<string, EngineClient>();
  private isClosed = false;

  constructor(private readonly options: RouterOptions) {
    this.roots = [...new Set(options.roots.map(realFolder))];
    this.followsAnalysis = this.roots.length === 0;
  }

  /** As `EngineClient.call`. */
  async call(tool: string, input: Record<string, unknown> = {}, options: CallOptions = {}): Promise<Envelope> {
    let client: EngineClient;
    try {
      client = this.clientFor(this.workspaceFor(tool, input));
    } catch (error) {
      return failure(error);
    }
    return client.call(tool, input, options);
  }

  /** The client of the one served folder. */
  onlyClient(): EngineClient {
    return this.clientFor(this.onlyOf(this.roots));
  }

  /** Each served folder with its client. */
  servedClients(): [string, EngineClient][] {
    return this.roots.map((root) => [root, this.clientFor(root)]);
  }

  warmUp(): void {
    if (!this.isClosed) for (const root of this.roots) this.clientFor(root).warmUp();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.clients.values()].map((client) => client.close()));
  }

  private workspaceFor(name: string, input: Record<string, unknown>): string {
    const tool = findTool(name, this.options.session ?? {});
    const root = rootArgument(input);
    if (root !== undefined && this.followsAnalysis && name === 'analyze_repository') this.adopt(root);
    if (this.roots.length === 0) return this.onlyOf([]);
    if (root !== undefined) return workspaceOf(this.roots, root);
    // Help is the same everywhere, and is what an agent that is lost will ask for.
    if (this.roots.length === 1 || tool.name === 'help') return this.onlyOf(this.roots.slice(0, 1));
    const ids = Object.entries(input).flatMap(([key, value]) => (/(_id|Id)$/.test(key) ? String(value) : []));
    const issuer = this.roots.find((each) => ids.some((id) => id.startsWith(`${workspaceTag(each)}-`)));
    return issuer ?? this.onlyOf([...new Set(placesIn(input).flatMap((place) => this.rootsHolding(place)))]);
  }

  private adopt(root: string): void {
    if (!path.isAbsolute(root) || servedFolderOf(this.roots, root)) return;
    const folder = realFolder(root);
    if (isTooBroad(folder))
      throw new PlumblineError('INVALID_INPUT', `${root} is too broad to index. Give the folder of one project.`);
    this.roots = [folder];
  }

  private rootsHolding(place: string): string[] {
    const file = place.replace(/::.*|:\d+$/s, '');
    if (path.isAbsolute(file)) return [servedFolderOf(this.roots, file) ?? []].flat();
    return this.roots.filter((root) => !file.includes('..') && entryAt(path.join(root, file))?.isFile());
  }

  private onlyOf([root, ...others]: string[]): string {
    if (root !== undefined && others.length === 0) return root;
    const message =
      this.roots.length === 0
        ? "No project is open, as Plumbline was started in the home folder or the file system's root. Call analyze_repository with the project's absolute path as repositoryPath, or give --root."
        : `Several folders are served. Give root as one of: ${this.roots.join(', ')}.`;
    throw new PlumblineError('INVALID_INPUT', message, { suggestions: this.roots });
  }

  private clientFor(root: string): EngineClient {
    if (this.isClosed) throw new PlumblineError('SERVICE_UNAVAILABLE', 'This connection has been closed.');
    const client = this.clients.get(root) ?? this.newClient(root);
    this.clients.set(root, client);
    return client;
  }

  private newClient(root: string): EngineClient {
    const { session, configFile } = this.options;
    const roots = [root, ...this.roots];
    const models = userModelSettings(roots, configFile);
    const osv = userOsvSetting(roots, configFile);
    const sources = { ...userWorkflowSources(roots, configFile), ...session?.sources };
    return new EngineClient({ ...this.options, root, session: { models, osv, ...session, sources } });
  }
}

function placesIn(value: unknown, key = '', depth = 0): string[] {
  if (typeof value === 'string') return NAMES_A_PLACE.test(key) ? [value] : [];
  if (typeof value !== 'object' || value === null || depth > 3) return [];
  return Object.entries(value).flatMap(([name, item]) => placesIn(item, Array.isArray(value) ? key : name, depth + 1));
}
