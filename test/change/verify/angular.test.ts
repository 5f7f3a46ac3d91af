import { check } from '../../support/breakage';

describe("broken references in Angular's templates", () => {
  it('reports lost members and calls that no longer fit', () =>
    check(`
      //- till.ts
      import { Component, Pipe } from '@angular/core';
      @Pipe({ name: 'cents' })
      export class Cents { transform(value: number«¦, digits: number») {} }
      @Component({ imports: [Cents], templateUrl: './till.html', host: { '[id]': 'name' } }) // @broken
      export class Till { «name = '';¦» size = 1; pay(«¦how: string») {} }
      //- till.html
      {{ name }} <!-- @broken -->
      <a (click)="pay()"></a> <!-- @broken -->
      {{ size | cents }} <!-- @broken -->
      «¦{{ sise }} <!-- @broken -->»
      @let name2 = size; {{ name2 }} {{ $any(this).other }}
      //- mail.html
      {{ name }} «¦{{ sise }}»
    `));

  it('reports lost inputs, outputs, selectors and pipes', () =>
    check(`
      //- card.ts
      import { Component, Input, Pipe, output } from '@angular/core';
      @Component({ selector: 'app-card' })
      export class Card { «@Input() ¦»title = ''; «picked¦chosen» = output(); @Input() size = 1; }
      @Component({ selector: '«app-bar¦app-line»' }) export class Bar {}
      @Pipe({ name: '«cents¦money»' }) export class Cents { transform(value: number) {} }
      //- page.ts
      import { Component } from '@angular/core';
      import { Bar, Card, Cents } from './card';
      @Component({ imports: [Bar, Card, Cents], templateUrl: './page.html' }) export class Page {}
      //- page.html
      <app-card [title]="1" /> <!-- @broken -->
      <app-card title="a" /> <!-- @doubtful -->
      <app-card (picked)="1" /> <!-- @broken -->
      <app-bar /> <!-- @broken -->
      {{ 1 | cents }} <!-- @broken -->
      <app-card [size]="1" [hidden]="1" «¦[ngClass]="1"» /> «¦<mat-icon /> {{ 1 | date }}»
    `));

  it('reports nothing in a template whose component is gone', () =>
    check(`
      //- card.ts
      import { Component } from '@angular/core';
      @Component({ selector: 'app-card' }) export class Card {}
      //- page.ts
      «import { Component } from '@angular/core';
      @Component({ templateUrl: './page.html' }) export class Page { title = ''; }¦»
      //- page.html
      <app-card>{{ title }}</app-card>
    `));
});
