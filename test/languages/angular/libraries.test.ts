import assert from 'node:assert/strict';
import { check } from '../../support/graph';
import { wiredEdgesOf } from '../../support/wiring';

/** Two classes with the same method, so that no call resolves by its name alone. */
const MODELS = `
      //- models.ts
      export class Cart { total() { return 1; } bill!: Bill }
      export class Bill { total() { return 2; } }`;

describe("Angular's types", () => {
  it('gives what is injected the type of its token', () =>
    check(`${MODELS}
      //- use.ts
      import { forwardRef, inject, InjectionToken, Injector } from '@angular/core';
      import { TestBed, type ComponentFixture } from '@angular/core/testing';
      import { Router } from '@angular/router';
      import { inject as other } from 'tsyringe';
      import { Bill, Cart } from './models';
      const BILLS = new InjectionToken<Bill[]>('bills');
      const MADE = new InjectionToken('made', { factory: () => inject(Cart) });
      export function run(fixture: ComponentFixture<Bill>) {
        inject(Cart).total(); // @calls Cart.total
        inject(Bill, { optional: true })?.total(); // @calls Bill.total
        inject(forwardRef(() => Cart)).total(); // @calls Cart.total
        inject(BILLS)[0].total(); // @calls Bill.total
        inject(MADE).total(); // @calls Cart.total
        inject(Injector).get(Bill).total(); // @calls Bill.total
        inject(Router).total();
        other(Cart).total(); // @unknown total
        TestBed.inject(Cart).total(); // @calls Cart.total
        TestBed.createComponent(Cart).componentInstance.total(); // @calls Cart.total
        fixture.componentRef.instance.total(); // @calls Bill.total
        fixture.debugElement.componentInstance.total(); // @unknown total
      }
    `));

  it('passes values through signals, inputs, outputs and queries', () =>
    check(`${MODELS}
      //- use.ts
      import * as ng from '@angular/core';
      import { computed, ElementRef, EventEmitter, input, model, output, signal, viewChild, viewChildren } from '@angular/core';
      import { toObservable, toSignal } from '@angular/core/rxjs-interop';
      import { Bill, Cart } from './models';
      export function run(cart: Cart, list: ng.QueryList<Bill>) {
        signal(cart)().total(); // @calls Cart.total
        signal<Bill[]>([]).update((all) => all.filter((bill) => bill.total())); // @calls Bill.total
        computed(() => cart.bill)().total(); // @calls Bill.total
        input.required<Cart>()().total(); // @calls Cart.total
        ng.input(cart.bill)().total(); // @calls Bill.total
        model<Cart>().subscribe((each) => each.total()); // @calls Cart.total
        output<Bill>().subscribe((each) => each.total()); // @calls Bill.total
        new EventEmitter<Cart>().subscribe((each) => each.total()); // @calls Cart.total
        viewChild.required(Cart)().total(); // @calls Cart.total
        viewChild<Bill>('bill')()?.total(); // @calls Bill.total
        viewChild(Cart, { read: ElementRef })()?.total();
        viewChildren(Cart, { read: Bill })()[0].total(); // @calls Bill.total
        list.forEach((bill) => bill.total()); // @calls Bill.total
        toSignal(toObservable(signal(cart)))()?.total(); // @calls Cart.total
      }
    `));

  it("passes values through RxJS's operators, and no further than they are declared", () =>
    check(`${MODELS}
      //- use.ts
      import { HttpClient } from '@angular/common/http';
      import { inject } from '@angular/core';
      import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
      import { ActivatedRoute } from '@angular/router';
      import { BehaviorSubject, combineLatest, EMPTY, firstValueFrom, forkJoin, type Observable } from 'rxjs';
      import { catchError, map, pluck, switchMap, take, tap, withLatestFrom } from 'rxjs/operators';
      import { Bill, Cart } from './models';
      export async function run(carts: Observable<Cart>, bills: BehaviorSubject<Bill>, route: ActivatedRoute) {
        inject(HttpClient).get<Bill[]>('/bills').subscribe((all) => all[0].total()); // @calls Bill.total
        carts
          .pipe(
            take(1),
            tap((cart) => cart.total()), // @calls Cart.total
            map((cart) => cart.bill),
            catchError(() => EMPTY),
            tap({ next: (bill) => bill.total() }), // @calls Bill.total
            switchMap(() => carts),
            takeUntilDestroyed(),
          )
          .subscribe({ next: (cart) => cart.total() }); // @calls Cart.total
        carts.pipe(pluck('bill'), take(1)).subscribe((bill) => bill.total()); // @unknown total
        carts.pipe(withLatestFrom(bills)).subscribe(([, bill]) => bill.total()); // @calls Bill.total
        route.params.pipe(switchMap((params) => params.total() && bills)).subscribe((bill) => bill.total()); // @calls Bill.total
        combineLatest([carts, bills.asObservable()]).subscribe(([, bill]) => bill.total()); // @calls Bill.total
        forkJoin({ cart: carts, bill: bills }).subscribe(({ cart }) => cart.total()); // @calls Cart.total
        (await firstValueFrom(carts)).total(); // @calls Cart.total
        bills.value.total(); // @calls Bill.total
      }
    `));

  it("passes the state through NgRx's selectors", () =>
    check(`${MODELS}
      //- use.ts
      import { inject } from '@angular/core';
      import { createFeatureSelector, createSelector, select, Store } from '@ngrx/store';
      import { Cart } from './models';
      const selectCart = createFeatureSelector<Cart>('cart');
      const selectBill = createSelector(selectCart, selectCart, (_, cart) => cart.bill);
      export function run(store: Store<{ cart: Cart }>) {
        inject(Store).selectSignal(selectBill)().total(); // @calls Bill.total
        store.select((state) => state.cart).subscribe((cart) => cart.total()); // @calls Cart.total
        store.pipe(select(selectBill)).subscribe((bill) => bill.total()); // @calls Bill.total
        store.select('cart').subscribe((cart) => cart.total()); // @unknown total
      }
    `));
});

