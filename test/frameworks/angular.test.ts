import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { filesOf } from '../support/graph';
import { useProjects } from '../support/project';

const specOf = (name: string, file: string) => `
  //- src/${file}.spec.ts
  import { TestBed } from '@angular/core/testing';
  import { ${name} } from './${file}';
  it('shows', () => { TestBed.createComponent(${name}).detectChanges(); });`;

const SHOP = filesOf(`
  //- package.json
  { "private": true, "dependencies": { "@angular/core": "21.0.0" } }
  //- src/main.ts
  import { bootstrapApplication } from '@angular/platform-browser';
  import { Page } from './page';
  bootstrapApplication(Page);
  //- src/text.ts
  import { Directive, HostListener, Pipe } from '@angular/core';
  function shorten(text: string) { return text.slice(0, 9); }
  function shout() {}
  export class Prices { load() {} purge() {} }
  @Pipe({ name: 'short' }) export class Short { transform(text: string) { return shorten(text); } }
  @Pipe({ name: 'long' }) export class Forgotten { transform(text: string) { return text; } }
  @Directive({ selector: '[tip]' }) export class Tip { @HostListener('click') show() { shout(); } }
  //- src/card.ts
  import { Component, inject } from '@angular/core';
  import { Prices, Short, Tip } from './text';
  @Component({ selector: 'app-card', imports: [Short, Tip], templateUrl: './card.html' })
  export class Card {
    private readonly prices = inject(Prices);
    constructor() {}
    ngOnInit() { this.prices.load(); }
    label() { return 'a'; }
    reset() { this.prices.purge(); }
  }
  //- src/card.html
  <b tip>{{ label() | short }} reset</b>
  //- src/page.ts
  import { Component } from '@angular/core';
  import { Card } from './card';
  @Component({ imports: [Card], template: '<app-card /> {{ title() }}' })
  export class Page { title() { return 'a'; } }${specOf('Card', 'card')}${specOf('Page', 'page')}
`);

describe('an Angular application', () => {
  const project = useProjects();

  it('has the tests of a component reach all that its template and its hooks use', async () => {
    const { call } = await openEngine(project(SHOP));
    const reached = async (symbol: string) => {
      const { tests, gaps = [] } = await call('get_blast_radius', { symbols: [symbol] });
      return [...tests.map(({ file }) => file), ...gaps.map(({ message }) => message)];
    };
    for (const symbol of ['shorten', 'shout', 'Prices.load', 'Card.label'])
      assert.deepEqual(await reached(symbol), ['src/card.spec.ts', 'src/page.spec.ts'], symbol);
    assert.deepEqual(await reached('Page.title'), ['src/page.spec.ts']);
    assert.deepEqual(await reached('Prices.purge'), []);
  });

  it('has as dead code only what no template uses', async () => {
    const { call } = await openEngine(project(SHOP));
    const { items } = await call('list_findings', { family: 'dead_code' });
    assert.deepEqual(items.map(({ symbol }) => symbol).sort(), ['Card.reset', 'Forgotten', 'Prices.purge']);
  });
});
