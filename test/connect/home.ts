// A scratch home folder beside a project, so that no test sees the settings of whoever runs it.
import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../support/project';

/** Holds for this process and those that it starts, until the project is disposed of. */
export function giveHome(project: Project) {
  const home = path.join(project.scratch, "Zoë's $home");
  fs.mkdirSync(home);
  const unset = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'XDG_CONFIG_HOME', 'APPDATA', 'LOCALAPPDATA'];
  for (const name of ['HOME', 'USERPROFILE', ...unset]) {
    const before = process.env[name];
    project.onCleanUp(() => setVariable(name, before));
    setVariable(name, unset.includes(name) ? undefined : home);
  }
  return home;
}

function setVariable(name: string, value: string | undefined) {
  if (value === undefined) delete process.env[name];
  else process.env[name] = value;
}
