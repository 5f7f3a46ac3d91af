// The MCP clients that Plumbline can set up: where each keeps its servers, and under which keys.
import { pathsOf, type Machine } from './machine';

export type ClientId = 'claude' | 'claude-desktop' | 'cursor' | 'codex' | 'vscode';

export interface Client {
  label: string;
  /**
   * `workspace`: the file is in the folder that it serves.
   * `user`: the user's own file has an entry for each folder.
   * `everywhere`: the user's own file has one entry, which the client starts in the folder where it works.
   */
  scope: 'workspace' | 'user' | 'everywhere';
  /** The client reads the first of these that exists. If none does, the last is made. */
  files(root: string, machine: Machine): string[];
  format: 'json' | 'toml';
  /** The key that holds the servers by name. */
  servers: string;
  /** Whether an entry names its transport. */
  isTyped: boolean;
  nextStep: string;
}

const NOT_FOR_OTHERS = "The entry holds this machine's paths, so do not commit it.";

export const CLIENTS: Record<ClientId, Client> = {
  claude: {
    label: 'Claude Code',
    // `.mcp.json` is meant to be committed, and an entry that named a folder would serve it to its worktrees too.
    scope: 'everywhere',
    files: (_root, machine) => [
      pathsOf(machine).resolve(machine.env.CLAUDE_CONFIG_DIR || machine.home, '.claude.json'),
    ],
    format: 'json',
    servers: 'mcpServers',
    isTyped: true,
    nextStep: 'Start Claude Code anew. Unless the entry names a root, it serves whichever project you start it in.',
  },
  'claude-desktop': {
    label: 'Claude Desktop',
    scope: 'user',
    files: (_root, machine) =>
      applicationFolders(machine).map((each) => pathsOf(machine).join(each, 'Claude', 'claude_desktop_config.json')),
    format: 'json',
    servers: 'mcpServers',
    isTyped: false,
    nextStep: 'Quit Claude Desktop and start it again.',
  },
  cursor: {
    label: 'Cursor',
    scope: 'workspace',
    files: (root, machine) => [pathsOf(machine).join(root, '.cursor', 'mcp.json')],
    format: 'json',
    servers: 'mcpServers',
    isTyped: true,
    nextStep: `Turn the server on in Cursor's MCP settings. ${NOT_FOR_OTHERS}`,
  },
  codex: {
    label: 'Codex',
    scope: 'user',
    files(_root, machine) {
      const paths = pathsOf(machine);
      return [paths.resolve(machine.env.CODEX_HOME || paths.join(machine.home, '.codex'), 'config.toml')];
    },
    format: 'toml',
    servers: 'mcp_servers',
    isTyped: false,
    nextStep: 'Start Codex anew.',
  },
  vscode: {
    label: 'VS Code',
    scope: 'workspace',
    files: (root, machine) => [pathsOf(machine).join(root, '.vscode', 'mcp.json')],
    format: 'json',
    servers: 'servers',
    isTyped: true,
    nextStep: `Run "MCP: List Servers" in VS Code, and start plumbline. ${NOT_FOR_OTHERS}`,
  },
};

/** Where Claude Desktop's own folder may be. */
function applicationFolders(machine: Machine): string[] {
  const { platform, home, env } = machine;
  const paths = pathsOf(machine);
  if (platform === 'darwin') return [paths.join(home, 'Library', 'Application Support')];
  if (platform !== 'win32') return [env.XDG_CONFIG_HOME || paths.join(home, '.config')];
  // Windows keeps a private copy of what a packaged application writes, and that copy hides the usual file.
  const local = env.LOCALAPPDATA || paths.join(home, 'AppData', 'Local');
  const packaged = paths.join(local, 'Packages', 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming');
  return [packaged, env.APPDATA || paths.join(home, 'AppData', 'Roaming')];
}
