// What decides where a user's files are. It is data, so that each system's paths can be worked out on any other.
import os from 'node:os';
import path from 'node:path';

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

export function thisMachine(): Machine {
  return { platform: process.platform, home: os.homedir(), env: process.env };
}

export function pathsOf({ platform }: Machine): path.PlatformPath {
  return platform === 'win32' ? path.win32 : path.posix;
}
