import assert from 'node:assert/strict';
import { VERSION_ORDERS } from '../../../src/security/dependencies/versions';

describe('the order of versions', () => {
  const RISING = {
    npm: '1.0.0-alpha.2 1.0.0-alpha.10 1.0.0-rc.1 1.0.0 1.2.0 1.10.0',
    PyPI: '1.0.dev1 1.0a1 1.0rc1 1.0 1.0+cpu 1.0.post1 1.2 1.10 1!0.1',
    Maven: '2.0-alpha1 2.0-beta9 2.0.0-M1 2.0-rc1 2.0-SNAPSHOT 2.0 2.0-sp1 2.0-jre 2.0.1.Final 2.9.10 2.9.10.8 2.10',
    Go: '0.0.0-20190101000000-abcdef123456 0.0.0-20200101000000-000000000000 0.1.0 1.21.0-rc.2 1.21.0 2.0.0+incompatible',
    'crates.io': '0.9.0-beta.1 0.9.0+wasi 0.10.0',
    NuGet: '1.0.0-alpha 1.0.0-Beta.2 1.0.0-beta.10 1.0 1.0.0.1 1.0.1 1.10.0',
    Packagist: '1.0.0-alpha2 1.0.0-beta1 1.0.0-beta10 1.0.0-RC1 v1.0.0 1.0.0-p1 1.0.0.1 1.2 1.10.0',
    RubyGems: '1.0.0.beta2 1.0.0.beta10 1.0.0.pre 1.0.0.rc1 1.0 1.0.0.1 1.2 1.10.0',
  };
  for (const [ecosystem, list] of Object.entries(RISING)) {
    it(`follows the rules of ${ecosystem}`, () => {
      const versions = list.split(' ');
      for (const [i, a] of versions.entries()) {
        for (const [j, b] of versions.entries()) {
          assert.equal(Math.sign(VERSION_ORDERS[ecosystem](a, b)), Math.sign(i - j), `${a} against ${b}`);
        }
      }
    });
  }

  it('takes other spellings for the same version, and gives no order to what is none', () => {
    assert.equal(VERSION_ORDERS.Maven('5.3.0.RELEASE', '5.3'), 0);
    assert.equal(VERSION_ORDERS.PyPI('1.0.0', '1.0'), 0);
    assert.equal(VERSION_ORDERS.PyPI('1.0', 'banana'), NaN);
  });
});
