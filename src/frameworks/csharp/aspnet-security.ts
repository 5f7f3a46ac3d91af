// The security rules of ASP.NET Core: what model binding fills from a request, and the results that can do harm.
import type { HandlerRule, SecurityRules } from '../../languages/security-rules';

const REQUEST = '**.{Request,HttpRequest()}';
/** A controller's or a page's own methods, and those of the static classes that minimal APIs use. */
const RESULTS = '{,Controller().,ControllerBase().,PageModel().,Results.,TypedResults.}';
const IS_HTML = /text\/html|Text\.Html/;

/** Matches the parameters that dependency injection fills. It goes by the names of types, as only start-up knows. */
const SERVICE =
  /@From(?:Keyed)?Services|^(?!I(?:FormFile|FormCollection|Enumerable|List|Collection|Dictionary|ReadOnly))I[A-Z][a-z]|(?:Context|Db|Services?|Manager|Client|Repository|Options|Logger|Provider|Factory|Store|Cache|Mapper|Mediator|Sender|Handler|Generator|Connection|DataSource|Principal|HttpRequest|HttpResponse)(?:<.*>)?\??(?: (?!@From)|$)/;

const BOUND: Pick<HandlerRule, 'except'> = { except: SERVICE };

export const ASPNET_SECURITY: Partial<SecurityRules> = {
  hint: /Controller|PageModel|\bHub\b|\bRequest\.|HttpRequest\b|\.Map(?:Get|Post|Put|Patch|Delete|Methods)\b|\[From[A-Z]/i,
  sources: [
    { match: '@{BindProperty,BindProperties,From{Query,Route,Body,Form,Header}}' },
    {
      match: `${REQUEST}.{Query,Form,Headers,Cookies,RouteValues,Body,BodyReader,ReadFormAsync,ReadFromJsonAsync} **.RouteData.Values`,
    },
    {
      match: `${REQUEST}.{Path,QueryString,GetDisplayUrl,GetEncodedUrl,GetEncodedPathAndQuery}`,
      clears: ['redirect', 'request'],
    },
  ],
  handlers: [
    { on: 'parameter', match: '**.From{Query,Route,Body,Form,Header}Attribute' },
    {
      on: 'function',
      match:
        '?.*Controller{,Base}.* ?.Hub.* ?.PageModel.On{Get,Post,Put,Patch,Delete}* **.Http{Get,Post,Put,Patch,Delete}Attribute',
      ...BOUND,
    },
    { on: 'route', match: 'ASP.NET_Core', ...BOUND },
    { on: 'function', match: '**.Map{Get,Post,Put,Patch,Delete,Methods}', ...BOUND },
  ],
  sinks: [
    {
      kind: 'redirect',
      match: `${RESULTS}Redirect{,Permanent}{,PreserveMethod} **.{Response,HttpResponse()}.Redirect **.RedirectResult`,
      takes: '0 url',
    },
    { kind: 'path', match: `${RESULTS}PhysicalFile **.PhysicalFileResult` },
    { kind: 'path', match: '{Results,TypedResults}.File', after: /[^]/ },
    { kind: 'xss', match: `${RESULTS}{Content,Text}`, when: IS_HTML, takes: '0 content' },
    { kind: 'xss', match: '**.ContentResult().Content', isAssignment: true, inFunction: IS_HTML },
    { kind: 'xss', match: '**.{Response,HttpResponse()}.WriteAsync', inFunction: IS_HTML },
    { kind: 'xss', match: '**.{Html,IHtmlHelper*()}.Raw **.{HtmlString,MarkupString} **.{SetHtmlContent,AppendHtml}' },
  ],
  sanitisers: [{ match: '**.{Url,IUrlHelper()}.{Action,Page,RouteUrl,Link}', clears: ['redirect', 'request', 'xss'] }],
};