describe("Angular's providers", () => {
  it('leads from what is injected to the class or the factory that the application provides', async () => {
    const edges = await wiredEdgesOf(
      `
      //- tokens.ts
      import { InjectionToken } from '@angular/core';
      export abstract class Mailer {}
      export const CLOCK = new InjectionToken<object>('clock');
      export const LOG = new InjectionToken<object>('log');
      export class Smtp { send() {} }
      export class Console { write() {} }
      export class Watch { now() {} }
      export function makeClock() { return new Watch(); }
      //- main.ts
      import { bootstrapApplication } from '@angular/platform-browser';
      import { CLOCK, makeClock, Mailer, Smtp } from './tokens';
      const mail = [{ provide: Mailer, useClass: Smtp }];
      const config = { providers: [mail, { provide: CLOCK, useFactory: makeClock }] };
      bootstrapApplication(null, config);
      //- till.ts
      import { Component, forwardRef, inject, Inject } from '@angular/core';
      import { CLOCK, Console, LOG, Mailer } from './tokens';
      @Component({ providers: [{ provide: LOG, useExisting: forwardRef(() => Console) }] })
      export class Till {
        clock = inject(CLOCK);
        constructor(mailer: Mailer, @Inject(LOG) log: object) {}
      }
      //- till.spec.ts
      import { NgModule } from '@angular/core';
      import { Mailer } from './tokens';
      class Fake { send() {} }
      @NgModule({ providers: [{ provide: Mailer, useClass: Fake }] })
      class Testing {}
      `,
      ['runs_with'],
    );
    assert.deepEqual(edges, [
      'Till runs_with Till.clock',
      'Till runs_with Till.constructor',
      'Till.clock runs_with Watch',
      'Till.clock runs_with Watch.now',
      'Till.constructor runs_with Console.write',
      'Till.constructor runs_with Smtp.send',
    ]);
  });
});
