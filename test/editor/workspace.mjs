// Writes the folders that the suite works on: the sources of rxjs, and a small shop that tests add at run time.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export const SHOP = {
  'src/tax.ts': `export function salesTax(amount: number) {
  return amount * 0.2;
}
`,
  'src/cart.ts': `import { salesTax } from './tax';

export class Cart {
  total(amount: number) {
    return amount + salesTax(amount);
  }
}

export function checkout(cart: Cart, hooks: any) {
  hooks.beforePayment();
  return cart.total(1);
}
`,
  'src/gift.ts': `import { Cart } from './cart';

export class GiftCart extends Cart {
  total() {
    return 0;
  }
}
`,
  // A decoy: the same name, and nothing to do with tax.ts.
  'src/legacy.ts': `function salesTax() {}

export function oldTotal() {
  salesTax();
}
`,
  'test/tax.test.ts': `import { salesTax } from '../src/tax';

salesTax(10);
salesTax(20);
`,
  'src/video.ts': Buffer.from([0x47, 0, 0, 0xff, 0, 0x10, 0, 0]),
};

/** Returns the path of a workspace file. Without one, adding a folder would restart the extension host. */
export function writeWorkspace(scratch) {
  const rxjs = path.dirname(createRequire(import.meta.url).resolve('rxjs/package.json'));
  fs.cpSync(path.join(rxjs, 'src'), path.join(scratch, 'rxjs', 'src'), { recursive: true });
  writeFiles(path.join(scratch, 'shop'), SHOP);
  const workspace = path.join(scratch, 'test.code-workspace');
  fs.writeFileSync(workspace, JSON.stringify({ folders: [{ path: 'rxjs' }] }));
  return workspace;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}
