// Thymeleaf, and how Spring MVC chooses a view and fills its model.
//
// The rules follow `ViewNameMethodReturnValueHandler` and `ModelAndView` of Spring 7.0, and `ThymeleafView` of
// Thymeleaf 3.1.
import { THYMELEAF_SUFFIX } from '../../languages/template';
import type { Framework } from '../framework';
import type { Call, Constant, DeclaredSymbol } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext, FileContext } from '../wiring/rules';
import type { ContextVariable, TemplateContext } from '../wiring/template-facts';
import { UNKNOWN_CONTEXT } from '../wiring/templates';
import { alternativesOf, argumentOf, callbacksOf, textConstant, wholeText } from '../wiring/values';

const MAPPING = /^(Request|Get|Post|Put|Patch|Delete)Mapping$|^ExceptionHandler$/;
const ADDS_ATTRIBUTE = /^(addAttribute|addObject|put|setAttribute|setVariable)$/;

export const THYMELEAF: Framework = {
  name: 'Thymeleaf',
  platform: 'java',
  security: {
    sinks: [
      {
        kind: 'xss',
        match: '**.{addAttribute,addObject,setVariable} **.{ModelMap,Map}().put',
        takes: '1',
        template: { variable: '0' },
      },
      { kind: 'xss', match: '**.{addAllAttributes,addAllObjects,setVariables}', takes: '0', template: {} },
      { kind: 'xss', match: '**.ModelAndView', takes: '2', template: { variable: '1' } },
      {
        kind: 'xss',
        match: '**.{Request,Get,Post,Put,Patch,Delete}Mapping',
        isResult: true,
        takes: 'parameters',
        template: {},
      },
    ],
  },
  wiring: {
    packages: /^org\.(springframework|thymeleaf)/,
    files: [{ paths: /\.java$/, read: (context) => context.symbols.flatMap((each) => readController(each, context)) }],
    calls: [
      { match: '**.ModelAndView **.setViewName', read: readViewName },
      { match: '**.{Spring,I,}TemplateEngine().process', read: readViewName },
    ],
  },
};

/** A handler of a `@Controller` returns the name of its view, unless it says that it returns the body itself. */
function readController(type: DeclaredSymbol, context: FileContext): Fact[] {
  if (!hasAnnotation(type, /^Controller(Advice)?$/) || hasAnnotation(type, /^ResponseBody$/)) return [];
  const handlers = context
    .membersOf(type)
    .filter((each) => hasAnnotation(each, MAPPING) && !hasAnnotation(each, /^ResponseBody$/));
  return handlers.flatMap((handler) => {
    const results = callbacksOf(context.valueOf(handler)).flatMap((callback) => callback.results());
    const names = results.flatMap(alternativesOf).filter(({ kind }) => kind === 'text');
    return names.length > 0 ? view({ kind: 'unknown', values: names }, modelOf(handler, context), handler.id) : [];
  });
}

function readViewName(call: Call, context: CallContext): Fact[] {
  const [name, key, value] = call.arguments.items;
  if (!name) return [];
  const { variables } = context.source ? modelOf(context.source, context) : UNKNOWN_CONTEXT;
  return view(name, {
    variables: [...variables, ...(value ? [{ name: wholeText(key), value }] : [])],
    isComplete: false,
  });
}

function view(name: Constant, context: TemplateContext, at?: string): Fact[] {
  return [{ kind: 'render', name: withoutFragment(name), suffix: THYMELEAF_SUFFIX, context, at }];
}

/** The view `owners/list :: rows` is a part of the template `owners/list`. */
function withoutFragment(name: Constant): Constant {
  const values = alternativesOf(name).map((each) => {
    const [template = '', fragment] = wholeText(each)?.split('::') ?? [];
    return fragment === undefined ? each : textConstant(template.trim());
  });
  return { kind: 'unknown', values };
}

/**
 * The model holds the handler's arguments, what it and its class's other methods add for it, and what the methods with
 * `@ModelAttribute` return. Advice, interceptors and redirects may add more.
 */
function modelOf(handler: DeclaredSymbol, context: FileContext): TemplateContext {
  const [owner, value] = [context.ownerOf(handler), context.valueOf(handler)];
  const siblings = owner ? context.membersOf(owner) : [];
  const providers = siblings.filter((each) => hasAnnotation(each, /^ModelAttribute$/) && !hasAnnotation(each, MAPPING));
  const variables: ContextVariable[] = [
    ...(value ? [{ value, holds: 'parameters' } as const] : []),
    ...[handler, ...providers].flatMap((method) => attributesAddedBy(context.valueOf(method), 1)),
    ...providers.flatMap((method) => resultOfProvider(method, context)),
  ];
  return { variables, isComplete: false };
}

/** `depth` says how many levels of the workspace's own methods are followed. */
function attributesAddedBy(method: Constant | undefined, depth: number): ContextVariable[] {
  return callbacksOf(method).flatMap((callback) =>
    callback.calls().flatMap((call) => {
      if (!ADDS_ATTRIBUTE.test(call.name)) {
        const isOwn = depth > 0 && call.callee.kind === 'reference' && call.callee.symbols[0]?.file === callback.file;
        return isOwn ? attributesAddedBy(call.callee, depth - 1) : [];
      }
      const [first, value] = call.arguments.items;
      const name = wholeText(first);
      return value ? (name === undefined ? [] : { name, value }) : first ? { value: first } : [];
    }),
  );
}

function resultOfProvider(method: DeclaredSymbol, context: FileContext): ContextVariable[] {
  const annotation = context.decoratorsOf(method).find(({ name }) => name === 'ModelAttribute');
  const value = context.valueOf(method);
  return value
    ? [{ name: annotation && wholeText(argumentOf(annotation, 0, 'value', 'name')), value, holds: 'result' }]
    : [];
}

function hasAnnotation({ decorators = [] }: DeclaredSymbol, pattern: RegExp): boolean {
  return decorators.some((name) => pattern.test(name.slice(name.lastIndexOf('.') + 1)));
}
