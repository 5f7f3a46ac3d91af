import assert from 'node:assert/strict';
import { inventoryOfFolder } from '../../../src/security/dependencies/inventory';
import { ecosystemsWithPrivateRegistry } from '../../../src/security/dependencies/user-registries';
import { RepositoryGuard } from '../../../src/workspace/repository-guard';
import { useProjects } from '../../support/project';

const OURS = 'https://packages.invalid/all';

describe("a private registry in the user's own settings", () => {
  const makeProject = useProjects();
  // The settings of the system that runs the test are read too.
  const found = (files, env = {}) => {
    const ofSystem = ecosystemsWithPrivateRegistry({}, makeProject({}).root);
    return [ecosystemsWithPrivateRegistry(env, makeProject(files).root), ofSystem];
  };
  const check = (files, env, wanted: string[]) => {
    const [all, ofSystem] = found(files, env);
    assert.deepEqual(new Set(all), new Set([...wanted, ...ofSystem]), JSON.stringify([files, env]));
  };

  it('is found in each file and variable', () => {
    check({ '.npmrc': `\uFEFFregistry = ${OURS}\r\n` }, {}, ['npm']);
    check({ '.npmrc': 'registry=${REGISTRY}' }, {}, ['npm']);
    check({ '.yarnrc.yml': `npmRegistryServer: "${OURS}"` }, {}, ['npm']);
    check({}, { npm_config_registry: OURS }, ['npm']);
    check({ '.config/pip/pip.conf': `[global]\r\nextra-index-url =\r\n  https://pypi.org/simple\r\n  ${OURS}` }, {}, [
      'PyPI',
    ]);
    check({ '.config/uv/uv.toml': `[[index]]\nurl = "${OURS}"` }, {}, ['PyPI']);
    check({}, { PIP_EXTRA_INDEX_URL: `https://pypi.org/simple ${OURS}` }, ['PyPI']);
    check({ '.m2/settings.xml': `<settings><mirrors><mirror><url>${OURS}</url>` }, {}, ['Maven']);
    check({ '.bunfig.toml': `[install]\nregistry = "${OURS}"` }, {}, ['npm']);
    check({ '.gradle/init.d/ours.gradle': `repositories { maven { url "${OURS}" } }` }, {}, ['Maven']);
    check({}, { GOPROXY: `${OURS},direct` }, ['Go']);
    check({ '.config/go/env': `GOPROXY=${OURS}` }, {}, ['Go']);
    check({ '.nuget/NuGet/NuGet.Config': `<add key="ours" value="${OURS}" />` }, {}, ['NuGet']);
    check({ '.composer/config.json': `{"repositories": [{"url": "${OURS}"}]}` }, {}, ['Packagist']);
  });

  it('is not a public one, a comment, that of one scope, or what the user calls a mirror', () => {
    const files = {
      '.npmrc': `; registry=${OURS}\n@ours:registry=${OURS}\n`,
      '.pip/pip.conf': '[global]\nindex-url = https://pypi.org/simple\ntimeout = 5\n',
      '.m2/settings.xml': `<settings><!--\n<url>${OURS}</url> --></settings>`,
    };
    check(files, { PIP_INDEX_URL: '', PIP_FIND_LINKS: '/wheels' }, []);
    for (const GOPROXY of ['direct', 'https://proxy.golang.org,direct']) check({}, { GOPROXY }, []);
    const env = { PIP_INDEX_URL: OURS, PLUMBLINE_REGISTRIES_ARE_MIRRORS: '1' };
    assert.deepEqual(found({}, env)[0], []);
  });

  it('is a mirror only if the variable says 1', () => {
    for (const value of ['0', 'false', 'no', ''])
      check({}, { PIP_INDEX_URL: OURS, PLUMBLINE_REGISTRIES_ARE_MIRRORS: value }, ['PyPI']);
  });

  it('holds back the packages of that ecosystem, but for those that a lock file has from a public one', async () => {
    const files = {
      'requirements.txt': 'ours==1\nopen==1\n',
      'a/uv.lock': '[[package]]\nname = "open"\nversion = "1"\nsource = { registry = "https://pypi.org/simple" }\n',
      'package.json': '{"dependencies": {"left": "1.0.0"}}',
    };
    const guard = new RepositoryGuard(makeProject(files).root);
    const workspace = { guard, files: Object.keys(files), privateEcosystems: ['PyPI' as const], pace() {} };
    const { packages, unchecked } = await inventoryOfFolder(workspace, '');
    assert.deepEqual(
      [packages.map(({ name }) => name), unchecked.map(({ name }) => name)],
      [['open', 'left'], ['ours']],
    );
  });
});
