// Knows the files that stand in for a module on one platform: React Native's bundler prefers `Button.ios.js` to
// `Button.js` ("Platform-Specific Code" in its docs).
import { posix } from 'node:path';
import type { Project } from '../semantics';
import { isDependency } from './workspaces';

export const PLATFORMS = ['ios', 'android', 'native', 'web', 'macos', 'windows'];
const NATIVE_PACKAGES = ['react-native', 'react-native-web', 'expo'];

/** Whether an import in this folder leads to the file of each platform. */
export function hasPlatformFiles(project: Project, folder: string): boolean {
  const find = (): boolean => NATIVE_PACKAGES.some((name) => isDependency(project, name, folder));
  return project.memo(`react native ${folder}`, find) ?? false;
}

/** The `Button` of `Button.ios.js`. Undefined for a file that is for no single platform. */
export function moduleNameOfPlatformFile(path: string): string | undefined {
  const { name, ext } = posix.parse(posix.parse(path).name);
  return PLATFORMS.includes(ext.slice(1)) ? name : undefined;
}
