import assert from 'node:assert/strict';
import { planRename } from '../../../src/change/rename/plan';
import { readSource } from '../../../src/languages/read-source';
import { filesOf, MemoryGraph } from '../../support/graph';

/** Renames a member to `fresh`. Each word that has to change is marked as `«word»`. Returns what holds the rename back. */
async function rename(text: string, member: string) {
  const [before, expected] = ['$1', 'fresh'].map((word) => filesOf(text.replace(/«(.*?)»/g, word)));
  const { graph } = await MemoryGraph.of(before!);
  const symbol = graph.symbolsNamed(member.split('.')[1]!).find(({ qualifiedName }) => qualifiedName === member)!;
  const host = { graph, read: (file: string) => before![file]!, parse: readSource, signal: AbortSignal.any([]) };
  try {
    const { edits, kept, gaps } = await planRename(host, { symbol, newName: 'fresh', also: new Set() });
    assert.deepEqual({ ...before, ...Object.fromEntries(edits.map(({ file, after }) => [file, after])) }, expected);
    return [...kept.filter(({ reason }) => reason !== 'text'), ...gaps].map(({ file, line }) => `${file}:${line}`);
  } finally {
    graph.close();
  }
}

const IMPORTS =
  "import { Component, Directive, Input, Output, input, model, type SimpleChanges } from '@angular/core';";

describe("a rename in Angular's templates", () => {
  it('follows a member, and leaves prose, variables and the members of other components', async () => {
    const text = `
      //- till.ts
      ${IMPORTS}
      @Component({ templateUrl: './till.html', host: { '[id]': '«total»()', title: 'total' } })
      export class Till { «total»() { return 1; } }
      @Component({ template: \`total: {{ «total»() }} <b *ngIf="1 as total">{{ total }}</b>\` })
      export class Derived extends Till {}
      @Component({ template: '{{ total() }}' })
      export class Other { total() { return 2; } }
      //- till.html
      \uFEFFThe total: {{ «total»() | number }}\r
      <!-- {{ total() }} --> <a title="total" (click)="this.«total»()" [total]="1"></a>\r
      <p *ngFor="let total of [1]">{{ total }}</p>`;
    assert.deepEqual(await rename(text, 'Till.total'), []);
  });

  it('follows an input into attributes, its selector, ngOnChanges and setInput', async () => {
    const text = `
      //- tip.ts
      ${IMPORTS}
      @Directive({ selector: '[«tip»]' })
      export class Tip {
        «tip» = input('');
        ngOnChanges(changes: SimpleChanges) { return changes['«tip»'] ?? changes.«tip»; }
      }
      @Component({ selector: 'app-other' })
      export class Other { @Input() tip = ''; }
      @Component({ imports: [Tip], template: '<a «tip» [«tip»]="1"></a> <b *«tip»="1"></b>' })
      class Page {}
      @Component({ imports: [Other], template: '<app-other [tip]="1" />' })
      class Decoy {}
      //- tip.spec.ts
      import { TestBed } from '@angular/core/testing';
      import { Other, Tip } from './tip';
      TestBed.createComponent(Tip).componentRef.setInput('«tip»', 'a');
      TestBed.createComponent(Other).componentRef.setInput('tip', 'a');`;
    assert.deepEqual(await rename(text, 'Tip.tip'), []);
  });

  it("is held back by an unknown receiver, unless that is an error and the field a component's", async () => {
    const text = (own: string, other: string) => `
      //- till.ts
      ${IMPORTS}
      interface Errors { ${other}: string[] }
      @Component({ template: '{{ ${own} }}' })
      export class Till {
        ${own}: Errors | null = null;
        query?: { errors: number; page: number; size: number };
        show(err: any) { return 'errors' in err && err.errors && this.query.errors; }
        copy(other: any) { return other.errors; }
      }`;
    assert.deepEqual(await rename(text('«errors»', 'errors'), 'Till.errors'), ['till.ts:8']);
    assert.deepEqual(await rename(text('errors', '«errors»'), 'Errors.errors'), [
      'till.ts:6',
      'till.ts:7',
      'till.ts:7',
      'till.ts:8',
    ]);
  });

  const card = (members: string, attributes: string) => `
      //- card.ts
      ${IMPORTS}
      @Component({ selector: 'app-card' })
      export class Card { ${members} }
      @Component({ imports: [Card], templateUrl: 'page.html' })
      class Page {}
      //- page.html
      <app-card ${attributes} />`;

  it('keeps an alias, and follows a model into the name of its output', async () => {
    assert.deepEqual(await rename(card("@Input('scale') «size» = 1;", '[scale]="1"'), 'Card.size'), []);
    assert.deepEqual(await rename(card("@Input('size') «size» = 1;", '[size]="1"'), 'Card.size'), []);
    assert.deepEqual(await rename(card('«size» = model(1);', '[(«size»)]="a" («size»Change)="1"'), 'Card.size'), []);
  });

  it('holds back an input that no template shows, since the router may set it', async () => {
    const page = (members: string) => `
      //- page.ts
      ${IMPORTS}
      @Component({ template: '{{ «id» }}' }) export class Page { ${members} }`;
    assert.deepEqual(await rename(page("«id» = input('');"), 'Page.id'), ['page.ts:2']);
    assert.deepEqual(await rename(page("@Input('key') «id» = '';"), 'Page.id'), []);
    assert.deepEqual(await rename(card('@Input() «size» = 1;', ''), 'Card.size'), []);
  });

  it("holds back a field that fills a form's control of its name", async () => {
    const text = (bio: string, age: string) => `
      //- user.ts
      export interface User { ${bio}: string; ${age}: number }
      //- settings.ts
      import { FormBuilder } from '@angular/forms';
      import type { User } from './user';
      export function edit(builder: FormBuilder, user: User) {
        const form = builder.group({ bio: '', password: '', repeated: '' });
        form.patchValue(user);
        form.reset({ ...user, password: '' });
        form.setValue(user.${age});
      }`;
    assert.deepEqual(await rename(text('«bio»', 'age'), 'User.bio'), ['settings.ts:5', 'settings.ts:6']);
    assert.deepEqual(await rename(text('bio', '«age»'), 'User.age'), []);
  });

  it('does not part an input from a binding that is made from its name', async () => {
    const twoWay = (size: string) => card(`@Input() ${size} = 1; @Output() sizeChange;`, `[(${size})]="a"`);
    assert.deepEqual(await rename(twoWay('«size»'), 'Card.size'), ['page.html:1']);
    await assert.rejects(rename(twoWay('size'), 'Card.sizeChange'), { code: 'CONFLICT' });
  });

  it("refuses a name that a template's variable would hide", () =>
    assert.rejects(
      rename(
        `
        //- till.ts
        ${IMPORTS}
        @Component({ template: '<input #fresh> {{ total }}' })
        export class Till { total = 1; }`,
        'Till.total',
      ),
      { code: 'CONFLICT' },
    ));
});
