import assert from 'node:assert/strict';
import { mentionsOf } from '../../../src/graph/gaps/mentions';
import { readSource } from '../../../src/languages/read-source';
import { check, filesOf, MemoryGraph } from '../../support/graph';
import { wiredEdgesOf } from '../../support/wiring';

/** Two classes with the same method, so that no call resolves by its name alone. */
const TILL = `
      //- models.ts
      export class Cart { total() { return 1; } bills: Bill[] = [] }
      export class Bill { total() { return 2; } }
      //- pipes.ts
      import { Pipe } from '@angular/core';
      import { Bill } from './models';
      @Pipe({ name: 'billed' })
      export class Billed { transform(value: unknown, ...settings: unknown[]): Bill { return value as Bill; } }
      //- till/till.ts
      import { Component, signal } from '@angular/core';
      import { Observable } from 'rxjs';
      import { Bill, Cart } from '../models';
      export function close() {}
      @Component({ templateUrl: './till.html' })
      export class Till {
        cart: Cart; bill: Bill; carts: Cart[]; cart$: Observable<Cart>; byName: Record<string, Bill>;
        total() { return 3; }
        delete(cart: Cart) {}
      }`;

describe("Angular's templates", () => {
  it('resolves interpolations, bindings and events against the component', () =>
    check(`${TILL}
      //- till/till.html
      {{ total() }} {{ this.cart?.total() }} <!-- @calls Till.total Cart.total -->
      <a title="{{ bill!.total() }} of {{ '}}' }}" alt="total()"></a> <!-- @calls Bill.total -->
      <a [class.w-1/2]="total() &gt; 1 &amp;&amp; bill.total()"></a> <!-- @calls Till.total Bill.total -->
      <a (click)="delete(cart); bill = cart.bills[0]; $event.target.total()"></a> <!-- @calls Till.delete -->
      <a bind-id="cart.total()" [ngClass]="{ total: bill.total(), cart }"></a> <!-- @calls Cart.total Bill.total -->
      <a (click)="close(); $any(cart).total()"></a> <!-- @unknown close total -->
      <!-- {{ total() }} --> <pre ngNonBindable>{{ total() }}</pre> <style>a { b: total() }</style>
    `));

  it('gives the variables of structural directives and blocks their scopes and types', () =>
    check(`${TILL}
      //- till/till.html
      <p *ngFor="let bill of carts; index as i; trackBy: total">{{ bill.total() }}</p> <!-- @calls Cart.total -->
      {{ bill.total() }} <!-- @calls Bill.total -->
      <p *ngIf="cart$ | async as bill else none" [id]="bill.total()"></p> <!-- @calls Cart.total -->
      <p *ngIf="{ one: cart$ | async }; let all">{{ all.one.total() }}</p> <!-- @calls Cart.total -->
      <ng-template ngFor let-each [ngForOf]="cart.bills">{{ each.total() }}</ng-template> <!-- @calls Bill.total -->
      <p *rxLet="cart$; let now">{{ now.total() }}</p> <!-- @calls Cart.total -->
      <ng-template #none let-cart>{{ cart.total() }}</ng-template> <!-- @unknown total -->
      <p *ngIf="1">{{ cart.total() }} <input #cart> {{ bill.total() }}</p> <!-- @calls Bill.total -->
      @if (carts.length <bill.total()) { <!-- @calls Bill.total -->
      } @else if (carts[0]; as bill) { {{ bill.total() }} <!-- @calls Cart.total -->
      } @else { {{ bill.total() }} } <!-- @calls Bill.total -->
      @for (each of carts; track each.total(); let total = $index) { <!-- @calls Cart.total -->
        @let first = each.bills.find((one) => one.total() && ';'); <!-- @calls Bill.total -->
        {{ first.total() }} {{ $index.toFixed() }} <!-- @calls Bill.total -->
      } @empty { {{ each.total() }} } <!-- @unknown total -->
      @switch (total()) { @case (bill.total()) { a@b.c } @default { } } <!-- @calls Till.total Bill.total -->
      @defer (on timer(1s); prefetch when total()) { } @placeholder (minimum 1s) { } <!-- @calls Till.total -->
    `));

  it('reads a pipe as a call of its transform, and ICU messages as blocks', () =>
    check(`${TILL}
      //- till/till.html
      {{ (cart | billed: total() : 'a:b').total() }} <!-- @calls Billed.transform Till.total Bill.total -->
      {{ bill ? (cart | json: 1) : (bill.total() | number) }} <!-- @calls Bill.total -->
      {{ (null ?? cart$ | async).total() }} {{ (cart.bills | slice: 1)[0].total() }} <!-- @calls Cart.total Bill.total -->
      <p *ngFor="let entry of byName | keyvalue">{{ entry.value.total() }}</p> <!-- @calls Bill.total -->
      {{ (cart | translate).total() }} <!-- @unknown total -->
      @if (carts[0]; as bill) {
        {total(), plural, =0 {none} other {{{ bill.total() }} <b>it's</b>}} <!-- @calls Till.total Cart.total -->
        {{ bill.total() }} <!-- @calls Cart.total -->
      }
    `));

  it('reads inline templates and the bindings of a host, which see no import', () =>
    check(`${TILL}
      //- inline.ts
      import * as ng from '@angular/core';
      import { Component as Other } from '@stencil/core';
      import { Cart } from './models';
      import { close } from './till/till';
      @ng.Component({
        template: \`
          @for (cart of carts; track cart) { {{ cart.total() }} } <!-- @calls Cart.total -->
          <a (click)="close()">\\\`</a> <!-- @unknown close -->\`,
        host: { '(click)': 'pay($event)', '[id]': 'pay(\\'a\\')', title: 'pay()' }, // @calls Inline.pay Inline.pay
      })
      export class Inline { carts: Cart[]; pay(how: unknown) {} }
      @ng.Component({ template: '<a [id]="pay(1)"></a>' }) // @calls Inline.pay
      export class Derived extends Inline {}
      @Other({ template: '{{ pay(1) }}' })
      export class Foreign extends Inline {}
    `));

  it('leaves a file that no component owns to the search for mentions', async () => {
    const page = '{{ cart.total() }} {{ total() | billed }} {{ a.b c }}\n';
    const files = { ...filesOf(TILL), 'views/mail.html': page, 'till/till.html': page };
    const { graph } = await MemoryGraph.of(files);
    const summaryOf = (file: string) => [
      graph.referencesIn(file).length,
      graph.unknownsIn(file).map(({ name }) => name),
      graph.file(file)!.syntaxErrors,
    ];
    assert.deepEqual(summaryOf('views/mail.html'), [0, [], 0]);
    assert.deepEqual(summaryOf('till/till.html'), [5, ['a', 'b', 'c'], 0]);
    const mentions = mentionsOf(graph, graph.symbol('models.ts::method::Bill.total')!);
    assert.deepEqual(
      mentions.map(({ file }) => file),
      [],
    );
    assert.deepEqual(
      mentionsOf(graph, graph.symbol('models.ts::method::Cart.total')!).map(({ file }) => file),
      ['views/mail.html'],
    );
    graph.close();
  });

  it('counts a broken expression as a syntax error, and copes with what is never closed', async () => {
    const errorsIn = async (text: string) => (await readSource('a.component.html', text)).facts.syntaxErrors;
    assert.equal(
      await errorsIn('\uFEFF<a [id]="a // why"\r\n(click)="new(); default = `${b | c: 1}`">} @ {{ /}/.test(d) }}'),
      0,
    );
    assert.equal(await errorsIn('<a [id]="a +">'), 1);
    for (const start of ['{{ ', '@if (', '@let a = ', '{a, plural, '])
      assert.ok((await errorsIn(start.repeat(3000))) > 0, start);
  });
});

