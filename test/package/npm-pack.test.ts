import type { Project } from '../support/project';
import { copyOfCheckout, lendDependencies, npm, testInstalled } from './installed';

describe('the package from `npm pack`', function () {
  this.timeout(300_000);
  let copy: Project;
  before(() => {
    copy = copyOfCheckout();
    lendDependencies(copy);
  });
  after(() => copy.dispose());

  testInstalled(() => copy.path(JSON.parse(npm('pack --json', copy.root))[0].filename));
});
