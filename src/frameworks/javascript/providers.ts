// Reads a provider such as `{ provide: Mailer, useClass: SmtpMailer }`, which Angular and NestJS write alike.
import { codeOf } from '../wiring/builders';
import type { Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext } from '../wiring/rules';
import { callbacksOf, hasApiPath, optionOf, symbolsOf, wholeText } from '../wiring/values';
import { functionOf } from './handler-chains';

/** Says what answers to the provider's token. `framework` keeps the tokens of one injector from those of another. */
export function providerFacts(framework: string, provider: Constant, context: CallContext): Fact[] {
  const [factory, values] = [optionOf(provider, 'useFactory'), providedValuesOf(provider)];
  const targets = factory ? [functionOf(factory, context) ?? []].flat() : values.flatMap(symbolsOf);
  const runs = values.flatMap((each) => codeOf(each, context));
  return keysOfToken(framework, optionOf(provider, 'provide')).flatMap((key) =>
    targets.map(({ id }): Fact => ({ kind: 'provide', key, target: id, runs })),
  );
}

/** The classes and values that a provider names, or that its factory returns. */
export function providedValuesOf(provider: Constant): Constant[] {
  const given = optionOf(provider, 'useClass') ?? optionOf(provider, 'useExisting') ?? optionOf(provider, 'useValue');
  const results = callbacksOf(optionOf(provider, 'useFactory')).flatMap((each) => each.results());
  return [...withoutForwardRef(given), ...results].flatMap((each) => (each.kind === 'unknown' ? each.values : each));
}

/** Says that the code asks for whatever is provided for a token. */
export function injectionFacts(framework: string, token: Constant | undefined): Fact[] {
  return keysOfToken(framework, token).map((key) => ({ kind: 'consume', key, type: 'uses', takesOne: true }));
}

/** `token` is a string, or the id of a symbol. */
export function keyOfToken(framework: string, token: string): string {
  return `${framework} token ${token}`;
}

/** A token is a string, or a declaration such as a class or a variable that holds a `Symbol` or an `InjectionToken`. */
function keysOfToken(framework: string, token: Constant | undefined): string[] {
  const text = wholeText(token);
  const tokens =
    text === undefined
      ? withoutForwardRef(token)
          .flatMap(symbolsOf)
          .map(({ id }) => id)
      : [text];
  return tokens.map((each) => keyOfToken(framework, each));
}

function withoutForwardRef(value: Constant | undefined): Constant[] {
  if (value?.kind !== 'call' || !hasApiPath(value, '{@angular/core,@nestjs/common}.forwardRef'))
    return value ? [value] : [];
  return callbacksOf(value.arguments.items[0]).flatMap((each) => each.results());
}