const DIRECTIVES = `
  //- card.ts
  import { Component, Directive, EventEmitter, Input, Output, input, model, output } from '@angular/core';
  @Directive() export class Base { @Input() theme = ''; }
  @Directive({ selector: 'a[appTip]:not([plain]), .tip', exportAs: 'tip', inputs: ['text: appTip'] })
  export class Tip { text = ''; show() {} }
  @Component({ selector: 'app-card, button[card]', hostDirectives: [{ directive: Tip, inputs: ['appTip: hint'] }] })
  export class Card extends Base {
    @Input('heading') title = '';
    size = input.required<number>({ alias: 'scale' });
    open = model(false);
    id = '';
    @Output() picked = new EventEmitter<Tip>();
    closed = output();
    flip() {}
  }`;

describe("Angular's directives", () => {
  it('leads from tags and attributes to directives, their inputs and their outputs', async () => {
    const edges = await wiredEdgesOf(
      `${DIRECTIVES}
  //- page.ts
  import { Component } from '@angular/core';
  import { Card, Tip } from './card';
  @Component({ imports: [Card], template: '<app-card heading="a" [scale]="1" [(open)]="a" [id]="1" [theme]="1" hint />' })
  class Inputs {}
  @Component({ imports: [Card], template: '<button card #c (picked)="$event.show(); c.flip()" (closed)="1" (openChange)="1">' })
  class Outputs {}
  @Component({ imports: [Tip], template: '<a appTip="b" #t="tip" (click)="t.show()"></a>' })
  class Tips {}
  @Component({ imports: [Tip], template: '<a appTip plain></a> <b appTip></b> <app-card [title]="1" />' })
  class Decoys {}`,
      ['renders', 'uses', 'calls'],
    );
    assert.deepEqual(
      edges.filter((edge) => !edge.startsWith('Card')),
      [
        'Decoys uses Tip',
        'Inputs renders Card',
        'Inputs uses Base.theme',
        'Inputs uses Card',
        'Inputs uses Card.open',
        'Inputs uses Card.size',
        'Inputs uses Card.title',
        'Inputs uses Tip.text',
        'Outputs calls Card.flip',
        'Outputs calls Tip.show',
        'Outputs renders Card',
        'Outputs uses Card',
        'Outputs uses Card.closed',
        'Outputs uses Card.open',
        'Outputs uses Card.picked',
        'Tips calls Tip.show',
        'Tips uses Tip',
        'Tips uses Tip.text',
      ],
    );
  });

  it('links to pages by routerLink', async () =>
    assert.deepEqual(
      await wiredEdgesOf(
        `
        //- routes.ts
        import { Component } from '@angular/core';
        import { provideRouter } from '@angular/router';
        class Cart {} class User {} class Bill {} class Other {}
        provideRouter([
          { path: 'cart', component: Cart }, { path: 'users/:id', component: User },
          { path: 'bills/:id', component: Bill }, { path: 'other', component: Other },
        ]);
        @Component({ templateUrl: './menu.html' }) class Menu { id = 1; }
        @Component({ template: '<a routerLink="/cart" title="/other"></a>' }) class Bar {}
        //- menu.html
        <button [routerLink]="['/users', id]"></button> <a routerLink="/bills/{{ id }}"></a>`,
        ['requests'],
      ),
      ['Bar requests~ Cart', 'menu.html requests~ Bill', 'menu.html requests~ User'],
    ));

  const MODULES = `
  //- bars.ts
  import { Component, NgModule } from '@angular/core';
  @Component({ selector: 'app-bar' }) export class ShopBar {}
  @Component({ selector: 'app-bar' }) export class AdminBar {}
  @Component({ selector: 'app-hidden' }) export class Hidden {}
  export const SHOWN = [ShopBar];
  @NgModule({ declarations: [...SHOWN, Hidden], exports: SHOWN }) export class Bars {}
  @NgModule({ exports: [Bars] }) export class Shared { static forRoot() {} }
  //- pages.ts
  import { Component } from '@angular/core';
  @Component({ templateUrl: 'templates/page.component.html' }) export class Shop {}
  @Component({ template: '<app-bar />' }) export class Admin {}
  @Component({ template: '<app-bar /> <app-stub />' }) export class Loose {}
  //- templates/page.component.html
  <app-bar></app-bar> <app-hidden></app-hidden>
  //- modules.ts
  import { CommonModule } from '@angular/common';
  import { NgModule } from '@angular/core';
  import { AdminBar, Shared } from './bars';
  import { Admin, Shop } from './pages';
  const PAGES = [Admin];
  @NgModule({ declarations: [Shop], imports: [CommonModule, Shared.forRoot()] }) export class ShopModule {}
  @NgModule({ declarations: [PAGES, AdminBar] }) export class AdminModule {}
  //- page.spec.ts
  import { Component } from '@angular/core';
  @Component({ selector: 'app-bar' }) class StubBar {}
  @Component({ selector: 'app-stub' }) class Stub {}
  @Component({ template: '<app-bar />' }) class Host {}`;

  it('takes the directives that are in scope, and any that matches where the scope is not known', async () =>
    assert.deepEqual(await wiredEdgesOf(MODULES), [
      'Admin renders AdminBar',
      'Host renders StubBar',
      'Loose renders? AdminBar',
      'Loose renders? ShopBar',
      'Shop renders templates/page.component.html',
      'templates/page.component.html renders ShopBar',
    ]));

  it('resolves a template again when a selector, a module or its owner changes', async () => {
    const workspace = await MemoryGraph.of(MODULES);
    const shownAfter = async (file: string, old: string, fresh: string) => {
      await workspace.change({ [file]: workspace.files.get(file)!.replace(old, fresh) });
      return workspace.graph
        .referencesIn('templates/page.component.html')
        .map(({ target }) => target.split('::').at(-1));
    };
    assert.deepEqual(await shownAfter('bars.ts', 'exports: SHOWN', 'exports: [SHOWN, Hidden]'), ['ShopBar', 'Hidden']);
    assert.deepEqual(await shownAfter('bars.ts', 'SHOWN = [ShopBar]', 'SHOWN = [AdminBar]'), ['AdminBar', 'Hidden']);
    assert.deepEqual(await shownAfter('bars.ts', 'app-hidden', 'app-other'), ['AdminBar']);
    assert.deepEqual(await shownAfter('modules.ts', ', Shared.forRoot()', ''), []);
    assert.deepEqual(await shownAfter('modules.ts', 'CommonModule]', 'Shared]'), ['AdminBar']);
    assert.deepEqual(await shownAfter('pages.ts', 'templates/', ''), []);
    workspace.graph.close();
  });
});
